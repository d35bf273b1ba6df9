"""The settings of the lessons that climb a likelihood."""

from dataclasses import dataclass

from ...core.setting_types import Choice, Flag, Integer, Number
from ...core.settings import Effect, Settings, setting
from .. import choices


@dataclass(frozen=True)
class ClimbSettings(Settings):
    family: str = choices.family_setting(choices.PLANAR)
    theta: tuple[float, ...] = choices.point_setting(
        "True θ", "What the sample is drawn from.", Effect.RESTART
    )
    start: tuple[float, ...] = choices.point_setting("Start", "The first θ.", Effect.RESTART)
    samples: int = setting(200, "Sample size", Integer(10, 1000), "How many points are fitted.")
    rate: float = setting(
        0.1,
        "Rate η",
        Number(1e-4, 10, log=True, soft=(0.01, 2)),
        "What multiplies a gradient, unless a KL budget sets the step.",
        Effect.LIVE,
    )
    tolerance: float = choices.tolerance_setting(1e-4)
    max_iterations: int = choices.cap_setting(300, 2000)


@dataclass(frozen=True)
class NaturalSettings(ClimbSettings):
    rule: str = setting(
        "budget",
        "Natural step",
        Choice({"budget": "KL budget c", "rate": "fixed η"}),
        "What sets the natural step's length. The plain step is always η times the gradient.",
        Effect.LIVE,
    )
    c: float = setting(
        0.1,
        "KL budget c",
        Number(1e-5, 2, log=True, soft=(0.005, 0.5)),
        "The nats that a natural step may spend.",
        Effect.LIVE,
        when=lambda settings: settings.rule == "budget",
    )
    shrink: bool = setting(
        True,
        "Shrink near the top",
        Flag(),
        "Never go beyond η = 1. Without this, a fixed budget bounces round the optimum.",
        Effect.LIVE,
        when=lambda settings: settings.rule == "budget",
    )
    stride: str = choices.stride_setting()

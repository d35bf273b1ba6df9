"""The settings of every lesson."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..core.setting_types import Choice, Flag, Integer, Number, Numbers
from ..core.settings import Effect, Settings, setting
from ..files.tables.settings import TableSettings
from .maths.expectation import SUPPORTS
from .maths.families import FAMILIES
from .maths.information import NATS_IN

PLANAR = tuple(name for name, family in FAMILIES.items() if len(family.parameters) == 2)
OUTCOMES = "ABCDEF"
LEVELS = Number(1e-4, 2, log=True, soft=(0.005, 1))
BUDGETS = Number(1e-3, 0.1, log=True)
STARTS = {"gaussian": (-1.5, 2.8), "gamma": (6.5, 2.5), "beta": (7.0, 4.5)}


class Point(Numbers):
    """One number for each parameter, or none at all for the family's own example."""

    def parse(self, value: Any) -> tuple[float, ...]:
        return () if value == "example" else super().parse(value)

    def describe(self, value: tuple[float, ...]) -> str:
        return super().describe(value) if value else "example"


def family_setting(names: Iterable[str] = FAMILIES) -> str:
    """A choice among these families, of which the first is the default."""
    options = {key: f"{FAMILIES[key].name} ({', '.join(FAMILIES[key].symbols)})" for key in names}
    help = "The distributions p_θ, and the parameters that θ holds."
    return setting(next(iter(options)), "Family", Choice(options), help, Effect.DATA)


def point_setting(label: str, help: str, effect: Effect = Effect.RESTART) -> tuple[float, ...]:
    help += " One number for each parameter, or the word example."
    return setting((), label, Point(-1e7, 1e7, longest=8), help, effect, tied_to_data=True)


def table_setting(label: str, role: str, *default: float) -> tuple[float, ...]:
    kind = Numbers(0, 1e6, shortest=2, longest=len(OUTCOMES))
    return setting(default, label, kind, f"The {role}: 2 to 6 probabilities.", Effect.SUBJECT)


def joint_setting(label: str, *default: float) -> tuple[float, ...]:
    help = "Six probabilities: the row X = 0, then the row X = 1."
    return setting(default, label, Numbers(0, 1e6, shortest=6, longest=6), help, Effect.SUBJECT)


def along_setting(label: str, help: str, effect: Effect) -> str:
    which = Choice({"first": "The first", "last": "The last"})
    return setting("last", label, which, help, effect, when=lambda each: each.family in PLANAR)


def unit_setting(default: str) -> str:
    units = Choice({name: name for name in NATS_IN})
    return setting(default, "Unit", units, "Bits use log₂, and nats use ln.", Effect.VIEW)


def stride_setting() -> str:
    strides = Choice({"phase": "One idea", "iteration": "A whole move"})
    return setting("phase", "One step is", strides, "Four steps to a move, or one.", Effect.LIVE)


def tolerance_setting(default: float) -> float:
    help = "Stop when ½ gᵀI⁻¹g, the gain still promised, is below this many nats."
    return setting(default, "Tolerance", Number(1e-14, 0.1, log=True), help, Effect.LIVE)


def cap_setting(default: int, most: int) -> int:
    return setting(default, "Most moves", Integer(1, most), "Stop here in any case.", Effect.LIVE)


@dataclass(frozen=True)
class ShiftSettings(Settings):
    family: str = family_setting()
    theta: tuple[float, ...] = point_setting("θ", "Where d starts.", Effect.SUBJECT)
    shift: tuple[float, ...] = point_setting("Full shift", "The longest d.", Effect.SUBJECT)
    walk: str = setting(
        "grow",
        "Each step",
        Choice({"shrink": "Halves d", "grow": "Lengthens d"}),
        "Halving starts from the full shift and zooms in. Lengthening starts from no shift.",
    )
    reverse: bool = setting(False, "Reverse KL", Flag(), "Also draw KL(p_θ+d ‖ p_θ).", Effect.VIEW)
    log_axes: bool = setting(
        False, "Log–log axes", Flag(), "Show the error's order as a slope.", Effect.VIEW
    )
    unit: str = unit_setting("nats")


@dataclass(frozen=True)
class TablesSettings(Settings):
    p: tuple[float, ...] = table_setting("P", "truth", 0.5, 0.25, 0.125, 0.125)
    q: tuple[float, ...] = table_setting("Q", "model", 0.05, 0.35, 0.35, 0.25)
    unit = "bits"  # unless the lesson makes it a setting


@dataclass(frozen=True)
class CodesSettings(TablesSettings):
    q: tuple[float, ...] = table_setting("Q", "belief", 0.125, 0.125, 0.25, 0.5)


@dataclass(frozen=True)
class EntropySettings(TablesSettings):
    unit: str = unit_setting("bits")


@dataclass(frozen=True)
class ChainSettings(EntropySettings):
    p: tuple[float, ...] = joint_setting("P(X, Y)", 0.4, 0.2, 0.1, 0.05, 0.1, 0.15)
    q: tuple[float, ...] = joint_setting("Q(X, Y)", 0.08, 0.12, 0.2, 0.3, 0.2, 0.1)


@dataclass(frozen=True)
class LikelihoodSettings(Settings):
    family: str = family_setting(("poisson", "bernoulli", "bernoulli-logit", "categorical"))
    theta: tuple[float, ...] = point_setting("True θ", "What the sample is drawn from.")
    samples: int = setting(40, "Sample size m", Integer(1, 2000), "How many outcomes are drawn.")


@dataclass(frozen=True)
class ScoreSettings(Settings):
    family: str = family_setting()
    theta: tuple[float, ...] = point_setting("θ", "What the samples are drawn from.")
    along: str = along_setting(
        "Parameter drawn", "The pictures vary this one. The formulas show them all.", Effect.VIEW
    )


@dataclass(frozen=True)
class ShapeSettings(Settings):
    family: str = family_setting(PLANAR)
    theta: tuple[float, ...] = point_setting("θ", "The contour's centre.", Effect.SUBJECT)
    c: float = setting(
        0.25, "KL level c", LEVELS, "In nats. Later steps divide it.", Effect.SUBJECT
    )


@dataclass(frozen=True)
class ClimbSettings(Settings):
    family: str = family_setting(PLANAR)
    theta: tuple[float, ...] = point_setting("True θ", "What the sample is drawn from.")
    start: tuple[float, ...] = point_setting("Start", "The first θ.")
    samples: int = setting(200, "Sample size", Integer(10, 1000), "How many points are fitted.")
    rate: float = setting(
        0.1,
        "Rate η",
        Number(1e-4, 10, log=True, soft=(0.01, 2)),
        "What multiplies a gradient, unless a KL budget sets the step.",
        Effect.LIVE,
        when=lambda settings: vars(settings).get("rule") != "shared",
    )
    tolerance: float = tolerance_setting(1e-4)
    max_iterations: int = cap_setting(300, 2000)


@dataclass(frozen=True)
class NaturalSettings(ClimbSettings):
    rule: str = setting(
        "budget",
        "Steps are set by",
        Choice({"shared": "One KL budget", "rate": "One rate η", "budget": "Natural c, plain η"}),
        "Only under one KL budget do the two climbers differ in direction alone.",
        Effect.LIVE,
    )
    c: float = setting(
        0.1,
        "KL budget c",
        Number(1e-5, 2, log=True, soft=(0.005, 0.5)),
        "The nats that a step may spend.",
        Effect.LIVE,
        when=lambda settings: settings.rule != "rate",
    )
    shrink: bool = setting(
        True,
        "Shrink near the top",
        Flag(),
        "Spend less where the whole budget would overshoot. Otherwise it bounces round the top.",
        Effect.LIVE,
        when=lambda settings: settings.rule != "rate",
    )
    stride: str = stride_setting()


@dataclass(frozen=True)
class CoordinatesSettings(ClimbSettings):
    family: str = family_setting(STARTS)


@dataclass(frozen=True)
class LogisticSettings(TableSettings):
    points: int = setting(
        200,
        "Points",
        Integer(4, 100_000),
        "How many are generated.",
        when=lambda settings: settings.source is None,
    )
    separation: float = setting(
        2.6,
        "Separation",
        Number(0, 12, soft=(0, 8)),
        "The distance between the generated classes, in standard deviations.",
        when=lambda settings: settings.source is None,
    )
    positive: int = setting(
        1,
        "Class with y = 1",
        Integer(0, 99),
        "Its number from 0, in sorted order. All the other classes have y = 0.",
        tied_to_data=True,
    )
    plain_rate: float = setting(
        1.0,
        "Plain rate × safe rate",
        Number(0.01, 100, log=True),
        "The safe rate is 1 over the greatest curvature, and never raises the cost.",
        Effect.LIVE,
    )
    stride: str = stride_setting()
    tolerance: float = tolerance_setting(1e-10)
    max_iterations: int = cap_setting(50, 200)


@dataclass(frozen=True)
class LossSettings(Settings):
    family: str = family_setting(("poisson", "bernoulli"))
    counts: tuple[float, ...] = setting(
        (),
        "Counts",
        Point(0, 99, longest=8, whole=True),
        "How often the outcomes 0, 1, 2, … were seen, or the word example.",
        Effect.SUBJECT,
        tied_to_data=True,
    )
    theta: tuple[float, ...] = point_setting("θ", "The model that is judged.", Effect.SUBJECT)


@dataclass(frozen=True)
class ScoreProofSettings(Settings):
    family: str = family_setting(SUPPORTS)
    theta: tuple[float, ...] = point_setting("θ", "Where the averages are taken.", Effect.SUBJECT)
    along: str = along_setting("Parameter varied", "The pictures vary this one.", Effect.SUBJECT)


@dataclass(frozen=True)
class TaylorSettings(ScoreProofSettings):
    size: float = setting(
        0.4, "Size of d", Number(-1, 1), "As a share of the way to the plot's edge.", Effect.SUBJECT
    )


@dataclass(frozen=True)
class DirectionSettings(Settings):
    family: str = family_setting(("gamma", "gaussian", "beta"))
    theta: tuple[float, ...] = point_setting("θ", "Where the step starts.", Effect.SUBJECT)
    c: float = setting(
        0.02, "KL budget c", BUDGETS, "The nats that the step spends.", Effect.SUBJECT
    )

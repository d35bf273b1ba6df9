"""The settings of the lessons that work through a piece of notation on a tiny network."""

from dataclasses import dataclass

from ...core.setting_types import Choice, Integer, Number
from ...core.settings import Effect, Settings, setting
from .sandbox import ACTIVATION


@dataclass(frozen=True)
class LoopSettings(Settings):
    units: int = setting(
        2, "Hidden units", Integer(1, 3), "The units in the one hidden layer.", Effect.SUBJECT
    )
    activation: str = setting(
        "sigmoid",
        "Activation",
        Choice({name: ACTIVATION.options[name] for name in ("sigmoid", "tanh")}),
        "The hidden units' function g.",
        Effect.SUBJECT,
    )
    l2: float = setting(
        1.0,
        "Regularisation λ",
        Number(0, 30),
        "Adds (λ/m) Θ to D, without the biases.",
        Effect.SUBJECT,
    )


@dataclass(frozen=True)
class UnrollSettings(Settings):
    inputs: int = setting(2, "Inputs", Integer(1, 10), "s₁, without the +1.", Effect.SUBJECT)
    units: int = setting(
        3, "Hidden units", Integer(1, 10), "In each of two hidden layers.", Effect.SUBJECT
    )
    outputs: int = setting(1, "Outputs", Integer(1, 10), "s₄.", Effect.SUBJECT)

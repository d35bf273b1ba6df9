"""The settings that only one lesson has."""

from dataclasses import dataclass

from ...core.setting_types import Choice, Flag, Integer, Number
from ...core.settings import Changes, Effect, Settings, setting
from ..maths.check import EPSILON
from ..maths.optimisers import UPDATES
from .sandbox import ACTIVATION, OPTIMISERS, NetworkSettings

LUCK_POINTS = 200
ROWS = {f"{x1}{x2}": f"x₁ = {x1}, x₂ = {x2}" for x1 in "01" for x2 in "01"}


@dataclass(frozen=True)
class GatesSettings(Settings):
    inputs: str = setting(
        "11",
        "Inputs",
        Choice(ROWS),
        "The row of the truth table that is worked through. Click a row to choose it.",
        Effect.VIEW,
    )


@dataclass(frozen=True)
class CostSettings(NetworkSettings):
    points: int = setting(
        5,
        "Examples m",
        Integer(2, 20_000),
        "How many examples there are. The slide lists up to six.",
        Effect.DATA,
        when=lambda settings: settings.source is None,
    )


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


@dataclass(frozen=True)
class CheckSettings(NetworkSettings):
    epsilon: float = setting(
        EPSILON,
        "ε",
        Number(1e-13, 1, log=True),
        "How far each parameter is moved to either side.",
        Effect.SUBJECT,
    )
    bug: str = setting(
        "none",
        "Planted bug",
        Choice({"none": "None", "slope": "Drop g′", "bias": "Regularise the bias"}),
        "A classic mistake in backpropagation, for the check to find.",
        Effect.SUBJECT,
    )
    bug_layer: int = setting(
        1,
        "Bug in matrix",
        Integer(1, 7),
        "The l of the Θ⁽ˡ⁾ whose gradient has the bug, or the last that can have it.",
        Effect.SUBJECT,
        when=lambda settings: settings.bug != "none",
    )
    shrink: bool = setting(
        False,
        "Shrink ε first",
        Flag(),
        "Open on one secant at ε = 1, and shrink it onto the tangent before the check begins.",
    )


@dataclass(frozen=True)
class HighRateSettings(NetworkSettings):
    ask: bool = setting(
        False, "Ask first", Flag(), "Open with the ground ahead hidden, for the class to guess."
    )


@dataclass(frozen=True)
class WarpSettings(NetworkSettings):
    warp: float = setting(
        1.0,
        "Warp",
        Number(0, 1),
        "Slide from the input plane, at 0, to the last hidden layer, at 1.",
        Effect.VIEW,
    )


@dataclass(frozen=True)
class LuckSettings(Settings):
    units: int = setting(6, "Hidden units", Integer(1, 8), "The units in the one hidden layer.")
    activation: str = setting("relu", "Activation", ACTIVATION, "The hidden units' function g.")
    optimiser: str = setting(
        "momentum",
        "Optimiser",
        Choice({name: OPTIMISERS[name] for name in UPDATES}),
        "The update rule.",
    )
    rate: float = setting(
        0.3, "Learning rate α", Number(1e-4, 3, log=True), "The size of an update."
    )
    epochs: int = setting(400, "Epoch limit", Integer(1, 5000), "How long they train.", Effect.LIVE)

    def alone(self) -> Changes:
        """The settings with which the sandbox trains one of these networks, but for its seed."""
        shared = {key: getattr(self, key) for key in ("activation", "optimiser", "rate", "epochs")}
        data = {"dataset": "triangle", "points": LUCK_POINTS, "test": 0, "standardize": True}
        training = {"hidden": (self.units,), "batch": 0, "tolerance": 0, "goal": 0}
        return shared | data | training | {"lines": "switch"}

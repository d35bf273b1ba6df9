"""The settings that only one lesson has."""

from dataclasses import dataclass

from ...core.setting_types import Choice, Flag, Integer, Number
from ...core.settings import Changes, Effect, Settings, setting
from ..maths.check import EPSILON
from ..maths.optimisers import UPDATES
from .sandbox import ACTIVATION, OPTIMISERS, NetworkSettings

LUCK_POINTS = 200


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

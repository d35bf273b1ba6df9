"""Backpropagation as the lecture's loop: one example at a time, with Δ adding up."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.scripted import ScriptedDemo
from ..maths.network import Network
from ..maths.objective import Objective
from ..maths.propagation import Propagation
from ..settings.lessons import LoopSettings

X = np.array([[1.0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 0, 0]])  # examples × (1, x₁, x₂)
Y = np.array([1, 0, 0, 1])  # x₁ XNOR x₂


class Turn(NamedTuple):
    phase: str
    example: int  # from 0
    added: int  # how many examples Δ holds


# The first example goes line by line, and the others in two presses.
TURNS = (
    Turn("zero", 0, 0),
    *(Turn(phase, 0, 0) for phase in ("forward", "output error", "hidden error")),
    Turn("add", 0, 1),
    *(turn for i in range(1, len(Y)) for turn in (Turn("pass", i, i), Turn("add", i, i + 1))),
    Turn("gradient", len(Y) - 1, len(Y)),
)


class LoopDemo(ScriptedDemo[LoopSettings, None, State]):
    settings_type = LoopSettings
    phases = tuple(turn.phase for turn in TURNS)

    def __init__(self, settings: LoopSettings, data: None) -> None:
        super().__init__(settings, data)
        self.network = Network.of((2, settings.units, 1), settings.activation)
        self.theta = self.network.random_start(settings.seed)

    @classmethod
    def prepare(cls, settings: LoopSettings) -> None:
        return None

    @cached_property
    def passes(self) -> list[Propagation]:
        """Each example's, forwards and back."""
        passes = [Propagation(self.network, 1).forward(self.theta, x[:, None]) for x in X]
        for passed, y in zip(passes, Y, strict=True):
            passed.backward(np.array([[y]]))
        return passes

    def Delta(self, added: int) -> list[Floats]:
        """Δ⁽¹⁾ and Δ⁽²⁾, once they hold so many examples."""
        Delta = self.network.matrices(np.zeros_like(self.theta))
        for passed in self.passes[:added]:
            for layer, total in enumerate(Delta, 1):
                total += passed.Delta[layer]
        return Delta

    @cached_property
    def D(self) -> Floats:
        """Unrolled, and from the code that trains."""
        return Objective(self.network, X, Y, self.settings.l2).evaluate(self.theta)[1]

    def report(self, state: State) -> dict[str, Any]:
        Delta1, Delta2 = self.Delta(TURNS[state.iteration].added)
        sums = {"Delta1": Delta1, "Delta2": Delta2, "gradient": self.D}
        return {"iterations": state.iteration, "X": X[:, 1:], "y": Y, "weights": self.theta} | sums

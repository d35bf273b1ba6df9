"""Three matrices become one vector, column by column, and are reshaped from it again."""

from typing import Any

import numpy as np

from ...arrays import Bools
from ...core.demo import State
from ...core.scripted import ScriptedDemo
from ..maths.network import Network
from ..settings.lessons import UnrollSettings

MATRICES = 3


class UnrollDemo(ScriptedDemo[UnrollSettings, None, State]):
    settings_type = UnrollSettings
    phases = ("matrices", "column", *["unroll"] * MATRICES, *["reshape"] * MATRICES)

    def __init__(self, settings: UnrollSettings, data: None) -> None:
        super().__init__(settings, data)
        sizes = settings.inputs, settings.units, settings.units, settings.outputs
        self.network = Network.of(sizes, "sigmoid")
        self.theta = self.network.random_start(settings.seed)

    @classmethod
    def prepare(cls, settings: UnrollSettings) -> None:
        return None

    def matrix(self, state: State) -> int:
        """The one that this step moves, from 0."""
        return state.iteration - self.phases.index(state.phase)

    def moving(self, state: State) -> range:
        """The entries of θ that this step moves."""
        if state.phase in ("unroll", "reshape"):
            return range(*self.network.offsets[self.matrix(state) :][:2])
        return range(self.network.sizes[1] if state.phase == "column" else 0)

    def unrolled(self, state: State) -> Bools:
        """Which entries lie in the vector, and not in their matrix."""
        moved = np.arange(self.network.parameters) < self.moving(state).stop
        return ~moved if state.phase == "reshape" else moved

    def report(self, state: State) -> dict[str, Any]:
        return {
            "iterations": state.iteration,
            "layers": self.network.sizes,
            "weights": self.theta,
            **self.network.named("Theta", self.theta),
        }

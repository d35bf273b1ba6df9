"""Three neurons take the triangle's three edges, by hand."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, Stop
from ...errors import LecternError
from ..data.shapes import TRIANGLE_EDGES
from .sandbox import Edited, SandboxDemo
from .training import TrainingState

ALONG = np.cos(np.radians(20))
ASTRAY = np.array([[0.6, -1, 0.35], [1.9, -0.3, -1], [-4.4, 1.3, 0.45]])
# How steep the hidden units are, and the output weights that make an OR of them.
SOLUTIONS = {
    "step": (1, (-0.5, 1, 1, 1)),
    "linear": (1, (-0.5, 1, 1, 1)),
    "relu": (1, (-1, 20, 20, 20)),
    "leaky_relu": (1, (-1, 20, 20, 20)),
    "sigmoid": (20, (-10, 20, 20, 20)),
    "tanh": (20, (40, 20, 20, 20)),
}


def edges_along(lines: Floats) -> list[int | None]:
    """For each line (bias, x₁, x₂), the edge that it runs along, facing either way, if any."""
    normals, edges = lines[:, 1:], TRIANGLE_EDGES[:, 1:]
    lengths = np.outer(np.hypot(*normals.T), np.hypot(*edges.T))
    cosines = abs(normals @ edges.T) / (lengths + 1e-300)
    return [int(row.argmax()) if row.max() > ALONG else None for row in cosines]


class ByHandDemo(SandboxDemo):
    """Steps reveal the exact solution one unit at a time, and then train on from it."""

    def start(self) -> TrainingState:
        settings = self.settings
        if self.network.sizes != (2, 3, 1) or settings.dataset != "triangle":
            raise LecternError(
                "This lesson is a 2-3-1 network on the triangle. Use the sandbox for anything else."
            )
        state = super().start()
        return state if settings.weights else self._placed(state, ASTRAY)

    def step(self, state: TrainingState) -> TrainingState:
        unit = self.revealed(state)
        return super().step(state) if unit == 3 else self._reveal(state, unit + 1)

    def edit(self, state: TrainingState, edit: Edit) -> Edited:
        return self._reveal(state, 3) if edit.name == "reveal" else super().edit(state, edit)

    @property
    def pace(self) -> float:
        return 1 if self.settings.activation == "step" else 4

    @property
    def horizon(self) -> int:
        return 3 if self.settings.activation == "step" else super().horizon + 3

    def revealed(self, state: TrainingState) -> int:
        return {"start": 0, "edge 1": 1, "edge 2": 2}.get(state.phase, 3)

    def _reveal(self, state: TrainingState, units: int) -> TrainingState:
        inputs = self.examples.inputs
        lines = np.array([inputs.line(row) for row in self.network.matrices(state.theta)[0]])
        lines /= SOLUTIONS[self.settings.activation][0]
        lines[:units] = TRIANGLE_EDGES[:units]
        state = replace(self._placed(state, lines), phase=f"edge {units}", layer=0)
        stuck = units == 3 and self.settings.activation == "step"
        return replace(state, stop=Stop.NO_SLOPE) if stuck else state

    def _placed(self, state: TrainingState, lines: Floats) -> TrainingState:
        theta = np.empty(self.network.parameters)
        first, second = self.network.matrices(theta)
        steepness, second[:] = SOLUTIONS[self.settings.activation]
        first[:] = [steepness * self.examples.inputs.weights(line) for line in lines]
        return self.training.moved(replace(state, theta=theta))

"""One logistic unit, met piece by piece and then trained."""

from dataclasses import replace
from itertools import pairwise

from ...arrays import Floats
from ...errors import LecternError
from .sandbox import SandboxDemo
from .training import TrainingState

PIECES = ("start", "weights", "score", "squash", "line")
NEXT_PIECE = dict(pairwise(PIECES))


class UnitDemo(SandboxDemo):
    def start(self) -> TrainingState:
        if self.network.sizes != (2, 1) or not self.training.m:
            raise LecternError(
                "One logistic unit needs two classes of points, two inputs and no hidden layer. "
                "Use the sandbox for anything else."
            )
        return super().start()

    def step(self, state: TrainingState) -> TrainingState:
        upcoming = NEXT_PIECE.get(state.phase)
        return replace(state, phase=upcoming) if upcoming else super().step(state)

    @property
    def pace(self) -> float:
        return 2

    @property
    def horizon(self) -> int:
        return 64

    def circled(self, state: TrainingState) -> tuple[Floats, float, float]:
        """The circled point's x, z and h."""
        passed = self.walkthrough(state).passed
        return passed.with_bias[1][:, 0], passed.z[2].item(), passed.h.item()

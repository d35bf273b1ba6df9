"""One logistic unit, met piece by piece and then trained."""

from ...arrays import Floats
from ...errors import LecternError
from .sandbox import SandboxDemo
from .training import TrainingState

PIECES = ("start", "weights", "score", "squash", "line")


class UnitDemo(SandboxDemo):
    prelude = PIECES
    pace = 2
    horizon = 64

    def start(self) -> TrainingState:
        if self.network.sizes != (2, 1) or not self.training.m:
            raise LecternError(
                "One logistic unit needs two classes of points, two inputs and no hidden layer. "
                "Use the sandbox for anything else."
            )
        return super().start()

    def circled(self, state: TrainingState) -> tuple[Floats, float, float]:
        """The circled point's x, z and h."""
        passed = self.walkthrough(state).passed
        return passed.with_bias[1][:, 0], passed.z[2].item(), passed.h.item()

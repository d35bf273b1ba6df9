"""The recipe: an architecture, then the six steps of training it, of which the last goes on."""

from ...errors import LecternError
from ..data.examples import Examples
from ..maths.check import Check
from ..settings.sandbox import NetworkSettings
from .sandbox import SandboxDemo
from .training import TrainingState


class RecipeDemo(SandboxDemo):
    prelude = ("start", "random", "forward", "cost", "backward", "check", "check off")
    pace = 4

    def __init__(self, settings: NetworkSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.route = []  # it has its own way through an epoch

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The recipe needs training points. Choose other data.")
        return super().start()

    @property
    def horizon(self) -> int:
        return len(self.prelude) - 1 + min(self.settings.epochs, 1000)

    def check(self, state: TrainingState) -> Check:
        key = state.theta.tobytes(), self.settings.l2, self.settings.l1
        return self.examples.keep("check", key, lambda: self.training.check(state.theta))

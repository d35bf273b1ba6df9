"""The recipe: an architecture, then the six steps of training it, of which the last goes on."""

from dataclasses import replace
from itertools import pairwise

from ...errors import LecternError
from ..data.examples import Examples
from ..maths.check import Check, affordable
from ..settings.sandbox import NetworkSettings
from .sandbox import SandboxDemo
from .training import TrainingState

PHASES = ("start", "random", "forward", "cost", "backward", "check", "check off")
NEXT_PHASE = dict(pairwise(PHASES))


class RecipeDemo(SandboxDemo):
    def __init__(self, settings: NetworkSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.route = []  # it has its own way through an epoch

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The recipe needs training points. Choose other data.")
        return super().start()

    def step(self, state: TrainingState) -> TrainingState:
        upcoming = NEXT_PHASE.get(state.phase)
        return replace(state, phase=upcoming) if upcoming else super().step(state)

    @property
    def pace(self) -> float:
        return 4

    @property
    def horizon(self) -> int:
        return len(PHASES) - 1 + min(self.settings.epochs, 1000)

    def check(self, state: TrainingState) -> Check:
        def made() -> Check:
            objective = self.training.exact(affordable(self.network))
            return Check(objective, state.theta, objective.evaluate(state.theta)[1])

        key = state.theta.tobytes(), self.settings.l2, self.settings.l1
        return self.examples.keep("check", key, made)

"""The gradient check as a lesson: unroll, try each parameter, give a verdict, and vary ε."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, Stop
from ...errors import LecternError
from ..maths.check import Check, affordable, without_slope
from ..maths.objective import Objective
from ..settings.lessons import CheckSettings
from .sandbox import Edited, NetworkDemo
from .training import TrainingState

SHRINKING = (1, 0.5, 0.1, 0.01)  # the ε of each opening secant, which a state counts in `layer`


class CheckDemo(NetworkDemo[CheckSettings, TrainingState]):
    """An iteration checks one parameter."""

    settings_type = CheckSettings
    _check: Check | None = None

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The check needs training points. Choose other data.")
        return replace(self.training.start(), phase="secant" if self.settings.shrink else "start")

    def step(self, state: TrainingState) -> TrainingState:
        if state.phase == "epsilon":
            raise LecternError(
                f"This network has only {self.network.parameters} parameters to check."
            )
        if state.phase == "secant" and state.layer + 1 < len(SHRINKING):
            return replace(state, layer=state.layer + 1)
        if state.phase in ("start", "secant"):
            return replace(state, phase="unrolled")
        if state.phase == "verdict":
            return replace(state, phase="epsilon", stop=Stop.ENDED)
        if state.iteration == self.network.parameters:
            return replace(state, phase="verdict")
        return replace(state, phase="parameter", iteration=state.iteration + 1)

    def edit(self, state: TrainingState, edit: Edit) -> Edited:
        if edit.name == "verdict":
            return replace(state, phase="verdict", iteration=self.network.parameters, stop=None)
        if edit.name == "parameter":
            return replace(state, phase="parameter", iteration=int(edit.values[0]) + 1, stop=None)
        return super().edit(state, edit)

    @property
    def pace(self) -> float:
        return max(2, self.network.parameters / 10)

    @property
    def horizon(self) -> int:
        return self.network.parameters + 2 + (len(SHRINKING) if self.settings.shrink else 1)

    @np.errstate(all="ignore")
    def report(self, state: TrainingState) -> dict[str, Any]:
        check = self.check(state)
        score = check.objective.score(state.theta)
        return {
            "cost": score.cost,
            "accuracy": score.accuracy,
            "points": check.objective.examples,
            "iterations": state.iteration,
            "gradient_check": check.difference,
            "faulty_matrices": check.faulty_matrices,
            "kinks": np.flatnonzero(check.kinks) + 1,
            "weights": state.theta,
            "gradient": check.gradient,
            "numerical_gradient": check.numerical,
        }

    def check(self, state: TrainingState) -> Check:
        if self._check is None or self._check.theta is not state.theta:
            gradient = self._on_trial(state.theta)
            self._check = Check(self.objective, state.theta, gradient, self.settings.epsilon)
        return self._check

    def probe(self, state: TrainingState) -> tuple[int, float]:
        """The parameter on show, and how far it is moved."""
        check = self.check(state)
        if state.phase == "secant":
            return check.plainest, SHRINKING[state.layer]
        ended = state.phase in ("verdict", "epsilon")
        return check.worst if ended else max(state.iteration - 1, 0), check.epsilon

    @cached_property
    def objective(self) -> Objective:
        return self.training.exact(affordable(self.network))

    def _on_trial(self, theta: Floats) -> Floats:
        """Backpropagation's gradient, with the planted bug."""
        settings, network, objective = self.settings, self.network, self.objective
        if settings.bug == "slope" and settings.hidden:
            buggy = without_slope(network, min(settings.bug_layer, len(settings.hidden)) - 1)
            objective = self.training.exact(affordable(network), buggy)
        gradient = objective.evaluate(theta)[1].copy()
        if settings.bug == "bias":
            which = min(settings.bug_layer, len(settings.hidden) + 1) - 1
            D, Theta = network.matrices(gradient)[which], network.matrices(theta)[which]
            D[:, 0] += settings.l2 / max(objective.examples, 1) * Theta[:, 0]
        return gradient

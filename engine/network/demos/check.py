"""The gradient check as a lesson: unroll, try each parameter, give a verdict, and vary ε."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit
from ...core.history import History
from ...core.setting_types import Choice, Integer, Number
from ...core.settings import Changes, Effect, setting
from ...core.showing import Caption
from ...errors import LecternError
from ...text.numbers import number
from ..captions import check as check_words
from ..data.examples import Examples
from ..maths.check import EPSILON, Check, affordable, without_slope
from ..maths.objective import Objective
from ..pictures.check import CheckPicture, errors_against_epsilon, marks_of, section_of
from ..settings.sandbox import NetworkSettings
from .training import Training, TrainingState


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


class GradientCheck(Demo[CheckSettings, Examples, TrainingState]):
    """An iteration checks one parameter."""

    settings_type = CheckSettings

    def __init__(self, settings: CheckSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.training = Training(settings, data.painted(settings.painted, settings.erased))
        self.network = self.training.network
        self._check: Check | None = None

    @classmethod
    def prepare(cls, settings: CheckSettings) -> Examples:
        return Examples.load(settings)

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The check needs training points. Choose other data.")
        return self.training.start()

    def step(self, state: TrainingState) -> TrainingState:
        if state.phase == "epsilon":
            raise LecternError(
                f"This network has only {self.network.parameters} parameters to check."
            )
        if state.phase == "start":
            return replace(state, phase="unrolled")
        if state.phase == "verdict":
            return replace(state, phase="epsilon", stop="Every parameter has been checked.")
        if state.iteration == self.network.parameters:
            return replace(state, phase="verdict")
        return replace(state, phase="parameter", iteration=state.iteration + 1)

    def edit(
        self, state: TrainingState, edit: Edit
    ) -> TrainingState | Changes | tuple[TrainingState, Changes]:
        if edit.name == "verdict":
            return replace(state, phase="verdict", iteration=self.network.parameters, stop="")
        if edit.name == "parameter":
            return replace(state, phase="parameter", iteration=int(edit.values[0]) + 1, stop="")
        return super().edit(state, edit)

    @property
    def pace(self) -> float:
        return max(2, self.network.parameters / 10)

    @property
    def horizon(self) -> int:
        return self.network.parameters + 3

    @property
    def notices(self) -> tuple[str, ...]:
        used = self._objective.examples
        return (
            (f"The check uses {used:,} of the training points.",) if used < self.training.m else ()
        )

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        check, total = self.check(state), self.network.parameters
        match state.phase:
            case "parameter":
                words = check_words.parameter(check, state.iteration - 1)
            case "verdict":
                words = check_words.verdict(check, planted=self.settings.bug)
            case "epsilon":
                words = check_words.epsilon(check)
            case phase:
                words = (check_words.matrices if phase == "start" else check_words.unrolled)(check)
        after = "choice of ε" if state.phase in ("verdict", "epsilon") else "verdict"
        upcoming = f"parameter {state.iteration + 1}" if state.iteration < total else after
        upcoming = "unroll" if state.phase == "start" else upcoming
        score = f"difference {number(check.difference)}"
        return Caption(*words, upcoming, f"{state.iteration} of {total} parameters", score)

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> CheckPicture:
        check, ended = self.check(state), state.phase in ("verdict", "epsilon")
        index = check.worst if ended else max(state.iteration - 1, 0)
        return CheckPicture(
            self.network.matrices(state.theta),
            self.network.offsets,
            marks_of(check, state.iteration),
            index,
            section_of(check, index),
            errors_against_epsilon(check, index),
        )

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
            self._check = Check(self._objective, state.theta, gradient, self.settings.epsilon)
        return self._check

    @cached_property
    def _objective(self) -> Objective:
        return self.training.exact(affordable(self.network))

    def _on_trial(self, theta: Floats) -> Floats:
        """Backpropagation's gradient, with the planted bug."""
        settings, network, objective = self.settings, self.network, self._objective
        if settings.bug == "slope" and settings.hidden:
            buggy = without_slope(network, min(settings.bug_layer, len(settings.hidden)) - 1)
            objective = self.training.exact(affordable(network), buggy)
        gradient = objective.evaluate(theta)[1].copy()
        if settings.bug == "bias":
            which = min(settings.bug_layer, len(settings.hidden) + 1) - 1
            biases = network.matrices(theta)[which][:, 0]
            network.matrices(gradient)[which][:, 0] += (
                settings.l2 / max(objective.examples, 1) * biases
            )
        return gradient

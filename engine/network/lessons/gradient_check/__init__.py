"""The gradient check as a lesson: unroll, try each parameter, give a verdict, and vary ε."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Floats
from ....core.caption import Caption
from ....core.setting_types import Choice, Flag, Integer, Number
from ....core.settings import Effect, setting
from ....core.slide import Slide
from ....core.state import Stop
from ....core.working import Working
from ....core.worksheet import Topic
from ....errors import LecternError
from ....plots.controls import Edit
from ....text.claims import Claim, say, say_all
from ....text.numbers import count, number
from ...homework import check_working, weights_working
from ...lesson import Edited, NetworkLesson
from ...maths.check import EPSILON, Check, affordable_examples, without_slope
from ...maths.objective import Objective
from ...settings import ON_TRIANGLE, WITH_POINTS
from ...training import TRAINING_SCHEMA, TrainingState
from ...working import unrolling
from ...worksheets.one_unit import check
from . import captions, drawing
from .captions import SHRINKING


class GradientCheck(NetworkLesson[TrainingState]):
    """Each iteration checks one parameter."""

    title = "Gradient check"
    point = "Secants check backpropagation, and can find the layer that has a bug."

    epsilon = setting(
        EPSILON,
        "ε",
        Number(1e-13, 1, log=True),
        "How far each parameter is moved to either side.",
        Effect.SUBJECT,
    )
    bug = setting(
        "none",
        "Planted bug",
        Choice({"none": "None", "slope": "Drop g′", "bias": "Regularise the bias"}),
        "A classic mistake in backpropagation, for the check to find.",
        Effect.SUBJECT,
    )
    bug_layer = setting(
        1,
        "Bug in matrix",
        Integer(1, 7),
        "The matrix, from 1, whose gradient has the bug, or the last that can have it.",
        Effect.SUBJECT,
        when=lambda settings: settings.bug != "none",
    )
    shrink = setting(
        True,
        "Shrink ε first",
        Flag(),
        "Open on one secant at ε = 1, and shrink it onto the tangent before the check begins.",
        in_form=False,
    )
    preset = ON_TRIANGLE | {"points": 40, "hidden": (3, 2), "activation": "sigmoid", "l2": 1}
    shown = ("bug", "bug_layer", "epsilon", "hidden", "activation", "l2")
    more = (
        "dataset", "points", "loss", "l1", "features", "seed", "head_start", "standardize",
        "notation",
    )  # fmt: skip
    offers = WITH_POINTS
    buttons = {"Check them all": Edit("verdict")}
    schema = TRAINING_SCHEMA
    worksheet = Topic(check)

    _check: Check | None = None

    def start(self) -> TrainingState:
        if not self.training.m:
            raise LecternError("The check needs training points. Choose other data.")
        return replace(self.training.start(), phase="secant" if self.shrink else "start")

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
        if edit.name == "epsilon":
            return {"epsilon": float(f"{edit.values[0]:.0e}")}
        return super().edit(state, edit)

    @property
    def pace(self) -> float:
        return max(2, self.network.parameters / 10)

    @property
    def steps(self) -> int:
        return self.network.parameters + 2 + (len(SHRINKING) if self.shrink else 1)

    def check(self, state: TrainingState) -> Check:
        if self._check is None or self._check.theta is not state.theta:
            gradient = self._on_trial(state.theta)
            self._check = Check(self.objective, state.theta, gradient, self.epsilon)
        return self._check

    def probe(self, state: TrainingState) -> tuple[int, float]:
        """The parameter on show, and how far it is moved."""
        check = self.check(state)
        if state.phase == "secant":
            key = state.theta.tobytes(), check.gradient.tobytes()  # ε plays no part in the choice
            return self.examples.keep("most curved", key, check.most_curved), SHRINKING[state.layer]
        ended = state.phase in ("verdict", "epsilon")
        return check.worst if ended else max(state.iteration - 1, 0), check.epsilon

    @cached_property
    def objective(self) -> Objective:
        return self.training.exact_objective(affordable_examples(self.network))

    def _on_trial(self, theta: Floats) -> Floats:
        """Backpropagation's gradient, with the planted bug."""
        network, objective = self.network, self.objective
        if self.bug == "slope" and self.settings.hidden:
            buggy = without_slope(network, min(self.bug_layer, len(self.settings.hidden)) - 1)
            objective = self.training.exact_objective(affordable_examples(network), buggy)
        gradient = objective.evaluate(theta)[1].copy()
        if self.bug == "bias":
            which = min(self.bug_layer, len(self.settings.hidden) + 1) - 1
            D, Theta = network.matrices(gradient)[which], network.matrices(theta)[which]
            D[:, 0] += self.settings.l2 / max(objective.examples, 1) * Theta[:, 0]
        return gradient

    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        check, done, total = self.check(state), state.iteration, self.network.parameters
        upcoming = f"parameter {done + 1}" if done < total else "verdict"
        match state.phase:
            case "start":
                remark, upcoming = captions.matrices(self.write, check), "unroll"
            case "secant":
                remark = captions.secant(self.write, check, self.probe(state)[0], state.layer)
                upcoming = "smaller ε" if state.layer + 1 < len(SHRINKING) else "unroll"
            case "unrolled":
                remark = captions.unrolled(self.write, check)
            case "parameter":
                remark = captions.parameter(self.write, check, done - 1)
            case "verdict":
                remark, upcoming = captions.verdict(self.write, check, self.bug), "choice of ε"
            case _:
                remark, upcoming = captions.choice_of_epsilon(self.write, check), "choice of ε"
        score = f"difference {number(check.difference)}"
        return replace(remark, next=upcoming, place=f"{done} of {total} parameters", score=score)

    def verdict(self, state: TrainingState) -> str:
        kinks = int(self.check(state).kinks.sum())
        return say(
            Claim(kinks, f"Kinks leave {count(kinks, 'slope')} unchecked."),
            otherwise="Every parameter has been checked.",
        )

    @property
    def notices(self) -> tuple[str, ...]:
        used, m = self.objective.examples, self.training.m
        return say_all(Claim(used < m, f"The check uses {used:,} of the training points."))

    @np.errstate(all="ignore")
    def draw(self, state: TrainingState, slide: Slide) -> None:
        check, (index, epsilon) = self.check(state), self.probe(state)
        probe = drawing.Probe(check, state.phase, state.iteration, index, epsilon)
        probe.draw_section(slide)
        probe.draw_unrolled(slide, self.write)
        probe.draw_errors(slide)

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

    def working(self, before: TrainingState | None, state: TrainingState) -> Working:
        probe = self.probe(state) if state.phase in ("secant", "parameter") else None
        if state.phase in ("start", "unrolled"):
            work = weights_working(self.training, state)
            work.finds("theta", state.theta, unrolling(self.write))
            return work.shows(gradient=self.check(state).gradient)
        return check_working(self.training, state, self.check(state), probe)

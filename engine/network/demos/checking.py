"""The gradient check as a lesson: unroll, try each parameter, give a verdict, and vary ε."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...demo import Caption, Demo, Edit
from ...errors import LecternError
from ...history import History
from ...kinds import Choice, Integer, Number
from ...settings import Changes, Effect, setting
from ...wording import count, lit, matrix, number, raised
from ..data.examples import Examples
from ..model.check import EPSILON, PASS_MARK, Check, affordable, without_slope
from ..model.objective import Objective
from ..pictures.check import CheckPicture, errors_against_epsilon, marks_of, section_of
from ..settings import NetworkSettings
from ..training import Moment, Training
from .sandbox import Words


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


class GradientCheck(Demo[CheckSettings, Examples, Moment]):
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

    def start(self) -> Moment:
        if not self.training.m:
            raise LecternError("The check needs training points. Choose other data.")
        return self.training.start()

    def step(self, state: Moment) -> Moment:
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

    def edit(self, state: Moment, edit: Edit) -> Moment | Changes | tuple[Moment, Changes]:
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
        sampled = (f"The check uses {used:,} of the training points.",) * (used < self.training.m)
        return self.data.points.notices + sampled

    @np.errstate(all="ignore")
    def caption(self, state: Moment) -> Caption:
        check, total = self.check(state), self.network.parameters
        words = {
            "start": self._matrices,
            "unrolled": self._unroll,
            "parameter": self._parameter,
            "verdict": self._verdict,
            "epsilon": self._epsilon,
        }[state.phase](check, state)
        after = "choice of ε" if state.phase in ("verdict", "epsilon") else "verdict"
        upcoming = f"parameter {state.iteration + 1}" if state.iteration < total else after
        upcoming = "unroll" if state.phase == "start" else upcoming
        score = f"difference {number(check.difference)}"
        return Caption(*words, upcoming, f"{state.iteration} of {total} parameters", score)

    @np.errstate(all="ignore")
    def picture(self, state: Moment, history: History) -> CheckPicture:
        check, index = self.check(state), self._in_view(state)
        return CheckPicture(
            self.network.matrices(state.theta),
            self.network.offsets,
            marks_of(check, state.iteration),
            index,
            section_of(check, index),
            errors_against_epsilon(check, index),
        )

    @np.errstate(all="ignore")
    def report(self, state: Moment) -> dict[str, Any]:
        check = self.check(state)
        score = check.objective.score(state.theta)
        return {
            "cost": score.cost,
            "accuracy": score.accuracy,
            "points": check.objective.examples,
            "iterations": state.iteration,
            "gradient_check": check.difference,
            "faulty_matrices": self.faulty(check),
            "kinks": np.flatnonzero(check.kinks) + 1,
            "weights": state.theta,
            "gradient": check.gradient,
            "numerical_gradient": check.numerical,
        }

    def check(self, state: Moment) -> Check:
        if self._check is None or self._check.theta is not state.theta:
            gradient = self._on_trial(state.theta)
            self._check = Check(self._objective, state.theta, gradient, self.settings.epsilon)
        return self._check

    def faulty(self, check: Check) -> list[int]:
        """The l of each matrix that holds a wrong gradient."""
        return sorted({self.network.locate(i)[0] + 1 for i in np.flatnonzero(check.wrong).tolist()})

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

    def _in_view(self, state: Moment) -> int:
        """The parameter being checked, and at the end the one that differs most."""
        if state.phase not in ("verdict", "epsilon"):
            return max(state.iteration - 1, 0)
        check = self.check(state)
        return int(np.argmax(abs(check.numerical - check.gradient) * ~check.kinks))

    def _matrices(self, check: Check, state: Moment) -> Words:
        thetas = enumerate(self.network.matrices(state.theta)[:3], 1)
        return (
            "Can we trust the gradient?",
            "Backpropagation gives a slope for every entry of these matrices. A bug would too.",
            r" \quad ".join(f"Θ^{{({i})}} = {matrix(theta, 2, columns=4)}" for i, theta in thetas),
        )

    def _unroll(self, check: Check, state: Moment) -> Words:
        names = "; ".join(f"Θ^{{({i})}}(:)" for i in range(1, len(self.network.sizes)))
        return (
            "Unroll the matrices",
            (
                "Column by column, the matrices become one vector "
                f"of {self.network.parameters:,} parameters."
            ),
            f"θ = [{names}] = {lit(matrix(state.theta[None], 2, columns=6))}^T",
        )

    def _parameter(self, check: Check, state: Moment) -> Words:
        i, epsilon = state.iteration - 1, check.epsilon
        which, row, column = self.network.locate(i)
        if check.kinks[i]:
            sentence = (
                "±ε crosses a kink, where J has no one slope. "
                "That is no bug, and is left out of the verdict."
            )
        elif check.wrong[i]:
            sentence = "The secant and the tangent disagree: backpropagation has this slope wrong."
        else:
            sentence = (
                "Move this parameter alone by ±ε. The secant's slope "
                "should be backpropagation's, and it is."
            )
            if abs(check.numerical[i] - check.gradient[i]) > PASS_MARK:
                sentence = (
                    "The slopes differ, but only by what this ε costs in truncation or rounding."
                )
        above, below = (number(check.cost(i, shift), 9) for shift in (epsilon, -epsilon))
        formula = (
            rf"\frac{{J(θ_{{{i + 1}}} + ε) − J(θ_{{{i + 1}}} − ε)}}{{2ε}} = "
            rf"\frac{{{above} − {below}}}{{2 × {number(epsilon, 4)}}} "
            rf"= {lit(number(check.numerical[i], 6))} \quad "
            rf"D^{{({which + 1})}}_{{{row + 1},{column}}} = {lit(number(check.gradient[i], 6))}"
        )
        return f"Parameter {i + 1}", sentence, formula

    def _verdict(self, check: Check, state: Moment) -> Words:
        faulty, kinks = self.faulty(check), int(check.kinks.sum())
        if faulty:
            last = f"Θ⁽{raised(faulty[-1])}⁾"
            title = f"A bug at {last}"
            if self.network.regularised[check.wrong].any():
                sentence = (
                    f"Errors flow backwards, and the first wrong slopes are in {last}: "
                    f"look at δ⁽{raised(faulty[-1] + 1)}⁾."
                )
            else:
                sentence = (
                    f"Only the bias column of {last} is wrong: look at how it is regularised."
                )
        elif check.difference >= PASS_MARK:
            title, sentence = (
                "No bug, but a poor ε",
                "The slopes differ only by what this ε costs in truncation or rounding.",
            )
        else:
            title, sentence = "The gradient is right", "Backpropagation and the secants agree."
            if self.settings.bug != "none":
                sentence += " The planted bug changes nothing here" + (
                    ", since λ = 0."
                    if self.settings.bug == "bias" and not self.settings.l2
                    else "."
                )
        if kinks:
            sentence += f" {count(kinks, 'kink')} left out."
        formula = (
            r"\frac{‖\text{secants} − D‖}{‖\text{secants} + D‖} = "
            f"{lit(number(check.difference))} "
            f"{'<' if check.difference < PASS_MARK else '>'} 10^{{−5}}"
        )
        return title, sentence, formula

    def _epsilon(self, check: Check, state: Moment) -> Words:
        i = self._in_view(state)
        error = abs(check.numerical[i] - check.gradient[i])
        sentence = (
            "A bug's error stays whatever ε is, which tells it from truncation and rounding."
            if check.wrong[i]
            else (
                "A large ε feels the curve's bend, and a tiny one subtracts "
                "two nearly equal numbers. Between them is best."
            )
        )
        formula = (
            rf"|\text{{secant}} − D| ≈ \frac{{ε^2}}{{6}} |J′′′| "
            rf"+ \frac{{10^{{−16}} J}}{{ε}} \quad\quad "
            rf"ε = {number(check.epsilon, 4)}: \quad |\text{{secant}} − D| = {lit(number(error))}"
        )
        return "Why ε = 0.0001", sentence, formula

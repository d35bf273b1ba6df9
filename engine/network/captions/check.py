"""What is said at each step of the gradient check."""

from dataclasses import replace

import numpy as np

from ...core.showing import Caption, Captions
from ...text.formulas import lit, matrix
from ...text.numbers import count, number, raised
from ..demos.check import CheckDemo
from ..demos.training import TrainingState
from ..maths.check import PASS_MARK, Check


class CheckCaptions(Captions[CheckDemo, TrainingState]):
    @np.errstate(all="ignore")
    def caption(self, state: TrainingState) -> Caption:
        check, done, total = self.demo.check(state), state.iteration, self.demo.network.parameters
        upcoming = f"parameter {done + 1}" if done < total else "verdict"
        match state.phase:
            case "start":
                remark, upcoming = _matrices(check), "unroll"
            case "unrolled":
                remark = _unrolled(check)
            case "parameter":
                remark = _parameter(check, done - 1)
            case "verdict":
                remark, upcoming = _verdict(check, planted=self.demo.settings.bug), "choice of ε"
            case _:
                remark, upcoming = _epsilon(check), "choice of ε"
        score = f"difference {number(check.difference)}"
        return replace(remark, next=upcoming, place=f"{done} of {total} parameters", score=score)

    def verdict(self, state: TrainingState) -> str:
        return "Every parameter has been checked."

    @property
    def notices(self) -> tuple[str, ...]:
        used, m = self.demo.objective.examples, self.demo.training.m
        return (f"The check uses {used:,} of the training points.",) if used < m else ()


def _matrices(check: Check) -> Caption:
    thetas = enumerate(check.network.matrices(check.theta)[:3], 1)
    return Caption(
        "Can we trust the gradient?",
        "Backpropagation gives a slope for every entry of these matrices. A bug would too.",
        r" \quad ".join(f"Θ^{{({i})}} = {matrix(theta, 2, columns=4)}" for i, theta in thetas),
    )


def _unrolled(check: Check) -> Caption:
    names = "; ".join(f"Θ^{{({i})}}(:)" for i in range(1, len(check.network.sizes)))
    return Caption(
        "Unroll the matrices",
        "Column by column, the matrices become one vector "
        f"of {check.network.parameters:,} parameters.",
        f"θ = [{names}] = {lit(matrix(check.theta[None], 2, columns=6))}^T",
    )


def _parameter(check: Check, i: int) -> Caption:
    which, row, column = check.network.locate(i)
    if check.kinks[i]:
        sentence = (
            "±ε crosses a kink, where J has no one slope. "
            "That is no bug, and is left out of the verdict."
        )
    elif check.wrong[i]:
        sentence = "The secant and the tangent disagree: backpropagation has this slope wrong."
    elif abs(check.numerical[i] - check.gradient[i]) > PASS_MARK:
        sentence = "The slopes differ, but only by what this ε costs in truncation or rounding."
    else:
        sentence = (
            "Move this parameter alone by ±ε. "
            "The secant has the same slope as the tangent that backpropagation gives."
        )
    above, below = (number(check.cost(i, shift), 9) for shift in (check.epsilon, -check.epsilon))
    formula = (
        rf"\frac{{J(θ_{{{i + 1}}} + ε) − J(θ_{{{i + 1}}} − ε)}}{{2ε}} = "
        rf"\frac{{{above} − {below}}}{{2 × {number(check.epsilon, 4)}}} "
        rf"= {lit(number(check.numerical[i], 6))} \quad "
        rf"D^{{({which + 1})}}_{{{row + 1},{column}}} = {lit(number(check.gradient[i], 6))}"
    )
    return Caption(f"Parameter {i + 1}", sentence, formula)


def _verdict(check: Check, planted: str) -> Caption:
    faulty, kinks = check.faulty_matrices, int(check.kinks.sum())
    if faulty:
        last = f"Θ⁽{raised(faulty[-1])}⁾"
        title = f"A bug at {last}"
        if check.network.regularised[check.wrong].any():
            sentence = (
                f"Errors flow backwards, and the first wrong slopes are in {last}: "
                f"look at δ⁽{raised(faulty[-1] + 1)}⁾."
            )
        else:
            sentence = f"Only the bias column of {last} is wrong: look at how it is regularised."
    elif check.difference >= PASS_MARK:
        title = "No bug, but a poor ε"
        sentence = "The slopes differ only by what this ε costs in truncation or rounding."
    else:
        title, sentence = "The gradient is right", "Backpropagation and the secants agree."
        if planted != "none":
            sentence += " The planted bug changes nothing here" + (
                ", since λ = 0." if planted == "bias" and not check.objective.l2 else "."
            )
    if kinks:
        sentence += f" {count(kinks, 'kink')} left out."
    formula = (
        r"\frac{‖\text{secants} − D‖}{‖\text{secants} + D‖} = "
        f"{lit(number(check.difference))} "
        f"{'<' if check.difference < PASS_MARK else '>'} 10^{{−5}}"
    )
    return Caption(title, sentence, formula)


def _epsilon(check: Check) -> Caption:
    i = check.worst
    error = abs(check.numerical[i] - check.gradient[i])
    sentence = (
        "A bug's error stays whatever ε is, which tells it from truncation and rounding."
        if check.wrong[i]
        else "A large ε feels the curve's bend, and a tiny one subtracts "
        "two nearly equal numbers. Between them is best."
    )
    formula = (
        rf"|\text{{secant}} − D| ≈ \frac{{ε^2}}{{6}} |J′′′| "
        rf"+ \frac{{10^{{−16}} J}}{{ε}} \quad\quad "
        rf"ε = {number(check.epsilon, 4)}: \quad |\text{{secant}} − D| = {lit(number(error))}"
    )
    return Caption("Why ε = 0.0001", sentence, formula)

"""Questions on one logistic unit: its output, its cost, its gradient, and a check of that."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from ...arrays import Floats
from ...core.worksheet import Answer, Part, Question, answer, apart, given, tenths
from ...plots.figure import Figure, Scale
from ...plots.shapes import CIRCLE, SQUARE
from ...text.arithmetic import ONE, TWO, Term, function, ln, terms, total, written
from ..maths.check import Check
from ..maths.gates import bits, truth_inputs
from ..maths.network import Network
from ..maths.objective import Objective, predictions
from ..maths.propagation import Propagation
from ..notation import NOTATIONS, Kind, Notation, plain
from .diagram import diagram

UNIT = Network.of((2, 1), "sigmoid")
SIGMOID = r"g(z) = \frac{1}{1 + e^{−z}}"
COST = r"−y \ln h − (1 − y) \ln(1 − h)"
_SLOPES: tuple[Kind, ...] = "sum", "gradient"
g = function("g", lambda z: 1 / (1 + math.exp(-z)))
nearest = function(r"\text{round}", round)


def weighted(theta: Floats, inputs: Any) -> Term:
    """The bias, and each other weight times its input's term."""
    bias, *weights = terms(theta)
    return total([bias, *(weight * each for weight, each in zip(weights, inputs, strict=True))])


def unit(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    write = notation_in(settings)
    theta, x = tenths(rng, -2, 2, 3), tenths(rng, -2, 2, 2, 2)
    passed = _forward(theta, x)
    if abs(passed.z[2]).min() < 0.1:
        return None
    z = [
        answer(f"z^{{({i + 1})}}", passed.z[2][0, i], weighted(theta, terms(x[i])), 2)
        for i in (0, 1)
    ]
    h = [answer(f"h^{{({i + 1})}}", passed.h[0, i], g(z[i])) for i in (0, 1)]
    classes = [
        answer(rf"\hat{{y}}^{{({i + 1})}}", each, _reaches(h[i], 0.5), 0)
        for i, each in enumerate(predictions(passed.z[2]))
    ]
    parts = [
        Part("Find each example's weighted sum.", f"z = {_sum(write)}", z),
        Part("Find the unit's output.", rf"h = g(z), \quad {SIGMOID}", h),
        Part("Which class does it predict, 0 or 1?", r"\hat{y} = 1\{h ≥ 0.5\}", classes),
    ]
    story = f"One logistic unit, {_bias(write)}, sees two examples."
    return Question(
        "One unit", story, diagram(write, UNIT, theta), [*_weights(write, theta), *_rows(x)], parts
    )


def gate(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    write = notation_in(settings)
    theta, x = 5.0 * rng.integers(-8, 9, 3), truth_inputs(2)[1:].T
    sums = _forward(theta, x).z[2][0]
    if not sums.all() or bits(sums).count("1") in (0, 2, 4):
        return None
    rows = [f"({a:.0f}, {b:.0f})" for a, b in x]
    z = [answer(f"z{rows[i]}", sums[i], weighted(theta, terms(x[i])), 0) for i in range(4)]
    h = [answer(f"h{rows[i]}", int(bit), nearest(g(z[i])), 0) for i, bit in enumerate(bits(sums))]
    parts = [
        Part("Find z for each row of the truth table.", f"z(x_1, x_2) = {_sum(write)}", z),
        Part("Round each output to 0 or 1.", rf"h = \text{{round}}(g(z)), \quad {SIGMOID}", h),
    ]
    story = "A sigmoid unit with large weights is a logic gate. Each input is 0 or 1."
    return Question(
        "A logic gate", story, diagram(write, UNIT, theta), [*_weights(write, theta)], parts
    )


class _Batch:
    """Three examples of both classes, and a unit with a penalty on its weights."""

    def __init__(self, rng: Generator) -> None:
        self.theta, self.x = tenths(rng, -1.2, 1.2, 3), tenths(rng, -1.6, 1.6, 3, 2)
        self.y, self.l2 = rng.permutation([0, 1, int(rng.integers(2))]), float(tenths(rng, 0.5, 2))
        self.objective = Objective(UNIT, _with_bias(self.x), self.y, self.l2)
        self.passed = _forward(self.theta, self.x)
        self.h = [
            answer(f"h^{{({i + 1})}}", h, g(weighted(self.theta, terms(self.x[i]))))
            for i, h in enumerate(self.passed.h[0])
        ]

    def question(self, write: Notation, title: str, *parts: Part) -> Question | None:
        if not apart(self.x, 0.9):
            return None
        across, up = (Scale(-2, 2, name, range(-2, 3)) for name in ("x₁", "x₂"))
        figure = Figure(across, up, "Squares are class 1, and circles class 0.", square=True)
        for i, (x, y) in enumerate(zip(self.x, self.y, strict=True), 1):
            figure.dot(x[0], x[1], f"x^{{({i})}}", SQUARE if y else CIRCLE, bool(y))
        inputs = [
            *_weights(write, self.theta),
            *_rows(self.x),
            given("y", self.y),
            given("λ", self.l2),
        ]
        story = f"One logistic unit, {_bias(write)}, is trained on m = 3 examples."
        first = Part(
            "Find each example's output.", rf"h = g({_sum(write)}), \quad {SIGMOID}", self.h
        )
        return Question(title, story, figure, inputs, [first, *parts])


def cost(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    write = notation_in(settings)
    batch, m = _Batch(rng), written(3)
    theta, objective = batch.theta, batch.objective
    costs = [
        answer(f"c^{{({i + 1})}}", each, _cost(batch.h[i], batch.y[i]))
        for i, each in enumerate(batch.passed.costs(objective.y)[0])
    ]
    squares = total(terms(theta[1:]) ** 2)
    penalty = answer("R", objective.penalty(theta), written(batch.l2) / (TWO * m) * squares)
    J = answer("J", objective.score(theta).cost, total(costs) / m + penalty)
    formula = rf"R = \frac{{λ}}{{2m}}({write.of_unit(1)}^2 + {write.of_unit(2)}^2), \quad "
    formula += r"J = \frac{1}{m} \sum_i c^{(i)} + R"
    return batch.question(
        write,
        "The cost",
        Part("Find each example's cost.", f"c = {COST}", costs),
        Part("Find the penalty, which leaves out the bias, and the cost.", formula, [penalty, J]),
    )


def gradient(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    write = notation_in(settings)
    batch, m = _Batch(rng), written(3)
    theta, objective = batch.theta, batch.objective
    exact = batch.passed.backward(objective.y)
    errors = [h - y for h, y in zip(batch.h, terms(batch.y), strict=True)]
    workings = [total(errors), *(np.array(errors) @ terms(batch.x))]
    sums = [
        answer(write.of_unit(j, "sum"), exact[j], working) for j, working in enumerate(workings)
    ]
    tops = [sums[0], *(sums[j] + written(batch.l2) * written(theta[j]) for j in (1, 2))]
    D = [
        answer(write.of_unit(j, "gradient"), each, tops[j] / m)
        for j, each in enumerate(objective.evaluate(theta)[1])
    ]
    Delta, Delta_0, slope, slope_0 = (write.of_unit(j, kind) for kind in _SLOPES for j in ("j", 0))
    bias = r"Δb = \sum_i (h^{(i)} − y^{(i)})" if write.apart else "x_0 = 1"
    summed = rf"{Delta} = \sum_i (h^{{(i)}} − y^{{(i)}}) x^{{(i)}}_j, \quad {bias}"
    mean = rf"{slope_0} = \frac{{{Delta_0}}}{{m}}, \quad "
    mean += rf"{slope} = \frac{{{Delta} + λ{write.of_unit('j')}}}{{m}} \text{{ otherwise}}"
    return batch.question(
        write,
        "The gradient",
        Part("Add up the examples' slopes.", summed, sums),
        Part("Find the gradient of the cost. The bias has no penalty.", mean, D),
    )


def check(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    write = notation_in(settings)
    theta, x, y = tenths(rng, -1.2, 1.2, 3), tenths(rng, -2, 2, 1, 2), rng.integers(2, size=1)
    j, epsilon = int(rng.integers(1, 3)), 0.1
    if abs(x[0, j - 1]) < 0.8:
        return None
    objective = Objective(UNIT, _with_bias(x), y)
    trial = Check(objective, theta, objective.evaluate(theta)[1], epsilon)

    def output(name: str, shift: float) -> Answer:
        moved = theta + shift * np.eye(3)[j]
        return answer(name, _forward(moved, x).h[0, 0], g(weighted(moved, terms(x[0]))), 4)

    above, below, h = output("h_+", epsilon), output("h_−", -epsilon), output("h", 0)
    high = answer("J_+", trial.cost(j, epsilon), _cost(above, y[0]), 4)
    low = answer("J_−", trial.cost(j, -epsilon), _cost(below, y[0]), 4)
    secant = answer("S", trial.secant(j, epsilon), (high - low) / (TWO * written(epsilon)))
    slope = answer("D", trial.gradient[j], (h - written(y[0])) * written(x[0, j - 1]))
    moves = (
        f"Find the output with {plain(write.of_unit(j))} raised by ε, lowered by ε, and as it is."
    )
    compared = rf"S = \frac{{J_+ − J_−}}{{2ε}}, \quad D = (h − y) x_{j}"
    parts = [
        Part(moves, rf"h = g({_sum(write)}), \quad {SIGMOID}", [above, below, h]),
        Part("Find the cost on either side.", f"J = {COST}", [high, low]),
        Part("Compare the secant with backpropagation's slope.", compared, [secant, slope]),
    ]
    story = "Check one slope of a logistic unit on one example. ε is large, to suit a calculator."
    inputs = [*_weights(write, theta), given("x", x[0]), given("y", y[0]), given("ε", epsilon)]
    return Question("A gradient check", story, diagram(write, UNIT, theta, j), inputs, parts)


def notation_in(settings: Mapping[str, Any]) -> Notation:
    return NOTATIONS[settings.get("notation", "theta")]


def _sum(write: Notation) -> str:
    return f"{write.of_unit(0)} + {write.of_unit(1)} x_1 + {write.of_unit(2)} x_2"


def _weights(write: Notation, theta: Floats) -> list[str]:
    return [given("w", theta[1:]), given("b", theta[0])] if write.apart else [given("θ", theta)]


def _bias(write: Notation) -> str:
    return "with weights w and a bias b" if write.apart else "with the bias first in θ"


def _with_bias(x: Floats) -> Floats:
    return np.insert(x, 0, 1, axis=1)


def _forward(theta: Floats, x: Floats) -> Propagation:
    return Propagation(UNIT, len(x)).forward(theta, _with_bias(x).T)


def _rows(x: Floats) -> list[str]:
    return [given(f"x^{{({i})}}", row) for i, row in enumerate(x, 1)]


def _cost(h: Term, y: int) -> Term:
    return -ln(h if y else ONE - h)


def _reaches(h: Term, least: float) -> Term:
    return Term(rf"1\{{{h.tex} ≥ {least}\}}", h.value >= least)

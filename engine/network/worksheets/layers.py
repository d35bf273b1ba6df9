"""Questions on a network with a hidden layer: forwards, backwards and unrolled."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ...core.worksheet import Part, Question, answer, given, tenths
from ...text.arithmetic import ONE, Term, function, terms, total, written
from ..maths.network import Network
from ..maths.propagation import Propagation
from .diagram import diagram
from .one_unit import SIGMOID, g, weighted


class _Hidden(NamedTuple):
    name: str
    formula: str
    g: Callable[[Term], Term]
    slope_formula: str
    slope: Callable[[Term], Term]  # of a


_HIDDEN = {
    "sigmoid": _Hidden("sigmoid", r"\frac{1}{1 + e^{−z}}", g, "a(1 − a)", lambda a: a * (ONE - a)),
    "tanh": _Hidden(
        "tanh", r"\tanh z", function(r"\tanh", math.tanh), "1 − a^2", lambda a: ONE - a**2
    ),
    "relu": _Hidden(
        "ReLU",
        r"\max(0, z)",
        lambda z: function(r"\max", max)(written(0), z),
        r"1\{a > 0\}",
        lambda a: written(int(a.value > 0)),
    ),
}


class _Pass:
    """One example through a 2-2-1 network, with the lesson's activation if it is a usual one."""

    def __init__(self, rng: Generator, settings: Mapping[str, Any]) -> None:
        name = settings["activation"] if settings.get("activation") in _HIDDEN else "sigmoid"
        self.hidden, self.network = _HIDDEN[name], Network.of((2, 2, 1), name)
        self.theta, self.x = tenths(rng, -1.5, 1.5, 9), tenths(rng, -1.5, 1.5, 2)
        self.passed = Propagation(self.network, 1).forward(self.theta, np.r_[1, self.x][:, None])
        self.first, self.second = self.network.matrices(self.theta)
        z = self.passed.z[2]
        distinct = len(set(abs(self.x))) == len(set(abs(self.second[0, 1:]))) == 2
        self.lively = distinct and z.max() > 0 and abs(z).min() >= 0.1 and abs(z).max() <= 2

    def question(self, title: str, more: list[str], *parts: Part) -> Question | None:
        story = (
            f"A network has two {self.hidden.name} hidden units and a sigmoid output. "
            "Each row of Θ feeds one unit, and starts with its bias."
        )
        weights = given("Θ^{(1)}", self.first), given("Θ^{(2)}", self.second)
        inputs, figure = [*weights, given("x", self.x), *more], diagram(self.network, self.theta)
        return Question(title, story, figure, inputs, parts) if self.lively else None


def forward(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    net = _Pass(rng, settings)
    passed, x = net.passed, terms(net.x)
    z = [
        answer(f"z^{{(2)}}_{j + 1}", passed.z[2][j, 0], weighted(net.first[j], x), 2)
        for j in (0, 1)
    ]
    a = [answer(f"a^{{(2)}}_{j + 1}", passed.a[2][j, 0], net.hidden.g(z[j])) for j in (0, 1)]
    last = answer("z^{(3)}", passed.z[3][0, 0], weighted(net.second[0], a))
    h = answer("h", passed.h[0, 0], g(last))
    sums = r"z^{(2)} = Θ^{(1)} a^{(1)}, \quad a^{(1)} = (1, x_1, x_2)"
    output = rf"z^{{(3)}} = Θ^{{(2)}} a^{{(2)}}, \quad h = g(z^{{(3)}}), \quad {SIGMOID}"
    return net.question(
        "The forward pass",
        [],
        Part("Find the hidden units' weighted sums.", sums, z),
        Part("Find their activations.", f"a = {net.hidden.formula}", a),
        Part("Put a₀ = 1 in front of those, and find the output.", output, [last, h]),
    )


def backward(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    net, y = _Pass(rng, settings), 1  # with 0, the first answer would be the h that is given
    passed = net.passed
    for activations in passed.a[2:]:  # go back from them as they are printed
        activations[...] = activations.round(3)
    passed.backward(np.array([[y]], float))
    a, h = passed.a[2][:, 0], passed.h[0, 0]
    last = answer("δ^{(3)}", passed.delta[3][0, 0], written(h) - written(y))
    back = terms(net.second[0, 1:]) * last * [net.hidden.slope(each) for each in terms(a)]
    hidden = [answer(f"δ^{{(2)}}_{j + 1}", passed.delta[2][j, 0], back[j]) for j in (0, 1)]
    slopes = [
        answer(f"Δ^{{({layer})}}_{{{i}{j}}}", passed.Delta[layer][i - 1, j], error * written(each))
        for layer, errors, inputs in ((2, [last], a), (1, hidden, net.x))
        for i, error in enumerate(errors, 1)
        for j, each in enumerate(inputs, 1)
    ]
    passing = r"δ^{(2)}_j = Θ^{(2)}_{1j} δ^{(3)} g'(z^{(2)}_j), \quad g'(z) = "
    outer = r"Δ^{(l)}_{ij} = δ^{(l+1)}_i a^{(l)}_j, \quad a^{(1)} = x"
    return net.question(
        "Backpropagation",
        [given("a^{(2)}", a), given("h", h), given("y", y)],
        Part("The forward pass is done. Find the output's error.", "δ^{(3)} = h − y", [last]),
        Part("Pass it back. The bias is column 0.", passing + net.hidden.slope_formula, hidden),
        Part("Find the cost's slope for each weight but the biases.", outer, slopes),
    )


def unrolling(rng: Generator, _: Mapping[str, Any]) -> Question:
    sizes = (*rng.integers(2, 5, 3).tolist(), int(rng.integers(1, 4)))
    network, s = Network.of(sizes, "sigmoid"), terms(sizes)
    places = network.matrices(np.arange(1.0, network.parameters + 1))
    counts = [answer(f"n_{k + 1}", places[k].size, s[k + 1] * (s[k] + ONE), 0) for k in range(3)]
    length = answer("n", network.parameters, total(counts), 0)
    i, j = (int(rng.integers(1, sizes[k] + 1)) for k in (2, 1))
    place = answer("p", places[1][i - 1, j], counts[0] + written(j) * s[2] + written(i), 0)
    where = (
        "Θ⁽²⁾ has rows i from 1 and columns j from 0. Where in θ, counting from 1, is this entry?"
    )
    parts = [
        Part("How many numbers does each matrix hold?", "n_l = s_{l+1}(s_l + 1)", counts),
        Part("How long is θ?", "n = n_1 + n_2 + n_3", [length]),
        Part(where, r"θ_p = Θ^{(2)}_{ij}, \quad p = n_1 + j s_3 + i", [place]),
    ]
    story = "s counts each layer's units, bias aside. Each Θ is unrolled into θ by columns."
    inputs = [given("s", sizes), given("i", i), given("j", j)]
    return Question("Unrolling", story, diagram(network), inputs, parts)

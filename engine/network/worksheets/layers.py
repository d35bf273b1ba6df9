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
from ..notation import plain
from .diagram import diagram
from .one_unit import SIGMOID, g, notation_in, weighted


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
        self.write = notation_in(settings)
        self.theta, self.x = tenths(rng, -1.5, 1.5, 9), tenths(rng, -1.5, 1.5, 2)
        self.passed = Propagation(self.network, 1).forward(self.theta, np.r_[1, self.x][:, None])
        self.first, self.second = self.network.matrices(self.theta)
        z = self.passed.z[2]
        distinct = len(set(abs(self.x))) == len(set(abs(self.second[0, 1:]))) == 2
        self.lively = distinct and z.max() > 0 and abs(z).min() >= 0.1 and abs(z).max() <= 2

    def question(self, title: str, more: list[str], *parts: Part) -> Question | None:
        write = self.write
        biases = "b has their biases" if write.apart else "starts with its bias"
        story = (
            f"A network has two {self.hidden.name} hidden units and a sigmoid output. "
            f"Each row of {write.W} feeds one unit, and {biases}."
        )
        parts_of = write.parts(1, self.first) | write.parts(2, self.second)
        inputs = [*(given(*part) for part in parts_of.items()), given("x", self.x), *more]
        figure = diagram(write, self.network, self.theta)
        return Question(title, story, figure, inputs, parts) if self.lively else None


def forward(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    net = _Pass(rng, settings)
    passed, x, write = net.passed, terms(net.x), net.write
    z = [answer(write.z(2, j + 1), passed.z[2][j, 0], weighted(net.first[j], x), 2) for j in (0, 1)]
    a = [answer(write.a(2, j + 1), passed.a[2][j, 0], net.hidden.g(z[j])) for j in (0, 1)]
    last = answer(write.z(3), passed.z[3][0, 0], weighted(net.second[0], a))
    h = answer("h", passed.h[0, 0], g(last))
    inputs, output = "(1, x_1, x_2)", "Put a₀ = 1 in front of those, and find the output."
    if write.apart:
        inputs, output = "x", "Find the output."
    sums = rf"{write.z(2)} = {write.weighted(1)}, \quad {write.a(1)} = {inputs}"
    rule = rf"{write.z(3)} = {write.weighted(2)}, \quad h = g({write.z(3)}), \quad {SIGMOID}"
    return net.question(
        "The forward pass",
        [],
        Part("Find the hidden units' weighted sums.", sums, z),
        Part("Find their activations.", f"a = {net.hidden.formula}", a),
        Part(output, rule, [last, h]),
    )


def backward(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    net, y = _Pass(rng, settings), 1  # with 0, the first answer would be the h that is given
    passed, write = net.passed, net.write
    for activations in passed.a[2:]:  # go back from them as they are printed
        activations[...] = activations.round(3)
    passed.backward(np.array([[y]], float))
    a, h = passed.a[2][:, 0], passed.h[0, 0]
    last = answer(write.delta(3), passed.delta[3][0, 0], written(h) - written(y))
    back = terms(net.second[0, 1:]) * last * [net.hidden.slope(each) for each in terms(a)]
    hidden = [answer(write.delta(2, j + 1), passed.delta[2][j, 0], back[j]) for j in (0, 1)]
    slopes = [
        answer(
            write.entry(layer, i, j, "sum"), passed.Delta[layer][i - 1, j], error * written(each)
        )
        for layer, errors, inputs in ((2, [last], a), (1, hidden, net.x))
        for i, error in enumerate(errors, 1)
        for j, each in enumerate(inputs, 1)
    ]
    passing = f"{write.delta(2, 'j')} = {write.entry(2, 1, 'j')} {write.delta(3)} "
    passing += rf"g'({write.z(2, 'j')}), \quad g'(z) = "
    outer = f"{write.entry('l', 'i', 'j', 'sum')} = {write.delta('l+1', 'i')} {write.a('l', 'j')}, "
    outer += rf"\quad {write.a(1)} = x"
    back_task = "Pass it back." if write.apart else "Pass it back. The bias is column 0."
    return net.question(
        "Backpropagation",
        [given(write.a(2), a), given("h", h), given("y", y)],
        Part(
            "The forward pass is done. Find the output's error.",
            f"{write.delta(3)} = h − y",
            [last],
        ),
        Part(back_task, passing + net.hidden.slope_formula, hidden),
        Part("Find the cost's slope for each weight but the biases.", outer, slopes),
    )


def unrolling(rng: Generator, settings: Mapping[str, Any]) -> Question:
    write = notation_in(settings)
    letter = "N" if write.apart else "n"  # there, n counts units
    sizes = (*rng.integers(2, 5, 3).tolist(), int(rng.integers(1, 4)))
    network, s = Network.of(sizes, "sigmoid"), terms(sizes)
    places = network.matrices(np.arange(1.0, network.parameters + 1))
    counts = [
        answer(f"{letter}_{k + 1}", places[k].size, s[k + 1] * (s[k] + ONE), 0) for k in range(3)
    ]
    length = answer(letter, network.parameters, total(counts), 0)
    i, j = (int(rng.integers(1, sizes[k] + 1)) for k in (2, 1))
    place = answer("p", places[1][i - 1, j], counts[0] + written(j) * s[2] + written(i), 0)
    columns = "" if write.apart else " and columns j from 0"
    where = (
        f"{plain(write.names(2)[0])} has rows i{' and columns j' * write.apart} from 1{columns}. "
    )
    size = f"{letter}_l = {write.s('l+1')}({write.s('l')} + 1)"
    placed = rf"θ_p = {write.entry(2, 'i', 'j')}, \quad p = {letter}_1 + j {write.s(3)} + i"
    parts = [
        Part("How many numbers lead into each layer, with its biases?", size, counts),
        Part("How long is θ?", f"{letter} = {letter}_1 + {letter}_2 + {letter}_3", [length]),
        Part(f"{where}Where in θ, counting from 1, is this entry?", placed, [place]),
    ]
    name = "s"
    story = "s counts each layer's units, bias aside. Each Θ is unrolled into θ by columns."
    if write.apart:
        name, story = "n", "n counts each layer's units. θ takes each b, and then its W by columns."
    inputs = [given(name, sizes), given("i", i), given("j", j)]
    return Question("Unrolling", story, diagram(write, network), inputs, parts)

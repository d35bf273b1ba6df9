"""The network's sweep: every slide is read in both notations, and its symbols are given values.

A side of an equation such as W^{[1]} a^{[0]} + b^{[1]} is worked out with the numbers of a `Net`,
which a lesson's tests make by a calculation of their own.
"""

import re
from functools import cached_property

import numpy as np
from scipy.special import expit, log_softmax, softmax

from lectern.engine.core.frame import frame_of
from tests.engine import claims as general
from tests.engine import equations
from tests.engine.network.claims.by_hand import SLOPES, G

NUMBER = r"(−?[\d,]+(?:\.\d+)?(?:e[+-]\d+|×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?%?)"
FOREIGN = {  # what must not be seen in each notation
    "theta": r"\b[Wwb][\[_^₁₂]|\^\{\[|[aδz][₀-₉]*\[\d",
    "wb": r"Θ|θ_?[0₀]|[aδzΔD][₀-₉]*⁽|[aδzΔD](_\{.*?\})?\^\{\("
    r"|\bD\b|\+1(?![}\d])|bias (unit|column)",
}
_NUMBERED = re.compile(r"(ΔW|Δb|dW|db|[ΘWbΔDazδ])(?:_\{([\d,]+|j≥1)\})?\^\{([(\[])(\d)[)\]]\}")


class Net:
    """A network at one example x, which begins with its 1, and the target y. Layers count from 1.

    `more` has the values of plain names, such as m. `sums` and `slopes` give every Δ and D.
    """

    def __init__(self, thetas, activation="sigmoid", loss="logistic", x=None, y=None, **more):
        self.thetas, self.activation, self.loss, self.x, self.y = thetas, activation, loss, x, y
        self.sums, self.slopes = more.pop("sums", None), more.pop("slopes", None)
        self.more, self.L = more, len(thetas) + 1

    @cached_property
    def forward(self):
        z, a = {}, {1: np.array(self.x, float)}
        for layer, Theta in enumerate(self.thetas, 2):
            z[layer] = Theta @ a[layer - 1]
            last = softmax if self.loss == "softmax" else expit
            a[layer] = np.r_[1, (last if layer == self.L else G[self.activation])(z[layer])]
        return z, a

    @property
    def h(self):
        return self.forward[1][self.L][1:]

    @property
    def cost(self):
        z, y = self.forward[0][self.L], self.y
        costs = {
            "logistic": y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z),
            "softmax": -y * log_softmax(z),
            "squared": (self.h - y) ** 2,
        }
        return costs[self.loss].sum()

    @cached_property
    def delta(self):
        h = self.h
        delta = {self.L: (h - self.y) * (2 * h * (1 - h) if self.loss == "squared" else 1)}
        for layer in range(self.L - 1, 1, -1):
            back = self.thetas[layer - 1][:, 1:].T @ delta[layer + 1]
            delta[layer] = back * SLOPES[self.activation](self.forward[0][layer])
        return delta

    def value(self, letter, below, bracket, number):
        """Of a symbol with a layer's number. Square brackets count from 0, and keep b apart."""
        apart, number = bracket == "[", int(number)
        if letter in "azδ":
            layer = number + apart
            whole = self.delta if letter == "δ" else self.forward[letter == "a"]
            plain = whole[layer][letter == "a" :]
            keeps_one = letter == "a" and not apart and layer < self.L
            return plain[int(below) - 1] if below else whole[layer] if keeps_one else plain
        kinds = {"Δ": self.sums, "D": self.slopes, "d": self.slopes}
        whole = kinds.get(letter[0], lambda: self.thetas)()[number - 1]
        if letter.endswith("b"):
            return whole[int(below) - 1, 0] if below else whole[:, 0]
        if below == "j≥1":
            return whole * (np.arange(whole.shape[1]) > 0)
        if below:
            row, column = map(int, below.split(",") if "," in below else below)
            return whole[row - 1, column]
        return whole[:, 1:] if apart else whole


class NetworkClaims(general.Claims):
    def __init__(self):
        super().__init__("network")
        self.nets = {}  # for each lesson, or "" for the rest: a function from `seen` to its Net
        self.functions = lambda seen: self._functions

    def said(self, *sentences):
        """An oracle for these very words, in which # is a number, and (a|b) a choice."""

        def register(judge):
            for words in sentences:
                self.oracle(re.sub(r"[.?+\[\]]", r"\\\g<0>", words).replace("#", NUMBER))(judge)
            return judge

        return register

    def names(self, *patterns):
        """Of panels, axes and steps. They claim nothing."""
        self.said(*patterns)(lambda seen, *groups: True)

    def faults(self, frame):
        """Of this frame, and of the same step in the other notation."""
        (other,) = FOREIGN.keys() - {frame.live.settings.notation}
        for each in (frame, frame_of(frame.stage.change({"notation": other}))):
            with np.errstate(all="ignore"):
                yield from list(super().faults(each))
            foreign, caption = FOREIGN[each.live.settings.notation], each.caption
            written = *general._words(each, each.live), *general._formulas(each, each.live)
            for words in (*written, caption.sentence, caption.next, each.verdict):
                if re.search(foreign, words):
                    yield f"in the wrong notation: {words}"

    def _false_equations(self, seen, formula):
        """Beside another run, a formula's last two parts are about the left run and the right."""
        *rules, last = formula.split(r" \qquad ")
        if len(seen.frame.runs) == 1 or seen.run is not seen.frame.live or not rules:
            return self._false_about(seen, formula)
        left = seen._replace(run=seen.frame.runs[0], demo=seen.demos[0])
        parts = (left, r" \quad ".join(rules)), (seen, last)
        return [fault for part in parts for fault in self._false_about(*part)]

    def _false_about(self, seen, formula):
        net = self.nets.get(seen.frame.stage.lesson.name, self.nets.get(""))(seen)
        self._functions = {"g": G[net.activation], "ġ": SLOPES[net.activation], r"\max": max}
        self._functions |= {r"\text{softmax}": softmax, r"\text{sign }": np.sign}
        for statement in equations.statements(formula):
            statement[::2] = (self._with_values(net, side) for side in statement[::2])
            yield from (
                fault + f"  in {formula:.150}" * bool(re.search("[Ⓐ-ⓩ]", fault))
                for fault in general.Claims._false_equations(self, seen, " ".join(statement))
            )

    def _with_values(self, net, side):
        """Each symbol becomes a call that gives its value, if that makes the side arithmetic."""
        if general._matching(self._terms, side)[0]:
            return side

        def stand_in(value):
            name = chr(ord("Ⓐ") + len(self._functions))
            self._functions[name] = lambda _: equations.exactly(value).at
            return f"{name}(0)"

        def plain(found):
            value = net.more.get(found[0], found[0])
            return (
                value if isinstance(value, str) else stand_in(value() if callable(value) else value)
            )

        worked = _NUMBERED.sub(lambda found: stand_in(net.value(*found.groups())), side)
        names = sorted(net.more, key=len, reverse=True)
        kept = r"\\(?:text|begin|end)\{.*?\}(?:\[r\])?|\\\\|\\[a-z]+"
        worked = re.sub("|".join([*map(re.escape, names), kept]), plain, worked.replace("g'", "ġ"))
        return side if equations.evaluated(worked, self._functions) is None else worked

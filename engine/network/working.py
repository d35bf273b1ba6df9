"""The parts of a network's working: a pass forwards and back, the gradient, and the update."""

# ruff: noqa: E741
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..core.working import Working
from .maths.network import Network
from .maths.objective import Objective, targets
from .maths.optimisers import BETA_1, BETA_2
from .maths.propagation import Propagation
from .notation import Notation
from .training import Training, TrainingState

MOST_ACTIVATIONS = 2_000_000  # in a layer; beyond it, only the sums over the examples are given
ACTIVATIONS = {
    "relu": "g(z) = max(z, 0), and g′(z) is 1 where z > 0 and 0 elsewhere.",
    "leaky_relu": "g(z) = max(z, 0.01 z), and g′(z) is 1 where z > 0 and 0.01 elsewhere.",
    "sigmoid": "g(z) = 1 / (1 + exp(−z)), and g′(z) = g(z) (1 − g(z)).",
    "tanh": "g(z) = tanh z, and g′(z) = 1 − g(z)².",
    "linear": "g(z) = z, and g′(z) = 1.",
    "step": "g(z) is 1 where z ≥ 0 and 0 elsewhere, and g′(z) = 0.",
}
_SIGMOID = "1 / (1 + exp(−{z}))"
LOSSES = {  # the output, an example's cost, and the output's δ
    "logistic": (_SIGMOID, "−Σₖ [{y} ln h + (1 − {y}) ln(1 − h)]", "h − {y}"),
    "softmax": ("exp({z}) / Σₖ exp({z})", "−Σₖ {y} ln h", "h − {y}"),
    "squared": (_SIGMOID, "Σₖ (h − {y})²", "2 (h − {y}) h (1 − h)"),
}
EXAMPLES = (
    "X has a row for each example, as the network gets it but for any bias unit. "
    "y has its targets, 0 or 1, in a column for each output."
)


def unrolling(write: Notation) -> str:
    """How theta is made from the matrices, in words."""
    if write.apart:
        return "b1, then W1 unrolled column by column, and so on for each layer"
    return "every Theta unrolled column by column, one after another"


class NetworkWorking(Working):
    """Begins by reading the weights. Each method adds one part of the working."""

    def __init__(
        self,
        write: Notation,
        network: Network,
        theta: Floats,
        activation: str,
        loss: str = "logistic",
    ) -> None:
        super().__init__()
        self.network, self.theta, self.L, self.loss = network, theta, len(network.sizes), loss
        self.write, self.W = write, write.spelt("weights")[0]
        biases = "b has their biases" if write.apart else "its bias column first"
        self.reads(f"Each {self.W} has a row for each unit, and {biases}.", **self.named(theta))
        self.shows(loss=loss)
        if self.L > 2:
            self.reads(ACTIVATIONS[activation]).shows(activation=activation)

    def named(self, unrolled: Floats, kind: str = "weights", suffix: str = "") -> dict[str, Floats]:
        return self.write.variables(self.network.matrices(unrolled), kind, suffix)

    def finds_each(self, unrolled: Floats, kind: str, *rules: str, suffix: str = "") -> None:
        """Every matrix by the first rule, and biases that stand apart by the last.

        A rule may hold {l}, the matrix's number, and the {a} and the {delta} at its two ends.
        """
        parts, n = len(self.write.weights), self.write.number
        for i, (name, values) in enumerate(self.named(unrolled, kind, suffix).items()):
            l, rule = i // parts + 1, rules[-1 if i % parts else 0]
            self.finds(name, values, rule.format(l=l, a=f"a{n(l)}", delta=f"delta{n(l + 1)}"))

    def forward(self, passed: Propagation, last: int, x: str) -> None:
        """Each z and a, up to layer `last`. `x` is "x" for one example, or "X" for many."""
        apart, n = self.write.apart, self.write.number
        front = "" if apart else ", with a 1 in front"

        def laid(columns: Floats) -> Floats:
            return columns[:, 0] if x == "x" else columns.T

        self.finds(f"a{n(1)}", laid(passed.with_bias[1][int(apart) :]), x + front)
        for l in range(1, last):
            W, a, z = f"{self.W}{l}", f"a{n(l)}", f"z{n(l + 1)}"
            rule, bias = (
                (f"{W} {a}", f" + b{l}") if x == "x" else (f"{a} {W}ᵀ", f" + b{l} on each row")
            )
            self.finds(z, laid(passed.z[l + 1]), rule + (bias if apart else ""))
            if l + 1 < self.L:
                self.finds(
                    f"a{n(l + 1)}", laid(passed.with_bias[l + 1][int(apart) :]), f"g({z}){front}"
                )
        if last == self.L:
            self.finds("h", laid(passed.h), LOSSES[self.loss][0].format(z=f"z{n(last)}"))

    def backward(self, passed: Propagation, last: int, x: str, y: str = "y") -> None:
        """Each δ, from the output down to layer `last`."""
        n = self.write.number
        dropped = "" if self.write.apart else ", without the bias unit's entry"
        for l in range(self.L, last - 1, -1):
            W, after = f"{self.W}{l}", f"delta{n(l + 1)}"
            product = f"{W}ᵀ {after}" if x == "x" else f"{after} {W}"
            hidden = f"({product}{dropped}) ⊙ g′(z{n(l)})"
            rule = hidden if l < self.L else LOSSES[self.loss][2].format(y=y)
            self.finds(
                f"delta{n(l)}", passed.delta[l][:, 0] if x == "x" else passed.delta[l].T, rule
            )

    def examples(self, inputs: Floats, labels: Ints, l2: float, l1: float = 0.0) -> Objective:
        y = targets(labels, self.network.sizes[-1])
        self.reads(EXAMPLES, X=inputs[:, 1:], y=y, m=len(labels), lambda_=l2)
        self.reads(**({"lambda1": l1} if l1 else {}))
        return Objective(self.network, inputs, labels, l2, l1, exact=True)

    def cost(self, objective: Objective, errors: bool = False) -> None:
        """The forward pass of every example and J, and perhaps their δ."""
        passed, J = None, objective.score(self.theta).cost
        if 0 < objective.examples * max(self.network.sizes[1:]) <= MOST_ACTIVATIONS:
            passed = Propagation(self.network, objective.examples).forward(self.theta, objective.x)
            self.forward(passed, self.L, "X")
        rule = f"(1 / m) Σᵢ ({LOSSES[self.loss][1].format(y='y')}) + (lambda_ / 2m) Σ {self.W}²"
        rule += f" + (lambda1 / m) Σ |{self.W}|" if objective.l1 else ""
        self.finds("J", J, rule if self.write.apart else f"{rule}, without the bias columns")
        if passed and errors:
            passed.backward(objective.y)
            self.backward(passed, 2, "X")

    def sums(self, objective: Objective, batch: int) -> Floats:
        """Δ over the first batch."""
        Delta = np.zeros_like(self.theta)
        if batch:
            Delta = objective.sums(self.theta, objective.x[:, :batch], objective.y[:, :batch])
        over = "the examples" if batch == objective.examples else "the first batch"
        if batch < objective.examples:
            self.reads(
                "X is in the order in which the epoch takes it, batch by batch.", batch=batch
            )
        rules = f"{{delta}}ᵀ {{a}}, a sum over {over}", f"the sum of {{delta}} over {over}"
        self.finds_each(Delta, "sum", *rules)
        return Delta

    def gradient(self, objective: Objective, batch: int) -> None:
        D = objective.gradient(self.theta, self.sums(objective, batch), max(batch, 1))
        size = "m" if batch == objective.examples else "batch"
        rule = f"{self.write.spelt('sum')[0]}{{l}} / {size} + (lambda_ / m) {self.W}{{l}}"
        rule += f" + (lambda1 / m) sign({self.W}{{l}})" if objective.l1 else ""
        rule += "" if self.write.apart else ", with no penalty in the bias column"
        self.finds_each(D, "gradient", rule, f"Deltab{{l}} / {size}")

    def update(self, training: Training, state: TrainingState, theta: Floats, whole: bool) -> None:
        """From a state to θ, by one batch or by the `whole` epoch."""
        new, rate = self.named(theta, suffix="_new"), training.settings.rate
        self.shows(optimiser=state.optimiser)
        if state.optimiser == "lbfgs":
            past: dict[str, Any] = {"lbfgs_s": state.memory[::2], "lbfgs_y": state.memory[1::2]}
            self.shows(**new, **(past if state.memory else {}))
            return
        rule = self._optimiser(state, rate)
        rule += ", and so on for each later batch" if whole and training.batch < training.m else ""
        if training.objective.x.dtype == np.float32:  # no exercise could match its rounding
            self.shows(**new)
            return
        kinds = "weights", "gradient", "v", "m"
        parts = zip(*map(self.write.spelt, kinds), strict=True)
        rules = (rule.format(*(name + "{l}" for name in names)) for names in parts)
        self.finds_each(theta, "weights", *rules, suffix="_new")

    def _optimiser(self, state: TrainingState, rate: float) -> str:
        """Reads what it remembers, and returns its rule, with places for Θ, D, v and m."""
        memory = state.memory or (np.zeros_like(self.theta),) * 2
        self.reads(alpha=rate)
        if state.optimiser == "momentum":
            self.reads(**self.named(memory[0], "v"))
            return "{0} − alpha v, where v = 0.9 {2} + {1}"
        if state.optimiser == "adam":
            self.reads(
                t=state.updates + 1,
                **self.named((1 - BETA_1) * memory[0], "m"),
                **self.named((1 - BETA_2) * memory[1], "v"),
            )
            return (
                "{0} − alpha √(1 − 0.999ᵗ) / (1 − 0.9ᵗ) × M / (√V + 10⁻⁸), "
                "where M = 0.9 {3} + 0.1 {1} and V = 0.999 {2} + 0.001 {1}²"
            )
        return "{0} − alpha {1}"

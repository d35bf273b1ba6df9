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
    "X has a row for each example, as the network gets it but for the bias unit. "
    "y has its targets, 0 or 1, in a column for each output."
)
UNROLLED = "every Theta unrolled column by column, one after another"


class NetworkWorking(Working):
    """Begins by reading the weights. Each method adds one part of the working."""

    def __init__(
        self, network: Network, theta: Floats, activation: str, loss: str = "logistic"
    ) -> None:
        super().__init__()
        self.network, self.theta, self.L, self.loss = network, theta, len(network.sizes), loss
        Thetas = network.named("Theta", theta)
        self.reads("Each Theta has a row for each unit, and its bias column first.", **Thetas)
        self.shows(loss=loss)
        if self.L > 2:
            self.reads(ACTIVATIONS[activation]).shows(activation=activation)

    def forward(self, passed: Propagation, last: int, x: str) -> None:
        """Up to a layer. `x` is x for one example, which gives vectors, or X for a row of each."""

        def laid(columns: Floats) -> Floats:
            return columns[:, 0] if x == "x" else columns.T

        self.finds("a1", laid(passed.with_bias[1]), f"{x}, with a 1 in front")
        for l in range(2, last + 1):
            product = f"Theta{l - 1} a{l - 1}" if x == "x" else f"a{l - 1} Theta{l - 1}ᵀ"
            self.finds(f"z{l}", laid(passed.z[l]), product)
            if l < self.L:
                self.finds(f"a{l}", laid(passed.with_bias[l]), f"g(z{l}), with a 1 in front")
        if last == self.L:
            self.finds("h", laid(passed.h), LOSSES[self.loss][0].format(z=f"z{last}"))

    def backward(self, passed: Propagation, last: int, x: str, y: str = "y") -> None:
        """Down to a layer."""
        for l in range(self.L, last - 1, -1):
            product = f"Theta{l}ᵀ delta{l + 1}" if x == "x" else f"delta{l + 1} Theta{l}"
            hidden = f"({product}, without the bias unit's entry) ⊙ g′(z{l})"
            rule = hidden if l < self.L else LOSSES[self.loss][2].format(y=y)
            self.finds(f"delta{l}", passed.delta[l][:, 0] if x == "x" else passed.delta[l].T, rule)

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
        rule = f"(1 / m) Σᵢ ({LOSSES[self.loss][1].format(y='y')}) + (lambda_ / 2m) Σ Theta²"
        rule += " + (lambda1 / m) Σ |Theta|" if objective.l1 else ""
        self.finds("J", J, f"{rule}, without the bias columns")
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
        for l, each in enumerate(self.network.matrices(Delta), 1):
            self.finds(f"Delta{l}", each, f"delta{l + 1}ᵀ a{l}, a sum over {over}")
        return Delta

    def gradient(self, objective: Objective, batch: int) -> None:
        D = objective.gradient(self.theta, self.sums(objective, batch), max(batch, 1))
        size = "m" if batch == objective.examples else "batch"
        for l, each in enumerate(self.network.matrices(D), 1):
            rule = f"Delta{l} / {size} + (lambda_ / m) Theta{l}"
            rule += f" + (lambda1 / m) sign(Theta{l})" if objective.l1 else ""
            self.finds(f"D{l}", each, f"{rule}, with no penalty in the bias column")

    def update(self, training: Training, state: TrainingState, theta: Floats, whole: bool) -> None:
        """From a state to θ, by one batch or by the `whole` epoch."""
        new, rate = self.network.named("Theta", theta, "_new"), training.settings.rate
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
        for l, (name, each) in enumerate(new.items(), 1):
            self.finds(name, each, rule.format(l=l))

    def _optimiser(self, state: TrainingState, rate: float) -> str:
        """Reads what it remembers, and returns its rule."""
        network, memory = self.network, state.memory or (np.zeros_like(self.theta),) * 2
        self.reads(alpha=rate)
        if state.optimiser == "momentum":
            self.reads(**network.named("v", memory[0]))
            return "Theta{l} − alpha v, where v = 0.9 v{l} + D{l}"
        if state.optimiser == "adam":
            self.reads(
                t=state.updates + 1,
                **network.named("m", (1 - BETA_1) * memory[0]),
                **network.named("v", (1 - BETA_2) * memory[1]),
            )
            return (
                "Theta{l} − alpha √(1 − 0.999ᵗ) / (1 − 0.9ᵗ) × M / (√V + 10⁻⁸), "
                "where M = 0.9 m{l} + 0.1 D{l} and V = 0.999 v{l} + 0.001 D{l}²"
            )
        return "Theta{l} − alpha D{l}"

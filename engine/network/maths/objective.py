"""The cost of a network on m examples, and its gradient. Neither penalty takes in the biases.

J = (1/m) Σᵢ Σₖ cost(h, y) + (λ/2m) Σ Θ² + (λ₁/m) Σ |Θ|
D = (1/m) Δ + (λ/m) Θ + (λ₁/m) sign Θ
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...progress import checkpoint
from .activations import constant
from .network import Network
from .propagation import Propagation, Propagations
from .twins import tied

SINGLE_PRECISION_FROM = 300_000  # parameters × examples
MOST_STACKED = 100_000  # numbers in a layer, for all the networks of one pass
LARGEST_SINGLE = 100  # inputs in large units would lose their differences


class Score(NamedTuple):
    cost: float
    accuracy: float


class Objective:
    """`inputs` is examples × (1, x₁, x₂, …), and `labels` numbers the classes from 0.

    Large problems on inputs of moderate size propagate in single precision, which is twice as
    fast, unless `exact` is set. θ, D and the optimisers are always in double precision.
    With `twins`, units that are alike get exactly the same gradient.
    """

    def __init__(
        self,
        network: Network,
        inputs: Floats,
        labels: Ints,
        l2: float = 0.0,
        l1: float = 0.0,
        *,
        exact: bool = False,
        twins: bool = False,
    ) -> None:
        self.network, self.l2, self.l1, self.twins = network, l2, l1, twins
        self.examples = len(labels)
        large = network.parameters * self.examples >= SINGLE_PRECISION_FROM and not exact
        single = large and max(inputs.max(), -inputs.min()) < LARGEST_SINGLE
        self._passes = Propagations(network, np.float32 if single else np.float64)
        self._m = max(self.examples, 1)
        self.x = inputs.astype(self._passes.dtype, copy=False).T
        self.y = targets(labels, network.sizes[-1], self._passes.dtype).T
        labels = labels.astype(bool) if network.sizes[-1] == 1 else labels
        self._blocks = [
            (propagation, self.x[:, part], self.y[:, part], labels[part])
            for part, propagation in self._passes.blocks(self.examples)
        ]
        self._l2_over_m = l2 / self._m * network.regularised
        self._l1_over_m = l1 / self._m * network.regularised
        self._last: tuple[Floats, Score, Floats] | None = None

    def penalty(self, theta: Floats) -> float:
        penalty = np.square(theta) @ self._l2_over_m / 2 if self.l2 else 0.0
        return float(penalty + np.abs(theta) @ self._l1_over_m if self.l1 else penalty)

    def score(self, theta: Floats) -> Score:
        return self._sweep(theta, backward=False)[0]

    def costs(self, thetas: Floats) -> Floats:
        """J for each row of `thetas`. A small problem takes them all in one pass, for speed."""
        if len(thetas) * self.examples * max(self.network.sizes) > MOST_STACKED:
            return np.array([self.score(theta).cost for theta in thetas])
        stack = Propagation(self.network, self.examples, self.x.dtype, (len(thetas),))
        sums = stack.forward(thetas, self.x).costs(self.y).sum(axis=(1, 2), dtype=float)
        J: Floats = sums / self._m + [*map(self.penalty, thetas)]
        return J

    def evaluate(self, theta: Floats) -> tuple[Score, Floats]:
        """J and D in one pass. The last answer is kept: an epoch ends where the next begins."""
        if self._last is None or self._last[0] is not theta:
            score, Delta = self._sweep(theta, backward=True)
            self._last = theta, score, self.gradient(theta, Delta, self._m)
        return self._last[1:]

    def sums(self, theta: Floats, x: Floats, y: Floats) -> Floats:
        """Δ over one batch."""
        if (examples := x.shape[1]) <= self._passes.block:
            return self._passes[examples].forward(theta, x).backward(y)
        Delta = np.zeros(theta.shape)
        for part, propagation in self._passes.sweep(theta, x):
            Delta += propagation.backward(y[:, part])
        return Delta

    def gradient(self, theta: Floats, Delta: Floats, examples: int) -> Floats:
        """D from a batch's Δ. The penalty is divided by the whole m, so that D estimates ∇J."""
        D: Floats = Delta / constant(examples)
        if self.l2:
            D += self._l2_over_m * theta
        if self.l1:
            D += self._l1_over_m * np.sign(theta)
        return tied(self.network, theta, D) if self.twins else D

    def batches(self, order: Ints, size: int) -> Iterator[tuple[Floats, Floats]]:
        """The examples in this order, `size` at a time; the last batch may be smaller."""
        stretch = size * max(1, min(256, 65_536 // size))
        for start in range(0, len(order), stretch):
            if start:
                checkpoint("Training", start / len(order))
            x, y = (each.T.take(order[start : start + stretch], 0) for each in (self.x, self.y))
            whole = len(x) // size * size
            xs, ys = (each[:whole].reshape(-1, size, each.shape[1]).mT for each in (x, y))
            yield from zip(xs, ys, strict=True)
            if whole < len(x):
                yield x[whole:].T, y[whole:].T

    def _sweep(self, theta: Floats, backward: bool) -> tuple[Score, Floats]:
        cost, right, Delta = 0.0, 0, np.zeros(theta.shape)
        for number, (passed, x, y, labels) in enumerate(self._blocks, 1):
            if number % 128 == 0:
                checkpoint("Passing over the points", number / len(self._blocks))
            passed.forward(theta, x)
            cost += float(np.add.reduce(passed.costs(y), None, float))
            right += int(np.count_nonzero(predictions(passed.z[passed.L]) == labels))
            if backward:
                Delta += passed.backward(y)
        J = cost / self._m + self.penalty(theta)
        return Score(J, right / self._m), Delta


def targets(labels: Ints, outputs: int, dtype: Any = float) -> Floats:
    """y, examples × outputs: the label itself for one output, else a 1 at the label's output."""
    table = np.array([[0], [1]], dtype) if outputs == 1 else np.eye(outputs, dtype=dtype)
    return table.take(labels, axis=0)


def predictions(z: Floats) -> Any:
    """The class of each example: 1 where h ≥ ½, or that of the largest output."""
    return z[..., 0, :] >= 0 if z.shape[-2] == 1 else z.argmax(axis=-2)

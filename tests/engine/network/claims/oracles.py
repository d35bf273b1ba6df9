"""The textbook's network in plain numpy, and oracles for what is said of any training run.

A test file imports `claims`, and adds the oracles of its own lessons.
"""

import math
from itertools import pairwise

import numpy as np
from scipy.special import expit, log_softmax, softmax

from tests.engine.claims import Claims, Seen, value_of

claims = Claims("network")

G = {
    "relu": lambda z: np.maximum(z, 0),
    "leaky_relu": lambda z: np.where(z > 0, z, z / 100),
    "sigmoid": expit,
    "tanh": np.tanh,
    "linear": lambda z: z,
    "step": lambda z: 1.0 * (z >= 0),
}
SLOPES = {
    "relu": lambda z: 1.0 * (z > 0),
    "leaky_relu": lambda z: np.where(z > 0, 1, 0.01),
    "sigmoid": lambda z: expit(z) * expit(-z),
    "tanh": lambda z: 1 - np.tanh(z) ** 2,
    "linear": np.ones_like,
    "step": np.zeros_like,
}
NUMBER = r"(−?[\d,]+(?:\.\d+)?(?:e[+-]\d+|×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?%?)"


class Textbook:
    """The run that an oracle sees, or that run with other weights. A row is an example."""

    def __init__(self, seen, theta=None):
        self.settings, self.sizes = seen.run.settings, seen.demo.network.sizes
        self.theta = seen.run.state.theta if theta is None else theta
        self.training, self.test = seen.demo.examples.training, seen.demo.examples.test
        self.m, self.matrices, rest = len(self.training[1]), [], self.theta
        for before, after in pairwise(self.sizes):
            flat, rest = np.split(rest, [(before + 1) * after])
            self.matrices.append(flat.reshape(after, before + 1, order="F"))

    def sums(self, inputs):
        """z of every layer after the first, for inputs that begin with their 1."""
        zs = [inputs @ self.matrices[0].T]
        for matrix in self.matrices[1:]:
            zs.append(matrix[:, 0] + G[self.settings.activation](zs[-1]) @ matrix[:, 1:].T)
        return zs

    def outputs(self, inputs):
        z = self.sums(inputs)[-1]
        return softmax(z, axis=1) if self.settings.loss == "softmax" else expit(z)

    def hits(self, inputs, labels):
        z = self.sums(inputs)[-1]
        return (z[:, 0] >= 0 if z.shape[1] == 1 else z.argmax(axis=1)) == labels

    def gets(self, share, inputs, labels):
        """Whether that share is right, give or take rounding and the points in a dead heat."""
        z = self.sums(inputs)[-1]
        top = np.sort(np.hstack([z, 0 * z]) if z.shape[1] == 1 else z, axis=1)
        tied = top[:, -1] - top[:, -2] < 1e-5 * (1 + abs(z).max(axis=1))
        return abs(self.hits(inputs, labels).mean() - share) <= tied.mean() + 0.00051

    def loss(self, inputs, labels):
        z, y = self.sums(inputs)[-1], self._targets(labels)
        costs = {
            "logistic": y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z),
            "softmax": -y * log_softmax(z, axis=1),
            "squared": (expit(z) - y) ** 2,
        }
        return costs[self.settings.loss].sum() / len(labels)

    @property
    def cost(self):
        weights = np.concatenate([matrix[:, 1:].ravel() for matrix in self.matrices])
        penalty = self.settings.l2 * weights @ weights / 2 + self.settings.l1 * abs(weights).sum()
        return self.loss(*self.training) + penalty / self.m

    @property
    def gradient(self):
        (inputs, labels), settings, parts = self.training, self.settings, []
        zs, h = self.sums(inputs), self.outputs(inputs)
        a = [inputs, *(np.c_[inputs[:, 0], G[settings.activation](z)] for z in zs[:-1])]
        delta = (h - self._targets(labels)) * (2 * h * (1 - h) if settings.loss == "squared" else 1)
        for layer, matrix in reversed(list(enumerate(self.matrices))):
            D = delta.T @ a[layer]
            D[:, 1:] += (settings.l2 * matrix + settings.l1 * np.sign(matrix))[:, 1:]
            parts.insert(0, D.ravel("F") / self.m)
            if layer:
                delta = delta @ matrix[:, 1:] * SLOPES[settings.activation](zs[layer - 1])
        return np.concatenate(parts)

    def _targets(self, labels):
        return labels[:, None] if self.sizes[-1] == 1 else np.eye(self.sizes[-1])[labels]


def sides(seen):
    """Each run of a comparison, as an oracle sees it."""
    runs = zip(seen.frame.runs, seen.demos, strict=True)
    return [Seen(run, demo, seen.frame, seen.demos) for run, demo in runs]


def about(written, value):
    """To the digits that a slide shows."""
    return math.isclose(value_of(written), value, rel_tol=6e-3, abs_tol=6e-4)


def gets_right(seen, percentage):
    book = Textbook(seen)
    return book.gets(value_of(percentage) / 100, *book.training)


def counts_right(seen, right, m):
    book = Textbook(seen)
    return value_of(m) == book.m and book.gets(value_of(right) / book.m, *book.training)


def recent_costs(seen, epochs):
    """J over that many epochs, with the one before them. The last is checked here."""
    epoch, costs = seen.run.history["epoch"], seen.run.history["cost"]
    assert math.isclose(costs[-1], Textbook(seen).cost, rel_tol=1e-3, abs_tol=1e-6)
    return costs[np.diff(epoch, append=np.inf) > 0][-int(epochs) - 1 :]


claims.always("In the sandbox, choose a class above the plane, and paint its points.")
RIGHT = rf"{NUMBER} of {NUMBER} training points? right\."


@claims.oracle(rf"At the start, its {NUMBER} weights get {RIGHT}")
def _(seen, weights, right, m):
    counted = value_of(weights) == len(seen.run.state.theta)
    return counted and seen.run.state.epoch == 0 and counts_right(seen, right, m)


@claims.oracle(
    rf"Each epoch takes (?:one step|{NUMBER} steps, one for each batch)\. "
    rf"The network now gets {RIGHT}"
)
def _(seen, steps, right, m):
    settings = seen.run.settings
    whole = settings.optimiser == "lbfgs" or not settings.batch
    batches = 1 if whole else len(range(0, int(value_of(m)), settings.batch))
    return value_of(steps or "1") == batches and counts_right(seen, right, m)


SCORE = rf"(?:accuracy|train) {NUMBER}(?:, test {NUMBER})?"


@claims.oracle(rf"Left: {SCORE}\. Right: {SCORE}\.")
def _(seen, *shares):
    books = map(Textbook, sides(seen))
    parts = [(book, part) for book in books for part in (book.training, book.test)]
    return all(
        share is None or book.gets(value_of(share) / 100, *part)
        for share, (book, part) in zip(shares, parts, strict=True)
    )


@claims.oracle(rf"Goal reached: every training point is right, and J ≤ {NUMBER}\.")
def _(seen, goal):
    return gets_right(seen, "100%") and Textbook(seen).cost <= value_of(goal) * 1.001


@claims.oracle(r"Converged: no step along the gradient lowers J\.")
def _(seen):
    book = Textbook(seen)
    moved = (book.theta - length * book.gradient for length in np.logspace(-8, 0, 17))
    return min(Textbook(seen, theta).cost for theta in moved) > book.cost - 1e-6


@claims.oracle(rf"Converged: J has moved by less than {NUMBER} in (\d+) epochs\.")
def _(seen, tolerance, epochs):
    costs = recent_costs(seen, epochs)
    return abs(costs - costs[0]).max() <= value_of(tolerance) + 1e-12


@claims.oracle(rf"Stalled: J (climbs|bounces), with no gain of {NUMBER} in (\d+) epochs\.")
def _(seen, unrest, tolerance, epochs):
    costs, tolerance = recent_costs(seen, epochs), value_of(tolerance)
    rose = np.diff(costs) > 1e-6 * costs[:-1]
    restless = rose[-20:].all() if unrest == "climbs" else not rose.all()
    return restless and costs.max() >= costs[0] + tolerance and costs.min() >= costs[0] - tolerance


@claims.oracle(rf"Stopped at the limit of {NUMBER} epochs?\.")
def _(seen, epochs):
    return value_of(epochs) == seen.run.settings.epochs <= seen.run.state.iteration


@claims.oracle(r"The next epoch would take the cost or the weights past 10³⁰, so the run stops\.")
@np.errstate(all="ignore")
def overflows(seen):
    after = Textbook(seen, seen.demo.training.updated(seen.run.state)[0])
    costs = after.cost + (after.loss(*after.test) if len(after.test[1]) else 0)
    return not (costs < 0.99e30 and np.linalg.norm(after.theta) < 0.99e30)


@claims.oracle(rf"Stopped before epoch {NUMBER}, which overflows\. Lower the learning rate\.")
def _(seen, epoch):
    uses_rate = seen.run.settings.optimiser != "lbfgs"
    return value_of(epoch) == seen.run.history["epoch"][-1] + 1 and uses_rate and overflows(seen)


@claims.oracle(r"There are no training points\. Paint some on the plane\.")
def _(seen):
    return Textbook(seen).m == 0 and seen.run.panel.name == "painting"


@claims.oracle(r"Step units have g′ = 0, so training could not move their lines\.")
def _(seen):
    return seen.run.settings.activation == "step"


@claims.oracle(r"The pass is complete\. Click another point, or step back\.")
def _(seen):
    return seen.run.state.layer == len(seen.demo.network.sizes)


@claims.oracle(r"Inputs are standardised\.")
def _(seen):
    x = seen.demo.examples.training[0][:, 1:3]
    return np.allclose(x.mean(axis=0), 0) and np.allclose(x.std(axis=0), 1)


@claims.oracle(rf"J includes λ = {NUMBER}\.")
def _(seen, l2):
    return about(l2, seen.run.settings.l2) and about(str(seen.run.state.cost), Textbook(seen).cost)


@claims.oracle(r"L-BFGS uses no rate or batch\.")
def _(seen):
    return seen.run.settings.optimiser == "lbfgs"


# What a sweep tries of the settings whose range is too slow, or is a list.
VALUES = {
    "hidden": [(1,), (2,), (4,), (6,), (3, 3), (5, 2)],
    "head_start": [5, 40],
    "stride": ["epoch"],
    "highest_label": [0],
}

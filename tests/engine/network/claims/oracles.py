"""The textbook's network in plain numpy, and oracles for what is said of any training run.

A test file takes a copy of them, and adds the oracles of its own lessons.
"""

import math
import re
from itertools import pairwise

import numpy as np
from scipy.special import expit, log_softmax, softmax

from tests.engine.claims import Seen, value_of
from tests.engine.network.claims.by_hand import SLOPES, G
from tests.engine.network.claims.sweep import NUMBER, Net, NetworkClaims
from tests.engine.network.drawn import diagram_in, plane_in

claims = NetworkClaims()
said = claims.said
NAMED = {"relu": "ReLU", "leaky_relu": "leaky ReLU"}


class Textbook:
    """The run that an oracle sees, or that run with other weights. A row is an example."""

    def __init__(self, seen, theta=None):
        self.settings, self.sizes = seen.run.settings, seen.demo.network.sizes
        self.theta = seen.run.state.theta if theta is None else theta
        self.training, self.test = seen.demo.examples.training, seen.demo.examples.test
        self.m, self.matrices, rest = len(self.training[1]), [], self.theta
        for before, after in pairwise(self.sizes):
            size = (before + 1) * after
            flat, rest = rest[:size], rest[size:]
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
            "logistic": lambda: y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z),
            "softmax": lambda: -y * log_softmax(z, axis=1),
            "squared": lambda: (expit(z) - y) ** 2,
        }
        return costs[self.settings.loss]().sum() / len(labels)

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


def circled(seen):
    """Its inputs as a row, and its label."""
    examples = seen.demo.examples
    i = seen.run.settings.point % len(examples.points.labels)
    return examples.inputs.of(examples.points.xy[:, [i]]), examples.points.labels[[i]]


def batch(seen):
    """The numbers of the first batch's points among the training points."""
    settings, m = seen.run.settings, Textbook(seen).m
    if settings.optimiser == "lbfgs" or not 0 < settings.batch < m:
        return np.arange(m)
    order = np.random.default_rng([settings.seed, seen.run.state.epoch]).permutation(m)
    return order[: settings.batch]


def over_the_batch(seen):
    """Every Δ and every D, of the first batch."""
    book, rows = Textbook(seen), batch(seen)
    book.training = tuple(part[rows] for part in book.training)
    whole = Textbook(seen, book.gradient * book.m).matrices
    l2, l1 = book.settings.l2, book.settings.l1
    pulls = [np.c_[0 * T[:, 0], (l2 * T + l1 * np.sign(T))[:, 1:]] for T in book.matrices]
    sums = [each - pull for each, pull in zip(whole, pulls, strict=True)]
    return sums, [each / len(rows) + pull / book.m for each, pull in zip(sums, pulls, strict=True)]


def net_of(seen):
    """At the circled point."""
    book, settings = Textbook(seen), seen.run.settings
    if not book.m:
        return Net(book.matrices)
    (x,), label = circled(seen)
    net = Net(
        book.matrices, settings.activation, settings.loss, x, book._targets(label)[0],
        sums=lambda: over_the_batch(seen)[0], slopes=lambda: over_the_batch(seen)[1],
    )  # fmt: skip
    net.more = {"h": lambda: net.h, "y": net.y, "m": book.m, "α": settings.rate, "θ": book.theta}
    net.more |= {"λ": settings.l2, "λ_1": settings.l1, r"\text{cost}": lambda: net.cost}
    net.more |= {f"x_{j}": each for j, each in enumerate(x)}
    return net


claims.nets[""] = net_of


def is_coding(seen, words):
    """Whether they say what y stands for, where two classes are not named 0 and 1."""
    classes = seen.demo.examples.points.classes
    if classes == ("0", "1") or seen.demo.network.sizes[-1] > 1:
        return not words
    return words == f" y = 1 stands for class {classes[1]}, and y = 0 for class {classes[0]}."


def name_of(seen):
    return NAMED.get(seen.run.settings.activation, seen.run.settings.activation)


def are_the_units(seen, words):
    """Whether these words name the hidden units' activation, and the outputs'."""
    settings, K = seen.run.settings, seen.demo.network.sizes[-1]
    hidden = sum(seen.demo.network.sizes[1:-1])
    last = "softmax" if getattr(settings, "loss", "") == "softmax" else "sigmoid"
    first = {0: "", 1: f"a {name_of(seen)} hidden unit and "}.get(
        hidden, f"{name_of(seen)} hidden units and "
    )
    return words == first + (f"a {last} output" if K == 1 else f"{last} outputs")


@claims.oracle(r"(?:Network: )?(?:([\w ]+), then )?(sigmoid|softmax)")
def _(seen, hidden, last):
    soft = getattr(seen.run.settings, "loss", "") == "softmax"
    named = len(seen.demo.network.sizes) == 2 or (hidden or last) == name_of(seen)
    return named and soft == (last == "softmax")


claims.names(
    "Sandbox", "Any network on any data: built in, painted, or your own table.", "Two runs",
    "Decision boundary", "Network, right run", "double-click here to enlarge", "train", "test",
    "orange +, blue −", r"Cost J\((Θ|W, b)\)", "bill_length_mm", "bill_depth_mm", "wrong",
)  # fmt: skip


@said("A blank page")
def _(seen):
    return not Textbook(seen).m


@claims.oracle(r"A ([\d-]+) network")
def _(seen, name):
    sizes = [int(each) for each in name.split("-")]
    counted = sum((before + 1) * after for before, after in pairwise(sizes))
    return counted == len(seen.run.state.theta) and tuple(sizes[1:-1]) == seen.run.settings.hidden


@said("(Gradient descent|Momentum|Adam|L-BFGS)")
def _(seen, name):
    used = getattr(seen.run.settings, "optimiser", "momentum")
    return name.lower().replace("-", "").endswith(used)


@claims.oracle(r"(class \S+|Adelie|Chinstrap|Gentoo)")
def _(seen, name):
    return name.removeprefix("class ") in seen.demo.examples.points.classes


@claims.oracle(r"(hollow: test set)? *(ringed: wrong)?")
def _(seen, hollow, ringed):
    book, plane = Textbook(seen), plane_in(seen.run)
    if ringed and book.m:
        parts = map(np.concatenate, zip(book.training, book.test, strict=True))
        if not book.gets(1 - plane.wrong.shape[1] / (book.m + len(book.test[1])), *parts):
            return False
    return bool(hollow) == bool(len(book.test[1]))


@said("× # dead (unit|units)")
def _(seen, dead, _):
    book = Textbook(seen)
    off = np.hstack(book.sums(book.training[0])[:-1]).max(axis=0) <= 1e-7
    return book.settings.activation == "relu" and off.sum() == int(dead)


@claims.oracle(rf"J = {NUMBER}   accuracy {NUMBER}(?:, test {NUMBER})?")
def _(seen, J, right, tested):
    book = Textbook(seen)
    on_test = not tested or book.gets(value_of(tested) / 100, *book.test)
    return not book.m or (about(J, book.cost) and gets_right(seen, right) and on_test)


@claims.oracle(rf"(?:accuracy|train) {NUMBER}(?:, test {NUMBER})?")
def _(seen, right, tested):
    book = Textbook(seen)
    return gets_right(seen, right) and (not tested or book.gets(value_of(tested) / 100, *book.test))


@said("(Learning rate α|Regularisation λ|Hidden units): #")
def _(seen, name, value):
    key = {"α": "rate", "λ": "l2", "s": "units"}[name[-1]]
    return any(about(value, getattr(side.run.settings, key)) for side in sides(seen))


@said("for the circled point(|; purple is δ, as thick as it is large)")
def _(seen, errors):
    net, focus = net_of(seen), diagram_in(seen.run).focus
    a = [net.forward[1][j][1:][: len(each)] for j, each in enumerate(focus.values, 1)]
    deltas = [(net.delta[layer + 1], each) for layer, each in focus.errors.items()]
    pairs = (*zip(a, focus.values, strict=True), *deltas)
    return bool(errors) == bool(deltas) and all(np.allclose(*pair) for pair in pairs)


@claims.term(r"J\((?:Θ|W,b)\)", "J")
def _(seen):
    return Textbook(seen).cost


LOSSES = {
    r"−y\log h−(1−y)\log(1−h)": "logistic",
    r"−y_k\log h_k−(1−y_k)\log(1−h_k)": "logistic",
    r"−y\log h": "softmax",
    "(h−y)^2": "squared",
}
WHOLE_COST = (
    r"\\frac\{1\}\{m\}\\sum_i(\\sum_k)?\((.*)\)"
    r"(\+\\frac\{λ\}\{2m\}\\sum ?[ΘW]\^2)?(\+\\frac\{λ_1\}\{m\}\\sum\|[ΘW]\|)?"
)


@claims.term(WHOLE_COST)
def _(seen, over_k, loss, l2, l1):
    """From just the terms that are written."""
    book = Textbook(seen)
    if LOSSES[loss] != book.settings.loss or not (over_k or book.sizes[-1] == 1):
        return -1
    weights = np.concatenate([each[:, 1:].ravel() for each in book.matrices])
    penalty = bool(l2) * book.settings.l2 / 2 * weights @ weights
    penalty += bool(l1) * book.settings.l1 * abs(weights).sum()
    return book.loss(*book.training) + penalty / book.m


@claims.term(r"J_\{\\text\{(left|right)\}\}")
def _(seen, side):
    return Textbook(sides(seen)[side == "right"]).cost


@claims.term(r"\\text\{accuracy\}")
def _(seen):
    """A point in a dead heat may fall either way, so what is printed stands if it is possible."""
    printed = re.search(r"([\d.]+)\\%", seen.frame.caption.formula)[1]
    return float(printed) / 100 if gets_right(seen, printed) else -1


# The optimisers' rules, which tests/engine/homework/ checks against each update
claims.symbols(
    "[ΘWθv]", r"0\.9v\+(?:D|dW)", r"[ΘW]−.*(?:D|dW|v|\\hat\{v\}\}\})", r"θ−tH\^\{−1\}(?:D|dθ)",
    r"\\text\{ and so for \}b",
)  # fmt: skip

claims.symbols(r".*[⋯⋮].*(?:a|D|dW)\^.*")  # a matrix with entries left out, and a symbol
claims.always("In the sandbox, choose a class above the plane, and paint its points.")
RIGHT = rf"{NUMBER} of {NUMBER} training points? right\."


@claims.oracle(rf"It has (.*)\. At the start, its {NUMBER} parameters get {RIGHT}")
def _(seen, units, weights, right, m):
    counted = value_of(weights) == len(seen.run.state.theta) and are_the_units(seen, units)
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


@claims.oracle(
    rf"(Converged|Too small a rate|Stopped): J has moved by less than {NUMBER} in (\d+) epochs\."
)
def _(seen, why, tolerance, epochs):
    costs, book = recent_costs(seen, epochs), Textbook(seen)
    gain = book.cost - Textbook(seen, book.theta - 0.1 * book.gradient).cost  # of a usual step
    fits = {
        "Converged": gain < 1e-4 and value_of(tolerance) <= 1e-4,
        "Too small a rate": gain > 5e-6,
    }
    if not fits.get(why, True):
        return False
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


@said("Overflow")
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


def with_training_oracles():
    """Claims that begin with those above."""
    own = NetworkClaims()
    own.nets, own._oracles, own._terms = {**claims.nets}, [*claims._oracles], [*claims._terms]
    return own


# What a sweep tries of the settings whose range is too slow, or is a list.
VALUES = {
    "hidden": [(1,), (2,), (4,), (6,), (3, 3), (5, 2)],
    "head_start": [5, 40],
    "stride": ["epoch"],
    "highest_label": [0],
}

"""What is said of the loop over examples, and of unrolling."""

import re
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.network.lessons.unroll import VECTOR
from lectern.engine.plots.shapes import Box, Text
from tests.engine.claims import value_of
from tests.engine.network.claims.by_hand import rolled
from tests.engine.network.claims.oracles import G, are_the_units, name_of
from tests.engine.network.claims.sweep import Net, NetworkClaims
from tests.engine.network.drawn import diagram_in
from tests.engine.shapes import drawn

claims = NetworkClaims()
claims.always("The error flows back to the hidden units. The biases and inputs have no δ.")
claims.names(
    "The loop over examples", "Start from zero", "After the loop", "Backpropagation", "Network",
    "Every example adds its slopes to Δ, and their mean makes the gradient.", "add", "+ penalty",
    "orange +, blue −",
    "Unrolling", "Matrices and a vector", "Column by column", "From matrices to one vector",
    "From the vector back to matrices", "columns alternate light and dark",
    "Matrices become one vector for the optimiser, and matrices again for the network.",
)  # fmt: skip
XNOR = np.array([[1, 1, 1], [0, 1, 0], [1, 0, 0], [0, 0, 1]])  # x₁, x₂ and y


def example(seen):
    """The one in hand, from 0."""
    return max(seen.frame.cursor - 3, 0) // 2 if seen.frame.cursor < 11 else 3


def added(seen):
    """How many examples Δ holds."""
    return max(seen.frame.cursor - 2, 0) // 2


def sums(seen):
    """As the front tile of each pile shows them, which is to three decimals."""
    cells = [each for each in drawn(seen.run, "ledger", Text, bold=True) if each.key]
    values, units = [value_of(each.words) for each in cells], seen.run.settings.units
    return np.reshape(values[: 3 * units], (units, 3)), np.array([values[3 * units :]])


def costs(seen, theta):
    """Each example's, with θ as Octave would reshape it."""
    units, examples = seen.run.settings.units, XNOR
    first, second = theta[: 3 * units].reshape(units, 3, order="F"), theta[3 * units :]
    a = G[seen.run.settings.activation](first[:, 0] + examples[:, :2] @ first[:, 1:].T)
    h, y = expit(second[0] + a @ second[1:]), examples[:, 2]
    return -y * np.log(h) - (1 - y) * np.log(1 - h)


def slopes(seen):
    """Parameters × examples, by secants."""
    theta = unrolled(diagram_in(seen.run).thetas)
    shifts = 1e-6 * np.eye(len(theta))
    return np.array([costs(seen, theta + by) - costs(seen, theta - by) for by in shifts]) / 2e-6


def unrolled(matrices):
    return np.concatenate([matrix.ravel("F") for matrix in matrices])


@claims.oracle(r"Each Δ has an entry for every edge, and will gather every example's slopes\.")
def _(seen):
    pairs = zip(sums(seen), diagram_in(seen.run).thetas, strict=True)
    return all(np.array_equal(Delta, 0 * Theta) for Delta, Theta in pairs)


@claims.oracle(r"The output's error is its a less y\.|Forward and back again\. No .*")
def _(seen):
    """δ is the slope of the cost along its unit's bias."""
    focus, units = diagram_in(seen.run).focus, seen.run.settings.units
    own = slopes(seen)[:, example(seen)]
    expected = {2: own[3 * units], 1: own[:units]}
    return all(np.allclose(delta, expected[layer]) for layer, delta in focus.errors.items())


@claims.oracle(r"Each entry of Δ gains the δ where .* starts\.( An input of 0 adds nothing\.)?")
def _(seen, silent):
    return (0 in XNOR[example(seen)][:2]) == bool(silent)


@claims.oracle(r"(\d) tiles? in each pile")
def _(seen, tiles):
    total = slopes(seen)[:, : added(seen)].sum(axis=1)
    return int(tiles) == added(seen) and np.allclose(unrolled(sums(seen)), total, atol=5.1e-4)


@claims.oracle(r"Example (\d)(?:, forward|, the error|, backward| joins Δ)?|i = (\d) of m = 4")
def _(seen, *numbers):
    return str(example(seen) + 1) in numbers


@claims.oracle(r"The example goes forward through (.*)\. Every layer keeps its a\.")
def _(seen, units):
    return are_the_units(seen, units)


@claims.oracle(r"(?:(tanh), then )?sigmoid")
def _(seen, hidden):
    return (hidden or "sigmoid") == name_of(seen)


def products(seen):
    """As `slopes`, but from δaᵀ, which has no secant's noise."""
    thetas, activation = diagram_in(seen.run).thetas, seen.run.settings.activation
    nets = (Net(thetas, activation, x=[1, x1, x2], y=y) for x1, x2, y in XNOR)
    return np.transpose(
        [unrolled(np.outer(net.delta[j + 1], net.forward[1][j]) for j in (1, 2)) for net in nets]
    )


def loop_net(seen):
    """On the left of an arrow, Δ is the new sum; on the right, the old one."""
    thetas, settings, (*x, y) = diagram_in(seen.run).thetas, seen.run.settings, XNOR[example(seen)]
    sizes, each = (2, settings.units, 1), products(seen)
    weights = unrolled(np.c_[0 * theta[:, 0], theta[:, 1:]] for theta in thetas)
    held = added(seen) - (seen.run.state.phase == "add")
    return Net(
        thetas, settings.activation, x=[1, *x], y=np.array([y]),
        sums=lambda: rolled(each[:, :held].sum(axis=1), sizes),
        slopes=lambda: rolled((each.sum(axis=1) + settings.l2 * weights) / 4, sizes),
        **{f"y^{{({example(seen) + 1})}}": y, "m": 4, "λ": settings.l2},
    )  # fmt: skip


claims.nets["loop"] = loop_net


@claims.term(r"(Δ[Wb]?)\^\{([(\[])(\d).\}")
def _(seen, *symbol):
    total = rolled(products(seen)[:, : added(seen)].sum(axis=1), (2, seen.run.settings.units, 1))
    return Net([], sums=lambda: total).value(symbol[0], "", *symbol[1:])


@claims.term(r"\((?:Θ_\{j≥1\}|W)\^\{.2.\}\)\^Tδ.*⊙g'.*")
def _(seen):
    return loop_net(seen).delta[2]


claims.symbols(  # of the pseudocode
    r".*\^\{[(\[][li].*", r"0\\text\{ for every \}l", r"\\text\{for \}i", r"1\\text\{ to \}m",
    r"\\text\{ forward to \}.*",
)  # fmt: skip


@claims.oracle(
    r"Divide by m = 4(?:, and add .*|\. With λ = (0) .*)|That is the slope of J along .*"
)
def _(seen, none):
    thetas, l2 = diagram_in(seen.run).thetas, seen.run.settings.l2
    weights = unrolled(np.c_[0 * theta[:, 0], theta[:, 1:]] for theta in thetas)
    D = (slopes(seen).sum(1) + l2 * weights) / 4
    return np.allclose(seen.demo.D, D) and not (none and l2)


def places(seen):
    """Each matrix's rows, columns, first place and last place."""
    settings, last = seen.run.settings, 0
    for before, rows in pairwise((settings.inputs, *[settings.units] * 2, settings.outputs)):
        yield rows, before + 1, last + 1, (last := last + rows * (before + 1))


def in_vector(seen):
    """The places of the cells that are drawn there."""
    cells = drawn(seen.run, "unroll", Box, pad=(-0.5,) * 4)
    return [place for place, cell in enumerate(cells, 1) if cell.xy[1, 0] == VECTOR.bottom]


def unroll_net(seen):
    settings = seen.run.settings
    sizes = settings.inputs, settings.units, settings.units, settings.outputs
    return Net(rolled(seen.demo.theta, sizes), θ=seen.demo.theta)


claims.nets["unroll"] = unroll_net


@claims.term(r"θ\(\\text\{(\d+):(\d+)\}\)")
def _(seen, first, last):
    return seen.demo.theta[int(first) - 1 : int(last)]


@claims.term(r"\\text\{reshape\}\(θ\(\\text\{(\d+):(\d+)\}\),(\d+),(\d+)\)")
def _(seen, *numbers):
    first, last, rows, columns = map(int, numbers)
    return seen.demo.theta[first - 1 : last].reshape(rows, columns, order="F")


@claims.term(r"\[?(.*\(:\))\]?")
def _(seen, parts):
    net = unroll_net(seen)
    symbols = re.findall(r"(.)\^\{(.)(\d).\}", parts)
    return unrolled(net.value(letter, "", *rest) for letter, *rest in symbols)


@claims.oracle(r"(Unroll|Reshape) \D+[⁽\[](.)[⁾\]].*")
def _(seen, way, j):
    return seen.frame.cursor == value_of(j) + (1 if way == "Unroll" else 4)


@claims.oracle(
    r"The network wants three matrices(?: and their biases)?, and an optimiser one "
    r"vector of (\d+)\."
)
def _(seen, total):
    return int(total) == list(places(seen))[-1][-1]


@claims.oracle(
    r"(?:The first column of Θ⁽¹⁾, its biases,|The vector b\[1\]) goes first, from top to bottom\."
)
def _(seen):
    return in_vector(seen) == list(range(1, seen.run.settings.units + 1))


@claims.oracle(r"The (\d+) × (\d+) entries of \D+[⁽\[](.)[⁾\]].* take places (\d+) to (\d+)\.")
def _(seen, rows, columns, j, first, last):
    said = tuple(map(int, (rows, columns, first, last)))
    moved = in_vector(seen) == list(range(1, int(last) + 1))
    return moved and said == list(places(seen))[int(value_of(j)) - 1]


@claims.oracle(
    r"Places (\d+) to (\d+) fill (\d+) rows? and (\d+) columns again, column by column\."
)
def _(seen, first, last, rows, columns):
    every = list(places(seen))
    moved = in_vector(seen) == list(range(int(last) + 1, every[-1][-1] + 1))
    return moved and tuple(map(int, (rows, columns, first, last))) in every


@claims.oracle(r"Every weight is back in its place\. The gradient is unrolled in the same order\.")
def _(seen):
    return not in_vector(seen)


@pytest.mark.parametrize(
    ("lesson", "case"), [("loop", {"l2": 0}), ("unroll", {"inputs": 10, "units": 10})]
)
def test_every_sentence_is_true(lesson, case):
    assert claims.sweep(lesson, range(12), [case]) == []

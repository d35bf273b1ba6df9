"""What is said of the loop over examples, and of unrolling."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.network.lessons.unroll import VECTOR
from lectern.engine.plots.shapes import Box
from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import G, claims
from tests.engine.network.drawn import diagram_in
from tests.engine.shapes import drawn, panel_named

claims.always(
    "The example goes forward, and every layer keeps its a.",
    "The error flows back to the hidden layer. The inputs have no δ.",
)
XNOR = np.array([[1, 1, 1], [0, 1, 0], [1, 0, 0], [0, 0, 1]])  # x₁, x₂ and y


def example(seen):
    """The one in hand, from 0."""
    return int(panel_named(seen.run, "example").title.split()[1]) - 1


def sums(seen):
    report = seen.demo.report(seen.run.state)
    return report["Delta1"], report["Delta2"]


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


@claims.oracle(r"Each Δ has the size of its Θ, and will gather every example's slopes\.")
def _(seen):
    pairs = zip(sums(seen), diagram_in(seen.run).thetas, strict=True)
    return all(np.array_equal(Delta, 0 * Theta) for Delta, Theta in pairs)


@claims.oracle(r"The output's error is its a less y\.|Forward and back again, with the same Θ: .*")
def _(seen):
    """δ is the slope of the cost along its unit's bias."""
    focus, units = diagram_in(seen.run).focus, seen.run.settings.units
    own = slopes(seen)[:, example(seen)]
    expected = {2: own[3 * units], 1: own[:units]}
    return all(np.allclose(delta, expected[layer]) for layer, delta in focus.errors.items())


@claims.oracle(r"Each entry of Δ gains the δ where .* starts\.( An input of 0 adds nothing\.)?")
def _(seen, silent):
    added = slopes(seen)[:, : example(seen) + 1]
    ledger = [unrolled(each.Delta[1:]) for each in seen.demo.passes[: example(seen) + 1]]
    terms = np.allclose(np.transpose(ledger), added)
    zero = 0 in XNOR[example(seen)][:2]
    return terms and np.allclose(unrolled(sums(seen)), added.sum(1)) and zero == bool(silent)


@claims.oracle(r"Divide by m = 4(?:, and add .*|\. With λ = (0) .*)|D is the slope of J along .*")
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


@claims.oracle(r"The network wants three matrices, and an optimiser one vector of (\d+)\.")
def _(seen, total):
    return int(total) == list(places(seen))[-1][-1]


@claims.oracle(r"The first column of Θ⁽¹⁾, its biases, goes first, from top to bottom\.")
def _(seen):
    return in_vector(seen) == list(range(1, seen.run.settings.units + 1))


@claims.oracle(r"The (\d+) × (\d+) entries of Θ⁽(.)⁾ take places (\d+) to (\d+)\.")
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


@claims.oracle(r"Every weight is back in its place\. D is unrolled in the same order\.")
def _(seen):
    return not in_vector(seen)


@pytest.mark.parametrize(
    ("lesson", "case"), [("loop", {"l2": 0}), ("unroll", {"inputs": 10, "units": 10})]
)
def test_every_sentence_is_true(lesson, case):
    assert claims.sweep(lesson, range(12), [case]) == []

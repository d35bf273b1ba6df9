"""What the lessons on training say is true under every setting that they offer."""

import re

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.network.lessons import LAB
from lectern.engine.plots.controls import Edit
from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import (
    NUMBER,
    VALUES,
    G,
    Textbook,
    about,
    claims,
    gets_right,
    recent_costs,
    sides,
)
from tests.engine.network.drawn import plane_in, warp_in

SQUARE = np.c_[np.ones(2000), np.random.default_rng(0).uniform(0, 4, (2000, 2))]
OUTSIDE = {
    "x₁ < 0.5": SQUARE[:, 1] < 0.5,
    "x₂ < 0.5": SQUARE[:, 2] < 0.5,
    "x₁ + x₂ > 4": SQUARE[:, 1] + SQUARE[:, 2] > 4,
}
SLOPES = {"left": 0, "bottom": 90, "long": 45}  # of the edges' normals, in degrees


def said(words):
    """An oracle for these very words, in which # is a number, and (a|b) a choice."""
    return claims.oracle(re.sub(r"[.?+]", r"\\\g<0>", words).replace("#", NUMBER))


def opened(name, **changes):
    return Stage.open(LAB, LAB.lesson(name), changes)


# The triangle


def off_edge(seen, edge):
    """By how many degrees each unit's line is turned from it."""
    slopes = Textbook(seen).matrices[0][:, 1:3] / seen.demo.examples.inputs.spread.T
    return abs((np.degrees(np.arctan2(slopes[:, 1], slopes[:, 0])) - SLOPES[edge] + 90) % 180 - 90)


@said(
    "Each ReLU unit is off on one side of (its dashed|a) line. Where will training move the lines?"
)
def _(seen, which):
    settings = seen.run.settings
    drawn = which == "a" or plane_in(seen.run).switches
    return settings.activation == "relu" and not settings.features and drawn


@said(
    "A unit switches on at its dashed line, "
    "but alone it tips the output only at its solid one, where it beats the bias."
)
def _(seen):
    (first, ((bias, *weights),)), tips = Textbook(seen).matrices, plane_in(seen.run).tips
    inputs = seen.demo.examples.inputs
    z = [bias + weights[tip.unit] * inputs.of(tip.ends) @ first[tip.unit] for tip in tips]
    one_each = sorted(off_edge(seen, edge).argmin() for edge in SLOPES) == [0, 1, 2]
    return bias < 0 and len(z) == len(first) == 3 and np.allclose(z, 0) and one_each


@said(
    "Each ReLU unit is a ramp( that rises beyond one edge. Their sum is a bowl, "
    "which the threshold cuts|. The boundary is where the threshold cuts their sum)."
)
def _(seen, words):
    ((bias, *weights),) = Textbook(seen).matrices[1]
    one_each = sorted(off_edge(seen, edge).argmin() for edge in SLOPES) == [0, 1, 2]
    bowl = "bowl" not in words or (one_each and bias < 0 < min(weights))
    return seen.run.settings.activation == "relu" and bowl


@said("# (unit|units) cannot take three edges one each. Add more.")
def _(seen, units, _):
    return int(units) == len(Textbook(seen).matrices[0]) < 3


@said(
    "(Unit # is|# units are) "
    "(off at every point, so no error gets through|on at every point, which makes no corner): "
    "too few are left for three edges. Try a new start, or a spare unit."
)
def _(seen, _, unit, units, how):
    book = Textbook(seen)
    z = book.sums(book.training[0])[0]
    off, on = z.max(axis=0) <= 0, z.min(axis=0) > 0
    named = np.flatnonzero(off if how.startswith("off") else on) + 1
    counted = named.tolist() == [int(unit)] if unit else len(named) == int(units)
    return counted and (~off & ~on).sum() < 3


@said("No unit's line runs along the (left|bottom|long) edge. Try a new start, or a spare unit.")
def _(seen, edge):
    return off_edge(seen, edge).min() > 19


def test_the_triangle():
    cases = [{"rate": 1.5}, {"hidden": (2,)}, {"lines": "none"}, *({"seed": s} for s in range(5))]
    values = VALUES | {"batch": [0, 150], "points": [30, 200]}
    assert claims.sweep("triangle", (0, 30, 900), cases, **values) == []


claims.always("Drag each unit's line onto an edge, with its arrow pointing out of the triangle.")


def is_or(seen):
    (bias, *weights), g = Textbook(seen).matrices[1][0], G[seen.run.settings.activation]
    off = -1 if seen.run.settings.activation == "tanh" else 0
    units = np.vstack([np.full(3, off), np.where(np.eye(3), g(np.array(10.0)), off)])
    return (bias + units @ weights > 0).tolist() == [False, True, True, True]


@claims.oracle(r"Unit (\d) is on where (.*?)\.( The output is an OR: any one unit can tip it\.)?")
def _(seen, unit, where, tips):
    on = Textbook(seen).sums(SQUARE)[0][:, int(unit) - 1] > 0
    return (on == OUTSIDE[where]).all() and (not tips or is_or(seen))


@said("These units grow from zero, so the output needs steep weights to tip at the edge.")
def _(seen):
    gentle = Textbook(seen, np.r_[seen.run.state.theta[:9], -0.5, 1, 1, 1])
    return gets_right(seen, "100%") and not gentle.hits(*gentle.training).all()


@said("Steep weights make these smooth units switch like steps, and the output is their OR.")
def _(seen):
    outside = np.any(list(OUTSIDE.values()), axis=0)
    return is_or(seen) and Textbook(seen).hits(SQUARE, outside).mean() > 0.97


@said("A sum of linear units is linear, so wherever they lie the boundary is one line at most.")
def _(seen):
    z = Textbook(seen).sums(SQUARE)[-1]
    return np.allclose(SQUARE @ np.linalg.lstsq(SQUARE, z)[0], z)


def test_by_hand():
    cases = [{"activation": name} for name in G]
    assert claims.sweep("by-hand", (0, 1, 2, 3, 4, 30), cases) == []


@pytest.mark.parametrize("edit", [Edit("line", (0, 1, 0, 2, 4)), Edit("weight", (1, 0, 1, -3))])
def test_by_hand_after_the_solution_is_spoilt(edit):
    frame = frame_of(opened("by-hand").seek(1).edit(edit))
    assert "OR" not in frame.caption.sentence and not list(claims.faults(frame))


# One unit, and one for each class

claims.always(
    "One weight for each input. They are all that the unit can learn.",
    "Multiply each input by its weight, and add. The sum can be any number.",
    "The sigmoid squeezes z between 0 and 1: the unit's probability that y = 1.",
)


@said(
    "The unit sees the circled point's two (standardised |)coordinates, "
    "and a 1 for the bias. Click any point."
)
def _(seen, standardised):
    x = Textbook(seen).training[0][:, 1:]
    return np.allclose(x.std(axis=0), 1) == bool(standardised) and x.shape[1] == 2


@said(
    "Do the same for every point of the plane. "
    "(h passes ½ where z = 0, on a straight line|With θ₁ = θ₂ = 0, h is the same everywhere)."
)
def _(seen, words):
    return (np.ptp(Textbook(seen).outputs(SQUARE)) > 0) == words.startswith("h")


@said("The line gets # right, and most of each class lies out at its own end of the sigmoid.")
def _(seen, right):
    inputs, labels = Textbook(seen).training
    low, high = (np.median(expit(inputs[labels == k] @ seen.run.state.theta)) for k in (0, 1))
    return gets_right(seen, right) and low < 0.25 and high > 0.75


@said("Training can turn and slide the line, but never bend it. It gets # right.")
def _(seen, right):
    return gets_right(seen, right) and len(seen.run.state.theta) == 3


def test_one_unit():
    cases = [{"dataset": "circle"}, {"init": "zeros"}]
    assert claims.sweep("unit", (0, 1, 2, 3, 4, 5, 64), cases, **VALUES) == []


def at_circled(seen):
    inputs = seen.demo.examples.inputs.of(plane_in(seen.run).circled[:, None])
    return Textbook(seen).outputs(inputs)[0]


@said("Softmax shares one unit of belief between the classes, and the largest share wins.")
def _(seen):
    return at_circled(seen).sum() == pytest.approx(1)


@said(
    "Each output asks “my class, or any other?”, and the largest wins. "
    "(Here they add up to #, not 1|Nothing makes them add up to 1: click another point)."
)
def _(seen, _, total):
    h = at_circled(seen)
    summed = not total or (abs(value_of(total) - h.sum()) < 0.0051 and abs(h.sum() - 1) > 0.05)
    return summed and seen.run.settings.loss != "softmax" and len(h) > 2


def test_one_vs_all():
    cases = [{"loss": "softmax"}, {"dataset": "penguins"}, {"point": 0}]
    assert claims.sweep("one-vs-all", (0, 40), cases, **VALUES) == []


# Two runs side by side


def right_counts(seen, part):
    return [book.hits(*getattr(book, part)).sum() for book in map(Textbook, sides(seen))]


def held_out_costs(seen):
    return [book.loss(*book.test) for book in map(Textbook, sides(seen))]


@said(
    "(From zeros, no gradient has reached the units: they have not moved"
    "|Equal units get equal gradients, so on the left they act as one). "
    "On the right they differ(, and get more points right|, but that has not been enough|)."
)
def _(seen, zeros, outcome):
    left, right = map(Textbook, sides(seen))
    first, gradient = left.matrices[0], Textbook(sides(seen)[0], left.gradient).matrices[0]
    alike = (first == first[0]).all() and np.allclose(gradient, gradient[0])
    still = zeros.startswith("Equal") or not first.any()
    lead = np.diff(right_counts(seen, "training"))[0]
    fared = lead > 0 if "more" in outcome else not outcome or lead < max(0.031 * left.m, 4)
    return alike and still and np.ptp(right.matrices[0], axis=0).any() and fared


@said(
    "On the left the units start alike, and on the right they do not. "
    "What will training make of each?"
)
def _(seen):
    left, right = (Textbook(side).matrices[0] for side in sides(seen))
    return not np.ptp(left, axis=0).any() and np.ptp(right, axis=0).any()


def test_symmetry():
    cases = [{"hidden": (2,)}, {"activation": "relu"}, {"activation": "linear"}]
    values = VALUES | {"hidden": [(2,), (5,), (3, 3)], "batch": [0, 150]}
    assert claims.sweep("symmetry", (0, 1, 500), cases, **values) == []


@said("Both learn from the filled points only. The hollow ones are the test.")
def _(seen):
    return len(plane_in(seen.run).view.test.colours) > 0


@said(
    "The left run overfits: it does better on its training points, "
    "and worse on the hollow test points."
)
def _(seen):
    trained, tested = (np.diff(right_counts(seen, part))[0] for part in ("training", "test"))
    return trained < -2 and tested > 2 and np.diff(held_out_costs(seen))[0] < 0


@said(
    "The left run fits its training points better, but is too sure of itself: "
    "its test cost is # against #."
)
def _(seen, *written):
    costs = held_out_costs(seen)
    quoted = np.allclose(list(map(value_of, written)), costs, rtol=0.01, atol=0.006)
    return quoted and costs[0] > costs[1] and np.diff(right_counts(seen, "training"))[0] < -2


@said("The left run does better on the training points and on new ones: the right one underfits.")
def _(seen):
    trained, tested = (np.diff(right_counts(seen, part))[0] for part in ("training", "test"))
    return trained < -2 and tested < -2 and np.diff(held_out_costs(seen))[0] > 0


def test_overfitting():
    cases = [{"dataset": "spiral"}, {"points": 40}, {"l2": 30}]
    values = VALUES | {"batch": [0, 40]}
    assert claims.sweep("overfitting", (0, 500), cases, **values) == []


def is_so(seen, rate, words):
    book = Textbook(seen)
    step, now = seen.run.settings.rate * book.gradient, book.cost
    with np.errstate(all="ignore"):
        *between, after = (
            Textbook(seen, book.theta - t * step).cost for t in np.linspace(0, 1, 61) ** 2
        )
    crosses = min(between) < min(now, after)
    if counts := re.fullmatch(r"(\d+) of (\d+) units are dead, off at every point", words):
        off = np.hstack(book.sums(book.training[0])[:-1]).max(axis=0) <= 0
        holds = seen.run.settings.activation == "relu" and (off.sum(), len(off)) == tuple(
            map(int, counts.groups())
        )
    elif counts := re.fullmatch(r"J has risen in (\d+) of the last (\d+) epochs", words):
        costs = recent_costs(seen, counts[2])
        holds = (costs[1:] > costs[:-1] * (1 + 1e-6)).sum() == int(counts[1])
    else:
        holds = {
            "the next step overflows": not after < 1e30 or abs(step).max() > 1e29,
            "the step leaps the valley, and lands higher up": crosses and after > now,
            "the step goes uphill": after > now,
            "the step crosses the valley, but lands lower": crosses and after < now,
            "the step goes downhill": after < now,
            "J hardly moves": abs(after - now) <= 1e-4 * now,
        }[words]
    return holds and about(rate, seen.run.settings.rate) and seen.run.settings.optimiser != "lbfgs"


@claims.oracle(rf"At α = {NUMBER}, (.*)\. At α = {NUMBER}, (.*)\.")
def _(seen, *parts):
    return all(map(is_so, sides(seen), parts[::2], parts[1::2]))


@said("Each run is about to take one step, with α = # and α = #. Where will each land?")
def _(seen, *rates):
    return all(about(rate, s.run.settings.rate) for rate, s in zip(rates, sides(seen), strict=True))


def test_a_high_rate():
    cases = [{"optimiser": "lbfgs"}, *({"activation": name} for name in G)]
    cases += [
        {"activation": "leaky_relu", "dataset": "triangle"},
        {"activation": "relu", "rate": 30},
    ]
    assert claims.sweep("high-rate", (0, 1, 2, 8, 41, 121), cases, **VALUES) == []


# The hidden layer


def grid_is_straight(seen):
    grid = warp_in(seen.run).grid
    return abs(np.diff(grid, 2)).max() < 1e-6 * (1 + abs(grid).max())


@said("Linear units cannot bend the plane: the grid stays straight. Cutting straight gets # right.")
def _(seen, right):
    return grid_is_straight(seen) and gets_right(seen, right)


@said(
    "The hidden units have bent the plane so that one straight cut gets every training point right."
)
def _(seen):
    one_cut = seen.demo.network.sizes[-1] == 1
    return one_cut and not grid_is_straight(seen) and gets_right(seen, "100%")


@said(
    "(The hidden units bend the plane, and the output can only cut it"
    "|The output can only cut) straight. That gets # right."
)
def _(seen, words, right):
    return ("bend" not in words or not grid_is_straight(seen)) and gets_right(seen, right)


@said(
    "The output can only cut straight. That gets # right. What could the hidden units do to help?"
)
def _(seen, right):
    return gets_right(seen, right) and right != "100%"


def test_the_hidden_space():
    cases = [{"activation": "linear", "dataset": "blobs"}, {"init": "zeros"}, {"hidden": (1,)}]
    values = VALUES | {"hidden": [(2,), (5,), (3, 2)], "batch": [0, 100]}
    assert claims.sweep("hidden-space", (0, 20, 600), cases, **values) == []


# A hundred starts

claims.always("The same data and the same training, from 100 random starts. Click one to open it.")


def successes(seen):
    """Of each run, by its units."""
    found = {}
    for side in sides(seen):
        (inputs, labels), units = side.demo.data.training, side.run.settings.units
        first, second = np.split(side.run.state.thetas, [3 * units], axis=1)
        a = G[side.run.settings.activation](inputs @ first.reshape(100, 3, units))
        z = second[:, :1] + np.einsum("smu,su->sm", a, second[:, 1:])
        found[units] = ((z >= 0) == labels).all(axis=1).sum()
    return sorted(found.items())


@said("With # (unit|units) for three edges, no start succeeds. With #, # do. Click one to open it.")
def _(seen, few, _, many, won):
    return successes(seen) == [(int(few), 0), (int(many), int(won))]


@said("Spare units are spare chances: more starts get every point right. Click one to open it.")
def _(seen):
    (few, few_won), (many, many_won) = successes(seen)
    return many > few >= 3 and many_won > few_won + 5


@said("# would overflow, and stay at their last finite weights. Lower the learning rate.")
def _(seen, starts):
    return int(starts) <= (abs(seen.run.state.thetas).max(axis=1) > 1e6).sum()


def test_luck():
    cases = [{"units": 2}, {"activation": "linear", "rate": 3}]
    assert claims.sweep("luck", (0, 120), cases) == []

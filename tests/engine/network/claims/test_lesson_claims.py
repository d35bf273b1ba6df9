"""What the lessons on training say is true under every setting that they offer."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from lectern.engine.network.lessons import LAB
from lectern.engine.plots.controls import Edit
from tests.engine.claims import value_of
from tests.engine.network.claims.by_hand import squares
from tests.engine.network.claims.oracles import (
    NUMBER,
    VALUES,
    G,
    Textbook,
    about,
    circled,
    gets_right,
    is_coding,
    name_of,
    net_of,
    recent_costs,
    sides,
    with_training_oracles,
)
from tests.engine.network.claims.sweep import Net
from tests.engine.network.drawn import plane_in, warp_in

claims = with_training_oracles()
said = claims.said
SQUARE = np.c_[np.ones(2000), np.random.default_rng(0).uniform(0, 4, (2000, 2))]
OUTSIDE = {
    "x₁ < 0.5": SQUARE[:, 1] < 0.5,
    "x₂ < 0.5": SQUARE[:, 2] < 0.5,
    "x₁ + x₂ > 4": SQUARE[:, 1] + SQUARE[:, 2] > 4,
}
SLOPES = {"left": 0, "bottom": 90, "long": 45}  # of the edges' normals, in degrees


def opened(name, **changes):
    return Stage.open(LAB, LAB.lesson(name), changes)


# The triangle


def off_edge(seen, edge):
    """By how many degrees each unit's line is turned from it."""
    slopes = Textbook(seen).matrices[0][:, 1:3] / seen.demo.examples.inputs.spread.T
    return abs((np.degrees(np.arctan2(slopes[:, 1], slopes[:, 0])) - SLOPES[edge] + 90) % 180 - 90)


@said(
    "Each ReLU unit g is off on one side of (its dashed|a) line, and the output σ is a sigmoid. "
    "Where will training move the lines?"
)
def _(seen, which):
    settings = seen.run.settings
    lined = Textbook(seen).matrices[0][:, 1:].any(axis=1).all()
    drawn = which == "a" or plane_in(seen.run).switches
    return settings.activation == "relu" and not settings.features and drawn and lined


@said(
    "The units g are ReLU, and the output σ is a sigmoid. A unit whose weights are "
    "all 0 has no line."
)
@said("From all zeros, no gradient reaches a ReLU unit, so none has a line. Start at random.")
def _(seen):
    book = Textbook(seen)
    still = not Textbook(seen, book.gradient).matrices[0].any()
    return still and not book.matrices[0].any() and not plane_in(seen.run).switches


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


@claims.oracle(
    r"Of (\d+) units, (?:(\d+) \w+ always off)?(?: and )?(?:(\d+) \w+ always on)?, "
    r"which leaves (\d) for three edges\. Try a new start(?:, or a spare unit)?\."
)
def _(seen, *written):
    book = Textbook(seen)
    z = book.sums(book.training[0])[0]
    off, on = z.max(axis=0) <= 0, z.min(axis=0) > 0
    counts = [len(off), off.sum(), on.sum(), (~off & ~on).sum()]
    return [int(each or 0) for each in written] == counts and counts[-1] < 3


@said("No unit's line runs along the (left|bottom|long) edge. Try a new start(|, or a spare unit).")
def _(seen, edge, _):
    return off_edge(seen, edge).min() > 19


@said("Noise has carried points over the edges: the true triangle gets #.")
def _(seen, share):
    (x1, x2), labels = seen.demo.examples.points.xy, seen.demo.examples.points.labels
    right = (((x1 < 0.5) | (x2 < 0.5) | (x1 + x2 > 4)) == labels)[~seen.demo.examples.held_out]
    return seen.run.settings.noise and about(share, 100 * right.mean())


@said("The penalty makes three steep ramps cost more than they would save. Lower λ.")
def _(seen):
    """Against the course's own solution, however steep it is made."""
    book, inputs = Textbook(seen), seen.demo.examples.inputs
    costs = []
    for gain in (1, 2, 4, 8):
        built = Textbook(seen, 0 * book.theta)
        edges = ((0.6, -1, 0), (0.6, 0, -1), (-3.85, 1, 1))
        built.matrices[0][:3] = [gain * inputs.weights(np.array(edge)) for edge in edges]
        built.matrices[1][0, :4] = -0.1 * gain**2, gain, gain, gain
        costs.append(built.cost)
    return min(costs) > book.cost


@said("At α = #, training has not come far enough. Raise the rate, or train for longer.")
def _(seen, rate):
    """The lucky start needs updates whose rates add up to over 200."""
    settings, m = seen.run.settings, Textbook(seen).m
    updates = seen.run.state.epoch * len(range(0, m, settings.batch or m))
    return about(rate, settings.rate) and settings.rate * updates < 200


@said("A loose tolerance of # has stopped the training. Lower it.")
def _(seen, tolerance):
    costs = recent_costs(seen, seen.demo.training.patience)
    return seen.run.verdict and np.ptp(costs) <= 2 * value_of(tolerance) > 2e-4


@said("Long steps at α = # have switched # (unit|units) off. Lower the rate.")
def _(seen, rate, killed, _):
    books = Textbook(seen, seen.frame.stage.seek(0).state.theta), Textbook(seen)
    before, now = ((book.sums(book.training[0])[0].max(axis=0) <= 0).sum() for book in books)
    return about(rate, seen.run.settings.rate) and now - before == int(killed)


@said("Steps at α = # are too long: they overshoot. Lower the rate.")
def _(seen, rate):
    costs = seen.run.history["cost"]
    return about(rate, seen.run.settings.rate) and (costs[1:] > 1.01 * costs[:-1]).any()


@said("No triangle this time")
def _(seen):
    book = Textbook(seen)
    return book.hits(*book.training).mean() < 0.97 and seen.run.verdict


@said("One unit, one edge", "Three ramps, one bowl")
def _(seen):
    angles = [off_edge(seen, edge) for edge in SLOPES]
    return sorted(map(np.argmin, angles)) == [0, 1, 2] and max(map(min, angles)) < 21


@said("threshold #")
def _(seen, threshold):
    return abs(value_of(threshold) + Textbook(seen).matrices[1][0, 0]) < 0.0051


@claims.term(r"\(?(\S+?)\)?a_1\+.*")
def _(seen, _):
    """Where h = ½, the ramps with these weights add up to the threshold."""
    bias, *weights = Textbook(seen).matrices[1][0]
    written = re.findall(rf"{NUMBER}\)? \\, a_", seen.frame.caption.formula)
    return -bias if all(map(about, written, weights)) and len(written) == len(weights) else np.inf


@claims.term(r"a_(\d)")
def _(seen, unit):
    bias, *weights = Textbook(seen).matrices[1][0]
    return -bias / weights[int(unit) - 1]


@claims.term("h")
def _(seen):
    """At the circled point, where the formula is about one."""
    worked = (
        re.search(r"h = (?!½)", seen.frame.caption.formula)
        and seen.frame.stage.lesson.name != "triangle"
    )
    return net_of(seen).h if worked else None


@claims.term(r"σ\([ΘW]\^.*g\(.*")
def _(seen):
    """The network as a rule, for any x."""


claims.names(
    "3 neurons, 3 edges", "A sum of ramps", "=", "The ramps, and their sum", "Build it by hand",
    "From a lucky start, each of three ReLU units learns one edge of the triangle.",  # see below
    "Three lines and an OR make a triangle, unless the units are linear.",  # likewise
)  # fmt: skip
claims.symbols(r"\\text\{(?:at|where)\}", r"[Θb]_\{10?\}.*a_j")


def test_the_triangle():
    cases = [{"rate": 1.5}, {"hidden": (2,)}, {"lines": "none"}, *({"seed": s} for s in range(5))]
    cases += [{"beside": "ramps"}, {"beside": "network"}, {"noise": 0.3}]
    cases += [changes for changes, _ in BLAME]
    values = VALUES | {"batch": [0, 150], "points": [30, 200]}
    assert claims.sweep("triangle", (0, 30, 2000), cases, **values) == []


BLAME = [
    ({"l2": 30}, "Lower λ"),
    ({"rate": 0.0001}, "Raise the rate"),
    ({"rate": 0.05}, "Raise the rate"),
    ({"rate": 1.5}, "Lower the rate"),
    ({"rate": 3}, "Lower the rate"),
    ({"init": "zeros"}, "Start at random"),
    ({"tolerance": 0.1}, "loose tolerance"),
    ({"hidden": (8,)}, "always off and"),
]


@pytest.mark.parametrize(("changes", "advice"), BLAME)
def test_advice_names_the_setting_that_spoilt_the_lucky_start(changes, advice):
    assert advice in frame_of(opened("triangle", **changes).seek(2000)).caption.sentence


@said("The exact solution")
def _(seen):
    on = Textbook(seen).sums(SQUARE)[0] > 0
    return gets_right(seen, "100%") and (list(OUTSIDE.values()) == on.T).all()


@said("Edge #")
def _(seen, unit):
    return seen.run.state.phase == f"edge {unit}"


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
    "One weight for each input, and a bias. They are all that the unit can learn.",
    "Multiply each input by its weight, and add. The sum can be any number.",
)
claims.names(
    "One logistic unit", "A weighted sum and a sigmoid draw one straight line.", "The input x",
    "The weights (θ|w)", "The weighted sum z", r"The sigmoid g\(z\)", "Its line",
    "Learning (θ|w and b)",
)  # fmt: skip


@claims.oracle(r"The sigmoid squeezes z between 0 and 1: h is the probability of class (\S+)\.(.*)")
def _(seen, name, coding):
    return name == seen.demo.examples.points.classes[1] and is_coding(seen, coding)


@said("(z|h) = #")
def _(seen, name, value):
    z = circled(seen)[0][0] @ seen.run.state.theta
    return about(value, z if name == "z" else expit(z))


def one_unit(seen):
    """Its g is the sigmoid. With w and b, x has no 1 in front."""
    net, theta, apart = net_of(seen), seen.run.state.theta, seen.run.settings.notation == "wb"
    net.activation, z = "sigmoid", theta @ net.x
    net.more |= {"x": net.x[apart:], "w": theta[1:], "b": theta[0], "z": z}
    net.more |= {f"{letter}_{j}": theta[j] for letter in "θw" for j in range(3)}
    if seen.run.state.phase == "line":  # any point on it
        along = np.array([-theta[2], theta[1]]) - theta[0] * theta[1:] / (
            theta[1:] @ theta[1:] or 1
        )
        net.more |= {"x_1": along[0], "x_2": along[1]}
    return net


claims.nets["unit"] = one_unit


@said(
    "The unit sees the circled point's two (standardised |)coordinates"
    "(, and a 1 for the bias|). Click any point."
)
def _(seen, standardised, _):
    x = Textbook(seen).training[0][:, 1:]
    return np.allclose(x.std(axis=0), 1) == bool(standardised) and x.shape[1] == 2


@said(
    "Do the same for every point of the plane. "
    "(h passes ½ where z = 0, on a straight line|With both weights at 0, h is the same everywhere)."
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


def test_classes_named_1_and_2_are_not_taken_for_y(parted_table):
    for lesson, step in (("unit", 3), ("cost", 2), ("backprop", 4)):
        sentence = frame_of(opened(lesson, source=parted_table).seek(step)).caption.sentence
        assert sentence.endswith("y = 1 stands for class 2, and y = 0 for class 1.")
    assert claims.sweep("unit", (3,), [{"source": parted_table}], **VALUES) == []


claims.names(
    "One-vs-all", "From three classes on, each has its own output, and the largest wins.",
    "Each class against the rest", "One output is enough",
)  # fmt: skip


@said("# classes, # outputs")
def _(seen, *counts):
    return {*map(int, counts)} == {len(seen.demo.examples.points.classes), len(at_circled(seen))}


@claims.oracle(rf"(?:class )?(\w+):  h = {NUMBER}")
def _(seen, name, h):
    outputs = at_circled(seen)
    names = seen.demo.examples.points.classes[-len(outputs) :]
    return abs(outputs[names.index(name)] - float(h)) < 0.0051


@claims.oracle(r"Two classes need just one output: h is the probability of class (\S+)\.(.*)")
def _(seen, name, coding):
    one = len(at_circled(seen)) == 1
    return one and name == seen.demo.examples.points.classes[1] and is_coding(seen, coding)


@said("sum = #")
def _(seen, total):
    return abs(at_circled(seen).sum() - value_of(total)) < 0.0051


@claims.term(r"h\(x\)")
def _(seen):
    return at_circled(seen)


@claims.term(r"\\sum_k ?h_k")
def _(seen):
    return at_circled(seen).sum()


@claims.term(r"\\arg\\max_k ?h_k")
def _(seen):
    name = seen.demo.examples.points.classes[at_circled(seen).argmax()]
    return float(name) if name.isdigit() else at_circled(seen).argmax()


@claims.term(r"\\text\{(Adelie|Chinstrap|Gentoo)\}")
def _(seen, name):
    return seen.demo.examples.points.classes.index(name)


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


def test_one_vs_all(parted_table):
    cases = [{"source": parted_table}, {"loss": "softmax"}, {"dataset": "penguins"}, {"point": 0}]
    assert claims.sweep("one-vs-all", (0, 40), cases, **VALUES) == []


# Two runs side by side


def right_counts(seen, part):
    return [book.hits(*getattr(book, part)).sum() for book in map(Textbook, sides(seen))]


@said(
    "(From zeros, no gradient has reached the units: they have not moved"
    "|Equal units get equal gradients, so on the left they act as one). "
    "On the right( they differ(, and get more points right|, but that has not been enough|)"
    "|, (the penalty has pulled|training has brought) (them all|some) together)."
)
def _(seen, zeros, _, outcome, cause, merged):
    left, right = map(Textbook, sides(seen))
    first, gradient = left.matrices[0], Textbook(sides(seen)[0], left.gradient).matrices[0]
    alike = (first == first[0]).all() and np.allclose(gradient, gradient[0])
    still = zeros.startswith("Equal") or not first.any()
    lead = np.diff(right_counts(seen, "training"))[0]
    if merged:
        penalised = bool(right.settings.l2 or right.settings.l1) == ("penalty" in cause)
        kinds, units = distinct(right), len(first)
        return (
            alike
            and still
            and penalised
            and (1 < kinds < units if merged == "some" else kinds == 1)
        )
    fared = lead > 0 if "more" in outcome else not outcome or lead < max(0.031 * left.m, 4)
    return alike and still and distinct(right) == len(first) and fared


@said(
    "On the left the (ReLU|leaky ReLU|sigmoid|tanh|linear) units start alike, and on "
    "the right they do not. "
    "What will training make of each?"
)
def _(seen, name):
    left, right = (Textbook(side).matrices[0] for side in sides(seen))
    return not np.ptp(left, axis=0).any() and np.ptp(right, axis=0).any() and name == name_of(seen)


def distinct(book):
    """Rows that print alike are not, and nor are those a last digit apart."""
    rows = book.matrices[0]
    return sum(
        all(abs(row - rows[:i]).max(axis=1, initial=0) > 0.001) for i, row in enumerate(rows)
    )


@said("# distinct (unit|units), #")
def _(seen, units, _, right):
    return int(units) == distinct(Textbook(seen)) and gets_right(seen, right)


@said("(All zeros|Random|Given weights)")
def _(seen, start):
    side = [run.name for run in seen.frame.runs].index(start)
    theta = seen.frame.stage.runs[side].state_at(0).theta
    given = tuple(theta) == seen.frame.runs[side].settings.weights
    return start == ("Given weights" if given else "Random" if theta.any() else "All zeros")


@pytest.mark.parametrize(
    ("changes", "name"),
    [({"weights": [*range(13)]}, "Given weights"), ({"init": "zeros"}, "All zeros")],
)
def test_a_start_that_is_not_random_is_not_called_so(changes, name):
    frame = frame_of(opened("symmetry", **changes))
    assert [run.name for run in frame.runs] == ["All zeros", name]


claims.names(
    "Zero or random start", "Does it matter whether the units start alike?",
    "Breaking the symmetry",
)  # fmt: skip


def test_symmetry():
    cases = [{"hidden": (2,)}, {"activation": "relu"}, {"activation": "linear"}, {"l2": 10}]
    values = VALUES | {"hidden": [(2,), (5,), (3, 3)], "batch": [0, 150]}
    assert claims.sweep("symmetry", (0, 1, 500), cases, **values) == []


@said("Both learn from the filled points only. The hollow ones are the test.")
def _(seen):
    return len(plane_in(seen.run).view.test.colours) > 0


def faults_of(seen):
    """Whether each run overfits, and whether it underfits, by looser marks than the lesson's."""
    books = [*map(Textbook, sides(seen))]
    trained, tested = (
        [b.hits(*getattr(b, part)).mean() for b in books] for part in ("training", "test")
    )
    for i, book in enumerate(books):
        over = trained[i] > tested[i] + 0.07 and book.loss(*book.test) > 2 * book.loss(
            *book.training
        )
        behind = trained[i] < trained[1 - i] and tested[i] < tested[1 - i]
        yield {
            "overfits": over,
            "underfits": behind and book.settings.l2 > books[1 - i].settings.l2,
        }


FIT = r"(overfits|underfits|gets)(?:, with|: λ holds it to)? "
FIT += rf"{NUMBER} in training and {NUMBER} in test"


@claims.oracle(rf"The left run {FIT}\. The right one {FIT}\.")
def _(seen, *said):
    runs = zip(map(Textbook, sides(seen)), faults_of(seen), (said[:3], said[3:]), strict=True)
    return all(
        faults.get(verb, True)
        and book.gets(value_of(trained) / 100, *book.training)
        and book.gets(value_of(tested) / 100, *book.test)
        for book, faults, (verb, trained, tested) in runs
    )


@claims.oracle(r"(?i)(over|under)fitting(?: and (over|under)fitting)?")
def _(seen, *kinds):
    found = list(faults_of(seen))
    return all(any(each[f"{kind.lower()}fits"] for each in found) for kind in kinds if kind)


claims.names(
    "Overfitting and λ", "Training and test", "Cost on the test points",
    "A large network can learn the noise too. λ holds its weights down, perhaps too far.",
)  # fmt: skip


@claims.term(r"\\text\{cost\}\+\\frac\{λ\}\{2m\}\\sum ?[ΘW]\^2(\+.*λ_1.*)?")
def _(seen, l1):
    book = Textbook(seen)
    return book.cost if l1 or not book.settings.l1 else -1


@claims.term(r"\[b\^\{\[1\]\}W\^\{\[1\]\}\]")
def _(seen):
    return Textbook(seen).matrices[0]


@claims.term(r"\\sum ?[ΘW]\^2")
def _(seen):
    return squares(Textbook(seen).matrices)


def test_overfitting_is_not_seen_in_the_first_epochs_and_a_large_penalty_underfits():
    stage = opened("overfitting", l2=30)
    assert {frame_of(stage.seek(epoch)).caption.title for epoch in range(6)} == {
        "Training and test"
    }
    assert "right one underfits" in frame_of(stage.seek(500)).caption.sentence
    assert frame_of(opened("overfitting").seek(500)).caption.title == "Overfitting"


def test_overfitting():
    cases = [{"dataset": "spiral"}, {"points": 40}, {"l2": 30}, {"l1": 3}]
    values = VALUES | {"batch": [0, 40]}
    assert claims.sweep("overfitting", (0, 1, 500), cases, **values) == []


def is_so(seen, rate, words):
    book = Textbook(seen)
    step, now = seen.run.settings.rate * book.gradient, book.cost
    with np.errstate(all="ignore"):
        *between, after = (
            Textbook(seen, book.theta - t * step).cost for t in np.linspace(0, 1, 61) ** 2
        )
    crosses = min(between) < min(now, after)
    if counts := re.fullmatch(r"(\d+) of (\d+) ReLU units are dead, off at every point", words):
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


claims.names(
    "A high learning rate", "Both steps set off downhill. Does the longer one get lower?",
    "The length of a step", "J along the next step", "length of the step, α", "times the step",
    "now", "next", "higher or lower?",
)  # fmt: skip
claims.symbols(r"\?", r"\\text\{overflow\}")


@said("Too long a step")
def _(seen):
    def overshoots(side):
        book, costs = Textbook(side), side.run.history["cost"]
        step = side.run.settings.rate * book.gradient
        ahead = [Textbook(side, book.theta - t * step).cost for t in np.linspace(0, 1, 21) ** 2]
        return (np.diff(costs) > 0).any() or not ahead[-1] <= min(ahead)

    return any(map(overshoots, sides(seen)))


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
    return (
        one_cut
        and not is_separable(seen)
        and not grid_is_straight(seen)
        and gets_right(seen, "100%")
    )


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


@said(
    "A straight line parts these classes already, so no bending is needed. The "
    "network gets # right."
)
def _(seen, right):
    return is_separable(seen) and gets_right(seen, right)


def is_separable(seen):
    inputs, labels = Textbook(seen).training
    sides = (1 - 2 * labels)[:, None] * inputs[:, :3]
    return linprog(np.zeros(3), sides, -np.ones(len(labels)), bounds=(None, None)).success


claims.names(
    "What the hidden layer sees", "How can an output that cuts straight draw a curved boundary?",
    "The input plane", "Warping", "x₁ fixed", "x₂ fixed",
)  # fmt: skip


@claims.oracle(r"The last hidden layer: (.*)")
def _(seen, name):
    return name == name_of(seen) and seen.run.settings.warp == 1


@claims.oracle(r"(\d+)% of the way|a flat view of its (\d+) units")
def _(seen, share, units):
    settings = seen.run.settings
    return (
        int(units) == settings.hidden[-1] if units else abs(int(share) - 100 * settings.warp) < 0.51
    )


def test_the_hidden_space(parted_table):
    cases = [{"source": parted_table}, {"dataset": "blobs"}]
    cases += [{"activation": "linear", "dataset": "blobs"}, {"init": "zeros"}, {"hidden": (1,)}]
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


claims.names(
    "Luck of the start", "Success can depend on the start. Do spare units improve the odds?",
    "100 starts", "Starts at 100%, by epoch", "bright: every point right",
)  # fmt: skip
claims.nets["luck"] = lambda seen: Net([])


@said("# of 100 reach 100%")
def _(seen, won):
    return (seen.run.settings.units, int(won)) in successes(seen)


@claims.term(r"P\(\\text\{all points right\}\\mid\\text\{(\d) (.*) units?\}\)")
def _(seen, units, name):
    return dict(successes(seen))[int(units)] / 100 if name == name_of(seen) else -1


def test_luck():
    cases = [{"units": 2}, {"units": 3}, {"activation": "linear", "rate": 3}]
    assert claims.sweep("luck", (0, 120), cases) == []

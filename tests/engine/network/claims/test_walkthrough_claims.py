"""What is said of a forward pass, of backpropagation, and of the recipe that holds both."""

import re
from dataclasses import replace

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from tests.engine import equations
from tests.engine.claims import value_of
from tests.engine.lecture.scenes import stage_of
from tests.engine.network.claims.oracles import (
    LOSSES,
    NUMBER,
    SLOPES,
    VALUES,
    G,
    Textbook,
    about,
    are_the_units,
    batch,
    circled,
    is_coding,
    name_of,
    net_of,
    over_the_batch,
    with_training_oracles,
)
from tests.engine.network.claims.secants import SECANTS, Secants, difference
from tests.engine.network.claims.sweep import Net
from tests.engine.network.drawn import diagram_in, plane_in

claims = with_training_oracles()
said = claims.said
claims.always(
    "The output's error says how fast this point's cost grows with the output's z.",
    "The recipe draws every weight from [−ε, ε]. These weights came another way.",
)


def result(seen):
    return re.findall(r"\\lit\{([^{}]*)\}", seen.frame.caption.formula)[-1]


@claims.oracle(r"There are L = (\d+) layers\. Layer j has sⱼ units, not counting its \+1, .*")
@claims.oracle(r"The input is layer 0, and the output layer L = (\d+)\. Layer j has n\[j\] .*")
def _(seen, layers):
    apart = seen.run.settings.notation == "wb"
    parts = ([T[:, 1:], T[:, :1]] if apart else [T] for T in Textbook(seen).matrices)
    shapes = ["{} × {}".format(*part.shape) for each in parts for part in each]
    written = re.findall(r"\\lit\{(.*?)\}", seen.frame.caption.formula)
    return int(layers) == len(seen.run.settings.hidden) + 2 - apart and written == shapes


def is_named(seen, words):
    """Whether they name the activation of the layer in hand."""
    settings = seen.run.settings
    if seen.run.state.layer <= len(settings.hidden) + 1:
        return words == f"g is {name_of(seen)}"
    return words == (
        "the outputs are a softmax" if settings.loss == "softmax" else "σ is the sigmoid"
    )


@claims.oracle(
    r"The circled point (is standardised, and )?enters as layer (?:0\.|1, under a bias .*)"
)
def _(seen, standardised):
    return np.allclose(circled(seen)[0][0, 1:3], plane_in(seen.run).circled) != bool(standardised)


@claims.oracle(r"Row 1 of (?:Θ⁽¹⁾|W\[1\]) holds the weights into unit 1\. Its .*, and (.*)\.")
def _(seen, named):
    book, (x, _) = Textbook(seen), circled(seen)
    a = G[book.settings.activation](book.sums(x)[0]) if book.settings.hidden else book.outputs(x)
    return about(result(seen), a[0, 0]) and is_named(seen, named)


@claims.oracle(r"Each unit takes a weighted sum of the layer before, and (.*)\.")
def _(seen, name):
    return is_named(seen, name)


@claims.oracle(
    r"Here (.*)\. (The largest output wins|h ≥ ½|h < ½), so the network says class (.*), (\w+)ly\."
)
def _(seen, named, why, name, verdict):
    x, label = circled(seen)
    z = Textbook(seen).sums(x)[-1][0]
    guess = z.argmax() if len(z) > 1 else int(z[0] >= 0)
    reason = "The largest output wins" if len(z) > 1 else ("h < ½", "h ≥ ½")[guess]
    wanted = (
        reason,
        seen.demo.examples.points.classes[guess],
        ("wrong", "right")[int(guess == label[0])],
    )
    return (why, name, verdict) == wanted and is_named(seen, named)


@claims.oracle(
    rf"How wrong h is for this point\. Over all {NUMBER} training points?, J = {NUMBER}\.(.*)"
)
def _(seen, m, cost, coding):
    book = Textbook(seen)
    own = about(result(seen), book.loss(*circled(seen)))
    return own and is_coding(seen, coding) and value_of(m) == book.m and about(cost, book.cost)


@claims.oracle(r"A weight's slope is the δ where its edge ends, times the a where it starts\.")
def _(seen):
    """Against a secant of the circled point's own cost, where that is smooth."""
    focus, costs = diagram_in(seen.run).focus, []
    for shift in (1e-7, 0, -1e-7):
        book = Textbook(seen, seen.run.state.theta.copy())
        book.matrices[focus.matrix][focus.row, focus.column] += shift
        costs.append(book.loss(*circled(seen)))
    above, below = np.diff(costs) / -1e-7
    smooth = np.isclose(above, below, rtol=1e-3, atol=1e-4) and costs[1] < 1e3
    factors = re.findall(NUMBER, seen.frame.caption.formula.split(" = ")[2])
    multiplies = np.isclose(np.prod([*map(value_of, factors)]), value_of(result(seen)), 0.5, 0.01)
    return multiplies and (not smooth or about(result(seen), above))


@said(
    "The error flows back through (W|Θ, and the bias unit's entry is dropped). "
    "(A unit that was off has g′ = 0: its gate is shut|Each unit scales it by its slope g′)."
)
def _(seen, through, gate):
    book, layer, focus = Textbook(seen), seen.run.state.layer, diagram_in(seen.run).focus
    slopes = SLOPES[book.settings.activation](book.sums(circled(seen)[0])[layer - 2][0])
    shut = "shut" not in gate or (
        (slopes == 0).any() and not focus.errors[layer - 1][slopes == 0].any()
    )
    struck = (r"\cancel" in seen.frame.caption.formula) == (through != "W")
    return shut and struck and np.allclose(focus.gates[layer - 1], slopes)


@claims.oracle(r"(The circled point|Each point of the batch) adds its error times its input.*")
def _(seen, who):
    inputs = Textbook(seen).training[0][batch(seen)]
    return (inputs == circled(seen)[0]).all(axis=1).any() == (who == "The circled point")


@claims.oracle(r"The mean over the batch(, plus the penalty's slope,)? (is|estimates) the slope .*")
def _(seen, penalty, verb):
    book, layer = Textbook(seen), seen.run.state.layer
    if bool(penalty) != bool(book.settings.l2 or book.settings.l1):
        return False
    if verb == "estimates":
        return len(batch(seen)) < book.m
    D = Textbook(seen, book.gradient).matrices[layer - 1]
    return np.allclose(diagram_in(seen.run).focus.numbers, D)


@claims.oracle(
    r"(Every weight steps|The slopes are bent|The solid boundary is the new one).*\. "
    r"(?:The whole update (lowers|raises) J|J hardly changes)\."
)
@np.errstate(all="ignore")
def _(seen, opening, change):
    book, settings = Textbook(seen), seen.run.settings
    theta = seen.demo.training.updated(seen.run.state, batches=1)[0]
    if settings.optimiser == "descent" and len(batch(seen)) == book.m:
        theta = book.theta - settings.rate * book.gradient
    after = Textbook(seen, theta).cost
    if "solid" in opening and not about(result(seen), after):
        return False
    hardly = np.isclose(after, book.cost, rtol=2e-5, atol=0)
    return {"lowers": after < book.cost, "raises": after > book.cost, None: hardly}[change]


@claims.oracle(
    r"(\d+) features make \1 inputs, and (\d+) classes (?:need one|get (\d+)) "
    r"outputs?\. It has (.*)\."
)
def _(seen, features, classes, outputs, units):
    matrices, found = Textbook(seen).matrices, len(seen.demo.examples.points.classes)
    inputs = int(features) == 2 + len(seen.run.settings.features) == matrices[0].shape[1] - 1
    return (
        are_the_units(seen, units)
        and inputs
        and int(classes) == found
        and int(outputs or 1) == len(matrices[-1])
    )


@claims.oracle(r"Every weight is drawn from \[−ε, ε\], so that no two units start alike\.")
def _(seen):
    written = re.findall(r"\\lit\{(.*?)\}", seen.frame.caption.formula)
    for matrix, epsilon in zip(Textbook(seen).matrices, written, strict=True):
        reach = np.sqrt(6 / (sum(matrix.shape) - 1))
        alike = len(np.unique(matrix, axis=0)) < len(matrix)
        if alike or abs(matrix).max() > reach or not about(epsilon, reach):
            return False
    return True


@claims.oracle(rf"J says how wrong h is, over all {NUMBER} examples\.")
def _(seen, m):
    return value_of(m) == Textbook(seen).m and about(result(seen), Textbook(seen).cost)


@claims.oracle(rf"Every example's δ flows back, and the sums give all {NUMBER} slopes of J\.")
def _(seen, n):
    gradient = Textbook(seen).gradient
    first = re.search(r"\[r\] (\S+)", seen.frame.caption.formula)[1]
    return value_of(n) == len(gradient) and about(first, gradient[0])


@claims.oracle(rf"The secants agree with (?:D|dθ), (?:so .* trusted|but kinks leave {NUMBER} .*)\.")
def _(seen, kinks):
    secants = Secants(seen, 1e-4)
    return secants.difference < 1e-5 and secants.kinks.sum() == value_of(kinks or "0")


@claims.oracle(r"At ε = 0\.0001, the secants and (?:D|dθ) differ\.")
def _(seen):
    return Secants(seen, 1e-4).difference >= 1e-5


@claims.oracle(rf"It computes J {NUMBER} times for one gradient, .*")
def _(seen, times):
    return value_of(times) == 2 * len(seen.run.state.theta)


@claims.oracle(r"Each example goes through (.*) to its h\. This is the circled one\.")
def _(seen, units):
    return are_the_units(seen, units)


claims.names(
    "Forward pass", "A prediction is a matrix product and a function, layer after layer.",
    "Backpropagation", "The output's error flows backwards, and gives every weight its slope.",
    "The notation", "The input", "One unit, one row", "The cost", "The chain rule on one edge",
    "What the update did", "The recipe", "Choose an architecture", "Turn the check off",
    "Choose an architecture, then take six steps from a random start towards a minimum.",
    "1. Start at random", "2. Propagate forward", "3. Compute the cost", "4. Backpropagate",
    "5. Check the gradient", "6. Minimise J", "Architecture", "1  Random start", "3  Cost J",
    "2  Forward pass", "4  Backpropagation", "5  Gradient check", "6  Minimise J", "now off",
    "The data", "weight", "secant", "Secants against (D|dθ)", "on the line, they agree",
    "Passes for one gradient", "The start, in [−ε, ε]",
)  # fmt: skip


@said("(Forward|Backward) pass, layer #")
def _(seen, way, layer):
    state, from_0 = seen.run.state, seen.run.settings.notation == "wb"
    return int(layer) == state.layer - from_0 and (way == "Forward") == (state.phase == "forward")


@claims.oracle(r"(Summing over the batch,|The gradient,|The update of) \D+[⁽\[](.)[⁾\]].*")
def _(seen, step, matrix):
    phase = {"Summing": "sum", "The gra": "gradient", "The upd": "update"}[step[:7]]
    return (phase, value_of(matrix)) == (seen.run.state.phase, seen.run.state.layer)


@said("lit edges: for the whole batch")
def _(seen):
    state, shown = seen.run.state, diagram_in(seen.run).focus.numbers
    sums, slopes = over_the_batch(seen)
    wanted = {"sum": sums, "gradient": slopes}.get(state.phase) or updated(seen)
    return np.allclose(shown, wanted[state.layer - 1], atol=1e-6)


@said("dashed: before; solid: after")
def _(seen):
    plane, inputs = plane_in(seen.run), seen.demo.examples.inputs
    after = Textbook(seen, np.concatenate([each.ravel("F") for each in updated(seen)]))

    def follows(book, curves):
        z, whole = (
            book.sums(inputs.of(xy))[-1] for xy in (np.hstack(curves), plane.view.extent.grid(9))
        )
        return np.median(abs(z)) <= 0.05 * np.ptp(whole)

    pairs = (Textbook(seen), plane.former), (after, plane.boundary)
    smooth = after.sizes[-1] == 1 and after.settings.activation != "step"
    return all(follows(book, curves) for book, curves in pairs if smooth and len(curves))


@said("(Gradient check|Backpropagation): #")
def _(seen, way, passes):
    return value_of(passes) == (2 if way == "Backpropagation" else 2 * len(seen.run.state.theta))


def updated(seen):
    """The matrices after the first batch. Only plain descent is worked out here."""
    book = Textbook(seen)
    if book.settings.optimiser != "descent":
        return Textbook(seen, seen.demo.training.updated(seen.run.state, batches=1)[0]).matrices
    pairs = zip(book.matrices, over_the_batch(seen)[1], strict=True)
    return [Theta - book.settings.rate * D for Theta, D in pairs]


@claims.term(r"([ΘWb])\^\{([(\[])(\d)[)\]]\}")
def _(seen, letter, bracket, number):
    """In an update, it is on the left of the arrow."""
    thetas = updated(seen) if seen.run.state.phase == "update" else Textbook(seen).matrices
    return Net(thetas).value(letter, "", bracket, number)


@claims.term(r"a\^\{\((\d)\)\}")
def _(seen, layer):
    """A layer gets its bias unit once it has been computed."""
    return net_of(seen).forward[1][int(layer)][int(layer != "1") :]


@claims.term(r"x")
def _(seen):
    return plane_in(seen.run).circled


@claims.term(r"\\frac\{x−μ\}\{s\}")
def _(seen):
    return circled(seen)[0][0, 1:3]


@claims.term(r"\\sum_k\((.*)\)", r"(−y\\log h.*)")
def _(seen, loss):
    return net_of(seen).cost if LOSSES[loss] == seen.run.settings.loss else -1


@claims.term(r"2\(h−y\)⊙h\(1−h\)")
def _(seen):
    net = net_of(seen)
    return 2 * (net.h - net.y) * net.h * (1 - net.h)


@claims.term(r"\\frac\{∂\\text\{cost\}\}\{∂[ΘW]_\{(\d+),?(\d+)\}\^\{.(\d).\}\}")
def _(seen, row, column, matrix):
    net = net_of(seen)
    return net.delta[int(matrix) + 1][int(row) - 1] * net.forward[1][int(matrix)][int(column)]


@claims.term(r"\\sum_i ?δ\^\{([(\[])(\d).\}(\(a\^\{.\d.\}\)\^T)?")
def _(seen, bracket, layer, times_a):
    Delta = over_the_batch(seen)[0][int(layer) - 1 - (bracket == "(")]
    return Delta if bracket == "(" else Delta[:, 1:] if times_a else Delta[:, 0]


@claims.term(r"(\\begin.*)\+\\text\{(\S+) more\}")
def _(seen, own, more):
    """The circled point's own term must be right, and then it is the whole sum."""
    net, j, first = net_of(seen), seen.run.state.layer, int(seen.run.settings.notation == "wb")
    wanted = equations.exactly(np.outer(net.delta[j + 1], net.forward[1][j][first:]))
    right = equations.holds(equations.evaluated(own), "=", wanted)
    counted = value_of(more) == len(batch(seen)) - 1
    return over_the_batch(seen)[0][j - 1][:, first:] if right and counted else np.inf


@claims.term(r"\\text\{the rest\}⊙g'\(z\^\{\((\d)\)\}\)")
def _(seen, layer):
    return net_of(seen).delta[int(layer)]


@claims.term(r"s_\{(\d)\}|n\^\{\[(\d)\]\}")
def _(seen, from_1, from_0):
    thetas = Textbook(seen).matrices
    return [thetas[0].shape[1] - 1, *map(len, thetas)][int(from_0 or int(from_1) - 1)]


@claims.term(r"ε\^\{.(\d).\}")
def _(seen, matrix):
    return np.sqrt(6 / (sum(Textbook(seen).matrices[int(matrix) - 1].shape) - 1))


@claims.term("D", "dθ", r"\\frac\{∂J\}\{∂θ\}")
def _(seen):
    return Textbook(seen).gradient


@claims.term(r"(?:2×)?([\d,]+)\\text\{ (parameters|passes)\}")
def _(seen, count, what):
    """Parameters are printed alone, or as half of the passes."""
    n = len(seen.run.state.theta)
    return 2 * n if value_of(count) == n * (1 + (what == "passes")) else -1


@claims.term(SECANTS)
def _(seen, floored):
    return difference(seen, Secants(seen, 1e-4), floored)


claims.symbols(
    r"(?:\\frac\{∂[^=]*\}\{∂[^=]*\}){2,3}",  # the chain, whose factors' product is checked
    r".*\^\{[(\[][jl].*", "ε", r"\\frac\{\\sqrt\{6\}\}.*",  # rules for any layer
    r".*−(?:αv|α\\frac\{\\hat.*|tH\^.*)",  # see the optimisers' rules
    r".*[⋯⋮].*[^}T]", r"\\text\{softmax\}_1.*",  # with terms left out
    r"\\text\{over the other .*\}",
)  # fmt: skip

WIDE = VALUES | {"hidden": [(), (1,), (4,), (3, 3), (9, 2)], "stride": ["forward", "backprop"]}
CASES = {
    "forward": [{"hidden": (), "loss": "softmax"}, {"dataset": "penguins"}, {"working": False}],
    "backprop": [
        {"rate": 30},
        {"l2": 30},
        {"rate": 1e-9},
        {"batch": 10, "l1": 1},
        {"loss": "softmax", "classes": 3},
        {"loss": "squared", "hidden": (3, 3), "activation": "tanh"},
        *({"optimiser": name} for name in ("momentum", "adam", "lbfgs")),
    ],
    "recipe": [{"activation": "relu"}, {"init": "zeros"}, {"classes": 2}, {"hidden": ()}],
}


@pytest.mark.parametrize(("lesson", "steps"), [("forward", 8), ("backprop", 21), ("recipe", 9)])
def test_every_sentence_is_true(lesson, steps):
    assert claims.sweep(lesson, range(steps), CASES[lesson], **WIDE) == []


def test_planted_lies_are_noticed():
    assert claims.unnoticed(frame_of(stage_of("network", "backprop", 6))) == []


def test_a_lie_inside_a_custom_picture_is_noticed():
    frame = frame_of(stage_of("network", "recipe", 1))
    shapes = diagram_in(frame.live).beside.shapes
    shapes[-1] = shapes[-1]._replace(words="6  Maximise J")
    assert list(claims.faults(frame)) == ["no oracle: 6  Maximise J"]


def test_a_rule_that_forgets_the_bias_is_noticed():
    frame = frame_of(stage_of("network", "forward", 3, notation="wb"))
    formula = frame.caption.formula.replace(" + b^{[1]}", "")
    lie = replace(frame, caption=replace(frame.caption, formula=formula))
    assert not list(claims.faults(frame)) and list(claims.faults(lie))

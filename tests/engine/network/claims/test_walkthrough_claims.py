"""What is said of a forward pass, of backpropagation, and of the recipe that holds both."""

import re

import numpy as np
import pytest

from lectern.engine.network.settings import ACTIVATION
from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import NUMBER, SLOPES, VALUES, G, Textbook, about, claims
from tests.engine.network.claims.secants import Secants
from tests.engine.network.drawn import diagram_in, plane_in

claims.always(
    "The output's error says how fast this point's cost grows with the output's z.",
    "The error flows back through Θ, and the bias unit's entry is dropped. "
    "Each unit scales it by its slope g′.",
    "Each example goes through the layers to its h. This is the circled one.",
    "The recipe draws every weight from [−ε, ε]. These weights came another way.",
)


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


def result(seen):
    return re.findall(r"\\lit\{([^{}]*)\}", seen.frame.caption.formula)[-1]


@claims.oracle(r"There are L = (\d+) layers\. Layer j has sⱼ units, not counting its \+1, .*")
def _(seen, layers):
    shapes = ["{} × {}".format(*matrix.shape) for matrix in Textbook(seen).matrices]
    written = re.findall(r"\\lit\{(.*?)\}", seen.frame.caption.formula)
    return int(layers) == len(seen.run.settings.hidden) + 2 and written == shapes


@claims.oracle(r"The circled point (enters as the first layer,|is standardised, and enters) .*")
def _(seen, how):
    return np.allclose(circled(seen)[0][0, 1:3], plane_in(seen.run).circled) == ("first" in how)


@claims.oracle(r"Row 1 of Θ⁽¹⁾ holds the weights on the edges into unit 1\. .*")
def _(seen):
    book, (x, _) = Textbook(seen), circled(seen)
    a = G[book.settings.activation](book.sums(x)[0]) if book.settings.hidden else book.outputs(x)
    return about(result(seen), a[0, 0])


@claims.oracle(r"Each unit takes a weighted sum of the layer before, and passes it through (.*)\.")
def _(seen, name):
    return ACTIVATION.options[seen.run.settings.activation] == name


@claims.oracle(r"(The largest output wins|h ≥ ½|h < ½), so the network says class (.*), (\w+)ly\.")
def _(seen, why, name, verdict):
    x, label = circled(seen)
    z = Textbook(seen).sums(x)[-1][0]
    guess = z.argmax() if len(z) > 1 else int(z[0] >= 0)
    reason = "The largest output wins" if len(z) > 1 else ("h < ½", "h ≥ ½")[guess]
    said = (
        reason,
        seen.demo.examples.points.classes[guess],
        ("wrong", "right")[int(guess == label[0])],
    )
    return (why, name, verdict) == said


@claims.oracle(
    rf"How wrong h is for this point\. Over all {NUMBER} training points?, J = {NUMBER}\."
)
def _(seen, m, cost):
    book = Textbook(seen)
    own = about(result(seen), book.loss(*circled(seen)))
    return own and value_of(m) == book.m and about(cost, book.cost)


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


@claims.oracle(
    r"The error flows back through Θ, and .*\. A unit that was off has g′ = 0: its gate is shut\."
)
def _(seen):
    book, layer = Textbook(seen), seen.run.state.layer
    off = SLOPES[book.settings.activation](book.sums(circled(seen)[0])[layer - 2][0]) == 0
    return off.any() and not diagram_in(seen.run).focus.errors[layer - 1][off].any()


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
    r"(\d+) features make \1 inputs, and (\d+) classes (?:need one|get (\d+)) outputs?\. .*"
)
def _(seen, features, classes, outputs):
    matrices, found = Textbook(seen).matrices, len(seen.demo.examples.points.classes)
    inputs = int(features) == 2 + len(seen.run.settings.features) == matrices[0].shape[1] - 1
    return inputs and int(classes) == found and int(outputs or 1) == len(matrices[-1])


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


@claims.oracle(rf"The secants agree with D, (?:so .* trusted|but kinks leave {NUMBER} .*)\.")
def _(seen, kinks):
    secants = Secants(seen, 1e-4)
    return secants.difference < 1e-5 and secants.kinks.sum() == value_of(kinks or "0")


@claims.oracle(r"At ε = 0\.0001, the secants and D differ\.")
def _(seen):
    return Secants(seen, 1e-4).difference >= 1e-5


@claims.oracle(rf"It computes J {NUMBER} times for one gradient, .*")
def _(seen, times):
    return value_of(times) == 2 * len(seen.run.state.theta)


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

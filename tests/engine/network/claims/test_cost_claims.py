"""Every number in the lesson on the cost, against a calculation by hand."""

import re
from types import SimpleNamespace
from unicodedata import digit

import numpy as np
import pytest
from scipy.special import expit

from lectern.engine.plots.controls import Edit
from tests.engine.claims import value_of
from tests.engine.lecture.scenes import stage_of
from tests.engine.network.claims.by_hand import last_z, losses, rolled, squares
from tests.engine.network.claims.oracles import WHOLE_COST, is_coding
from tests.engine.network.claims.sweep import NUMBER, Net, NetworkClaims

claims = NetworkClaims()
claims.always("Training looks for the weights that make J least.")


def by_hand(seen):
    settings, (inputs, labels) = seen.run.settings, seen.demo.examples.training
    classes = len(seen.demo.examples.points.classes)
    Y = labels[:, None] if classes == 2 else np.eye(classes)[labels]
    thetas = rolled(seen.run.state.theta, (2, *settings.hidden, Y.shape[1]))
    z = last_z(thetas, inputs[:, 1:], settings.activation)
    # The slide numbers a few of the examples in its own order.
    terms, i = seen.demo.terms(seen.run.state), seen.demo.place(seen.run.state)[0]
    gaps = abs(expit(z) - terms.h[i]).sum(axis=1) + abs(Y - terms.y[i]).sum(axis=1)
    row, costs = gaps.argmin(), losses(z, Y)
    assert gaps[row] < 1e-9
    penalty = settings.l2 / (2 * len(Y)) * squares(thetas)
    return SimpleNamespace(
        thetas=thetas, m=len(Y), K=Y.shape[1], y=Y[row], h=expit(z[row]), costs=costs[row],
        mean=costs.sum() / len(Y), penalty=penalty, example=i + 1, every=costs.sum(axis=1),
    )  # fmt: skip


def near(written, value):
    return value_of(written) == pytest.approx(value, abs=5.1e-4, rel=5e-3 * (value > 1e7))


def result(seen):
    return re.search(r"\\lit\{(.+?)\}", seen.frame.caption.formula)[1]


@claims.oracle(
    r"Sigmoid output (\d+) of example (\d) should be (\d), and is (\S+)\. "
    r"Its cost is 0 at h = (\d), and grows without limit as h nears (\d)\."
)
def _(seen, k, i, y, h, best, worst):
    hand, k = by_hand(seen), int(k) - 1
    aimed = hand.y[k] == int(y) == int(best) == 1 - int(worst) and int(i) == hand.example
    return aimed and near(h, hand.h[k]) and near(result(seen), hand.costs[k])


@claims.oracle(r"Two classes need just one output: h is the probability of class (\S+)\.(.*)")
def _(seen, name, coding):
    return (
        name == seen.demo.examples.points.classes[1]
        and is_coding(seen, coding)
        and is_recoded(seen, 1)
    )


@claims.oracle(r"There are (\d+) outputs, so each label .*")
def is_recoded(seen, K):
    hand = by_hand(seen)
    return int(K) == hand.K and eval(result(seen).removesuffix("^T")) == hand.y.tolist()


@claims.oracle(r"Example (\d) costs the sum over its (\d+) outputs?\. In each term, .*")
def _(seen, i, K):
    hand = by_hand(seen)
    return (int(i), int(K)) == (hand.example, hand.K) and near(result(seen), hand.costs.sum())


@claims.oracle(r"Add up the costs of all (\S+) examples?, and divide by m\.")
def _(seen, m):
    return value_of(m) == by_hand(seen).m and near(result(seen), by_hand(seen).mean)


@claims.oracle(r"The penalty counts (\S+) weights?\. It leaves .* with (\d+) bias(?:es)? in all\.")
def _(seen, weights, biases):
    thetas = by_hand(seen).thetas
    counts = np.sum([(Theta[:, 1:].size, Theta[:, 0].size) for Theta in thetas], axis=0)
    return counts.tolist() == [value_of(weights), int(biases)]


@claims.oracle(r"(With λ = 0), the weights cost nothing\.|Each weight is squared, so .*")
def _(seen, free):
    return bool(free) == (seen.run.settings.l2 == 0) and near(result(seen), by_hand(seen).penalty)


@claims.oracle(r"The examples give (\S+), and the weights (\S+)\. λ sets the balance .*")
def _(seen, mean, penalty):
    hand = by_hand(seen)
    whole = near(result(seen), hand.mean + hand.penalty)
    return whole and near(mean, hand.mean) and near(penalty, hand.penalty)


@claims.oracle(r"Inputs are standardised\.")
def _(seen):
    return np.allclose(seen.demo.examples.training[0][:, 1:].std(axis=0), 1)


claims.names(
    "The cost function", "A target for each output", "One example", "The mean over the examples",
    "Which weights pay", "The penalty", "The whole cost", "The cost of one output", "the output h",
    "J adds up every output's error on every example, and a penalty on the weights.", "cost",
    "y = 1:  −log h", r"y = 0:  −log\(1 − h\)", "Labels, recoded", "bars are h, lines are y",
    "Building J", "one output", r"= J\((Θ|W, b)\)", "The cost of every output, for every example",
    "k = #", "sum", "example #(| ÷ m)", "The weights(|, squared)", "bias", "left out",
    "What J is made of", "(Adelie|Chinstrap|Gentoo|class #)",
)  # fmt: skip
claims.oracle(r"penalty on [ΘW]\S+|[ΘW]\S+, squared")(lambda seen: True)
claims.nets[""] = lambda seen: Net(by_hand(seen).thetas, h=lambda: by_hand(seen).h[output(seen)])


def output(seen):
    """The one that the first two steps look at, as the sentence names it."""
    return int(seen.frame.caption.sentence.split()[2]) - 1


@claims.said("One output, where y = #")
def _(seen, y):
    return by_hand(seen).y[output(seen)] == int(y)


@claims.said("h = # costs #")
def _(seen, h, cost):
    hand, k = by_hand(seen), output(seen)
    return near(h, hand.h[k]) and near(cost, hand.costs[k])


@claims.said("(Example|The terms of example) #")
def _(seen, _, i):
    return int(i) == by_hand(seen).example


@claims.oracle(r"y(\S+) = (\d)")
def _(seen, k, y):
    return by_hand(seen).y[int("".join(str(digit(each)) for each in k)) - 1] == int(y)


@claims.oracle(rf"−log(?: {NUMBER}|\(1 − {NUMBER}\))|= {NUMBER}")
def _(seen, h_of_1, h_of_0, cost):
    hand = by_hand(seen)
    among = hand.costs if cost else hand.h[hand.y == bool(h_of_1)]
    return any(near(cost or h_of_1 or h_of_0, each) for each in among)


@claims.oracle(rf"(sum =|J =|sum over K =|mean over m =|\+ penalty, λ =) {NUMBER}")
def _(seen, name, written):
    hand = by_hand(seen)
    values = {
        "sum =": hand.costs.sum(),
        "J =": hand.mean + hand.penalty,
        "K =": hand.K,
        "m =": hand.m,
    }
    return near(written, values.get(name, values.get(name[-3:], seen.run.settings.l2)))


@claims.said("sum #")
def _(seen, written):
    return any(near(written, squares([Theta])) for Theta in by_hand(seen).thetas)


@claims.said("# ÷ # = #")
def _(seen, total, m, mean):
    hand = by_hand(seen)
    return near(total, hand.every.sum()) and value_of(m) == hand.m and near(mean, hand.mean)


@claims.said("and # more", "# more ÷ m")
def _(seen, more):
    return value_of(more) == by_hand(seen).m - 6


TERMS = {
    r"y\^\{\(\d\)\}|\[[01,]+\]\^T": lambda hand: hand.y,
    r"\\text\{cost\}\^\{\(\d\)\}|\\sum_k\(.*\)": lambda hand: hand.costs.sum(),
    r"\\frac\{1\}\{m\}\\sum_i\\text\{cost\}\^\{\(i\)\}": lambda hand: hand.mean,
    r"\\frac\{λ\}\{2m\}\\sum(?: ?[ΘW]\^2|_l\\sum_i\\sum_\{j≥1\}.*)": lambda hand: hand.penalty,
    rf"J\(.*\)|{WHOLE_COST}": lambda hand: hand.mean + hand.penalty,
}
for pattern, value in TERMS.items():
    claims.term(pattern)(lambda seen, *_, value=value: value(by_hand(seen)))
claims.symbols(r"\\text\{class .*\}")


def test_every_sentence_is_true(parted_table):
    cases = (
        {"source": parted_table},
        {"classes": 2, "point": 3},
        {"l2": 0},
        {"l2": 30, "head_start": 1000},
        {"dataset": "penguins"},
        {"points": 2},
    )
    hidden = [(), (1,), (5, 4), (32,) * 6]
    assert claims.sweep("cost", range(8), cases, hidden=hidden) == []


@pytest.mark.parametrize(("l2", "published"), [(0, 7.4070), (4, 19.4736)])
def test_the_courses_test_case(trained, tmp_path, l2, published):
    table = np.c_[np.cos([[1, 2], [3, 4], [5, 6]]), [4, 2, 3]]
    np.savetxt(tmp_path / "case.csv", table, "%.9g", ",", header="x1,x2,y", comments="")
    network = {"hidden": [2], "weights": [*np.arange(1, 19) / 10], "standardize": False}
    demo, state = trained(
        "cost", source=tmp_path / "case.csv", label="y", highest_label=4, l2=l2, **network
    )
    assert demo.report(state)["cost"] == pytest.approx(published, abs=5e-5)


def test_a_bias_moves_the_fit_but_not_the_penalty():
    stage = stage_of("network", "cost", 6)
    before, bias, weight = (
        each.demo.terms(each.state)
        for each in (stage, *(stage.edit(Edit("weight", (1, 0, j, 9))) for j in (0, 1)))
    )
    assert bias.mean != before.mean and bias.penalties == before.penalties
    assert weight.penalties[1] > before.penalties[1]

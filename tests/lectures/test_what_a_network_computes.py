"""What the first lecture on networks says, against its demos and against plain numpy."""

from itertools import product
from math import comb

import numpy as np
import pytest

from tests.lectures.lecture import Lecture, report_of
from tests.lectures.networks import Circled, always_outside, matrices, points_of, sigmoid
from tests.lectures.quotes import GIVEN

LECTURE = Lecture("what-a-network-computes.md")
scene = LECTURE.claims
ROWS = np.array([[1, *x] for x in product((0, 1), repeat=2)])


def with_bias(columns):
    return np.vstack([np.ones(columns.shape[1]), columns])


def accuracy(demo, g):
    """Of the scene's weights, if the hidden units' activation is g."""
    (first, second), points = matrices(demo.report()), points_of(demo)
    (z,) = second @ with_bias(g(first @ with_bias(points.xy)))
    return np.mean((z >= 0) == points.labels)


@scene("What a network computes")
def _():
    return {"add up to {} minutes, which leaves {}": GIVEN}


@scene("Write a program that reads these")
def _(demo):
    return {
        "recognises an eight": GIVEN,
        "brightness of {} pixels": demo.report()["layers"][0],
    }


@scene("One logistic unit")
def _(demo):
    report, points = demo.report(), points_of(demo)
    h = sigmoid(report["weights"] @ with_bias(points.xy))
    return {
        r"h = g(z) = \frac{1}{1 + e^{-z}}": np.isclose(
            report["cost"], -np.log(np.where(points.labels, h, 1 - h)).mean()
        ),
        "in the wrong place": report["accuracy"] < 0.5,
        "where z = 0, which is a straight line": report["layers"] == (2, 1),
    }


@scene("Where a line is not enough")
def _(demo):
    def lowers_its_cost(step):
        pairs = ((demo.report(step, side), demo.report(step - 1, side)) for side in (0, 1))
        return all(now["layers"] == (2, 1) and now["cost"] <= was["cost"] for now, was in pairs)

    squares = vars(demo.settings) | {"features": ("x1^2", "x2^2")}
    return {
        "One unit trains to lower its cost": demo.at_every_step(lowers_its_cost),
        "{}% on the left, and {}% on the right": 100 * demo.sides("accuracy"),
        "More training cannot part the classes": demo.report(128)["accuracy"] < 0.6,
        "that does work here": report_of("network", "sandbox", 60, **squares)["accuracy"] > 0.97,
    }


@scene("Why not add more features?")
def _():
    n = LECTURE.demo("Back to the digits").report()["layers"][0]
    return {
        "have {} pixels": n,
        "$x_i$ | {}": n,
        "$x_i x_j$ | {}": comb(n + 1, 2),
        "$x_i x_j x_k$ | {}": comb(n + 2, 3),
        "half of {} squared": n,
    }


@scene("One unit can do logic")
def _(demo):
    def is_nearly_whole(step):
        weights = demo.report(step)["weights"]
        h = sigmoid(ROWS[:, : len(weights)] @ weights)
        return np.allclose(h, np.round(h), atol=0.001)

    gates, x = [demo.report(step)["weights"] for step in demo.steps], [1, 0, 1]
    both, either = gates[:2]
    return {
        "nearly 0 or nearly 1": demo.at_every_step(is_nearly_whole),
        "for this row": demo.has(inputs="01"),
        "{} for AND, {} for OR, {} for NOT and {} for NOR": [
            sigmoid(gate @ x[: len(gate)]) for gate in gates
        ],
        "only the bias changes": (both[1:] == either[1:]).all(),
        "from {} to {}": (both[0], either[0]),
    }


@scene("Your turn: are the inputs equal?")
def _(demo):
    units = np.array(list(product(range(-3, 4), repeat=3)))
    right = ((units @ ROWS.T >= 0) == (ROWS[:, 1] == ROWS[:, 2])).sum(axis=1)
    return {
        "Which {} weights": len(demo.report()["weights"]),
        "{} of the {} rows at best": (right.max(), len(ROWS)),
    }


@scene("No unit can")
def _(demo):
    sums = ROWS[0] + ROWS[3], ROWS[1] + ROWS[2]
    return {"the bias twice, and each other weight once": np.allclose(sums, [2, 1, 1])}


@scene("Three units can")
def _(demo):
    def finds_both_on_or_both_off(step):
        on = ROWS @ matrices(demo.report())[0].T > 0
        return on.T.tolist() == [[0, 0, 0, 1], [1, 0, 0, 0]]

    (joining,) = matrices(report := demo.report())[1]
    return {
        "{} units can": sum(report["layers"][1:]),
        "both on, or both off": demo.at_every_step(finds_both_on_or_both_off),
        "Expect: OR": list(ROWS @ joining > 0) == [False, True, True, True],
        "the outputs {}, {}, {}, {}": report["h"],
    }


@scene("More lines make a shape")
def _(demo):
    first = matrices(report := demo.report())[0]
    return {
        "gets **{}%** right": always_outside(demo),
        "from $0$ to $1$ at $z = 0$": accuracy(demo, lambda z: z >= 0) == report["accuracy"],
        "a bias of {}, then {} and {}": first[0],
        "all {} edges it gets {}%": (len(first), 100 * report["accuracy"]),
    }


@scene("Each ReLU is one edge")
def _(demo):
    first, (second,) = matrices(report := demo.report())
    points = points_of(demo)
    return {
        "off inside its edge": (first @ with_bias(points.xy[:, points.labels == 0]) < 0).all(),
        r"g(z) = \max(0, z)": accuracy(demo, lambda z: np.maximum(z, 0)) == report["accuracy"],
        "the same as before": np.array_equal(
            first, matrices(LECTURE.demo("More lines make a shape").report())[0]
        ),
        "gets {}% right": 100 * report["accuracy"],
        "{} each, against a bias of {}": (*set(second[1:]), second[0]),
    }


@scene("Three ramps, one bowl")
def _(demo):
    edges = matrices(LECTURE.demo("More lines make a shape").report())[0][:, 1:]
    first, (second,) = matrices(report := demo.report())
    edges, ramps = (each / np.linalg.norm(each, axis=1)[:, None] for each in (edges, first[:, 1:]))
    return {
        "{} ramps, one bowl": np.sum(second[1:] > 0),
        "These ReLUs": demo.has(activation="relu"),
        "found the edges": demo.at_every_step(lambda _: (edges @ ramps.T).max(1).min() > 0.95),
        "get {}% right": 100 * report["accuracy"],
        "must climb to the threshold": second[0] < 0,
    }


@scene("The forward pass")
def _(demo):
    report, points = demo.report(), points_of(demo)
    first, second = matrices(report)
    (h,) = sigmoid(second @ with_bias(np.maximum(first @ with_bias(points.xy), 0)))
    agrees = np.isclose(report["cost"], -np.log(np.where(points.labels, h, 1 - h)).mean())
    return {
        r"z^{(j+1)} &= \Theta^{(j)} a^{(j)}": agrees,
        r"a^{(j+1)} &= g(z^{(j+1)})": agrees,
        "{} inputs, {} hidden units and {} output": report["layers"],
        "{} × {} and {} × {}": (first.shape, second.shape),
    }


@scene("One point goes through")
def _(demo):
    point = Circled(demo)
    return {
        "g is ReLU, and σ is the sigmoid": demo.has(activation="relu", loss="logistic"),
        "Expect: neither": not point.a[1:].any(),
        "The first is at {}": point.a[0],
        "h = {}": point.h,
        "says outside, rightly": point.h > 0.5 and point.y == 1,
    }


@scene("What if we leave out g?")
def _(demo):
    left, right = (demo.report(0, side) for side in (0, 1))
    others = [report_of("network", "triangle", 876, seed=seed)["accuracy"] for seed in range(9)]
    return {
        "on the left are linear": demo.at_every_step(
            lambda step: demo.report(step, side=0)["activation"] == "linear"
        ),
        "the same start": (left["weights"] == right["weights"]).all(),
        "{}% right, against {}% with ReLU": 100 * demo.sides("accuracy"),
        "worse than": 100 * demo.report(side=0)["accuracy"] < always_outside(demo),
        "the {}% of always saying outside": always_outside(demo),
        "from most, so few ReLUs miss an edge": np.median(others) < 0.97,
    }


@scene("Without g, layers collapse")
def _():
    demo = LECTURE.demo("What if we leave out g?")
    (first, second), points = matrices(report := demo.report(side=0)), points_of(demo)
    (merged,) = second @ np.vstack([[1, 0, 0], first])
    right = np.mean((merged @ with_bias(points.xy) >= 0) == points.labels)
    return {r"\left( \Theta^{(2)} \Theta^{(1)} \right) x": right == report["accuracy"]}


@scene("More classes: one-vs-all")
def _(demo):
    point, report = Circled(demo), demo.report()
    return {
        "Each of {} classes": len(report["classes"]),
        "its own sigmoid output": demo.has(loss="logistic"),
        "the largest wins": np.isclose(
            report["accuracy"],
            np.mean([(p := Circled(demo, index=i)).h.argmax() == p.y for i in range(240)]),
        ),
        "one hidden layer of ReLUs": demo.has(activation="relu"),
        "add up to only {}": point.h.sum(),
        "every output says no": point.h.max() < 0.5,
        "the largest is wrong": point.h.argmax() != point.y,
    }


@scene("Back to the digits")
def _(demo):
    report = demo.report()
    return {
        "an input for each pixel, and an output for each digit": demo.at_every_step(
            lambda step: demo.report(step)["layers"][::2] == (20 * 20, 10)
        ),
        "{} inputs, {} hidden units and {} outputs": report["layers"],
        "{} × {} and {} × {}": [each.shape for each in matrices(report)],
        "which make {}": len(report["weights"]),
        "no better than guessing": report["test_accuracy"] < 0.12,
    }


@scene("The same sums, with the right weights")
def _(demo):
    return {
        "over 92%": demo.report()["test_accuracy"] > 0.92,
        "Draw a neat digit": demo.state().phase == "pad",
        "no output for anything else": demo.report()["layers"][-1] == 10,
    }


@scene("What to remember")
def _():
    gates = LECTURE.demo("Three units can").report()
    (nor,) = matrices(LECTURE.demo("One unit can do logic").report())[0]
    xor = nor[0] + sigmoid(ROWS @ matrices(gates)[0].T) @ nor[1:] > 0
    return {
        "from {} units": sum(gates["layers"][1:]),
        "joined by a NOR": list(xor) == [False, True, True, False],
    }


@pytest.mark.parametrize("title", LECTURE.titles)
def test_what_a_scene_says_is_so(title):
    assert LECTURE.faults(title) == []

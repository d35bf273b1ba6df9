"""What the lecture on neural networks says, against its demos and against plain numpy."""

import re
from itertools import pairwise, product
from math import comb

import numpy as np
import pytest
from pytest import approx

from lectern.engine.core.frame import frame_of
from lectern.engine.core.stage import Stage
from tests.lectures.quotes import GIVEN, Lecture

LECTURE = Lecture("neural-networks.md")
CLAIMS = {}
ROWS = np.array([[1, *x] for x in product((0, 1), repeat=2)])


def scene(title):
    """Marks the function that gives a scene's claims, from its demo if it has one."""
    return lambda claims: CLAIMS.setdefault(title, claims)


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def cost(z, y):
    return -y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))


def secant(f, at, epsilon=1e-5):
    return (f(at + epsilon) - f(at - epsilon)) / (2 * epsilon)


def matrices(report):
    sizes = report["layers"]
    ends = np.cumsum([(s + 1) * t for s, t in pairwise(sizes)])
    parts = np.split(report["weights"], ends[:-1])
    return [part.reshape(s, -1, order="F") for part, s in zip(parts, sizes[1:], strict=True)]


def percent(demo, key="accuracy"):
    """Of the left run and the right."""
    return [100 * demo.report(side=side)[key] for side in (0, 1)]


def accuracy_with(demo, lesson, steps, **changes):
    """Of a run that the lecture speaks of, but does not show."""
    lab = demo.stage().lab
    stage = Stage.open(lab, lab.lesson(lesson), vars(demo.settings) | changes).seek(steps)
    return frame_of(stage).live.state.accuracy


class Circled:
    """The circled point's way through a ReLU network with one hidden layer."""

    def __init__(self, demo, step=None):
        stage = demo.stage(step)
        points, index = stage.demo_of(stage.runs[-1]).data.points, demo.settings.point
        self.first, (self.second,) = matrices(demo.report(step))
        self.x, self.y = np.r_[1, points.xy[:, index]], points.labels[index]
        self.a = np.maximum(self.first @ self.x, 0)
        self.h = sigmoid(self.second @ np.r_[1, self.a])
        self.delta = self.second[1:] * (self.h - self.y) * (self.a > 0)


def digits():
    return LECTURE.demo("It learns to read")


@scene("Write a program that reads these")
def _(demo):
    return {
        "recognises an eight": GIVEN,
        "two loops": GIVEN,
        "brightness of {} pixels": demo.report()["layers"][0],
    }


@scene("What we have: one logistic unit")
def _(demo):
    return {"where z = 0, which is a straight line": demo.report()["layers"] == (2, 1)}


@scene("Where a line is not enough")
def _(demo):
    later = demo.report(demo.recording.end + 100)["accuracy"]
    return {
        "{}% on the left, and {}% on the right": percent(demo),
        "More training cannot part the classes": later < 0.6,
        "that does work here": accuracy_with(demo, "sandbox", 60, features=("x1^2", "x2^2")) > 0.97,
    }


@scene("Why not add more features?")
def _():
    n = digits().report()["layers"][0]
    return {
        "have {} pixels": n,
        "$x_i$ | {}": n,
        "$x_i x_j$ | {}": comb(n + 1, 2),
        "$x_i x_j x_k$ | {}": comb(n + 2, 3),
        "half of {} squared": n,
    }


@scene("A unit is a cartoon of a neuron")
def _(demo):
    return {"how hard the cell is to set off": demo.report()["weights"][0] < 0}


@scene("One unit can do logic")
def _(demo):
    gates = [demo.report(step) for step in range(2, 6)]
    x = [1, *map(int, demo.settings.inputs)]
    h = [sigmoid(gate["weights"] @ x[: len(gate["weights"])]) for gate in gates]
    both, either = (gate["weights"] for gate in gates[:2])
    return {
        "g is nearly 0 or nearly 1": np.allclose(h, np.round(h), atol=0.001),
        "{} for AND, {} for OR, {} for NOT and {} for NOR": h,
        "only the bias changes": (both[1:] == either[1:]).all(),
        "from {} to {}": (both[0], either[0]),
    }


@scene("Your turn: are the inputs equal?")
def _(demo):
    units = np.array(list(product(range(-3, 4), repeat=3)))
    right = ((units @ ROWS.T >= 0) == (ROWS[:, 1] == ROWS[:, 2])).sum(axis=1)
    return {
        "Find {} weights": len(demo.report()["weights"]),
        "{} of the {} rows at best": (right.max(), len(ROWS)),
    }


@scene("No unit can")
def _():
    return {"the same sum twice": (ROWS[0] + ROWS[3] == ROWS[1] + ROWS[2]).all()}


@scene("Three units can")
def _(demo):
    (joining,) = matrices(report := demo.report())[1]
    return {
        "{} units can": sum(report["layers"][1:]),
        "Expect: OR": list(ROWS @ joining > 0) == [False, True, True, True],
        "the outputs {}, {}, {}, {}": report["h"],
    }


@scene("More lines make a shape")
def _(demo):
    first = matrices(report := demo.report())[0]
    return {
        "a bias of {}, then {} and {}": first[0],
        "all {} edges it gets {}%": (len(first), 100 * report["accuracy"]),
    }


@scene("The forward pass")
def _():
    layers = LECTURE.demo("One point goes through").report()["layers"]
    return {
        "{} inputs, {} hidden units and {} output": layers,
        "many forget the bias column": GIVEN,
    }


@scene("One point goes through")
def _(demo):
    point = Circled(demo)
    return {
        "g(z) = max(0, z)": demo.settings.activation == "relu",
        "{} × {} and {} × {}": [each.shape for each in matrices(demo.report())],
        "only the first, at {}": point.a[point.a > 0],
        "beyond only one edge": list(point.a > 0) == [True, False, False],
        "h = {}": point.h,
        "says outside, rightly": point.h > 0.5 and point.y == 1,
    }


@scene("What if we leave out g?")
def _(demo):
    left, right = (demo.report(0, side) for side in (0, 1))
    others = [accuracy_with(demo, "triangle", demo.recording.end, seed=i) for i in range(9)]
    return {
        "from most, so few ReLUs miss an edge": np.median(others) < 0.97,
        "the same start": (left["weights"] == right["weights"]).all(),
        "one straight line": left["activation"] == "linear",
        "{}% right, against {}% with ReLU": percent(demo),
    }


@scene("Without g, layers collapse")
def _():
    return {"the two matrices become one": GIVEN}


@scene("What does a mistake cost?")
def _():
    rows = {"right": 0.99, "Undecided": 0.5, "wrong": 0.01}
    table = {f"{row} | {{}} | {{}}": (h, -np.log(h)) for row, h in rows.items()}
    return table | {"seldom changes the count": GIVEN}


@scene("From one output to the whole cost")
def _(demo):
    report = demo.report()
    squares = sum((each[:, 1:] ** 2).sum() for each in matrices(report))
    penalty = report["l2"] / (2 * report["points"]) * squares
    return {
        "{} classes there are {} outputs": (len(report["classes"]), report["layers"][-1]),
        "Expect: the biases": report["penalty"] == approx(penalty),
        "cost {} and the weights {}, so J = {}": (report["mean_loss"], penalty, report["cost"]),
    }


@scene("Learning is walking downhill")
def _():
    return {"nudge it, and compute J again": GIVEN}


@scene("The slope of one weight")
def _():
    return {"the activation that this weight multiplies": GIVEN}


@scene("The error at the output")
def _():
    z, y = np.random.default_rng(0).normal(size=8), np.arange(8) % 2
    slopes = secant(lambda z: cost(z, y), z)
    return {"what it said, less what it should have said": np.allclose(slopes, sigmoid(z) - y)}


@scene("One edge, with numbers")
def _(demo):
    point = Circled(demo)
    slope = (point.h - point.y) * point.a[0]
    return {
        "gets the circled point wrong": (point.h > 0.5) != point.y,
        "δ = {} − {}, times a = {}, which is {}": (point.h, point.y, point.a[0], slope),
        "wants the weight to rise": slope < 0,
    }


@scene("The error flows backwards")
def _():
    return {"the same edges, walked the other way": GIVEN}


@scene("Who is to blame?")
def _(demo):
    point = Circled(demo)
    return {
        "the second unit gets none. It was off": point.a[1] == point.delta[1] == 0,
        "The others get {} and {}": point.delta[[0, 2]],
        "The last edge has {}": point.delta[-1] * point.x[-1],
    }


@scene("Every example adds its slopes")
def _(demo):
    report = demo.report()
    added = report["Delta1"] - demo.report(demo.recording.start)["Delta1"]
    return {
        "has {} examples": len(report["X"]),
        "three are in Δ": demo.frame(demo.recording.start).caption.title == "Example 3 joins Δ",
        "x = ({}, {})": report["X"][-1],
        "the bias column alone": added[:, 0].all() and not added[:, 1:].any(),
        "m = {}": len(report["X"]),
    }


@scene("One step downhill")
def _(demo):
    # The new weights are reported once the epoch is over.
    steps = demo.recording.start - 1, demo.recording.end + 1
    before, after = ((point.h > 0.5) == point.y for point in (Circled(demo, i) for i in steps))
    return {
        "which is now right": after and not before,
        "J falls from {} to {}": [demo.report(step)["cost"] for step in steps],
    }


@scene("Step after step, it finds its features")
def _(demo):
    return {"that line gets {}% right": 100 * demo.report()["accuracy"]}


@scene("What if we take longer steps?")
def _(demo):
    short, long = (run.settings.rate for run in demo.frame().runs)
    return {
        "is {} times as long": long / short,
        "J rises from {} to {}": [demo.report(step)["cost"] for step in (1, 2)],
        "The short steps end lower": demo.report(side=0)["cost"] < demo.report()["cost"],
    }


@scene("Is the gradient right?")
def _():
    wide, narrow = (secant(np.exp, 0, epsilon) - 1 for epsilon in (0.1, 0.01))
    return {"shrinks with the square of ε": wide / narrow == approx(100, rel=0.01)}


@scene("The secant closes on the tangent")
def _(demo):
    def lit(step):
        shown = re.findall(r"\\lit\{(.*?)\}", demo.frame(step).caption.formula)
        return [float(each.replace("−", "-")) for each in shown]

    (first, slope), (last, _) = lit(0), lit(None)
    return {
        "Backpropagation says {}": slope,
        "starts at {}, and ends at {}": (first, last),
        "The usual choice is {}": demo.settings.epsilon,
    }


@scene("What if we forget g′?")
def _(demo):
    report, right = demo.report(), LECTURE.demo("The secant closes on the tangent").report()
    return {
        "There are {} matrices": len(demo.settings.hidden) + 1,
        "all {} parameters": report["iterations"],
        "only the first matrix": report["faulty_matrices"] == [1],
        "The difference is {}": report["gradient_check"],
        "less than 1e-8": right["gradient_check"] < 1e-8,
    }


@scene("Where should the weights start?")
def _():
    zeros, random = percent(LECTURE.demo("What if every weight starts at zero?"))
    return {"The last is right": zeros < random}


@scene("What if every weight starts at zero?")
def _(demo):
    first = matrices(demo.report(side=0))[0]
    return {
        "starts at zero": not demo.report(0, side=0)["weights"].any(),
        "the {} hidden units": len(first),
        "three do the work of one": len(first) == 3 and (first == first[0]).all(),
        "{}% right, and the random start gets {}%": percent(demo),
    }


@scene("What if we leave out the penalty?")
def _(demo):
    without, penalised = zip(percent(demo), percent(demo, "test_accuracy"), strict=True)
    return {
        "with no penalty, {}% in training and {}% in test": without,
        "With it, {}% and {}%": penalised,
    }


@scene("The recipe")
def _():
    count = len(digits().report()["weights"])
    return {"has {} weights, so one gradient would take {} passes": (count, 2 * count)}


@scene("Back to the digits")
def _(demo):
    report = demo.report()
    return {
        "{} inputs, {} hidden units and {} outputs": report["layers"],
        "{} × {} and {} × {}": [each.shape for each in matrices(report)],
        "which make {}": len(report["weights"]),
        "no better than guessing": report["test_accuracy"] < 0.12,
    }


# The digits train in single precision, so the last places depend on the processor.
@scene("It learns to read")
def _(demo):
    report = demo.report()
    return {
        "over 99%": report["accuracy"] > 0.99,
        "over 92%": report["test_accuracy"] > 0.92,
        "the {} training images": report["points"],
        "the {} held out": report["test_points"],
    }


@scene("Where does it go wrong?")
def _(demo):
    confusion = demo.report()["confusion"]
    pairs = np.triu(confusion + confusion.T, 1)
    return {"4 and 9 are among the pairs most often confused": (pairs > pairs[3, 8]).sum() < 5}


@scene("Try to fool it")
def _(demo):
    return {
        "Draw a neat digit": demo.frame().live.state.phase == "pad",
        "no output for anything else": demo.report()["layers"][-1] == 10,
    }


@scene("What to remember")
def _():
    return {"the features and the chain rule": GIVEN}


@scene("Before next time")
def _():
    gates = LECTURE.demo("Three units can").report()
    (nor,) = matrices(LECTURE.demo("One unit can do logic").report())[0]
    hidden = sigmoid(ROWS @ matrices(gates)[0].T)
    xor = nor[0] + hidden @ nor[1:] > 0
    return {
        "from {} units": sum(gates["layers"][1:]),
        "joined by a NOR": list(xor) == [False, True, True, False],
    }


def test_it_fills_its_time():
    assert len(LECTURE.scenes) >= 25 and 72 <= LECTURE.minutes <= 78
    assert CLAIMS.keys() <= LECTURE.scenes.keys()


@pytest.mark.parametrize("title", LECTURE.scenes)
def test_what_a_scene_says_is_so(title):
    demo = [LECTURE.demo(title)] if LECTURE.scenes[title].recording else []
    claims = CLAIMS[title](*demo) if title in CLAIMS else {}
    assert LECTURE.faults(title, claims) == []

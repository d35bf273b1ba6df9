"""What the second lecture on networks says, against its demos and against plain numpy."""

import re

import numpy as np
import pytest

from tests.lectures.lecture import Lecture
from tests.lectures.networks import Circled, always_outside, cost, matrices, secant, sigmoid
from tests.lectures.quotes import GIVEN

LECTURE = Lecture("how-a-network-learns.md")
scene = LECTURE.claims


def hill(report):
    """J as a function of the bias and the weight."""
    return lambda theta: cost(sigmoid(theta[0] + theta[1] * report["x"]), report["y"]).mean()


def slopes(f, at):
    """The gradient of f, measured by nudging."""
    return np.array([secant(lambda t, way=way: f(at + t * way), 0) for way in np.eye(len(at))])


@scene("How a network learns")
def _():
    return {"add up to {} minutes, which leaves {}": GIVEN}


@scene("Nobody tells it where the edges are")
def _(demo):
    costs = demo.series("cost")
    return {
        "Three ReLUs feed a sigmoid": demo.has(hidden=(3,), activation="relu", loss="logistic"),
        "lowering a cost J": demo.at_every_step(
            lambda step: costs[step] <= costs[: step + 1].min()
        ),
        "gets to {}% right": 100 * demo.report()["accuracy"],
        "always saying outside gets {}%": always_outside(demo),
    }


@scene("What does a mistake cost?")
def _():
    demo = LECTURE.demo("The error at the output")
    points = [Circled(demo, index=i) for i in range(demo.report()["points"])]
    rows = {"right": 0.99, "Undecided": 0.5, "wrong": 0.01}
    return {
        r"-y \log h - (1 - y) \log (1 - h)": np.isclose(
            demo.report()["cost"], np.mean([cost(point.h, point.y) for point in points])
        ),
        **{f"{row} | {{}} | {{}}": (h, cost(h, 1)) for row, h in rows.items()},
        "seldom changes the count": GIVEN,
    }


@scene("The whole cost, J")
def _(demo):
    report = demo.report()
    squares = sum((each[:, 1:] ** 2).sum() for each in matrices(report))
    penalty = report["l2"] / (2 * report["points"]) * squares
    return {
        r"J = \overline{\cost} + \frac{\lambda}{2m} \sum \Theta^2": np.isclose(
            report["cost"], report["mean_loss"] + penalty
        ),
        "all sigmoids": report["activation"] == "sigmoid",
        "{} outputs for {} classes": (report["layers"][-1], len(report["classes"])),
        "cost {} and the weights {}, so J = {}": (report["mean_loss"], penalty, report["cost"]),
    }


@scene("Learning is walking downhill")
def _(demo):
    height = hill(demo.report())
    path = np.array([demo.report(step)["weights"]["full"] for step in demo.steps])
    lengths = np.linalg.norm(np.diff(path, axis=0), axis=1)
    return {
        r"\Theta \leftarrow \Theta - \alpha D": np.allclose(
            path[1:], [at - demo.settings.rate * slopes(height, at) for at in path[:-1]]
        ),
        "creeps along it": lengths[-1] < lengths[0] / 5,
        "J falls from {} to {}": (height(path[0]), height(path[-1])),
    }


@scene("Three ways down")
def _(demo):
    report = demo.report()
    heights = [hill(report)(report["weights"][who]) for who in ("full", "stochastic", "momentum")]
    return {
        "{} ways down": len(report["weights"]),
        "Expect: momentum": np.argmin(heights) == 2,
        "After {} steps J is {}, {} and {}": (report["iterations"], *heights),
        "one example in {}": len(report["x"]),
    }


@scene("The error at the output")
def _(demo):
    point = Circled(demo)
    h, y, z = point.h, point.y, np.log(point.h / (1 - point.h))
    delta, in_h = secant(lambda z: cost(sigmoid(z), y), z), secant(lambda h: cost(h, y), h)
    return {
        "is $h (1 - h)$": np.isclose(secant(sigmoid, z), h * (1 - h)),
        r"\slope{\cost}{h} \, \sigma'(z)": np.isclose(delta, in_h * secant(sigmoid, z)),
        r"\frac{h - y}{h (1 - h)}": np.isclose(in_h, (h - y) / (h * (1 - h))),
        "&= h - y": np.isclose(delta, h - y),
        "ReLUs and a sigmoid output": demo.has(activation="relu", loss="logistic"),
        "gets the circled point wrong": (h > 0.5) != y,
        "have said: {} − {}": (h, y),
    }


@scene("The slope of one weight")
def _(demo):
    point = Circled(demo)
    measured = slopes(lambda nudge: cost(point.output(point.z, nudge), point.y), np.zeros(4))
    delta = point.h - point.y
    return {
        r"\delta_i^{(l+1)} a_j^{(l)}": np.allclose(measured, delta * np.r_[1, point.a]),
        "δ = {}, times a = {}, which is {}": (delta, point.a[0], measured[1]),
        "wants the weight to rise": measured[1] < 0,
    }


@scene("The error flows backwards")
def _(demo):
    point = Circled(demo)
    delta = slopes(lambda z: cost(point.output(z), point.y), point.z)
    e, on = (point.second.T @ [point.h - point.y])[1:], point.z > 0
    return {
        r"\Theta^{(l)T} \delta^{(l+1)} \right]_{j \ge 1}": np.allclose(e[on], delta[on]),
        r"e \odot g'(z^{(l)})": np.allclose(e * on, delta),
        "the second. It was off": point.a[1] == delta[1] == 0,
        "The others get {} and {}": delta[on],
    }


@scene("Every example adds its slopes")
def _(demo):
    def is_the_sum_so_far(step):
        def total(weights):
            first, second = matrices({"layers": (2, 2, 1), "weights": weights})
            hidden = sigmoid(first[:, 0] + report["X"] @ first[:, 1:].T)
            h = sigmoid(second[0, 0] + hidden @ second[0, 1:])
            return cost(h, report["y"])[: 3 if step < 10 else 4].sum()

        delta = demo.report(step)["Delta1"].ravel(order="F")
        return np.allclose(delta, slopes(total, report["weights"])[: len(delta)])

    report = demo.report()
    added = report["Delta1"] - demo.report(demo.steps[0])["Delta1"]
    return {
        "the sum of the slopes so far": demo.at_every_step(is_the_sum_so_far),
        "XNOR's {} examples": len(report["X"]),
        "three are in Δ": is_the_sum_so_far(demo.steps[0]),
        "x = ({}, {})": report["X"][-1],
        "the bias column alone": added[:, 0].all() and not added[:, 1:].any(),
    }


@scene("One step downhill")
def _(demo):
    # The new weights are reported once the epoch is over.
    steps = 0, demo.steps[-1] + 1
    before, after = ((point.h > 0.5) == point.y for point in (Circled(demo, i) for i in steps))
    return {
        "which is now right": after and not before,
        "J falls from {} to {}": [demo.report(step)["cost"] for step in steps],
    }


@scene("Step after step, it finds its features")
def _(demo):
    z = np.linspace(-3, 3)
    return {
        "are tanh": demo.has(activation="tanh"),
        "to run from −1 to 1": np.allclose(np.tanh(z), 2 * sigmoid(2 * z) - 1),
        "that line gets {}% right": 100 * demo.report()["accuracy"],
    }


@scene("Is the gradient right?")
def _(demo):
    def lit(step):
        shown = re.findall(r"\\lit\{(.*?)\}", demo.frame(step).caption.formula)
        return [float(each.replace("−", "-")) for each in shown]

    (first, slope), (last, _) = lit(0), lit(None)
    wide, narrow = (secant(np.exp, 0, epsilon) - 1 for epsilon in (0.1, 0.01))
    return {
        r"D_i \approx \frac{J_+ - J_-}{2 \varepsilon}": np.isclose(last, slope, rtol=1e-3),
        "shrinks with the square of ε": np.isclose(wide / narrow, 100, rtol=0.01),
        "Backpropagation says {}": slope,
        "starts at {}, and ends at {}": (first, last),
        "The usual ε is {}": demo.settings.epsilon,
    }


@scene("What if we forget g′?")
def _(demo):
    report, right = demo.report(), LECTURE.demo("Is the gradient right?").report(25)
    return {
        "There are {} matrices": len(demo.settings.hidden) + 1,
        "the bug is in δ⁽²⁾": demo.has(bug="slope", bug_layer=1),  # which Θ⁽¹⁾ uses
        "all {} weights": report["iterations"],
        "only the first matrix": report["faulty_matrices"] == [1],
        "The difference is {}": report["gradient_check"],
        "less than 1e-8": right["gradient_check"] < 1e-8,
    }


@scene("What if every weight starts at zero?")
def _(demo):
    first = matrices(demo.report(side=0))[0]
    return {
        "starts at zero": not demo.report(0, side=0)["weights"].any(),
        "three sigmoid hidden units": demo.has(hidden=(3,), activation="sigmoid"),
        "three do the work of one": len(first) == 3 and (first == first[0]).all(),
        "They get {}% right": 100 * demo.report(side=0)["accuracy"],
        "under the {}%": always_outside(demo),
        "the random start gets {}%": 100 * demo.report()["accuracy"],
    }


@scene("What if we leave out the penalty?")
def _(demo):
    without, penalised = 100 * np.transpose([demo.sides("accuracy"), demo.sides("test_accuracy")])
    return {
        "held out of training": demo.at_every_step(lambda i: demo.stage(i).settings.test > 0),
        "with no penalty, {}% in training and {}% in test": without,
        "With it, {}% and {}%": penalised,
    }


@scene("The recipe")
def _():
    count = len(LECTURE.demo("It learns to read").report()["weights"])
    return {"has {} weights, so one gradient would take {} passes": (count, 2 * count)}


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


@scene("What if we take longer steps?")
def _(demo):
    short, long = (run.settings.rate for run in demo.frame().runs)
    return {
        "the same start": np.array_equal(*(demo.report(0, side)["weights"] for side in (0, 1))),
        "is {} times as high": long / short,
        "J rises from {} to {}": [demo.report(step)["cost"] for step in (1, 2)],
        "The short steps end lower": demo.report(side=0)["cost"] < demo.report()["cost"],
    }


@pytest.mark.parametrize("title", LECTURE.titles)
def test_what_a_scene_says_is_so(title):
    assert LECTURE.faults(title) == []

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Line
from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import blackboard as board
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.averages import (
    FAMILIES,
    about_averages,
    averages,
    fisher,
    theta_of,
    varied,
)
from tests.engine.fisher.claims.facts import Facts
from tests.engine.shapes import drawn

facts = Facts("taylor")
about_averages(facts)
facts.always(
    *("Surprise against d", "Three terms", "The constant cancels", "The constant goes", "mean"),
    *("Taylor's expansion, to second order", "Lines 1 to 5", "A quadratic only near θ"),
    "The Fisher information I(θ) is −E[∇² log p]",
    "Keep each curve's height, slope and curvature at d = 0, and drop the rest.",
)
facts.rules(r"\frac{1}{2}d^TI(θ)d+O(‖d‖^3)")


def shift(seen):
    size = reading.marker(seen.run, "expansion", fill="card")[0]
    return size * np.eye(len(theta_of(seen)))[varied(seen)]


def kl(seen):
    return textbook.kl(seen.run.settings.family, theta_of(seen), theta_of(seen) + shift(seen))


def quadratic(seen):
    return shift(seen) @ fisher(seen) @ shift(seen) / 2


def surprise(seen):
    at = averages(seen)
    return -at.log_p(at.theta + shift(seen)) @ at.weights


def fan(seen):
    return drawn(seen.run, "expansion", Line, colour=colours.P)


BEND = r"\frac{1}{2}d^TE[∇^2\log p_θ]d"
facts.terms(
    {
        "d": lambda seen: shift(seen).sum(),
        r"−E[\log p_{θ+d}]": surprise,
        (r"\mathrm{KL}(p_θ\parallel p_{θ+d})", r"E[\log p_θ]−E[\log p_{θ+d}]"): kl,
        (
            r"E[\log p_θ]−E[\log p_θ+d^T∇\log p_θ+\frac{1}{2}d^T∇^2\log p_θd]",
            rf"−d^TE[∇\log p_θ]−{BEND}",
            f"−{BEND}",
            r"\frac{1}{2}d^TI(θ)d",
            r"\text{expansion}",
        ): quadratic,
    }
)
facts.readings(
    {
        "rise #": lambda seen: (kl if seen.run.state.phase == "kl" else quadratic)(seen),
        "mean #": quadratic,
        "quadratic #": quadratic,
    }
)


@facts.true_when("x = #", "in nats; a likelier x is bolder")
def _(seen, *x):
    """At d = 0, a curve is as high as its outcome's surprise."""
    if seen.run.state.iteration >= 3:
        return True  # all have moved to 0
    heights, widths = np.array([(np.interp(0, *each.xy), each.width) for each in fan(seen)]).T
    named = -board.log_p(seen.run.settings.family, theta_of(seen), np.array([*map(value_of, x)]))
    ordered = (np.diff(widths[heights.argsort()]) < 1e-9).all()
    return ordered and all(np.isclose(heights, each).any() for each in named)


@facts.true_when(
    "Surprise, −log p at θ + d",
    "A thin curve is one outcome's surprise under the shifted model. "
    "The thick one is the mean, E, with the outcomes drawn at θ.",
)
def _(seen):
    return np.isclose(reading.marker(seen.run, "expansion")[1], surprise(seen))


@facts.true_when("exact")
def _(seen):
    sizes, exact = reading.line(seen.run, "expansion", colour=colours.KL)
    moved = theta_of(seen) + sizes[-1] * np.eye(len(theta_of(seen)))[varied(seen)]
    return np.isclose(
        exact[-1] - exact[30], textbook.kl(seen.run.settings.family, theta_of(seen), moved)
    )


@facts.true_when("KL is the rise", "KL is how far the mean surprise has risen since d = 0.")
def _(seen):
    return np.isclose(np.diff(reading.line(seen.run, "expansion", width=5)[1]).item(), kl(seen))


@facts.true_when("Constant + linear + quadratic")
def _(seen):
    return all(np.allclose(np.diff(each.xy[1], 3), 0) for each in fan(seen))


@facts.true_when(
    "Linear + quadratic",
    "KL subtracts the height at d = 0, so every curve moves to pass through 0.",
)
def _(seen):
    return fan(seen) and np.allclose([np.interp(0, *curve.xy) for curve in fan(seen)], 0)


@facts.true_when(
    "Quadratic",
    "The linear term goes",
    "The score ∇ log p has mean 0",
    "Take away every curve's slope, and the mean does not move: the slopes averaged to 0.",
    "The curvature is left",
    "A closer look. What is left is a parabola, and its curvature is the Fisher information.",
)
def _(seen):
    at, (sizes, mean) = averages(seen), reading.line(seen.run, "expansion", width=7)
    score = at.derivatives(at.log_p)[0][varied(seen)]
    even = all(np.allclose(each.xy[1], each.xy[1, ::-1]) for each in fan(seen))
    parabola = score**2 @ at.weights * sizes**2 / 2
    return even and abs(score @ at.weights) < 1e-5 and np.allclose(mean, parabola)


@facts.true_when(
    "Expand KL in d: the constant and linear terms vanish, and ½ dᵀI(θ)d comes first.",
    "KL has no constant term and no linear term, so near θ it is nearly ½ dᵀI(θ)d.",
)
def _(seen):
    d = 1e-3 / np.sqrt(fisher(seen).diagonal())
    return np.isclose(averages(seen).kl(d), d @ fisher(seen) @ d / 2, 0.02, 0)


@facts.true_when("KL is nearly a quadratic")
def _(seen):
    return np.isclose(quadratic(seen), kl(seen), 0.1)


@facts.true_when("At this d the terms that were dropped come to nothing.")
def _(seen):
    return np.isclose(quadratic(seen), kl(seen))


facts.readings(
    {
        "At this d the quadratic is off by #% of KL. Drag d towards 0.": lambda seen: (
            100 * abs(quadratic(seen) / kl(seen) - 1)
        )
    }
)


facts.readings({"KL # nats": kl})


def test_every_word_is_true():
    assert facts.false(range(7), [*FAMILIES, {"size": 0}, {"size": 0.1}]) == []


@pytest.mark.parametrize(("size", "between"), [(0.1, "≈"), (1, "vs")])
def test_numbers_are_called_close_only_when_they_are(lesson, size, between):
    line = frame_of(lesson("taylor", size=size)).caption.lines[-1]
    assert between in line.in_numbers
    assert line.unanswered().in_numbers == "? ≈ ?"

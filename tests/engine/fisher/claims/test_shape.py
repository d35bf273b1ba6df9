import re

import numpy as np
import pytest

from lectern.engine.fisher import colours
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import NUMBER, Facts, reads, reads_theta
from tests.engine.shapes import panel_named

facts = Facts("shape")
facts.names_family(": densities", ": probabilities")
facts.always(
    *("Equal distance", "Equal KL", "The Fisher ellipse", "Ellipses everywhere", "Parameter space"),
    *("A tenth of c", "A hundredth of c", "log σ"),
    "I(θ) is a ruler that changes from place to place.",
)


def centre(seen):
    return reading.marker(seen.run, "shape", fill=colours.P)


def level(seen):
    return seen.run.settings.c / [1, 1, 1, 10, 100, 100][seen.run.state.iteration]


def ring(seen):
    return reading.line(seen.run, "shape", dashed=True).T


def on_ring(seen):
    return np.array([textbook.kl(seen.run.settings.family, centre(seen), at) for at in ring(seen)])


def on_ellipse(seen):
    return textbook.round_ellipse(seen.run.settings.family, centre(seen), level(seen))


@facts.oracle(
    r"Every point on the circle is equally far from θ(, but not equally different|\. Here.*)\."
)
def _(seen, ending):
    radii = np.hypot(*(ring(seen) - centre(seen)).T)
    return np.ptp(radii) < 1e-9 and (np.ptp(on_ring(seen)) < 1e-4) == ending.startswith(".")


@facts.oracle(r"The contour has a second loop, where the two means are swapped\.")
def _(seen):
    family, theta = seen.run.settings.family, centre(seen)
    swapped, between = (textbook.kl(family, theta, at) for at in (theta[::-1], [theta.mean()] * 2))
    return swapped < 1e-9 and between > level(seen)


@facts.oracle(r"I\(θ\) is singular here, so the ellipse opens into two lines\.")
def _(seen):
    return textbook.is_singular(textbook.fisher(seen.run.settings.family, centre(seen)))


@facts.oracle(r"The ellipse runs out of θ's range, where there is no KL to compare it with\.")
def _(seen):
    return np.isnan(on_ellipse(seen)).any()


@facts.oracle(r"Shrink c and zoom in: on the ellipse, KL is within ([\d.]+)% of c\.")
def _(seen, percent):
    found = 100 * abs(on_ellipse(seen) / level(seen) - 1).max()
    return found == pytest.approx(float(percent), abs=0.11)


def fisher(seen):
    return textbook.fisher(seen.run.settings.family, centre(seen))


def kl_at(seen, theta):
    return textbook.kl(seen.run.settings.family, centre(seen), theta)


def ring_kls(seen):
    """Out of range counts as infinitely different."""
    kls = on_ellipse(seen) if seen.run.state.phase == "field" else on_ring(seen)
    return np.where(np.isnan(kls), np.inf, kls)


facts.terms(
    {
        "‖d‖": lambda seen: np.hypot(*ring(seen)[0] - centre(seen)),
        ("c", r"\frac{1}{2}d^TI(θ)d"): level,
    }
)


@facts.term(r"\\mathrm\{KL\}\(p_θ\\parallel p_\{θ\+d\}\)")
def _(seen):
    """On the contour it is c. On a ring, the formula gives its least and its greatest."""
    if seen.run.state.phase == "contour":
        return level(seen)
    if not textbook.is_singular(fisher(seen)):
        least, most = re.findall(rf"\\lit\{{{NUMBER}\}}", seen.frame.caption.formula)
        assert reads(least, ring_kls(seen).min()) and reads(most, ring_kls(seen).max())


facts.rules(r"\text{on it,}#")


@facts.term(r"\\frac\{1\}\{2\}d\^T(\\begin.*)d")
def _(seen, printed):
    assert all(map(reads, re.findall(NUMBER, printed), fisher(seen).flat))


@facts.true_when("KL = @", "These are the distributions that differ from θ's by the same KL, c.")
def _(seen, *c):
    points = reading.line(seen.run, "shape", colour=colours.KL).T[::9]
    kls = [kl_at(seen, at) for at in points if np.isfinite(at).all()]
    return all(np.isclose(float(each), level(seen), 5e-3) for each in c) and (
        not kls or np.isclose(np.median(kls), level(seen), 0.03)
    )


@facts.true_when("circle")
def _(seen):
    return np.ptp(np.hypot(*(ring(seen) - centre(seen)).T)) < 1e-9


@facts.true_when(
    "ellipse",
    "ellipses, drawn #× too large",
    "Replace KL by its quadratic in the Fisher information I(θ), and the contour is an ellipse.",
    "Each holds the same quadratic KL. A small one means a sensitive θ.",
)
def _(seen, *_):
    (*_, key), family = panel_named(seen.run, "shape").note, seen.run.settings.family
    times = int(re.sub(r"\D", "", key.words) or 1)

    def prices(outline):
        middle = outline[:-1].mean(axis=0)
        d = (outline - middle) / times
        return (d @ textbook.fisher(family, middle) * d).sum(axis=1) / 2

    return all(
        np.isclose(prices(each).max(), level(seen), 0.01)
        for each in reading.ellipses(seen.run)[::7]
    )


@facts.true_when("Close to θ, equal KL is nearly an ellipse, which changes from place to place.")
def _(seen):
    if textbook.is_singular(fisher(seen)):
        return True  # one with an endless axis, as its slide says
    return np.allclose(
        textbook.round_ellipse(seen.run.settings.family, centre(seen), 1e-8), 1e-8, 0.02, 0
    )


@facts.true_when("Exact KL round the @", "as a multiple of c")
def _(seen, *name):
    shown = reading.numbers(seen.run, "round trip")["KL / c"]
    right = name in [(), ("circle" if seen.run.state.iteration < 2 else "ellipse",)]
    if textbook.is_singular(fisher(seen)):
        return right
    known = np.isfinite(ring_kls(seen))
    return right and np.allclose(
        shown[known], (ring_kls(seen)[known] / level(seen)).clip(max=100), 1e-4
    )


@facts.true_when("least KL", "most KL")
def _(seen):
    if seen.run.state.phase == "field":
        return True  # as on the step before
    kls = [kl_at(seen, reading.marker(seen.run, "shape", fill=each)) for each in colours.EXTREMES]
    finite = ring_kls(seen)[np.isfinite(ring_kls(seen))]
    return np.allclose(kls, [finite.min(), finite.max()])


facts.oracle("(.* = .*, .* = .*)")(lambda seen, words: reads_theta(words, centre(seen)))


def test_every_word_is_true():
    cases = [{"family": "mixture", "theta": theta} for theta in ([1, 1], [-8, 8], [-1.5, 1])]
    assert facts.false(range(6), [*cases, {"c": 2}]) == []

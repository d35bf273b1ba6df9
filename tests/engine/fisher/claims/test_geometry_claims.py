"""Every sentence of the lessons on a family's geometry, and of the climbs on it."""

import numpy as np
import pytest

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Line
from tests.engine.claims import Claims, value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.shapes import drawn

claims = Claims("fisher")
oracle = claims.oracle
N = r"([−\d.,∞]+(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)"
OFF = r"The quadratic is ([\d.]+)% too (high|low)"

claims.always(
    "KL is 0 and so is its slope, so no term before d² counts.",
    "These are the distributions that differ from θ's by the same amount.",
    "Replace KL by its quadratic, and the contour is an ellipse.",
    "Each holds the same quadratic KL. A small one means a sensitive θ.",
    "I(θ) is a ruler that changes from place to place.",
    "Both will climb the same likelihood. Click anywhere to start them there instead.",
    "This way is steepest, if a step's size is its length on these axes. But is it?",
    "Push a line of equal gain uphill. Where it last touches the ellipse, gᵀd is greatest.",
    "Plain paths depend on how θ is written. Natural ones, at small η, do not.",
)


def about(written, value):
    return value_of(written) == pytest.approx(value, rel=2e-3, abs=6e-4)


def both(seen, d):
    """KL and its quadratic."""
    family, theta = seen.run.settings.family, reading.shift_of(seen.run)[0]
    return textbook.kl(family, theta, theta + d), d @ textbook.fisher(family, theta) @ d / 2


def error(seen, share=1.0):
    kl, quadratic = both(seen, share * reading.shift_of(seen.run)[1])
    return quadratic / kl - 1


def direction(seen):
    return seen.demo.full_shift / np.linalg.norm(seen.demo.full_shift)


def off_by(seen, percent, side):
    found = 100 * error(seen)
    right = abs(found) == pytest.approx(float(percent), abs=0.11)
    return right and (abs(found) < 0.01 or (found > 0) == (side == "high"))


def worst_nearer(seen):
    return max(abs(error(seen, share)) for share in np.linspace(0.1, 1, 30))


@oracle(OFF + r": this close to θ, I\(θ\) is all you need to know KL\.")
def _(seen, *off):
    return off_by(seen, *off) and worst_nearer(seen) <= 0.1


@oracle(OFF + r", but only by luck: nearer to θ it is more than 10% out\.")
def _(seen, *off):
    return off_by(seen, *off) and abs(error(seen)) <= 0.1 < worst_nearer(seen)


@oracle(OFF + r": it knows only the curvature at θ, which changes along d\.")
def _(seen, *off):
    return off_by(seen, *off) and abs(error(seen)) > 0.1


@oracle(OFF + r"\. Halve a small d, and the gap is (\d+) times smaller\.")
def _(seen, percent, side, times):
    gaps = [np.subtract(*both(seen, size * direction(seen))) for size in (0.008, 0.004)]
    return off_by(seen, percent, side) and round(gaps[0] / gaps[1]) == int(times)


@oracle(r"θ \+ d is no distribution: this family needs .*")
def _(seen):
    return np.isnan(both(seen, reading.shift_of(seen.run)[1])[0])


@oracle(r"θ \+ d rules out an outcome that can happen under θ\.")
def _(seen):
    return np.isinf(both(seen, reading.shift_of(seen.run)[1])[0])


@oracle(r"In this direction KL is the quadratic itself, however far d goes\.")
def _(seen):
    return all(np.isclose(*both(seen, size * direction(seen))) for size in (-9, 0.5, 30))


@oracle(r"Fisher sees no change this way\. KL starts only like d⁴\.")
@oracle(r"However small d is, the quadratic misses all of KL\.")
def _(seen):
    (far, quadratic), (near, _) = (both(seen, size * direction(seen)) for size in (0.04, 0.02))
    return quadratic < 1e-14 and round(far / near) == 16


@oracle(r"As d shrinks to 0, KL and ½ dᵀI\(θ\)d become one curve\.")
def _(seen):
    return np.isclose(*both(seen, 1e-4 * direction(seen)), 0.02, 0)


@oracle(r"d has reached the full shift\.")
def _(seen):
    return np.allclose(reading.shift_of(seen.run)[1], seen.demo.full_shift)


def test_shift():
    cases = [
        {"family": "bernoulli", "walk": "grow"},
        {"family": "bernoulli", "theta": [0.5], "shift": [0.5], "log_axes": True},
        {"family": "bernoulli", "theta": [0.7], "walk": "grow"},
        {"family": "mixture", "theta": [1, 1], "shift": [1, -1]},
        {"shift": [1, 0]},
    ]
    assert claims.sweep("shift", [0, 1, 2, 4, 7, 12, 17, 20], cases) == []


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


@oracle(r"Every point on the circle is equally far from θ(, but not equally different|\. Here.*)\.")
def _(seen, ending):
    radii = np.hypot(*(ring(seen) - centre(seen)).T)
    return np.ptp(radii) < 1e-9 and (np.ptp(on_ring(seen)) < 1e-4) == ending.startswith(".")


@oracle(r"The contour has a second loop, where the two means are swapped\.")
def _(seen):
    family, theta = seen.run.settings.family, centre(seen)
    swapped, between = (textbook.kl(family, theta, at) for at in (theta[::-1], [theta.mean()] * 2))
    return swapped < 1e-9 and between > level(seen)


@oracle(r"I\(θ\) is singular here, so the ellipse opens into two lines\.")
def _(seen):
    return textbook.is_singular(textbook.fisher(seen.run.settings.family, centre(seen)))


@oracle(r"The ellipse runs out of θ's range, which the exact contour never does\.")
def _(seen):
    return np.isnan(on_ellipse(seen)).any()


@oracle(r"Shrink c and zoom in: on the ellipse, KL is within ([\d.]+)% of c\.")
def _(seen, percent):
    found = 100 * abs(on_ellipse(seen) / level(seen) - 1).max()
    return found == pytest.approx(float(percent), abs=0.11)


def test_shape():
    cases = [{"family": "mixture", "theta": theta} for theta in ([1, 1], [-8, 8], [-1.5, 1])]
    assert claims.sweep("shape", range(6), [*cases, {"c": 2}]) == []


def promise(seen, theta):
    return textbook.promise(seen.run.settings.family, theta, seen.demo.data.likelihood.x)


def converged(seen, theta):
    return promise(seen, theta) < seen.run.settings.tolerance * 1.001 + 1e-15


def path(seen, name):
    return reading.path(seen.run, name)


def moves_of(seen, name):
    return int(np.diff(path(seen, name), axis=0).any(axis=1).sum())


def last_step(seen, name):
    """Where it began, the step, and the gradient and I(θ) there."""
    (before, after), family = path(seen, name)[-2:], seen.run.settings.family
    g = textbook.gradient(family, before, seen.demo.data.likelihood.x)
    return before, after - before, g, textbook.fisher(family, before)


def coming_ellipse(seen):
    settings, theta = seen.run.settings, seen.run.state.natural
    c = settings.rate**2 * promise(seen, theta) if settings.rule == "rate" else settings.c
    return textbook.round_ellipse(settings.family, theta, c)


@oracle(r"Measure a step by KL instead\. The quadratic .* alike; really they cost " f"{N} to {N}.")
def _(seen, least, most):
    kls = coming_ellipse(seen)
    return about(least, kls.min()) and about(most, kls.max())


@oracle(r"Measure a step by quadratic KL instead\. Part of this ellipse is out of range\.")
def _(seen):
    return not np.isfinite(coming_ellipse(seen)).all()


@oracle(r"By the quadratic, the whole budget would overshoot, so the ellipse shrinks\.")
def _(seen):
    return promise(seen, seen.run.state.natural) < seen.run.settings.c


@oracle(r"I\(θ\) is singular: one direction costs nothing, so the ellipse is two lines\.")
@oracle(r"I\(θ\) has no inverse\. Its pseudo-inverse ignores the free direction\.")
@oracle(r"Stopped where I\(θ\) is singular: no step can tell the parameters apart\.")
def _(seen):
    return textbook.is_singular(textbook.fisher(seen.run.settings.family, seen.run.state.natural))


def priced(seen, name):
    """The last step's quadratic KL, and whether it ended at the quadratic's top."""
    _, d, g, fisher = last_step(seen, name)
    return d @ fisher @ d / 2, np.isclose(g @ d, d @ fisher @ d, 1e-2, 1e-12)


@oracle(r"The quadratic prices both steps at (\S+)\. Below is the exact KL of each\.")
def _(seen, c):
    return all(np.isclose(priced(seen, name)[0], float(c), 1e-4) for name in ("natural", "plain"))


@oracle(r"Both may spend (\S+) of quadratic KL, but (each|the \w+ step) spends less, lest it .*")
def _(seen, c, who):
    def as_said(name):
        spent, at_the_top = priced(seen, name)
        if who == "each" or name in who:
            return spent < float(c) and at_the_top
        return np.isclose(spent, float(c), 1e-4)

    return as_said("natural") and as_said("plain")


@oracle(r"Each step is η times its gradient\. Neither is sized in KL\.")
def _(seen):
    _, d, g, fisher = last_step(seen, "natural")
    return np.allclose(fisher @ d, seen.run.settings.rate * g, 1e-3, 1e-6) and by_rate(seen)


@oracle(r"Only the natural step is sized in KL, so step size counts here too\.")
def _(seen):
    _, d, _, fisher = last_step(seen, "natural")
    return d @ fisher @ d / 2 < seen.run.settings.c * 1.001 and by_rate(seen)


def by_rate(seen):
    _, d, g, _ = last_step(seen, "plain")
    return np.allclose(d, seen.run.settings.rate * g, 1e-3, 1e-6)


@oracle(r"The (\w+) step would have left θ's range, so it was halved \d+ times?\.")
def _(seen, name):
    before, d, *_ = last_step(seen, name)
    return not textbook.in_range(seen.run.settings.family, before + 2 * d)


@oracle(r"The (\w+) climber has converged\. Only the (\w+) one moves\.")
def _(seen, still, other):
    stays, moves = (last_step(seen, name)[1].any() for name in (still, other))
    return converged(seen, path(seen, still)[-1]) and moves and not stays


@oracle(r"On the same KL budget, natural converged in (\d+) moves? and plain in (\d+) moves?\.")
def _(seen, *counts):
    return all(
        converged(seen, path(seen, name)[-1]) and moves_of(seen, name) == int(count)
        for name, count in zip(("natural", "plain"), counts, strict=True)
    )


@oracle(r"Natural converged in (\d+) moves?; plain has not, after (\d+) moves?\.")
def _(seen, natural, plain):
    state, counts = seen.run.state, (moves_of(seen, "natural"), moves_of(seen, "plain"))
    only = converged(seen, state.natural) and not converged(seen, state.plain)
    return only and counts == (int(natural), int(plain))


@oracle(r"Both have converged, after (\d+) moves?\.")
def _(seen, moves):
    state = seen.run.state
    return (
        converged(seen, state.natural)
        and converged(seen, state.plain)
        and int(moves) == state.iteration
    )


@oracle(rf"Natural converged in \d+ moves?\. With η = .*, plain is {N} nats (lower|higher)\.")
def _(seen, gap, side):
    state, family, x = seen.run.state, seen.run.settings.family, seen.demo.data.likelihood.x
    natural, plain = (
        textbook.log_density(family, at, x).mean() for at in (state.natural, state.plain)
    )
    right = about(gap, abs(natural - plain)) and (plain < natural) == (side == "lower")
    return converged(seen, state.natural) and right


@oracle(r"(?:Still moving|Stopped) after ([\d,]+) moves?, the most allowed\.")
def _(seen, moves):
    return value_of(moves) == seen.run.state.iteration == seen.run.settings.max_iterations


def test_natural():
    cases = [
        {"family": "gaussian"},
        {"family": "gaussian", "rule": "budget"},
        {"family": "categorical", "rule": "rate"},
        {"family": "mixture", "start": [1, 1]},
        {"max_iterations": 10},
    ]
    positions = [*range(9), 22, 24, 30, 10**4]
    assert claims.sweep("natural", positions, cases, max_iterations=[1, 7, 40]) == []


def paths(seen, panel):
    return np.array([each.xy for each in drawn(seen.run, panel, Line, grows=True)])


def climbers(seen):
    """Natural and plain, climbed in θ and then in logs."""
    return paths(seen, "usual map")[..., -1]


@oracle(r"Each method climbs twice, in θ = \(.*\) and in φ = \(.*log .*\)\.")
def _(seen):
    return np.allclose(climbers(seen), seen.demo.data.start)


@oracle(r"Steps this long part even the natural paths\. They agree only as η → 0\.")
def _(seen):
    return textbook.kl(seen.run.settings.family, *climbers(seen)[::2]) > 0.01


@oracle(r"A step would have left its range, so it was halved to fit\.")
def _(seen):
    def twice(panel):
        return paths(seen, panel)[..., -2:] @ [-1, 2]

    usual, logged = twice("usual map")[:2], twice("log map")[2:]
    inside = all(textbook.in_range(seen.run.settings.family, each) for each in usual)
    return not inside or abs(logged).max() > 13 or abs(usual).max() > 1e6


@oracle(r"All four have converged, after \d+ moves?\.")
def _(seen):
    return all(converged(seen, theta) for theta in climbers(seen))


def test_coordinates():
    cases = [{"rate": 1}, {"rate": 2, "family": "beta"}]
    assert claims.sweep("coordinates", [0, 1, 2, 5, 20, 100], cases) == []

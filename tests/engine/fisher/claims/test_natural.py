import re

import numpy as np
import pytest
from scipy import optimize

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Arrow, Line
from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.climbs import about_climbs, converged, promise
from tests.engine.fisher.claims.facts import NUMBER, Facts, reads
from tests.engine.shapes import drawn, panel_named

facts = Facts("natural")
about_climbs(facts)
facts.names_family(": mean log-likelihood ℓ")
facts.always(
    *("Two climbers, one start", "The gradient", "The Fisher ellipse", "Move"),
    *("Gain in ℓ for KL spent", "How far below the top"),
    "Both will climb the mean log-likelihood ℓ. Click to start them elsewhere.",
    "This way is steepest, if a step's size is its length on these axes. But is it?",
)
N = NUMBER


def about(written, value):
    return value_of(written) == pytest.approx(value, rel=2e-3, abs=6e-4)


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


@facts.oracle(
    r"Measure a step by KL instead\. The quadratic .* alike; really they cost " f"{N} to {N}."
)
def _(seen, least, most):
    kls = coming_ellipse(seen)
    return about(least, kls.min()) and about(most, kls.max())


@facts.oracle(r"Measure a step by quadratic KL instead\. Part of this ellipse is out of range\.")
def _(seen):
    return not np.isfinite(coming_ellipse(seen)).all()


@facts.oracle(r"By the quadratic, the whole budget would overshoot, so the ellipse shrinks\.")
def _(seen):
    return promise(seen, seen.run.state.natural) < seen.run.settings.c


@facts.oracle(r"I\(θ\) is singular: one direction costs nothing, so the ellipse is two lines\.")
@facts.oracle(r"I\(θ\) has no inverse\. Its pseudo-inverse ignores the free direction\.")
@facts.oracle(r"Stopped where I\(θ\) is singular: no step can tell the parameters apart\.")
def _(seen):
    return textbook.is_singular(textbook.fisher(seen.run.settings.family, seen.run.state.natural))


def priced(seen, name):
    """The last step's quadratic KL, and whether it ended at the quadratic's top."""
    _, d, g, fisher = last_step(seen, name)
    return d @ fisher @ d / 2, np.isclose(g @ d, d @ fisher @ d, 1e-2, 1e-12)


@facts.oracle(r"The quadratic prices both steps at (\S+)\. Below is the exact KL of each\.")
def _(seen, c):
    return all(np.isclose(priced(seen, name)[0], float(c), 1e-4) for name in ("natural", "plain"))


@facts.oracle(
    r"Both may spend (\S+) of quadratic KL, but (each|the \w+ step) spends less, lest it .*"
)
def _(seen, c, who):
    def as_said(name):
        spent, at_the_top = priced(seen, name)
        if who == "each" or name in who:
            return spent < float(c) and at_the_top
        return np.isclose(spent, float(c), 1e-4)

    return as_said("natural") and as_said("plain")


@facts.oracle(r"Each step is η times its gradient\. Neither is sized in KL\.")
def _(seen):
    _, d, g, fisher = last_step(seen, "natural")
    return np.allclose(fisher @ d, seen.run.settings.rate * g, 1e-3, 1e-6) and by_rate(seen)


@facts.oracle(r"Only the natural step is sized in KL, so step size counts here too\.")
def _(seen):
    _, d, _, fisher = last_step(seen, "natural")
    return d @ fisher @ d / 2 < seen.run.settings.c * 1.001 and by_rate(seen)


def by_rate(seen):
    _, d, g, _ = last_step(seen, "plain")
    return np.allclose(d, seen.run.settings.rate * g, 1e-3, 1e-6)


@facts.oracle(r"The (\w+) step would have left θ's range, so it was halved \d+ times?\.")
def _(seen, name):
    before, d, *_ = last_step(seen, name)
    return not textbook.in_range(seen.run.settings.family, before + 2 * d)


@facts.oracle(r"The (\w+) climber has converged\. Only the (\w+) one moves\.")
def _(seen, still, other):
    stays, moves = (last_step(seen, name)[1].any() for name in (still, other))
    return converged(seen, path(seen, still)[-1]) and moves and not stays


@facts.oracle(
    r"On one budget of quadratic KL, natural converged in (\d+) moves? and plain in (\d+) moves?\."
)
def _(seen, *counts):
    return all(
        converged(seen, path(seen, name)[-1]) and moves_of(seen, name) == int(count)
        for name, count in zip(("natural", "plain"), counts, strict=True)
    )


@facts.oracle(r"Natural converged in (\d+) moves?; plain has not, after (\d+) moves?\.")
def _(seen, natural, plain):
    state, counts = seen.run.state, (moves_of(seen, "natural"), moves_of(seen, "plain"))
    only = converged(seen, state.natural) and not converged(seen, state.plain)
    return only and counts == (int(natural), int(plain))


@facts.oracle(r"Both have converged, after (\d+) moves?\.")
def _(seen, moves):
    state = seen.run.state
    return (
        converged(seen, state.natural)
        and converged(seen, state.plain)
        and int(moves) == state.iteration
    )


@facts.oracle(rf"Natural converged in \d+ moves?\. With .*, plain is {N} nats (lower|higher)\.")
def _(seen, gap, side):
    state, family, x = seen.run.state, seen.run.settings.family, seen.demo.data.likelihood.x
    natural, plain = (
        textbook.log_density(family, at, x).mean() for at in (state.natural, state.plain)
    )
    right = about(gap, abs(natural - plain)) and (plain < natural) == (side == "lower")
    return converged(seen, state.natural) and right


def ell(seen, theta):
    return textbook.log_density(seen.run.settings.family, theta, seen.demo.data.likelihood.x).mean()


def slope(seen, name="natural"):
    """g, I(θ) and I⁻¹g, where a climber stands."""
    family, theta = seen.run.settings.family, path(seen, name)[-1]
    g, fisher = (
        textbook.gradient(family, theta, seen.demo.data.likelihood.x),
        textbook.fisher(family, theta),
    )
    return g, fisher, np.linalg.pinv(fisher, 1e-10) @ g


def planned(seen):
    settings, (g, _, natural) = seen.run.settings, slope(seen)
    rate = np.sqrt(2 * settings.c / max(g @ natural, 1e-30))
    rate = settings.rate if settings.rule == "rate" else min(rate, 1) if settings.shrink else rate
    return rate * natural


def spent(seen, name):
    return textbook.kl(seen.run.settings.family, *path(seen, name)[-2:])


facts.rules("θ+d")
facts.terms(
    {
        "θ": lambda seen: path(seen, "natural")[-1],
        ("ℓ(θ)", r"\frac{1}{#}\sum\ln p_θ(x)"): lambda seen, *_: ell(
            seen, path(seen, "natural")[-1]
        ),
        ("g", "∇ℓ", r"\frac{1}{#}\sum∇\ln p_θ(x)"): lambda seen, *_: slope(seen)[0],
        r"\frac{1}{2}d^TI(θ)d": lambda seen: planned(seen) @ slope(seen)[1] @ planned(seen) / 2,
        ("d^*", r"\sqrt{\frac{2c}{g^TI^{−1}g}}I^{−1}g", "ηI^{−1}g"): planned,
        r"\text{@:}d": lambda seen, name: last_step(seen, name)[1],
    }
)


@facts.term(r"\\frac\{1\}\{2\}d\^T(\\begin.*)d")
def _(seen, printed):
    assert all(map(reads, re.findall(NUMBER, printed), slope(seen)[1].flat))


@facts.term(r"\\mathrm\{KL\}")
def _(seen):
    printed = re.findall(rf"\\lit\{{{NUMBER}\}}", seen.frame.caption.formula)
    assert all(map(reads, printed, (spent(seen, name) for name in ("natural", "plain"))))


@facts.true_when("Among small steps of equal KL, the natural one gains the most likelihood.")
def _(seen):
    g, fisher, natural = slope(seen)
    if textbook.is_singular(fisher) or g @ natural < 1e-6:
        return True  # there is no one best step, or nothing left to gain
    others = np.array([np.cos(np.arange(0, 6.3, 0.1)), np.sin(np.arange(0, 6.3, 0.1))]).T
    gains = [g @ d / np.sqrt(d @ fisher @ d) for d in (natural, *others)]
    return np.isclose(gains[0], max(gains))


@facts.oracle(rf"(natural|plain) {NUMBER}")
def _(seen, name, short):
    summit = reading.marker(seen.run, "climb", fill="ink")
    is_top = promise(seen, summit) < 1e-8
    return is_top and reads(short, ell(seen, summit) - ell(seen, path(seen, name)[-1]))


@facts.true_when("both from the @ climber's θ")
def _(seen, name):
    return name == "natural" or converged(seen, path(seen, "natural")[-1])


@facts.true_when("@: up to #")
def _(seen, name, gain):
    """The most that a step this way gains, for no more than the dashed KL."""
    climber = panel_named(seen.run, "payoff").note.split()[3]
    theta, (g, fisher, natural) = path(seen, climber)[-1], slope(seen, climber)
    d, most = (
        natural if name == "natural" else g,
        reading.line(seen.run, "payoff", dashed=True)[0, 0],
    )
    if g @ d < 1e-12:
        return abs(value_of(gain)) < 1e-6
    d, family = d * np.sqrt(2 * most / (d @ fisher @ d)), seen.run.settings.family

    def over(length):
        return np.nan_to_num(textbook.kl(family, theta, theta + length * d), nan=1e9) - most

    far = next((each for each in 0.02 * 1.5 ** np.arange(16) if over(each) > 0), 0)
    far = 0.9999 * optimize.brentq(over, 0, far) if far else 3
    found = max(ell(seen, theta + each * d) for each in far * np.linspace(0, 1, 25) ** 2)
    return (
        abs(value_of(gain) - (found - ell(seen, theta)))
        < 0.03 * reading.view(seen.run, "payoff").height
    )


@facts.true_when(
    "The best point, to first order",
    "Linearise ℓ, and the gain is gᵀd. It is greatest where a line of equal gain "
    "last touches the ellipse.",
)
def _(seen):
    (arrow, *_), g = drawn(seen.run, "climb", Arrow, colour=colours.FISHER), slope(seen)[0]
    outline = drawn(seen.run, "climb", Line, colour=colours.FISHER)[0].xy - arrow.xy[:, :1]
    return (g @ outline).max() <= g @ np.diff(arrow.xy).ravel() + 1e-9


@facts.true_when("With ℓ linearised, this point gains most. But it is out of θ's range.")
def _(seen):
    return not textbook.in_range(
        seen.run.settings.family, path(seen, "natural")[-1] + planned(seen)
    )


@facts.true_when("With ℓ linearised, this point gains most. But ℓ bends, and really it loses.")
def _(seen):
    theta = path(seen, "natural")[-1]
    return ell(seen, theta + planned(seen)) < ell(seen, theta)


@facts.true_when("The natural step lost # nats of ℓ: it was too long for ℓ to be taken as linear.")
def _(seen, loss):
    before, d, g, _ = last_step(seen, "natural")
    return g @ d > 0 and about(loss, ell(seen, before) - ell(seen, before + d))


@facts.true_when("Both steps spend the same exact KL. Each chooses only its direction.")
def _(seen):
    _, d, g, _ = last_step(seen, "plain")
    along_g = np.isclose(g @ d, np.hypot(*g) * np.hypot(*d))
    return along_g and np.isclose(spent(seen, "natural"), spent(seen, "plain"), 1e-5, 1e-12)


@facts.true_when("No step along the plain gradient could spend as much KL.")
def _(seen):
    return spent(seen, "plain") < spent(seen, "natural")


@facts.true_when(
    "Plain converged first, in # move@ against # moves: natural is best only for one small step."
)
def _(seen, plain, _, natural):
    return (
        moves_of(seen, "plain") == value_of(plain) < value_of(natural) == moves_of(seen, "natural")
    )


facts.readings({"ℓ = #": lambda seen: ell(seen, path(seen, "natural")[-1])})


def test_every_word_is_true():
    cases = [
        {"family": "gaussian"},
        {"family": "gaussian", "rule": "budget"},
        {"family": "categorical", "rule": "rate"},
        {"family": "mixture", "start": [1, 1]},
        {"family": "mixture", "start": [3, 2.99]},
        {"rule": "equal"},
        {"family": "gaussian", "shrink": False, "max_iterations": 40},
        {"max_iterations": 10},
    ]
    positions = [*range(9), 22, 24, 30, 10**4]
    assert facts.false(positions, cases, max_iterations=[1, 7, 40]) == []

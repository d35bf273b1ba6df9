import numpy as np
import pytest

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Box, Text
from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import Facts, nats_in, reads_theta, unit_of
from tests.engine.shapes import drawn

facts = Facts("shift")
facts.names_family(": densities", ": probabilities")
facts.always("size of d", "next", "Drag θ, or the tip of d", "log σ", "logit p")
facts.rules(r"\text{undefined}")
OFF = r"The quadratic is ([\d.]+)% too (high|low)"


def both(seen, d):
    """KL and its quadratic."""
    family, theta = seen.run.settings.family, reading.shift_of(seen.run)[0]
    return textbook.kl(family, theta, theta + d), d @ textbook.fisher(family, theta) @ d / 2


def error(seen, share=1.0):
    kl, quadratic = both(seen, share * reading.shift_of(seen.run)[1])
    return quadratic / kl - 1


def direction(seen):
    """With no shift at all, the plot runs along the family's example."""
    d = seen.demo.full_shift if seen.demo.full_shift.any() else seen.demo.model.example_shift
    return d / np.linalg.norm(d)


def gap_shrinks(seen):
    """By how many times, when a small d is halved."""
    size = 0.008 / max(2 * both(seen, direction(seen))[1], 1) ** 0.5
    gaps = [np.subtract(*both(seen, each * direction(seen))) for each in (size, size / 2)]
    return gaps[0] / gaps[1]


def off_by(seen, percent, side):
    found = 100 * error(seen)
    right = abs(found) == pytest.approx(float(percent), abs=0.11)
    return right and (abs(found) < 0.01 or (found > 0) == (side == "high"))


def worst_nearer(seen):
    return max(abs(error(seen, share)) for share in np.linspace(0.1, 1, 30))


@facts.oracle(OFF + r": this close to θ, the Fisher information I\(θ\) is all you need\.")
def _(seen, *off):
    return off_by(seen, *off) and worst_nearer(seen) <= 0.1


@facts.oracle(OFF + r", but only by luck: nearer to θ it is more than 10% out\.")
def _(seen, *off):
    return off_by(seen, *off) and abs(error(seen)) <= 0.1 < worst_nearer(seen)


@facts.oracle(OFF + r": it knows only KL's curvature at θ, the Fisher information I\(θ\)\.")
def _(seen, *off):
    return off_by(seen, *off) and abs(error(seen)) > 0.1


@facts.oracle(OFF + r"\. Halve a small d, and the gap is (\d+) times smaller\.")
def _(seen, percent, side, times):
    return off_by(seen, percent, side) and round(gap_shrinks(seen)) == int(times)


@facts.oracle("Out of range")
@facts.oracle(r"θ \+ d is no distribution: this family needs .*")
def _(seen):
    return np.isnan(both(seen, reading.shift_of(seen.run)[1])[0])


@facts.oracle("KL is infinite")
@facts.oracle(r"θ \+ d rules out an outcome that can happen under θ\.")
def _(seen):
    return np.isinf(both(seen, reading.shift_of(seen.run)[1])[0])


@facts.oracle("Exact|exact for every d")
@facts.oracle(r"In this direction KL is the quadratic itself, however far d goes\.")
def _(seen):
    return all(np.isclose(*both(seen, size * direction(seen))) for size in (-9, 0.5, 30))


@facts.true_when("Singular I(θ)")
@facts.oracle(r"Fisher sees no change this way\. KL starts only like d⁴\.")
@facts.oracle(r"However small d is, the quadratic misses all of KL\.")
def _(seen):
    (far, quadratic), (near, _) = (both(seen, size * direction(seen)) for size in (0.04, 0.02))
    return quadratic < 1e-14 and round(far / near) == 16


@facts.oracle(r"As d shrinks to 0, KL and ½ dᵀI\(θ\)d become one curve\.")
def _(seen):
    return np.isclose(*both(seen, 1e-4 * direction(seen)), 0.02, 0)


@facts.oracle(r"d has reached the full shift\.")
def _(seen):
    return np.allclose(reading.shift_of(seen.run)[1], seen.demo.full_shift)


def here(seen):
    """KL and its quadratic, in the slide's unit."""
    return np.array(both(seen, reading.shift_of(seen.run)[1])) / nats_in(seen)


def curve_is(seen, colour, measure):
    """Whether the line of this colour is that function of θ and θ + d, where it is in view."""
    theta, (x, y) = reading.shift_of(seen.run)[0], reading.line(seen.run, "shift", colour=colour)
    known = np.flatnonzero(y < reading.view(seen.run, "shift").top)[::15]
    found = [
        measure(seen.run.settings.family, theta, theta + s * direction(seen)) for s in x[known]
    ]
    return np.allclose(y[known] * nats_in(seen), found, 1e-5, 1e-12)


facts.terms(
    {
        r"\mathrm{KL}(p_θ\parallel p_{θ+d})": lambda seen: here(seen)[0],
        (r"\frac{1}{2}d^TI(θ)d", r"\frac{1}{2\ln2}d^TI(θ)d"): lambda seen: here(seen)[1],
        r"\text{gap}": lambda seen: abs(np.subtract(*here(seen))),
    }
)
facts.readings({"quadratic #": lambda seen: here(seen)[1]})
facts.true_when("KL undefined")(lambda seen: np.isnan(here(seen)[0]))
facts.oracle("(bits|nats)")(lambda seen, unit: unit == unit_of(seen))
facts.true_when("exact KL")(lambda seen: curve_is(seen, colours.KL, textbook.kl))
facts.true_when("reverse")(
    lambda seen: curve_is(seen, colours.REVERSE, lambda family, a, b: textbook.kl(family, b, a))
)
facts.true_when("Within 10%")(lambda seen: abs(error(seen)) <= 0.1)
facts.true_when("Beyond 10%")(lambda seen: abs(error(seen)) > 0.1)


@facts.true_when("No shift", "KL is 0 and so is its slope, so no term before d² counts.")
def _(seen):
    return not reading.shift_of(seen.run)[1].any()


@facts.true_when("Near θ, KL is nearly a quadratic, and its curvature is the Fisher information.")
def _(seen):
    kl, quadratic = both(seen, 1e-4 * direction(seen))
    return np.isclose(kl, quadratic, 0.02, 1e-14)


@facts.true_when("slope 2", "gap: slope #")
def _(seen, *slope):
    return all(abs(value_of(each) - np.log2(gap_shrinks(seen))) < 0.1 for each in slope)


@facts.true_when("within 10%")
def _(seen):
    (band,) = drawn(seen.run, "shift", Box, fill=colours.FISHER)
    sizes = np.outer(band.xy[0], [0.3, 0.6, 0.99]).ravel()
    return all(np.isclose(*both(seen, size * direction(seen))[::-1], 0.1, 1e-12) for size in sizes)


@facts.true_when("out of range")
def _(seen):
    (text, *_) = drawn(seen.run, "shift", Text)
    return np.isnan(both(seen, text.xy[0, 0] * direction(seen))[0])


facts.oracle("(.* = .*)")(lambda seen, words: reads_theta(words, reading.shift_of(seen.run)[0]))


facts.readings({f"KL # {unit}": lambda seen: here(seen)[0] for unit in ("bits", "nats")})


def test_every_word_is_true():
    cases = [
        {"family": "bernoulli", "walk": "grow"},
        {"family": "bernoulli", "theta": [0.5], "shift": [0.5], "log_axes": True},
        {"family": "bernoulli", "theta": [0.7], "walk": "grow"},
        {"family": "mixture", "theta": [1, 1], "shift": [1, -1]},
        {"shift": [1, 0]},
        {"family": "mixture", "theta": [-9, 9], "shift": [1, 0]},
    ]
    assert facts.false([0, 1, 2, 4, 7, 12, 17, 20], cases) == []

import numpy as np
from scipy import special

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Markers
from tests.engine.fisher import reading
from tests.engine.fisher.claims.facts import Facts, nats_in, unit_of
from tests.engine.fisher.claims.tables import EDGES, TABLES, about_tables, kl, tables
from tests.engine.shapes import drawn

facts = Facts("jensen")
about_tables(facts)
facts.always(
    *("Can KL be negative?", "The mean of the logs", "The mean of the ratios", "log of the mean"),
    *("Bring Q towards P", "When is it 0?", "Lines 1 to 4, times −1", "P cancels in the mean"),
    "The definition, with the ratio turned over",
    "Put each outcome that can happen on the logarithm, at Q/P, with a weight of P.",
    "Each weight P cancels the P beneath its ratio, and leaves Q.",
)
facts.functions = lambda seen: {r"\log": lambda x: np.log(x) / nats_in(seen)}
facts.rules(r"\text{@}")


def total(seen):
    p, q = tables(seen)
    return q[p > 0].sum()


def ratios(seen):
    p, q = tables(seen)
    return q[p > 0] / p[p > 0]


RATIO = r"\frac{Q(x)}{P(x)}"
facts.readings({"mean of the logs: −KL = #": lambda seen: -kl(seen), "mean of Q/P = #": total})
facts.terms(
    {
        (r"−\mathrm{KL}(P\parallel Q)", rf"E_P(\log{RATIO})"): lambda seen: -kl(seen),
        (rf"\log E_P({RATIO})", rf"\log\sum P(x){RATIO}", r"\log\sum_{P(x)>0}Q(x)"): lambda seen: (
            special.xlogy(1, total(seen)) / nats_in(seen)
        ),
    }
)
facts.true_when("log Q/P, in @")(lambda seen, unit: unit == unit_of(seen))
facts.true_when("At most 1")(lambda seen: total(seen) < 1 + 1e-12)
facts.true_when("Q adds up to 1")(lambda seen: np.isclose(tables(seen)[1].sum(), 1))


@facts.true_when("a larger point has more of P")
def _(seen):
    points = sorted(drawn(seen.run, "chord", Markers, fill=colours.P), key=lambda each: each.size)
    shares = [tables(seen)[0]["ABCDEF".index(each.key.split()[-2])] for each in points]
    return (np.diff(shares) > -1e-12).all()


@facts.true_when(
    "A chord lies under the logarithm, so KL is never negative.",
    "A chord under the logarithm",
    "Jensen's inequality",
    "Jensen's inequality: log is concave",
    "No chord rises above the logarithm, so neither does the centre of mass.",
    "KL ≥ 0",
    "KL is never negative, and it is 0 only where Q equals P.",
)
def _(seen):
    below = -kl(seen) <= special.xlogy(1, total(seen)) / nats_in(seen) + 1e-12
    return below and (kl(seen) > 0 or np.allclose(*tables(seen)))


@facts.true_when("The points' centre of mass is at a height of −KL.")
def _(seen):
    return np.isclose(reading.marker(seen.run, "chord", fill=colours.KL)[1], -kl(seen))


@facts.true_when("Q calls an outcome impossible that happens, so its point is infinitely far down.")
def _(seen):
    return kl(seen) == np.inf


@facts.true_when("Q spends some probability on what never happens, so this sum is below 1.")
def _(seen):
    return total(seen) < 1


@facts.true_when("All of Q lies on outcomes that happen, so this sum is exactly 1.")
def _(seen):
    return np.isclose(total(seen), 1)


@facts.true_when("Q equals P: the points have merged at 1, no chord is left, and each ≤ is =.")
def _(seen):
    return np.allclose(*tables(seen))


@facts.true_when("The points have merged, but Q spends probability elsewhere, so KL is above 0.")
def _(seen):
    return np.ptp(ratios(seen)) < 1e-9 < kl(seen)


@facts.true_when(
    "While the points are apart, their centre of mass is below the curve, and KL is above 0."
)
def _(seen):
    return np.ptp(ratios(seen)) > 0 < kl(seen)


def test_every_word_is_true():
    assert facts.false(range(8), EDGES, p=TABLES, q=TABLES) == []


def test_and_stays_true_after_a_drag(lesson):
    for step in range(8):
        assert [*facts.faults(frame_of(lesson("jensen", step).edit(Edit("ratio", (0, 0.5)))))] == []

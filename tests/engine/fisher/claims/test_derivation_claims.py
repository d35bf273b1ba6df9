"""The sweep, for the lessons that derive a result and for `codes`."""

import math
import re

import numpy as np
import pytest
from scipy import special, stats

from lectern.engine.core.frame import frame_of
from lectern.engine.fisher import colours
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Line, Markers, Text
from tests.engine.claims import Claims, value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import blackboard as board
from tests.engine.shapes import drawn

claims = Claims("fisher")
N = r"(−?[\d.]+(?:×10\S+?)?|∞)"


def true_when(*sentences):
    def register(judge):
        for sentence in sentences:
            claims.oracle(re.escape(sentence).replace(r"\#", N))(judge)

    return register


def reads(written, value):
    decimals = len(written.partition(".")[2])
    slack = 0.01 * abs(value) if "×" in written else 0.51 * 10**-decimals
    return value_of(written) == value or abs(value_of(written) - value) <= slack


def tables(seen):
    return [*reading.numbers(seen.run, "strips").values()][1:]


def code(seen, colour):
    """Each message's word, as it stands beside the tree of this colour."""
    names, words = (drawn(seen.run, "codes", Text, size=30, colour=each) for each in ("", colour))
    names = names[: len(words)] if colour == colours.P else names[-len(words) :]
    pairs = sorted((name.words, word.words) for name, word in zip(names, words, strict=True))
    return [{"none": None, "empty": ""}.get(word, word) for _, word in pairs]


def ratios(seen):
    p, q = tables(seen)
    return q[p > 0] / p[p > 0]


def kl_in_bits(seen):
    return stats.entropy(*tables(seen), 2)


def wasted(seen):
    p, words = tables(seen)[0], code(seen, colours.Q)
    lengths = np.array([np.inf if word is None else len(word) for word in words])
    return p[p > 0] @ lengths[p > 0] - board.shortest(p)


def averages(seen):
    return board.Averages(seen.run.settings.family, seen.demo.under.theta)


def least_kl(seen):
    shares = np.divide(seen.demo.seen, sum(seen.demo.seen))
    x = np.arange(len(shares))
    return special.rel_entr(
        shares, np.exp(board.log_p(seen.run.settings.family, [x @ shares], x))
    ).sum()


def step_of(seen):
    return seen.demo.report(seen.run.state)["d"]


claims.always(
    "Put each outcome that can happen on the logarithm, at Q/P, with a weight of P.",
    "Each weight P cancels the P beneath its ratio, and leaves Q.",
    "Each word's length, times how often its message is sent.",
    "Believe Q, and you make the code that would be best if Q were true.",
    "The words are Q's, but the messages still come from P.",
    "KL is the mean of the extra bits, where each word has its ideal length.",
    "Each pair (x, y) gets a column as wide as P(x, y), and as high as the log of P over Q.",
    "Each cell is the probability of its x, times its own share of that.",
    "The empirical distribution gives each outcome its share of the samples. "
    "Drag the counts, and θ.",
    "Every θ gives a model, and KL says how badly it fits.",
    "The score says how fast the log of each outcome's probability grows with θ.",
    "A thin curve is one outcome's surprise under the shifted model. "
    "The thick one is the mean over all outcomes.",
    "Keep each curve's height, slope and curvature at d = 0, and drop the rest.",
    "Of all the steps that change the model by the same amount, "
    "find the one that gains most likelihood.",
    "Measure a step by its KL. To second order, the steps that cost c make an ellipse.",
)


@true_when(
    "No chord rises above the logarithm, so neither does the centre of mass.",
    "KL is never negative, and it is 0 only where Q equals P.",
    "To weigh outcomes by their counts is to average over samples: "
    "this is the mean negative log-likelihood.",
    "KL is 0 only for a perfect fit, and to lower it is to raise the likelihood.",
    "Nudge θ. The sum of all the changes in p is the change in the sum.",
    "With a mean of 0, the covariance is the mean square, in which nothing cancels.",
    "Differentiate the score once more, and average. The same square appears.",
    "Both results come from one fact: probabilities add up to 1 at every θ.",
    "KL has no constant term and no linear term, so near θ it is ½ dᵀI(θ)d.",
    "To first order the gain is gᵀd, whose contours are straight lines at right angles to g.",
    "Where a straight contour touches the ellipse, their normals g and Id are parallel.",
    "So d* points along I⁻¹g, the natural gradient. Only its length is still unknown.",
    "The step must end on the ellipse, and that fixes λ.",
    "λ is the rate of exchange: the first-order gain for each further nat of KL.",
    "Measured in KL, the steepest way up is I⁻¹g.",
)
def _(seen):
    """These put a line into words. Its sides are worked out in test_derivations.py."""
    holds = {"=": np.isclose, "≤": np.less_equal, "≥": np.greater_equal, "≈": lambda a, b: True}
    lines = seen.demo.report(seen.run.state)["derivation"].values()
    return all(
        np.all(holds[x["relation"]](np.round(x["left"], 9), np.round(x["right"], 9))) for x in lines
    )


@claims.oracle(r"(P|Q) added up to (\S+), so it was scaled to add up to 1\.")
def _(seen, name, total):
    return float(total) == pytest.approx(sum(getattr(seen.run.settings, name.lower())), rel=1e-5)


@true_when("The points' centre of mass is at a height of −KL.")
def _(seen):
    (centre,) = drawn(seen.run, "chord", Markers, fill=colours.KL)
    unit = 1 if seen.run.settings.unit == "bits" else math.log(2)
    return np.isclose(centre.xy[1, 0], -kl_in_bits(seen) * unit)


@true_when(
    "Q calls an outcome impossible that happens, so its point is infinitely far down.",
    "Q's code has no word for a message that does get sent.",
    "Q rules out a message that gets sent. No number of bits will do, and KL is infinite.",
)
def _(seen):
    return kl_in_bits(seen) == math.inf


@true_when("Q spends some probability on what never happens, so this sum is below 1.")
def _(seen):
    return tables(seen)[1] @ (tables(seen)[0] > 0) < 1


@true_when("All of Q lies on outcomes that happen, so this sum is exactly 1.")
def _(seen):
    return np.isclose(tables(seen)[1] @ (tables(seen)[0] > 0), 1)


@true_when("Q equals P: the points have merged at 1, no chord is left, and each ≤ is =.")
def _(seen):
    return np.allclose(*tables(seen))


@true_when("The points have merged, but Q spends probability elsewhere, so KL is above 0.")
def _(seen):
    return np.ptp(ratios(seen)) < 1e-9 < kl_in_bits(seen)


@true_when(
    "While the points are apart, their centre of mass is below the curve, and KL is above 0."
)
def _(seen):
    return np.ptp(ratios(seen)) > 0 < kl_in_bits(seen)


@true_when(
    "No word begins another, so the bits need no commas. "
    "Huffman's code for P has the least mean length."
)
def _(seen):
    p = tables(seen)[0]
    words = [word for word in code(seen, colours.P) if word is not None]
    free = sum(a.startswith(b) for a in words for b in words) == len(words)
    return free and np.isclose(p[p > 0] @ list(map(len, words)), board.shortest(p))


@true_when(
    "Each word has its ideal length, −log₂ P, so the code meets the entropy. No code is shorter."
)
def _(seen):
    pairs = zip(tables(seen)[0], code(seen, colours.P), strict=True)
    return all(np.isclose(p, 0.5 ** len(word)) for p, word in pairs if p)


@true_when(
    "The ideal lengths, −log₂ P, are not all whole, "
    "so even the best code is # bits above the entropy."
)
def _(seen, excess):
    p = tables(seen)[0]
    return (np.log2(p[p > 0]) % 1).any() and reads(
        excess, board.shortest(p) - stats.entropy(p, base=2)
    )


@true_when("On average, the bits that Q's code wastes on a message are exactly KL.")
def _(seen):
    return np.isclose(wasted(seen), kl_in_bits(seen))


@true_when("With ideal lengths Q's code would waste KL, # bits. With whole bits it wastes #.")
def _(seen, kl, waste):
    return reads(kl, kl_in_bits(seen)) and reads(waste, wasted(seen))


@true_when(
    "Add up width times height. What lies below the line counts against.",
    "Its height is a part for x plus a part for y given x. Its width stays.",
    "Columns with the same x are equally high, so they join into one of width P(x).",
    "Within each x, the mean height is a KL between conditionals, and the width is P(x).",
    "The whole area is the sum of the two below it, and each of those is a KL.",
    "Neither part is negative, so the joint KL is at least the marginal KL.",
)
def _(seen):
    p, q = (each.reshape(2, 3) for each in tables(seen))
    heights = seen.demo.log_ratios().reshape(3, 6) * seen.demo.nats
    whole, first, second = heights @ p.ravel()
    rows = [
        p[x].sum() * (stats.entropy(p[x], q[x]) if q[x].any() else np.inf)
        for x in (0, 1)
        if p[x].any()
    ]
    kls = special.rel_entr(p, q).sum(), stats.entropy(p.sum(axis=1), q.sum(axis=1)), sum(rows)
    level = all(len(set(row[p[x] > 0])) <= 1 for x, row in enumerate(heights[1].reshape(2, 3)))
    return (
        level
        and np.allclose(heights[0], heights[1] + heights[2])
        and np.allclose((whole, first, second), kls)
    )


@true_when(
    "The cross-entropy is KL lifted by the data's entropy, which is the same at every θ.",
    "Lifting a curve does not move its lowest point: the least KL is the greatest likelihood.",
)
def _(seen):
    kl, loss = (
        reading.line(seen.run, "loss", colour=each, width=4)[1]
        for each in (colours.KL, colours.CROSS)
    )
    return np.allclose(loss - kl, stats.entropy(seen.demo.seen))


@true_when(
    "No model's loss is below the data's entropy. This family gets down to it, "
    "by matching the data."
)
def _(seen):
    return least_kl(seen) < 1e-12


@true_when(
    "No model's loss is below the data's entropy. This family cannot match the data, "
    "and its best is # nats above."
)
def _(seen, least):
    return least_kl(seen) > 0 and reads(least, least_kl(seen))


@true_when(
    "Weighted by p, the score is the slope of p itself. Its mean is this signed area.",
    "The total is 1 at every θ, so what some outcomes gain, the others lose.",
    "The two shapes differ by ∇²p. Its gains and losses cancel too, since the total stays 1.",
    "Two shapes have one area: the score's covariance is the mean curvature of −log p.",
)
def _(seen):
    at, areas, i = averages(seen), seen.demo.gained_and_lost, seen.demo.varied
    slope, bend = at.derivatives(lambda theta: np.exp(at.log_p(theta)))
    for (gained, lost), values in (
        (areas(lambda each: each.slope), slope[i]),
        (areas(lambda each: each.square - each.curvature), bend[i, i]),
    ):
        area = values.clip(min=0) @ at.dx
        if not (np.isclose(gained, area, rtol=0.02, atol=1e-4) and abs(gained - lost) < 1e-4):
            return False
    return np.isclose(seen.demo.fisher[i, i], at.derivatives(at.log_p)[0][i] ** 2 @ at.weights)


@true_when("KL is how far the mean surprise has risen since d = 0.")
def _(seen):
    rise = np.diff(reading.line(seen.run, "expansion", width=5)[1]).item()
    return np.isclose(rise, averages(seen).kl(seen.demo.d))


@true_when("KL subtracts the height at d = 0, so every curve moves to pass through 0.")
def _(seen):
    fan = drawn(seen.run, "expansion", Line, colour=colours.P)
    return fan and np.allclose([np.interp(0, *curve.xy) for curve in fan], 0)


@true_when(
    "Take away every curve's slope, and the mean does not move: the slopes averaged to 0.",
    "A closer look. What is left is a parabola, and its curvature is the Fisher information.",
)
def _(seen):
    at, (sizes, mean) = averages(seen), reading.line(seen.run, "expansion", width=7)
    fan = np.array([each.xy[1] for each in drawn(seen.run, "expansion", Line, colour=colours.P)])
    score = at.derivatives(at.log_p)[0][seen.demo.varied]
    parabola = score**2 @ at.weights * sizes**2 / 2
    even = np.allclose(fan, fan[:, ::-1])
    return even and abs(score @ at.weights) < 1e-5 and np.allclose(mean, parabola)


def kl_and_quadratic(seen):
    at, d = averages(seen), seen.demo.d
    return at.kl(d), (d @ at.derivatives(at.log_p)[0]) ** 2 @ at.weights / 2


@true_when("At this d the terms that were dropped come to nothing.")
def _(seen):
    return np.isclose(*kl_and_quadratic(seen))


@true_when("At this d the quadratic is off by #% of KL. Drag d towards 0.")
def _(seen, share):
    kl, half = kl_and_quadratic(seen)
    return reads(share, 100 * abs(half - kl) / kl)


@true_when(
    "These steps are equally long in θ, yet one changes the model # times as much as another."
)
def _(seen, times):
    kls = board.Climber(seen.demo).circle_kls()
    return reads(times, kls.max() / kls.min()) and value_of(times) > 1


@true_when("Another step on the ellipse gains more than this one. Drag d round it.")
def _(seen):
    at = board.Climber(seen.demo)
    return at.gain(step_of(seen)) < at.gain(at.best(at.gain))


@true_when("Back at the gradient's own direction. Another step on the ellipse gains more.")
def _(seen):
    at, d = board.Climber(seen.demo), step_of(seen)
    return np.allclose(d, at.onto_ellipse(at.gradient), atol=1e-5) and at.gain(d) < at.gain(
        at.best(at.gain)
    )


@true_when(
    "No step on the ellipse gains more: a contour of ℓ touches it here. Along the gradient, "
    "the gain is #."
)
def _(seen, plain):
    at = board.Climber(seen.demo)
    best = np.allclose(step_of(seen), at.best(at.gain), atol=1e-4)
    return best and reads(plain, at.gain(at.onto_ellipse(at.gradient)))


@true_when(
    "It is the best to first order. It gains #, the very best #, and the gradient's direction #."
)
def _(seen, *gains):
    at = board.Climber(seen.demo)
    steps = at.best(lambda d: at.gradient @ d), at.best(at.gain), at.onto_ellipse(at.gradient)
    return all(map(reads, gains, map(at.gain, steps)))


TABLES = [
    [0.5, 0.5],
    [1, 0],
    [0, 1, 0],
    [0.2, 0, 0.8],
    [0.5, 0.25, 0.25],
    [3, 1, 4, 1, 5],
    [0.9, 0.1],
]
JOINTS = [[1, 1, 1, 1, 1, 1], [1, 0, 2, 0, 0, 0], [0, 0, 0, 1, 2, 3], [0.1, 0, 0.3, 0.2, 0.4, 0]]
EDGES = [
    {"p": [1, 0], "q": [0, 1]},
    {"p": [0.5, 0.5, 0], "q": [0.25, 0.25, 0.5]},
    {"p": [0.7, 0.2, 0.1], "q": [0.7, 0.2, 0.1]},
]
FAMILIES = [
    {"family": "gaussian", "along": "first"},
    {"family": "gaussian", "theta": [2, 0.05]},
    {"family": "bernoulli", "theta": [0.5]},
    {"family": "poisson", "theta": [10]},
    {"family": "exponential", "theta": [0.05]},
]
COUNTS = [
    {"counts": [5]},
    {"counts": [0, 0, 0, 0, 0, 0, 0, 9]},
    {"family": "bernoulli", "counts": [0, 4]},
    {"family": "bernoulli", "counts": [15, 1]},
]
SWEEPS = {
    "jensen": (EDGES, {"p": TABLES, "q": TABLES}),
    "codes": (EDGES, {"p": TABLES, "q": TABLES}),
    "chain-proof": ([], {"p": JOINTS, "q": JOINTS}),
    "loss": (COUNTS, {"counts": [[1, 2], [9, 0]], "theta": [[0.05], [0.9]]}),
    "score-proof": (FAMILIES, {}),
    "taylor": ([*FAMILIES, {"size": 0}], {}),
    "direction": ([{"family": name, "c": 0.1} for name in ("gamma", "gaussian", "beta")], {}),
}


@pytest.mark.parametrize("name", SWEEPS)
def test_every_sentence_is_true(name):
    cases, values = SWEEPS[name]
    assert claims.sweep(name, range(len(claims.lab.lesson(name).phases)), cases, **values) == []


@pytest.mark.parametrize(
    ("name", "steps", "edit"),
    [
        ("direction", range(2, 13), Edit("turn", (77,))),
        ("jensen", range(8), Edit("ratio", (0, 0.5))),
    ],
)
def test_and_stays_true_after_a_drag(lesson, name, steps, edit):
    for step in steps:
        assert list(claims.faults(frame_of(lesson(name, step).edit(edit)))) == []

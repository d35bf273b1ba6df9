"""Each side of each line of each derivation, worked out again from its formula with SciPy."""

import math
import re

import numpy as np
import pytest
from scipy import optimize, special, stats

from lectern.engine.core.frame import frame_of
from tests.engine.claims import value_of
from tests.engine.fisher.claims import blackboard as board

TRIALS = 12


def table(rng, length):
    """Often with a zero in it."""
    weights = rng.random(length) * (rng.random(length) > 0.2)
    return (weights + 0.1 * (np.arange(length) == rng.integers(length))).tolist()


def parameters(rng, family):
    ranges = {"gaussian": [(-2, 2), (0.1, 3)], "bernoulli": [(0.05, 0.95)], "poisson": [(0.1, 10)]}
    return [rng.uniform(*each) for each in ranges.get(family, [(0.1, 4)])]


def jensen(rng):
    length, unit = rng.integers(2, 7), str(rng.choice(["bits", "nats"]))
    changes = {"p": table(rng, length), "q": table(rng, length), "unit": unit}
    p, q = board.tables(changes["p"], changes["q"])
    base = 2 if unit == "bits" else math.e
    kl, happen = stats.entropy(p, q, base), np.flatnonzero(p)

    def log(x):
        return math.log(x, base) if x else -math.inf

    mean_of_log = sum(p[x] * log(q[x] / p[x]) for x in happen)
    log_of_mean, log_of_total = log(sum(p[x] * (q[x] / p[x]) for x in happen)), log(sum(q[happen]))
    return changes, lambda demo: [
        (-kl, "=", mean_of_log),
        (mean_of_log, "≤", log_of_mean),
        (log_of_mean, "=", log_of_total),
        (log_of_total, "≤", 0),
        (kl, "≥", 0),
    ]


def chain_proof(rng):
    changes = {"p": table(rng, 6), "q": (rng.random(6) + 0.01).tolist(), "unit": "nats"}
    p, q = (each.reshape(2, 3) for each in board.tables(changes["p"], changes["q"]))
    p_x, q_x, cells = p.sum(axis=1), q.sum(axis=1), np.argwhere(p).tolist()
    rows = np.flatnonzero(p_x)

    def given(table, x, y):
        return table[x, y] / table[x].sum()

    def of_y(x, y):
        return math.log(given(p, x, y) / given(q, x, y))

    second = sum(p[x, y] * of_y(x, y) for x, y in cells)
    marginal = sum(p_x[x] * math.log(p_x[x] / q_x[x]) for x in rows)
    chain = [
        stats.entropy(p.ravel(), q.ravel()),
        sum(p[x, y] * math.log(p[x, y] / q[x, y]) for x, y in cells),
        sum(
            p[x, y] * math.log(p_x[x] * given(p, x, y) / (q_x[x] * given(q, x, y)))
            for x, y in cells
        ),
        sum(p[x, y] * math.log(p_x[x] / q_x[x]) for x, y in cells) + second,
        marginal + second,
        marginal + sum(p_x[x] * given(p, x, y) * of_y(x, y) for x, y in cells),
        stats.entropy(p_x, q_x) + sum(p_x[x] * stats.entropy(p[x], q[x]) for x in rows),
    ]
    return changes, lambda demo: [(chain[n], "=", chain[n + 1]) for n in range(6)]


def loss(rng):
    family = str(rng.choice(["poisson", "bernoulli"]))
    counts, theta = rng.integers(0, 9, 8 if family == "poisson" else 2), parameters(rng, family)
    counts[rng.integers(len(counts))] += 1
    x, seen = np.arange(len(counts)), counts / counts.sum()
    samples, entropy = x.repeat(counts), stats.entropy(seen)

    def kl(theta):
        return special.rel_entr(seen, np.exp(board.log_p(family, [theta], x))).sum()

    split = -seen @ board.log_p(family, theta, x) - entropy
    mean_loss = -board.log_p(family, theta, samples).mean()
    least = optimize.fminbound(kl, 0, 10 if family == "poisson" else 1, xtol=1e-9)
    return {"family": family, "counts": counts.tolist(), "theta": theta}, lambda demo: [
        (kl(*theta), "=", kl(*theta)),
        (kl(*theta), "=", split),
        (split, "=", mean_loss - entropy),
        (least, "=", samples.mean()),
        (mean_loss, "≥", entropy),
    ]


def averaging(rng):
    family = str(rng.choice(["gaussian", "poisson", "bernoulli", "exponential"]))
    theta, along = parameters(rng, family), str(rng.choice(["first", "last"]))
    return {"family": family, "theta": theta, "along": along}, board.Averages(family, theta)


def score_proof(rng):
    changes, at = averaging(rng)
    score, hessian = at.derivatives(at.log_p)
    slope, bend = (each @ at.dx for each in at.derivatives(lambda theta: np.exp(at.log_p(theta))))
    total_slope, total_bend = at.derivatives(lambda theta: np.exp(at.log_p(theta)) @ at.dx)
    covariance = np.atleast_2d(np.cov(score, aweights=at.weights, ddof=0))
    square, curvature = (score * at.weights) @ score.T, hessian @ at.weights
    return changes, lambda demo: [
        (score @ at.weights, "=", slope),
        (slope, "=", total_slope),
        (total_slope, "=", 0 * slope),
        (covariance, "=", square),
        (curvature, "=", bend - square),
        (bend - square, "=", total_bend - covariance),
        (covariance, "=", -curvature),
    ]


def taylor(rng):
    changes, at = averaging(rng)
    (score, hessian), log_p = at.derivatives(at.log_p), at.log_p(at.theta)

    def lines(demo):
        d, w = demo.d, at.weights
        kl, half = at.kl(d), ((d @ score) ** 2 @ w) / 2
        expanded = log_p @ w - (log_p + d @ score + np.einsum("i,ijx,j", d, hessian, d) / 2) @ w
        linear, bend = -d @ (score @ w), -d @ (hessian @ w) @ d / 2
        return [
            (kl, "=", kl),
            (kl, "≈", expanded),
            (expanded, "=", linear + bend),
            (linear + bend, "=", bend),
            (bend, "=", half),
            (kl, "≈", half),
        ]

    return {**changes, "size": rng.uniform(-1, 1)}, lines


def direction(rng):
    family, c = str(rng.choice(["gamma", "gaussian", "beta"])), rng.uniform(0.002, 0.05)
    changes = {"family": family, "theta": rng.uniform(1, 2, 2).tolist(), "c": c}

    def lines(demo):
        at = board.Climber(demo)
        g, fisher, inverse = at.gradient, at.fisher, np.linalg.inv(at.fisher)
        star = at.best(lambda d: g @ d)
        # The multiplier is what a little more budget gains.
        multiplier = g @ (at.best(lambda d: g @ d, c * 1.001) - at.best(lambda d: g @ d, c * 0.999))
        multiplier /= 0.002 * c
        return [
            (at.circle_kls().min(), "≤", at.circle_kls().max()),
            (at.kl(star), "≈", c),
            (at.gain(star), "≈", g @ star),
            (g, "=", multiplier * fisher @ star),
            (star, "=", inverse @ g / multiplier),
            (c, "=", g @ inverse @ g / (2 * multiplier**2)),
            (multiplier, "=", math.sqrt(g @ inverse @ g / (2 * c))),
            (star, "=", math.sqrt(2 * c / (g @ inverse @ g)) * inverse @ g),
        ]

    return {**changes, "seed": int(rng.integers(99))}, lines


def read(formula):
    cells = re.split(r"&|\\\\", re.sub(r"\\(begin|end)\S+", "", formula))
    return [value_of(cell.strip()) for cell in cells]


@pytest.mark.parametrize("proof", [jensen, chain_proof, loss, score_proof, taylor, direction])
def test_every_line_is_true_and_has_the_numbers_of_its_two_sides(lesson, report, proof):
    rng = np.random.default_rng(0)
    for _ in range(TRIALS):
        changes, worked_out = proof(rng)
        stage = lesson(proof.__name__.replace("_", "-"), **changes)
        reported, shown = report(stage)["derivation"].values(), frame_of(stage).caption.lines
        expected = worked_out(stage.demo_of(stage.runs[0]))
        for (left, relation, right), sides, line in zip(expected, reported, shown, strict=True):
            where = changes, line.rule
            assert relation == sides["relation"] == line.relation, where
            for name, value in (("left", left), ("right", right)):
                assert np.allclose(sides[name], value, rtol=1e-4, atol=2e-5), where
                written = read(getattr(line, f"{name}_value"))
                assert np.allclose(written, np.ravel(value), rtol=1e-4, atol=6e-4), where
            if relation == "=":
                assert line.left_value == line.right_value, where
            elif relation != "≈":
                low, high = (left, right) if relation == "≤" else (right, left)
                assert low <= high + 1e-12, where


@pytest.mark.parametrize(
    "name", ["jensen", "chain-proof", "loss", "score-proof", "taylor", "direction"]
)
def test_a_press_adds_at_most_one_line_and_the_report_keeps_up(lesson, report, name):
    counts = []
    for step in range(lesson(name).cursor + 1):
        stage = lesson(name, step)
        counts.append(len(frame_of(stage).caption.lines))
        assert len(report(stage)["derivation"]) == counts[-1]
    assert counts[0] == 0 and set(np.diff(counts)) <= {0, 1}


def test_every_inequality_is_an_equality_once_the_points_merge(lesson, report):
    merged = report(lesson("jensen", 6, p=[0.2, 0.3, 0.5], q=[0.7, 0.3, 0]))
    assert merged["q"] == pytest.approx([0.2, 0.3, 0.5])
    for sides in merged["derivation"].values():
        assert (sides["left"], sides["right"]) == pytest.approx((0, 0), abs=1e-12)


def test_the_codes_are_prefix_codes_and_none_is_shorter(lesson, report):
    rng = np.random.default_rng(0)
    for _ in range(TRIALS):
        found = report(lesson("codes", p=table(rng, 5), q=table(rng, 5)))
        for name in "pq":
            pairs = [
                (x, word) for x, word in zip(found[name], found[f"code_{name}"], strict=True) if x
            ]
            words = [word for _, word in pairs]
            assert sum(a.startswith(b) for a in words for b in words) == len(words)
            assert sum(x * len(word) for x, word in pairs) == pytest.approx(
                board.shortest(found[name])
            )
        assert found["entropy"] - 1e-12 <= found["length_p"] < found["entropy"] + 1

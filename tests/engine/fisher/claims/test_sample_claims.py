"""Every sentence of the lessons on tables of probabilities and on samples."""

import numpy as np
import pytest
from scipy import optimize, special

from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Line
from tests.engine.claims import Claims, value_of
from tests.engine.fisher import reading
from tests.engine.shapes import drawn

claims = Claims("fisher")
oracle = claims.oracle

claims.always(
    "The average surprise: each outcome's information, times how often it happens.",
    "Outcomes still come from P, but now your surprise is measured by Q.",
    "Cross-entropy is the surprise that nobody can avoid, plus the price of Q.",
    "KL is the price of using Q when the truth is P.",
    "Treat the six cells as six outcomes, and add up P log (P / Q) over them.",
    "Add up each row, forgetting Y. How wrong is Q about X alone?",
    "Average the rows' divergences, each as often as P visits that row.",
    "Steep slopes mean that a sample says much about θ. That is Fisher information.",
    "Now ignore the slopes, and ask how sharply the curves bend on average.",
    "Each point pulls on θ as hard as the model is wrong about it.",
    "The score's covariance under the model. Points near the boundary weigh most.",
)


def tables(seen):
    p, q = seen.run.settings.p, seen.run.settings.q
    size = max(len(p), len(q))
    return [np.pad(each, (0, size - len(each))) / sum(each) for each in (p, q)]


def kl(p, q):
    return special.rel_entr(p, q).sum()


def outcome(pattern, holds):
    oracle(pattern)(lambda seen, x: holds(*(each["ABCDEF".index(x)] for each in tables(seen))))


outcome(r"(\w) never happens, so it costs nothing whatever Q says: .*", lambda p, q: p == 0)
outcome(r"Q calls (\w) impossible, yet it happens\. .*", lambda p, q: q == 0 < p)
outcome(r"Q has (\w) exactly right, so it costs nothing\.", np.isclose)
outcome(r"Q expects (\w) too seldom, so each .*", lambda p, q: 0 < q < p)
outcome(r"Q expects (\w) too often, so here you gain\. .*", lambda p, q: 0 < p < q)


@oracle(r"The rarer an outcome, the more it tells you\. None is rarer than (\w)\.")
def _(seen, x):
    p = tables(seen)[0]
    return p["ABCDEF".index(x)] == p.min()


@oracle(r"Q equals P, so every term is 0\. Nothing else makes KL 0\.")
def _(seen):
    return np.allclose(*tables(seen))


@oracle(r"A term can be negative, but the sum never is\. Drag Q and try\.")
def _(seen):
    return kl(*tables(seen)) >= 0


@oracle(r"(For this P and Q the two directions happen to agree|Swap the roles and the answer ch).*")
def _(seen, words):
    p, q = tables(seen)
    return np.isclose(kl(p, q), kl(q, p)) == words.startswith("For")


@oracle(r"([PQ]) added up to (.*), so it was scaled to add up to 1\.")
def _(seen, name, total):
    return sum(getattr(seen.run.settings, name.lower())) == pytest.approx(float(total), rel=1e-5)


def rows(seen):
    return [each.reshape(2, 3) for each in tables(seen)]


@oracle(r"Scale the row X = (\d) to add up to 1\. How wrong is Q about Y there\?")
def _(seen, x):
    return all(each[int(x)].any() for each in rows(seen))


@oracle(r"P never visits the row X = (\d), so it counts for nothing\.")
def _(seen, x):
    return not rows(seen)[0][int(x)].any()


@oracle(r"Q rules out the whole row X = (\d), so whatever Y turns up costs ∞\.")
def _(seen, x):
    p, q = rows(seen)
    return p[int(x)].any() and not q[int(x)].any()


@oracle(r"The error about X, plus the error about Y once X is known, is the whole\.")
@oracle(r"The two parts add up to the whole\.")
def _(seen):
    unit = np.log(2) if seen.run.settings.unit == "bits" else 1
    parts = [value_of(each.split()[-1]) for each in reading.words(seen.run, "totals")[1:]]
    return np.isclose(sum(parts), kl(*tables(seen)) / unit, 0, 1.01e-3)


def test_entropy():
    some = [[1, 1], [0.9, 0.1], [0.1, 0.9], [1, 0, 0], [0, 2, 3, 0, 1, 1], [0.3, 0.3, 0.4]]
    cases = [{"p": p, "q": q} for p in some for q in some]
    assert claims.sweep("entropy", range(8), cases, p=some, q=some) == []


def test_chain():
    some = [[1] * 6, [0, 0, 0, 1, 2, 3], [0.5, 0, 0.5, 0, 0, 0], [3, 1, 0, 0, 1, 1]]
    cases = [{"p": p, "q": q} for p in some for q in some]
    assert claims.sweep("chain", range(6), cases, p=some, q=some) == []


@oracle(r"Draw ([\d,]+) outcomes?, and give each value its share of them\.")
def _(seen, m):
    return value_of(m) == len(seen.demo.data.x)


@oracle(r"Guess .*? = (\S+?),.* and measure KL from the data's bars to the model's\.")
def _(seen, theta):
    return value_of(theta) == pytest.approx(seen.run.state.theta, abs=0.006)


@oracle(r"A different question, it seems\. Yet its curve is the first one upside down\.")
@oracle(r"Now .*\. They differ only by a fixed factor and the data's entropy\.")
def _(seen):
    curves, m = reading.numbers(seen.run, "profiles"), len(seen.demo.data.x)
    entropy = special.entr(np.unique(seen.demo.data.x, return_counts=True)[1] / m).sum()
    return np.allclose(curves["KL"], -curves["log-likelihood"] / m - entropy)


@oracle(r"Fitting by maximum likelihood is finding the model nearest to the data in KL\.")
@oracle(r"The θ with the least KL is the θ with the greatest likelihood\.")
def _(seen):
    family, x, theta = seen.run.settings.family, seen.demo.data.x, seen.run.state.theta
    theta = special.expit(theta) if family == "bernoulli-logit" else theta
    return theta == pytest.approx((x if family == "poisson" else x == 1).mean(), abs=1e-5)


@oracle(r"Some outcome never came up, so both optima lie at the edge of θ's range\.")
def _(seen):
    family, drawn = seen.run.settings.family, set(seen.demo.data.x)
    return drawn == {0} if family == "poisson" else len(drawn) < 2 + (family == "categorical")


def test_likelihood():
    cases = [{"family": family, "samples": 1} for family in ("bernoulli-logit", "categorical")]
    assert claims.sweep("likelihood", [0, 1, 2, 3, 30], cases) == []


@oracle(r"Draw x = (\S+)\. Its score is the slope of its log-likelihood: its pull on θ\.")
def _(seen, x):
    across, up = reading.line(seen.run, "fan", width=6)
    newest = value_of(reading.words(seen.run, "fan")[0].split()[-1])
    slope = np.interp(reading.marker(seen.run, "fan")[0], across, np.gradient(up, across))
    right = value_of(x) == pytest.approx(seen.demo.data.x[seen.run.state.iteration], abs=1e-3)
    return right and slope == pytest.approx(newest, rel=0.03, abs=0.03)


@oracle(r"Samples pull θ both ways\. At the true θ the pulls cancel, more so as n grows\.")
@oracle(r"The mean score tends to 0, while spread and curvature close in on the same I\(θ\)\.")
@oracle(r"The scores' covariance and the mean curvature both tend to I\(θ\)\.")
def _(seen):
    draws = seen.demo.data
    near = 0.05 * abs(draws.fisher).max()
    limits = np.cov(draws.scores), draws.curvatures[..., -1]
    cancel = (abs(draws.scores.mean(axis=1)) < 0.02 * draws.scores.std(axis=1)).all()
    return cancel and all(np.allclose(each, draws.fisher, atol=near) for each in limits)


def test_score():
    assert claims.sweep("score", [0, 2, 3, 5, 6, 7, 13]) == []


def regression(seen):
    """The features, the labels, θ and h."""
    points, model = seen.demo.data.points, seen.demo.data.model
    x, theta = (
        np.vstack([np.ones(len(points.labels)), points.xy]),
        model.theta(seen.run.state.natural.weights),
    )
    return x, points.labels, theta, special.expit(theta @ x)


def newton_step(x, y, theta):
    h = special.expit(theta @ x)
    return np.linalg.solve(x * h * (1 - h) @ x.T, x @ (y - h))


@oracle(r"The model says 50% everywhere\. Two methods will set out from here\.")
@oracle(r"The score's covariance under the model\. At θ = 0, h\(1 − h\) = ¼ for all\.")
def _(seen):
    return np.allclose(regression(seen)[3], 0.5)


@oracle(r"Now measure the curvature of ℓ by nudging θ\. The very same matrix appears\.")
def _(seen):
    x, y, _, h = regression(seen)
    measured = seen.demo.data.model.raw(seen.run.state.hessian)
    return np.allclose(-measured, x * h * (1 - h) @ x.T / len(y))


@oracle(r"I\(θ\) is −H, so the natural step with η = 1 is exactly Newton's step\.")
def _(seen):
    x, y, theta, _ = regression(seen)
    d = seen.demo.data.model.theta(seen.run.state.last_step)
    lines = [each.xy for each in drawn(seen.run, "boundary", Line) if each.colour != colours.PLAIN]
    return all(np.allclose(each, lines[0], atol=1e-4) for each in lines) and np.allclose(
        d, newton_step(x, y, theta - d), atol=1e-7
    )


@oracle(r"The full step overshot, so it was halved (\d+) times?\.")
def _(seen, times):
    x, y, theta, _ = regression(seen)
    d = seen.demo.data.model.theta(seen.run.state.last_step)
    return np.allclose(d * 2 ** int(times), newton_step(x, y, theta - d))


@oracle(r"A line separates the classes, so θ would grow for ever\. There is no best fit\.")
def _(seen):
    x, y, *_ = regression(seen)
    return optimize.linprog(
        [0] * 3, (x * (1 - 2 * y)).T, -np.ones(len(y)), bounds=(None, None)
    ).success


@oracle(r"Converged in \d+ moves?\.")
def _(seen):
    x, y, theta, h = regression(seen)
    promise = x @ (y - h) @ newton_step(x, y, theta) / len(y) / 2
    return promise < seen.run.settings.tolerance and ((h > 0.5) != y).any()


@oracle(r"Still moving after (\d+) moves?, the most allowed\.")
def _(seen, moves):
    return int(moves) == seen.run.state.iteration == seen.run.settings.max_iterations


def test_logistic():
    cases = [{"separation": 8}, {"separation": 8, "tolerance": 0.1}, {"points": 4}]
    assert claims.sweep("logistic", [*range(9), 999], cases, positive=[0, 1]) == []

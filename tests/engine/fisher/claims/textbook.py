"""Each family as a textbook has it, from SciPy, for the sweep's oracles."""

from functools import lru_cache

import numpy as np
from scipy import special, stats

GRID = np.linspace(-20, 20, 801)


def _base(family, theta):
    theta = np.asarray(theta, float)
    if family == "gaussian-log":
        return "gaussian", np.array([theta[0], np.exp(theta[1])])
    if family == "bernoulli-logit":
        return "categorical", special.expit(theta)
    return "categorical" if family == "bernoulli" else family, theta


def in_range(family, theta):
    family, theta = _base(family, theta)
    match family:
        case "gaussian":
            return theta[1] > 0
        case "categorical":
            return theta.min() > -1e-12 and theta.sum() < 1 + 1e-12
        case "mixture":
            return abs(theta).max() < 10
    return theta.min() > 0


def log_density(family, theta, x):
    family, t = _base(family, theta)
    match family:
        case "gaussian":
            return stats.norm.logpdf(x, *t)
        case "beta":
            return stats.beta.logpdf(x, *t)
        case "gamma":
            return stats.gamma.logpdf(x, t[0], scale=1 / t[1])
        case "mixture":
            return np.logaddexp(*(-((x - t[:, None]) ** 2) / 2)) - np.log(8 * np.pi) / 2
        case "poisson":
            return stats.poisson.logpmf(x, t[0])
        case "exponential":
            return stats.expon.logpdf(x, scale=1 / t[0])
    return np.log(np.append(1 - t.sum(), t))[x.astype(int)]


def kl(family, theta, other):
    if not in_range(family, other):
        return np.nan
    (_, p), (family, q) = _base(family, theta), _base(family, other)
    match family:
        case "gaussian":
            return np.log(q[1] / p[1]) + (p[1] ** 2 + (p[0] - q[0]) ** 2) / (2 * q[1] ** 2) - 0.5
        case "exponential":
            return np.log(p[0] / q[0]) + q[0] / p[0] - 1
        case "poisson":
            return special.kl_div(p[0], q[0])
        case "beta":
            means = special.digamma(p) - special.digamma(p.sum())
            return special.betaln(*q) - special.betaln(*p) + (p - q) @ means
        case "gamma":
            shapes = (p[0] - q[0]) * special.digamma(p[0]) - np.subtract(
                *special.gammaln([p[0], q[0]])
            )
            return shapes + q[0] * np.log(p[1] / q[1]) + p[0] * (q[1] / p[1] - 1)
        case "mixture":
            one, two = log_density(family, p, GRID), log_density(family, q, GRID)
            return np.trapezoid(np.exp(one) * (one - two), GRID)
    p, q = (np.append(1 - each.sum(), each).round(14) for each in (p, q))
    return special.rel_entr(p, q).sum()


def fisher(family, theta):
    base, t = _base(family, theta)
    match family:
        case "gaussian":
            return np.diag([1, 2]) / t[1] ** 2
        case "gaussian-log":
            return np.diag([t[1] ** -2, 2])
        case "bernoulli-logit":
            return np.diag(t * (1 - t))
        case "exponential" | "poisson":
            return np.diag(1 / t ** (2 if base == "exponential" else 1))
        case "beta":
            return np.diag(special.polygamma(1, t)) - special.polygamma(1, t.sum())
        case "gamma":
            return np.array(
                [[special.polygamma(1, t[0]), -1 / t[1]], [-1 / t[1], t[0] / t[1] ** 2]]
            )
        case "mixture":
            density = np.exp(log_density(family, t, GRID))
            slopes = stats.norm.pdf(GRID, t[:, None]) * (GRID - t[:, None]) / 2
            return np.trapezoid(slopes[:, None] * slopes / density, GRID)
    return np.diag(1 / t) + 1 / (1 - t.sum())


def promise(family, theta, x):
    g = gradient(family, theta, x)
    return g @ np.linalg.pinv(fisher(family, theta), 1e-10) @ g / 2


def is_singular(matrix):
    return np.linalg.cond(matrix) > 1e9


def round_ellipse(family, theta, c):
    """The exact KL at points of the Fisher ellipse."""
    return _round_ellipse(family, tuple(theta), c)


@lru_cache
def _round_ellipse(family, theta, c):
    angles = np.linspace(0, 2 * np.pi, 73)
    values, vectors = np.linalg.eigh(fisher(family, theta))
    d = vectors * np.sqrt(2 * c / values) @ vectors.T @ [np.cos(angles), np.sin(angles)]
    return np.array([kl(family, theta, theta + each) for each in d.T])


def score(family, theta, x):
    """∇ log p: parameters × samples."""
    base, t = _base(family, theta)
    match base:
        case "gaussian":
            z = (x - t[0]) / t[1]
            return np.array([z / t[1], (z**2 - 1) / (t[1] if family == base else 1)])
        case "exponential":
            return np.array([1 / t[0] - x])
        case "poisson":
            return np.array([x / t[0] - 1])
        case "beta":
            return np.log([x, 1 - x]) + (special.digamma(t.sum()) - special.digamma(t))[:, None]
        case "gamma":
            return np.array([np.log(x * t[1]) - special.digamma(t[0]), t[0] / t[1] - x])
        case "mixture":
            return special.softmax(-((x - t[:, None]) ** 2) / 2, axis=0) * (x - t[:, None])
    if family == "bernoulli-logit":
        return np.array([x - t[0]])
    return np.array([(x == i) / p - (x == 0) / (1 - t.sum()) for i, p in enumerate(t, 1)])


def gradient(family, theta, x):
    """Of the mean log-likelihood."""
    return score(family, theta, x).mean(axis=1)


def hessian(family, theta, x):
    """Likewise, by central differences."""
    steps = 1e-5 * np.diag(np.clip(abs(np.array(theta)), 1e-3, 1))
    changes = [gradient(family, theta + h, x) - gradient(family, theta - h, x) for h in steps]
    return np.array(changes) / (2 * steps.diagonal()[:, None])

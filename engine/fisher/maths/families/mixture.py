"""½ N(μ₁, 1) + ½ N(μ₂, 1): no closed forms, and a singular I(θ) wherever μ₁ = μ₂."""

import numpy as np

from ....arrays import Floats
from .continuous import LOG_ROOT_TWO_PI
from .family import Family, Parameter, rows


class Mixture(Family):
    name = "Two Gaussians"
    parameters = (Parameter("μ₁", (-4, 4), -10, 10), Parameter("μ₂", (-3, 3), -10, 10))
    example, example_shift, example_start = (-1.5, 1.0), (1.5, 0.5), (-3.6, -1.6)
    swappable = True

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        return np.log(_density(theta, x))

    def score(self, theta: Floats, x: Floats) -> Floats:
        return _shares(theta, x) * (x - theta[:, None])

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        own = _shares(theta, x) * ((x - theta[:, None]) ** 2 - 1)
        score = self.score(theta, x)
        return np.eye(2)[..., None] * own - score[:, None] * score

    def fisher(self, theta: Floats) -> Floats:
        """∫ p s sᵀ dx, where s is the score."""
        x, dx = _nodes(theta)
        score = self.score(theta, x)
        return (score * _density(theta, x) * dx) @ score.T

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """∫ p ln(p/q) dx, as ∫ p (q/p − 1 − ln(q/p)) dx, since p and q both integrate to 1."""
        x, dx = _nodes(theta, theta + d)
        p, q = _density(theta[..., None], x), _density((theta + d)[..., None], x)
        return np.asarray(np.vecdot(p, _excess_of_ratio(q, p)) * dx)

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.normal(theta[rng.integers(2, size=n)], 1.0)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        return float(theta.min()) - 3.2, float(theta.max()) + 3.2


def _excess_of_ratio(q: Floats, p: Floats) -> Floats:
    """q/p − 1 − ln(q/p), worked out over q."""
    q /= p
    terms = q - 1
    terms -= np.log(q, out=q)
    return terms


def _component(mu: Floats, x: Floats) -> Floats:
    work = x - mu  # in place from here: a contour asks for a quarter of a million of these
    work *= work
    work *= -0.5
    work -= LOG_ROOT_TWO_PI + np.log(2)
    return np.exp(work, out=work)


def _density(theta: Floats, x: Floats) -> Floats:
    density = _component(theta[0], x)
    density += _component(theta[1], x)
    return density


def _shares(theta: Floats, x: Floats) -> Floats:
    """Each component's responsibility for each x."""
    return rows(_component(theta[0], x), _component(theta[1], x)) / _density(theta, x)


def _nodes(*thetas: Floats) -> tuple[Floats, float]:
    """The trapezoid rule. On smooth, fast-decaying integrands its error falls exponentially.

    log p turns more sharply the farther apart the means are, so the nodes close up to match.
    """
    apart = max(float(abs(theta[0] - theta[1]).max()) for theta in thetas)
    low, high = min(theta.min() for theta in thetas), max(theta.max() for theta in thetas)
    width = 1 / max(apart, 2.5)
    return np.arange(low - 7, high + 7, width), width

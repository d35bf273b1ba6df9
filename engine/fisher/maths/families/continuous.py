"""Families with a density, and closed forms for KL and I(θ)."""

import numpy as np

from ....arrays import Floats
from .family import LARGEST, Family, Parameter, excess, log_ratio, rows
from .special import digamma, log_gamma, log_gamma_excess, trigamma

LOG_ROOT_TWO_PI = np.log(2 * np.pi) / 2


class Gaussian(Family):
    name = "Gaussian"
    parameters = (Parameter("μ", (-2, 2), low=-LARGEST), Parameter("σ", (0, 3)))
    example, example_shift, example_start = (0.0, 1.0), (0.5, 0.5), (-1.5, 0.6)

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        mu, sigma = theta
        return np.asarray(-(((x - mu) / sigma) ** 2) / 2 - (np.log(sigma) + LOG_ROOT_TWO_PI))

    def score(self, theta: Floats, x: Floats) -> Floats:
        mu, sigma = theta
        z = (x - mu) / sigma
        return rows(z / sigma, (z**2 - 1) / sigma)

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        mu, sigma = theta
        z = (x - mu) / sigma
        return np.asarray(rows(-1, -2 * z, -2 * z, 1 - 3 * z**2).reshape(2, 2, -1) / sigma**2)

    def fisher(self, theta: Floats) -> Floats:
        _, sigma = theta
        return np.diag([1 / sigma**2, 2 / sigma**2])

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """½ [σ²/σ′² − 1 − ln(σ²/σ′²) + (μ′ − μ)²/σ′²]."""
        (_, sigma), (d_mu, d_sigma) = theta, d
        spreads = excess(-2 * log_ratio(sigma, d_sigma))
        means = (d_mu / (sigma + d_sigma)) ** 2
        return np.asarray((spreads + means) / 2)

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.normal(theta[0], theta[1], n)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        return theta[0] - 3.2 * theta[1], theta[0] + 3.2 * theta[1]


class Exponential(Family):
    name = "Exponential"
    parameters = (Parameter("λ", (0, 4)),)
    example, example_shift, example_start = (1.0,), (1.2,), (3.0,)

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        return np.asarray(np.log(theta[0]) - theta[0] * x)

    def score(self, theta: Floats, x: Floats) -> Floats:
        return rows(1 / theta[0] - x)

    def fisher(self, theta: Floats) -> Floats:
        (rate,) = theta
        return np.array([[1 / rate**2]])

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """λ′/λ − 1 − ln(λ′/λ)."""
        return excess(log_ratio(theta[0], d[0]))

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.exponential(1 / theta[0], n)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        return 0, 4.5 / theta[0]


class Beta(Family):
    name = "Beta"
    parameters = (Parameter("a", (0, 10)), Parameter("b", (0, 8)))
    example, example_shift, example_start = (2.0, 4.0), (2.0, -1.0), (7.0, 3.0)

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        a, b = theta
        log_beta = log_gamma(a) + log_gamma(b) - log_gamma(a + b)
        return np.asarray((a - 1) * np.log(x) + (b - 1) * np.log1p(-x) - log_beta)

    def score(self, theta: Floats, x: Floats) -> Floats:
        return rows(np.log(x), np.log1p(-x)) + (digamma(theta.sum()) - digamma(theta))[:, None]

    def fisher(self, theta: Floats) -> Floats:
        a, b = theta
        return np.diag([trigamma(a), trigamma(b)]) - trigamma(a + b)

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """ln B(a′, b′)/B(a, b) − (a′ − a) E[ln x] − (b′ − b) E[ln(1 − x)]."""
        both = log_gamma_excess(theta.sum(axis=0), d.sum(axis=0))
        return np.asarray(log_gamma_excess(theta, d).sum(axis=0) - both)

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.beta(theta[0], theta[1], n)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        mean = theta[0] / theta.sum()
        spread = 6 * (mean * (1 - mean) / (theta.sum() + 1)) ** 0.5
        return max(mean - spread, 0), min(mean + spread, 1)


class Gamma(Family):
    """Shape α and rate β."""

    name = "Gamma"
    parameters = (Parameter("α", (0, 8)), Parameter("β", (0, 6)))
    example, example_shift, example_start = (3.0, 2.0), (1.0, 1.5), (7.0, 2.0)

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        shape, rate = theta
        constant = shape * np.log(rate) - log_gamma(shape)
        return np.asarray((shape - 1) * np.log(x) - rate * x + constant)

    def score(self, theta: Floats, x: Floats) -> Floats:
        shape, rate = theta
        return rows(np.log(x) + np.log(rate) - digamma(shape), shape / rate - x)

    def fisher(self, theta: Floats) -> Floats:
        shape, rate = theta
        return np.array([[trigamma(shape), -1 / rate], [-1 / rate, shape / rate**2]])

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """ln Γ(α′)/Γ(α) − (α′ − α) ψ(α) + α (β′/β − 1) − α′ ln(β′/β)."""
        (shape, rate), (d_shape, d_rate) = theta, d
        r = log_ratio(rate, d_rate)
        return np.asarray(log_gamma_excess(shape, d_shape) + shape * excess(r) - d_shape * r)

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.gamma(theta[0], 1 / theta[1], n)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        shape, rate = theta
        return max(shape - 4 * shape**0.5, 0) / rate, (shape + 4 * shape**0.5) / rate

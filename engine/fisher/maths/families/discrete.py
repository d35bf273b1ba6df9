"""Families whose outcomes are 0, 1, 2, …"""

from functools import cached_property

import numpy as np

from ....arrays import Floats
from .family import Family, Parameter, excess, log_ratio
from .special import log_gamma


class Categorical(Family):
    """Outcome i has probability pᵢ, and outcome 0 has the rest."""

    name = "Categorical"
    parameters: tuple[Parameter, ...] = (
        Parameter("p₁", (0, 1), high=1),
        Parameter("p₂", (0, 1), high=1),
    )
    example: tuple[float, ...] = (0.2, 0.45)
    example_shift: tuple[float, ...] = (0.4, -0.2)
    example_start: tuple[float, ...] = (0.85, 0.04)
    discrete = closed = True

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        p = sum(each * (x == i) for i, each in enumerate(_probabilities(theta)))
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(p))

    def score(self, theta: Floats, x: Floats) -> Floats:
        slopes = np.vstack([-np.ones(len(theta)), np.eye(len(theta))]).T  # ∂pₓ/∂θ
        return np.asarray(slopes / _probabilities(theta))[:, x.astype(int)]

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        score = self.score(theta, x)
        return -score[:, None] * score

    def fisher(self, theta: Floats) -> Floats:
        p_0 = 1 - theta.sum()
        return np.asarray(np.diag(1 / theta) + 1 / p_0)

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """Σ p ln(p/q), as Σ p (q/p − 1 − ln(q/p)), since p and q both add up to 1."""
        p, q = _probabilities(theta), _probabilities(theta + d)
        change = np.concatenate([-d.sum(axis=0, keepdims=True), d])
        with np.errstate(divide="ignore", invalid="ignore"):
            terms = np.where(q > 0, p * excess(log_ratio(p, change)), np.inf)
        return np.asarray(np.where(p > 0, terms, q).sum(axis=0))

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.choice(len(theta) + 1, n, p=_probabilities(theta)).astype(float)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        return 0, len(theta)

    @cached_property
    def walls(self) -> tuple[Floats, Floats]:
        k = len(self.parameters)
        return np.vstack([np.ones(k), -np.eye(k)]), np.array([1.0] + [0.0] * k)

    @property
    def rule(self) -> str:
        return f"{', '.join(self.symbols)} > 0 and {' + '.join(self.symbols)} < 1"


class Bernoulli(Categorical):
    name = "Bernoulli"
    parameters = (Parameter("p", (0, 1), high=1),)
    example, example_shift, example_start = (0.3,), (0.6,), (0.9,)


class Poisson(Family):
    name = "Poisson"
    parameters = (Parameter("λ", (0, 10)),)
    example, example_shift, example_start = (3.0,), (4.0,), (8.0,)
    discrete = True

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        return np.asarray(x * np.log(theta[0]) - theta[0] - log_gamma(x + 1))

    def score(self, theta: Floats, x: Floats) -> Floats:
        return np.array([x / theta[0] - 1])

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        return np.array([[-x / theta[0] ** 2]])

    def fisher(self, theta: Floats) -> Floats:
        (rate,) = theta
        return np.array([[1 / rate]])

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """λ (λ′/λ − 1 − ln(λ′/λ))."""
        (rate,), (d_rate,) = theta, d
        return np.asarray(rate * excess(log_ratio(rate, d_rate)))

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return rng.poisson(theta[0], n).astype(float)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        spread = 3 * theta[0] ** 0.5
        return max(np.floor(theta[0] - spread), 0), np.ceil(theta[0] + spread)


def _probabilities(theta: Floats) -> Floats:
    p = np.concatenate([1 - theta.sum(axis=0, keepdims=True), theta])
    return np.where(p > 1e-15, p, 0.0)  # 1 − 0.7 − 0.3 is meant to be 0

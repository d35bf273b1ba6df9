"""Exact averages under p_θ, as sums over its outcomes or by Gauss–Legendre quadrature."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats
from .families import FAMILIES, Family

_NODES, _WIDTHS = np.polynomial.legendre.leggauss(96)
# For each family, the x beyond which there is less than 10⁻¹⁵ of the probability
SUPPORTS: dict[str, Callable[..., tuple[float, float]]] = {
    "poisson": lambda rate: (0, 30 + 3 * rate),
    "gaussian": lambda mu, sigma: (mu - 11 * sigma, mu + 11 * sigma),
    "bernoulli": lambda p: (0, 1),
    "exponential": lambda rate: (0, 50 / rate),
}


class Expectation:
    """Averages under one p_θ. The last axis of each array runs over x."""

    def __init__(self, name: str, theta: Floats) -> None:
        self.family: Family = FAMILIES[name]
        self.theta = theta
        low, high = SUPPORTS[name](*theta)
        if self.family.discrete:
            self.x, self.dx = np.arange(low, high + 1, dtype=float), np.ones(1)
        else:
            self.x, self.dx = low + (high - low) * (_NODES + 1) / 2, (high - low) * _WIDTHS / 2
        self.log_p = self.family.log_density(theta, self.x)
        self.p = np.exp(self.log_p)
        self.score = self.family.score(theta, self.x)
        self.hessian = self.family.hessian(theta, self.x)

    def integral(self, values: Floats) -> Floats:
        terms = values * self.dx
        total = terms.sum(axis=-1)
        # Terms that cancel leave rounding behind.
        return np.where(abs(total) > 1e-11 * abs(terms).sum(axis=-1), total, 0.0)

    def mean(self, values: Floats) -> Floats:
        return self.integral(self.p * values)

    def total_slope(self) -> Floats:
        """∇ ∫ p dx, by central differences."""
        steps = self._steps()
        return np.asarray([self._change(+h, -h) for h in steps] / (2 * steps.diagonal()))

    def total_curvature(self) -> Floats:
        """∇² ∫ p dx, likewise."""
        steps = self._steps()
        twice = [
            [self._change(h + k, h - k) - self._change(k - h, -h - k) for k in steps] for h in steps
        ]
        return np.asarray(twice / (4 * np.outer(steps.diagonal(), steps.diagonal())))

    def _steps(self) -> Floats:
        return np.diag(0.01 / np.sqrt(self.family.fisher(self.theta).diagonal()))

    def _change(self, to: Floats, since: Floats) -> float:
        """The change in the total probability, between two shifts of θ."""
        after, before = (self.family.log_density(self.theta + d, self.x) for d in (to, since))
        return round(float(((np.exp(after) - np.exp(before)) * self.dx).sum()), 12)

"""The bound that an M-step maximises, and the sums in its slopes, written out in full.

em.py reaches the same top far more quickly. Here the points are rows, in the data's own units.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from .component import LOG_2PI


class Parameters(NamedTuple):
    """Each has a row for each component."""

    phi: Floats
    mu: Floats
    sigma: Floats

    def with_one(self, name: str, j: int, value: Floats) -> "Parameters":
        """With this value for one parameter of component j."""
        values = getattr(self, name).copy()
        values[j] = value
        return self._replace(**{name: values})


@dataclass(frozen=True, eq=False)
class Bound:
    """What an E-step leaves fixed. `w` and `own` have a row for each component."""

    x: Floats
    w: Floats
    x_tilde: Floats
    own: Floats  # 1[z̃ = j]
    alpha: float

    def __call__(self, parameters: Parameters) -> float:
        """B = Σ Σ w log(φ N(x; μ, Σ) / w) + α Σ log(φ N(x̃; μ, Σ)), the last at each one's label."""
        return float(self._heights(parameters))

    def along(self, first: Parameters, last: Parameters, shares: Floats) -> Floats:
        """B at these shares of the straight way. NaN where a φ or a variance is not positive."""
        ends = zip(first, last, strict=True)
        between = Parameters(*(a + np.multiply.outer(shares, b - a) for a, b in ends))
        with np.errstate(invalid="ignore", divide="ignore"):
            heights = self._heights(between)
        return np.where((between.sigma[..., 0, 0] > 0).all(axis=1), heights, np.nan)

    def _heights(self, parameters: Parameters) -> Floats:
        free = self.w * (log_joint(self.x, parameters) - np.log(self.w))
        labelled = self.own * log_joint(self.x_tilde, parameters)
        return np.asarray(free.sum(axis=(-2, -1)) + self.alpha * labelled.sum(axis=(-2, -1)))

    def sizes(self, j: int) -> tuple[float, float]:
        """Σ w and Σ 1[z̃ = j]. Like the next two, the unlabelled sum and the labelled, before α."""
        return float(self.w[j].sum()), float(self.own[j].sum())

    def offsets(self, j: int, mu: Floats) -> tuple[Floats, Floats]:
        """Σ w (x − μ)."""
        return self.w[j] @ (self.x - mu), self.own[j] @ (self.x_tilde - mu)

    def scatters(self, j: int, mu: Floats) -> tuple[Floats, Floats]:
        """Σ w (x − μ)(x − μ)ᵀ."""
        d, d_tilde = self.x - mu, self.x_tilde - mu
        return self.w[j] * d.T @ d, self.own[j] * d_tilde.T @ d_tilde

    def added(self, sums: tuple[Floats | float, Floats | float]) -> Floats:
        """The unlabelled sum, and α times the labelled."""
        return np.asarray(sums[0] + self.alpha * sums[1])


def log_joint(x: Floats, parameters: Parameters) -> Floats:
    """log φⱼ N(x; μⱼ, Σⱼ), with a row for each component."""
    phi, mu, sigma = parameters
    d = x - mu[..., None, :]
    squares = (d @ np.linalg.inv(sigma) * d).sum(axis=-1)
    peaks = np.log(phi) - LOG_2PI - np.log(np.linalg.det(sigma)) / 2
    return np.asarray(peaks[..., None] - squares / 2)


def measured_slope(height: Callable[[Floats], float], at: Floats) -> Floats:
    """By moving each entry a little either way, and so with no calculus."""
    step = 1e-5 * abs(at).max() or 1e-5
    nudges = step * np.eye(at.size).reshape(-1, *at.shape)
    slopes = [(height(at + each) - height(at - each)) / (2 * step) for each in nudges]
    return np.reshape(slopes, at.shape)

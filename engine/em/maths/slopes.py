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
    """Each has a row for each component. With an axis before that, it is a stack of several."""

    phi: Floats
    mu: Floats
    sigma: Floats

    def with_each(self, name: str, j: int, values: Floats) -> "Parameters":
        """A stack, with each of these values in turn for one parameter of component j."""
        stack = getattr(self, name)[None].repeat(len(values), axis=0)
        stack[:, j] = values
        return self._replace(**{name: stack})


@dataclass(frozen=True, eq=False)
class Bound:
    """What an E-step leaves fixed. `w` and `own` have a row for each component."""

    x: Floats
    w: Floats
    x_tilde: Floats
    own: Floats  # 1[z̃ = j]
    alpha: float

    def __call__(self, parameters: Parameters) -> Floats:
        """B = Σ Σ w log(φ N(x; μ, Σ) / w) + α Σ log(φ N(x̃; μ, Σ)), the last at each one's label.

        For a stack of parameters, it gives B of each.
        """
        logs, m = log_joint(np.vstack([self.x, self.x_tilde]), parameters), len(self.x)
        free, labelled = self.w * (logs[..., :m] - np.log(self.w)), self.own * logs[..., m:]
        return np.asarray(free.sum(axis=(-2, -1)) + self.alpha * labelled.sum(axis=(-2, -1)))

    def along(self, first: Parameters, last: Parameters, shares: Floats) -> Floats:
        """B at these shares of the straight way. NaN where a φ or a variance is not positive."""
        ends = zip(first, last, strict=True)
        between = Parameters(*(a + np.multiply.outer(shares, b - a) for a, b in ends))
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.where((between.sigma[..., 0, 0] > 0).all(axis=-1), self(between), np.nan)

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
    d = x.T.copy() - mu[..., None]  # a column for each point, which numpy sums much faster
    squares = (np.linalg.inv(sigma) @ d * d).sum(axis=-2)
    peaks = np.log(phi) - LOG_2PI - np.log(np.linalg.det(sigma)) / 2
    return np.asarray(peaks[..., None] - squares / 2)


def measured_slope(heights: Callable[[Floats], Floats], at: Floats) -> Floats:
    """By moving each entry a little either way. `heights` takes a stack of such places."""
    step = 1e-5 * abs(at).max() or 1e-5
    nudges = step * np.eye(at.size).reshape(-1, *at.shape)
    above, below = heights(np.concatenate([at + nudges, at - nudges])).reshape(2, *at.shape)
    return np.asarray((above - below) / (2 * step))

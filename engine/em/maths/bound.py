"""The terms of EM's proof, for two round Gaussians of equal weight with their means on a line.

θ is the first mean's place on that line. It may be an array, to give a whole curve at once.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Ints
from .component import LOG_2PI

SIGMA = 0.85
_PEAK = np.log(0.5) - LOG_2PI - np.log(SIGMA**2)  # log p(x, j) at its mean


@dataclass(frozen=True, eq=False)
class Problem:
    x: Floats  # 2 × m
    x_tilde: Floats
    z_tilde: Ints
    alpha: float
    other: float  # the second mean

    def log_joint(self, x: Floats, theta: ArrayLike) -> Floats:
        """log p(x, j; θ), with a row for each j and a column for each point."""
        mu = np.where([True, False], np.asarray(theta)[..., None], self.other)[..., None]
        squares = (x[0] - mu) ** 2 + x[1] ** 2
        return np.asarray(_PEAK - squares / (2 * SIGMA**2))

    def log_evidence(self, theta: ArrayLike) -> Floats:
        """log p(x; θ) of each unlabelled point."""
        logs: Floats = np.logaddexp.reduce(self.log_joint(self.x, theta), axis=-2)
        return logs

    def log_posterior(self, theta: float) -> Floats:
        return self.log_joint(self.x, theta) - self.log_evidence(theta)

    def labelled_term(self, theta: ArrayLike) -> Floats:
        """α Σ log p(x̃, z̃; θ)."""
        own = self.log_joint(self.x_tilde, theta)[..., self.z_tilde, np.arange(len(self.z_tilde))]
        return np.asarray(self.alpha * own.sum(axis=-1))

    def objective(self, theta: ArrayLike) -> Floats:
        return np.asarray(self.log_evidence(theta).sum(axis=-1) + self.labelled_term(theta))

    def bound(self, theta: ArrayLike, log_w: Floats) -> Floats:
        terms = np.exp(log_w) * (self.log_joint(self.x, theta) - log_w)
        return np.asarray(terms.sum(axis=(-2, -1)) + self.labelled_term(theta))

    def m_step(self, log_w: Floats) -> float:
        w, own = np.exp(log_w[0]), self.z_tilde == 0
        weighted = w @ self.x[0] + self.alpha * self.x_tilde[0, own].sum()
        return float(weighted / (w.sum() + self.alpha * own.sum()))

    def top(self, log_w: Floats) -> float:
        """Where the bound, a parabola in θ, is highest."""
        before, at, after = self.bound([-1, 0, 1], log_w)
        return float((before - after) / (2 * (before - 2 * at + after)))

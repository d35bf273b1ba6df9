"""Logistic regression on two features. ℓ, its gradient, I and the Hessian are all means."""

import numpy as np

from ..arrays import Bools, Floats
from .ascent import natural_gradient


class Regression:
    """θ, g, I and H are in the data's own units.

    Features far from 0 would cost those their digits, so the work is done on standardised
    features, with weights w. The natural step is the same in either.
    """

    def __init__(self, xy: Floats, y: Bools) -> None:
        self.y = y.astype(float)
        varies = np.ptp(xy, axis=1) > 1e-100  # a constant column must come out as exact zeros
        self._centre = np.where(varies, xy.mean(axis=1), xy[:, 0])
        self._scale = np.where(varies, xy.std(axis=1), 1.0)
        self.x = self.features(xy)
        self._to_raw: Floats = np.diag([1.0, *self._scale])  # standardised features to raw ones
        self._to_raw[1:, 0] = self._centre
        self._to_theta: Floats = np.diag([1.0, *1 / self._scale])
        self._to_theta[0, 1:] = -self._centre / self._scale
        # A plain step of 1 / (the greatest curvature there can be) never raises the cost.
        self.safe_rate = float(1 / np.linalg.eigvalsh(self.raw(self.fisher(np.zeros(3))))[-1])

    def features(self, xy: Floats) -> Floats:
        return np.vstack(
            [np.ones(xy.shape[1]), (xy - self._centre[:, None]) / self._scale[:, None]]
        )

    def theta(self, w: Floats) -> Floats:
        return self._to_theta @ w

    def raw(self, derivative: Floats) -> Floats:
        """A gradient or a matrix of second derivatives, with respect to θ in place of w."""
        once = self._to_raw @ derivative
        return once if derivative.ndim == 1 else once @ self._to_raw.T

    def cost(self, w: Floats) -> float:
        """−ℓ"""
        against = (w @ self.x) * (1 - 2 * self.y)
        return float((np.maximum(against, 0) + np.log1p(np.exp(-abs(against)))).mean())

    def accuracy(self, w: Floats) -> float:
        return float(((w @ self.x >= 0) == self.y).mean())

    def gradient(self, w: Floats) -> Floats:
        return np.asarray(self.x @ (self.y - sigmoid(w @ self.x)) / len(self.y))

    def fisher(self, w: Floats) -> Floats:
        """The score is (y − h)x, and under the model y has variance h(1 − h)."""
        h = sigmoid(w @ self.x)
        return (self.x * (h * (1 - h))) @ self.x.T / len(self.y)

    def hessian(self, w: Floats) -> Floats:
        """Measured from the gradient by central differences, so that it owes nothing to I."""
        nudges = 1e-5 * np.eye(3)
        return np.array([self.gradient(w + e) - self.gradient(w - e) for e in nudges]) / 2e-5

    def natural_step(self, w: Floats, gradient: Floats, fisher: Floats) -> tuple[Floats, int]:
        """I⁻¹g, and how many times it had to be halved so as not to raise the cost."""
        d, before, halvings = natural_gradient(fisher, gradient), self.cost(w), 0
        while self.cost(w + d) > before + 1e-14:
            d, halvings = d / 2, halvings + 1
        return d, halvings

    def plain_step(self, w: Floats, rate: float) -> Floats:
        """The change in w when θ moves by η ∇ℓ."""
        return self._to_raw.T @ (rate * self.raw(self.gradient(w)))


def sigmoid(z: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(z / 2))

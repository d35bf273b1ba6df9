"""Logistic regression on two features. ℓ, its gradient, I and the Hessian are all means."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats
from .ascent import is_singular, natural_gradient

BLOCK = 8192  # points at a time, so that a pass over them stays in the processor's cache
_SQUARE = np.array([[0, 1, 2], [1, 3, 4], [2, 4, 5]])  # six entries as a symmetric matrix


class Block(NamedTuple):
    """Some of the points."""

    x: Floats
    xx: Floats  # the six distinct entries of xxᵀ
    y: Floats


class Fit:
    """The cost, accuracy and gradient of some weights. I is lazy, since a plain step needs none."""

    def __init__(self, blocks: list[Block], m: int, weights: tuple[float, ...]) -> None:
        w, cost, wrong, gradient = np.array(weights), 0.0, 0, np.zeros(3)
        self._m, self._predictions = m, []
        for x, xx, y in blocks:
            z = w @ x
            h = sigmoid(z)
            mistakes = (z >= 0) - y
            # −ln p(y) is −ln of the likelier label's probability, and |z| more for a mistake.
            cost += float(z @ mistakes - np.log(np.maximum(h, 1 - h)).sum())
            wrong += int(mistakes @ mistakes)
            gradient += x @ (y - h)
            self._predictions.append((xx, h))
        self.cost = cost / m  # −ℓ
        self.accuracy = (m - wrong) / m
        self.gradient: Floats = gradient / m

    @cached_property
    def fisher(self) -> Floats:
        """The score is (y − h)x, and y has variance h(1 − h)."""
        entries = np.zeros(6)
        for xx, h in self._predictions:
            entries += xx @ (h * (1 - h))
        return np.asarray(entries[_SQUARE] / self._m)

    @cached_property
    def natural(self) -> Floats:
        """I⁻¹g, which both judges one move and makes the next."""
        return natural_gradient(self.fisher, self.gradient)


class Regression:
    """The regression on some points. θ, g, I and H are in the data's own units.

    Features far from 0 would cost those their digits, so the work is done on standardised
    features, with weights w. The natural step is the same in either.
    """

    def __init__(self, xy: Floats, y: Bools) -> None:
        self.y = y.astype(float)
        varies = np.ptp(xy, axis=1) > 1e-100  # a constant column must come out as exact zeros
        self._centre = np.where(varies, xy.mean(axis=1), xy[:, 0])
        self._scale = np.where(varies, xy.std(axis=1), 1.0)
        features = self.features(xy)
        products = np.vstack([features, features[1] * features[1:], features[2] ** 2])
        self.x = products[:3]
        self._to_raw: Floats = np.diag([1.0, *self._scale])  # standardised features to raw ones
        self._to_raw[1:, 0] = self._centre
        self._to_theta: Floats = np.diag([1.0, *1 / self._scale])
        self._to_theta[0, 1:] = -self._centre / self._scale
        parts = (slice(start, start + BLOCK) for start in range(0, len(y), BLOCK))
        blocks = [Block(self.x[:, part], products[:, part], self.y[part]) for part in parts]
        self._fits = lru_cache(4)(partial(Fit, blocks, len(y)))
        # A plain step of 1 / (the greatest curvature there can be) never raises the cost.
        steepest = self.raw(self.x @ self.x.T / len(y) / 4)
        self.safe_rate = float(1 / np.linalg.eigvalsh(steepest)[-1])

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

    def at(self, w: Floats) -> Fit:
        return self._fits(tuple(w.tolist()))

    def hessian(self, w: Floats) -> Floats:
        """H, from the gradient by central differences, so that it owes nothing to I."""
        changes = [self.at(w + e).gradient - self.at(w - e).gradient for e in 1e-5 * np.eye(3)]
        return np.array(changes) / 2e-5

    def natural_step(self, w: Floats) -> tuple[Floats, int]:
        """I⁻¹g, and how many times it had to be halved so as not to raise the cost."""
        here = self.at(w)
        d, halvings = here.natural, 0
        while self.at(w + d).cost > here.cost + 1e-14:
            d, halvings = d / 2, halvings + 1
        return d, halvings

    def has_best_fit(self, w: Floats) -> bool:
        """True unless a line has every point on its own side or on the line, and some off it.

        `w` is any weights, but near the best fit they settle the question at once.
        """
        here = self.at(w)
        # A Newton step that moves no z by 1 gives the points positive weights that balance.
        if not is_singular(here.fisher) and abs(here.natural @ self.x).max() < 0.5:
            return True
        return not self._separable

    @cached_property
    def _separable(self) -> bool:
        """Whether there is such a line, by a linear programme that adds the points it misses."""
        from scipy.optimize import linprog  # slow to import

        signed, held = self.x * (2 * self.y - 1), np.arange(min(len(self.y), 50))
        while True:
            found = linprog(-signed.sum(axis=1), -signed[:, held].T, 0 * held, bounds=(-1, 1))
            margins = found.x @ signed
            wrong = np.setdiff1d(np.flatnonzero(margins < -1e-7), held)
            if not len(wrong):
                return bool(margins.max() > 1e-5)
            held = np.append(held, wrong[margins[wrong].argsort()[:50]])

    def costs_along(self, w: Floats, d: Floats, rates: Floats) -> Floats:
        """J at w + ηd, for each η."""
        start, change = (1 - 2 * self.y) * (np.array([w, d]) @ self.x)
        margins = (start + rate * change for rate in rates)
        return np.array([(z.clip(0) + np.log1p(np.exp(-abs(z)))).mean() for z in margins])

    def plain_step(self, w: Floats, rate: float) -> Floats:
        """The change in w when θ moves by η ∇ℓ."""
        return self._to_raw.T @ (rate * self.raw(self.at(w).gradient))


def sigmoid(z: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(z / 2))

"""Climbing a mean log-likelihood ℓ by the plain gradient and by the natural one.

With g = ∇ℓ, the step with the greatest gᵀd for ½ dᵀId = c is d* = η I⁻¹g, where η = √(2c / gᵀI⁻¹g).
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .families import Family

SINGULAR = 1e-10


@dataclass(frozen=True, eq=False)
class Move:
    """A step that has been made."""

    d: Floats
    spent: float  # the exact KL from before the move to after it
    halvings: int  # how often the proposed step was halved to stay in range


class Slope:
    """The gradient of ℓ, I(θ) and the natural gradient at one θ, and steps from there."""

    def __init__(self, family: Family, theta: Floats, x: Floats) -> None:
        self.family, self.theta, self.x = family, theta, x
        scores = family.score(theta, x)
        self.gradient: Floats = scores.mean(axis=1)
        # Scores that cancel leave rounding behind.
        self.gradient[abs(self.gradient) < 1e-13 * abs(scores).max(axis=1)] = 0.0
        self.fisher = family.fisher(theta)
        self.natural = natural_gradient(self.fisher, self.gradient)
        # ½ gᵀI⁻¹g: both the KL of a step with η = 1, and the gain in ℓ that it promises.
        self.promise = max(float(self.gradient @ self.natural) / 2, 0.0)

    def rate_for(self, budget: float) -> float:
        """The η = √(2c / gᵀI⁻¹g) whose step has a quadratic KL of c."""
        return float(np.sqrt(budget / max(self.promise, 1e-30)))

    def along(self, direction: Floats, budget: float, overshoots: bool = True) -> Floats:
        """The step this way whose quadratic KL is the budget. Unless it `overshoots`, it ends at
        the top of the quadratic gᵀd − ½ dᵀId, if that comes first."""
        bend = max(float(direction @ self.fisher @ direction), 1e-60)
        length = np.sqrt(2 * budget / bend)
        if not overshoots:
            length = min(length, self.gradient @ direction / bend)
        return direction * float(length)

    def costing(self, direction: Floats, kl: float) -> Floats:
        """The shortest step this way whose exact KL is `kl`; if none in range is, the dearest."""
        d = self.along(direction, kl)
        room = 0.999999 * float(self.family.room(self.theta, d[:, None])[0])
        lengths = -room * np.expm1(-np.append(0, np.geomspace(1e-4, 1e4, 64)) / room)
        for _ in range(7):
            costs = np.nan_to_num(self.family.kl(self.theta, np.outer(d, lengths)))
            if not (first := (costs >= kl).argmax()):
                break
            lengths = np.linspace(lengths[first - 1], lengths[first], 33)
        return np.asarray(d * lengths[abs(costs - kl).argmin() if not first else 16])

    def move(self, d: Floats) -> Move:
        """The step d, halved until it stays in range."""
        halvings = 0
        while not self.family.contains(self.theta + d):
            d, halvings = d / 2, halvings + 1
        return Move(d, float(self.family.kl(self.theta, d)), halvings)


def natural_gradient(fisher: Floats, gradient: Floats) -> Floats:
    """I⁻¹g. Directions in which I is singular are left alone, by a pseudo-inverse."""
    scale, values, vectors = _spectrum(fisher)
    inverses = (values > SINGULAR) / np.maximum(values, SINGULAR)
    return np.asarray(vectors @ (inverses * (vectors.T @ (gradient / scale))) / scale)


def is_singular(fisher: Floats) -> bool:
    return bool(_spectrum(fisher)[1][0] <= SINGULAR)


def _spectrum(fisher: Floats) -> tuple[Floats, Floats, Floats]:
    """Scales that give I a unit diagonal, then its eigenvalues and eigenvectors under them.

    Unscaled, the parameters' units would decide which eigenvalue counts as 0.
    """
    diagonal = fisher.diagonal()
    scale = np.sqrt(np.where(diagonal > 1e-200, diagonal, 1.0))
    values, vectors = np.linalg.eigh(fisher / (scale[:, None] * scale))
    return scale, values, vectors


class Likelihood:
    """A sample's mean log-likelihood ℓ, and the θ at which it is greatest."""

    def __init__(self, family: Family, x: Floats, near: Floats) -> None:
        self.family, self.x = family, x
        self.summit = self._climb(near)
        self.height = self.at(self.summit)

    def at(self, theta: Floats) -> float:
        return float(self.family.log_density(theta, self.x).mean())

    def over(self, thetas: Floats) -> Floats:
        """ℓ at many θ, which have a row for each parameter."""
        return np.asarray(self.family.log_density(thetas[..., None], self.x).mean(axis=-1))

    def gains(self, theta: Floats, d: Floats) -> Floats:
        """The exact KL and the gain in ℓ of each step (parameters × n) that stays in range."""
        d = d[:, self.family.contains(theta[:, None] + d)]
        return np.stack([self.family.kl(theta, d), self.over(theta[:, None] + d) - self.at(theta)])

    def shortfall(self, theta: Floats) -> float:
        """How far ℓ is below its greatest."""
        return max(self.height - self.at(theta), 0.0)

    def _climb(self, theta: Floats) -> Floats:
        """The summit nearest to θ, by natural steps with a line search."""
        if is_singular(self.family.fisher(theta)):  # step off the ridge, or never leave it
            theta = theta + Slope(self.family, theta, self.x).move(np.array([0, 1e-2])).d
        for _ in range(60):
            slope = Slope(self.family, theta, self.x)
            if slope.promise < 1e-16:
                break
            # Near a mixture's ridge I is all but singular, and only the plain gradient gets on.
            ways = [slope.natural, 4 * slope.gradient][: 1 + self.family.swappable]
            lengths = [0, *0.5 ** np.arange(16)]
            trials = theta[:, None] + np.hstack([np.outer(slope.move(d).d, lengths) for d in ways])
            if not (best := self.over(trials).argmax()):
                break
            theta = trials[:, best]
        return theta

"""A sample from a discrete family, judged along the family's first parameter."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats
from . import information as info
from .families import FAMILIES, Family
from .geometry import view_of


class Sample:
    """Outcomes, their empirical distribution P̂, and the two ways to judge a θ against them.

    Here θ is one number. For the categorical it is p₁, and p₂ is at its best for that p₁.
    """

    def __init__(self, family: Family, truth: Floats, x: Floats) -> None:
        self.family, self.truth, self.x = family, truth, x
        self._profiled = len(truth) > 1
        self.axis = FAMILIES["bernoulli"] if self._profiled else family  # has the range of θ
        self.values, self.counts = np.unique(x, return_counts=True)
        self.empirical = self.counts / len(x)
        self.entropy = float(info.entropy_terms(self.empirical).sum())
        # Each is found on its own, so that their agreement is a result.
        self.least_kl = self._lowest(self.kl)
        self.most_likely = self._lowest(lambda theta: -self.log_likelihood(theta))
        self.on_edge = not family.contains(self.member(self.least_kl), margin=1e-5)
        (self.view,) = view_of(self.axis, truth[:1], np.array([self.least_kl]))
        low, high = self.view
        inset = (high - low) / 100
        self.first_guess = min(max(family.example_start[0], low + inset), high - inset)

    def member(self, theta: Floats | float) -> Floats:
        """All of the family's parameters."""
        if not self._profiled:
            return np.array([theta])
        zeros, twos = (self.counts[self.values == outcome].sum() for outcome in (0, 2))
        return np.array([theta, (1 - theta) * (twos / (zeros + twos) if zeros + twos else 0.5)])

    def log_likelihood(self, theta: Floats) -> Floats:
        return np.asarray(self._log_model(theta) @ self.counts)

    def kl(self, theta: Floats) -> Floats:
        kl = (np.log(self.empirical) - self._log_model(theta)) @ self.empirical
        return np.where(kl > 1e-14, kl, 0.0)  # anything less is rounding, of either sign

    def kl_and_likelihood(self, theta: float) -> tuple[float, float]:
        """KL(P̂ ‖ P_θ) and ℓ(θ)."""
        return float(self.kl(np.array(theta))), float(self.log_likelihood(np.array(theta)))

    def _log_model(self, theta: Floats) -> Floats:
        return self.family.log_density(self.member(theta)[..., None], self.values)

    def _lowest(self, function: Callable[[Floats], Floats]) -> float:
        """Search the whole range on a grid, closing in on its best point."""
        (parameter,) = self.axis.parameters
        low, high = parameter.low + 2e-9, parameter.high - 2e-9
        for _ in range(12):
            grid = np.linspace(low, high, 41)
            best = int(function(grid).argmin())
            low, high = grid[max(best - 1, 0)], grid[min(best + 1, 40)]
        return float(grid[best])

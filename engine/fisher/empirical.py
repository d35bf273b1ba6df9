"""A sample from a discrete family with one parameter."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats
from . import information as info
from .densities import Frame
from .families import Family
from .geometry import view_of


class Sample:
    """Outcomes, their empirical distribution P̂, and the two ways to judge a θ against them."""

    def __init__(self, family: Family, truth: Floats, x: Floats) -> None:
        self.family, self.x = family, x
        self.values, self.counts = np.unique(x, return_counts=True)
        self.empirical = self.counts / len(x)
        self.entropy = float(info.entropy_terms(self.empirical).sum())
        # Each is found on its own, so that their agreement is a result.
        self.least_kl = self._lowest(self.kl)
        self.most_likely = self._lowest(lambda theta: -self.log_likelihood(theta))
        self.on_edge = not family.contains(np.array([self.least_kl]), margin=1e-5)
        (self.view,) = view_of(family, truth, np.array([self.least_kl]))
        self.frame = Frame(family, [truth, np.array([self.inside(family.example_start[0])])], x)

    def log_likelihood(self, theta: Floats) -> Floats:
        return np.asarray(self._log_model(theta) @ self.counts)

    def kl(self, theta: Floats) -> Floats:
        return np.maximum((np.log(self.empirical) - self._log_model(theta)) @ self.empirical, 0.0)

    def inside(self, theta: float) -> float:
        low, high = self.view
        return min(max(theta, low + (high - low) / 100), high - (high - low) / 100)

    def _log_model(self, theta: Floats) -> Floats:
        return self.family.log_density(theta[None, ..., None], self.values)

    def _lowest(self, function: Callable[[Floats], Floats]) -> float:
        """Search the whole range on a grid, closing in on its best point."""
        (parameter,) = self.family.parameters
        low, high = parameter.low + 2e-9, parameter.high - 2e-9
        for _ in range(12):
            grid = np.linspace(low, high, 41)
            best = int(function(grid).argmin())
            low, high = grid[max(best - 1, 0)], grid[min(best + 1, 40)]
        return float(grid[best])

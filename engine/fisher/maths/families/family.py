"""What a family of distributions provides.

The score ∇ log p has mean 0, and I(θ) = Cov[score] = −E[∇² log p]. In each KL, a prime marks θ + d.
θ and d have one row for each parameter. Any further axes broadcast, against x as well.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Bools, Floats

LARGEST = 1e6
MARGIN = 1e-9  # θ keeps this far from the edge of its range, where I(θ) is infinite


@dataclass(frozen=True)
class Parameter:
    symbol: str
    view: tuple[float, float]  # what an axis shows, unless θ lies outside it
    low: float = 0.0
    high: float = LARGEST


class Family(ABC):
    name: str
    parameters: tuple[Parameter, ...]
    example: tuple[float, ...]  # a θ with no special symmetry
    example_shift: tuple[float, ...]
    example_start: tuple[float, ...]  # a poor first guess at `example`
    discrete = False
    swappable = False  # its two parameters can change places, and it is the same distribution
    closed = False  # the edge of the range is still a distribution, with a zero in it

    @abstractmethod
    def log_density(self, theta: Floats, x: Floats) -> Floats: ...

    @abstractmethod
    def score(self, theta: Floats, x: Floats) -> Floats:
        """∇ log p at one θ: parameters × samples."""

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        """∇² log p: parameters × parameters × samples. Unless it depends on x, it is −I(θ)."""
        return np.broadcast_to(-self.fisher(theta)[..., None], (len(theta), len(theta), len(x)))

    @abstractmethod
    def fisher(self, theta: Floats) -> Floats: ...

    @abstractmethod
    def divergence(self, theta: Floats, d: Floats) -> Floats:
        """KL(p_θ ‖ p_θ+d), in a form that keeps its digits as d → 0."""

    @abstractmethod
    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats: ...

    @abstractmethod
    def bulk(self, theta: Floats) -> tuple[float, float]:
        """The stretch of x that holds nearly all the probability."""

    def kl(self, theta: Floats, d: Floats) -> Floats:
        """KL(p_θ ‖ p_θ+d) in nats at one θ. NaN where θ + d is no distribution."""
        theta = theta.reshape(-1, *[1] * (d.ndim - 1))
        allowed = self.allows(theta + d)
        kl = self.divergence(theta, np.where(allowed, d, 0.0))
        return np.where(allowed, np.maximum(kl, 0.0), np.nan)

    def reverse_kl(self, theta: Floats, d: Floats) -> Floats:
        """KL(p_θ+d ‖ p_θ), likewise."""
        theta = theta.reshape(-1, *[1] * (d.ndim - 1))
        allowed = self.allows(theta + d)
        d = np.where(allowed, d, 0.0)
        return np.where(allowed, np.maximum(self.divergence(theta + d, -d), 0.0), np.nan)

    @cached_property
    def walls(self) -> tuple[Floats, Floats]:
        """The range of θ, as A and b in Aθ < b."""
        axes = np.eye(len(self.parameters))
        limits = [p.high for p in self.parameters] + [-p.low for p in self.parameters]
        return np.vstack([axes, -axes]), np.array(limits)

    def contains(self, theta: Floats, margin: float = MARGIN) -> Bools:
        normals, limits = self.walls
        slack = limits[:, None] - normals @ theta.reshape(len(theta), -1)
        return np.asarray((slack >= margin).all(axis=0)).reshape(theta.shape[1:])

    def allows(self, theta: Floats) -> Bools:
        return self.contains(theta, -1e-15 if self.closed else MARGIN)

    def room(self, theta: Floats, directions: Floats) -> Floats:
        """How many times each direction (parameters × n) fits between θ and the range's edge."""
        normals, limits = self.walls
        speeds = np.maximum(normals @ directions, 1e-100)
        return np.asarray(((limits - normals @ theta)[:, None] / speeds).min(axis=0))

    @property
    def symbols(self) -> tuple[str, ...]:
        return tuple(parameter.symbol for parameter in self.parameters)

    @property
    def rule(self) -> str:
        """The range of θ in words."""
        rules = (f"{p.low:,.0f} < {p.symbol} < {p.high:,.0f}" for p in self.parameters)
        return " and ".join(rules).replace("-", "−")


def log_ratio(a: Floats, d: Floats) -> Floats:
    """ln(a′/a) for a′ = a + d, with all its digits however small d is."""
    return np.log1p(d / a)


def excess(r: Floats) -> Floats:
    """t − 1 − ln t, for r = ln t. Never negative, so its sums cannot cancel."""
    return np.expm1(r) - r


def rows(*entries: Any) -> Floats:
    """Stack numbers and arrays, broadcast to one shape."""
    return np.stack(np.broadcast_arrays(*entries))

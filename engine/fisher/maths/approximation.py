"""How well ½ dᵀI(θ)d follows KL along one line through θ.

Expand log p_θ+d in d, and average under p_θ. The constant cancels and E[score] = 0, which
leaves KL(p_θ ‖ p_θ+d) = ½ dᵀI(θ)d + O(|d|³), in nats.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats
from .families import Family
from .geometry import quadratic

TOLERANCE = 0.1
ROUNDING = 1e-8  # a gap below this share of KL is taken for rounding


@dataclass(frozen=True, eq=False)
class Line:
    """The shifts d = s × direction, for s within ±span."""

    family: Family
    theta: Floats
    direction: Floats  # of length 1
    span: float

    @cached_property
    def fisher(self) -> Floats:
        return self.family.fisher(self.theta)

    def kl(self, s: Floats) -> Floats:
        return self.family.kl(self.theta, np.multiply.outer(self.direction, s))

    def reverse_kl(self, s: Floats) -> Floats:
        return self.family.reverse_kl(self.theta, np.multiply.outer(self.direction, s))

    def quadratic(self, s: Floats) -> Floats:
        return self._bend * s**2

    def holds_up_to(self, size: float) -> bool:
        """Whether the quadratic is within 10% of KL all the way from θ, and not just at the end."""
        s = np.linspace(0, size, 41)[1:]
        kl = self.kl(s)
        return bool((abs(kl - self.quadratic(s)) <= TOLERANCE * kl).all())

    @cached_property
    def room(self) -> tuple[float, float]:
        """The least and the greatest s that stay in range."""
        back, forth = self.family.room(self.theta, np.outer(self.direction, [-1, 1]))
        return -float(back), float(forth)

    @cached_property
    def sizes(self) -> Floats:
        """Values of s, even in log s, from where the quadratic is surely good up to the span."""
        scale = min(self.span, self.room[1], -self.room[0], max(self._bend, 1e-100) ** -0.5)
        return np.geomspace(max(scale, self.span * 1e-12) / 1000, self.span, 61)

    @cached_property
    def outwards(self) -> Floats:
        """KL at `sizes`."""
        return self.kl(self.sizes)

    def gaps_at(self, s: Floats) -> Floats:
        """|KL − quadratic|, and NaN where that is only rounding."""
        kl = self.kl(s)
        gaps = abs(kl - self.quadratic(s))
        return np.where(gaps > np.maximum(ROUNDING * kl, 1e-26), gaps, np.nan)

    @cached_property
    def exact(self) -> bool:
        """Whether KL is the quadratic itself, judged at shifts too large to agree by smallness."""
        reach = 20 * max(self._bend, 1e-100) ** -0.5
        far = 0.99 * np.outer(np.clip(self.room, -reach, reach), [0.25, 0.5, 0.75, 1]).ravel()
        return not self.flat and np.allclose(self.kl(far), self.quadratic(far), 1e-11, 0)

    @property
    def flat(self) -> bool:
        """Whether I(θ) is singular, and this is the direction that it cannot see."""
        return bool(self._bend <= 1e-14 * (self.direction**2 @ self.fisher.diagonal()))

    @cached_property
    def slope(self) -> float | None:
        """The slope of log gap against log s, at the smallest shifts whose gap can be measured."""
        gaps = self.gaps_at(self.sizes)
        known = np.flatnonzero(np.isfinite(gaps))[:10]
        if len(known) < 4:
            return None
        return float(np.polyfit(np.log(self.sizes[known]), np.log(gaps[known]), 1)[0])

    @cached_property
    def trusted(self) -> tuple[float, float]:
        """The stretch of s round 0 in which the quadratic is within 10% of KL."""
        s = np.outer([-1, 1], np.append(0, self.sizes[::3]))
        for _ in range(3):  # each round closes in on the first s that fails, on both sides
            kl = self.kl(s)
            good = np.isfinite(kl) & (abs(kl - self.quadratic(s)) <= TOLERANCE * kl + 1e-26)
            first_bad = np.maximum(np.cumprod(good, axis=1).sum(axis=1), 1)
            ends = s[[0, 1], first_bad - 1], s[[0, 1], np.minimum(first_bad, s.shape[1] - 1)]
            s = np.linspace(*ends, 21).T
        return float(s[0, 10]), float(s[1, 10])

    @cached_property
    def _bend(self) -> float:
        """The quadratic at s = 1."""
        return float(quadratic(self.fisher, self.direction))

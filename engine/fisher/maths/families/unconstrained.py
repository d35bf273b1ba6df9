"""The same distributions under other coordinates: logs of positives, logits of probabilities."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from .family import Family, Parameter, rows

Map = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Link:
    """θ as a function of the new coordinate φ. Derivatives are written in terms of θ."""

    prefix: str
    view: tuple[float, float]
    limit: float
    to_phi: Map
    to_theta: Map
    slope: Map
    bend: Map
    change: Callable[[Floats, Floats], Floats]  # in θ, when φ moves by d


LOG = Link(
    "log ",
    (-1.5, 1.5),
    13,
    np.log,
    np.exp,
    slope=lambda theta: theta,
    bend=lambda theta: theta,
    change=lambda theta, d: theta * np.expm1(d),
)
LOGIT = Link(
    "logit ",
    (-5, 5),
    16,
    lambda p: np.log(p / (1 - p)),
    lambda phi: 1 / (1 + np.exp(-phi)),
    slope=lambda p: p * (1 - p),
    bend=lambda p: p * (1 - p) * (1 - 2 * p),
    change=lambda p, d: p * (1 - p) * np.expm1(d) / (1 + p * np.expm1(d)),
)
SAME = Link("", (0, 0), 0, np.positive, np.positive, np.ones_like, np.zeros_like, lambda _, d: d)


class Unconstrained(Family):
    """Everything follows from the base family by the chain rule."""

    def __init__(self, base: Family) -> None:
        self.base, self.name, self.discrete = base, base.name, base.discrete
        self.links = [SAME if p.low else LOGIT if p.high == 1 else LOG for p in base.parameters]
        self.parameters = tuple(
            p if k is SAME else Parameter(k.prefix + p.symbol, k.view, -k.limit, k.limit)
            for p, k in zip(base.parameters, self.links, strict=True)
        )
        shifted = np.add(base.example, base.example_shift)
        self.example = tuple(self.from_base(np.array(base.example)).round(1))
        self.example_shift = tuple((self.from_base(shifted) - self.example).round(1))
        self.example_start = tuple(self.from_base(np.array(base.example_start)).round(1))

    def from_base(self, theta: Floats) -> Floats:
        return rows(*(link.to_phi(each) for link, each in zip(self.links, theta, strict=True)))

    def to_base(self, phi: Floats) -> Floats:
        return rows(*(link.to_theta(each) for link, each in zip(self.links, phi, strict=True)))

    def log_density(self, theta: Floats, x: Floats) -> Floats:
        return self.base.log_density(self.to_base(theta), x)

    def score(self, theta: Floats, x: Floats) -> Floats:
        base = self.to_base(theta)
        return self._slopes(base)[:, None] * self.base.score(base, x)

    def hessian(self, theta: Floats, x: Floats) -> Floats:
        base = self.to_base(theta)
        slopes = self._slopes(base)
        bends = np.diag([link.bend(each) for link, each in zip(self.links, base, strict=True)])
        stretched = np.outer(slopes, slopes)[..., None] * self.base.hessian(base, x)
        return np.asarray(stretched + bends[..., None] * self.base.score(base, x))

    def fisher(self, theta: Floats) -> Floats:
        base = self.to_base(theta)
        slopes = self._slopes(base)
        return np.outer(slopes, slopes) * self.base.fisher(base)

    def divergence(self, theta: Floats, d: Floats) -> Floats:
        base = self.to_base(theta)
        changes = (link.change(*each) for link, *each in zip(self.links, base, d, strict=True))
        return self.base.divergence(base, rows(*changes))

    def sample(self, theta: Floats, rng: np.random.Generator, n: int) -> Floats:
        return self.base.sample(self.to_base(theta), rng, n)

    def bulk(self, theta: Floats) -> tuple[float, float]:
        return self.base.bulk(self.to_base(theta))

    def _slopes(self, base: Floats) -> Floats:
        return np.array([link.slope(each) for link, each in zip(self.links, base, strict=True)])

"""Lloyd's algorithm, for n pixels or points xᵢ and k centres μⱼ. Neither step can raise J.

Assign      cᵢ = argminⱼ ‖xᵢ − μⱼ‖²
Move        μⱼ = (1/Nⱼ) Σ xᵢ, over the Nⱼ pixels with cᵢ = j
Distortion  J = (1/n) Σᵢ ‖xᵢ − μ_cᵢ‖²
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...arrays import Floats, Ints
from ...progress import checkpoint
from .cache import LRUCache
from .cloud import Clusters

TOLERANCE = 1e-4
MOST_ITERATIONS = 300


class Points(Protocol):
    """What is clustered: a photograph's `Cloud` of colours, or a `Plane`."""

    count: int
    origin: Any  # near the points, so that squares taken from it lose no digits
    sum_of_squares: float  # Σ‖x − origin‖²
    assignments: LRUCache[Clusters]  # a step, its caption and its picture all ask for the same one

    def nearest(self, centres: Floats, /) -> Any: ...
    def sizes_and_sums(self, labels: Any, centres: Floats, /) -> tuple[Floats, Floats]: ...
    def worst_served(self, clusters: Clusters, count: int, /) -> Ints: ...
    def points(self, which: Ints, /) -> Floats: ...


def assign(x: Points, mu: Floats) -> Clusters:
    """Each pixel joins its nearest centre."""

    def clusters() -> Clusters:
        c = x.nearest(mu)
        N, sums = x.sizes_and_sums(c, mu)
        return Clusters(mu, c, N, sums)

    return x.assignments.get(mu.tobytes(), clusters)


def move(clusters: Clusters) -> Floats:
    """Each centre goes to the mean of its pixels. One that has none stays."""
    mu, N = clusters.centres.copy(), clusters.sizes
    mu[N > 0] = clusters.sums[N > 0] / N[N > 0, None]
    return mu


def distortion(x: Points, mu: Floats, clusters: Clusters) -> float:
    """With the square multiplied out, J needs only each cluster's size and sum."""
    n, N, mu = x.count, clusters.sizes, mu - x.origin
    sums = clusters.sums - N[:, None] * x.origin
    total = x.sum_of_squares - 2 * (mu * sums).sum() + N @ (mu**2).sum(axis=1)
    return float(total / n) if total > 1e-14 * x.sum_of_squares else 0.0  # less is only rounding


class Iteration(NamedTuple):
    centres: Floats
    distortion: float
    revived: tuple[int, ...]  # empty clusters that were given a pixel
    fixed: bool  # no centre moved
    converged: bool  # J fell by less than the tolerance


@dataclass(frozen=True)
class KMeans:
    x: Points
    tolerance: float = TOLERANCE
    revives: bool = True

    def iterate(self, mu: Floats, before: float | None) -> Iteration:
        """Assign, then move. `before` is J after the last iteration, if there was one."""
        clusters, revived = self.revive(assign(self.x, mu))
        moved = move(clusters)
        J = distortion(self.x, moved, clusters)
        converged = before is not None and not revived and before - J < self.tolerance * before
        return Iteration(moved, J, revived, np.array_equal(moved, mu), converged)

    def converge(self, mu: Floats) -> Iteration:
        J = None
        for done in range(MOST_ITERATIONS):
            checkpoint(f"Fitting {len(mu)} centres", done / (done + 20))
            last = self.iterate(mu, J)
            mu, J = last.centres, last.distortion
            if last.fixed or last.converged:
                break
        return last

    def revive(self, clusters: Clusters) -> tuple[Clusters, tuple[int, ...]]:
        """An empty cluster has no mean, so it takes one of the pixels that are worst served."""
        cloud, empty = self.x, np.flatnonzero(clusters.sizes == 0)
        if not (self.revives and len(empty)):
            return clusters, ()
        worst = cloud.worst_served(clusters, len(empty))
        sizes, sums = clusters.sizes.copy(), clusters.sums.copy()
        for taker, giver, x in zip(empty, clusters.labels[worst], cloud.points(worst), strict=True):
            sizes[giver], sums[giver] = sizes[giver] - 1, sums[giver] - x
            sizes[taker], sums[taker] = 1, x
        return replace(clusters, sizes=sizes, sums=sums), tuple(empty.tolist())

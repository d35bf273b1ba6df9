"""Points in the plane, for the same k-means that clusters a photograph's colours."""

import numpy as np

from ...arrays import Floats, Ints
from ...progress import checkpoint
from .cache import LRUCache
from .cloud import Clusters
from .kmeans import KMeans, assign

MOST_CENTRES = 12
MOST_SAMPLED = 5000
TRIES = 6  # random starts for each k of the elbow


class Plane:
    def __init__(self, x: Floats) -> None:
        """`x` is n × 2."""
        self.x, self.count, self.origin = x, len(x), x.mean(axis=0)
        self.sum_of_squares = float(((x - self.origin) ** 2).sum())
        self.assignments = LRUCache[Clusters](4)
        rows = np.random.default_rng(0).permutation(len(x))[:MOST_SAMPLED]
        self.sample = x[np.sort(rows)]
        self.distinct = np.unique(self.sample, axis=0)  # where centres can start
        if len(self.distinct) < MOST_CENTRES:  # the sample may have missed a rare point
            self.distinct = np.unique(x, axis=0)

    def nearest(self, centres: Floats) -> Ints:
        labels, least = np.zeros(self.count, np.uint8), np.full(self.count, np.inf)
        for j, (across, up) in enumerate(centres):
            distances = (self.x[:, 0] - across) ** 2 + (self.x[:, 1] - up) ** 2
            labels[distances < least] = j
            np.minimum(least, distances, out=least)
        return labels

    def sizes_and_sums(self, labels: Ints, centres: Floats) -> tuple[Floats, Floats]:
        sums = [np.bincount(labels, each, len(centres)) for each in self.x.T]
        return np.bincount(labels, minlength=len(centres)).astype(float), np.transpose(sums)

    def worst_served(self, clusters: Clusters, count: int) -> Ints:
        errors = ((self.x - clusters.centres[clusters.labels]) ** 2).sum(axis=1)
        return np.argsort(-errors, kind="stable")[:count]

    def points(self, which: Ints) -> Floats:
        return self.x[which]

    def random_centres(self, k: int, rng: np.random.Generator) -> Floats:
        """k different points at random, or all that there are."""
        return rng.permutation(self.distinct)[:k]


def elbow(x: Floats, most: int = MOST_CENTRES) -> Floats:
    """The lowest J found for k = 1, 2, …. One start adds to the last best, so it never rises."""
    plane, rng, lowest = Plane(x), np.random.default_rng(0), []
    best = KMeans(plane).converge(plane.origin[None])
    for k in range(2, min(most, len(plane.distinct)) + 1):
        checkpoint("Trying each k", k / most)
        lowest.append(best.distortion)
        worst = plane.points(plane.worst_served(assign(plane, best.centres), 1))
        starts = [
            np.vstack([best.centres, worst]),
            *(plane.random_centres(k, rng) for _ in range(TRIES)),
        ]
        best = min(map(KMeans(plane).converge, starts), key=lambda fit: fit.distortion)
    return np.array([*lowest, best.distortion])


def voronoi_cell(centres: Floats, j: int, corners: Floats) -> Floats:
    """The part of a convex polygon (n × 2) that is nearest to centre j."""
    for other in np.delete(centres, j, axis=0):
        beyond = (corners - (other + centres[j]) / 2) @ (other - centres[j])
        kept = []
        for i in range(len(corners)):
            if (beyond[i - 1] > 0) != (beyond[i] > 0):  # this side crosses the bisector
                share = beyond[i - 1] / (beyond[i - 1] - beyond[i])
                kept.append(corners[i - 1] + share * (corners[i] - corners[i - 1]))
            if beyond[i] <= 0:
                kept.append(corners[i])
        corners = np.reshape(kept, (-1, 2))
    return corners

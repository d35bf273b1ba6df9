"""The lessons' own data: mixtures whose true classes are known."""

from typing import NamedTuple

import numpy as np

from ...files.tables.table import Points


class Cluster(NamedTuple):
    share: float
    x: float
    y: float
    long: float  # σ along each axis of the ellipse
    short: float
    degrees: float = 0.0


RECIPES = {
    "overlap": (
        Cluster(1, -1.7, -1.3, 0.55, 0.3, -35),
        Cluster(1, 1.5, -1.3, 0.6, 0.3, 35),
        Cluster(1, 1.3, 1.6, 0.42, 0.36),
        Cluster(1.3, -0.4, 0.4, 1.1, 1.0, 10),
    ),
    "crowded": (
        Cluster(1, 0.3, 0.9, 0.3, 0.26),
        Cluster(1, 0.5, -0.6, 0.32, 0.26, 60),
        Cluster(1, 1.2, 0.1, 0.32, 0.26, 60),
        Cluster(2, -0.5, 0.4, 0.95, 0.85),
    ),
    "islands": (
        Cluster(1, -3.0, 1.7, 0.55, 0.35, 20),
        Cluster(1, -2.4, -1.7, 0.6, 0.35, -30),
        Cluster(1, 0.0, 0.1, 0.45, 0.4),
        Cluster(1, 2.5, 2.0, 0.6, 0.32, -20),
        Cluster(1, 3.0, -1.5, 0.55, 0.35, 50),
    ),
    "stretched": (
        Cluster(1, -0.9, 1.35, 1.7, 0.27, 28),
        Cluster(1, 0.0, 0.0, 1.7, 0.27, 28),
        Cluster(1, 0.9, -1.35, 1.7, 0.27, 28),
    ),
    "pair": (Cluster(1, 1.5, 0.0, 0.9, 0.8), Cluster(1, -1.0, 0.0, 0.9, 0.8)),
    "stray": (
        Cluster(1, -1.1, 1.7, 0.5, 0.5),
        Cluster(1, 0.4, -1.0, 0.7, 0.65, -20),
        Cluster(0, 2.0, 1.6, 0.0, 0.0),
    ),
}


def generate(recipe: str, count: int, seed: int) -> Points:
    """Every cluster gets at least one point, so one with no share is a single point."""
    clusters = RECIPES[recipe]
    share, x, y, long, short, degrees = np.array(clusters).T
    edges = np.rint(np.cumsum(share) / share.sum() * (count - len(clusters))).astype(int)
    z = np.repeat(np.arange(len(clusters)), np.diff(edges, prepend=0) + 1)
    random = np.random.default_rng(seed)
    z = random.permutation(z)
    along, across = random.standard_normal((2, count))
    offsets = (long[z] * along + 1j * short[z] * across) * np.exp(1j * np.radians(degrees))[z]
    xy = np.array([x[z] + offsets.real, y[z] + offsets.imag])
    if not share.all():  # a stray point is no class for EM to find
        return Points(xy, np.full_like(z, -1), ())
    return Points(xy, z, tuple(str(j + 1) for j in range(len(clusters))))

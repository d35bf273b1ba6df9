"""A plane of parameters, and a sample's mean log-likelihood over it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Bytes, Floats
from ...plots.colours import rgb_of
from ...plots.extent import Extent
from ...progress import checkpoint
from ..colours import P
from ..maths.ascent import Likelihood
from ..maths.families import Family
from ..maths.geometry import contours, view_of

SIDE = 96
DROPS = 0.01 * 2.5 ** np.arange(8)  # the contours, in nats below the summit


@dataclass(frozen=True, eq=False)
class Plane:
    extent: Extent
    symbols: tuple[str, ...]
    outside: tuple[Floats, ...]  # polygons over what is no distribution


def plane_of(family: Family, *thetas: Floats) -> Plane:
    across, up = view_of(family, *thetas)
    extent = Extent(*across, *up)
    far = 4 * (extent.width + extent.height)
    corners = np.array([[*across, *across], [up[0], *up, up[1]]])
    outside = []
    for normal, limit in zip(*family.walls, strict=True):
        if (normal @ corners > limit).any():
            foot, along = normal * limit / (normal @ normal), normal[::-1] * (far, -far)
            edge = [foot + along, foot - along]
            outside.append(np.transpose([*edge, foot + normal * far]))
    return Plane(extent, family.symbols, tuple(outside))


@dataclass(frozen=True, eq=False)
class Landscape:
    extent: Extent
    image: Bytes
    contours: tuple[Floats, ...]
    summit: Floats


@lru_cache(maxsize=4)
def landscape_of(
    family: Family, likelihood: Likelihood, extent: Extent, summit: tuple[float, ...]
) -> Landscape:
    """`family` may be the likelihood's own, or the same distributions under other coordinates."""
    grid = extent.grid(SIDE)
    inside = np.flatnonzero(family.contains(grid))
    drop = np.full(SIDE * SIDE, np.nan)
    for done, cells in enumerate(np.array_split(inside, 32)):
        checkpoint("Mapping the likelihood", done / 32)
        heights = family.log_density(grid[:, cells, None], likelihood.x).mean(axis=1)
        drop[cells] = likelihood.height - heights
    drop = np.maximum(drop, 0).reshape(SIDE, SIDE)
    image = np.empty((SIDE, SIDE, 4), np.uint8)
    image[..., :3] = rgb_of(P)
    image[..., 3] = np.nan_to_num(95 / (1 + 2.5 * drop))
    x, y = grid.reshape(2, SIDE, SIDE)
    lines = contours(x, y, np.sqrt(drop), np.sqrt(DROPS).tolist())
    return Landscape(extent, image, tuple(lines), np.array(summit))

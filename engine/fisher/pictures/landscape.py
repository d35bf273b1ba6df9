"""A plane of parameters, and a sample's mean log-likelihood over it."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ...arrays import Bytes, Floats
from ...core.settings import Settings
from ...plots.colours import rgb_of
from ...plots.extent import DATA, Extent
from ...progress import checkpoint
from ..colours import P
from ..maths.ascent import Likelihood
from ..maths.families import Family
from ..maths.geometry import contours

SIDE = 96
DROPS = 0.01 * 2.5 ** np.arange(8)  # the contours, in nats below the summit


@dataclass(frozen=True, eq=False)
class Landscape:
    image: Bytes
    contours: tuple[Floats, ...]
    summit: Floats


@dataclass(frozen=True, eq=False)
class Plane:
    extent: Extent
    symbols: tuple[str, ...]
    outside: tuple[Floats, ...] = ()  # polygons over what is no distribution
    plot: str = DATA  # the zoom that `extent` has followed
    landscape: Landscape | None = None


def plane_in_view(family: Family, whole: Extent, settings: Settings, plot: str = DATA) -> Plane:
    extent = whole.zoomed(settings.zoom_of(plot))
    left, right, bottom, top = extent
    far = 4 * (extent.width + extent.height)
    corners = np.array([[left, right, left, right], [bottom, bottom, top, top]])
    outside = []
    for normal, limit in zip(*family.walls, strict=True):
        beyond = normal @ corners - limit
        if beyond.max() > 0:
            foot = corners[:, 0] - normal * beyond[0] / (normal @ normal)
            along, out = normal[::-1] * (far, -far), normal * (far + max(beyond[0], 0))
            outside.append(np.transpose([foot + along, foot - along, foot + out]))
    return Plane(extent, family.symbols, tuple(outside), plot)


def mapped(plane: Plane, family: Family, likelihood: Likelihood, summit: Floats) -> Plane:
    """`family` may be the likelihood's own, or the same distributions under other coordinates."""
    return replace(plane, landscape=_landscape(family, likelihood, plane.extent, tuple(summit)))


@lru_cache(maxsize=4)
def _landscape(
    family: Family, likelihood: Likelihood, extent: Extent, summit: tuple[float, ...]
) -> Landscape:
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
    lines = contours(x, y, np.sqrt(drop), _levels(np.sqrt(drop)))
    return Landscape(image, tuple(lines), np.array(summit))


def _levels(roots: Floats) -> list[float]:
    """Of √drop. A view too close to hold the usual contours gets evenly spaced ones."""
    known, levels = roots[np.isfinite(roots)], np.sqrt(DROPS)
    low, high = known.min(initial=np.inf), known.max(initial=0)
    if low < high and ((low < levels) & (levels < high)).sum() < 4:
        gap = 2 ** np.floor(np.log2((high - low) / 6))
        levels = np.arange(np.floor(low / gap) + 1, high / gap) * gap
    return [float(level) for level in levels]

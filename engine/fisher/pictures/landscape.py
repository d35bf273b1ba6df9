"""A sample's mean log-likelihood over a plane of parameters."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Bytes, Floats
from ..plots.colours import rgb_of
from ..plots.extent import Extent
from ..progress import checkpoint
from . import choices
from .ascent import Slope, is_singular
from .colours import P
from .families import Family
from .geometry import contours

SIDE = 96
DROPS = 0.01 * 2.5 ** np.arange(8)  # the contours, in nats below the summit


class Fit:
    """A sample, and the θ that explains it best."""

    def __init__(self, family: Family, x: Floats, near: Floats) -> None:
        self.family, self.x = family, x
        self.summit = self._climb(near)
        self.height = self.likelihood(self.summit)

    def likelihood(self, theta: Floats) -> float:
        return float(self.family.log_density(theta, self.x).mean())

    def shortfall(self, theta: Floats) -> float:
        return max(self.height - self.likelihood(theta), 0.0)

    def _climb(self, theta: Floats) -> Floats:
        if is_singular(self.family.fisher(theta)):  # step off the ridge, or never leave it
            theta = theta + Slope(self.family, theta, self.x).move(np.array([0, 1e-2])).d
        for _ in range(60):
            slope = Slope(self.family, theta, self.x)
            if slope.promise < 1e-16:
                break
            d = slope.move(slope.natural).d
            trials = theta[:, None] + np.outer(d, [0, *0.5 ** np.arange(16)])
            heights = self.family.log_density(trials[..., None], self.x).mean(axis=1)
            if not heights.argmax():
                break
            theta = trials[:, heights.argmax()]
        return theta


@dataclass(frozen=True, eq=False)
class Landscape:
    extent: Extent
    image: Bytes
    contours: tuple[Floats, ...]
    summit: Floats


# Dragging the start restarts the run at every frame, while the sample and its map stay the same.
@lru_cache(maxsize=4)
def fit_of(family: Family, truth: tuple[float, ...], n: int, seed: int) -> Fit:
    theta = choices.point(family, "theta", truth)
    return Fit(family, choices.draw(family, theta, n, seed), theta)


@lru_cache(maxsize=4)
def landscape_of(family: Family, fit: Fit, extent: Extent, summit: tuple[float, ...]) -> Landscape:
    """`family` may be the fit's own, or the same distributions under other coordinates."""
    grid = extent.grid(SIDE)
    inside = np.flatnonzero(family.contains(grid))
    drop = np.full(SIDE * SIDE, np.nan)
    for done, cells in enumerate(np.array_split(inside, 32)):
        checkpoint("Mapping the likelihood", done / 32)
        drop[cells] = fit.height - family.log_density(grid[:, cells, None], fit.x).mean(axis=1)
    drop = np.maximum(drop, 0).reshape(SIDE, SIDE)
    image = np.empty((SIDE, SIDE, 4), np.uint8)
    image[..., :3] = rgb_of(P)
    image[..., 3] = np.nan_to_num(95 / (1 + 2.5 * drop))
    x, y = grid.reshape(2, SIDE, SIDE)
    lines = contours(x, y, np.sqrt(drop), np.sqrt(DROPS).tolist())
    return Landscape(extent, image, tuple(lines), np.array(summit))

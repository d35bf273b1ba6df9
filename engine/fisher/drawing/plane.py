"""The plane of a family's two parameters, and a sample's mean log-likelihood over it."""

from functools import lru_cache
from typing import Unpack

import numpy as np

from ...arrays import Bytes, Floats
from ...core.slide import Panel
from ...plots.colours import rgb_of
from ...plots.extent import DATA, Extent
from ...plots.plot import Options, Plot
from ...plots.shapes import STAR
from ...progress import checkpoint
from .. import colours
from ..maths.ascent import Likelihood
from ..maths.families import Family
from ..maths.geometry import contours, view_of

SIDE = 96
DROPS = 0.01 * 2.5 ** np.arange(8)  # the contours, in nats below the summit


def extent_of(family: Family, *thetas: Floats) -> Extent:
    """The family's usual part of the plane, enlarged to hold these points."""
    across, up = view_of(family, *thetas)
    return Extent(*across, *up)


def plane(panel: Panel, family: Family, whole: Extent, **options: Unpack[Options]) -> Plot:
    """A plot of θ, grey out of range. Its scales are equal, unless that would leave a sliver."""
    usual: Options = {"xlabel": family.symbols[0], "ylabel": family.symbols[1], "zoom": DATA}
    usual["aspect"] = "equal" if 0.3 < whole.width / whole.height < 3.3 else "free"
    plot = panel.plot(whole[:2], whole[2:], **usual | options)
    left, right, bottom, top = view = plot.view
    far = 4 * (view.width + view.height)
    corners = np.array([[left, right, left, right], [bottom, bottom, top, top]])
    for normal, limit in zip(*family.walls, strict=True):
        beyond = normal @ corners - limit
        if beyond.max() > 0:
            foot = corners[:, 0] - normal * beyond[0] / (normal @ normal)
            along, out = normal[::-1] * (far, -far), normal * (far + max(beyond[0], 0))
            x, y = np.transpose([foot + along, foot - along, foot + out])
            plot.polygon(x, y, "faint", 1, key=None)
    return plot


def draw_likelihood(plot: Plot, family: Family, likelihood: Likelihood, summit: Floats) -> None:
    """`family` may be the likelihood's own, or the same distributions under other coordinates."""
    image, lines = _likelihood_map(family, likelihood, plot.view)
    with plot.group():
        plot.image(image)
        plot.lines(lines, "muted", 1.6, alpha=0.5)
    plot.marker(summit[0], summit[1], "ink", size=22, shape=STAR)


@lru_cache(maxsize=4)
def _likelihood_map(
    family: Family, likelihood: Likelihood, view: Extent
) -> tuple[Bytes, list[Floats]]:
    """An image that deepens towards the summit, and the contours."""
    grid = view.grid(SIDE)
    inside = np.flatnonzero(family.contains(grid))
    drop = np.full(SIDE * SIDE, np.nan)
    for done, cells in enumerate(np.array_split(inside, 32)):
        checkpoint("Mapping the likelihood", done / 32)
        heights = family.log_density(grid[:, cells, None], likelihood.x).mean(axis=1)
        drop[cells] = likelihood.height - heights
    drop = np.maximum(drop, 0).reshape(SIDE, SIDE)
    image = np.empty((SIDE, SIDE, 4), np.uint8)
    image[..., :3] = rgb_of(colours.P)
    image[..., 3] = np.nan_to_num(95 / (1 + 2.5 * drop))
    x, y = grid.reshape(2, SIDE, SIDE)
    return image, contours(x, y, np.sqrt(drop), _levels(np.sqrt(drop)))


def _levels(roots: Floats) -> list[float]:
    """The contours' levels, as √drop. A view too close for the usual ones gets even steps."""
    known, levels = roots[np.isfinite(roots)], np.sqrt(DROPS)
    low, high = known.min(initial=np.inf), known.max(initial=0)
    if low < high and ((low < levels) & (levels < high)).sum() < 4:
        gap = 2 ** np.floor(np.log2((high - low) / 6))
        levels = np.arange(np.floor(low / gap) + 1, high / gap) * gap
    return [float(level) for level in levels]

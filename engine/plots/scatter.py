"""Any number of points, reduced to what a panel can draw within one frame."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bytes, Floats, Ints
from .extent import Extent

MOST_MARKERS = 2500
MOST_SHAPED = 6000  # an image has no shapes, so where they are needed it is worth a slower frame
RASTER_SIDE = 640


@dataclass(frozen=True, eq=False)
class Dots:
    """Coloured points, for `Axes.dots`: markers if they are few, else an image."""

    extent: Extent
    xy: Floats
    colours: Bytes  # n × 3; or n × wedges × 3, for small pies
    shapes: Ints | None
    image: Bytes | None


class Scatter:
    """Where points fall in one view. Build it once, and colour it at every step."""

    def __init__(self, xy: Floats, extent: Extent, shaped: bool = False) -> None:
        self.extent = extent
        across, down = (xy[0] - extent.left) / extent.width, (extent.top - xy[1]) / extent.height
        inside = np.flatnonzero((across >= 0) & (across <= 1) & (down >= 0) & (down <= 1))
        self._owners: Ints | None = None
        self.shown: Ints = inside  # the points that are not hidden; only they need a colour
        if len(inside) > (MOST_SHAPED if shaped else MOST_MARKERS):
            self._rasterise(inside, across[inside], down[inside])
        self.xy = xy[:, self.shown]

    def coloured(self, colours: Bytes, shapes: Ints | None = None) -> Dots:
        """`colours` (n × 3) and `shapes` (n) are those of the `shown` points.

        Colours of n × wedges × 3 make each point a small pie. In an image, it shows one wedge.
        """
        if self._owners is None:
            return Dots(self.extent, self.xy, colours, shapes, None)
        if colours.ndim == 3:
            points = np.arange(len(colours))
            colours = colours[points, points % colours.shape[1]]
        table = np.zeros((len(colours) + 1, 4), np.uint8)
        table[1:, :3], table[1:, 3] = colours, 255
        pixels = table.view(np.uint32)[:, 0].take(self._owners)
        image = pixels.view(np.uint8).reshape(RASTER_SIDE, RASTER_SIDE, 4)
        return Dots(self.extent, self.xy, colours, shapes, image)

    def _rasterise(self, points: Ints, across: Floats, down: Floats) -> None:
        size = 4 if len(points) < 10_000 else 3 if len(points) < 50_000 else 2
        row, column = ((each * (RASTER_SIDE - 1)).astype(np.intp) for each in (down, across))
        # Shuffled, so that a table sorted by class does not bury its first classes.
        order = np.random.default_rng(0).permutation(len(points))
        centres = np.zeros((RASTER_SIDE + size, RASTER_SIDE + size), np.intp)
        centres[row + size // 2, column + size // 2] = order + 1
        owners = np.zeros((RASTER_SIDE, RASTER_SIDE), np.intp)
        for i, j in np.ndindex(size, size):
            np.maximum(owners, centres[i : i + RASTER_SIDE, j : j + RASTER_SIDE], out=owners)
        seen = np.zeros(len(points) + 1, bool)
        seen[owners], seen[0] = True, True
        self._owners = (np.cumsum(seen) - 1)[owners]
        by_rank = np.empty_like(points)
        by_rank[order] = points
        self.shown = by_rank[seen[1:]]

"""What stays the same from frame to frame: where the points fall, and the grids' inputs."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Floats, Ints
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...plots.scatter import Dots, Scatter
from ..data.examples import Examples
from ..data.inputs import Inputs

WIDTH_IN_DOTS = 38


class View:
    """The examples in the part of the plane that a zoom shows."""

    def __init__(self, examples: Examples, zoom: tuple[float, ...]) -> None:
        self.extent = examples.extent.zoomed(zoom)
        self._inputs = examples.inputs
        self.training, self.test = (
            class_dots(examples.points.xy[:, chosen], examples.points.labels[chosen], self.extent)
            for chosen in (~examples.held_out, examples.held_out)
        )
        self.ringable: tuple[Floats, Floats, Ints] | None = None  # places, inputs and labels
        if self.training.image is None and self.test.image is None:
            shown = Scatter(examples.points.xy, self.extent, shaped=True).shown
            xy = examples.points.xy[:, shown]
            self.ringable = xy, self._inputs.of(xy).T, examples.points.labels[shown]

    @classmethod
    def of(cls, examples: Examples, zoom: tuple[float, ...]) -> "View":
        return examples.keep("view", zoom, lambda: cls(examples, zoom))

    def grid(self, side: int, dtype: DTypeLike) -> Floats:
        """The inputs at the centres of side × side cells, row by row from the top."""
        return _grid(self._inputs, self.extent, side, np.dtype(dtype))


@lru_cache(maxsize=8)  # not kept by a view, since painting makes a new one for each point
def _grid(inputs: Inputs, extent: Extent, side: int, dtype: np.dtype[Any]) -> Floats:
    return inputs.of(extent.grid(side)).astype(dtype).T


def class_dots(xy: Floats, labels: Ints, extent: Extent) -> Dots:
    scatter = Scatter(xy, extent)
    shown = labels[scatter.shown]
    return scatter.coloured(CLASS_RGB[shown], shown)


def dot_size(points: int) -> int:
    """A dot's size in pixels among so many, in a plot at least `WIDTH_IN_DOTS` dots wide."""
    return 17 if points < 250 else 14 if points < 800 else 9


def draw_rings(plot: Plot, xy: Floats, around: float) -> None:
    """Draw rings round points of the size `around`."""
    if xy.size:
        dots = class_dots(xy, np.zeros(xy.shape[1], int), plot.view)
        plot.cloud(dots, around * 1.45 + 2, fades=False, colour="ink", look="ring")

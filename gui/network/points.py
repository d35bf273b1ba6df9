"""The classes' points, in shades that stand out from any map, and rings round the wrong ones."""

from functools import cache

import numpy as np

from lectern.engine.arrays import Bytes, Floats
from lectern.engine.plots.colours import CLASS_COLOURS, rgb_of
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.dots import Look
from lectern.gui.drawing.theme import Theme


def dot_size(points: int, width: float) -> float:
    return max(min(width / 38, 17 if points < 250 else 14 if points < 800 else 9), 6)


def paint_points(axes: Axes, dots: Dots, size: float, look: Look = "solid") -> None:
    """As `Axes.dots`, for points whose shapes are their classes."""
    axes.group(_points, dots, size, look, fade=look, margin=size)


def paint_rings(axes: Axes, xy: Floats, size: float) -> None:
    """Round points of this size."""
    if xy.size:
        axes.stamp(xy, rgb_of(axes.canvas.theme.ink), 0, round(size * 1.45 + 2), "ring")


def _points(axes: Axes, dots: Dots, size: float, look: Look) -> None:
    assert dots.shapes is not None
    shades = _shades(axes.canvas.theme)
    if dots.image is None:
        axes.stamp(dots.xy, shades[dots.shapes], dots.shapes, size, look)
        return
    pixels, before = dots.image.copy(), dots.image.view(np.uint32)[..., 0]
    for k in np.unique(dots.shapes):
        colour = np.array([*rgb_of(CLASS_COLOURS[k]), 255], np.uint8).view(np.uint32)
        pixels[before == colour, :3] = shades[k]
    axes.image(pixels, dots.extent, smooth=False)


@cache
def _shades(theme: Theme) -> Bytes:
    return np.array([rgb_of(theme.on_map(colour)) for colour in CLASS_COLOURS], np.uint8)

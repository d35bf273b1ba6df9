"""Points, ellipses and labels, as every picture of a mixture draws them."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats, Ints
from lectern.engine.em.pictures.mixture import Ground, shape_of
from lectern.engine.plots.colours import CLASS_COLOURS, hex_of, rgb_of
from lectern.engine.plots.extent import DATA
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas

CROSS = 11  # among the markers' shapes


def colour_of(j: int) -> str:
    return CLASS_COLOURS[j % len(CLASS_COLOURS)]


def bare_axes(canvas: Canvas, area: QRectF, ground: Ground) -> Axes:
    return Axes(canvas, area, ground.extent, equal=ground.equal_aspect, bare=True, plot=DATA)


def draw_badge(canvas: Canvas, at: QPointF, j: int, size: float = 28, hue: int = -1) -> None:
    """A component's number on its colour, which is its own unless a `hue` is given."""
    canvas.marker(at, colour_of(j if hue < 0 else hue), canvas.theme.card, size, width=2.5)
    canvas.text(at.x(), at.y(), str(j + 1), "#FFFFFF", round(size * 0.64), "centre", bold=True)


def in_pixels(axes: Axes, means: Floats, radii: Floats) -> Floats:
    """Ellipses as a centre and two conjugate radii (… × 2 × 3), eased from where they last were.

    They are rounded, so that one which creeps is seldom painted.
    """
    rect, extent = axes.rect, axes.extent
    scale = np.array([[rect.width() / extent.width], [-rect.height() / extent.height]])
    centres = means[..., None] - np.array([[extent.left], [extent.top]])
    ellipses = np.concatenate([centres, radii], axis=-1) * scale
    ellipses[..., 0] += rect.left(), rect.top()
    each = np.rint(2 * ellipses).reshape(-1, 2, 3) / 2
    return axes.canvas.glide("ellipses", each, snap=3).reshape(ellipses.shape)


def outline(ellipse: Floats, sigmas: int) -> Floats:
    """With sides enough to stay within half a pixel of the curve, at any zoom."""
    sides = min(4 * math.ceil(0.9 * (sigmas * abs(ellipse[:, 1:]).max()) ** 0.5) + 4, 2048)
    return ellipse @ _circle(sides, sigmas)


def draw_ellipses(axes: Axes, ellipses: Floats, hues: Sequence[int], sigmas: Sequence[int]) -> None:
    """The innermost is the boldest."""
    canvas = axes.canvas
    with canvas.clipped(axes.rect):
        for each in sorted(sigmas, reverse=True):
            width = 4.5 if each == min(sigmas) else 3
            for hue, ellipse in zip(hues, ellipses, strict=True):
                x, y = outline(ellipse, each)
                canvas.line(x, y, _deepened(colour_of(hue), canvas.theme.ink), width)


def draw_pie(canvas: Canvas, at: QPointF, shares: Floats, hues: Sequence[int], size: float) -> None:
    """A point's responsibilities. As one blended colour, half green and half pink would be grey."""
    canvas.group(QRectF(at, at).adjusted(-size, -size, size, size), _pie, at, shares, hues, size)


def _pie(canvas: Canvas, at: QPointF, shares: Floats, hues: Sequence[int], size: float) -> None:
    canvas.marker(at, canvas.theme.card, canvas.theme.card, size + 6, width=5)
    edges = 2 * np.pi * np.cumsum([0, *shares])
    for hue, first, last in zip(hues, edges, edges[1:], strict=False):
        if last - first > 0.01:
            turn = np.linspace(first, last, 25)
            x, y = np.append(np.sin(turn), 0) * size / 2, np.append(np.cos(turn), 0) * size / 2
            canvas.polygon(at.x() + x, at.y() - y, colour_of(hue))
    canvas.marker(at, "", canvas.theme.ink, size, width=3.5)


def draw_crosses(axes: Axes, places: Floats) -> None:
    n = places.shape[1]
    ink = np.tile(np.array(rgb_of(axes.canvas.theme.ink), np.uint8), (n, 1))
    crosses = Dots(axes.extent, places, ink, np.full(n, CROSS), None)
    axes.dots(crosses, 11 if n > 60 else 17, key="")


def draw_marks(axes: Axes, ground: Ground, size: float) -> None:
    """Labelled points: large, outlined, and in their label's own shape."""
    if len(ground.marks):
        axes.group(_marks, ground.marked, ground.marks, size, margin=size)


def _marks(axes: Axes, places: Floats, labels: Ints, size: float) -> None:
    shown = [
        (x, y, z) for x, y, z in zip(*places, labels.tolist(), strict=True) if axes.shows(x, y)
    ]
    size *= 1 if len(shown) <= 60 else 0.7
    for x, y, label in shown:
        fill, edge = colour_of(label), axes.canvas.theme.ink
        axes.canvas.marker(axes.point(x, y), fill, edge, size, shape_of(label), size / 9)


@lru_cache(256)
def _circle(sides: int, radius: int) -> Floats:
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return np.array([np.ones_like(turn), radius * np.cos(turn), radius * np.sin(turn)])


@cache
def _deepened(colour: str, ink: str) -> str:
    """An ellipse in its component's very colour would vanish among its own points."""
    pairs = zip(rgb_of(colour), rgb_of(ink), strict=True)
    return hex_of([round(0.6 * own + 0.4 * other) for own, other in pairs])

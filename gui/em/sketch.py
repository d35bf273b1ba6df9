"""Points, ellipses and labels, as every picture of a mixture draws them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF

from lectern.engine.arrays import Floats, Ints
from lectern.engine.em.pictures.mixture import Ground, MixturePicture, shape_of
from lectern.engine.plots.colours import CLASS_COLOURS, hex_of, rgb_of
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas


def colour_of(j: int) -> str:
    return CLASS_COLOURS[j % len(CLASS_COLOURS)]


def draw_badge(canvas: Canvas, at: QPointF, j: int, size: float = 28, hue: int = -1) -> None:
    """A component's number on its colour, which is its own unless a `hue` is given."""
    canvas.marker(at, colour_of(j if hue < 0 else hue), canvas.theme.card, size, width=2.5)
    canvas.text(at.x(), at.y(), str(j + 1), "#FFFFFF", round(size * 0.64), "centre", bold=True)


def draw_ellipses(axes: Axes, picture: MixturePicture, sigmas: Sequence[int]) -> Floats:
    """The innermost is the boldest. Returns the means as they are now shown."""
    canvas = axes.canvas
    means, rings = canvas.glide("means", picture.means), canvas.glide("rings", picture.rings)
    with canvas.clipped(axes.rect):
        for each in sorted(sigmas, reverse=True):
            xs, ys = axes.pixels(*(means[:, :, None] + each * rings).swapaxes(0, 1))
            width = 4.5 if each == min(sigmas) else 3
            for hue, x, y in zip(picture.hues, xs, ys, strict=True):
                canvas.line(x, y, _deepened(colour_of(hue), canvas.theme.ink), width)
    return means


def draw_pie(canvas: Canvas, at: QPointF, shares: Floats, hues: Sequence[int], size: float) -> None:
    """A point's responsibilities. As one blended colour, half green and half pink would be grey."""
    canvas.marker(at, canvas.theme.card, canvas.theme.card, size + 6, width=5)
    edges = 2 * np.pi * np.cumsum([0, *shares])
    for hue, first, last in zip(hues, edges, edges[1:], strict=False):
        if last - first > 0.01:
            turn = np.linspace(first, last, 25)
            x, y = np.append(np.sin(turn), 0) * size / 2, np.append(np.cos(turn), 0) * size / 2
            canvas.polygon(at.x() + x, at.y() - y, colour_of(hue))
    canvas.marker(at, "", canvas.theme.ink, size, width=3.5)


def draw_crosses(axes: Axes, places: Floats) -> None:
    x, y = axes.pixels(*places)
    reach = 4 if len(x) > 60 else 7
    left, right, top, bottom = x - reach, x + reach, y - reach, y + reach
    ends = np.array([left, top, right, bottom, left, bottom, right, top]).T
    axes.canvas.segments(ends, axes.canvas.theme.ink, reach / 2.4)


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


@cache
def _deepened(colour: str, ink: str) -> str:
    """An ellipse in its component's very colour would vanish among its own points."""
    pairs = zip(rgb_of(colour), rgb_of(ink), strict=True)
    return hex_of([round(0.6 * own + 0.4 * other) for own, other in pairs])

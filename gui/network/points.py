"""The classes' points, in shades that stand out from any map, and rings round the wrong ones."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from lectern.engine.arrays import Bytes, Floats
from lectern.engine.plots.colours import CLASS_COLOURS, rgb_of
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing import strokes
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.dots import draw_dots
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.drawing.theme import Theme

RING = 1 / 13  # its width, as a share of its size


def dot_size(points: int, width: float) -> float:
    return max(min(width / 38, 17 if points < 250 else 14 if points < 800 else 9), 6)


def paint_points(
    axes: Axes, dots: Dots, size: float, key: str = "dots", *, hollow: bool = False
) -> None:
    """As `Axes.dots`, for points whose shapes are their classes."""
    axes.group(_points, dots, size, hollow, fade=key, margin=size)


def paint_rings(axes: Axes, xy: Floats, size: float) -> None:
    """Round points of this size."""
    if xy.size:
        at, across = np.array(axes.pixels(*xy)), round(size * 1.45 + 2)
        area, colour = bounds_of(axes.rect, across), axes.canvas.theme.ink
        axes.canvas.add(area, _stamp_rings, at.tobytes(), across, colour)


def _points(axes: Axes, dots: Dots, size: float, hollow: bool) -> None:
    assert dots.shapes is not None
    shades = _shades(axes.canvas.theme)
    if dots.image is None:
        at = np.array(axes.pixels(*dots.xy))
        draw_dots(axes.canvas, axes.rect, at, shades[dots.shapes], dots.shapes, size, hollow)
        return
    pixels, before = dots.image.copy(), dots.image.view(np.uint32)[..., 0]
    for k in np.unique(dots.shapes):
        colour = np.array([*rgb_of(CLASS_COLOURS[k]), 255], np.uint8).view(np.uint32)
        pixels[before == colour, :3] = shades[k]
    axes.image(pixels, dots.extent, smooth=False)


@cache
def _shades(theme: Theme) -> Bytes:
    return np.array([rgb_of(theme.on_map(colour)) for colour in CLASS_COLOURS], np.uint8)


def _stamp_rings(painter: QPainter, places: bytes, across: int, colour: str) -> None:
    at = np.frombuffer(places).reshape(2, -1)
    if not strokes.is_raster(painter):
        for x, y in at.T.tolist():
            strokes.marker(painter, x, y, 0, across, ("", colour, RING * across, 1))
        return
    to_device = painter.transform()
    ring = _ring(across, to_device.m11(), colour)
    corners = at.T * to_device.m11() + (to_device.dx(), to_device.dy()) - ring.width() / 2
    painter.resetTransform()
    for x, y in np.rint(corners).astype(int).tolist():
        painter.drawImage(x, y, ring)
    painter.setTransform(to_device)


@lru_cache(maxsize=32)
def _ring(across: int, scale: float, colour: str) -> QImage:
    half = int(across * (0.5 + RING) * scale) + 1
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), RING * across * scale))
        painter.drawEllipse(QPointF(half, half), across * scale / 2, across * scale / 2)
    return image

"""Up to a few thousand markers, stamped as small images."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lectern.engine.arrays import Bytes, Floats, Ints
from lectern.engine.plots.colours import hex_of
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.markers import sprite
from lectern.gui.drawing.marks import bounds_of


def draw_dots(
    canvas: Canvas,
    area: QRectF,
    at: Floats,
    colours: Bytes,
    shapes: Ints,
    size: float,
    hollow: bool,
) -> None:
    """For a group, whose marks are never compared."""
    left, top, right, bottom = bounds_of(area, 1)
    seen = (at[0] >= left) & (at[0] <= right) & (at[1] >= top) & (at[1] <= bottom)
    values = at[:, seen], colours[seen], shapes[seen], size, hollow, canvas.theme.card
    canvas.add(bounds_of(area, size), _stamp, *values)


def _stamp(
    painter: QPainter,
    at: Floats,
    colours: Bytes,
    shapes: Ints,
    size: float,
    hollow: bool,
    card: str,
) -> None:
    if not strokes.is_raster(painter):
        for x, y, colour, shape in zip(*at, map(hex_of, colours), shapes.tolist(), strict=True):
            style = (card, colour, size / 5, 1) if hollow else (colour, card, size / 11, 1)
            strokes.marker(painter, x, y, shape, round(size), style)
        return
    to_device = painter.transform()
    side = max(round(size * to_device.m11()), 2)
    half = sprite(0, side, 0, card).width() / 2
    xs = np.rint(at[0] * to_device.m11() + to_device.dx() - half).astype(int)
    ys = np.rint(at[1] * to_device.m22() + to_device.dy() - half).astype(int)
    # Blends that differ invisibly share a sprite.
    rgbs = (colours & 0xF8 | 4).astype(int) @ [1 << 16, 1 << 8, 1]
    painter.resetTransform()
    for x, y, rgb, shape in zip(*(a.tolist() for a in (xs, ys, rgbs, shapes)), strict=True):
        painter.drawImage(x, y, sprite(shape, side, rgb, card, hollow))
    painter.setTransform(to_device)

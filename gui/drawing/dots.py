"""Up to a few thousand markers, stamped as small images."""

from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from lectern.engine.arrays import Floats
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import bounds_of

Look = Literal["solid", "hollow", "ring"]


def draw_dots(
    canvas: Canvas,
    area: QRectF,
    at: Floats,
    colours: ArrayLike,
    shapes: ArrayLike,
    size: float,
    look: Look = "solid",
) -> None:
    """`at` is in pixels. Give an RGB colour and a shape for each, or one for all."""
    left, top, right, bottom = bounds_of(area, 1)
    seen = (at[0] >= left) & (at[0] <= right) & (at[1] >= top) & (at[1] <= bottom)
    rows = np.empty((len(seen), 4))
    rows[:, :2], rows[:, 2], rows[:, 3] = at.T, np.dot(colours, (1 << 16, 1 << 8, 1)), shapes
    canvas.add(bounds_of(area, size), _stamp, rows[seen].tobytes(), size, look, canvas.theme.card)


def _stamp(painter: QPainter, dots: bytes, size: float, look: Look, card: str) -> None:
    rows = np.frombuffer(dots).reshape(-1, 4).copy()
    if not strokes.is_raster(painter):
        for x, y, rgb, shape in rows.tolist():
            strokes.marker(painter, x, y, int(shape), round(size), _style(rgb, size, look, card))
        return
    to_device = painter.transform()
    side = max(round(size * to_device.m11()), 2)
    rows[:, :2] = rows[:, :2] * to_device.m11() + (to_device.dx(), to_device.dy()) - _reach(side)
    painter.resetTransform()
    for x, y, rgb, shape in np.rint(rows).astype(int).tolist():
        # Blends that differ invisibly share a sprite.
        painter.drawImage(x, y, _sprite(shape, side, rgb & 0xF8F8F8 | 0x040404, look, card))
    painter.setTransform(to_device)


def _style(rgb: float, size: float, look: Look, card: str) -> strokes.Style:
    colour = f"#{int(rgb):06x}"
    return {
        "solid": (colour, card, size / 11, 1),
        "hollow": (card, colour, size / 5, 1),
        "ring": ("", colour, size / 13, 1),
    }[look]


def _reach(size: int) -> int:
    return size * 3 // 4 + 2


@lru_cache(maxsize=4096)
def _sprite(shape: int, size: int, rgb: int, look: Look, card: str) -> QImage:
    """A marker as an image, which is many times faster to stamp than a path is to fill."""
    reach = _reach(size)
    image = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        strokes.marker(painter, reach, reach, shape, size, _style(rgb, size, look, card))
    return image

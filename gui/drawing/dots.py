"""Up to a few thousand markers, stamped as small images."""

from functools import lru_cache, partial
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath

from lectern.engine.arrays import Floats
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.markers import ROUNDED_ABOVE, rounded
from lectern.gui.drawing.marks import bounds_of

Look = Literal["solid", "hollow", "ring"]
FINER = 20  # units to a pixel in a PDF, where whole numbers make it small and quick to write


def draw_dots(
    canvas: Canvas,
    area: QRectF,
    at: Floats,
    colours: ArrayLike,
    shapes: ArrayLike,
    size: float,
    look: Look = "solid",
) -> None:
    """`at` is in pixels. Give an RGB colour and a shape for each, or one for all.

    Several colours for each (n × wedges × 3) make them small pies.
    """
    left, top, right, bottom = bounds_of(area, 1)
    seen = (at[0] >= left) & (at[0] <= right) & (at[1] >= top) & (at[1] <= bottom)
    rgb = np.dot(colours, (1 << 16, 1 << 8, 1))
    wedges = rgb.shape[1] if rgb.ndim == 2 else 1
    rows = np.empty((len(seen), 3 + wedges))
    rows[:, :2], rows[:, 2], rows[:, 3:] = at.T, shapes, np.reshape(rgb, (-1, wedges))
    style = size, look, canvas.theme.card
    canvas.add(bounds_of(area, size), _stamp, rows[seen].tobytes(), wedges, *style)


def _stamp(painter: QPainter, dots: bytes, wedges: int, size: float, look: Look, card: str) -> None:
    rows = np.frombuffer(dots).reshape(-1, 3 + wedges).copy()
    if not strokes.is_raster(painter):
        painter.save()
        painter.scale(1 / FINER, 1 / FINER)
        # Moved into place, dots of one kind are the very same words in a PDF, and compress well.
        rows[:, :2] = np.diff(np.rint(rows[:, :2] * FINER), axis=0, prepend=0)
        for across, down, *kind in rows.astype(int).tolist():
            painter.translate(across, down)
            _paint(painter, size * FINER, look, card, *kind)
        painter.restore()
        return
    to_device = painter.transform()
    side = max(round(size * to_device.m11()), 2)
    rows[:, :2] = rows[:, :2] * to_device.m11() + (to_device.dx(), to_device.dy()) - _reach(side)
    painter.resetTransform()
    whole = np.rint(rows).astype(int)
    whole[:, 3:] = whole[:, 3:] & 0xF8F8F8 | 0x040404  # blends that differ invisibly share a sprite
    xs, ys, *kinds = whole.T.tolist()
    for x, y, sprite in zip(xs, ys, map(partial(_sprite, side, look, card), *kinds), strict=True):
        painter.drawImage(x, y, sprite)
    painter.setTransform(to_device)


def _paint(painter: QPainter, size: float, look: Look, card: str, shape: int, *rgbs: int) -> None:
    """One marker, at the origin. Of several colours, the later lie on the first as wedges."""
    strokes.marker(painter, 0, 0, shape, round(size), _style(rgbs[0], size, look, card))
    for colour, wedge in _wedges(size, rgbs):
        strokes.fill_only(painter, colour)
        painter.drawPath(wedge)


@lru_cache(maxsize=4096)
def _wedges(size: float, rgbs: tuple[int, ...]) -> list[tuple[str, QPainterPath]]:
    """The colour and outline of each run of equal colours but the first, clockwise from the top."""
    radius, start, wedges = size * 0.46, 90.0, []
    for rgb, alike in groupby(rgbs):
        sweep, wedge = 360 * len([*alike]) / len(rgbs), QPainterPath()
        wedge.arcTo(-radius, -radius, 2 * radius, 2 * radius, start, -sweep)
        wedges.append((f"#{rgb:06x}", rounded(wedge) if size > ROUNDED_ABOVE else wedge))
        start -= sweep
    return wedges[1:]


@lru_cache(maxsize=1024)
def _style(rgb: int, size: float, look: Look, card: str) -> strokes.Style:
    colour = f"#{rgb:06x}"
    return {
        "solid": (colour, card, size / 11, 1),
        "hollow": (card, colour, size / 5, 1),
        "ring": ("", colour, size / 13, 1),
    }[look]


def _reach(size: int) -> int:
    return size * 3 // 4 + 2


@lru_cache(maxsize=4096)
def _sprite(size: int, look: Look, card: str, shape: int, *rgbs: int) -> QImage:
    """A marker as an image, which is many times faster to stamp than a path is to fill."""
    reach = _reach(size)
    image = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(reach, reach)
        _paint(painter, size, look, card, shape, *rgbs)
    return image

"""Up to a few thousand markers, stamped into a layer that lasts until they change."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.plots.colours import hex_of
from lectern.engine.plots.scatter import Dots
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.markers import sprite


def draw_dots(
    canvas: Canvas,
    area: QRectF,
    at: tuple[Floats, Floats],
    dots: Dots,
    size: float,
    key: str,
    hollow: bool,
) -> None:
    shapes = np.zeros(len(dots.colours), int) if dots.shapes is None else dots.shapes

    def as_paths(page: Canvas) -> None:
        for x, y, colour, shape in zip(*at, dots.colours, shapes.tolist(), strict=True):
            own, card = hex_of(colour), page.theme.card
            fill, edge, width = (card, own, size / 5) if hollow else (own, card, size / 11)
            page.marker(QPointF(x, y), fill, edge, size, shape, width)

    def as_sprites(layer: Canvas) -> None:
        painter, to_device = layer.painter, layer.painter.transform()
        side = max(round(size * to_device.m11()), 2)
        half = sprite(0, side, 0, layer.theme.card).width() / 2
        xs = np.rint(at[0] * to_device.m11() + to_device.dx() - half).astype(int)
        ys = np.rint(at[1] * to_device.m22() + to_device.dy() - half).astype(int)
        # Blends that differ invisibly share a sprite.
        rgbs = (dots.colours & 0xF8 | 4).astype(int) @ [1 << 16, 1 << 8, 1]
        painter.resetTransform()
        for x, y, rgb, shape in zip(*(a.tolist() for a in (xs, ys, rgbs, shapes)), strict=True):
            painter.drawImage(x, y, sprite(shape, side, rgb, layer.theme.card, hollow))

    looks = (size, *(each.tobytes() for each in (*at, dots.colours, shapes)))
    roomy = area.adjusted(-size, -size, size, size)
    canvas.layer(key, roomy, looks, as_paths if canvas.vector else as_sprites, fade=True)

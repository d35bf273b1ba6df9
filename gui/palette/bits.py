"""What is stored: the numbers in a few pixels, and the palette's table."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.lessons.bits import IndexedPalette, Pixels
from lectern.engine.plots.colours import hex_of
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.images import GAP, PlacedImage, fitted, ring
from lectern.gui.palette.swatches import SwatchGrid, ink_on
from lectern.gui.slide.panel import PanelView, Pointer, Response

BitsRun = RunFrame[object, Pixels]


class PixelsView(PanelView[object, Pixels]):
    placed: PlacedImage

    def paint(self, canvas: Canvas, area: QRectF, run: BitsRun) -> None:
        picture = run.picture
        side = min(area.height() - 8, area.width() * (0.52 if area.width() > 700 else 0.7))
        square = QRectF(area.right() - side, area.center().y() - side / 2, side, side)
        beside = area.adjusted(0, 4, -side - 2 * GAP, -4)
        self.placed = PlacedImage(fitted(beside, picture.image), picture.image)
        self.placed.draw(canvas, "image")
        patch = self.placed.outline(canvas, picture.patch.extent)
        if self.placed.rect.contains(patch.center()):
            for start, end in ((patch.top(), square.top()), (patch.bottom(), square.bottom())):
                canvas.segments([patch.right(), start, square.left(), end], canvas.theme.rule, 2)
        _magnified(canvas, square, picture)

    def click(self, pointer: Pointer, run: BitsRun) -> Response:
        inside = self.placed.rect.contains(pointer.at)
        return {"pixel": self.placed.fractions(pointer.at)} if inside else None

    def grabs(self, at: QPointF, run: BitsRun) -> bool:
        return self.placed.rect.contains(at)


class IndexedPaletteView(PanelView[object, IndexedPalette]):
    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, IndexedPalette]) -> None:
        swatches, bits = run.picture
        grid = SwatchGrid.within(area.adjusted(0, 0, 0, -4), bits.k)
        grid.draw(canvas, swatches, lambda j: (hex_of(swatches.colours[j]), str(j), bits.binary(j)))


def _magnified(canvas: Canvas, square: QRectF, picture: Pixels) -> None:
    pitch = square.width() / max(picture.colours.shape[:2])
    size = round(min(max(pitch / 4.4, 14), 26))
    colours = canvas.glide("patch", picture.colours).round().astype(np.uint8)

    def cell(row: int, column: int) -> QRectF:
        return QRectF(column * pitch, row * pitch, pitch, pitch).translated(square.topLeft())

    for row, column in np.ndindex(colours.shape[:2]):
        box, colour, lines = cell(row, column), colours[row, column], picture.words[row][column]
        canvas.box(box, hex_of(colour), canvas.theme.card, 2)
        for index, words in enumerate(lines):
            x, y = box.center().x(), box.center().y() + (index - (len(lines) - 1) / 2) * size * 1.2
            bold = picture.indexed and not index
            canvas.text(x, y, words, ink_on(colour), size, "centre", bold=bold, room=pitch - 6)
    ring(canvas, cell(*picture.patch.focus))

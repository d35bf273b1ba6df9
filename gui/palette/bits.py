"""What is stored: the numbers in a few pixels, the palette's table, and the totals."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.pictures.scripted import BitsPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.engine.plots.colours import hex_of
from lectern.engine.text.numbers import count
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.prints import GAP, Mount, fitted, ring
from lectern.gui.palette.swatches import SwatchGrid, ink_on
from lectern.gui.slide.panel import Panel, Pointer, Response

BitsRun = RunFrame[PaletteSettings, BitsPicture]
BitsPanel = Panel[PaletteSettings, BitsPicture]


class PixelsPanel(BitsPanel):
    fixed_title = "What each pixel stores"
    hint = "Click the image to look at other pixels."
    share = 1.7
    mount: Mount

    def note(self, run: BitsRun) -> str:
        index = f"an index: {count(run.picture.bits.each, 'bit')}"
        return index if run.picture.indexed else "R, G, B: 24 bits"

    def paint(self, canvas: Canvas, area: QRectF, run: BitsRun) -> None:
        picture = run.picture
        side = min(area.height() - 8, area.width() * (0.52 if area.width() > 700 else 0.7))
        square = QRectF(area.right() - side, area.center().y() - side / 2, side, side)
        beside = area.adjusted(0, 4, -side - 2 * GAP, -4)
        self.mount = Mount(fitted(beside, picture.image), picture.image)
        self.mount.draw(canvas, "image")
        patch = self.mount.outline(canvas, picture.patch)
        if self.mount.rect.contains(patch.center()):
            for start, end in ((patch.top(), square.top()), (patch.bottom(), square.bottom())):
                canvas.segments([patch.right(), start, square.left(), end], canvas.theme.rule, 2)
        _magnified(canvas, square, picture)

    def click(self, pointer: Pointer, run: BitsRun) -> Response:
        inside = self.mount.rect.contains(pointer.at)
        return {"pixel": self.mount.fractions(pointer.at)} if inside else None

    def grabs(self, at: QPointF, run: BitsRun) -> bool:
        return self.mount.rect.contains(at)


class TablePanel(BitsPanel):
    fixed_title = "The palette"
    share = 1.2

    def note(self, run: BitsRun) -> str:
        return f"{run.picture.bits.k} × 24 bits" if run.picture.swatches else "none yet"

    def paint(self, canvas: Canvas, area: QRectF, run: BitsRun) -> None:
        if swatches := run.picture.swatches:
            colours, bits = swatches.colours, run.picture.bits
            grid = SwatchGrid.within(area.adjusted(0, 0, 0, -4), bits.k)
            grid.draw(canvas, swatches, lambda j: (hex_of(colours[j]), str(j), bits.binary(j)))


class SizesPanel(BitsPanel):
    fixed_title = "Bits in all"

    def numbers(self, run: BitsRun) -> Mapping[str, Floats]:
        return {words: np.array([size], float) for words, size in run.picture.sizes.items()}

    def paint(self, canvas: Canvas, area: QRectF, run: BitsRun) -> None:
        sizes, theme = run.picture.sizes, canvas.theme
        inner, pitch = area.adjusted(6, 0, -6, 0), min(area.height() / 3, 110)
        for index, (words, size) in enumerate(sizes.items()):
            top = inner.top() + index * pitch
            colour = (theme.muted, theme.accent, theme.good)[index]
            figure = canvas.text(inner.right(), top + 14, f"{size:,}", align="right", bold=True)
            canvas.text(inner.left(), top + 14, words, room=figure.left() - inner.left() - 12)
            width = max(inner.width() * size / max(sizes.values()), 3)
            canvas.box(QRectF(inner.left(), top + 31, width, pitch - 42), colour, radius=3)


def _magnified(canvas: Canvas, square: QRectF, picture: BitsPicture) -> None:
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
    ring(canvas, cell(*picture.focus))

"""What is stored: the numbers in a few pixels, the palette's table, and the totals."""

from PySide6.QtCore import QPointF, QRectF

from engine.frame import Shot
from engine.palette.codes import hex_of
from engine.palette.pictures import BitsPicture
from engine.palette.settings import PaletteSettings
from engine.wording import count
from gui.drawing.canvas import Canvas
from gui.palette.prints import GAP, Mount, fitted, ring
from gui.palette.swatches import SwatchGrid, ink_on
from gui.panel import Panel, Pointer, Response

BitsShot = Shot[PaletteSettings, BitsPicture]
BitsPanel = Panel[PaletteSettings, BitsPicture]


class PixelsPanel(BitsPanel):
    hint = "Click the image to look at other pixels."
    share = 1.7
    mount: Mount

    def title(self, shot: BitsShot) -> str:
        return "What each pixel stores"

    def note(self, shot: BitsShot) -> str:
        picture = shot.picture
        return (
            f"an index: {count(picture.bits.each, 'bit')}"
            if picture.indexed
            else "R, G, B: 24 bits"
        )

    def paint(self, canvas: Canvas, area: QRectF, shot: BitsShot) -> None:
        picture = shot.picture
        side = min(area.height() - 8, area.width() * (0.52 if area.width() > 700 else 0.7))
        square = QRectF(area.right() - side, area.center().y() - side / 2, side, side)
        self.mount = Mount(
            fitted(area.adjusted(0, 4, -side - 2 * GAP, -4), picture.image), picture.image
        )
        self.mount.draw(canvas, "image")
        patch = self.mount.outline(canvas, picture.patch)
        for corner, y in ((square.top(), patch.top()), (square.bottom(), patch.bottom())):
            if self.mount.rect.contains(patch.center()):
                canvas.segments([patch.right(), y, square.left(), corner], canvas.theme.rule, 2)
        pitch = side / max(picture.colours.shape[:2])
        size = round(min(max(pitch / 4.4, 14), 26))
        colours = canvas.glide("patch", picture.colours).round().astype("u1")

        def cell(row: int, column: int) -> QRectF:
            return QRectF(column * pitch, row * pitch, pitch, pitch).translated(square.topLeft())

        for row, lines_of_row in enumerate(picture.words):
            for column, lines in enumerate(lines_of_row):
                box, colour = cell(row, column), colours[row, column]
                canvas.box(box, hex_of(colour), canvas.theme.card, 2)
                for index, words in enumerate(lines):
                    x, y = (
                        box.center().x(),
                        box.center().y() + (index - (len(lines) - 1) / 2) * size * 1.2,
                    )
                    bold = picture.indexed and not index
                    canvas.text(
                        x, y, words, ink_on(colour), size, "centre", bold=bold, room=pitch - 6
                    )
        ring(canvas, cell(*picture.focus))

    def click(self, pointer: Pointer, shot: BitsShot) -> Response:
        inside = self.mount.rect.contains(pointer.at)
        return {"pixel": self.mount.fractions(pointer.at)} if inside else None

    def grabs(self, at: QPointF, shot: BitsShot) -> bool:
        return self.mount.rect.contains(at)

    def zoom_area(self, at: QPointF) -> QRectF | None:
        return self.mount.rect if self.mount.rect.contains(at) else None


class TablePanel(BitsPanel):
    share = 1.2

    def title(self, shot: BitsShot) -> str:
        return "The palette"

    def note(self, shot: BitsShot) -> str:
        return f"{shot.picture.bits.k} × 24 bits" if shot.picture.swatches else "none yet"

    def paint(self, canvas: Canvas, area: QRectF, shot: BitsShot) -> None:
        if swatches := shot.picture.swatches:
            colours, bits = swatches.colours, shot.picture.bits
            grid = SwatchGrid.within(area.adjusted(0, 0, 0, -4), bits.k)
            grid.draw(canvas, swatches, lambda j: (hex_of(colours[j]), str(j), bits.binary(j)))


class SizesPanel(BitsPanel):
    def title(self, shot: BitsShot) -> str:
        return "Bits in all"

    def paint(self, canvas: Canvas, area: QRectF, shot: BitsShot) -> None:
        bits, facts, theme = shot.picture.bits, shot.picture.facts, canvas.theme
        bars = [("24 for each pixel", bits.before, theme.muted)]
        if facts:
            bars.append((f"{bits.each} for each, and the palette", bits.after, theme.accent))
        if facts and facts.png_bytes:
            bars.append(("The saved PNG", 8 * facts.png_bytes, theme.good))
        inner, longest = area.adjusted(6, 0, -6, 0), max(size for _, size, _ in bars)
        pitch = min(inner.height() / 3, 110)
        for index, (words, size, colour) in enumerate(bars):
            top = inner.top() + index * pitch
            figure = canvas.text(inner.right(), top + 14, f"{size:,}", align="right", bold=True)
            canvas.text(inner.left(), top + 14, words, room=figure.left() - inner.left() - 12)
            width = max(inner.width() * size / longest, 3)
            canvas.box(QRectF(inner.left(), top + 31, width, pitch - 42), colour, radius=3)

"""A palette as a grid of swatches, worded as far as there is room."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Bytes
from lectern.engine.palette.pictures.photo import Swatches
from lectern.engine.plots.colours import hex_of
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of

WORDED = (92, 46)  # the least width and height of a swatch with two lines on it

Words = tuple[str, str, str]  # for the top line, then bottom left and right


@dataclass(frozen=True)
class SwatchGrid:
    area: QRectF
    count: int
    columns: int

    @classmethod
    def within(cls, area: QRectF, count: int) -> "SwatchGrid":
        return cls(area, count, _best_columns(area.width(), area.height(), count))

    @property
    def rows(self) -> int:
        return math.ceil(self.count / self.columns)

    @property
    def worded(self) -> bool:
        return self.cell(0).width() >= WORDED[0] and self.cell(0).height() >= WORDED[1]

    def cell(self, index: int) -> QRectF:
        width, height = self.area.width() / self.columns, self.area.height() / self.rows
        row, column = divmod(index, self.columns)
        return QRectF(column * width, row * height, width, height).translated(self.area.topLeft())

    def index_at(self, at: QPointF | None) -> int:
        if at is None or not self.area.contains(at):
            return -1
        return next((i for i in range(self.count) if self.cell(i).contains(at)), -1)

    def draw(self, canvas: Canvas, swatches: Swatches, wording: Callable[[int], Words]) -> None:
        colours = canvas.glide("swatches", swatches.colours).round().astype(np.uint8)
        if self.worded:
            words = tuple(map(wording, range(self.count)))
            canvas.reuse(_worded, bounds_of(self.area), self.columns, colours.tobytes(), words)
        else:
            cells = np.zeros((self.rows * self.columns, 4), np.uint8)
            cells[: self.count, :3], cells[: self.count, 3] = colours, 255
            canvas.image(self.area, cells.reshape(self.rows, self.columns, 4), smooth=False)
        if swatches.lit >= 0:
            canvas.box(self.cell(swatches.lit), edge=canvas.theme.accent, width=5, radius=6)


def strip(canvas: Canvas, area: QRectF, colours: Bytes) -> None:
    canvas.image(area, colours[None], smooth=False)
    canvas.box(area, edge=canvas.theme.rule, width=1)


def ink_on(colour: Bytes) -> str:
    return "#000000" if colour @ (0.3, 0.59, 0.11) > 125 else "#FFFFFF"


def readout(canvas: Canvas, at: QPointF, bounds: QRectF, rows: Sequence[tuple[str, str]]) -> None:
    """A small card beside the pointer. Each row is a swatch's colour, or none, and its words."""
    width, height = max(text_width(words, 20) for _, words in rows) + 58, 30 * len(rows) + 12
    left = at.x() + 22 if at.x() + 22 + width < bounds.right() else at.x() - 22 - width
    top = at.y() + 22 if at.y() + 22 + height < bounds.bottom() else at.y() - 22 - height
    card = QRectF(max(left, bounds.left()), top, width, height)
    canvas.box(card, canvas.theme.card, canvas.theme.rule, 1.5, radius=8)
    for index, (colour, words) in enumerate(rows):
        y = card.top() + 21 + 30 * index
        if colour:
            canvas.box(QRectF(card.left() + 12, y - 12, 24, 24), colour, canvas.theme.rule, 1)
        canvas.text(card.left() + 46, y, words)


@lru_cache(maxsize=16)
def _best_columns(width: float, height: float, count: int) -> int:
    """Room for words comes first, then large swatches, with a preference for full rows."""

    def merit(columns: int) -> tuple[bool, float]:
        grid = SwatchGrid(QRectF(0, 0, width, height), count, columns)
        size = min(grid.cell(0).width() / 1.6, grid.cell(0).height())
        return grid.worded, size if count % columns else 1.25 * size

    return max(range(1, count + 1), key=merit)


def _worded(
    canvas: Canvas, area: Bounds, columns: int, colours: bytes, words: Sequence[Words]
) -> None:
    grid = SwatchGrid(rect_of(area), len(words), columns)
    for index, colour in enumerate(np.frombuffer(colours, np.uint8).reshape(-1, 3)):
        cell, (top, left, right) = grid.cell(index).adjusted(2, 2, -2, -2), words[index]
        canvas.box(cell, hex_of(colour), canvas.theme.rule, 1, radius=6)
        ink, x, y = ink_on(colour), cell.center().x(), cell.center().y()
        size = 18 if cell.width() < 130 else 20
        half, rise = min(cell.width() / 2 - 5, 54), min(cell.height() / 4, 14)
        canvas.text(x, y - rise, top, ink, size, "centre", room=2 * half)
        name = canvas.text(x - half, y + rise, left, ink, size, bold=True)
        room = x + half - name.right() - 3
        canvas.text(x + half, y + rise, right, ink, size, "right", room=room)

"""Two joint tables whose cells fill like glasses, and the pair that a step compares."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.demos.chain import SHAPE
from lectern.engine.fisher.pictures.chain import ChainPicture
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_outcome
from lectern.gui.fisher.marks import SQUARE, TABLES, bar_axes, grouped_bars
from lectern.gui.slide.panel import Ask, Key, Panel, Pointer, Response

ChainRun = RunFrame[object, ChainPicture]
HEAD, SIDE, GAP = 38, 84, 8
DRAG_FOR_ONE = 400  # pixels of dragging that add a probability of 1


class TablesPanel(Panel[object, ChainPicture]):
    fixed_title = "Joint tables"
    fixed_note = "drag a cell up or down"
    hint = "Drag a cell up or down, or click it to type. The others make up the difference."

    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], QRectF] = {}  # by table and cell number
        self._pressed_value = 0.0

    def paint(self, canvas: Canvas, area: QRectF, run: ChainRun) -> None:
        half = area.height() / 2
        for which in range(2):
            table = QRectF(area.left(), area.top() + which * half, area.width() - 10, half - 10)
            self._table(canvas, table, which, run.picture)

    def _table(self, canvas: Canvas, area: QRectF, which: int, picture: ChainPicture) -> None:
        (name, colour), (rows, columns), muted = TABLES[which], SHAPE, canvas.theme.muted
        width, height = (area.width() - SIDE - 20) / (columns + 1), (area.height() - HEAD) / rows

        def cell(x: int, y: int) -> QRectF:
            left = area.left() + SIDE + y * width + 20 * (y == columns)
            return QRectF(left, area.top() + HEAD + x * height, width - GAP, height - GAP)

        canvas.text(area.left() + 8, area.top() + 18, name, colour, 32, bold=True)
        for y, heading in enumerate([*(f"Y = {y}" for y in range(columns)), f"{name}(X)"]):
            canvas.text(cell(0, y).center().x(), area.top() + 18, heading, muted, 21, "centre")
        for x, y in np.ndindex(rows, columns + 1):
            box, joint = cell(x, y), y < columns
            value = picture.joints[which, x, y] if joint else picture.marginals[which, x]
            canvas.box(box, canvas.theme.back, radius=4)
            canvas.box(box.adjusted(0, box.height() * (1 - value), 0, 0), colour, alpha=0.5)
            words = number(value, 2 if abs(value - round(value, 2)) < 1e-9 else 3)
            at = box.center()
            canvas.text(at.x(), at.y(), words, "", 28, "centre", room=box.width())
            if joint:
                self.cells[which, x * columns + y] = box
        for x in range(rows):
            canvas.text(area.left() + 8, cell(x, 0).center().y(), f"X = {x}", muted, 21)
        for x in picture.lit_rows:
            row = cell(x, 0) | cell(x, columns - 1)
            canvas.box(row, edge=colours.CONDITIONAL, width=5, radius=6)
        if picture.lit_marginals:
            column = cell(0, columns) | cell(rows - 1, columns)
            canvas.box(column, edge=colours.MARGINAL, width=5, radius=6)

    def _cell_at(self, at: QPointF) -> tuple[int, int] | None:
        return next((key for key, box in self.cells.items() if box.contains(at)), None)

    def grabs(self, at: QPointF, run: ChainRun) -> bool:
        return self._cell_at(at) is not None

    def press(self, pointer: Pointer, run: ChainRun) -> Response:
        if key := self._cell_at(pointer.at):
            self._pressed_value = float(run.picture.joints[key[0]].flat[key[1]])
        return None

    def drag(self, pointer: Pointer, run: ChainRun) -> Response:
        key, rise = self._cell_at(pointer.pressed_at), pointer.pressed_at.y() - pointer.at.y()
        return Edit("set", (*key, self._pressed_value + rise / DRAG_FOR_ONE)) if key else None

    def click(self, pointer: Pointer, run: ChainRun) -> Response:
        if not (key := self._cell_at(pointer.at)):
            return None
        return Ask("Probability", self._pressed_value, lambda value: Edit("set", (*key, value)))


class PairPanel(Panel[object, ChainPicture]):
    fixed_note = tuple(Key(name, colour, SQUARE) for name, colour in TABLES)

    def title(self, run: ChainRun) -> str:
        return run.picture.pair.heading

    def numbers(self, run: ChainRun) -> Columns:
        return by_outcome({"P": run.picture.pair.p, "Q": run.picture.pair.q})

    def paint(self, canvas: Canvas, area: QRectF, run: ChainRun) -> None:
        pair = run.picture.pair
        top = 0.6 if max(pair.p.max(), pair.q.max()) <= 0.5 else 1.2
        axes = bar_axes(canvas, area, pair.outcomes, 0, top)
        grouped_bars(axes, [(colours.P, pair.p), (colours.Q, pair.q)], size=19)

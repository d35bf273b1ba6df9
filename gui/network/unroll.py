"""The matrices above and the vector below, with every parameter's cell gliding between them."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.unroll import UnrollPicture
from lectern.engine.network.settings.lessons import UnrollSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.numbers import number, raised
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.slide.panel import Panel

UnrollRun = RunFrame[UnrollSettings, UnrollPicture]
Shapes = tuple[tuple[int, ...], ...]
COLOURS = tuple(CLASS_COLOURS[i] for i in (2, 3, 5))  # of the matrices
VECTOR = 70  # its height
WORDY = 44  # a cell that holds a number


def matrix_cells(area: QRectF, shapes: Shapes, largest: float) -> tuple[list[QRectF], Floats]:
    """Each matrix's box, and every cell's x, y, width and height in unrolled order."""
    gap = area.width() / 24
    rows, columns = max(shape[0] for shape in shapes), sum(shape[1] for shape in shapes)
    side = min((area.width() - gap * len(shapes)) / columns, area.height() / rows, largest)
    left = area.center().x() - (side * columns + gap * (len(shapes) - 1)) / 2
    boxes, cells = [], []
    for rows, columns in shapes:
        boxes.append(QRectF(left, area.top(), side * columns, side * rows))
        cells += [
            (left + j * side, area.top() + i * side, side, side)
            for j, i in np.ndindex(columns, rows)
        ]
        left = boxes[-1].right() + gap
    return boxes, np.array(cells)


def vector_cells(vector: QRectF, total: int) -> Floats:
    width = vector.width() / total
    return np.array(
        [(vector.left() + i * width, vector.top(), width, vector.height()) for i in range(total)]
    )


class UnrollPanel(Panel[UnrollSettings, UnrollPicture]):
    fixed_note = "columns alternate light and dark"

    def title(self, run: UnrollRun) -> str:
        return (
            "From the vector back to matrices"
            if run.state.phase == "reshape"
            else "From matrices to one vector"
        )

    def paint(self, canvas: Canvas, area: QRectF, run: UnrollRun) -> None:
        picture, theme = run.picture, canvas.theme
        homes, places = canvas.reuse(
            _paint_places, bounds_of(area), picture.shapes, picture.offsets
        )
        cells = canvas.glide("cells", np.where(picture.unrolled[:, None], places, homes)).tolist()
        for colour, (rows, _), (start, end) in zip(
            COLOURS, picture.shapes, pairwise(picture.offsets), strict=True
        ):
            for index in range(start, end):
                cell, dark = QRectF(*cells[index]), (index - start) // rows % 2 == 0
                wordy = cell.width() >= WORDY
                if wordy:  # it covers the number of its place
                    canvas.box(cell, theme.card)
                canvas.box(cell.adjusted(0.5, 0.5, -0.5, -0.5), colour, alpha=0.6 if dark else 0.25)
                if wordy and index in picture.moving:
                    canvas.box(cell, edge=theme.ink, width=2.5)
                if wordy:
                    at, size = cell.center(), min(round(cell.width() / 3), 30)
                    words = number(round(picture.theta[index], 2), 2)
                    canvas.text(at.x(), at.y(), words, "", size, "centre", room=cell.width() - 4)


def _paint_places(
    canvas: Canvas, bounds: Bounds, shapes: Shapes, offsets: tuple[int, ...]
) -> tuple[Floats, Floats]:
    """The empty matrices and the empty vector, whose cells show their places in θ."""
    area, theme = rect_of(bounds), canvas.theme
    vector = QRectF(area.left() + 40, area.bottom() - VECTOR - 84, area.width() - 50, VECTOR)
    above = area.adjusted(0, 52, 0, vector.top() - area.bottom() - 40)
    (boxes, homes), places = matrix_cells(above, shapes, 104), vector_cells(vector, offsets[-1])
    canvas.text(area.left() + 6, vector.center().y(), "θ", size=34, bold=True)
    canvas.box(vector, edge=theme.rule)
    for j, (box, (start, end)) in enumerate(zip(boxes, pairwise(offsets), strict=True)):
        name, (rows, columns) = f"Θ⁽{raised(j + 1)}⁾", shapes[j]
        words = f"{name}   {rows} × {columns}"
        canvas.text(box.center().x(), box.top() - 26, words, COLOURS[j], 28, "centre", bold=True)
        canvas.box(box, edge=theme.rule)
        left, right = places[start, 0] + 2, places[end - 1, 0] + places[0, 2] - 2
        y, middle = vector.bottom() + 40, (left + right) / 2
        canvas.segments([left, y, right, y], COLOURS[j], 5)
        middle = min(max(middle, area.left() + 60), area.right() - 60)
        canvas.text(middle, y + 26, f"{start + 1}:{end}", COLOURS[j], 26, "centre", bold=True)
    for index, (home, place) in enumerate(zip(homes.tolist(), places.tolist(), strict=True), 1):
        at = QRectF(*home).center()
        if home[2] >= WORDY:
            size = min(round(home[2] * 0.45), 28)
            canvas.text(at.x(), at.y(), str(index), theme.muted, size, "centre")
        if place[2] >= 28:
            x = place[0] + place[2] / 2
            canvas.text(x, vector.bottom() + 19, str(index), theme.muted, 20, "centre")
    return homes, places

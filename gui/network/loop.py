"""The loop's panels: the sums as a ledger, the pseudocode, and the example in the network."""

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.loop import LoopPicture
from lectern.engine.network.settings.lessons import LoopSettings
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.formula import draw_formula
from lectern.gui.network.focus import paint_network
from lectern.gui.slide.panel import Panel

LoopRun = RunFrame[LoopSettings, LoopPicture]
CODE = (  # each line's depth, its formula, and the phases that run it
    (0, r"Δ^{(l)} ← 0 \text{ for every } l", ("zero",)),
    (0, r"\text{for } i = 1 \text{ to } m:", ()),
    (1, r"a^{(1)} ← x^{(i)}, \text{ forward to } a^{(2)}, a^{(3)}", ("forward", "pass")),
    (1, "δ^{(3)} ← a^{(3)} − y^{(i)}", ("output error", "pass")),
    (1, "δ^{(2)} ← (Θ^{(2)})^T δ^{(3)} ⊙ g'(z^{(2)})", ("hidden error", "pass")),
    (1, "Δ^{(l)} ← Δ^{(l)} + δ^{(l+1)} (a^{(l)})^T", ("add",)),
    (0, r"D^{(l)} ← (Δ^{(l)} + λ Θ^{(l)}_{j≥1}) / m", ("gradient",)),
)
HEAD = 40
NAMES = 170  # the width of the rows' names


def _in_loop(run: LoopRun) -> bool:
    return run.state.phase not in ("zero", "gradient")


class LedgerPanel(Panel[LoopSettings, LoopPicture]):
    """A row for each example, added up as in a column sum."""

    fixed_title = "Δ adds up"
    share = 1.45

    def paint(self, canvas: Canvas, area: QRectF, run: LoopRun) -> None:
        picture, theme, m = run.picture, canvas.theme, len(run.picture.examples)
        height = (area.height() - HEAD) / (m + 2)
        rows = [
            QRectF(area.left(), area.top() + HEAD + height * i, area.width(), height)
            for i in range(m + 2)
        ]
        lit = picture.turn.example if _in_loop(run) else m + bool(picture.gradient)
        band = canvas.glide("row", (area.left(), rows[lit].top(), area.width(), height))
        canvas.box(QRectF(*band), theme.highlight, radius=8)
        heads = _columns(QRectF(area.left(), area.top(), area.width(), HEAD), picture.sums)
        for j, head in enumerate(heads, 1):
            words = rf"δ^{{({j + 1})}} (a^{{({j})}})^T \text{{ for }} Δ^{{({j})}}"
            draw_formula(canvas, head, words, "centre", 27)
        for i, (row, (x1, x2, y)) in enumerate(zip(rows, picture.examples, strict=False)):
            left, middle = row.left() + 10, row.center().y()
            canvas.text(
                left, middle - 14, f"{'+ ' if i else ''}example {i + 1}", size=22, bold=True
            )
            canvas.text(left, middle + 15, f"x = ({x1:g}, {x2:g}), y = {y}", theme.muted, 19)
            if i < len(picture.terms):
                _paint_matrices(canvas, row, picture.terms[i], theme.ink)
        canvas.segments([area.left(), rows[m].top(), area.right(), rows[m].top()], theme.ink)
        totals = ("= Δ", picture.sums, theme.accent), ("D", picture.gradient, theme.good)
        for row, (name, matrices, colour) in zip(rows[m:], totals, strict=True):
            if matrices:
                canvas.text(row.left() + 10, row.center().y(), name, colour, 30, bold=True)
                _paint_matrices(canvas, row, matrices, colour, bold=True)


def _columns(row: QRectF, matrices: list[Floats]) -> list[QRectF]:
    cell = (row.width() - NAMES - 24 * len(matrices)) / sum(each.shape[1] for each in matrices)
    boxes, left = [], row.left() + NAMES + 16
    for each in matrices:
        boxes.append(QRectF(left, row.top(), cell * each.shape[1], row.height()))
        left = boxes[-1].right() + 24
    return boxes


def _paint_matrices(
    canvas: Canvas, row: QRectF, matrices: list[Floats], colour: str, bold: bool = False
) -> None:
    pitch = min((row.height() - 10) / len(matrices[0]), 32)
    for box, matrix in zip(_columns(row, matrices), matrices, strict=True):
        cell, top = box.width() / matrix.shape[1], box.center().y() - pitch * len(matrix) / 2
        for x, serif in ((box.left(), 7), (box.right(), -7)):
            bottom = top + pitch * len(matrix)
            canvas.line([x + serif, x, x, x + serif], [top, top, bottom, bottom], colour, 2)
        for i, values in enumerate(matrix.tolist()):
            for j, value in enumerate(values):
                x, y = box.left() + cell * (j + 1) - 10, top + pitch * (i + 0.5)
                words = number(round(value, 3)) if value else "0"
                size = min(round(pitch * 0.8), 24)
                canvas.text(x, y, words, colour, size, "right", bold=bold, room=cell - 14)


class CodePanel(Panel[LoopSettings, LoopPicture]):
    fixed_title = "Backpropagation"
    share = 1.15

    def note(self, run: LoopRun) -> str:
        picture = run.picture
        return (
            f"i = {picture.turn.example + 1} of m = {len(picture.examples)}"
            if _in_loop(run)
            else ""
        )

    def paint(self, canvas: Canvas, area: QRectF, run: LoopRun) -> None:
        pitch = min(area.height() / len(CODE), 60)
        lit = [i for i, (*_, phases) in enumerate(CODE) if run.state.phase in phases]
        band = area.left(), area.top() + pitch * lit[0], area.width(), pitch * len(lit)
        canvas.box(QRectF(*canvas.glide("lit", band)), canvas.theme.highlight, radius=8)
        for i, (depth, formula, _) in enumerate(CODE):
            line = QRectF(area.left(), area.top() + pitch * i, area.width(), pitch)
            draw_formula(
                canvas, line.adjusted(10 + 40 * depth, -4, 0, 4), formula, size=pitch * 0.7
            )


class ExamplePanel(Panel[LoopSettings, LoopPicture]):
    def title(self, run: LoopRun) -> str:
        return f"Example {run.picture.turn.example + 1}" if _in_loop(run) else "Network"

    def paint(self, canvas: Canvas, area: QRectF, run: LoopRun) -> None:
        paint_network(canvas, area, run.picture.thetas, run.picture.focus)

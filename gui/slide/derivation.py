"""A derivation's lines: each has its rule and its numbers, over its formula."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from lectern.engine.core.derivation import Line
from lectern.engine.core.frame import RunFrame
from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.formula import EM, draw_formula
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.slide.panel import PanelView

NUMBERS_SIZE, AIM_SIZE = 30, 56
MARGIN = 50  # where the lines are numbered
GAP = 16


class Row(NamedTuple):
    place: int  # from 1
    line: Line
    formula: str
    indent: float
    numbers: str

    @property
    def heights(self) -> tuple[float, float]:
        """The height of the rule with the numbers, and that of the formula."""
        numbers, formula = typeset(self.numbers), typeset(self.formula)
        upper = (numbers.above + numbers.below) * NUMBERS_SIZE
        upper += 8 * (upper > 40)  # or a matrix would touch the formula under it
        return max(upper, 32), max((formula.above + formula.below) * EM + 8, 46)

    @property
    def height(self) -> float:
        return sum(self.heights) + GAP


class DerivationView(PanelView[object, object]):
    """The newest lines that fit, so that none is ever small."""

    def title(self, run: RunFrame[object, object]) -> str:
        return "The aim" if run.caption.aim and not run.caption.lines else "Derivation"

    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, object]) -> None:
        rows = rows_of(run.caption.lines)
        if not rows:
            draw_formula(
                canvas, area.adjusted(16, 0, -16, -40), run.caption.aim, "centre", AIM_SIZE
            )
        while len(rows) > 1 and sum(row.height for row in rows) > area.height():
            del rows[0]
        with canvas.clipped(area.adjusted(-4, -4, 4, 4)):
            top = area.top()
            for row in rows:
                place = QRectF(area.left(), top, area.width(), min(row.height, area.height()))
                canvas.reuse(_draw_row, bounds_of(place), row, row is rows[-1])
                top += row.height


def rows_of(lines: Sequence[Line]) -> list[Row]:
    """A line that goes on from the last has its relation under that one's."""
    rows, indent, last = [], 0.0, None
    for place, line in enumerate(lines, 1):
        formula = f"{{}} {line.relation} {line.right}"
        numbers = line.in_numbers
        if line.left == last:
            rows.append(Row(place, line, formula, indent, numbers))
        else:
            rows.append(Row(place, line, f"{line.left} {formula}", 0, numbers))
            indent = typeset(line.left).width * EM
        last = line.right
    return rows


def _draw_row(canvas: Canvas, bounds: Bounds, row: Row, newest: bool) -> None:
    area, theme, (upper, lower) = rect_of(bounds), canvas.theme, row.heights
    if newest:
        canvas.box(area.adjusted(0, 0, 0, -2), theme.highlight, radius=10, alpha=0.6)
    else:
        y = area.bottom() - 1
        canvas.segments([area.left() + MARGIN, y, area.right() - 14, y], theme.faint, 1)
    inner = area.adjusted(MARGIN, GAP / 2 - 2, -14, 0)
    y, colour = inner.top() + upper / 2, theme.accent if newest else theme.muted
    canvas.text(area.left() + MARGIN / 2, y, str(row.place), colour, 22, "centre", bold=True)
    width = min(typeset(row.numbers).width * NUMBERS_SIZE + 1, inner.width() * 0.6)
    numbers = QRectF(inner.right() - width, inner.top(), width, upper + 1)
    draw_formula(canvas, numbers, row.numbers, "right", NUMBERS_SIZE)
    room = inner.width() - width - 20
    canvas.text(inner.left(), y, row.line.rule, colour, 22, bold=newest, room=room)
    indent = max(min(row.indent, inner.width() - typeset(row.formula).width * EM - 1), 0)
    below = QRectF(inner.left() + indent, inner.top() + upper, inner.width() - indent, lower)
    draw_formula(canvas, below, row.formula)

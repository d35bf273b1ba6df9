"""The caption: the step's name, one sentence, and its formula with this step's numbers."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from lectern.engine.core.frame import Frame
from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import draw_formula
from lectern.gui.drawing.ground import draw_plate
from lectern.gui.slide.card import PADDING


class Sizes(NamedTuple):
    """A caption's sizes of type, and the height of each of its three rows."""

    title: int
    sentence: int
    formula: int
    status: int
    rows: tuple[int, int, int]

    @property
    def height(self) -> int:
        return sum(self.rows) + 8


COMPACT = Sizes(26, 22, 34, 20, (48, 114, 26))  # saved ink lies on these, so they must not change
WIDE = Sizes(34, 32, 40, 24, (78, 110, 30))
TALL = Sizes(40, 40, 48, 28, (102, 150, 38))  # as at 4:3, where there is height to spare


def draw_caption(canvas: Canvas, area: QRectF, frame: Frame, sizes: Sizes) -> None:
    draw_plate(canvas, area)
    caption, inner = frame.caption, area.adjusted(PADDING, 4, -PADDING, -4)
    words, _, status = sizes.rows
    y, most = inner.top() + words / 2 + 1, inner.width() / 3
    title = canvas.text(inner.left(), y, caption.title, size=sizes.title, bold=True, room=most)
    beside = QRectF(title.right() + 26, inner.top(), inner.right() - title.right() - 26, words + 4)
    canvas.paragraph(beside, caption.sentence, size=sizes.sentence)
    # A tall formula may use the status line's room while that line is empty.
    formula, room = typeset(caption.formula), inner.adjusted(0, words, 0, -status)
    if (formula.above + formula.below) * sizes.formula > room.height() and not (
        frame.verdict or frame.failure or frame.notices
    ):
        place = text_width(caption.place, sizes.status) + 12 if canvas.handout else 0
        room.adjust(0, 0 if sizes is COMPACT else 6, -place, status - 4)
    draw_formula(canvas, room, caption.formula, size=sizes.formula)
    _draw_status(canvas, inner, frame, sizes)


def _draw_status(canvas: Canvas, inner: QRectF, frame: Frame, sizes: Sizes) -> None:
    """Why the run has stopped, on the left, and any notices, on the right."""
    theme, y = canvas.theme, inner.bottom() - sizes.rows[2] / 2 - 1
    notices = "  ".join((*frame.notices, frame.caption.place) if canvas.handout else frame.notices)
    verdict = frame.failure or frame.verdict
    # Each is as large as the line allows, down to the compact size.
    wanted = text_width(verdict, sizes.status, True) + text_width(notices, sizes.status) + 48
    size = min(sizes.status, max(int(sizes.status * inner.width() / wanted), COMPACT.status))
    kept = min(text_width(notices, size - 2) + 24, inner.width() / 3) if notices else 0
    colour, room = theme.bad if frame.failure else theme.accent, inner.width() - kept
    left = canvas.text(inner.left(), y, verdict, colour, size, bold=True, room=room).right() + 24
    canvas.text(
        inner.right(), y, notices, theme.muted, size - 2, "right", room=inner.right() - left
    )

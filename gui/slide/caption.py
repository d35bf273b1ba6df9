"""The caption: the step's name, one sentence, and its formula with this step's numbers."""

from PySide6.QtCore import QRectF

from lectern.engine.core.frame import Frame
from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import EM, draw_formula
from lectern.gui.drawing.ground import draw_plate
from lectern.gui.slide.card import PADDING

HEIGHT = 196


def draw_caption(canvas: Canvas, area: QRectF, frame: Frame) -> None:
    draw_plate(canvas, area)
    caption, inner = frame.caption, area.adjusted(PADDING, 4, -PADDING, -4)
    title = canvas.text(
        inner.left(), inner.top() + 25, caption.title, size=26, bold=True, room=inner.width() / 3
    )
    beside = QRectF(title.right() + 26, inner.top(), inner.right() - title.right() - 26, 52)
    canvas.paragraph(beside, caption.sentence, size=22)
    # A tall formula may use the status line's room while that line is empty.
    formula, room = typeset(caption.formula), inner.adjusted(0, 48, 0, -26)
    if (formula.above + formula.below) * EM > room.height() and not (
        frame.verdict or frame.failure or frame.notices
    ):
        room.setBottom(inner.bottom() - 4)
    draw_formula(canvas, room, caption.formula)
    _status(canvas, inner, frame)


def _status(canvas: Canvas, inner: QRectF, frame: Frame) -> None:
    theme, y = canvas.theme, inner.bottom() - 14
    notices = "  ".join((*frame.notices, frame.caption.place) if canvas.handout else frame.notices)
    verdict = frame.failure or frame.verdict
    room = inner.width() - min(text_width(notices, 18) + 24, inner.width() / 3) * bool(notices)
    colour = theme.bad if frame.failure else theme.accent
    left = canvas.text(inner.left(), y, verdict, colour, 20, bold=True, room=room).right() + 24
    canvas.text(inner.right(), y, notices, theme.muted, 18, "right", room=inner.right() - left)

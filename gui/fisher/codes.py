"""Two prefix codes as trees, over the same messages written in each."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.maths.coding import Code
from lectern.engine.fisher.pictures.codes import CodesPicture
from lectern.engine.text.numbers import count, number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.light import light_box
from lectern.gui.fisher.marks import TABLES
from lectern.gui.slide.panel import Panel

CodesRun = RunFrame[object, CodesPicture]
TAPE = 132
COLUMNS = 230  # beside a tree: the message, its word and its ideal length


class CodesPanel(Panel[object, CodesPicture]):
    fixed_title = "Prefix codes"
    share = 1.6

    def paint(self, canvas: Canvas, area: QRectF, run: CodesRun) -> None:
        picture, area = run.picture, area.adjusted(8, 0, -8, 0)
        half, tall = area.width() / 2, area.height() - 2 * TAPE - 10
        bits = [sum(len(code[each] or "?") for each in picture.messages) for code in picture.codes]
        for which, (tree, tape) in enumerate((("code", "length"), ("wrong code", "wrong length"))):
            if tree in picture.so_far:
                place = QRectF(area.left() + which * (half + 16), area.top(), half - 16, tall)
                _tree(canvas, place, picture, which)
            if tape in picture.so_far:
                place = QRectF(area.left(), area.bottom() - (2 - which) * TAPE, area.width(), TAPE)
                _tape(canvas, place, picture, which, area.width() / max(*bits, 21))


def _tree(canvas: Canvas, area: QRectF, picture: CodesPicture, which: int) -> None:
    (name, colour), code, theme = TABLES[which], picture.codes[which], canvas.theme
    canvas.text(area.left(), area.top() + 22, f"Made for {name}", colour, 26, bold=True)
    order = sorted(range(len(code)), key=lambda each: (code[each] is None, code[each] or ""))
    pitch, left = (area.height() - 56) / len(code), area.right() - COLUMNS
    rows = {message: area.top() + 56 + (row + 0.5) * pitch for row, message in enumerate(order)}
    ideal = "entropy" in picture.so_far
    if which == 0 and picture.so_far[-1] in ("entropy", "whole"):
        light_box(canvas, QRectF(area.right() - 88, area.top(), 96, area.height()))
    if ideal:
        canvas.text(area.right(), area.top() + 22, f"−log₂ {name}", theme.muted, 21, "right")
    _branch(canvas, QRectF(area.left() + 8, 0, left - area.left() - 20, 0), code, rows, "", colour)
    for message, y in rows.items():
        canvas.text(left, y, picture.strips.names[message], "", 30, bold=True)
        word = code[message]
        words = "none" if word is None else word or "empty"
        canvas.text(left + 42, y, words, colour, 30, bold=True, room=100)
        if ideal:
            deserved = number(picture.deserved[which][message], 2)
            canvas.text(area.right(), y, deserved, theme.muted, 26, "right")


def _branch(
    canvas: Canvas, span: QRectF, code: Code, rows: dict[int, float], prefix: str, colour: str
) -> QPointF:
    """Draws all that begins with the prefix, and gives the place of its node."""
    x = span.left() + span.width() * len(prefix) / max(3, *(len(word or "") for word in code))
    if prefix in code:
        y = rows[code.index(prefix)]
        canvas.line([x, span.right()], [y, y], canvas.theme.rule, 2, dashed=True)
        canvas.marker(QPointF(x, y), colour, size=16)
        return QPointF(x, y)
    ends = [_branch(canvas, span, code, rows, prefix + bit, colour) for bit in "01"]
    for bit, end in zip("01", ends, strict=True):
        canvas.line([x, x, end.x()], [(ends[0].y() + ends[1].y()) / 2, end.y(), end.y()], colour, 4)
        y = end.y() + (18 if bit == "1" else -18)
        canvas.text((x + end.x()) / 2 - 2, y, bit, "", 22, "centre", bold=True)
    return QPointF(x, (ends[0].y() + ends[1].y()) / 2)


def _tape(canvas: Canvas, area: QRectF, picture: CodesPicture, which: int, bit: float) -> None:
    (name, colour), code, left = TABLES[which], picture.codes[which], area.left()
    words = [code[message] for message in picture.messages]
    right = sum(len(picture.codes[0][message] or "") for message in picture.messages)
    own = sum(len(word or "") for word in words)
    took = "cannot be sent" if None in words else count(own, "bit")
    heading = f"{len(words)} messages from P, in {name}'s code: {took}"
    canvas.text(left, area.top() + 20, heading, colour, 24, bold=True)
    if "waste" in picture.so_far and own > right and None not in words:
        extra = QRectF(left + right * bit, area.top() - TAPE + 42, (own - right) * bit - 4, 50)
        canvas.box(extra, colours.KL, radius=6, alpha=0.25)
        if extra.width() > 90:
            x, y = extra.center().x(), extra.center().y()
            canvas.text(x, y, f"{own - right} more", colours.KL, 24, "centre", bold=True)
    for message, word in zip(picture.messages, words, strict=True):
        digits = "?" if word is None else word
        if digits:
            cell = QRectF(left, area.top() + 42, len(digits) * bit - 4, 50)
            canvas.box(cell, colour, radius=6, alpha=0.3)
            for place, digit in enumerate(digits):
                x = left + (place + 0.5) * bit - 2
                canvas.text(x, cell.center().y(), digit, "", 28, "centre")
            letter = picture.strips.names[message]
            canvas.text(cell.center().x(), cell.bottom() + 17, letter, "", 22, "centre", bold=True)
            left += len(digits) * bit

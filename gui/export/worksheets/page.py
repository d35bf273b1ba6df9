"""One question on a page of A4, in half points, with margins that let it print on Letter too.

A worksheet is not a key with its answers covered: they are never drawn, so no file holds them.
"""

from collections.abc import Sequence
from string import ascii_lowercase

from PySide6.QtCore import QRectF

from lectern.engine.core.worksheet import Answer, Part, Question
from lectern.engine.homework.sheets import Sheet
from lectern.engine.text.numbers import count
from lectern.engine.text.tex import Formula, typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Mark
from lectern.gui.drawing.shapes import draw_chart
from lectern.gui.drawing.tex import draw_typeset
from lectern.gui.drawing.theme import Theme

A4 = 1190, 1684
LEFT, TOP, RIGHT, BOTTOM = 90, 100, 1100, 1584
INDENT, GIVEN_AT, PARTS_AT = LEFT + 40, 700, 700
EM, GIVEN_EM = 24, 29
BLANK, BLANK_HEIGHT, TASK_HEIGHT, GAP = 120, 38, 34, 10
_BLACK, _WHITE = "#000000", "#FFFFFF"
PAPER = Theme(
    "paper", _BLACK, "#404040", "#A0A0A0", "#D0D0D0", _WHITE, _WHITE, _BLACK, _WHITE, _BLACK, _BLACK
)

Row = list[tuple[float, Formula, Answer]]  # each with its left edge, and what comes before its box


def page_marks(sheet: Sheet, number: int, pages: int, key: bool) -> list[Mark]:
    canvas, question = Canvas(PAPER), sheet.question
    draw_ground(canvas, QRectF(0, 0, *A4), PAPER.card)
    title = f"{number}. {question.title}" if pages > 1 else question.title
    canvas.text(LEFT, TOP + 20, title, size=34, bold=True)
    canvas.text(RIGHT, TOP + 24, "Key" if key else "Name " + "_" * 28, align="right", bold=key)
    canvas.line([LEFT, RIGHT], [TOP + 52] * 2, PAPER.ink, 1.5)
    canvas.paragraph(QRectF(LEFT, TOP + 60, RIGHT - LEFT, 60), question.story, size=21)
    _draw_setting(canvas, question, key)
    _draw_parts(canvas, question.parts, key)
    canvas.text(LEFT, BOTTOM - 8, f"Sheet {sheet.code}", PAPER.muted, 16)
    footer = sheet.source if key else "Rounded answers may be carried forward."
    canvas.text(RIGHT, BOTTOM - 8, footer, PAPER.muted, 16, "right")
    return canvas.marks


def _draw_setting(canvas: Canvas, question: Question, key: bool) -> None:
    (chart, legend), top, width = question.figure.shown(key), TOP + 130, GIVEN_AT - LEFT - 50
    draw_chart(canvas, QRectF(LEFT, top, width, 400), chart)
    canvas.paragraph(QRectF(LEFT, top + 402, width, 48), legend, PAPER.muted, 18)
    canvas.text(GIVEN_AT, top + 14, "Given", size=22, bold=True)
    y = top + 42.0
    for box in map(typeset, question.given):
        y += max(box.above * GIVEN_EM, 26)
        draw_typeset(canvas, GIVEN_AT, y, box, GIVEN_EM)
        y += max(box.below * GIVEN_EM, 8) + 16


def _draw_parts(canvas: Canvas, parts: Sequence[Part], key: bool) -> None:
    """What room is left over is for the student's working."""
    formulas, rows = [typeset(part.formula) for part in parts], [_rows(part, key) for part in parts]
    lines = [[formula] for formula in formulas]
    lines += [[box for _, box, _ in row] for each in rows for row in each]
    needed = TASK_HEIGHT * len(parts) + sum(sum(_heights(line)) + GAP for line in lines)
    spare, y = (BOTTOM - 30 - PARTS_AT - needed) / len(parts), float(PARTS_AT)
    for letter, part, formula, answers in zip(ascii_lowercase, parts, formulas, rows, strict=False):
        canvas.text(LEFT, y + 12, f"({letter})", size=21, bold=True)
        canvas.text(INDENT, y + 12, f"{part.task} {_precision(part)}", size=21, room=RIGHT - INDENT)
        above, below = _heights([formula])
        draw_typeset(canvas, INDENT, y + TASK_HEIGHT + above, formula, EM)
        y += TASK_HEIGHT + above + below + GAP + (0 if key else max(spare - 20, 0))
        for row in answers:
            above, below = _heights([box for _, box, _ in row])
            for x, box, answer in row:
                em = min(EM, (RIGHT - BLANK - x) / box.width)
                draw_typeset(canvas, x, y + above, box, em)
                blank = QRectF(x + box.width * em, y + above - 25, BLANK, BLANK_HEIGHT)
                canvas.box(blank, edge=PAPER.ink, width=1.2, radius=4)
                if key:
                    middle = blank.center()
                    canvas.text(middle.x(), middle.y(), answer.tex, "", 22, "centre", bold=True)
            y += above + below + GAP
        y += min(spare, 50 if key else 20)


def _rows(part: Part, key: bool) -> list[Row]:
    """The answers, in as many equal columns as fit."""
    boxes = [
        typeset(f"{each.name} = {each.working} = {{}}" if key else f"{each.name} = {{}}")
        for each in part.answers
    ]
    pitch = max(box.width for box in boxes) * EM + BLANK + 30
    across = max(int((RIGHT - INDENT + 30) // pitch), 1)
    cells = [(INDENT + i % across * pitch, box, part.answers[i]) for i, box in enumerate(boxes)]
    return [cells[start : start + across] for start in range(0, len(cells), across)]


def _heights(boxes: Sequence[Formula]) -> tuple[float, float]:
    """The pixels that a line needs above and below its baseline."""
    return max(25, *(b.above * EM for b in boxes)), max(13, *(b.below * EM for b in boxes))


def _precision(part: Part) -> str:
    decimals = list(dict.fromkeys(len(each.tex.partition(".")[2]) for each in part.answers))
    if decimals == [0]:
        return ""
    return f"({', then '.join([*map(str, decimals[:-1]), count(decimals[-1], 'decimal')])})"

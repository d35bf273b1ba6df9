"""Styled words with formulas among them, broken into lines by Qt."""

from typing import NamedTuple
from urllib.parse import quote

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from lectern.engine.text.markdown.blocks import Span, Spans
from lectern.engine.text.tex import Formula, typeset
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import CODE, MATHS, TEXT, font, text_width
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.drawing.strokes import tint
from lectern.gui.drawing.tex import draw_typeset
from lectern.gui.drawing.theme import Theme

MATHS_SCALE = 1.1  # so that its small letters are as tall as the words'
ABOVE, BELOW = 1.02, 0.32  # a line's reach from its baseline, in ems
ROOM = "\u00a0"  # stands for a formula, and is stretched to its width


class Style(NamedTuple):
    size: int
    colour: str
    bold: bool = False
    across: float = 0  # 0 is flush left, and 1 flush right
    macros: str = ""


class _Run(NamedTuple):
    """A span, at its place in the layout's text."""

    start: int
    length: int
    colour: str
    step: int
    formula: Formula | None


class _Line(NamedTuple):
    line: QTextLine
    baseline: float
    runs: list[_Run]


class Prose:
    def __init__(self, spans: Spans, style: Style, theme: Theme, width: float, wraps: bool = True):
        self._em = style.size * MATHS_SCALE
        self._layout, runs = _styled(spans, style, theme)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setUseDesignMetrics(True)
        option.setWrapMode(option.WrapMode.WordWrap if wraps else option.WrapMode.NoWrap)
        if next((each for each in spans if "tex" not in each.styles), None):
            option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
        self._layout.setTextOption(option)
        self._lines: list[_Line] = []
        self.width = self.height = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
            start, natural = line.textStart(), line.naturalTextWidth()
            end = start + line.textLength()
            own = [run for run in runs if run.start < end and start < run.start + run.length]
            formulas = [run.formula for run in own if run.formula]
            above = max([ABOVE * style.size, *((f.above + 0.1) * self._em for f in formulas)])
            below = max([BELOW * style.size, *((f.below + 0.05) * self._em for f in formulas)])
            baseline = self.height + above
            line.setPosition(
                QPointF(max(width - natural, 0) * style.across, baseline - line.ascent())
            )
            self._lines.append(_Line(line, baseline, own))
            self.width, self.height = max(self.width, natural), baseline + below
        self._layout.endLayout()

    @property
    def baseline(self) -> float:
        """How far the first line's baseline is below the top."""
        return self._lines[0].baseline

    def draw(self, step: int, canvas: Canvas, x: float, y: float) -> None:
        """Draw the spans that this step adds. Those that come with their block have step 0."""
        for index, (line, baseline, runs) in enumerate(self._lines):
            reach = bounds_of(line.naturalTextRect().translated(x, y), self._em / 2)
            own = [run for run in runs if run.step == step]
            if own and own == runs:
                canvas.add(reach, _line, self._layout, index, x, y)
            for run in own:
                if run.formula:
                    left = x + min(_x(line, run.start), _x(line, run.start + 1))
                    draw_typeset(canvas, left, y + baseline, run.formula, self._em, run.colour)
                elif own != runs:
                    canvas.add(reach, _part_of_line, self._layout, index, x, y, run)


def _styled(spans: Spans, style: Style, theme: Theme) -> tuple[QTextLayout, list[_Run]]:
    text, at, ranges, runs = "", 0, [], []
    for span in spans:
        face, colour, formula = _face(span, style), _colour(span, style, theme), None
        words = span.text.replace("\n", "\u2028")
        if "tex" in span.styles:
            words, face = ROOM, QFont(font(style.size))
            formula = typeset(span.text, False, style.macros)
            extra = formula.width * style.size * MATHS_SCALE - text_width(ROOM, style.size)
            face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, extra)
        look = QTextCharFormat()
        look.setFont(face)
        look.setForeground(tint(colour))
        if span.address:  # Qt writes it into a PDF as it is, so it must be plain and have no ( or )
            look.setAnchor(True)
            look.setAnchorHref(quote(span.address, safe="%/:?#[]@!$&'*+,;="))
        if not formula and span.styles & {"sup", "sub"}:
            shifts = QTextCharFormat.VerticalAlignment
            raised = "sup" in span.styles
            look.setVerticalAlignment(shifts.AlignSuperScript if raised else shifts.AlignSubScript)
        part = QTextLayout.FormatRange()
        part.start, part.length, part.format = at, len(words.encode("utf-16-le")) // 2, look
        ranges.append(part)
        runs.append(_Run(at, part.length, colour, span.step, formula))
        text, at = text + words, at + part.length
    layout = QTextLayout(text, font(style.size))
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout, runs


def _face(span: Span, style: Style) -> QFont:
    if "code" in span.styles:
        face = QFont(font(round(style.size * 0.94)))
        face.setFamilies([CODE, TEXT, MATHS])
    else:
        face = QFont(font(style.size, style.bold or "strong" in span.styles))
        face.setItalic("em" in span.styles)
    face.setStrikeOut("s" in span.styles)
    return face


def _colour(span: Span, style: Style, theme: Theme) -> str:
    roles = {"comment": theme.muted, "keyword": theme.accent, "string": theme.good,
             "number": theme.bad, "link": theme.accent, "strong": theme.accent}  # fmt: skip
    return next((colour for role, colour in roles.items() if role in span.styles), style.colour)


def _x(line: QTextLine, position: int) -> float:
    x: float = line.cursorToX(position)[0]  # type: ignore[index]
    return x


def _line(painter: QPainter, layout: QTextLayout, index: int, x: float, y: float) -> None:
    layout.lineAt(index).draw(painter, QPointF(x, y))


def _part_of_line(
    painter: QPainter, layout: QTextLayout, index: int, x: float, y: float, run: _Run
) -> None:
    painter.setPen(tint(run.colour))
    for glyphs in layout.lineAt(index).glyphRuns(run.start, run.length):
        painter.drawGlyphRun(QPointF(x, y), glyphs)

"""Styled words with formulas among them, broken into lines by Qt."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption
from PySide6.QtSvg import QSvgRenderer

from lectern.engine.text.markdown.blocks import Span, Spans
from lectern.engine.text.markdown.mathml import COLOURS
from lectern.engine.text.markdown.tex import INK, Typeset, typeset
from lectern.gui.drawing.canvas import BLUR, Canvas
from lectern.gui.drawing.fonts import CODE, MATHS, TEXT, font, text_width
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.drawing.strokes import tint
from lectern.gui.drawing.theme import Theme

MATHS_SCALE = 1.1  # so that its small letters are as tall as the words'
ABOVE, BELOW = 1.02, 0.32  # a line's reach from its baseline, in ems
ROOM = "\u00a0"  # stands for a formula, and is stretched to its width


class Style(NamedTuple):
    size: int
    colour: str
    bold: bool = False
    across: float = 0  # 0 is flush left, and 1 flush right


class _Line(NamedTuple):
    line: QTextLine
    baseline: float
    formulas: list[tuple[float, Typeset, str]]  # each with its left edge and its colour


class Prose:
    def __init__(self, spans: Spans, style: Style, theme: Theme, width: float, wraps: bool = True):
        self._em = style.size * MATHS_SCALE
        self._layout, formulas = _styled(spans, style, theme)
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
            own = [each for each in formulas if start <= each[0] < start + line.textLength()]
            above = max([ABOVE * style.size, *((f.above + 0.1) * self._em for _, f, _ in own)])
            below = max([BELOW * style.size, *((f.below + 0.05) * self._em for _, f, _ in own)])
            baseline = self.height + above
            line.setPosition(
                QPointF(max(width - natural, 0) * style.across, baseline - line.ascent())
            )
            placed = [(min(_x(line, at), _x(line, at + 1)), *rest) for at, *rest in own]
            self._lines.append(_Line(line, baseline, placed))  # type: ignore[arg-type]
            self.width, self.height = max(self.width, natural), baseline + below
        self._layout.endLayout()

    @property
    def baseline(self) -> float:
        """Of the first line."""
        return self._lines[0].baseline

    def draw(self, canvas: Canvas, x: float, y: float) -> None:
        for index, (line, baseline, formulas) in enumerate(self._lines):
            reach = bounds_of(line.naturalTextRect().translated(x, y), self._em / 2)
            canvas.add(reach, _line, self._layout, index, x, y)
            for left, formula, colour in formulas:
                draw_formula(canvas, x + left, y + baseline, formula, self._em, colour)


def draw_formula(
    canvas: Canvas, x: float, baseline: float, formula: Typeset, em: float, colour: str
) -> None:
    top, height = baseline - formula.above * em, (formula.above + formula.below) * em
    area = QRectF(x, top, formula.width * em, height)
    if formula.svg:
        canvas.add(
            bounds_of(area, em / 2 + BLUR),
            _formula,
            bounds_of(area),
            formula.svg,
            colour,
            canvas.theme,
        )


def _styled(
    spans: Spans, style: Style, theme: Theme
) -> tuple[QTextLayout, list[tuple[int, Typeset, str]]]:
    text, at, ranges, formulas = "", 0, [], []
    for span in spans:
        face, colour = _face(span, style), _colour(span, style, theme)
        words = span.text.replace("\n", "\u2028")
        if "tex" in span.styles:
            words, face, formula = ROOM, QFont(font(style.size)), typeset(span.text, False)
            extra = formula.width * style.size * MATHS_SCALE - text_width(ROOM, style.size)
            face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, extra)
            formulas.append((at, formula, colour))
        look = QTextCharFormat()
        look.setFont(face)
        look.setForeground(tint(colour))
        part = QTextLayout.FormatRange()
        part.start, part.length, part.format = at, len(words.encode("utf-16-le")) // 2, look
        ranges.append(part)
        text, at = text + words, at + part.length
    layout = QTextLayout(text, font(style.size))
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout, formulas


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


def _formula(painter: QPainter, area: Bounds, svg: str, colour: str, theme: Theme) -> None:
    _renderer(svg, colour, theme).render(painter, rect_of(area))


@lru_cache(maxsize=256)
def _renderer(svg: str, colour: str, theme: Theme) -> QSvgRenderer:
    for name, own in zip(COLOURS, (theme.bad, theme.good, theme.accent, theme.muted), strict=True):
        svg = svg.replace(f'"{name}"', f'"{own}"')
    return QSvgRenderer(
        svg.replace("<svg ", f'<svg fill="{INK}" ', 1).replace(INK, colour).encode()
    )

"""Paints a formula that has been set."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.tex import THEME_COLOURS, Formula
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import BLUR, Canvas
from lectern.gui.drawing.fonts import font, text_width
from lectern.gui.drawing.marks import Bounds, rect_of
from lectern.gui.drawing.theme import Theme

STROKE = 0.06  # ems


def draw_typeset(
    canvas: Canvas, x: float, baseline: float, formula: Formula, em: float, colour: str = ""
) -> None:
    """Draw a formula from `x`, with `em` pixels to the em."""
    theme = canvas.theme
    for shape in sorted(formula.shapes, key=lambda shape: shape.kind != "lit"):
        kind, left, top, right, bottom, own, _ = shape
        box = x + left * em, baseline + top * em, x + right * em, baseline + bottom * em
        if kind == "lit":
            canvas.box(rect_of(box), theme.highlight, radius=em / 4)
        elif kind == "fill":
            canvas.box(rect_of(box), _themed(own, theme, behind=True))
        elif kind == "swatch":
            canvas.box(rect_of(box), own, theme.rule, 1.5, radius=em / 7)
        else:
            (left, right), (top, bottom) = sorted(box[::2]), sorted(box[1::2])
            reach = BLUR + em * (0.5 if kind == "words" else STROKE)  # other fonts may overhang
            bounds = left - reach, top - reach, right + reach, bottom + reach
            ink = _themed(own, theme) if own else colour or theme.ink
            canvas.add(bounds, _shape, kind, shape.content, box, em, ink)
    box = x, baseline - formula.above * em, x + formula.width * em, baseline + formula.below * em
    canvas.add((x, baseline - 1, x + 1, baseline), _text_to_copy, formula, box)


@lru_cache(maxsize=256)
def _themed(colour: str, theme: Theme, behind: bool = False) -> str:
    """The colour, made light or dark enough to be read on the theme's ground, or to be read on."""
    own = {"red": theme.bad, "green": theme.good, "blue": theme.accent, "gray": theme.muted}
    if not behind and (colour in THEME_COLOURS or colour.upper() in CLASS_COLOURS):
        return own.get(colour, theme.ink) if colour in THEME_COLOURS else theme.legible(colour)
    shade, on_dark = QColor(own.get(colour, colour)), QColor(theme.card).lightnessF() < 0.5
    if behind:
        lightness = 0.22 if on_dark else max(shade.lightnessF(), 0.85)
    else:
        lightness = max(shade.lightnessF(), 0.7) if on_dark else min(shade.lightnessF(), 0.38)
    return QColor.fromHslF(shade.hslHueF(), shade.hslSaturationF(), lightness).name()


def _shape(painter: QPainter, kind: str, content: str, box: Bounds, em: float, ink: str) -> None:
    area = rect_of(box)
    if kind == "glyph":
        _glyph(painter, content, area, ink)
    elif kind == "words":
        _fitted(painter, content, box, ink)
    elif kind in ("line", "ellipse"):
        path = QPainterPath(area.topLeft())
        path.lineTo(area.bottomRight()) if kind == "line" else path.addEllipse(area)
        painter.strokePath(path, QPen(strokes.tint(ink), em * STROKE))
    else:
        painter.fillRect(area, strokes.tint(ink))


def _glyph(painter: QPainter, svg_path: str, area: QRectF, ink: str) -> None:
    outline, (left, low, width, height) = _outline(svg_path)
    across, up = area.width() / width, area.height() / height
    place = QTransform(across, 0, 0, -up, area.left() - left * across, area.bottom() + low * up)
    if strokes.is_raster(painter):
        painter.fillPath(place.map(outline), strokes.tint(ink))
        return
    before = painter.transform()
    painter.setTransform(place, combine=True)
    strokes.fill_only(painter, ink)
    painter.drawPath(outline)
    painter.setTransform(before)


@cache
def _outline(svg_path: str) -> tuple[QPainterPath, Bounds]:
    """The glyph in its font's units, and the left, bottom, width and height of its points."""
    path = QPainterPath()
    path.setFillRule(path.fillRule().WindingFill)
    for command, numbers in re.findall(r"([MLC])([^A-Z]*)", svg_path):
        draw = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo}[command]
        draw(*map(float, numbers.split()))  # type: ignore[operator]
    box = path.controlPointRect()
    return path, (box.left(), box.top(), box.width() or 1, box.height() or 1)


def _text_to_copy(painter: QPainter, formula: Formula, box: Bounds) -> None:
    """Glyphs are outlines, so a PDF gets the formula's letters over them, in clear ink."""
    if not strokes.is_raster(painter):
        _fitted(painter, formula.letters, box, "#000000", 0)


def _fitted(painter: QPainter, words: str, box: Bounds, ink: str, alpha: float = 1) -> None:
    left, top, right, bottom = box
    size = min(bottom - top, 100 * (right - left) / max(text_width(words, 100), 1))
    painter.setFont(font(int(size)))
    painter.setPen(strokes.tint(ink, alpha))
    painter.drawText(QPointF(left, (top + bottom) / 2 + 0.3 * size), words)

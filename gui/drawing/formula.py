"""Draws a formula to fit an area."""

from PySide6.QtCore import QRectF

from lectern.engine.text.tex import typeset
from lectern.gui.drawing.canvas import SHARE_LEFT, Align, Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.drawing.tex import draw_typeset

EM = 34  # pixels, in a caption
AXIS = 0.26  # the height of a fraction's rule above the baseline, in ems


def draw_formula(
    canvas: Canvas, area: QRectF, tex: str, align: Align = "left", size: float = EM
) -> None:
    """Draw TeX, centred in the area's height, and shrunk if it would not fit."""
    canvas.reuse(_draw, bounds_of(area), tex, align, size)


def _draw(canvas: Canvas, bounds: Bounds, tex: str, align: Align, size: float) -> None:
    area, formula = rect_of(bounds), typeset(tex)
    height = formula.above + formula.below
    fits = min(area.width() / max(formula.width, 0.1), area.height() / max(height, 0.1))
    em = min(size, int(fits) or fits)  # in whole pixels, so that changing digits cause no shiver
    if em > 0:
        half = area.height() / 2
        baseline = min(max(AXIS * em, formula.above * em - half), half - formula.below * em)
        left = area.left() + (area.width() - formula.width * em) * SHARE_LEFT[align]
        draw_typeset(canvas, left, area.center().y() + baseline, formula, em)

"""What lies under everything on a slide: its ground and its cards' plates."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import BLUR, Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of

GAP = 14


def draw_ground(canvas: Canvas, area: QRectF, colour: str) -> None:
    whole = bounds_of(area, BLUR)
    canvas.add(whole, strokes.ground, whole, colour)


def draw_plate(canvas: Canvas, area: QRectF) -> None:
    style = canvas.theme.card, canvas.theme.faint, 1, 1
    canvas.add(bounds_of(area, BLUR), strokes.plate, bounds_of(area), 10, style)


def draw_surround(canvas: Canvas, page: Bounds, cards: tuple[Bounds, ...]) -> None:
    # Only between the cards: on a 4K screen, filling beneath them too takes a tenth of a frame.
    between = QRegion(rect_of(page).toAlignedRect())
    for card in cards:
        between -= QRegion(rect_of(card).adjusted(GAP, GAP, -GAP, -GAP).toRect())
    for piece in between:  # type: ignore[attr-defined]
        draw_ground(canvas, QRectF(piece), canvas.theme.back)

"""What lies under everything on a slide: its ground, its heading and its cards' plates."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QRegion

from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import BLUR, Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of

GAP = 14
HEADING = 44


def draw_ground(canvas: Canvas, area: QRectF, colour: str) -> None:
    whole = bounds_of(area, BLUR)
    canvas.add(whole, strokes.ground, whole, colour)


def draw_plate(canvas: Canvas, area: QRectF) -> None:
    style = canvas.theme.card, canvas.theme.faint, 1, 1
    canvas.add(bounds_of(area, BLUR), strokes.plate, bounds_of(area), 10, style)


def draw_surround(
    canvas: Canvas, page: Bounds, cards: tuple[Bounds, ...], title: str, subtitle: str
) -> None:
    # Only between the cards: on a 4K screen, filling beneath them too takes a tenth of a frame.
    between = QRegion(rect_of(page).toAlignedRect())
    for card in cards:
        between -= QRegion(rect_of(card).adjusted(GAP, GAP, -GAP, -GAP).toRect())
    for piece in between:  # type: ignore[attr-defined]
        draw_ground(canvas, QRectF(piece), canvas.theme.back)
    left, right, y = page[0] + GAP + 8, page[2] - GAP - 8, page[1] + GAP + HEADING - 27
    room = (right - left + 16) * (0.45 if subtitle else 0.98)
    left = canvas.text(left, y, title, size=30, bold=True, room=room).right() + 28
    canvas.paragraph(QRectF(left, y - 26, right - left, 52), subtitle, canvas.theme.muted, 22)

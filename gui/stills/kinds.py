"""How each kind of still is drawn."""

from PySide6.QtCore import QRectF

from lectern.engine.errors import LecternError
from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.scene import Board, Unreadable
from lectern.engine.lecture.slide import TextSlide
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import GAP, draw_ground, draw_plate, draw_surround
from lectern.gui.drawing.heading import Heading, draw_heading
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.stills.pdf import draw_pdf_page
from lectern.gui.stills.slide import draw_slide


def draw_still(canvas: Canvas, area: QRectF, page: Page) -> None:
    """Draw a slide, a PDF's page or a board over the whole area, or say why it cannot be shown."""
    try:
        match page.still:
            case TextSlide() as slide:
                draw_slide(canvas, area, slide, page)
            case PdfPage() as sheet:
                draw_pdf_page(canvas, area, sheet)
            case Unreadable(reason):
                draw_problem(canvas, area, page, reason)
            case Board():
                draw_ground(canvas, area, canvas.theme.card)
    except LecternError as problem:
        draw_problem(canvas, area, page, str(problem))


def draw_problem(canvas: Canvas, area: QRectF, page: Page, problem: str) -> None:
    heading = Heading(*page.heading, bounds_of(area))
    inner, theme = area.adjusted(GAP, GAP + heading.height, -GAP, -GAP), canvas.theme
    draw_surround(canvas, bounds_of(area), (bounds_of(inner),))
    draw_heading(canvas, heading)
    draw_plate(canvas, inner)
    x, y, room = inner.center().x(), inner.center().y(), inner.width() * 0.7
    canvas.text(x, y - 70, "This scene cannot be shown", size=40, align="centre", bold=True)
    canvas.paragraph(QRectF(x - room / 2, y - 30, room, 140), problem, theme.muted, 26, "centre")

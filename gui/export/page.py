"""A page as a picture."""

from collections.abc import Callable
from itertools import chain

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from lectern.engine.errors import LecternError
from lectern.engine.lecture.pages import Page
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Parts, paint
from lectern.gui.drawing.theme import Theme
from lectern.gui.export.request import Size
from lectern.gui.slide.card import Card
from lectern.gui.slide.layout import Slide

LAID_OUT_AT = 1640, 922  # as large as a presented slide
PANEL_LAID_OUT_AT = 800, 600
Drawing = Callable[[QPainter], None]


def image_of(draw: Drawing, size: Size) -> Image.Image:
    image = QImage(*size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError
    with QPainter(image) as painter:
        draw(painter)
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")


def inked_size(page: Page) -> QSizeF:
    """The size at which the page was drawn on, and so must be laid out. Empty if it has no ink."""
    return QSizeF(*page.ink[0].page) if page.ink else QSizeF()


def with_ink(slide: Slide, theme: Theme, area: QRectF, page: Page) -> Parts:
    return [
        *slide.page_parts(theme, area, page),
        slide.ink_marks(page.ink, area, on_demo=bool(page.frame)),
    ]


class PagePainter:
    def __init__(self, size: Size, theme: Theme, panel: int | None = None) -> None:
        """`panel`, counted from 1, is drawn alone."""
        self.size, self.theme, self._panel = size, theme, panel
        self.slide = Slide(handout=True)
        self._parts: Parts = []  # held, so that the next page can use their layers

    def paint(
        self, painter: QPainter, page: Page, room: QRectF | None = None, smaller: float = 1
    ) -> None:
        """Paints in `room`, or on the whole device, with the type so many times `smaller`."""
        room = room or QRectF(painter.window())
        least = QSizeF(*PANEL_LAID_OUT_AT if self._panel else LAID_OUT_AT) * smaller
        size = room.size().scaled(least, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
        if page.ink and not self._panel:
            painter.fillRect(room, self.theme.back)
            size = inked_size(page)
        area = QRectF(QPointF(), size)
        scale = min(room.width() / area.width(), room.height() / area.height())
        self.lay_out(page, area)
        painter.save()
        painter.translate(room.center() - area.center() * scale)
        painter.scale(scale, scale)
        paint(painter, chain(*self._parts))
        painter.restore()

    def lay_out(self, page: Page, area: QRectF) -> list[Card]:
        """Returns the cards that the page shows, if it is a demo."""
        self._parts = self._laid_out(area, page)
        return [self.slide.cards[self._panel - 1]] if self._panel else self.slide.visible

    def image(self, page: Page) -> Image.Image:
        return image_of(lambda painter: self.paint(painter, page), self.size)

    def _laid_out(self, area: QRectF, page: Page) -> Parts:
        if not self._panel:
            return with_ink(self.slide, self.theme, area, page)
        if page.frame:
            self.slide.adopt(page.frame)
        if not page.frame or self._panel > len(self.slide.cards):
            raise LecternError(f"“{page.heading[0]}” has no panel {self._panel}.")
        card = self.slide.cards[self._panel - 1]
        card.area = area.adjusted(2, 2, -2, -2)
        draw_ground(canvas := Canvas(self.theme), area, self.theme.card)
        return [canvas.marks, card.marks(page.frame.runs[card.run], self.theme, handout=True)]

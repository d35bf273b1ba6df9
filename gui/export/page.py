"""A page as a picture."""

from itertools import chain

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from lectern.engine.lecture.pages import Page
from lectern.gui.drawing.ink import ink_marks
from lectern.gui.drawing.marks import Parts, paint
from lectern.gui.drawing.theme import Theme
from lectern.gui.export.request import Size
from lectern.gui.slide.layout import Slide

LAID_OUT_AT = 1640, 922  # as large as a presented slide


class PagePainter:
    def __init__(self, size: Size, theme: Theme) -> None:
        self.size, self.theme = size, theme
        self.slide = Slide(handout=True)
        self._parts: Parts = []  # held, so that the next page can use their layers

    def paint(self, painter: QPainter, page: Page) -> None:
        device: QPaintDevice = painter.device()
        scale = min(device.width() / LAID_OUT_AT[0], device.height() / LAID_OUT_AT[1])
        area = QRectF(0, 0, device.width() / scale, device.height() / scale)
        painter.save()
        if page.ink:  # at the size that it was drawn at, so that it stays on what it marks
            painter.fillRect(painter.window(), self.theme.back)
            area = QRectF(0, 0, *page.ink[0].page)
            scale = min(device.width() / area.width(), device.height() / area.height())
            painter.translate(QRectF(painter.window()).center() - area.center() * scale)
        self._parts = [*self.slide.page_parts(self.theme, area, page), ink_marks(page.ink)]
        painter.scale(scale, scale)
        paint(painter, chain(*self._parts))
        painter.restore()

    def image(self, page: Page) -> QImage:
        image = QImage(*self.size, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, page)
        return image

"""A page as a picture."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from lectern.engine.lecture.pages import Page
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.theme import Theme
from lectern.gui.export.request import Size
from lectern.gui.slide.layout import Slide

LAID_OUT_AT = 1640, 922  # as large as a presented slide


class PagePainter:
    def __init__(self, size: Size, theme: Theme) -> None:
        self.size, self.theme = size, theme
        self.slide = Slide()

    def paint(self, painter: QPainter, page: Page, vector: bool = False) -> None:
        device: QPaintDevice = painter.device()
        scale = min(device.width() / LAID_OUT_AT[0], device.height() / LAID_OUT_AT[1])
        area = QRectF(0, 0, device.width() / scale, device.height() / scale)
        self.slide.heading = page.scene.name, page.scene.subtitle
        painter.save()
        painter.scale(scale, scale)
        canvas = Canvas(painter, self.theme, vector=vector, handout=True)
        if page.frame:
            self.slide.adopt(page.frame)
            self.slide.enlarge(page.scene.enlarged)
            self.slide.paint(canvas, area, page.frame)
        else:
            self.slide.paint_problem(canvas, area, page.problem)
        painter.restore()

    def image(self, page: Page) -> QImage:
        image = QImage(*self.size, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, page)
        return image

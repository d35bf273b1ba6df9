"""The window that the class sees: the slide, and nothing else."""

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent

from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Parts
from lectern.gui.slide.letterbox import Letterbox
from lectern.gui.slide.surface import PRESENTED, Surface, scale_for
from lectern.gui.slide.view import SlideView


class Mirror(Surface):
    """It paints the very marks of the lecturer's view, so the slide is laid out only once."""

    def __init__(self, view: SlideView) -> None:
        super().__init__()
        self.blank = self.frozen = False
        self._view = view
        self._shown: Parts = []
        view.stale.connect(self.follow)

    def follow(self) -> None:
        if not self.frozen:
            self.fix_page(self._view.page.size())
        if self.isVisible():
            self.refresh()

    def capture(self) -> None:
        self._view.catch_up()
        self._shown = self._view.public_parts()

    def compose(self) -> Parts:
        if self.blank:
            draw_ground(canvas := Canvas(self.theme), self.page, "#000000")
            return [canvas.marks]
        if not self.frozen:
            self._shown = self._view.public_parts()
        return self._shown


class ClassScreen(Letterbox):
    changed = Signal()  # it was blanked, frozen, or let go
    closed = Signal()

    def __init__(self, view: SlideView) -> None:
        self.mirror = Mirror(view)
        super().__init__(self.mirror)
        self.magnification = 1.0
        self._view = view
        self.setWindowTitle("Lectern: the slide")
        self.setStyleSheet("background: black")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def set(self, *, blank: bool | None = None, frozen: bool | None = None) -> None:
        mirror = self.mirror
        if frozen and not mirror.frozen:
            mirror.capture()
        mirror.blank = mirror.blank if blank is None else blank
        mirror.frozen = mirror.frozen if frozen is None else frozen
        mirror.follow()
        self.changed.emit()

    def lay_out_slide(self) -> None:
        """The slide is laid out for this screen, and the lecturer's view follows."""
        self.scale = scale_for(self.size()) * PRESENTED * self.magnification
        self._view.lay_out_for(self.natural_page if self.isVisible() else QSizeF())
        self.mirror.follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out_slide()
        super().resizeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

"""What can cover the whole window: black, or the list of keys."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import paint
from lectern.gui.drawing.strokes import tint
from lectern.gui.slide.view import SlideView

ROW = 46


class Cover(QWidget):
    def __init__(self, window: QWidget, view: SlideView) -> None:
        super().__init__(window)
        self._view = view
        self._keys: Sequence[tuple[str, str]] = ()
        self.hide()

    @property
    def showing_keys(self) -> bool:
        return self.isVisible() and bool(self._keys)

    def toggle(self, keys: Sequence[tuple[str, str]] = ()) -> None:
        """With no keys, black."""
        if self.isVisible() and bool(keys) == bool(self._keys):
            self.hide()
            return
        self._view.player.pause()
        self._keys = keys
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.update()

    def lift(self) -> bool:
        """Returns whether it was down."""
        was_down = self.isVisible()
        self.hide()
        return was_down

    def mousePressEvent(self, event: object) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._view.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.card if self._keys else "#000000"))
            if not self._keys:
                return
            rows = (len(self._keys) + 1) // 2
            page = QRectF(0, 0, 1700, ROW * rows + 200)
            scale = min(self.width() / page.width(), self.height() / page.height())
            painter.translate(QRectF(self.rect()).center() - page.center() * scale)
            painter.scale(scale, scale)
            canvas = Canvas(theme)
            canvas.text(page.center().x(), 70, "Keys", size=36, align="centre", bold=True)
            for index, (keys, meaning) in enumerate(self._keys):
                x, y = 340 + 800 * (index // rows), 150 + ROW * (index % rows)
                canvas.text(x, y, keys, theme.accent, 24, "right", bold=True, room=300)
                canvas.text(x + 28, y, meaning, size=24, room=460)
            paint(painter, canvas.marks)

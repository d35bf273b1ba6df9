"""What can cover the whole window: black, the list of keys, or a frozen slide."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import paint
from lectern.gui.drawing.strokes import tint
from lectern.gui.slide.view import SlideView

ROW, COLUMN, COLUMNS = 46, 660, 3


class Cover(QWidget):
    def __init__(self, window: QWidget, view: SlideView) -> None:
        super().__init__(window)
        self._view = view
        self._keys: Sequence[tuple[str, str]] = ()
        self._picture: QPixmap | None = None
        self.hide()

    @property
    def showing_keys(self) -> bool:
        return self.isVisible() and bool(self._keys)

    @property
    def showing_picture(self) -> bool:
        return self.isVisible() and bool(self._picture)

    @property
    def black(self) -> bool:
        return self.isVisible() and not (self._keys or self._picture)

    def toggle(self, keys: Sequence[tuple[str, str]] = ()) -> None:
        """Show or hide the list of keys or, given none, a black screen."""
        if self.showing_keys if keys else self.black:
            self.hide()
        else:
            self.cover_with(keys)

    def cover_with(
        self, keys: Sequence[tuple[str, str]] = (), picture: QPixmap | None = None
    ) -> None:
        self._view.player.pause()
        self._keys, self._picture = keys, picture
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.update()

    def lift(self) -> bool:
        """Hide it, and return whether it was showing."""
        was_showing = self.isVisible()
        self.hide()
        return was_showing

    def mousePressEvent(self, event: object) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._view.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tint(theme.card if self._keys else "#000000"))
            if self._picture:
                self._paint_picture(painter, self._picture)
            elif self._keys:
                self._paint_keys(painter)

    def _paint_picture(self, painter: QPainter, picture: QPixmap) -> None:
        self._fit(painter, QRectF(QPointF(), picture.deviceIndependentSize()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(0, 0, picture)

    def _paint_keys(self, painter: QPainter) -> None:
        theme, rows = self._view.theme, -(-len(self._keys) // COLUMNS)
        self._fit(painter, page := QRectF(0, 0, COLUMN * COLUMNS + 40, ROW * rows + 200))
        canvas = Canvas(theme)
        canvas.text(page.center().x(), 70, "Keys", size=36, align="centre", bold=True)
        for index, (keys, meaning) in enumerate(self._keys):
            x, y = 290 + COLUMN * (index // rows), 150 + ROW * (index % rows)
            canvas.text(x, y, keys, theme.accent, 24, "right", bold=True, room=270)
            canvas.text(x + 28, y, meaning, size=24, room=350)
        paint(painter, canvas.marks)

    def _fit(self, painter: QPainter, page: QRectF) -> None:
        scale = min(self.width() / page.width(), self.height() / page.height())
        painter.translate(QRectF(self.rect()).center() - page.center() * scale)
        painter.scale(scale, scale)

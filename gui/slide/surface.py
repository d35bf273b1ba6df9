"""A widget that shows lists of marks, and paints only where they differ from the last."""

from functools import reduce
from itertools import chain

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from lectern.gui.drawing.marks import Parts, bounds_of, changes, gathered, paint, rect_of
from lectern.gui.drawing.theme import LIGHT

PRESENTED = 1.12  # how much larger a slide is with nothing beside it


def scale_for(window: QSize) -> float:
    """Small windows keep their text a little larger than proportion would."""
    size = max(min(window.width() / 1920, window.height() / 1080), 0.01)
    return float(max(size, size**0.9))


class Surface(QWidget):
    stale = Signal()
    reshaped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme, self.scale = LIGHT, 1.0
        self.fixed_page = QSizeF()  # if given, it is laid out at this size whatever its own
        self._parts: Parts = []
        self._drawn_at: object = None
        self._changed: list[QRect] = []  # and not yet painted
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self._show_changes)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def page(self) -> QRectF:
        """The whole widget, in the slide's pixels."""
        return QRectF(
            QPointF(),
            self.size().toSizeF() / self.scale if self.fixed_page.isEmpty() else self.fixed_page,
        )

    def compose(self) -> Parts:
        """What it should show now. Together the parts cover the page."""
        raise NotImplementedError

    def fix_page(self, page: QSizeF) -> None:
        if page != self.fixed_page:
            self.fixed_page = page
            self.reshaped.emit()

    def refresh(self) -> None:
        """What `compose` gives may have changed. Many calls in a row cost no more than one."""
        self.stale.emit()
        if not self._due.isActive():
            self._due.start(self.patience)

    @property
    def patience(self) -> int:
        """The milliseconds that a change may wait to be painted."""
        return 0

    def to_widget(self, area: QRectF) -> QRectF:
        return QRectF(area.topLeft() * self.scale, area.size() * self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._due.isActive() or self._drawn_at != self._geometry:
            self._compare()
            self.update(self._unpainted - event.region())
        asked, changed = event.region(), self._changed
        self._changed = [each for each in changed if not (QRegion(each) - asked).isEmpty()]
        for each in changed:
            asked -= QRegion(each)
        scale = QTransform.fromScale(self.scale, self.scale)
        with QPainter(self) as painter:
            for piece in changed if asked.isEmpty() else [event.rect()]:
                painter.resetTransform()
                painter.setClipRect(piece)
                painter.setTransform(scale)
                paint(painter, chain(*self._parts), bounds_of(painter.clipBoundingRect(), 1))

    @property
    def _geometry(self) -> object:
        return self.size(), self.scale, self.theme

    @property
    def _unpainted(self) -> QRegion:
        return reduce(QRegion.united, self._changed, QRegion())

    def _show_changes(self) -> None:
        self._compare()
        self.repaint(self._unpainted)  # at once, or a newer frame could waste this one

    def _compare(self) -> None:
        self._due.stop()
        before, self._parts = self._parts, self.compose()
        if self._drawn_at == self._geometry and len(before) == len(self._parts):
            found = gathered(chain(*map(changes, before, self._parts)))
            pieces = [self.to_widget(rect_of(each)).toAlignedRect() & self.rect() for each in found]
        else:
            self._drawn_at, pieces = self._geometry, [self.rect()]
        self._changed = [*self._changed, *pieces] if len(self._changed) < 20 else [self.rect()]

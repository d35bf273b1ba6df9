"""Holds a slide at its natural size, or else scales one of a given size to fit."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from lectern.gui.slide.surface import Surface


class Letterbox(QFrame):
    def __init__(self, surface: Surface) -> None:
        super().__init__()
        self.setObjectName("letterbox")
        self.surface, self.scale = surface, 1.0
        surface.setParent(self)
        surface.reshaped.connect(self.fit)

    @property
    def natural_page(self) -> QSizeF:
        return self.size().toSizeF() / self.scale

    def fit(self) -> None:
        surface, area = self.surface, QRectF(self.rect())
        surface.scale = self.scale
        if not (page := surface.fixed_page).isEmpty():
            size = page.scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
            surface.scale = max(size.width(), 1) / page.width()
            area = QRectF(area.center() - QPointF(size.width(), size.height()) / 2, size)
        surface.setGeometry(area.toRect())
        surface.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

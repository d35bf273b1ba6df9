"""A panel as a picture on the clipboard."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from lectern.gui.drawing.canvas import Canvas, tint
from lectern.gui.drawing.theme import Theme
from lectern.gui.slide.card import Card


def copy_card(card: Card, theme: Theme) -> None:
    assert card.painted
    image = QImage((card.area.size() * 2).toSize(), QImage.Format.Format_RGB32)
    image.fill(tint(theme.card))
    fresh = Card(card.make, card.run, card.headed_by_run, QRectF(QPointF(), card.area.size()))
    with QPainter(image) as painter:
        painter.scale(2, 2)
        fresh.paint(Canvas(painter, theme, handout=True), card.painted)
    QGuiApplication.clipboard().setImage(image)

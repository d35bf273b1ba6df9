"""A panel as a picture on the clipboard."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from lectern.gui.drawing.marks import paint
from lectern.gui.drawing.theme import Theme
from lectern.gui.slide.card import Card


def copy_card(card: Card, theme: Theme) -> None:
    assert card.painted
    image = QImage((card.area.size() * 2).toSize(), QImage.Format.Format_RGB32)
    image.fill(theme.card)
    fresh = Card(card.index, card.run, card.headed_by_run, QRectF(QPointF(), card.area.size()))
    with QPainter(image) as painter:
        painter.scale(2, 2)
        paint(painter, fresh.marks(card.painted, theme, handout=True))
    QGuiApplication.clipboard().setImage(image)

"""The shapes that tell classes apart where colour does not."""

from functools import cache, lru_cache

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QTransform,
)

# pyqtgraph's symbols, each enlarged until it has about the circle's weight.
_SHAPES = (
    ("o", 1.0), ("s", 0.88), ("t1", 1.12), ("d", 1.35), ("t", 1.12), ("p", 1.15),
    ("+", 1.1), ("star", 1.45), ("t2", 1.12), ("h", 1.1), ("t3", 1.12), ("x", 1.1),
)  # fmt: skip


@cache
def outline(shape: int, size: float) -> QPainterPath:
    """Class number `shape`'s marker, centred on the origin."""
    name, weight = _SHAPES[shape % len(_SHAPES)]
    symbol: QPainterPath = Symbols[name]
    if name in ("+", "x"):  # too thin for the back row as they come
        stroker = QPainterPathStroker()
        stroker.setWidth(0.16)
        symbol = symbol.united(stroker.createStroke(symbol))
    return QTransform.fromScale(size * weight, size * weight).map(symbol)


@lru_cache(maxsize=4096)
def sprite(shape: int, size: int, rgb: int, card: str, hollow: bool = False) -> QImage:
    """A marker as an image, which is many times faster to stamp than a path is to fill."""
    side = 2 * (size * 3 // 4 + 2)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.setPen(QPen(QColor(rgb), size / 5) if hollow else QPen(QColor(card), size / 11))
        painter.setBrush(QColor(card) if hollow else QColor(rgb))
        painter.drawPath(outline(shape, size))
    return image

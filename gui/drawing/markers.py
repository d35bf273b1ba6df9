"""The shapes that tell classes apart where colour does not."""

from functools import cache

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform

# pyqtgraph's symbols, each enlarged until it has about the circle's weight.
_SHAPES = (
    ("o", 1.0), ("s", 0.88), ("t1", 1.12), ("d", 1.35), ("t", 1.12), ("p", 1.15),
    ("+", 1.1), ("star", 1.45), ("t2", 1.12), ("h", 1.1), ("t3", 1.12), ("x", 1.1),
)  # fmt: skip
ROUNDED_ABOVE = 100  # a size at which whole numbers, which are short to write, are exact enough


@cache
def outline(shape: int, size: float) -> QPainterPath:
    """Class number `shape`'s marker, centred on the origin."""
    name, weight = _SHAPES[shape % len(_SHAPES)]
    symbol: QPainterPath = Symbols[name]
    if name in ("+", "x"):  # too thin for the back row as they come
        stroker = QPainterPathStroker()
        stroker.setWidth(0.16)
        symbol = symbol.united(stroker.createStroke(symbol))
    path = QTransform.fromScale(size * weight, size * weight).map(symbol)
    return rounded(path) if size > ROUNDED_ABOVE else path


def rounded(path: QPainterPath) -> QPainterPath:
    """The same path, with each point moved to whole numbers."""
    for index in range(path.elementCount()):
        point = path.elementAt(index)
        path.setElementPositionAt(index, round(point.x), round(point.y))
    return path

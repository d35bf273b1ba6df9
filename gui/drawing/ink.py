"""The pen's and the highlighter's strokes."""

from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from lectern.engine.lecture.ink import Ink, Stroke
from lectern.gui.drawing.marks import Mark
from lectern.gui.drawing.strokes import tint

_PEN, _HIGHLIGHTER = (5, 1.0), (30, 0.35)  # width and opacity


def ink_marks(ink: Ink) -> list[Mark]:
    return list(map(_mark, ink))


@lru_cache(maxsize=2048)
def _mark(stroke: Stroke) -> Mark:
    width, alpha = _HIGHLIGHTER if stroke.tool == "highlighter" else _PEN
    xy = np.reshape(stroke.points, (-1, 2))
    (left, top), (right, bottom) = (
        (xy.min(axis=0) - width).tolist(),
        (xy.max(axis=0) + width).tolist(),
    )
    values = xy.astype(float).tobytes(), stroke.colour, width, alpha
    return Mark((left, top, right, bottom), None, None, _paint, values)


def _paint(painter: QPainter, points: bytes, colour: str, width: float, alpha: float) -> None:
    x, y = np.frombuffer(points).reshape(-1, 2).T
    round_ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(tint(colour, alpha), width, *round_ends))
    # A little longer, so that a tap leaves a dot.
    painter.drawPolyline(arrayToQPolygonF(np.append(x, x[-1] + 0.01), np.append(y, y[-1])))

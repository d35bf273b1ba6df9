"""How each kind of mark is painted. Nothing else in a slide calls the painter."""

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPen

from lectern.engine.arrays import Floats
from lectern.gui.drawing.fonts import font
from lectern.gui.drawing.markers import outline
from lectern.gui.drawing.marks import Bounds, rect_of

_SEGMENTS = PrimitiveArray(QLineF, 4)
Face = tuple[int, bool]  # size, bold
Style = tuple[str, str, float, float]  # fill, edge, the edge's width, the fill's opacity


@lru_cache(maxsize=4)  # most marks ask, and Qt is slow to answer
def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def text(painter: QPainter, x: float, baseline: float, words: str, face: Face, colour: str) -> None:
    painter.setFont(font(*face))
    painter.setPen(tint(colour))
    painter.drawText(QPointF(x, baseline), words)


def paragraph(
    painter: QPainter, area: Bounds, flags: int, words: str, size: int, colour: str
) -> None:
    painter.setFont(font(size))
    painter.setPen(tint(colour))
    painter.drawText(rect_of(area), flags, words)


def line(
    painter: QPainter, xy: bytes, colour: str, width: float, alpha: float, dashed: bool
) -> None:
    points = np.frombuffer(xy).reshape(2, -1)
    unknown = np.isnan(points[0] + points[1])
    plain = not dashed and alpha == 1  # so that no overlap at a joint shows
    if (plain or len(unknown) == 2) and is_raster(painter):
        # Separate segments draw up to thirty times faster than a stroked path.
        ends = np.concatenate([points[:, :-1], points[:, 1:]]).T[~(unknown[:-1] | unknown[1:])]
        _lines(painter, ends, _pen(colour, width, alpha, dashed, square=plain))
        return
    pen = _pen(colour, width, alpha, dashed)
    if alpha < 1 and not is_raster(painter):
        # In a PDF, Qt writes the whole outline of such a line. So of the points in each square of
        # its width only the first is kept, and the joints, too small to see, are plain.
        squares = np.floor(points / width)
        kept = np.append(True, (squares[:, 1:] != squares[:, :-1]).any(axis=0))
        kept |= np.append(unknown[1:], True)
        points, unknown, pen = points[:, kept], unknown[kept], QPen(pen)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    painter.setPen(pen)
    for gap, end in pairwise([-1, *unknown.nonzero()[0].tolist(), len(unknown)]):
        if end - gap > 2:
            painter.drawPolyline(arrayToQPolygonF(*points[:, gap + 1 : end]))


def segments(painter: QPainter, ends: bytes, colour: str, width: float, alpha: float) -> None:
    _lines(painter, np.frombuffer(ends).reshape(-1, 4), _pen(colour, width, alpha))


def polygon(painter: QPainter, xy: bytes, style: Style) -> None:
    points = np.frombuffer(xy).reshape(2, -1)
    _style(painter, *style)
    painter.drawPolygon(arrayToQPolygonF(*points[:, ~np.isnan(points).any(axis=0)]))


def box(painter: QPainter, area: Bounds, radius: float, style: Style) -> None:
    _style(painter, *style)
    painter.drawRoundedRect(rect_of(area), radius, radius)


def plate(painter: QPainter, area: Bounds, radius: float, style: Style) -> None:
    """A box so large that most changes lie well inside it, where a plain fill is quicker."""
    inside = rect_of(area).adjusted(3, radius, -3, -radius)
    if painter.hasClipping() and inside.contains(part := painter.clipBoundingRect()):
        ground(painter, part.adjusted(-2, -2, 2, 2).getCoords(), style[0])  # type: ignore[arg-type]
    else:
        box(painter, area, radius, style)


def ground(painter: QPainter, area: Bounds, colour: str) -> None:
    # Antialiased, a rectangle that overhangs the window leaves its last column half painted.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(rect_of(area), tint(colour))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def marker(painter: QPainter, x: float, y: float, shape: int, size: int, style: Style) -> None:
    _style(painter, *style)
    painter.drawPath(outline(shape, size).translated(x, y))


def shade(painter: QPainter, area: Bounds, x: float, y: float, radius: float) -> None:
    """Darken everything but one circle."""
    path = QPainterPath()
    path.addRect(rect_of(area))
    path.addEllipse(QPointF(x, y), radius, radius)
    painter.fillPath(path, tint("#000000", 0.55))


def fill_only(painter: QPainter, colour: str) -> None:
    """Sets the painter to fill shapes, and not to outline them.

    Only under an opaque pen does Qt write a path into a PDF in the path's own numbers. Those are
    often the same, or whole, and make the file much smaller and quicker to compress.
    """
    is_pdf = painter.paintEngine().type() == QPaintEngine.Type.Pdf
    painter.setPen(_pen_of_gaps() if is_pdf else Qt.PenStyle.NoPen)
    painter.setBrush(tint(colour))


@cache
def _pen_of_gaps() -> QPen:
    """A pen that is opaque, and yet draws nothing."""
    pen = QPen(tint("#808080"), 1, c=Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([1, 1e6])
    pen.setDashOffset(2)
    return pen


@lru_cache(maxsize=1024)
def tint(colour: str, alpha: float = 1) -> QColor:
    made = QColor(colour)
    made.setAlphaF(min(max(alpha, 0), 1))
    return made


def _lines(painter: QPainter, ends: Floats, pen: QPen) -> None:
    painter.setPen(pen)
    if len(ends) == 1:  # as most are, and an array is slow to hand to Qt
        painter.drawLine(QLineF(*ends[0].tolist()))
    elif len(ends):
        _SEGMENTS.resize(len(ends))
        _SEGMENTS.ndarray()[:] = ends
        painter.drawLines(*_SEGMENTS.drawargs())


def _style(painter: QPainter, fill: str, edge: str, width: float, alpha: float) -> None:
    painter.setBrush(tint(fill, alpha) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(_pen(edge, width, 1) if edge else Qt.PenStyle.NoPen)


@lru_cache(maxsize=1024)
def _pen(
    colour: str, width: float, alpha: float, dashed: bool = False, square: bool = False
) -> QPen:
    cap = Qt.PenCapStyle.SquareCap if square else Qt.PenCapStyle.FlatCap
    pen = QPen(tint(colour, alpha), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([3.2, 2.2])
    return pen

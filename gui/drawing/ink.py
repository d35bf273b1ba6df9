"""The pen's and the highlighter's strokes."""

from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from lectern.engine.lecture.ink import Ink, PlotView, PlotViews, Stroke
from lectern.gui.drawing.layers import RevisedLayer, cross_fade
from lectern.gui.drawing.marks import Bounds, Mark, overlap
from lectern.gui.drawing.strokes import tint

_PEN, _HIGHLIGHTER = (5, 1.0), (30, 0.35)  # width and opacity
BATCH = 16  # strokes, of which fewer are quicker to paint than a layer is


class InkPainter:
    """Lists a slide's ink as marks. All but the latest strokes are kept as pixels, in one layer."""

    def __init__(self) -> None:
        self._layer: RevisedLayer | None = None
        self._layered: object = None  # what the layer holds

    def marks(self, ink: Ink, views: PlotViews, page: Bounds) -> list[Mark]:
        cut = max(len(ink) - 1, 0) // BATCH * BATCH
        if not cut:  # any layer is kept, for a step back
            return _marks(ink, views)
        if not self._layer or self._layered != (ink[:cut], views, page):
            self._layer = RevisedLayer(page, _marks(ink[:cut], views), self._layer)
        self._layered = ink[:cut], views, page
        layer = Mark(page, None, None, cross_fade, (None, self._layer, 1))
        return [layer, *_marks(ink[cut:], views)]


def _marks(ink: Ink, views: PlotViews) -> list[Mark]:
    return list(filter(None, (_mark(stroke, stroke.view_in(views)) for stroke in ink)))


@lru_cache(maxsize=8192)
def _mark(stroke: Stroke, view: PlotView | None) -> Mark | None:
    """A stroke that has moved with its plot is cut off at the plot's edges."""
    width, alpha = _HIGHLIGHTER if stroke.tool == "highlighter" else _PEN
    if not len(xy := stroke.placed(view)):
        return None
    xs, ys = xy.T.tolist()
    bounds = min(xs) - width, min(ys) - width, max(xs) + width, max(ys) + width
    clip = None
    if view and view != stroke.plot:
        left, top, right, bottom = view.box
        clip = left, top, right, bottom
        bounds = overlap(bounds, clip)
    if bounds[0] >= bounds[2] or bounds[1] >= bounds[3]:
        return None
    return Mark(bounds, clip, None, _paint, (xy.tobytes(), stroke.colour, width, alpha))


def _paint(painter: QPainter, points: bytes, colour: str, width: float, alpha: float) -> None:
    x, y = np.frombuffer(points).reshape(-1, 2).T
    round_ends = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    painter.setPen(QPen(tint(colour, alpha), width, *round_ends))
    # A little longer, so that a tap leaves a dot.
    painter.drawPolyline(arrayToQPolygonF(np.append(x, x[-1] + 0.01), np.append(y, y[-1])))

"""The pen's and the highlighter's strokes.

A thousand strokes take a third of a second to paint, so a widget keeps each plot's as pixels.
A zoom stretches those at once, and sharp ones are painted to replace them, a few at a time.
"""

import time
from collections import deque
from dataclasses import dataclass, field

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPen, QTransform
from PySide6.QtWidgets import QWidget

from lectern.engine.arrays import Floats
from lectern.engine.lecture.ink import Ink, PlotView, PlotViews, Stroke
from lectern.gui.drawing.marks import Bounds, Mark, overlap, paint, rect_of, union
from lectern.gui.drawing.strokes import line, tint

_PEN, _HIGHLIGHTER = (5, 1.0), (30, 0.35)  # width and opacity
FEW = 8  # strokes, which are quick enough to paint in every frame
MOST_RUBBED_OUT = 64  # strokes in one frame; after a larger change, painting starts afresh
SLICE_SECONDS = 0.002  # of painting, between which the window goes on
REST_MS = 50  # until ink has been still for so long, it gets only one slice in each frame


@dataclass(frozen=True)
class PlotInk:
    """The strokes of one plot as it now shows, or those that are on no plot."""

    strokes: Ink = field(hash=False)
    view: PlotView | None
    page: Bounds

    @property
    def bounds(self) -> Bounds:
        left, top, right, bottom = zip(*(stroke.bounds for stroke in self.strokes), strict=True)
        margin = _HIGHLIGHTER[0]
        drawn = min(left) - margin, min(top) - margin, max(right) + margin, max(bottom) + margin
        return union(drawn, _box(self.view)) if self.view else drawn


def ink_marks(ink: Ink, views: PlotViews, page: Bounds) -> list[Mark]:
    """One mark for each plot that has many strokes. The latest stroke may be growing, so it
    always has its own."""
    by_plot: dict[str, list[Stroke]] = {}
    for stroke in ink[:-1]:
        by_plot.setdefault(stroke.plot.key if stroke.plot else "", []).append(stroke)
    marks = []
    for key, strokes in by_plot.items():
        if len(strokes) <= FEW:
            marks += _marks(tuple(strokes), views.get(key))
        elif key in views or not key:
            many = PlotInk(tuple(strokes), views.get(key), page)
            marks.append(Mark(many.bounds, None, None, _paint_many, (many,)))
    return marks + (_marks(ink[-1:], ink[-1].view_in(views)) if ink else [])


class InkImage:
    """The pixels of a plot's ink in one view, at `scale` to a pixel of the slide."""

    def __init__(self, ink: PlotInk, scale: float) -> None:
        self.ink, self.scale = ink, scale
        self.unpainted = deque(ink.strokes)
        self.patched = False  # so it may have gaps where an erased stroke crossed another
        size = rect_of(ink.page).size() * scale
        self._image = QImage(size.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        self._image.fill(0)

    def paint_slice(self, at_least: int = 0) -> None:
        until = time.perf_counter() + SLICE_SECONDS
        with QPainter(self._image) as painter:
            painter.scale(self.scale, self.scale)
            while self.unpainted and (at_least > 0 or time.perf_counter() < until):
                paint(painter, _marks((self.unpainted.popleft(),), self.ink.view))
                at_least -= 1

    def adapt_to(self, ink: PlotInk) -> bool:
        """Take on its strokes, and keep this view. Returns False if it is too different."""
        before, after, view = self.ink.strokes, ink.strokes, self.ink.view
        if (ink.page, _log_axes(ink.view)) != (self.ink.page, _log_axes(view)):
            return False
        if after[: len(before)] == before:
            self.unpainted += after[len(before) :]
        else:
            old, new = set(before), set(after)
            if len(erased := old - new) > min(MOST_RUBBED_OUT, len(old) / 2):
                return False
            self._rub_out(erased)
            self.unpainted = deque(stroke for stroke in self.unpainted if stroke in new)
            self.unpainted += (stroke for stroke in after if stroke not in old)
            self.patched = True
        self.ink = PlotInk(after, view, ink.page)
        return True

    def draw(self, painter: QPainter, view: PlotView | None) -> None:
        """Stretched, if the plot has moved since."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if view and (own := self.ink.view) and view != own:
            corners = np.reshape(own.box, (2, 2))
            source, target = _between(corners * self.scale), _between(own.moved(corners, view))
            painter.setClipRect(rect_of(_box(view)), Qt.ClipOperation.IntersectClip)
            painter.drawImage(target, self._image, source)
        else:
            painter.scale(1 / self.scale, 1 / self.scale)
            painter.drawImage(0, 0, self._image)
        painter.restore()

    def _rub_out(self, strokes: set[Stroke]) -> None:
        with QPainter(self._image) as painter:
            painter.scale(self.scale, self.scale)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            for stroke in strokes:
                xy, (width, _) = stroke.placed(self.ink.view), _style(stroke)
                xy = np.append(xy, xy[-1:] + 1, axis=0)  # or a dot would have no length
                line(painter, xy.T.tobytes(), stroke.colour, width + 2, 1, dashed=False)


class InkCache(QObject):
    """What one widget shows of one plot's ink, and the sharp image that is being made for it."""

    def __init__(self, widget: QWidget, name: str, ink: PlotInk, scale: float) -> None:
        super().__init__(widget, objectName=name)
        self.timer = QTimer(self, singleShot=True)  # active while there is painting to do
        self.timer.timeout.connect(self._continue)
        self._widget, self._wanted = widget, (ink, scale)
        self._draft: InkImage | None = None
        self._start_afresh()
        self._schedule(0)

    def draw(self, painter: QPainter, ink: PlotInk, scale: float) -> None:
        if (ink, scale) != self._wanted:
            edited, self._wanted = ink.strokes != self._wanted[0].strokes, (ink, scale)
            if edited:
                self._draft = None
            if not self._shown.adapt_to(ink):
                self._start_afresh()
            elif self._shown.unpainted or not edited:
                self._paint_slice()
            self._schedule(0 if self._shown.unpainted else REST_MS)
        self._shown.draw(painter, ink.view)

    @property
    def _is_sharp(self) -> bool:
        shown = self._shown
        return (shown.ink, shown.scale) == self._wanted and not (shown.unpainted or shown.patched)

    def _start_afresh(self) -> None:
        self._shown, self._draft = InkImage(*self._wanted), None
        self._shown.paint_slice(at_least=FEW + 1)  # those that were marks a moment ago

    def _schedule(self, milliseconds: int) -> None:
        if self._is_sharp:
            self.timer.stop()
        else:
            self.timer.start(milliseconds)

    def _paint_slice(self) -> bool:
        """Returns whether that has completed an image."""
        if self._shown.unpainted:
            self._shown.paint_slice()
            return not self._shown.unpainted
        if self._is_sharp:
            return False
        draft = self._draft = self._draft or InkImage(*self._wanted)
        draft.paint_slice()
        if not draft.unpainted:
            self._shown, self._draft = draft, None
        return not draft.unpainted

    def _continue(self) -> None:
        if self._paint_slice():
            ink, scale = self._wanted
            scale /= self._widget.devicePixelRatio()
            area = QTransform.fromScale(scale, scale).mapRect(rect_of(ink.bounds))
            self._widget.update(area.toAlignedRect())
        self._schedule(0)


def _paint_many(painter: QPainter, ink: PlotInk) -> None:
    if not isinstance(widget := painter.device(), QWidget):  # an export, which can wait
        paint(painter, _marks(ink.strokes, ink.view))
        return
    name, scale = f"ink {ink.view and ink.view.key}", painter.deviceTransform().m11()
    cache = widget.findChild(InkCache, name) or InkCache(widget, name, ink, scale)
    cache.draw(painter, ink, scale)


def _marks(strokes: Ink, view: PlotView | None) -> list[Mark]:
    return list(filter(None, (_mark(stroke, view) for stroke in strokes)))


def _mark(stroke: Stroke, view: PlotView | None) -> Mark | None:
    """A stroke that has moved with its plot is cut off at the plot's edges."""
    width, alpha = _style(stroke)
    if not len(xy := stroke.placed(view)):
        return None
    xs, ys = xy.T.tolist()
    bounds = min(xs) - width, min(ys) - width, max(xs) + width, max(ys) + width
    if clip := _box(view) if view and view != stroke.plot else None:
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


def _style(stroke: Stroke) -> tuple[int, float]:
    return _HIGHLIGHTER if stroke.tool == "highlighter" else _PEN


def _box(view: PlotView) -> Bounds:
    left, top, right, bottom = view.box
    return left, top, right, bottom


def _between(corners: Floats) -> QRectF:
    return QRectF(*corners[0], *(corners[1] - corners[0]))


def _log_axes(view: PlotView | None) -> tuple[bool, bool] | None:
    return (view.log_x, view.log_y) if view else None

"""Zooming and panning. pyqtgraph's ViewBox keeps the range, its limits and its aspect."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pyqtgraph import ViewBox
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.plots.extent import MOST_ZOOM, WHOLE, Extent, Zoom


@dataclass(frozen=True)
class Plot:
    """Something on a card that zooms. Those of one name zoom together."""

    name: str
    rect: QRectF
    extent: Extent  # the part in view; on a log axis, its logarithm
    log: tuple[bool, bool] = (False, False)
    reading: Callable[[QPointF], str] | None = None  # the value under a pointer


@dataclass
class Plots:
    """The plots of one card, which register as they are drawn."""

    panel: str = ""
    zoom_of: Callable[[str], Zoom] = lambda name: WHOLE
    drawn: list[Plot] = field(default_factory=list)

    def next_name(self) -> str:
        return f"{self.panel} {len(self.drawn) + 1}" if self.drawn else self.panel

    def at(self, point: QPointF) -> Plot | None:
        return next((each for each in reversed(self.drawn) if each.rect.contains(point)), None)


class Lens:
    """Computes zooms on a unit square, so one serves every plot, whatever its units and scales."""

    @cached_property
    def _box(self) -> Any:
        box = ViewBox(lockAspect=True, enableMenu=False, defaultPadding=0)
        box.resize(1000, 1000)
        least = 1 / MOST_ZOOM
        box.setLimits(xMin=0, xMax=1, yMin=0, yMax=1, minXRange=least, minYRange=least)
        return box

    def scaled(self, zoom: Zoom, times: float, plot: Plot, at: QPointF) -> Zoom:
        """The zoom made so many times closer, with the point under the pointer staying put."""
        view, rect = self._show(zoom), plot.rect
        x = view.left + view.width * (at.x() - rect.left()) / rect.width()
        y = view.bottom + view.height * (rect.bottom() - at.y()) / rect.height()
        self._box.scaleBy([max(1 / times, zoom[2] / MOST_ZOOM)] * 2, center=(x, y))
        return self._zoom

    def panned(self, zoom: Zoom, plot: Plot, by: QPointF) -> Zoom:
        view, rect = self._show(zoom), plot.rect
        across, up = -by.x() / rect.width(), by.y() / rect.height()
        self._box.translateBy((across * view.width, up * view.height))
        return self._zoom

    def _show(self, zoom: Zoom) -> Extent:
        view = Extent(0, 1, 0, 1).zoomed(zoom)
        self._box.setRange(xRange=view[:2], yRange=view[2:], padding=0)
        return view

    @property
    def _zoom(self) -> Zoom:
        (left, right), (bottom, top) = self._box.viewRange()
        times = 1 / (right - left)
        return ((left + right) / 2, (bottom + top) / 2, times) if times > 1 + 1e-9 else WHOLE

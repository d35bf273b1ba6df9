"""The same four paths in two sets of coordinates, and how far each method's two have parted."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher.pictures.coordinates import CoordinatesPicture, Map
from lectern.engine.fisher.pictures.totals import ceiling
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_move
from lectern.gui.fisher.dragging import StartPanel
from lectern.gui.fisher.marks import (
    METHODS,
    grown,
    plane_axes,
    progress,
)
from lectern.gui.slide.panel import Panel

CoordinatesRun = RunFrame[object, CoordinatesPicture]
KEY_WIDTH = 310


class UsualMapPanel(StartPanel[CoordinatesPicture]):
    hint = "Click to start all four climbers there."
    share = 1.25

    def title(self, run: CoordinatesRun) -> str:
        return f"Drawn in {_coordinates(run.picture.usual)}"

    def paint(self, canvas: Canvas, area: QRectF, run: CoordinatesRun) -> None:
        picture = run.picture
        stacked = area.width() < 2 * KEY_WIDTH
        self.axes = _draw(canvas, area.adjusted(0, 0, 0, -66 if stacked else -34), picture.usual)
        x = area.center().x() - KEY_WIDTH / (2 if stacked else 1) + 10
        y = self.axes.rect.bottom() + 50
        for logged, chart in enumerate((picture.usual, picture.logged)):
            width, alpha, dashed = (3.5, 1, True) if logged else (11, 0.4, False)
            canvas.line([x, x + 44], [y, y], canvas.theme.ink, width, dashed=dashed, alpha=alpha)
            words = f"climbed in {_coordinates(chart)}"
            canvas.text(x + 56, y, words, size=21, room=KEY_WIDTH - 64)
            x, y = (x, y + 32) if stacked else (x + KEY_WIDTH, y)

    def on_handle(self, at: QPointF, run: CoordinatesRun) -> bool:
        return self.axes.nearest(at, *run.picture.usual.paths[0, 0, :, 0]) is not None


class LogMapPanel(Panel[object, CoordinatesPicture]):
    share = 1.25

    def title(self, run: CoordinatesRun) -> str:
        return f"The same paths in {_coordinates(run.picture.logged)}"

    def paint(self, canvas: Canvas, area: QRectF, run: CoordinatesRun) -> None:
        _draw(canvas, area, run.picture.logged, equal=False)


class ApartPanel(Panel[object, CoordinatesPicture]):
    fixed_title = "KL between each method's two climbers"

    def numbers(self, run: CoordinatesRun) -> Columns:
        return by_move(run.picture.apart)

    def paint(self, canvas: Canvas, area: QRectF, run: CoordinatesRun) -> None:
        apart = run.picture.apart
        right, top = ceiling(apart.shape[1], least=100), ceiling(apart[1:].max(), least=0.2)
        progress(canvas, area, Extent(0, right, 0, top), apart)


def _draw(canvas: Canvas, area: QRectF, chart: Map, equal: bool = True) -> Axes:
    """Paths climbed in θ are broad and pale, and those climbed in logs are dashed over them."""
    axes = plane_axes(canvas, area, chart.plane, equal)
    for logged, methods in enumerate(chart.paths):
        for path, (name, colour, shape) in zip(methods, METHODS, strict=True):
            x, y = grown(canvas, f"{name} {logged}", path)
            if logged:
                # Dashes are slow to draw along a path that has flown far out of the plot.
                tame = np.abs(np.diff(axes.pixels(x, y))).sum() < 4000
                axes.line(x, y, colour, 3.5, dashed=bool(tame))
                axes.marker(x[-1], y[-1], colour, size=13, shape=shape)
            else:
                axes.line(x, y, colour, 11 if equal else 8, alpha=0.4)
                axes.marker(x[-1], y[-1], canvas.theme.card, colour, 24, shape)
    return axes


def _coordinates(chart: Map) -> str:
    return f"({', '.join(chart.plane.symbols)})"

"""The same four paths in two sets of coordinates, and how far each method's two have parted."""

import numpy as np
from PySide6.QtCore import QRectF

from engine.demo import Edit
from engine.extent import Extent
from engine.fisher.demos.coordinates import CoordinatesPicture, Map
from engine.fisher.totals import ceiling
from engine.frame import Shot
from gui.drawing.axes import Axes
from gui.drawing.canvas import Canvas
from gui.fisher.marks import METHODS, grown, plane_axes, progress_lines
from gui.fisher.shared import DragPanel
from gui.panel import Key, Panel, Pointer, Response

CoordinatesShot = Shot[object, CoordinatesPicture]


class UsualMapPanel(DragPanel[CoordinatesPicture]):
    hint = "Click to start all four climbers there."
    share = 1.15

    def title(self, shot: CoordinatesShot) -> str:
        return f"Drawn in {_coordinates(shot.picture.usual)}"

    def note(self, shot: CoordinatesShot) -> list[Key]:
        return [Key(*method) for method in METHODS]

    def paint(self, canvas: Canvas, area: QRectF, shot: CoordinatesShot) -> None:
        picture = shot.picture
        self.axes = axes = _draw(canvas, area, picture.usual)
        ink, x, y = canvas.theme.ink, axes.rect.left() + 18, axes.rect.bottom() - 62
        canvas.box(QRectF(x - 10, y - 20, 320, 74), canvas.theme.card, radius=8, alpha=0.9)
        canvas.line([x, x + 44], [y, y], ink, 11, alpha=0.4)
        canvas.line([x, x + 44], [y + 34, y + 34], ink, dashed=True)
        for row, chart in enumerate((picture.usual, picture.logged)):
            canvas.text(
                x + 56, y + 34 * row, f"climbed in {_coordinates(chart)}", size=21, room=248
            )

    def moved(self, pointer: Pointer, shot: CoordinatesShot) -> Response:
        return Edit("start", self.axes.data(pointer.at))


class LogMapPanel(Panel[object, CoordinatesPicture]):
    share = 1.25

    def title(self, shot: CoordinatesShot) -> str:
        return f"The same paths in {_coordinates(shot.picture.logged)}"

    def paint(self, canvas: Canvas, area: QRectF, shot: CoordinatesShot) -> None:
        _draw(canvas, area, shot.picture.logged, equal=False)


class ApartPanel(Panel[object, CoordinatesPicture]):
    def title(self, shot: CoordinatesShot) -> str:
        return "KL between each method's two climbers"

    def paint(self, canvas: Canvas, area: QRectF, shot: CoordinatesShot) -> None:
        apart = shot.picture.apart
        extent = Extent(
            0, ceiling(apart.shape[1], least=100), 0, ceiling(apart[1:].max(), least=0.2)
        )
        progress_lines(Axes(canvas, area, extent, "move", whole_x=True), apart)


def _draw(canvas: Canvas, area: QRectF, chart: Map, equal: bool = True) -> Axes:
    """Paths climbed in θ are broad and pale, and those climbed in logs are dashed over them."""
    axes = plane_axes(canvas, area, chart.plane, chart.landscape, equal)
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

"""Logistic regression's two boundaries, and their costs."""

from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.logistic import LogisticPicture
from lectern.engine.fisher.pictures.totals import ceiling
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import percent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_move
from lectern.gui.fisher.marks import METHODS, progress_lines
from lectern.gui.slide.panel import Key, Panel

LogisticRun = RunFrame[object, LogisticPicture]


class BoundaryPanel(Panel[object, LogisticPicture]):
    share = 1.15

    def title(self, run: LogisticRun) -> str:
        if run.picture.pulls is not None:
            return "Each point's pull, |y − h|"
        return "Weight in I(θ), h(1 − h)" if run.picture.informative else "Decision boundary"

    def note(self, run: LogisticRun) -> list[Key]:
        return [Key(name, CLASS_COLOURS[i], i) for i, name in enumerate(run.picture.classes)]

    def paint(self, canvas: Canvas, area: QRectF, run: LogisticRun) -> None:
        picture = run.picture
        axes = Axes(canvas, area, picture.extent, *picture.names)
        axes.image(picture.image, fade="map")
        if picture.pulls is not None:
            for x, y, error in picture.pulls.T.tolist():
                canvas.marker(axes.point(x, y), canvas.theme.rule, size=12 + 26 * error)
        axes.dots(picture.dots)
        for ends, (name, colour, _) in zip(picture.boundaries, METHODS, strict=True):
            if ends is not None:
                x, y = canvas.glide(name, ends)
                axes.line(
                    x, y, colour, 6 if colour == colours.FISHER else 4, dashed=name == "plain"
                )
                axes.label(x[1], y[1], name, colour, shift=(24, 16), size=22)


class CostsPanel(Panel[object, LogisticPicture]):
    def title(self, run: LogisticRun) -> str:
        return "Cost J = −ℓ"

    def note(self, run: LogisticRun) -> str:
        return f"natural: {percent(run.picture.accuracy)} right"

    def numbers(self, run: LogisticRun) -> Columns:
        return by_move(run.picture.costs)

    def paint(self, canvas: Canvas, area: QRectF, run: LogisticRun) -> None:
        costs = run.picture.costs
        extent = Extent(
            0, ceiling(costs[0, -1] + 2, least=10), 0, ceiling(costs[1:].max(), least=0.8)
        )
        progress_lines(Axes(canvas, area, extent, "move", whole_x=True, grid=True), costs)

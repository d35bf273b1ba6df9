"""Logistic regression's boundaries, Newton's parabola, and the costs."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.logistic import PARABOLA, LogisticPicture
from lectern.engine.fisher.pictures.totals import ceiling
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.plots.extent import DATA, Extent
from lectern.engine.text.numbers import percent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_move, side_by_side
from lectern.gui.fisher.marks import progress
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
        axes = Axes(canvas, area, picture.extent, *picture.names, plot=DATA)
        axes.image(picture.image, fade="map")
        if picture.pulls is not None:
            for x, y, error in picture.pulls.T.tolist():
                axes.marker(x, y, canvas.theme.rule, size=12 + 26 * error)
        axes.dots(picture.dots)
        natural, plain = picture.boundaries
        lines = [
            (name, canvas.glide(name, ends), colour, width)
            for name, ends, colour, width in (
                ("plain", plain, colours.PLAIN, 4),
                ("natural", natural, colours.FISHER, 10),
                ("Newton", picture.newton, canvas.theme.ink, 4),
            )
            if ends is not None
        ]
        for name, (x, y), colour, width in lines:
            axes.line(x, y, colour, width, dashed=name != "natural")
        for name, (x, y), colour, _ in lines:
            if name == "Newton":
                axes.label(x[0], y[0], name, colour, "right", shift=(-50, -16), size=22)
            else:
                axes.label(x[1], y[1], name, colour, shift=(50, 16), size=22)


class ParabolaPanel(Panel[object, LogisticPicture]):
    fixed_title = "Change in J along η I⁻¹g"

    def numbers(self, run: LogisticRun) -> Columns:
        each = run.picture.parabolas
        return side_by_side("η", {"J": each.cost, "Fisher": each.fisher, "Newton": each.newton})

    def paint(self, canvas: Canvas, area: QRectF, run: LogisticRun) -> None:
        curves, phase, ink = run.picture.parabolas, run.state.phase, canvas.theme.ink
        axes = Axes(canvas, area, curves.extent, "η", plot=PARABOLA)
        if taken := run.picture.taken:
            axes.vertical(taken, canvas.theme.muted)
        if phase in ("fisher", "hessian", "move"):
            x, y = curves.fisher
            axes.line(x, y, colours.FISHER, 9)
            axes.label(x[9], y[9], "parabola of I(θ)", colours.FISHER, shift=(14, -24))
        if phase in ("hessian", "move"):
            x, y = curves.newton
            axes.line(x, y, ink, 3.5, dashed=True)
            axes.label(x[36], y[36], "Newton's, of −H", ink, "right", shift=(-20, -24))
        x, y = curves.cost
        axes.line(x, y, colours.KL, 4)
        at = len(x) * 3 // 4
        axes.label(x[at], y[at], "J itself", colours.KL, shift=(10, 22))
        if taken:
            axes.marker(taken, float(np.interp(taken, *curves.fisher)), colours.FISHER, ink, 20)


class CostsPanel(Panel[object, LogisticPicture]):
    fixed_title = "Cost J = −ℓ"

    def note(self, run: LogisticRun) -> str:
        return f"natural: {percent(run.picture.accuracy)} right"

    def numbers(self, run: LogisticRun) -> Columns:
        return by_move(run.picture.costs)

    def paint(self, canvas: Canvas, area: QRectF, run: LogisticRun) -> None:
        costs = run.picture.costs
        right, top = ceiling(costs[0, -1] + 2, least=10), ceiling(costs[1:].max(), least=0.8)
        progress(canvas, area, Extent(0, right, 0, top), costs)

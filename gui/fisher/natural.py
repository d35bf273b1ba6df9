"""Natural against plain gradient on the likelihood's contours, and the KL that each spends."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.natural import NaturalPicture, Plan
from lectern.engine.fisher.pictures.totals import ceiling
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_move
from lectern.gui.fisher.marks import METHODS, grown, plane_axes, progress_lines
from lectern.gui.fisher.shared import StartPanel
from lectern.gui.slide.panel import Panel

NaturalRun = RunFrame[object, NaturalPicture]
MOST_DOTS = 60


class ClimbPanel(StartPanel[NaturalPicture]):
    hint = "Click to start both climbers there."
    share = 1.15

    def title(self, run: NaturalRun) -> str:
        return "Log-likelihood"

    def paint(self, canvas: Canvas, area: QRectF, run: NaturalRun) -> None:
        picture, theme, plan = run.picture, canvas.theme, run.picture.plan
        self.axes = axes = plane_axes(canvas, area, picture.plane, picture.landscape)
        here = picture.natural[:, -1]
        if plan:
            _draw_plan(axes, plan, here, 2.5)
        for path, (name, colour, shape) in zip(
            (picture.plain, picture.natural), METHODS[::-1], strict=True
        ):
            x, y = grown(canvas, name, path)
            axes.line(x, y, colour, 4.5)
            for step in range(min(len(x) - 1, MOST_DOTS)):
                axes.marker(x[step], y[step], colour, size=11, shape=shape)
            axes.marker(x[-1], y[-1], colour, theme.card, 16 if plan else 22, shape)
        if plan:
            busy = picture.natural[:, 0], here, picture.plain[:, -1], picture.landscape.summit
            self._close_up(canvas, plan, np.transpose(busy))

    def _close_up(self, canvas: Canvas, plan: Plan, keep_clear: Floats) -> None:
        """The plan, magnified in the corner where it hides the fewest of these points."""
        plot, theme = self.axes.rect.adjusted(4, 0, 0, -4), canvas.theme
        side = 0.48 * min(plot.width(), plot.height())
        corners = [
            QRectF(x, y, side, side)
            for y in (plot.top(), plot.bottom() - side)
            for x in (plot.right() - side, plot.left())
        ]
        points = [self.axes.point(x, y) for x, y in keep_clear.T.tolist()]
        box = min(corners, key=lambda corner: sum(map(corner.contains, points)))
        canvas.box(box, theme.card, theme.rule, radius=10)
        lens = Axes(
            canvas, box.adjusted(4, 4, -4, -4), Extent(*[-plan.reach, plan.reach] * 2), bare=True
        )
        _draw_plan(lens, plan, np.zeros(2), 4.5)
        lens.marker(0, 0, colours.FISHER, theme.card, 20)
        # Each label goes on the side of its arrow that faces away from the other arrow.
        (gx, gy), (dx, dy) = plan.gradient, plan.gradient if plan.best is None else plan.best
        turn = 28 if gx * dy > gy * dx else -28
        lens.label(
            0.8 * gx, 0.8 * gy, "g", theme.ink, "centre", shift=_beside(gx, gy, turn), size=26
        )
        if plan.best is not None:
            shift = _beside(dx, dy, -turn)
            lens.label(0.55 * dx, 0.55 * dy, "d*", colours.FISHER, "centre", shift=shift, size=26)


def _draw_plan(axes: Axes, plan: Plan, at: Floats, width: float) -> None:
    ink, tail = axes.canvas.theme.ink, (float(at[0]), float(at[1]))
    if plan.ellipse is not None:
        x, y = at[:, None] + plan.ellipse
        axes.polygon(x, y, colours.FISHER, 0.16)
        axes.line(x, y, colours.FISHER, width)
    x, y = at + plan.gradient
    axes.arrow(tail, (x, y), ink, width)
    if plan.best is not None and plan.level is not None:
        x, y = at[:, None] + plan.level
        axes.line(x, y, ink, 0.6 * width, dashed=True)
        x, y = at + plan.best
        axes.arrow(tail, (x, y), colours.FISHER, 1.2 * width)


def _beside(x: float, y: float, pixels: float) -> tuple[float, float]:
    """A step on screen to the right of an arrow that points this way."""
    angle = math.atan2(y, x)
    return pixels * math.sin(angle), pixels * math.cos(angle)


class SpentPanel(Panel[object, NaturalPicture]):
    def title(self, run: NaturalRun) -> str:
        return "KL really spent"

    def note(self, run: NaturalRun) -> str:
        return "in nats"

    def numbers(self, run: NaturalRun) -> Columns:
        return by_move(run.picture.spent)

    def paint(self, canvas: Canvas, area: QRectF, run: NaturalRun) -> None:
        spent, budget = run.picture.spent, run.picture.budget
        extent = Extent(0, ceiling(spent.shape[1], least=10), 1e-5, 10)
        axes = Axes(canvas, area, extent, "move", log_y=True, whole_x=True)
        if budget is not None:
            axes.horizontal(budget, colours.FISHER, 2.5)
            axes.label(extent.right, budget, f"c = {number(budget)}", colours.FISHER)
        progress_lines(axes, spent)

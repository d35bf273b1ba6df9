"""Natural against plain gradient on the likelihood's contours, and what each gains."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.natural import GAIN, NaturalPicture, Plan
from lectern.engine.fisher.pictures.totals import ceiling
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import to_resolution
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, by_move, side_by_side
from lectern.gui.fisher.dragging import StartPanel
from lectern.gui.fisher.marks import (
    METHODS,
    grown,
    plane_axes,
    progress,
)
from lectern.gui.slide.panel import Panel

NaturalRun = RunFrame[object, NaturalPicture]
MOST_DOTS = 60


class ClimbPanel(StartPanel[NaturalPicture]):
    fixed_title = "Log-likelihood"
    hint = "Click to start both climbers there."
    share = 1.15

    def paint(self, canvas: Canvas, area: QRectF, run: NaturalRun) -> None:
        picture, theme, plan = run.picture, canvas.theme, run.picture.plan
        self.axes = axes = plane_axes(canvas, area, picture.plane)
        here = picture.natural[:, -1]
        if plan:
            _draw_plan(axes, plan, here, 2.5 if plan.small else 4)
        paths = picture.plain, picture.natural
        for path, (name, colour, shape) in zip(paths, METHODS[::-1], strict=True):
            x, y = grown(canvas, name, path)
            axes.line(x, y, colour, 4.5)
            for step in range(min(len(x) - 1, MOST_DOTS)):
                axes.marker(x[step], y[step], colour, size=11, shape=shape)
            axes.marker(x[-1], y[-1], colour, theme.card, 16 if plan else 22, shape)
        if plan and (axes.zoomed or not plan.small):
            _name_plan(axes, plan, here)
        elif plan and (land := picture.plane.landscape):
            busy = picture.natural[:, 0], here, picture.plain[:, -1], land.summit
            self._close_up(canvas, plan, np.transpose(busy))

    def on_handle(self, at: QPointF, run: NaturalRun) -> bool:
        return self.axes.nearest(at, *run.picture.natural[:, 0]) is not None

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
        view = Extent(-plan.reach, plan.reach, -plan.reach, plan.reach)
        lens = Axes(canvas, box.adjusted(4, 4, -4, -4), view, bare=True)
        _draw_plan(lens, plan, np.zeros(2), 4.5)
        lens.marker(0, 0, colours.FISHER, theme.card, 20)
        _name_plan(lens, plan, np.zeros(2))


def _name_plan(axes: Axes, plan: Plan, at: Floats) -> None:
    """Each label goes on the side of its arrow that faces away from the other arrow."""
    (gx, gy), (dx, dy) = plan.gradient, plan.gradient if plan.best is None else plan.best
    turn, ink = 28 if gx * dy > gy * dx else -28, axes.canvas.theme.ink
    x, y = at + 0.8 * plan.gradient
    axes.label(x, y, "g", ink, "centre", shift=_beside(gx, gy, turn), size=26)
    if plan.best is not None:
        x, y = at + 0.55 * plan.best
        axes.label(x, y, "d*", colours.FISHER, "centre", shift=_beside(dx, dy, -turn), size=26)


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


class PayoffPanel(Panel[object, NaturalPicture]):
    fixed_title = "Gain in ℓ for KL spent"

    def note(self, run: NaturalRun) -> str:
        return f"both from the {run.picture.gains.climber} climber's θ"

    def numbers(self, run: NaturalRun) -> Columns:
        natural, plain = run.picture.gains.curves
        return side_by_side("KL", {"natural": natural, "plain": plain})

    def paint(self, canvas: Canvas, area: QRectF, run: NaturalRun) -> None:
        gains = run.picture.gains
        axes = Axes(canvas, area, gains.extent, "KL", plot=GAIN)
        axes.vertical(gains.spent, canvas.theme.muted)
        for (x, y), (_, colour, _) in zip(gains.curves, METHODS, strict=True):
            axes.line(x, y, colour, 4)
        ends = zip(gains.best, METHODS, (-24, 26), strict=True)
        for (kl, gain), (name, colour, shape), rise in ends:
            axes.marker(kl, gain, colour, canvas.theme.card, 20, shape)
            words = f"{name}: up to {to_resolution(gain, gains.extent.height / 100)}"
            if kl < gains.spent / 2:
                axes.label(kl, gain, words, colour, shift=(14, -24))
            else:
                axes.label(kl, gain, words, colour, "right", shift=(-14, rise))


class RacePanel(Panel[object, NaturalPicture]):
    fixed_title = "How far below the top"
    fixed_note = "in nats"

    def numbers(self, run: NaturalRun) -> Columns:
        return by_move(run.picture.short)

    def paint(self, canvas: Canvas, area: QRectF, run: NaturalRun) -> None:
        short = run.picture.short
        top = max(10.0, float(short[1:].max()))
        extent = Extent(0, ceiling(short[0, -1] + 1, least=10), 1e-6, top)
        progress(canvas, area, extent, short, log=True)

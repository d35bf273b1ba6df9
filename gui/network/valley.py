"""The next step as a hop over the cost, with the network that it starts from underneath."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.valley import VALLEY, ValleyPicture
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import PlanePanel
from lectern.gui.network.units import paint_units
from lectern.gui.slide.panel import Panel

ValleyRun = RunFrame[NetworkSettings, ValleyPicture]
BALL = 22


class ValleyPanel(Panel[NetworkSettings, ValleyPicture]):
    fixed_title = "J along the next step"
    hint = "The curve is J along the next step. Below are the plane and the hidden units."
    share = 1.25
    axes: Axes

    def __init__(self) -> None:
        self._plane = PlanePanel()

    def numbers(self, run: ValleyRun) -> dict[str, Floats]:
        return dict(zip(("length", "J"), run.picture.curve, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: ValleyRun) -> None:
        picture, theme, side = run.picture, canvas.theme, min(area.height(), area.width()) * 0.38
        across = "length of the step, α" if picture.has_rate else "times the step"
        above = area.adjusted(0, 0, 0, -side - 10)
        self.axes = axes = Axes(canvas, above, picture.extent, across, "J", plot=VALLEY)
        x, y = picture.curve
        axes.band(x, picture.extent.bottom, y, theme.rule, 0.3)
        axes.line(x, y, theme.ink, 4)
        (start, end), (before, after) = picture.step.tolist()
        axes.horizontal(before, theme.muted)
        colour, words = theme.bad if picture.overshoots else theme.good, "next"
        if run.state.phase == "question":
            after, colour, words = before, theme.muted, "higher or lower?"
        with canvas.clipped(axes.rect):
            _paint_hop(axes, axes.point(start, before), axes.point(end, after), colour)
        axes.marker(start, before, theme.ink, theme.card, BALL)
        axes.marker(end, after, colour, theme.card, BALL)
        axes.label(start, before, "now", align="right", shift=(-12, 26))
        axes.label(end, after, words, colour, shift=(4, 30))

        left, top = area.center().x(), area.bottom() - side
        self._plane.paint(canvas, QRectF(left - side - 6, top, side, side), run)
        paint_units(canvas, QRectF(left + 6, top + 5, area.width() / 2 - 12, side - 12), run, 2)


def _paint_hop(axes: Axes, start: QPointF, end: QPointF, colour: str) -> None:
    start, end = (at - QPointF(0, BALL * 0.65) for at in (start, end))
    along, width = np.linspace(0, 1, 25), end.x() - start.x()
    height = min(24 + 0.2 * width, (start.y() + end.y()) / 2 - axes.rect.top())
    x = start.x() + along * width
    y = start.y() + along * (end.y() - start.y()) - 4 * height * along * (1 - along)
    head = np.flatnonzero(np.hypot(x - x[-1], y - y[-1]) > 20).max(initial=0)
    axes.canvas.line(x[: head + 1], y[: head + 1], colour, 5)
    axes.canvas.arrow(QPointF(x[head], y[head]), end, colour, 5)

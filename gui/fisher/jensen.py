"""Jensen's inequality as a chord under the logarithm."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.jensen import PLOT, JensenPicture
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.dragging import GripsPanel
from lectern.gui.fisher.light import light_line, light_point
from lectern.gui.fisher.marks import SQUARE
from lectern.gui.slide.panel import Response

JensenRun = RunFrame[object, JensenPicture]


class ChordPanel(GripsPanel[JensenPicture]):
    fixed_title = "A chord under the logarithm"
    fixed_note = "a larger point has more of P"
    hint = "Drag a point along the curve. Bring the points together, and KL goes."

    def paint(self, canvas: Canvas, area: QRectF, run: JensenRun) -> None:
        picture, theme = run.picture, canvas.theme
        up = f"log Q/P, in {picture.unit}"
        self.axes = axes = Axes(canvas, area, picture.extent, "Q/P", up, plot=PLOT)
        # By outcome, since they change places along the curve
        places = np.full((2, len(picture.strips.names)), np.nan)
        places[:, picture.outcomes] = picture.points
        places = canvas.glide("points", places)
        # A point that is off the plot waits at its edge.
        edges = np.reshape(axes.extent, (2, 2))
        self.grips = places if axes.zoomed else places.clip(edges[:, :1], edges[:, 1:])
        x, y = places[:, picture.outcomes]
        across, low, high = canvas.glide("means", picture.means).tolist()
        _light(axes, run.caption.lit, across, low, high)
        axes.horizontal(0, theme.rule, dashed=False)
        axes.line(picture.log[0], picture.log[1], theme.ink, 4)
        if "mean" in picture.so_far:
            axes.polygon(x, y, colours.KL, 0.12)
            axes.line([*x, x[0]], [*y, y[0]], colours.KL, 4)
            axes.line([0, across], [low, low], colours.KL, 2, dashed=True)
        if "cancel" in picture.so_far:
            axes.line([across, across], [axes.extent.bottom, low], theme.muted, 2, dashed=True)
        if "jensen" in picture.so_far:
            top = 0 if "result" in picture.so_far else high
            axes.line([across, across], [low, top], colours.KL, 8)
        for outcome in picture.outcomes:
            size = 14 + 36 * picture.strips.tables[0][outcome] ** 0.5
            axes.marker(self.grips[0, outcome], self.grips[1, outcome], colours.P, theme.card, size)
        if "jensen" in picture.so_far:
            axes.marker(across, high, theme.ink, theme.card, 20, SQUARE)
        if "mean" in picture.so_far:
            axes.marker(across, low, colours.KL, theme.card, 24, SQUARE)
        self._name(run, across, low, high)

    def _name(self, run: JensenRun, across: float, low: float, high: float) -> None:
        axes, picture = self.axes, run.picture
        if "mean" in picture.so_far:
            words = f"mean of the logs: −KL = {number(-picture.kl)}"
            axes.label(across, low, words, colours.KL, shift=(26, 34), size=24)
        if "jensen" in picture.so_far:
            axes.label(across, high, "log of the mean", "", "right", shift=(-20, -34), size=24)
        if "cancel" in picture.so_far:
            words = f"mean of Q/P = {number(picture.means[0])}"
            axes.label(across, axes.extent.bottom, words, shift=(20, -24), size=24)
        for outcome in picture.outcomes:
            name, (x, y) = picture.strips.names[outcome], self.grips[:, outcome]
            axes.label(x, y, name, colours.P, "centre", shift=(-8, -44), size=24)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("ratio", (grip, x))


def _light(axes: Axes, part: str, across: float, low: float, high: float) -> None:
    match part:
        case "centre":
            light_point(axes, across, low)
        case "gap" | "kl":
            light_line(axes, [across, across], [low, high if part == "gap" else 0])
        case "mean ratio":
            light_line(axes, [across, across], [axes.extent.bottom, high])
        case "one":
            light_line(axes, [0, 1], [0, 0])
            light_point(axes, 1, 0)

"""A fan of surprises against d, from which the constant and the linear terms are taken."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.taylor import PLOT, TaylorPicture
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.dragging import GripsPanel
from lectern.gui.fisher.light import light_line, light_point
from lectern.gui.fisher.marks import handle
from lectern.gui.slide.panel import Response

TaylorRun = RunFrame[object, TaylorPicture]
TITLES = {
    "surprise": "Surprise, −log p at θ + d",
    "expand": "Constant + linear + quadratic",
    "constant": "Linear + quadratic",
    "linear": "Quadratic",
}


class ExpansionPanel(GripsPanel[TaylorPicture]):
    fixed_note = "in nats; a likelier x is bolder"
    hint = "Drag d along the mean."

    def title(self, run: TaylorRun) -> str:
        return next(TITLES[phase] for phase in reversed(run.picture.so_far) if phase in TITLES)

    def numbers(self, run: TaylorRun) -> dict[str, Floats]:
        return {"d": run.picture.sizes, "mean": run.picture.mean, "exact": run.picture.exact}

    def paint(self, canvas: Canvas, area: QRectF, run: TaylorRun) -> None:
        picture, theme, so_far = run.picture, canvas.theme, run.picture.so_far
        across = f"d, along {picture.symbol}"
        self.axes = axes = Axes(canvas, area, picture.extent, across, plot=PLOT)
        (size, height, exact), sizes, level = picture.here, picture.sizes, picture.level
        expanded = "expand" in so_far
        colour = colours.FISHER if expanded else colours.KL
        # As shares of the plot's height, which changes between some steps
        bottom, tall = picture.extent.bottom, picture.extent.height
        curves = np.vstack([picture.fan, picture.mean, picture.exact])
        *fan, mean, whole = bottom + tall * canvas.glide("curves", (curves - bottom) / tall)
        _light(axes, run.caption.lit, picture, mean)
        axes.vertical(0, theme.rule, dashed=False)
        axes.horizontal(level, theme.muted)
        if "result" not in so_far:
            for curve, weight in zip(fan, picture.weights, strict=True):
                axes.line(sizes, curve, colours.P, 2 + 2 * weight, alpha=0.3 + 0.4 * weight)
        if expanded:
            axes.line(sizes, whole, colours.KL, 4, dashed="result" not in so_far)
        axes.line(sizes, mean, colour, 7)
        if "kl" in so_far:
            axes.line([size, size], [level, height], colour, 5)
        self.grips = np.array([[size], [height]])
        handle(axes, size, height, colour)
        if "result" in so_far:
            axes.marker(size, exact, colours.KL, theme.card, 18)
            axes.label(size, exact, f"KL {number(exact, 4)}", colours.KL, shift=(24, 24), size=24)
        name = "quadratic" if "fisher" in so_far else "rise" if level else "mean"
        words = f"{name} {number(height - level, 4)}" if "kl" in so_far else "mean"
        axes.label(size, height, words, colour, "centre", shift=(0, -40), size=24)
        if expanded and "result" not in so_far:
            axes.label(sizes[4], whole[4], "exact", colours.KL, size=22)
        if "linear" not in so_far:
            _name_outcomes(axes, picture)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("size", (x,))


def _name_outcomes(axes: Axes, picture: TaylorPicture) -> None:
    """Each where it is farthest from the other curves and from the plot's edges."""
    edges = np.broadcast_to(np.array(axes.extent[2:])[:, None], (2, len(picture.sizes)))
    others = np.vstack([picture.fan, picture.mean, picture.exact, edges])
    for index, (x, curve) in enumerate(zip(picture.outcomes, picture.fan, strict=True)):
        clear = abs(np.delete(others, index, axis=0) - curve).min(axis=0)
        clear *= (edges[0] < curve) & (curve < edges[1])
        at = 3 + int(clear[3:-3].argmax())
        if clear[at] > axes.extent.height / 25:
            words = f"x = {round(x, 2):g}".replace("-", "−")
            axes.label(picture.sizes[at], curve[at], words, colours.P, "centre", shift=(0, 0))


def _light(axes: Axes, part: str, picture: TaylorPicture, mean: Floats) -> None:
    size, height, exact = picture.here
    match part:
        case "rise":
            light_line(axes, [size, size], [picture.level, height])
            light_point(axes, size, height)
        case "mean":
            light_line(axes, picture.sizes, mean)
        case "origin":
            light_point(axes, 0, 0)
        case "flat":
            light_line(axes, picture.sizes[[20, -21]], [0, 0])
        case "gap":
            light_point(axes, size, (height + exact) / 2)

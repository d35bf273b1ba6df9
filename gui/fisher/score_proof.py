"""The averages of the score, its square and the curvature, as signed areas."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.score_proof import ScoreProofPicture
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.light import light_box, light_line
from lectern.gui.slide.panel import Panel

ScoreRun = RunFrame[object, ScoreProofPicture]
GAINED, LOST = colours.Q, colours.P


class IntegrandsPanel(Panel[object, ScoreProofPicture]):
    fixed_title = "Averages as areas"

    def note(self, run: ScoreRun) -> str:
        return f"derivatives along {run.picture.symbol}"

    def numbers(self, run: ScoreRun) -> dict[str, Floats]:
        return {"x": run.picture.x, **run.picture.integrands._asdict()}

    def paint(self, canvas: Canvas, area: QRectF, run: ScoreRun) -> None:
        picture, lit, half = run.picture, run.caption.lit, area.height() / 2
        upper, lower = area.adjusted(0, 0, 0, -half), area.adjusted(0, half, 0, 0)
        x, at = picture.x, picture.integrands

        def plot(place: QRectF, which: int, label: str, *curves: Floats) -> Axes:
            fit = [(x, each) for each in (*curves, 0 * x)]
            extent, across = picture.extents[which], "" if place is upper else "x"
            return Axes(canvas, place, extent, across, label, whole_x=picture.discrete, fit=fit)

        if "spread" in picture.so_far:
            _second(plot(area, 3, "", at.square, at.curvature), picture, lit)
            return
        _nudge(plot(upper, 0, "p", at.p, at.nudged), picture, lit)
        if "slope" in picture.so_far:
            _slope(plot(lower, 2, "p s", at.slope), picture, lit)
        else:
            axes = plot(lower, 1, "s", at.score)
            axes.horizontal(0, canvas.theme.muted, dashed=False)
            axes.line(x, at.score, canvas.theme.ink, 4)


def _nudge(axes: Axes, picture: ScoreProofPicture, lit: str) -> None:
    x, (p, nudged, *_) = picture.x, picture.integrands
    if lit == "moved":
        light_box(axes.canvas, axes.rect)
    _between(axes, x, p, nudged)
    axes.line(x, p, colours.P, 4)
    axes.line(x, nudged, colours.Q, 4)
    total = ": total 1" if "swap" in picture.so_far else ""
    right, top = axes.extent.right, axes.extent.top
    axes.label(right, top, f"at {picture.symbol}{total}", colours.P, size=24)
    words = f"at {picture.symbol} + {picture.nudge:g}{total}"
    axes.label(right, top, words, colours.Q, size=24)


def _slope(axes: Axes, picture: ScoreProofPicture, lit: str) -> None:
    x, slope = picture.x, picture.integrands.slope
    if lit == "slope":
        light_line(axes, x, slope)
    elif lit == "balance":
        light_box(axes.canvas, axes.rect)
    _between(axes, x, 0 * x, slope)
    axes.horizontal(0, axes.canvas.theme.muted, dashed=False)
    axes.line(x, slope, axes.canvas.theme.ink, 3)
    (gained, lost), peak, trough = picture.slope_areas, slope.argmax(), slope.argmin()
    axes.label(x[peak], slope[peak], f"gained {number(gained)}", GAINED, shift=(0, -20), size=24)
    axes.label(x[trough], slope[trough], f"lost {number(-lost)}", LOST, shift=(0, 20), size=24)


def _second(axes: Axes, picture: ScoreProofPicture, lit: str) -> None:
    x, (*_, square, curvature) = picture.x, picture.integrands
    shapes = [("square", square, colours.FISHER, "p s²")]
    if "quotient" in picture.so_far:
        shapes.append(("curvature", curvature, colours.CURVATURE, "−p ∇² log p"))
    for part, curve, colour, _ in shapes:
        if lit in (part, "both"):
            light_line(axes, x, curve)
        if lit != "difference":
            axes.band(x, 0, curve, colour, 0.22)
    axes.horizontal(0, axes.canvas.theme.muted, dashed=False)
    notes = [(f"{name}: area {number(picture.fisher)}", colour) for _, _, colour, name in shapes]
    if lit == "difference":
        _between(axes, x, curvature, square)
        gained, lost = picture.bend_areas
        notes = [
            (f"∇²p above 0: {number(gained)}", GAINED),
            (f"∇²p below 0: {number(-lost)}", LOST),
        ]
    for _, curve, colour, _ in shapes:
        axes.line(x, curve, colour, 4.5)
    for words, colour in notes:
        axes.label(axes.extent.right, axes.extent.top, words, colour, size=24)


def _between(axes: Axes, x: Floats, before: Floats, after: Floats) -> None:
    axes.band(x, before, np.maximum(before, after), GAINED, 0.5)
    axes.band(x, before, np.minimum(before, after), LOST, 0.5)

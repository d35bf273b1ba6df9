"""The ellipse of equal KL among the contours of ℓ, and the gain round it."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.maths.budget import DEGREES
from lectern.engine.fisher.pictures.direction import PLOT, DirectionPicture
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.fisher.dragging import GripsPanel
from lectern.gui.fisher.light import light_line
from lectern.gui.fisher.marks import SQUARE, TURNS, handle
from lectern.gui.slide.panel import Key, Response

DirectionRun = RunFrame[object, DirectionPicture]


class BudgetPanel(GripsPanel[DirectionPicture]):
    fixed_title = "Steps from θ"
    hint = "Drag d round the ellipse. Drag the square to change the budget c."

    def note(self, run: DirectionRun) -> list[Key]:
        return [Key("contours of ℓ", colours.NEUTRAL)]

    def paint(self, canvas: Canvas, area: QRectF, run: DirectionRun) -> None:
        picture, theme, so_far = run.picture, canvas.theme, run.picture.so_far
        axes = Axes(canvas, area, picture.extent, *picture.symbols, equal=True, plot=PLOT)
        self.axes, self.grips, theta = axes, np.empty((2, 0)), picture.theta
        axes.group(_contours, picture.contours)
        if "ruler" in so_far and "third" not in so_far:
            _circle(axes, picture, run.caption.lit == "circle")
        if "ellipse" in so_far:
            self._ellipse(axes, picture, run.caption.lit)
        if "lagrange" not in so_far:
            _arrow(axes, theta, picture.uphill, "g = ∇ℓ", colours.PLAIN)
        axes.marker(theta[0], theta[1], theme.ink, theme.card, 20)
        _name(axes, theta, -picture.uphill, "θ")

    def _ellipse(self, axes: Axes, picture: DirectionPicture, lit: str) -> None:
        canvas, theta, so_far = axes.canvas, picture.theta, picture.so_far
        angle, (x, y) = float(canvas.glide("angle", picture.angle)), picture.ellipse
        tip = np.array([np.interp(angle, DEGREES, each) for each in (x, y)])
        parts = {
            "ellipse": [picture.ellipse.T],
            "contour": picture.own_contour,
            "normals": [np.array([tip, tip + picture.uphill])],
            "step": [np.array([theta, picture.star])],
        }
        for path in parts["contour" if so_far[-1] == "touch" else lit]:
            light_line(axes, *path.T)
        axes.polygon(x, y, colours.FISHER, 0.1)
        axes.line(x, y, colours.FISHER, 5)
        if "third" in so_far:
            axes.lines(picture.own_contour, colours.P, 4)
        axes.arrow(tuple(theta), tuple(tip), canvas.theme.ink, 4)
        if "lagrange" in so_far:
            axes.arrow(tuple(theta), tuple(picture.star), colours.FISHER, 6)
            axes.arrow(tuple(tip), tuple(tip + picture.uphill), colours.PLAIN, 5)
            _name(axes, tip + 0.8 * picture.uphill, -_across(picture.uphill), "g", colours.PLAIN)
            axes.arrow(tuple(tip), tuple(tip + picture.normal), colours.FISHER, 5)
            _name(axes, tip + 0.8 * picture.normal, _across(picture.normal), "I d", colours.FISHER)
            middle = (theta + picture.star) / 2
            _name(axes, middle, _across(picture.star - theta), "d*", colours.FISHER)
        else:
            _name(axes, tip, _across(tip - theta), "d")
        self.grips = np.transpose([tip, picture.grip])
        handle(axes, picture.grip[0], picture.grip[1], colours.FISHER, SQUARE)
        handle(axes, tip[0], tip[1], canvas.theme.ink)
        _name(axes, picture.grip, picture.grip - theta, "KL ≈ c", colours.FISHER)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("widen" if grip else "point", (x, y))


def _contours(axes: Axes, contours: tuple[Floats, ...]) -> None:
    axes.lines(contours, axes.canvas.theme.rule, 2)


def _circle(axes: Axes, picture: DirectionPicture, lit: bool) -> None:
    x, y = picture.circle
    if lit:
        light_line(axes, x, y)
    axes.line(x, y, colours.KL, 4 if lit else 3, dashed=not lit)
    for end in (picture.circle_kl.argmin(), picture.circle_kl.argmax()) if lit else ():
        words = f"KL {number(picture.circle_kl[end], 4)}"
        _arrow(axes, picture.theta, picture.circle[:, end] - picture.theta, words, colours.KL)


def _arrow(axes: Axes, tail: Floats, along: Floats, words: str, colour: str) -> None:
    axes.arrow(tuple(tail), tuple(tail + along), colour, 5)
    _name(axes, tail + along, along, words, colour)


def _name(axes: Axes, at: Floats, towards: Floats, words: str, colour: str = "") -> None:
    """Just clear of a point, in this direction."""
    right, up = (towards / np.hypot(*towards)).tolist()
    shift = right * (28 + text_width(words, 24, True) / 2), -34 * up
    axes.label(at[0], at[1], words, colour, "centre", shift=shift, size=24)


def _across(along: Floats) -> Floats:
    return np.array([along[1], -along[0]])


class GainPanel(GripsPanel[DirectionPicture]):
    fixed_note = "in nats; 0° is along g"
    hint = "Drag d along the curve."
    share = 0.62

    def title(self, run: DirectionRun) -> str:
        ruler = run.picture.so_far[-1] == "ruler"
        return "KL round the circle" if ruler else "Gain in ℓ round the ellipse"

    def numbers(self, run: DirectionRun) -> dict[str, Floats]:
        picture = run.picture
        return {"degrees": DEGREES, "gain": picture.gains, "KL on the circle": picture.circle_kl}

    def paint(self, canvas: Canvas, area: QRectF, run: DirectionRun) -> None:
        picture, self.grips = run.picture, np.empty((2, 0))
        ruler = picture.so_far[-1] == "ruler"
        curves = [picture.circle_kl] if ruler else [picture.gains, picture.linear_gains]
        low, high = min(0, np.min(curves)), np.max(curves)
        extent = Extent(0, 360, 1.15 * low, high + 0.1 * (high - low))
        fit = [(DEGREES, each) for each in curves]
        self.axes = axes = Axes(canvas, area, extent, x_ticks=TURNS, fit=fit)
        if ruler:
            axes.line(DEGREES, picture.circle_kl, colours.KL, 4)
        elif "ellipse" in picture.so_far:
            angle, walked = canvas.glide("angles", [picture.angle, picture.walked]).tolist()
            axes.horizontal(0, canvas.theme.rule, dashed=False)
            known = walked >= DEGREES
            axes.line(DEGREES[known], picture.gains[known], colours.P, 4.5)
            if "linear" in picture.so_far:
                axes.line(DEGREES, picture.linear_gains, colours.PLAIN, 3, dashed=True)
                x, y = DEGREES[90], picture.linear_gains[90]
                axes.label(x, y, "gᵀd", colours.PLAIN, shift=(-20, -26), size=22)
            gain = float(np.interp(angle, DEGREES, picture.gains))
            self.grips = np.array([[angle], [gain]])
            handle(axes, angle, gain, canvas.theme.ink)
            shift = 0, 34 if gain > (low + high) / 2 else -34
            words = number(picture.gain, 4)
            axes.label(angle, gain, words, colours.P, "centre", shift=shift, size=22)

    def moved(self, grip: int, x: float, y: float) -> Response:
        return Edit("turn", (x,))

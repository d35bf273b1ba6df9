"""KL against the shift, and the handles on θ and d."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.demos.shift import PLOT
from lectern.engine.fisher.pictures.shift import Curves, ShiftPicture
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number, to_resolution
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.dragging import DragPanel
from lectern.gui.fisher.marks import SQUARE, handle, plane_axes
from lectern.gui.slide.panel import Key, Pointer, Response

ShiftRun = RunFrame[object, ShiftPicture]


class ShiftPanel(DragPanel[ShiftPicture]):
    fixed_title = "KL against the shift"
    hint = "Drag along the plot to set the size of d."
    share = 1.25

    def note(self, run: ShiftRun) -> list[Key]:
        keys = [Key("exact KL", colours.KL), Key("½ dᵀI(θ)d", colours.FISHER, dashed=True)]
        reverse = Key("reverse", colours.REVERSE)
        return keys if run.picture.curves.reverse is None else [*keys, reverse]

    def numbers(self, run: ShiftRun) -> Columns:
        return side_by_side("size of d", run.picture.curves.exactly)

    def paint(self, canvas: Canvas, area: QRectF, run: ShiftRun) -> None:
        picture, curves, log = run.picture, run.picture.curves, run.picture.curves.log
        view = Extent(*canvas.glide(f"view {log}", curves.extent).tolist())
        self.axes = axes = Axes(
            canvas, area, view, "size of d", picture.unit, log_x=log, log_y=log, plot=PLOT
        )
        if view == curves.extent:
            axes.group(_curves, curves)
        else:
            _curves(axes, curves)
        if curves.closer and not axes.zoomed:
            axes.box(curves.closer, edge=canvas.theme.muted)
            top = curves.closer.top
            axes.label(0, top, "next", canvas.theme.muted, "centre", shift=(0, 18), size=19)
        self._regions(picture)
        if not log or picture.size > 0:
            self._marks(canvas, picture)
        if log and curves.gap.size and picture.slope is not None:
            x, y = curves.gap[:, curves.gap.shape[1] // 5]
            words = f"gap: slope {number(picture.slope, 2)}"
            axes.label(x, y, words, colours.PLAIN, shift=(24, 18), size=24)
        if log and curves.quadratic.size:
            x, y = curves.quadratic[:, curves.quadratic.shape[1] // 4]
            axes.label(x, y, "slope 2", colours.FISHER, "right", shift=(-6, -28), size=24)

    def _regions(self, picture: ShiftPicture) -> None:
        axes, curves = self.axes, picture.curves
        left, right, _, top = axes.extent
        words = "exact for every d" if picture.exact else "within 10%"
        low, high = max(curves.trusted[0], left), min(curves.trusted[1], right)
        if low < high:
            x = axes.data((axes.point(low, top) + axes.point(high, top)) / 2)[0]
            axes.label(x, top, words, colours.FISHER, "centre", shift=(0, 18), size=22)
        for low, high in ((left, curves.room[0]), (curves.room[1], right)):
            shade = axes.area(Extent(low, high, *axes.extent[2:])) & axes.rect
            if low < high and shade.width() > 110:
                x, y, muted = shade.center().x(), shade.bottom() - 24, axes.canvas.theme.muted
                axes.canvas.text(x, y, "out of range", muted, 20, "centre", room=shade.width() - 8)

    def _marks(self, canvas: Canvas, picture: ShiftPicture) -> None:
        axes, (_, _, bottom, top) = self.axes, self.axes.extent
        values = picture.kl, picture.quadratic, picture.gap
        most = 1e3 * top if axes.zoomed else picture.curves.extent.top
        held = [min(value, most) for value in values]
        x, kl, quadratic, gap = canvas.glide("marks", [picture.size, *held])
        defined = not math.isnan(picture.kl)
        axes.line([x, x], [bottom, max(quadratic, kl)], canvas.theme.muted, 2, dashed=True)
        if picture.curves.log:
            axes.marker(x, gap, colours.PLAIN, canvas.theme.card, 20)
        elif defined:
            axes.line([x, x], [kl, quadratic], colours.PLAIN, 6)
        axes.marker(x, quadratic, colours.FISHER, canvas.theme.card, 21, SQUARE)
        axes.marker(x, kl, colours.KL, canvas.theme.card, 22)
        handle(axes, x, bottom, colours.Q)
        if picture.curves.log or not picture.size or not axes.shows(x, bottom):
            return
        # Labels go inside the bowl for the upper curve, and outside it for the lower. Near the
        # bowl's foot there is no room for that, so both stand above it.
        highest = axes.point(x, np.fmax(kl, quadratic))
        cramped = not axes.zoomed and highest.y() > axes.rect.bottom() - 70
        for y, other, name, value, colour in (
            (kl, quadratic, "KL", picture.kl, colours.KL),
            (quadratic, kl, "quadratic", picture.quadratic, colours.FISHER),
        ):
            upper = y > other or (y == other and name == "KL") or not defined
            words = f"{name} {to_resolution(value, picture.curves.extent.height / 300)}"
            rise = -22 if upper else 30
            if cramped:
                shift = 0, -150 if upper else -115
                axes.label(0, bottom, words, colour, "centre", shift=shift, size=23)
            elif (x > 0) != upper:
                axes.label(x, y, words, colour, "left", shift=(18, rise), size=23)
            else:
                axes.label(x, y, words, colour, "right", shift=(-18, rise), size=23)

    def on_handle(self, at: QPointF, run: ShiftRun) -> bool:
        return abs(at.x() - self.axes.point(run.picture.size, 0).x()) < 22

    def moved(self, pointer: Pointer, run: ShiftRun) -> Response:
        return Edit("size d", self.axes.data(pointer.at)[:1])


class HandlesPanel(DragPanel[ShiftPicture]):
    fixed_title = "Drag θ, or the tip of d"
    hint = "Drag θ, or the tip of d."
    share = 1.15
    _holds_theta = False

    def note(self, run: ShiftRun) -> str:
        return run.picture.where

    def numbers(self, run: ShiftRun) -> Columns:
        return side_by_side("θ", {"Fisher information": run.picture.information})

    def paint(self, canvas: Canvas, area: QRectF, run: ShiftRun) -> None:
        picture = run.picture
        self.axes = axes = plane_axes(canvas, area, picture.plane, equal=False)
        tail, tip = _tail(picture), canvas.glide("tip", picture.theta + picture.d)
        if picture.information is None:
            _line(axes, picture.ends, canvas.theme.rule, 2.5, dashed=True)
            head = float(tip[0]), float(tip[1])
        else:
            _line(axes, picture.information, colours.FISHER, 4)
            head = float(tip[0]), tail[1]
        axes.line([tail[0], head[0]], [tail[1], head[1]], canvas.theme.ink, 4)
        side = 1 if head[0] >= tail[0] else -1
        for at, words, colour, way in (
            (tail, "θ", colours.P, -side),
            (head, "θ + d", colours.Q, side),
        ):
            axes.label(*at, words, colour, "left" if way > 0 else "right", shift=(20 * way, -26))
        handle(axes, *head, colours.Q)
        handle(axes, *tail, colours.P)

    def press(self, pointer: Pointer, run: ShiftRun) -> Response:
        self._holds_theta = self.axes.nearest(pointer.at, *_tail(run.picture), 18) is not None
        response = super().press(pointer, run)
        return None if self._holds_theta else response

    def on_handle(self, at: QPointF, run: ShiftRun) -> bool:
        tail, tip = _tail(run.picture), (run.picture.theta + run.picture.d).tolist()
        x, y = (*tip, tail[1])[:2]
        return self.axes.nearest(at, [tail[0], x], [tail[1], y]) is not None

    def moved(self, pointer: Pointer, run: ShiftRun) -> Response:
        return Edit("move θ" if self._holds_theta else "aim d", self.axes.data(pointer.at))


def _curves(axes: Axes, curves: Curves) -> None:
    log = curves.log
    left, right, bottom, top = axes.extent
    axes.box(Extent(*curves.trusted, bottom, top), colours.FISHER, alpha=0.13)
    for low, high in ((left, curves.room[0]), (curves.room[1], right)):
        if low < high:
            axes.box(Extent(low, high, bottom, top), axes.canvas.theme.faint)
    if log:
        _line(axes, curves.gap, colours.PLAIN, 5)
    else:
        axes.polygon(curves.gap[0], curves.gap[1], colours.PLAIN, 0.12)
    if curves.reverse is not None:
        _line(axes, curves.reverse, colours.REVERSE, 4)
    _line(axes, curves.kl, colours.KL, 6)
    _line(axes, curves.quadratic, colours.FISHER, 4.5, dashed=True)


def _tail(picture: ShiftPicture) -> tuple[float, float]:
    """Where θ is drawn: in the plane, or with one parameter on the curve of I(θ)."""
    height = picture.theta[1] if picture.information is None else picture.fisher[0, 0]
    return float(picture.theta[0]), float(height)


def _line(axes: Axes, xy: Floats, colour: str, width: float, dashed: bool = False) -> None:
    axes.line(xy[0], xy[1], colour, width, dashed=dashed)

"""The contour of KL round θ, the Fisher ellipse, and how far the two are from agreeing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.shape import TRIP, ShapePicture
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.dragging import DragPanel
from lectern.gui.fisher.marks import TURNS, handle, plane_axes
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

ShapeRun = RunFrame[object, ShapePicture]


class ShapePanel(DragPanel[ShapePicture]):
    fixed_title = "Parameter space"
    hint = "Click or drag θ. Drag elsewhere to pull the contour there, which sets c."
    share = 1.15
    _holds_theta = False
    _whole: Axes  # magnifying leaves θ where it is on screen, so θ is dragged on these
    _pressed: Axes  # c sets the magnification, so it is dragged on the axes of the press

    def note(self, run: ShapeRun) -> list[Key]:
        picture = run.picture
        keys = [Key(f"KL = {picture.c:.3g}", colours.KL)] if picture.contour else []
        if picture.field and picture.enlarged > 1:
            return [Key(f"ellipses, drawn {picture.enlarged}× too large", colours.FISHER)]
        if not picture.elliptical:
            return [Key("circle", colours.NEUTRAL, dashed=True), *keys]
        return [*keys, Key("ellipse", colours.FISHER, dashed=True)]

    def paint(self, canvas: Canvas, area: QRectF, run: ShapeRun) -> None:
        picture, (x, y) = run.picture, run.picture.theta
        view = Extent(*canvas.glide("view", picture.plane.extent).tolist())
        self.axes = axes = plane_axes(canvas, area, replace(picture.plane, extent=view))
        self._whole = Axes(canvas, axes.rect, picture.unmagnified, bare=True)
        if picture.field:
            if view == picture.plane.extent:
                axes.group(_field, picture.field)
            axes.marker(x, y, colours.P, size=12)
            return
        axes.lines(picture.contour, colours.KL, 5)
        ring = canvas.glide("ring", picture.ring)
        colour = colours.FISHER if picture.elliptical else colours.NEUTRAL
        axes.polygon(ring[0], ring[1], colour, 0.1)
        axes.line(ring[0], ring[1], colour, 4, dashed=True)
        ends = canvas.glide("ends", picture.extremes).T
        for end, colour in zip(ends, colours.EXTREMES, strict=False):
            axes.marker(end[0], end[1], colour, canvas.theme.card, 20)
        handle(axes, x, y, colours.P)

    def press(self, pointer: Pointer, run: ShapeRun) -> Response:
        x, y = run.picture.theta
        self._holds_theta = self.axes.nearest(pointer.at, x, y, 18) is not None
        self._pressed = self.axes
        super().press(pointer, run)
        return None

    def on_handle(self, at: QPointF, run: ShapeRun) -> bool:
        picture = run.picture
        x, y = np.column_stack([picture.theta, picture.ring, *(c.T for c in picture.contour)])
        return self.axes.nearest(at, x, y) is not None

    def click(self, pointer: Pointer, run: ShapeRun) -> Response:
        return Edit("move θ", self._whole.data(pointer.at)) if self.grabs(pointer.at, run) else None

    def moved(self, pointer: Pointer, run: ShapeRun) -> Response:
        if self._holds_theta:
            return Edit("move θ", self._whole.data(pointer.at))
        return Edit("set c", self._pressed.data(pointer.at))


class RoundTripPanel(Panel[object, ShapePicture]):
    fixed_note = "as a multiple of c"

    def title(self, run: ShapeRun) -> str:
        return f"Exact KL round the {'ellipse' if run.picture.elliptical else 'circle'}"

    def numbers(self, run: ShapeRun) -> Columns:
        return side_by_side("degrees", {"KL / c": run.picture.round_trip})

    def paint(self, canvas: Canvas, area: QRectF, run: ShapeRun) -> None:
        picture = run.picture
        multiples = tuple((n, {0: "0", 1: "c"}.get(n, f"{n}c")) for n in range(4))
        across, up = (TURNS, multiples) if picture.trip_extent.width == 360 else (None, None)
        axes = Axes(canvas, area, picture.trip_extent, x_ticks=across, y_ticks=up, plot=TRIP)
        axes.horizontal(1, colours.FISHER, 3.5)
        x, y = canvas.glide("trip", picture.round_trip)
        axes.line(x, y, colours.KL, 4.5)
        ends = canvas.glide("ends", picture.extremes_on_trip).T
        for (x, y), colour in zip(ends, colours.EXTREMES, strict=False):
            axes.marker(x, min(y, 3), colour, canvas.theme.card, 20)


def _field(axes: Axes, outlines: Sequence[Floats]) -> None:
    for outline in outlines:
        axes.polygon(outline[:, 0], outline[:, 1], colours.FISHER, 0.14)
    axes.lines(outlines, colours.FISHER, 2.5)

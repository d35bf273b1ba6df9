"""The contour of KL round θ, the Fisher ellipse, and how far the two are from agreeing."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.shape import ShapePicture
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.marks import handle, plane_axes
from lectern.gui.fisher.shared import DragPanel
from lectern.gui.slide.panel import Key, Panel, Pointer, Response

ShapeRun = RunFrame[object, ShapePicture]


class ShapePanel(DragPanel[ShapePicture]):
    hint = "Click or drag θ. Drag elsewhere to pull the contour there, which sets c."
    share = 1.15
    _holds_theta = False
    _whole: Axes  # magnifying leaves θ where it is on screen, so θ is dragged on these

    def title(self, run: ShapeRun) -> str:
        return "Parameter space"

    def note(self, run: ShapeRun) -> list[Key]:
        picture = run.picture
        keys = [Key(f"KL = {picture.c:.3g}", colours.KL)] if picture.contour else []
        if not picture.elliptical:
            return [Key("circle", colours.NEUTRAL, dashed=True), *keys]
        return [*keys, Key("ellipse", colours.FISHER, dashed=True)]

    def paint(self, canvas: Canvas, area: QRectF, run: ShapeRun) -> None:
        picture, extent = run.picture, run.picture.plane.extent
        view = Extent(*canvas.glide("view", picture.view).tolist())
        self.axes = axes = plane_axes(canvas, area, replace(picture.plane, extent=view))
        self._whole = Axes(canvas, axes.rect, extent, bare=True)
        if picture.field and view == extent:
            axes.group(_field, picture.field)
        axes.lines(picture.contour, colours.KL, 3 if picture.field else 5)
        x, y = canvas.glide("ring", picture.ring)
        colour = colours.FISHER if picture.elliptical else colours.NEUTRAL
        axes.polygon(x, y, colour, 0.1)
        axes.line(x, y, colour, 2.5 if picture.field else 4, dashed=not picture.field)
        if not picture.field:
            for (x, y), colour in zip(
                canvas.glide("ends", picture.extremes).T, colours.EXTREMES, strict=False
            ):
                axes.marker(x, y, colour, canvas.theme.card, 20)
            handle(axes, picture.theta[0], picture.theta[1], colours.P)
        axes.marker(picture.theta[0], picture.theta[1], colours.P, size=12)

    def press(self, pointer: Pointer, run: ShapeRun) -> Response:
        x, y = run.picture.theta
        self._holds_theta = self.axes.nearest(pointer.at, x, y, 18) is not None
        return None

    def click(self, pointer: Pointer, run: ShapeRun) -> Response:
        return Edit("move θ", self._whole.data(pointer.at)) if self.grabs(pointer.at, run) else None

    def moved(self, pointer: Pointer, run: ShapeRun) -> Response:
        if self._holds_theta:
            return Edit("move θ", self._whole.data(pointer.at))
        return Edit("set c", self.axes.data(pointer.at))


class RoundTripPanel(Panel[object, ShapePicture]):
    def title(self, run: ShapeRun) -> str:
        return f"Exact KL round the {'ellipse' if run.picture.elliptical else 'circle'}"

    def note(self, run: ShapeRun) -> str:
        return "as a multiple of c"

    def numbers(self, run: ShapeRun) -> Columns:
        return side_by_side("degrees", {"KL / c": run.picture.round_trip})

    def paint(self, canvas: Canvas, area: QRectF, run: ShapeRun) -> None:
        picture = run.picture
        turns = tuple((angle, f"{angle}°") for angle in range(0, 361, 90))
        multiples = tuple((n, {0: "0", 1: "c"}.get(n, f"{n}c")) for n in range(5))
        axes = Axes(canvas, area, Extent(0, 360, 0, 4), x_ticks=turns, y_ticks=multiples)
        axes.horizontal(1, colours.FISHER, 3.5)
        x, y = canvas.glide("trip", picture.round_trip)
        axes.line(x, y, colours.KL, 4.5)
        for (x, y), colour in zip(
            canvas.glide("ends", picture.extremes_on_trip).T, colours.EXTREMES, strict=False
        ):
            axes.marker(x, min(y, 4), colour, canvas.theme.card, 20)


def _field(axes: Axes, outlines: Sequence[Floats]) -> None:
    for outline in outlines:
        axes.polygon(outline[:, 0], outline[:, 1], colours.FISHER, 0.14)
    axes.lines(outlines, colours.FISHER, 2.5)

"""Close looks at the output layer: its sigmoid, its K maps, and the plane as it sees it."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.plane import Plane
from lectern.engine.network.pictures.sandbox import SandboxPicture
from lectern.engine.network.pictures.unit import UnitPicture
from lectern.engine.network.pictures.warp import WarpPicture, grid_lines
from lectern.engine.network.settings.lessons import WarpSettings
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.engine.plots.colours import rgb_of
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import NetworkRun, PlanePanel, class_keys, dot_size
from lectern.gui.slide.panel import Key, Panel, Response

UnitRun = RunFrame[NetworkSettings, UnitPicture]
WarpRun = RunFrame[WarpSettings, WarpPicture]


class SigmoidPanel(Panel[NetworkSettings, UnitPicture]):
    share = 1.9

    def title(self, run: UnitRun) -> str:
        return "The sigmoid g(z)"

    def numbers(self, run: UnitRun) -> dict[str, Floats]:
        return dict(zip(("z", "g(z)"), run.picture.sigmoid, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: UnitRun) -> None:
        picture, theme = run.picture, canvas.theme
        extent, ticks = picture.on_curve.extent, ((0, "0"), (0.5, "½"), (1, "1"))
        axes = Axes(canvas, area, extent, "z", grid=True, y_ticks=ticks)
        axes.vertical(0, theme.rule, dashed=False)
        x, y = picture.sigmoid
        axes.line(x, y, theme.ink if picture.pieces > 3 else theme.rule, 4)
        if picture.pieces > 4:
            axes.dots(picture.on_curve, 15)
        if picture.pieces > 2:
            z, h = picture.circled
            up = canvas.glide("h", h if picture.pieces > 3 else extent.bottom).item()
            axes.line([z, z], [extent.bottom, up], theme.accent, 3, dashed=True)
            axes.label(z, extent.bottom, f"z = {number(z)}", theme.accent, shift=(26, -18))
            if picture.pieces > 3:
                axes.line([extent.left, z], [up, up], theme.accent, 3, dashed=True)
                axes.label(extent.left, up, f"h = {number(h)}", theme.accent)
            axes.marker(z, up, edge=theme.ink, size=28)


class OutputsPanel(Panel[NetworkSettings, SandboxPicture]):
    hint = "Hover over an output to see it large."
    share = 1.55

    def __init__(self) -> None:
        self.tiles: list[QRectF] = []

    def title(self, run: NetworkRun) -> str:
        return "Each class against the rest"

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        plane, maps = run.picture.plane, run.picture.diagram.maps[-1]
        keys = class_keys(plane.classes)[-len(maps) :]

        def side(rows: int) -> float:
            return min(area.width() / math.ceil(len(maps) / rows) - 12, area.height() / rows - 34)

        rows = max((1, 2, 3), key=side)
        columns, size, self.tiles = math.ceil(len(maps) / rows), side(rows), []
        grey, dots = rgb_of(canvas.theme.rule), plane.training
        for index, (pixels, key) in enumerate(zip(maps, keys, strict=True)):
            row, column = divmod(index, columns)
            x = area.left() + area.width() * (column + 0.5) / columns
            top = area.center().y() + (row - rows / 2) * (size + 34) + 3
            self.tiles.append(QRectF(x - size / 2, top, size, size))
            axes = Axes(canvas, self.tiles[-1], plane.extent, bare=True)
            axes.image((pixels * [1, 1, 1, 0.45]).astype(np.uint8))
            if dots.image is None and dots.shapes is not None:
                colours = np.where((dots.shapes == key.shape)[:, None], dots.colours, grey)
                axes.dots(replace(dots, colours=colours.astype(np.uint8)), 7, f"dots {index}")
            canvas.box(axes.rect, edge=key.colour, width=3, radius=3)
            canvas.text(x, top + size + 17, key.words, align="centre", room=size)

    def hover(self, at: QPointF | None, run: NetworkRun) -> Response:
        under = [k for k, tile in enumerate(self.tiles) if at is not None and tile.contains(at)]
        return {"unit": (len(run.picture.diagram.thetas), *under) if under else ()}


class GridPanel(PlanePanel):
    def title(self, run: NetworkRun) -> str:
        return "The input plane"

    def paint_lines(self, axes: Axes, plane: Plane) -> None:
        ends = grid_lines(plane.whole)[..., [0, -1]]
        axes.lines(ends.swapaxes(1, 2), axes.canvas.theme.muted, 1.5)


class WarpPanel(Panel[WarpSettings, WarpPicture]):
    hint = "Slide Warp to 0 and back, to watch the plane bend."

    def title(self, run: WarpRun) -> str:
        share = run.settings.warp
        return "The last hidden layer" if share == 1 else "Warping" if share else "The input plane"

    def note(self, run: WarpRun) -> list[Key]:
        return class_keys(run.picture.plane.classes)

    def paint(self, canvas: Canvas, area: QRectF, run: WarpRun) -> None:
        warp, theme = run.picture.warp, canvas.theme
        ticks = None if run.settings.warp == 1 else ()
        axes = Axes(
            canvas, area, warp.extent, *warp.names, square=True, x_ticks=ticks, y_ticks=ticks
        )
        if warp.shading is not None:
            axes.image(warp.shading)
        axes.lines(warp.grid.swapaxes(1, 2), theme.muted, 1.5)
        axes.lines((curve.T for curve in warp.boundary), theme.ink, 4)
        axes.dots(warp.dots, dot_size(len(warp.dots.colours), axes.rect.width()))

"""The same grid, points and boundary twice: in the input plane, and in the last hidden layer."""

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.plane import MOST_RINGED, Plane
from lectern.engine.network.pictures.shading import UNIT_COLOURS
from lectern.engine.network.pictures.warp import WARP, WarpPicture, grid_lines
from lectern.engine.network.settings.lessons import WarpSettings
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import NetworkRun, PlanePanel
from lectern.gui.network.points import dot_size, paint_points, paint_rings
from lectern.gui.slide.panel import Key, Panel

WarpRun = RunFrame[WarpSettings, WarpPicture]
DIRECTIONS = Key("x₁ fixed", UNIT_COLOURS[0]), Key("x₂ fixed", UNIT_COLOURS[2])


def _paint_grid(axes: Axes, grid: Floats) -> None:
    for lines, key in zip(grid, DIRECTIONS, strict=True):
        axes.lines(lines.swapaxes(1, 2), key.colour, 3)


def _paint_straight_grid(axes: Axes, whole: Extent) -> None:
    _paint_grid(axes, grid_lines(whole, 2))


class GridPanel(PlanePanel):
    def title(self, run: NetworkRun) -> str:
        return "The input plane"

    def paint_lines(self, axes: Axes, plane: Plane) -> None:
        axes.group(_paint_straight_grid, plane.whole)


class WarpPanel(Panel[WarpSettings, WarpPicture]):
    hint = "Slide Warp to 0 and back, to watch the boundary straighten."
    axes: Axes

    def title(self, run: WarpRun) -> str:
        share = run.settings.warp
        return "The last hidden layer" if share == 1 else "Warping" if share else "The input plane"

    def note(self, run: WarpRun) -> tuple[Key, ...]:
        return DIRECTIONS

    def paint(self, canvas: Canvas, area: QRectF, run: WarpRun) -> None:
        warp = run.picture.warp
        ticks = None if warp.has_units else ()
        self.axes = axes = Axes(
            canvas,
            area,
            warp.extent,
            *warp.names,
            square=True,
            x_ticks=ticks,
            y_ticks=ticks,
            plot=WARP,
        )
        if warp.shading is not None:
            axes.image(warp.shading)
        _paint_grid(axes, warp.grid)
        axes.lines((curve.T for curve in warp.boundary), canvas.theme.ink, 5)
        size = dot_size(len(warp.dots.colours), axes.rect.width())
        if warp.wrong.shape[1] <= MOST_RINGED:
            paint_rings(axes, warp.wrong, size)
        paint_points(axes, warp.dots, size)

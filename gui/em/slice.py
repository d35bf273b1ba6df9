"""The likelihood along one parameter, with the lower bound under it."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.steps import SLICE, ClimbPicture
from lectern.engine.em.settings import ClimbSettings
from lectern.engine.plots.extent import Extent
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ticks import round_step
from lectern.gui.em.curves import BOUND_COLOUR
from lectern.gui.slide.panel import Panel, Pointer, Response

ClimbRun = RunFrame[ClimbSettings, ClimbPicture]


class SlicePanel(Panel[ClimbSettings, ClimbPicture]):
    fixed_title = "A slice through one parameter"
    hint = "Drag sideways to move the mean."
    share = 1.3
    axes: Axes
    _held = False

    def note(self, run: ClimbRun) -> str:
        return "the others held fixed" if run.settings.others == "held" else "the others learnt too"

    def paint(self, canvas: Canvas, area: QRectF, run: ClimbRun) -> None:
        picture, theme = run.picture, canvas.theme
        x, heights = picture.likelihood
        label, zoomed = f"{picture.names[0]} of the mean μ₁", run.settings.zoom_of(SLICE)[2] > 1
        extent = _extent(picture, zoomed)
        self.axes = axes = Axes(canvas, area, extent, label, grid=True, plot=SLICE)
        heights = canvas.glide("likelihood", heights)
        here, level = canvas.glide("here", [picture.means[0, 0], picture.objective])
        if picture.bound is not None:
            across, bound = canvas.glide("bound", picture.bound)
            axes.band(across, axes.extent.bottom, bound, BOUND_COLOUR, 0.1)
            axes.line(across, bound, BOUND_COLOUR, 4.5)
        axes.line(x, heights, theme.accent, 5)
        for mean, objective in picture.visited.T:
            axes.marker(mean, objective, theme.card, theme.accent, 12)
        axes.line([here, here], [axes.extent.bottom, level], theme.muted, 2, dashed=True)
        axes.label(x[-1], heights[-1], "ℓ", theme.accent, "right", shift=(-50, 10), size=28)
        if picture.bound is not None and picture.bound_here is not None:
            peak, foot = picture.bound[0, picture.bound[1].argmax()], axes.extent.bottom
            axes.label(peak, foot, "bound B", BOUND_COLOUR, "centre", shift=(0, -30), size=24)
            self._draw_bound_here(run, here, float(canvas.glide("top", picture.bound_here)), level)
        axes.marker(here, level, theme.accent, theme.card, 22)

    def numbers(self, run: ClimbRun) -> Mapping[str, Floats]:
        (x, heights), bound = run.picture.likelihood, run.picture.bound
        below = {} if bound is None else {"bound": np.interp(x, bound[0], bound[1])}
        return {"mean 1 x": x, "objective": heights, **below}

    def press(self, pointer: Pointer, run: ClimbRun) -> Response:
        self._held = self.grabs(pointer.at, run)
        return None

    def drag(self, pointer: Pointer, run: ClimbRun) -> Response:
        to = self.axes.data(pointer.at)[0], float(run.picture.means[0, 1])
        return Edit("move", (0, *to)) if self._held else None

    def grabs(self, at: QPointF, run: ClimbRun) -> bool:
        here = self.axes.point(run.picture.means[0, 0], run.picture.objective)
        return not self.axes.zoomed or abs(at.x() - here.x()) <= 22

    def _draw_bound_here(self, run: ClimbRun, here: float, top: float, level: float) -> None:
        axes, theme = self.axes, self.axes.canvas.theme
        if run.state.phase == "E":
            axes.label(here, level, "B touches ℓ", theme.ink, "right", shift=(-18, -26), size=22)
        elif run.state.phase == "M":
            axes.line([here, here], [top, level], theme.ink, 4)
            axes.marker(here, top, BOUND_COLOUR, theme.card, 22)
            axes.label(here, top, "top of B", BOUND_COLOUR, "centre", shift=(0, 34), size=22)


def _extent(picture: ClimbPicture, zoomed: bool) -> Extent:
    x, heights = picture.likelihood
    levels = [heights.min(), heights.max()]
    if x[0] <= picture.means[0, 0] <= x[-1] or not zoomed:
        levels.append(picture.objective)
    if zoomed and picture.bound is not None:
        levels.append(picture.bound[1].max())
    low, high = min(levels), max(levels)
    step = round_step(max(high - low, abs(high) * 1e-9, 1e-9), 6)
    return Extent(x[0], x[-1], np.floor(low / step - 0.5) * step, np.ceil(high / step + 0.2) * step)

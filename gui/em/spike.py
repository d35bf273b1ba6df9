"""ℓ against one component's variance: a hill while it holds many points, a spike on one."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.collapse import SPIKE, VARIANCES, CollapsePicture
from lectern.engine.em.settings import EMSettings
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.slide.panel import Panel

CollapseRun = RunFrame[EMSettings, CollapsePicture]


class Spike(Panel[EMSettings, CollapsePicture]):
    fixed_note = "all else held"
    axes: Axes

    def title(self, run: CollapseRun) -> str:
        return f"ℓ as component {(run.other or run).picture.shrinking + 1} shrinks"

    def numbers(self, run: CollapseRun) -> Mapping[str, Floats]:
        return dict(zip(("variance", "objective"), (run.other or run).picture.spike, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: CollapseRun) -> None:
        theme, free = canvas.theme, run.other or run
        levels = [each.picture.objective for each in (free, run)]
        bottom = 10 * math.floor(min(levels) / 10) - 10
        whole = VARIANCES._replace(bottom=bottom, top=max(bottom + 50, max(levels) + 10))
        extent = whole.zoomed(run.settings.zoom_of(SPIKE), [free.picture.spike], log_x=True)
        label = "its least variance / spread²"
        self.axes = axes = Axes(canvas, area, extent, label, log_x=True, grid=True, plot=SPIKE)
        if not run.settings.floorless:
            floor = run.settings.floor
            axes.box(extent._replace(right=max(floor, extent.left)), theme.muted, alpha=0.08)
            axes.vertical(floor, theme.muted, 3)
            axes.label(floor, extent.top, "floor", theme.muted, "right", shift=(-12, 20), size=22)
        x, heights = free.picture.spike
        heights = canvas.glide("spike", heights.clip(min=extent.bottom - extent.height))
        axes.line(x, heights, theme.accent, 5)
        if (gain := free.picture.per_decade) is not None:
            last = next((i for i, y in enumerate(heights[:-8]) if y < extent.top), 0)
            tip = x[last], heights[last]
            axes.arrow((x[last + 8], heights[last + 8]), tip, theme.accent, 7)
            axes.label(*tip, "ℓ → ∞", theme.accent, shift=(56, -6), size=32)
            words = f"+{number(gain, 2)} for each tenfold fall"
            axes.label(extent.left, extent.bottom, words, theme.accent, shift=(16, -28), size=22)
        for each, colour, shape in ((run.other, theme.bad, 1), (run, theme.good, 0)):
            if each:
                at = each.picture.variance, each.picture.objective
                axes.marker(*at, colour, theme.card, 28 if shape else 22, shape)
                axes.label(*at, each.name, colour, "right", shift=(-20, 26), size=22)

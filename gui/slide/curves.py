"""A run's numbers against its steps: labelled directly, read by hovering, overlaid to compare."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.core.history import Span
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.ticks import round_step
from lectern.gui.slide.panel import P, Panel, S


class Series(NamedTuple):
    name: str  # one of the demo's curves
    label: str = ""
    colour: str = ""  # by default, the theme's accent
    dashed: bool = False


class CurvePanel(Panel[S, P]):
    """Subclasses give a title and `series`, and perhaps `note` or `y_range`."""

    hint = "Hover to read the curve. Scroll to zoom; G gives a log axis."
    x_label = ""
    first_span = 10.0  # the x-axis doubles from this, so that it mostly holds still
    from_zero = False
    log_y = False
    axes: Axes

    def series(self, run: RunFrame[S, P]) -> Sequence[Series]:
        return [Series(name) for name in run.history.names[1:2]]

    def reading(self, run: RunFrame[S, P], series: Series, step: int) -> str:
        """What hovering says of one step."""
        return number(run.history[series.name][step])

    def is_log(self, run: RunFrame[S, P]) -> bool:
        return self.log_y != getattr(run.settings, "log_curves", False)

    def numbers(self, run: RunFrame[S, P]) -> Mapping[str, Floats]:
        return run.history.columns

    def y_range(self, run: RunFrame[S, P], low: float, high: float) -> tuple[float, float]:
        """The linear axis, for values from `low` to `high`."""
        low = min(low, 0) if self.from_zero else low
        step = round_step(
            max(high - low, abs(high) * 1e-9) if high > low else abs(high) / 5 or 1, 4
        )
        bottom = math.floor(low / step) * step
        return bottom, max(math.ceil(high / step) * step, bottom + step)

    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[S, P]) -> None:
        drawn = self._drawn(canvas, run)
        log = self.is_log(run) and any(y.max() > 0 for *_, y in drawn)
        whole = self._extent(run, [(x, y) for *_, x, y in drawn], log)
        if (zoom := canvas.plots.zoom_of(canvas.plots.next_name()))[2] > 1:
            drawn = self._drawn(canvas, run, whole.zoomed(zoom)[:2])
        self.axes = axes = Axes(
            canvas,
            area,
            whole,
            self.x_label,
            log_y=log,
            whole_x=True,
            grid=True,
            fit=[(x, y) for *_, x, y in drawn],
        )
        for _, series, x, y in drawn:
            axes.line(x, y, series.colour, dashed=series.dashed and len(x) < 80)
            axes.marker(x[-1], y[-1], series.colour, size=13)
        if self.hovered is not None and axes.rect.contains(self.hovered):
            self._read_out(axes.data(self.hovered)[0], drawn)
            return
        labelled = sorted((each for each in drawn if each[1].label), key=lambda each: -each[3][-1])
        for rank, (_, series, x, y) in enumerate(labelled):
            self._label(series, x, y, lowest=0 < rank == len(labelled) - 1)

    def _label(self, series: Series, x: Floats, y: Floats, lowest: bool) -> None:
        """Above the curve's end, or below the lowest of several, and clear of its wiggles."""
        axes = self.axes
        across, down = axes.pixels(x, y)
        reach = axes.rect.right() - text_width(series.label, 19, True) - 14
        beside = y[(across > reach) & (abs(down - down[-1]) < 70)]
        below = lowest and down[-1] < axes.rect.bottom() - 40
        height = (beside.min if below else beside.max)(initial=y[-1])
        shift = 14, 22 if below else -22
        axes.label(x[-1], height, series.label, series.colour, shift=shift, size=19)

    def _drawn(
        self, canvas: Canvas, run: RunFrame[S, P], within: Span = (-math.inf, math.inf)
    ) -> list[tuple[RunFrame[S, P], Series, Floats, Floats]]:
        theme, drawn = canvas.theme, []
        for each in filter(None, (run.other, run)):
            # Two runs show their first curve each, or the panel would be a tangle.
            for series in self.series(each)[: 1 if run.other else None]:
                colour = theme.muted if each is run.other else series.colour or theme.accent
                named = series._replace(label=each.name or series.label, colour=colour)
                x, y = each.history.curve(series.name, within)
                if len(x):
                    drawn.append((each, named, x, y))
        return drawn

    def _extent(
        self, run: RunFrame[S, P], curves: list[tuple[Floats, Floats]], log: bool
    ) -> Extent:
        furthest, span = max((x.max() for x, _ in curves), default=0), self.first_span
        while span < furthest:
            span *= 2
        values = np.concatenate([y for _, y in curves] or [np.arange(2.0)])
        values = values[values > 0] if log else values
        low, high = np.clip([values.min(), values.max()], -1e300, 1e300).tolist()
        if log:
            power = math.floor(math.log10(max(low, 1e-17)))
            return Extent(0, span, 10.0**power, 10.0 ** max(math.ceil(math.log10(high)), power + 1))
        return Extent(0, span, *self.y_range(run, low, high))

    def _read_out(
        self, at: float, drawn: list[tuple[RunFrame[S, P], Series, Floats, Floats]]
    ) -> None:
        for run, series, _, _ in drawn:
            x, y = run.history.rows[:, 0], run.history[series.name]
            index = int(np.where(np.isfinite(y), abs(x - at), np.inf).argmin())
            name = f"{series.label} " if series.label else ""
            words = f"{name}{self.reading(run, series, index)} at {x[index]:g}"
            self.axes.marker(x[index], y[index], self.axes.canvas.theme.card, series.colour)
            self.axes.label(x[index], y[index], words, series.colour, size=19)

"""What a lesson's `draw` fills: a slide of panels, the main one first."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Unpack

import numpy as np

from ..arrays import Floats
from ..errors import LecternError
from ..plots.colours import checked, class_colour
from ..plots.controls import Readout
from ..plots.extent import Extent, round_span
from ..plots.pen import Span
from ..plots.plot import Context, Options, Plot
from ..plots.shapes import Key
from ..text.numbers import number
from .caption import Caption
from .history import History
from .settings import Settings

MOST_PANELS = 4
Columns = Mapping[str, Floats]


class Run(NamedTuple):
    """One run, at the step that is being drawn."""

    lesson: Any
    state: Any
    history: History
    caption: Caption
    name: str  # empty unless two runs are shown
    other: "Run | None"  # on the right-hand run: the one that it is compared with


class Series(NamedTuple):
    """A curve of one of the lesson's measures."""

    name: str
    label: str = ""
    colour: str = "accent"
    dashed: bool = False
    reading: Callable[[History, int], str] | None = None  # what hovering says of a step


class Derivation(NamedTuple):
    """The picture that shows the caption's `lines`."""


@dataclass(eq=False)
class Panel:
    """A card on the slide. Fill it by calling one of its methods, once."""

    run: Run
    title: str
    name: str  # under which a lecture keeps its zoom
    note: str | Sequence[Key]  # a reading or a legend, at the right of the title
    hint: str  # what the pointer can do here
    share: float  # its weight: in width as the main panel, and in height among the others
    numbers: Callable[[], Columns] = dict  # what is behind it, for saving as CSV
    picture: Any = None
    drawn_on: Plot | None = field(default=None, repr=False)

    def plot(
        self, x: Span | None = None, y: Span | None = None, **options: Unpack[Options]
    ) -> Plot:
        """A pair of axes to draw on."""
        name, run = self.name, self.run
        context = Context(
            (f"{name} {turn}" if turn > 1 else name for turn in count(1)),
            run.lesson.settings.zoom_of,
            lambda name: _point(name, run.state, run.lesson.settings),
            run.history.path,
        )
        self.drawn_on = Plot(context, name, x, y, options)
        self.picture = self.drawn_on.chart
        return self.drawn_on

    def diagram(self, x: Span = (0, 1), y: Span = (1, 0), **options: Unpack[Options]) -> Plot:
        """A plot with no axes, no zoom and no motion. By default y runs down from 0 to 1."""
        plain: Options = {"style": "diagram", "glides": False}
        return self.plot(x, y, **plain | options)

    def curve(
        self,
        *series: Series,
        xlabel: str = "",
        first_span: float = 10,
        log: bool = False,
        y_range: Callable[[float, float], Span] = round_span,
    ) -> Plot:
        """Measures against the steps so far, with the compared run's overlaid.

        The x-axis doubles from `first_span`. `y_range` gives the linear axis that holds the lowest
        and the highest value.
        """
        run, settings = self.run, self.run.lesson.settings
        shown = [(run.history, each) for each in series]
        if run.other:  # each run shows only its first, or the panel would be a tangle
            first = series[0]
            shown = [
                (run.other.history, first._replace(label=run.other.name, colour="muted")),
                (run.history, first._replace(label=run.name)),
            ]
        shown = [(history, each) for history, each in shown if history.curve(each.name)[0].size]
        curves = [history.curve(each.name) for history, each in shown]
        log = log != settings.log_curves and any(y.max() > 0 for _, y in curves)
        whole = _extent_of(curves, first_span, log, y_range)
        if (zoom := settings.zoom_of(self.name))[2] > 1:
            curves = [history.curve(each.name, whole.zoomed(zoom)[:2]) for history, each in shown]
        plot = self.plot(
            whole[:2], whole[2:], xlabel=xlabel, ylog=log, xwhole=True, grid=True, fit=curves
        )
        for (history, each), (x, y) in zip(shown, curves, strict=True):
            dashed = each.dashed and len(x) < 80
            plot.line(x, y, each.colour, dashed=dashed, label=each.label, key=None)
            plot.marker(x[-1], y[-1], each.colour, size=13, key=None)
            plot.chart.controls.append(_readout(history, each))
        self.hint = self.hint or "Hover to read the curve. Scroll to zoom; G gives a log axis."
        self.numbers = lambda: run.history.columns
        return plot

    def table(
        self, head: Sequence[object], rows: Sequence[Sequence[object]], lit: int | None = None
    ) -> Plot:
        """Words and numbers in equal columns, with the row `lit` highlighted.

        The plot that it returns has a unit for each cell, and the head lies above y = 0.
        """
        width = max(len(head), *map(len, rows), 1)
        plot = self.diagram((0, width), (max(len(rows), 4), -1))
        size = 28 if len(rows) <= 6 else 22
        if lit is not None:
            plot.box((0, width), (lit, lit + 1), "highlight", radius=6)
        plot.horizontal(0, "rule", dashed=False)
        for y, row in enumerate((head, *rows)):
            for x, cell in enumerate(row):
                words = number(float(cell)) if isinstance(cell, float | np.floating) else cell
                plot.text(x + 0.5, y - 0.5, words, "" if y else "muted", size, "centre", room=0.96)
        return plot

    def custom(self, picture: object) -> None:
        """Show what shapes cannot express, such as a network's diagram. See `gui.slide.panel`."""
        self.picture = picture


class Slide:
    """Its first panel is the largest, and the others stand beside it."""

    def __init__(self, run: Run) -> None:
        self.panels: list[Panel] = []
        self.history, self.caption, self.other = run.history, run.caption, run.other
        self._run = run

    def panel(
        self,
        title: str = "",
        name: str = "",
        *,
        note: str | Sequence[Key] = "",
        hint: str = "",
        share: float = 1,
    ) -> Panel:
        """The next panel. See `Panel` for what these mean."""
        if len(self.panels) == MOST_PANELS:
            raise LecternError(f"A slide has room for {MOST_PANELS} panels.")
        name = name or f"panel {len(self.panels) + 1}"
        self.panels.append(Panel(self._run, str(title), name, note, hint, share))
        return self.panels[-1]

    def plot(
        self,
        title: str = "",
        x: Span | None = None,
        y: Span | None = None,
        **options: Unpack[Options],
    ) -> Plot:
        """A panel with a pair of axes."""
        return self.panel(title, share=1 if self.panels else 1.5).plot(x, y, **options)

    def curve(self, *names: str, title: str = "", log: bool = False) -> Plot:
        """A panel of these measures against the step."""
        series = [Series(name) for name in names]
        if len(names) > 1:
            series = [Series(name, name, class_colour(i)) for i, name in enumerate(names)]
        note = f"{names[0]} = {number(self.history[names[0]][-1])}" if len(names) == 1 else ""
        panel = self.panel(title or f"{', '.join(names)} by step", note=note)
        return panel.curve(*series, first_span=max(self._run.lesson.steps, 1), log=log)

    def table(
        self,
        title: str,
        head: Sequence[object],
        rows: Sequence[Sequence[object]],
        lit: int | None = None,
    ) -> Plot:
        """A panel with a table."""
        return self.panel(title).table(head, rows, lit)

    def derivation(self) -> None:
        """A panel with the caption's lines, or with their aim until there are some."""
        self.panel("Derivation", "derivation").custom(Derivation())

    def finished(self) -> tuple[Panel, ...]:
        """The panels, once all is drawn."""
        if not self.panels:
            raise LecternError("`draw` drew nothing. Begin with slide.plot(title).")
        for panel in self.panels:
            if panel.picture is None:
                panel.diagram()
            if panel.drawn_on:
                panel.drawn_on.fit_axes()
        return tuple(self.panels)


def _point(name: str, state: object, settings: Settings) -> Floats:
    value: Any = getattr(state, name, getattr(settings, name, None))
    if np.shape(value) != (2,):
        raise LecternError(f"A handle needs a field of the state named {name!r}, with x and y.")
    return np.asarray(value, float)


def _extent_of(
    curves: Sequence[tuple[Floats, Floats]],
    span: float,
    log: bool,
    y_range: Callable[[float, float], Span],
) -> Extent:
    furthest = max((x.max() for x, _ in curves), default=0)
    span *= 2 ** max(math.ceil(math.log2(max(furthest, span) / span)), 0)
    values = np.concatenate([y for _, y in curves] or [np.arange(2.0)])
    values = values[values > 0] if log else values
    low, high = max(float(values.min()), -1e300), min(float(values.max()), 1e300)
    return Extent(0, span, *(round_span(low, high, log) if log else y_range(low, high)))


def _readout(history: History, series: Series) -> Readout:
    x, y = history.rows[:, 0], history[series.name]

    def words(step: int) -> str:
        value = series.reading(history, step) if series.reading else number(y[step])
        return f"{series.label} {value} at {x[step]:g}".lstrip()

    return Readout(x, y, checked(series.colour), words)

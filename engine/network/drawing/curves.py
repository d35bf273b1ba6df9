"""The cost against the epoch."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ...core.history import History
from ...core.slide import Panel, Series, Slide
from ...plots.extent import round_span
from ...plots.pen import Span
from ...text.numbers import number, percent

TEST_COLOUR = "red"


def cost_panel(slide: Slide, title: str = "", name: str = "cost") -> Panel:
    """A panel for the cost's curve, with the newest cost and accuracy as its note."""
    _, cost, accuracy, _, tested = slide.history.rows[-1].tolist()
    note = f"J = {number(cost)}   accuracy {percent(accuracy)}"
    note += "" if math.isnan(tested) else f", test {percent(tested)}"
    hint = "Hover to read the cost and the accuracy at any epoch."
    panel = slide.panel(title, name, note="" if slide.other else note, hint=hint)
    panel.title = title or f"Cost {panel.run.lesson.settings.symbols.J}"
    return panel


def from_zero(low: float, high: float) -> Span:
    return round_span(min(low, 0), high)


def draw_costs(
    panel: Panel,
    names: Sequence[str] = ("cost", "test cost"),
    log: bool = False,
    y_range: Callable[[float, float], Span] = from_zero,
) -> None:
    """Draw these measures, or only the first where there are no test points."""
    series = [Series(name, reading=partial(_reading, name)) for name in names]
    if len(series) > 1 and not math.isnan(panel.run.history["test cost"][-1]):
        train, test = series
        series = [train._replace(label="train"), test._replace(label="test", colour=TEST_COLOUR)]
    panel.curve(*series, first_span=62.5, log=log, y_range=y_range)


def _reading(name: str, history: History, step: int) -> str:
    accuracy = history[name.replace("cost", "accuracy")][step]
    return f"{number(history[name][step])}, {percent(accuracy)} right"

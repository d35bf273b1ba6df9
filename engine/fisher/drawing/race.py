"""How the natural and the plain gradient are drawn."""

import numpy as np

from ...arrays import Floats
from ...core.slide import Panel
from ...plots.pen import Span
from ...plots.shapes import CIRCLE, SQUARE, Key
from ...text.numbers import number
from .. import colours

METHODS = ("natural", colours.FISHER, CIRCLE), ("plain", colours.PLAIN, SQUARE)
METHOD_KEYS = tuple(Key(*method) for method in METHODS)


def draw_progress(panel: Panel, rows: Floats, last_move: float, y: Span, log: bool = False) -> None:
    """Each method's number against the move. The rows are the moves, then natural, then plain."""
    moves, *series = rows
    panel.numbers = lambda: dict(zip(("move", "natural", "plain"), rows, strict=True))
    fit = [(moves, each.clip(*y)) for each in series]
    plot = panel.plot(
        (0, last_move), y, xlabel="move", ylog=log, xwhole=True, grid=True, fit=fit, glides=False
    )
    if not len(moves):
        return
    bottom, top = plot.view[2:]
    near_foot = bottom * (top / bottom) ** 0.2 if log else bottom + 0.2 * (top - bottom)
    # The lower is named first, since a label that finds its place taken moves up.
    pairs = sorted(zip(series, METHODS, strict=True), key=lambda pair: pair[0][-1])
    for upper, (values, (name, colour, shape)) in enumerate(pairs):
        heights = values if plot.zoomed else np.clip(values, bottom, top)
        plot.line(moves, heights, colour, grows=True, key=name)
        if plot.view.width <= 20:
            plot.marker(moves[:-1], heights[:-1], colour, size=12, shape=shape)
        plot.marker(moves[-1], heights[-1], colour, shape=shape, key=name)
        down = -18 if upper else -22 if heights[-1] < near_foot else 18
        words = f"{name} {number(values[-1], 4)}"
        plot.label(moves[-1], heights[-1], words, colour, shift=(16, down), key=name)

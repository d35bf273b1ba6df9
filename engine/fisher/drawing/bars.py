"""Probabilities and amounts of information as bars: upright, or laid end to end."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.slide import Panel, Slide
from ...plots.controls import Edit
from ...plots.pen import Span
from ...plots.plot import Plot
from ...text.numbers import number
from .. import colours
from ..settings import OUTCOMES
from .axes import by_outcome

PITCH = 0.46  # between the two bars of one outcome


def is_narrow(panel: Panel) -> bool:
    """Whether the panel has less width than usual, because two runs share the slide."""
    return bool(panel.run.name)


def bar_plot(panel: Panel, outcomes: Sequence[str], y: Span) -> Plot:
    """A plot with these outcomes at x = 0, 1, 2, …"""
    return panel.plot((-0.5, len(outcomes) - 0.5), y, xticks=tuple(enumerate(outcomes)), grid=True)


def grouped_bars(
    plot: Plot, series: Sequence[tuple[str, Floats]], narrow: bool, size: int, decimals: int
) -> None:
    """One or two coloured bars for each outcome, under their values. ∞ is an arrow off the top."""
    view, room = plot.view, PITCH if len(series) > 1 else 1
    highest = view.top - 0.1 * view.height  # which leaves room for the value
    letters, pad = sum(len(values) for _, values in series) * (2 + decimals), 3
    if letters * size > (590 if narrow else 920):  # crowded
        size, decimals, pad = 18, 2, 0
    for which, (colour, values) in enumerate(series):
        for outcome, value in enumerate(values.tolist()):
            x, key = outcome + (which - (len(series) - 1) / 2) * PITCH, f"{which} {outcome}"
            if math.isnan(value):
                continue
            if math.isinf(value):
                height = highest
                plot.arrow((x, 0), (x, height), colour, 9, key=key)
            else:
                height = value if plot.zoomed else min(max(value, view.bottom), view.top)
                plot.box((x - 0.21, x + 0.21), (0, height), colour, key=key)
            words, y, above = number(value, decimals), max(height, 0), (0, -0.8 * size)
            plot.text(x, y, words, "", size, "centre", shift=above, room=room, pad=pad, key=key)
    plot.horizontal(0, dashed=False)


class Amount(NamedTuple):
    """One part of a row of totals."""

    label: str
    colour: str
    value: float  # may be ∞
    known: bool = True  # otherwise its step has not come, and it is a question


def draw_totals(slide: Slide, rows: Sequence[Sequence[Amount]], longest: float, unit: str) -> None:
    """A panel of rows of one or two amounts, end to end, to show that parts add up to a whole."""
    page = slide.panel("Totals", "totals", note=f"in {unit}").diagram(margin=(8, 0, 12, 6))
    # The rows are centred in the panel: they fill this, and as much again above it.
    lower_half = page.inset(style="diagram", area=(0, 0.5, 1, 1), max_height=65 * len(rows))
    values = np.array([each.value for amounts in rows for each in amounts])
    if np.isinf(values).any():  # ∞ must be the longest, even after another part
        longest = max(longest, 2.2 * values.max(initial=0, where=np.isfinite(values)))
    for row, amounts in enumerate(rows):
        area = 0, 2 * row / len(rows) - 1, 1, 2 * (row + 1) / len(rows) - 1
        margin, left = (0, 36, 0, 6), 0.0
        bar = lower_half.inset(
            style="diagram", area=area, margin=margin, max_height=54, glides=True
        )
        bar.box((0, 1), (0, 1), "back", radius=4, key=None)
        for index, (label, colour, value, known) in enumerate(amounts):
            right, key = min(left + value / longest, 1) if known else left, str(index)
            if known and math.isinf(value):
                bar.arrow((left, 0.5), (right, 0.5), colour, 10, key=key)
            else:
                bar.box((left, right), (0, 1), colour, key=key)
            words = f"{label} = {number(value) if known else '?'}"
            ink = colour if known else "muted"
            bar.text(left, 1, words, ink, 21, bold=known, shift=(0, -17), slides=True, key=key)
            left = right


def draw_strips(slide: Slide, p: Floats, q: Floats, names: Sequence[str] = OUTCOMES) -> None:
    """A panel with each table laid end to end, and a handle on every border."""
    hint = "Drag a border, to move probability between the outcomes on either side."
    panel = slide.panel("Probabilities", "strips", note="drag a border", hint=hint, share=0.42)
    panel.numbers = lambda: by_outcome({"P": p, "Q": q})
    rows = panel.diagram()
    for row, ((name, colour), table) in enumerate(zip(colours.TABLES, (p, q), strict=True)):
        area = 0, row / 2, 1, (row + 1) / 2
        strip = rows.inset(style="diagram", area=area, margin=(48, 3, 16, 5), glides=True)
        strip.text(0, 0.5, name, colour, 28, bold=True, shift=(-40, 0))
        for outcome, share, right in zip(names, table, np.cumsum(table), strict=False):
            strip.box((right - share, right), (0, 1), colour, alpha=0.3, pad=(-1, 0, -1, 0))
            value = number(share, 2 + (round(share, 3) != round(share, 2)))
            for words, bold, down in ((outcome, True, -13), (value, False, 13)):
                strip.text(right - share / 2, 0.5, words, align="centre", bold=bold,
                           shift=(0, down), room=share, pad=10, optional=True)  # fmt: skip
        for border, x in enumerate(np.cumsum(table)[:-1]):
            strip.box((x, x), (0.5, 0.5), colour, "card", radius=6, pad=(6, 16, 6, 16))
            strip.grip(x, np.nan, Edit("divide", (row, border)), reach=24)

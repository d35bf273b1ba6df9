"""The plot of KL and its quadratic against the size of d, on plain or on log–log axes."""

import math
from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel
from ....plots.extent import Extent, Zoom
from ....plots.plot import Plot
from ....plots.shapes import SQUARE
from ....text.numbers import number, to_resolution
from ... import colours
from ...drawing.axes import side_by_side
from ...maths.approximation import Line
from ...maths.geometry import quadratic

OVERHANG = 1.08  # the axis runs a little past the full shift


class Curves(NamedTuple):
    """Each is 2 × n, over the sizes of d that are in view."""

    whole: Extent  # the axes before any zoom
    kl: Floats
    quadratic: Floats
    reverse: Floats | None
    gap: Floats | None  # only on log axes


def whole_view(line: Line, nats: float, halvings: int) -> Extent:
    """The axes. Halving d quarters the quadratic, so that holds still while KL closes in on it."""
    family, end = line.family, line.span * OVERHANG
    example, shift = np.array(family.example), np.array(family.example_shift)
    usual_top = float(quadratic(family.fisher(example), shift))
    own_top = max(
        float(line.quadratic(np.array(end))),
        line.outwards.max(initial=0, where=np.isfinite(line.outwards)) / 4,
    )
    top = max(min(max(1.3 * usual_top, own_top / 4), own_top * 4), 1e-30) / nats
    return Extent(-end / 2**halvings, end / 2**halvings, 0.0, top / 4**halvings)


def plain_curves(line: Line, nats: float, zoom: Zoom, reverse: bool, halvings: int) -> Curves:
    whole = whole_view(line, nats, halvings)
    left, right = whole.zoomed(zoom)[:2]
    s = np.linspace(left, right, 121)
    if halvings:  # The view glides in from one twice as wide.
        s = np.union1d(s, np.linspace(2 * left, 2 * right, 61))
    # KL soars at an edge of the range, so the points crowd there.
    near_edges = np.outer(line.room, 1 - np.geomspace(1e-7, 0.03, 10)).ravel()
    s = np.union1d(s, near_edges[(s[0] < near_edges) & (near_edges < s[-1])])
    return Curves(
        whole._replace(top=5 * whole.top) if zoom[2] > 1 else whole,
        np.stack([s, line.kl(s) / nats]),
        np.stack([s, line.quadratic(s) / nats]),
        np.stack([s, line.reverse_kl(s) / nats]) if reverse else None,
        None,
    )


def log_curves(line: Line, nats: float, zoom: Zoom, reverse: bool) -> Curves:
    def curves_at(s: Floats) -> list[Floats]:
        half = line.quadratic(s) * (not line.flat)
        heights = line.kl(s), half, line.gaps_at(s), line.reverse_kl(s)
        return [np.stack([s, y / nats])[:, np.isfinite(y) & (y > 0)] for y in heights]

    curves = curves_at(s := line.sizes)
    powers = np.log10(np.hstack(curves[:3])[1])
    low, high = (powers.min(), powers.max()) if len(powers) else (-12, 0)
    whole = Extent(s[0], s[-1] * 1.3, 10.0 ** math.floor(low), 10.0 ** math.ceil(high + 0.5))
    if zoom[2] > 1:
        curves = curves_at(np.geomspace(*whole.zoomed(zoom, log_x=True, log_y=True)[:2], 61))
    kl, approximate, gap, backwards = curves
    return Curves(whole, kl, approximate, backwards if reverse else None, gap)


def draw_curves(panel: Panel, line: Line, curves: Curves, unit: str) -> Plot:
    """The curves, with the band in which they agree, and grey where θ + d is out of range."""
    whole, log = curves.whole, curves.gap is not None
    columns = {
        "KL": curves.kl,
        "quadratic": curves.quadratic,
        "gap": curves.gap,
        "reverse KL": curves.reverse,
    }
    panel.numbers = lambda: side_by_side("size of d", columns)
    highest = [[np.inf], [12 * whole.top]]  # where KL soars, it is cut off far above the plot
    kl, approximate = curves.kl.clip(max=highest), curves.quadratic.clip(max=highest)
    plot = panel.plot(
        whole[:2],
        whole[2:],
        xlabel="size of d",
        ylabel=unit,
        xlog=log,
        ylog=log,
        fit=() if log else (kl, approximate),
        view_glides=not log,
    )
    tall = 1e-3 * plot.view.bottom, highest[1][0]  # beyond the view, which may be gliding
    far = 3 * max(abs(whole.left), whole.right)
    with plot.group():
        plot.box(line.trusted, tall if log else (0, tall[1]), colours.FISHER, alpha=0.13)
        for low, high in ((-far, line.room[0]), (line.room[1], far)):
            if low < high:
                plot.box((low, high), tall if log else (0, tall[1]), "faint")
        if curves.gap is not None:
            plot.line(curves.gap[0], curves.gap[1], colours.PLAIN, 5)
        else:
            defined = ~np.isnan(kl[1])
            plot.band(kl[0, defined], kl[1, defined], approximate[1, defined], colours.PLAIN, 0.12)
        if curves.reverse is not None:
            x, y = curves.reverse.clip(max=highest)
            plot.line(x, y, colours.REVERSE, 4)
        plot.line(kl[0], kl[1], colours.KL, 6)
        plot.line(approximate[0], approximate[1], colours.FISHER, 4.5, dashed=True)
    return plot


def draw_marks(plot: Plot, line: Line, curves: Curves, size: float, nats: float) -> None:
    """Names the regions and the slopes, and marks both curves at this size of d."""
    (left, right, bottom, top), log = plot.view, curves.gap is not None
    low, high = max(line.trusted[0], left), min(line.trusted[1], right)
    if low < high:
        words = "exact for every d" if line.exact else "within 10%"
        middle = (low * high) ** 0.5 if log else (low + high) / 2
        plot.label(middle, top, words, colours.FISHER, "centre", shift=(0, 18), size=22, key=None)
    for low, high in ((left, min(line.room[0], right)), (max(line.room[1], left), right)):
        if low < high and not log:
            plot.text((low + high) / 2, bottom, "out of range", "muted", 20, "centre",
                      shift=(0, -24), room=high - low, optional=True, key=None)  # fmt: skip
    if not log or size > 0:
        _draw_size(plot, line, size, nats)
    if curves.gap is not None and curves.gap.size and line.slope is not None:
        x, y = curves.gap[:, curves.gap.shape[1] // 5]
        words = f"gap: slope {number(line.slope, 2)}"
        plot.label(x, y, words, colours.PLAIN, shift=(24, 18), size=24)
    if log and curves.quadratic.size:
        x, y = curves.quadratic[:, curves.quadratic.shape[1] // 4]
        plot.label(x, y, "slope 2", colours.FISHER, "right", shift=(-6, -28), size=24)


def _draw_size(plot: Plot, line: Line, x: float, nats: float) -> None:
    view, log = plot.view, plot.chart.x.log
    exact, approximate = (float(each(np.array(x))) / nats for each in (line.kl, line.quadratic))
    gap = 0.0 if line.exact else abs(exact - approximate)
    kl, half, gap = np.minimum([exact, approximate, gap], view.top * (1e3 if plot.zoomed else 1))
    plot.line([x, x], [view.bottom, np.fmax(kl, half)], "muted", 2, dashed=True)
    if log:
        plot.marker(x, gap, colours.PLAIN, "card", 20)
    else:
        plot.line([x, x], [kl, half], colours.PLAIN, 6)
    plot.marker(x, half, colours.FISHER, "card", 21, SQUARE)
    plot.marker(x, kl, colours.KL, "card", 22)
    plot.handle((x, view.bottom), colours.Q)
    if log or not x or not view.left <= x <= view.right:
        return
    # Labels go inside the bowl for the upper curve, and outside it for the lower. Near the
    # bowl's foot there is no room for that, so both stand above it.
    cramped = not plot.zoomed and np.fmax(kl, half) < view.top / 8
    for name, value, y, upper, colour in (
        ("KL", exact, kl, not kl < half, colours.KL),
        ("quadratic", approximate, half, not half <= kl, colours.FISHER),
    ):
        words = f"{name} {to_resolution(value, min(view.height / 300, value / 30))}"
        down = -22 if upper else 30
        if cramped:
            plot.label(0, 0, words, colour, "centre", shift=(0, -150 if upper else -115), size=23)
        elif (x > 0) != upper:
            plot.label(x, y, words, colour, "left", shift=(18, down), size=23)
        else:
            plot.label(x, y, words, colour, "right", shift=(-18, down), size=23)

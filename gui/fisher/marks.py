"""What several of this tab's panels draw: planes of parameters, handles, paths and bars."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Floats
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.landscape import Landscape, Plane
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width

BAR_PITCH = 0.46
CIRCLE, SQUARE, STAR = 0, 1, 7
METHODS = (("natural", colours.FISHER, CIRCLE), ("plain", colours.PLAIN, SQUARE))
TABLES = (("P", colours.P), ("Q", colours.Q))
TURNS = tuple((angle, f"{angle}°") for angle in range(0, 361, 90))


def plane_axes(canvas: Canvas, area: QRectF, plane: Plane, equal: bool = True) -> Axes:
    """Equal scales unless that would leave a sliver, over the likelihood's map if there is one."""
    extent = plane.extent
    equal = equal and 0.3 < extent.width / extent.height < 3.3
    axes = Axes(canvas, area, extent, *plane.symbols, equal=equal, plot=plane.plot)
    if land := plane.landscape:
        axes.group(_land, land)
        axes.marker(land.summit[0], land.summit[1], canvas.theme.ink, size=22, shape=STAR)
    for x, y in plane.outside:
        axes.polygon(x, y, canvas.theme.faint, 1)
    return axes


def _land(axes: Axes, land: Landscape) -> None:
    axes.image(land.image)
    axes.lines(land.contours, axes.canvas.theme.muted, 1.6, alpha=0.5)


def handle(axes: Axes, x: float, y: float, colour: str, shape: int = CIRCLE) -> None:
    """A point that can be dragged."""
    axes.marker(x, y, axes.canvas.theme.card, colour, 28, shape)
    axes.marker(x, y, colour, size=17, shape=shape)


def grown(canvas: Canvas, key: str, path: Floats) -> Floats:
    """A path whose newest point glides to its place."""
    return np.column_stack([path[:, :-1], canvas.glide(key, path[:, -1])])


def bar_axes(canvas: Canvas, area: QRectF, names: Sequence[str], low: float, high: float) -> Axes:
    extent = Extent(-0.5, len(names) - 0.5, low, high)
    return Axes(canvas, area, extent, x_ticks=tuple(enumerate(names)), grid=True)


def grouped_bars(
    axes: Axes, series: Sequence[tuple[str, Floats]], decimals: int = 2, size: int = 20
) -> None:
    """One or two coloured bars for each outcome, under their values. ∞ is an arrow off the top."""
    canvas, (_, _, bottom, top) = axes.canvas, axes.extent
    highest = top - axes.extent.height * 1.4 * size / axes.rect.height()
    room = axes.rect.width() / axes.extent.width * (BAR_PITCH if len(series) > 1 else 1) - 3
    if text_width("0." + "0" * decimals, size) > 1.1 * room:
        decimals, size = 2, min(size, 18)
    for which, (colour, values) in enumerate(series):
        whole = np.isfinite(values) & axes.zoomed  # a bar may then run out of view
        held = np.where(whole, values, np.clip(values, bottom, highest))
        heights = canvas.glide(f"bars {which}", held).tolist()
        for outcome, (value, height) in enumerate(zip(values.tolist(), heights, strict=True)):
            x = outcome + (which - (len(series) - 1) / 2) * BAR_PITCH
            if math.isinf(value):
                axes.arrow((x, 0), (x, highest), colour, 9)
            else:
                axes.box(Extent(x - 0.21, x + 0.21, 0, height), colour)
            at = axes.point(x, max(height, 0))
            words = number(value, decimals)
            if axes.shows(x, max(height, 0)):
                canvas.text(at.x(), at.y() - 0.8 * size, words, "", size, "centre", room=room)
    axes.horizontal(0, canvas.theme.muted, dashed=False)


def progress(canvas: Canvas, area: QRectF, extent: Extent, rows: Floats, log: bool = False) -> None:
    """Each method's number against the move, held within the plot and named at its end."""
    fit = [(rows[0], each.clip(*extent[2:])) for each in rows[1:]]
    axes = Axes(canvas, area, extent, "move", log_y=log, whole_x=True, grid=True, fit=fit)
    moves, *series = rows
    if not len(moves):
        return
    # The lower is named first, since a label that finds its place taken moves up.
    pairs = sorted(zip(series, METHODS, strict=True), key=lambda pair: pair[0][-1])
    ends = []
    for values, (name, colour, shape) in pairs:
        heights = values if axes.zoomed else np.clip(values, *axes.extent[2:])
        x, y = grown(canvas, name, np.stack([moves, heights]))
        axes.line(x, y, colour)
        for step in range(len(x) if axes.extent.width <= 20 else 0):
            axes.marker(x[step], y[step], colour, size=12, shape=shape)
        axes.marker(x[-1], y[-1], colour, size=16, shape=shape)
        ends.append((x[-1], y[-1], f"{name} {number(values[-1], 4)}", colour))
    low = axes.point(*ends[0][:2]).y() > axes.rect.bottom() - 40
    for end, rise in zip(ends, (-22 if low else 18, -18), strict=True):
        axes.label(*end, shift=(16, rise))

"""The joint KL as an area, over the two areas into which it splits."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.demos.chain import SHAPE
from lectern.engine.fisher.pictures.chain_proof import AreasPicture
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.fisher.light import light_box
from lectern.gui.slide.panel import Panel

AreasRun = RunFrame[object, AreasPicture]
ROWS = (
    ("x and y", colours.KL, ("whole", "areas")),
    ("= x alone", colours.MARGINAL, ("parts", "marginal", "areas")),
    ("+ y given x", colours.CONDITIONAL, ("parts", "conditional", "areas")),
)
LABELS, HEAD, GAP = 170, 56, 22
PLOT = "areas"


class AreasPanel(Panel[object, AreasPicture]):
    fixed_title = "KL as an area"

    def note(self, run: AreasRun) -> str:
        return f"width P, height log P/Q in {run.picture.unit}"

    def paint(self, canvas: Canvas, area: QRectF, run: AreasRun) -> None:
        picture = run.picture
        rows = ROWS if "split" in picture.so_far else ROWS[:1]
        # The rows zoom together, and only across, so that their heights still add up.
        view = Extent(0, 1, 0, 1).zoomed(canvas.plots.zoom_of(PLOT))
        if "product" in picture.so_far:
            head = QRectF(area.left() + LABELS + 8, area.top(), area.width() - LABELS - 24, HEAD)
            _groups(canvas, head, view, picture, run.caption.lit == "groups")
        # One scale for all the rows, so that their heights add up
        talls = np.diff(picture.spans[: len(rows)]).ravel()
        scale, top = (area.height() - HEAD - GAP * len(rows)) / talls.sum(), area.top() + HEAD + 4
        for row, (name, colour, parts) in enumerate(rows):
            band = QRectF(area.left(), top, area.width(), scale * talls[row] + GAP - 4)
            top, y = band.bottom() + 4, band.center().y()
            if run.caption.lit in parts:
                light_box(canvas, band)
            x = band.left() + 10
            canvas.text(x, y - 18, name, colour, 24, bold=True)
            if "joint" in picture.so_far:
                amount = number(picture.areas[row])
                canvas.text(x, y + 18, amount, colour, 30, bold=True, room=LABELS - 16)
            plot = band.adjusted(LABELS + 8, 9, -16, -9)
            extent = Extent(view.left, view.right, *picture.spans[row])
            _columns(Axes(canvas, plot, extent, bare=True, plot=PLOT), picture, row, colour)


def _groups(canvas: Canvas, area: QRectF, view: Extent, picture: AreasPicture, lit: bool) -> None:
    """Over the columns that share an x, its probability under P and under Q."""
    left = area.left()
    if lit:
        light_box(canvas, area.adjusted(-8, 0, 8, 0))
    for x, (p, q) in enumerate(picture.marginals.T.tolist()):
        share = (picture.borders[(x + 1) * SHAPE[1]] - view.left) / view.width
        right, y = area.left() + min(max(share, 0), 1) * area.width(), area.bottom() - 2
        if right - left > 8:
            bracket = [left + 3, left + 3, right - 3, right - 3], [y, y - 7, y - 7, y]
            canvas.line(*bracket, colours.MARGINAL)
        for words, down in ((f"x = {x}", 10), (f"P {number(p, 2)}, Q {number(q, 2)}", 33)):
            if text_width(words) < right - left:
                canvas.text((left + right) / 2, area.top() + down, words, align="centre")
        left = right


def _columns(axes: Axes, picture: AreasPicture, row: int, colour: str) -> None:
    canvas, top, each = axes.canvas, axes.extent.top, SHAPE[1]
    borders = picture.borders.clip(*axes.extent[:2]).tolist()
    heights = picture.heights[row].tolist()
    if row == 1 and "marginal" in picture.so_far:
        borders = borders[::each]
        heights = [max(heights[x * each : (x + 1) * each], key=abs) for x in range(SHAPE[0])]
    grouped = row == 2 and "conditional" in picture.so_far
    for left, right, height in zip(borders, borders[1:], heights, strict=False):
        column = axes.area(Extent(left, right, 0, min(height, top)))
        if column.width() > 4:
            canvas.box(column.adjusted(2, 0, -2, 0), colour, alpha=0.3 if grouped else 0.75)
        if column.width() > 62 and not grouped:
            y = axes.point(0, 0).y() + (16 if height >= 0 else -16)
            canvas.text(column.center().x(), y, number(round(height, 2), 2), "", 21, "centre")
    axes.horizontal(0, canvas.theme.ink, dashed=False)
    if "product" in picture.so_far:
        axes.vertical(picture.borders[each], canvas.theme.muted)
    for x, kl in enumerate(picture.rows.tolist() if grouped else ()):
        block = axes.area(Extent(borders[x * each], borders[(x + 1) * each], 0, min(kl, top)))
        if block.width() > 4:
            canvas.box(block.adjusted(2, 0, -2, 0), colour)
        if block.width() > 150:
            words = f"mean {number(kl)}"
            canvas.text(block.center().x(), block.bottom() + 17, words, "", 21, "centre")

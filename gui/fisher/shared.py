"""Panels that several lessons use: densities and totals."""

import math
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.densities import PLOT, Densities
from lectern.engine.fisher.pictures.totals import Totals
from lectern.engine.plots.extent import Extent
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.fisher.columns import Columns, side_by_side
from lectern.gui.fisher.marks import SQUARE
from lectern.gui.slide.panel import Key, Panel


class HasDensities(Protocol):
    @property
    def densities(self) -> Densities: ...


class HasTotals(Protocol):
    @property
    def totals(self) -> Totals: ...


class DensitiesPanel(Panel[object, HasDensities]):
    def title(self, run: RunFrame[object, HasDensities]) -> str:
        return "Probabilities" if run.picture.densities.bars else "Densities"

    def note(self, run: RunFrame[object, HasDensities]) -> list[Key]:
        densities = run.picture.densities
        shape = SQUARE if densities.bars else None
        keys = [Key(each.label, each.colour, shape) for each in densities.curves]
        return keys if densities.data is None else [Key("data", colours.P, SQUARE), *keys]

    def numbers(self, run: RunFrame[object, HasDensities]) -> Columns:
        densities = run.picture.densities
        curves = {each.label: each.xy for each in densities.curves}
        return side_by_side("x", {"data": densities.data, **curves})

    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, HasDensities]) -> None:
        densities = run.picture.densities
        axes = Axes(canvas, area, densities.extent, "x", whole_x=densities.bars, plot=PLOT)
        most = [[math.inf], [2 * densities.extent.top]]
        series = [
            (each.colour, canvas.glide(each.label, each.xy.clip(max=most)))
            for each in densities.curves
        ]
        if densities.bars:
            series = series if densities.data is None else [(colours.P, densities.data), *series]
            width = 0.8 / max(len(series), 2)
            for which, (colour, xy) in enumerate(series):
                for x, height in xy.T.tolist():
                    left = x + (which - len(series) / 2) * width
                    axes.box(Extent(left, left + width * 0.92, 0, height), colour)
            return
        if densities.data is not None:
            histogram(axes, densities.data, colours.P, 0.3)
        for colour, (x, y) in series:
            if densities.data is None and len(series) < 3:
                axes.band(x, 0, y, colour, 0.14)
            axes.line(x, y, colour, 4)


def histogram(axes: Axes, bins: Floats, colour: str, alpha: float) -> None:
    half = 0.46 * (bins[0, 1] - bins[0, 0] if bins.shape[1] > 1 else 1)
    centres, heights = bins[:, bins[1] > 0]  # or a change would repaint the plot's whole width
    x = (centres[:, None] + [-half, -half, half, half]).ravel()
    axes.polygon(x, (heights[:, None] * [0, 1, 1, 0]).ravel(), colour, alpha)


class TotalsPanel(Panel[object, HasTotals]):
    fixed_title = "Totals"

    def note(self, run: RunFrame[object, HasTotals]) -> str:
        return f"in {run.picture.totals.unit}"

    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, HasTotals]) -> None:
        totals, area = run.picture.totals, area.adjusted(8, 0, -12, -6)
        pitch = min(area.height() / len(totals.rows), 130)
        thickness, scale = min(pitch - 42, 54), area.width() / totals.longest
        for row, parts in enumerate(totals.rows):
            top = area.center().y() + (row - len(totals.rows) / 2) * pitch + 36
            track = QRectF(area.left(), top, area.width(), thickness)
            canvas.box(track, canvas.theme.back, radius=4)
            left = label_left = area.left()
            for index, part in enumerate(parts):
                length = min(part.amount * scale, area.right() - left) if part.known else 0.0
                length = float(canvas.glide(f"{row} {index}", length))
                if math.isinf(part.amount) and part.known:
                    y = track.center().y()
                    canvas.arrow(QPointF(left, y), QPointF(left + length, y), part.colour, 10)
                else:
                    canvas.box(QRectF(left, top, length, thickness), part.colour)
                words = f"{part.label} = {number(part.amount) if part.known else '?'}"
                colour = part.colour if part.known else canvas.theme.muted
                x = max(min(left, area.right() - text_width(words, 21, True)), label_left)
                label = canvas.text(
                    x, top - 17, words, colour, 21, bold=part.known, room=area.right() - x
                )
                left, label_left = left + length, label.right() + 22

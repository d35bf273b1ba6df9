"""Close looks at the output layer: its sigmoid, and its K maps."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.network.pictures.sandbox import OneVsAllPicture
from lectern.engine.network.pictures.shading import BEHIND_POINTS
from lectern.engine.network.pictures.unit import SIGMOID, UnitPicture
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.engine.plots.colours import CLASS_COLOURS, rgb_of
from lectern.engine.plots.scatter import Dots
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import class_keys
from lectern.gui.network.points import paint_points
from lectern.gui.slide.panel import Key, Panel, Response

UnitRun = RunFrame[NetworkSettings, UnitPicture]
OneVsAllRun = RunFrame[NetworkSettings, OneVsAllPicture]
SUM = 96  # the height of the bar that adds the outputs up


class SigmoidPanel(Panel[NetworkSettings, UnitPicture]):
    fixed_title = "The sigmoid g(z)"
    share = 1.9

    def numbers(self, run: UnitRun) -> dict[str, Floats]:
        return dict(zip(("z", "g(z)"), run.picture.sigmoid, strict=True))

    def paint(self, canvas: Canvas, area: QRectF, run: UnitRun) -> None:
        picture, theme = run.picture, canvas.theme
        extent, ticks = picture.on_curve.extent, ((0, "0"), (0.5, "½"), (1, "1"))
        zoomed = run.settings.zoom_of(SIGMOID)[2] > 1
        axes = Axes(
            canvas, area, extent, "z", grid=True, y_ticks=None if zoomed else ticks, plot=SIGMOID
        )
        axes.vertical(0, theme.rule, dashed=False)
        x, y = picture.sigmoid
        axes.line(x, y, theme.ink if picture.pieces > 3 else theme.rule, 4)
        if picture.pieces > 4:
            paint_points(axes, picture.on_curve, 15)
        if picture.pieces > 2:
            z, h = picture.circled
            up = canvas.glide("h", h if picture.pieces > 3 else extent.bottom).item()
            axes.line([z, z], [extent.bottom, up], theme.accent, 3, dashed=True)
            axes.label(z, extent.bottom, f"z = {number(z)}", theme.accent, shift=(26, -18))
            if picture.pieces > 3:
                axes.line([extent.left, z], [up, up], theme.accent, 3, dashed=True)
                axes.label(extent.left, up, f"h = {number(h)}", theme.accent)
            axes.marker(z, up, edge=theme.ink, size=28)


class OutputsPanel(Panel[NetworkSettings, OneVsAllPicture]):
    fixed_title = "Each class against the rest"
    hint = "Hover over an output to see it large."
    share = 2.2

    def __init__(self) -> None:
        self.tiles: list[QRectF] = []

    def paint(self, canvas: Canvas, area: QRectF, run: OneVsAllRun) -> None:
        plane, maps, h = run.picture.plane, run.picture.diagram.maps[-1], run.picture.h
        keys = class_keys(plane.classes)[-len(maps) :]
        if len(h) > 1:
            _paint_sum(canvas, area.adjusted(10, area.height() - SUM, -10, 0), h, keys)
            area = area.adjusted(0, 0, 0, -SUM)

        def side(rows: int) -> float:
            return min(area.width() / math.ceil(len(maps) / rows) - 12, area.height() / rows - 34)

        rows = max((1, 2, 3), key=side)
        columns, size, self.tiles = math.ceil(len(maps) / rows), side(rows), []
        for index, (pixels, key) in enumerate(zip(maps, keys, strict=True)):
            row, column = divmod(index, columns)
            x = area.left() + area.width() * (column + 0.5) / columns
            top = area.center().y() + (row - rows / 2) * (size + 34) + 3
            self.tiles.append(QRectF(x - size / 2, top, size, size))
            axes = Axes(canvas, self.tiles[-1], plane.extent, bare=True)
            axes.image((pixels * [1, 1, 1, BEHIND_POINTS / 0.9]).astype(np.uint8))
            axes.group(_one_against_the_rest, plane.training, key.shape)
            canvas.box(axes.rect, edge=key.colour, width=3, radius=3)
            if plane.circled is not None:
                across, up = plane.circled.tolist()
                axes.marker(across, up, canvas.theme.ink, canvas.theme.card, 18)
            value = f"{h[index]:.2f}" if len(h) else ""
            words = f"{key.words}:  h = {value}" if value and size > 130 else value or key.words
            wins = len(h) > 1 and index == int(h.argmax())
            plate = canvas.theme.highlight if wins else ""
            canvas.text(
                x, top + size + 19, words, align="centre", bold=wins, room=size, plate=plate
            )

    def hover(self, at: QPointF | None, run: OneVsAllRun) -> Response:
        under = [k for k, tile in enumerate(self.tiles) if at is not None and tile.contains(at)]
        return {"unit": (len(run.picture.diagram.thetas), *under) if under else ()}


def _one_against_the_rest(axes: Axes, dots: Dots, k: int) -> None:
    if dots.image is None and dots.shapes is not None:
        theme, own = axes.canvas.theme, dots.shapes == k
        axes.stamp(dots.xy[:, ~own], rgb_of(theme.muted), dots.shapes[~own], 5)
        axes.stamp(dots.xy[:, own], rgb_of(theme.on_map(CLASS_COLOURS[k])), k, 9)


def _paint_sum(canvas: Canvas, area: QRectF, h: Floats, keys: list[Key]) -> None:
    """The outputs laid end to end, against a length of 1."""
    theme, top = canvas.theme, area.top() + 16
    bar = QRectF(area.left(), top, (area.width() - 170) / max(math.ceil(h.sum()), 2), 44)
    canvas.box(bar, theme.back)
    ends = canvas.glide("outputs", bar.left() + bar.width() * np.r_[0, h.cumsum()]).tolist()
    for (left, right), key in zip(pairwise(ends), keys, strict=True):
        canvas.box(QRectF(left, top, right - left, bar.height()), key.colour)
    canvas.box(bar, edge=theme.ink, width=3)
    for x, words in ((bar.left(), "0"), (bar.right(), "1")):
        canvas.text(x, bar.bottom() + 20, words, size=22, align="centre")
    x, words = max(ends[-1], bar.right()) + 16, f"sum = {number(h.sum(), 2)}"
    canvas.text(x, bar.center().y(), words, size=26, bold=True)

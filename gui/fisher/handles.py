"""The derivations' handles: the borders between probabilities, and a slider for each parameter."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import RunFrame
from lectern.engine.fisher import colours
from lectern.engine.fisher.pictures.handles import Slider, Strips
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.fisher.columns import Columns, by_outcome
from lectern.gui.fisher.marks import TABLES
from lectern.gui.slide.panel import Panel, Pointer, Response

REACH = 24


class HasStrips(Protocol):
    @property
    def strips(self) -> Strips: ...


class HasSliders(Protocol):
    @property
    def sliders(self) -> tuple[Slider, ...]: ...


StripsRun = RunFrame[object, HasStrips]
SlidersRun = RunFrame[object, HasSliders]


class Tracks:
    """Rows that run from 0 on the left to 1 on the right."""

    tracks: list[QRectF]

    def lay_out(self, area: QRectF, rows: int) -> None:
        pitch = area.height() / rows
        self.tracks = [
            QRectF(area.left(), area.top() + row * pitch + 3, area.width(), pitch - 8)
            for row in range(rows)
        ]

    def point(self, row: int, place: float) -> QPointF:
        track = self.tracks[row]
        return QPointF(track.left() + place * track.width(), track.center().y())

    def place(self, at: QPointF) -> float:
        return (at.x() - self.tracks[0].left()) / self.tracks[0].width()

    def row_at(self, at: QPointF) -> int | None:
        widened = (track.adjusted(-REACH, -4, REACH, 4) for track in self.tracks)
        return next((row for row, track in enumerate(widened) if track.contains(at)), None)


class StripsPanel(Tracks, Panel[object, HasStrips]):
    fixed_title = "Probabilities"
    fixed_note = "drag a border"
    hint = "Drag a border, to move probability between the outcomes on either side."
    share = 0.42
    _held: tuple[int, int] | None = None  # a table, and a border of it

    def numbers(self, run: StripsRun) -> Columns:
        return by_outcome(dict(zip("PQ", run.picture.strips.tables, strict=True)))

    def paint(self, canvas: Canvas, area: QRectF, run: StripsRun) -> None:
        strips = run.picture.strips
        self.lay_out(area.adjusted(48, 0, -16, 0), 2)
        for row, (name, colour) in enumerate(TABLES):
            track, table = self.tracks[row], strips.tables[row]
            canvas.text(area.left() + 8, track.center().y(), name, colour, 28, bold=True)
            shares = canvas.glide(name, table)
            _cells(canvas, track, shares.tolist(), strips.names, colour)
            for place in np.cumsum(shares)[:-1]:
                x, y = self.point(row, place).x(), track.center().y()
                canvas.box(QRectF(x - 6, y - 16, 12, 32), colour, canvas.theme.card, radius=6)

    def grabs(self, at: QPointF, run: StripsRun) -> bool:
        return bool(self._borders_at(at, run))

    def press(self, pointer: Pointer, run: StripsRun) -> Response:
        self._held = None
        return None

    def drag(self, pointer: Pointer, run: StripsRun) -> Response:
        if self._held is None and (borders := self._borders_at(pointer.pressed_at, run)):
            # Of borders that lie on one another, the one that is free to go that way
            self._held = borders[-1 if pointer.at.x() > pointer.pressed_at.x() else 0]
        return Edit("divide", (*self._held, self.place(pointer.at))) if self._held else None

    def _borders_at(self, at: QPointF, run: StripsRun) -> list[tuple[int, int]]:
        if (row := self.row_at(at)) is None:
            return []
        borders = np.cumsum(run.picture.strips.tables[row])[:-1]
        gaps = abs(borders - self.place(at)) * self.tracks[row].width()
        return [(row, int(each)) for each in np.flatnonzero(gaps <= min(gaps.min() + 1e-6, REACH))]


def _cells(
    canvas: Canvas, track: QRectF, shares: list[float], names: tuple[str, ...], colour: str
) -> None:
    """Each with its name and its number, where they fit."""
    left, y = track.left(), track.center().y()
    for share, name in zip(shares, names, strict=True):
        width, decimals = share * track.width(), 2 + (round(share, 3) != round(share, 2))
        if width > 3:
            canvas.box(QRectF(left + 1, track.top(), width - 2, track.height()), colour, alpha=0.3)
        for words, rise, bold in ((name, 13, True), (number(share, decimals), -13, False)):
            if text_width(words, 20, bold) < width - 10:
                canvas.text(left + width / 2, y - rise, words, align="centre", bold=bold)
        left += width


class SlidersPanel(Tracks, Panel[object, HasSliders]):
    fixed_title = "Drag θ"
    hint = "Drag θ, and every line follows."
    share = 0.26

    def paint(self, canvas: Canvas, area: QRectF, run: SlidersRun) -> None:
        self.lay_out(area.adjusted(170, 0, -30, 0), len(run.picture.sliders))
        for row, (symbol, low, high, value) in enumerate(run.picture.sliders):
            at, track = self.point(row, (value - low) / (high - low)), self.tracks[row]
            words = f"{symbol} = {number(value, 2)}"
            canvas.text(area.left() + 8, at.y(), words, colours.P, 24, bold=True)
            groove = QRectF(track.left(), at.y() - 4, track.width(), 8)
            canvas.box(groove, canvas.theme.rule, radius=4)
            canvas.marker(at, canvas.theme.card, colours.P, 28)
            canvas.marker(at, colours.P, size=17)

    def grabs(self, at: QPointF, run: SlidersRun) -> bool:
        return self.row_at(at) is not None

    def press(self, pointer: Pointer, run: SlidersRun) -> Response:
        return self.drag(pointer, run)

    def drag(self, pointer: Pointer, run: SlidersRun) -> Response:
        if (row := self.row_at(pointer.pressed_at)) is None:
            return None
        _, low, high, _ = run.picture.sliders[row]
        return Edit("slide", (row, low + self.place(pointer.at) * (high - low)))

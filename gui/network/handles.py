"""The plane on which the hidden units' lines can be slid, turned and flipped."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.network.pictures.plane import Plane
from lectern.engine.network.pictures.shading import UNIT_COLOURS
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.geometry import distances
from lectern.gui.network.plane import NetworkRun, PlanePanel
from lectern.gui.slide.panel import Pointer, Response

REACH = 18
ARROW = 46


class Grip(NamedTuple):
    unit: int
    handles: tuple[QPointF, QPointF]
    turning: int | None  # the handle that is held; without one the whole line slides


class HandlesPanel(PlanePanel):
    hint = "Drag a line to slide it, or a ring to turn it. Click its arrow to flip it."

    def __init__(self) -> None:
        self.handles: dict[int, tuple[QPointF, QPointF]] = {}
        self._chords: dict[int, QLineF] = {}
        self._grip: Grip | None = None

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        super().paint(canvas, area, run)
        self.handles, self._chords = {}, {}
        for line in run.picture.plane.switches:
            xs, ys = canvas.glide(f"line {line.unit}", line.ends)
            chord = self._chords[line.unit] = QLineF(*map(self.axes.point, xs, ys))
            self.handles[line.unit] = chord.pointAt(0.2), chord.pointAt(0.8)
            colour = UNIT_COLOURS[line.unit]
            self.axes.line(xs, ys, colour, 5, dashed=True)
            canvas.arrow(chord.center(), self.arrow_tip(line.unit), colour, 5)
            for handle in self.handles[line.unit]:
                canvas.marker(handle, canvas.theme.card, colour, 24, width=5)

    def paint_lines(self, axes: Axes, plane: Plane) -> None:
        """They go over the points, not under them."""

    def arrow_tip(self, unit: int) -> QPointF:
        chord = self._chords[unit]
        outwards = QPointF(chord.dy(), -chord.dx()) / max(chord.length(), 1)
        return chord.center() + outwards * ARROW

    def press(self, pointer: Pointer, run: NetworkRun) -> Response:
        self._grip = self._grip_at(pointer.at)
        return None

    def drag(self, pointer: Pointer, run: NetworkRun) -> Response:
        if self._grip is None:
            return None
        unit, handles, turning = self._grip
        at = self.axes.point(*self.axes.data(pointer.at))  # so that no line is lost off the plot
        if turning is None:
            return self._through(unit, *(each + at - pointer.pressed_at for each in handles))
        return self._through(unit, *((handles[0], at) if turning else (at, handles[1])))

    def click(self, pointer: Pointer, run: NetworkRun) -> Response:
        unit = self._arrow_at(pointer.at)
        return None if unit is None else self._through(unit, *reversed(self.handles[unit]))

    def grabs(self, at: QPointF, run: NetworkRun) -> bool:
        return self._grip_at(at) is not None or self._arrow_at(at) is not None

    def _through(self, unit: int, start: QPointF, end: QPointF) -> Edit:
        ends = (*self.axes.data(start, inside=False), *self.axes.data(end, inside=False))
        return Edit("line", (unit, *ends))

    def _grip_at(self, at: QPointF) -> Grip | None:
        for unit, handles in self.handles.items():
            for index, handle in enumerate(handles):
                if QLineF(handle, at).length() <= REACH:
                    return Grip(unit, handles, index)
        slid = _nearest(self._chords, at)
        return None if slid is None else Grip(slid, self.handles[slid], None)

    def _arrow_at(self, at: QPointF) -> int | None:
        chords = self._chords.items()
        return _nearest({u: QLineF(chord.center(), self.arrow_tip(u)) for u, chord in chords}, at)


def _nearest(lines: dict[int, QLineF], at: QPointF) -> int | None:
    gaps = distances([(line.x1(), line.y1(), line.x2(), line.y2()) for line in lines.values()], at)
    return list(lines)[int(gaps.argmin())] if gaps.min(initial=REACH) < REACH else None

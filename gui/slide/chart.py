"""The view of every panel that a lesson draws with shapes. It works their controls too."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.settings import Effect, Settings
from lectern.engine.plots.controls import Brush, Button, Dial, Edit, Grip, Hover, Pad, Readout
from lectern.engine.plots.shapes import Chart
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.shapes import LINE_LABEL_SIZE, Placed, box_of, draw_chart, label_lines
from lectern.gui.slide.panel import PanelView, Pointer, Response

C = TypeVar("C")
ChartRun = RunFrame[Settings, Chart]
PAD_REACH = 14  # beyond its plot


class ChartView(PanelView[Settings, Chart]):
    def __init__(self) -> None:
        self.placed: Placed = []
        # Each with the axes of the press, or a drag that rescales its plot would run away.
        self._grips: list[tuple[Grip, Axes]] = []
        self._held: tuple[Dial | Button | Brush | Pad, Axes] | None = None
        self._hovering: Mapping[str, Any] = {}  # the changes of the box under the pointer

    @property
    def axes(self) -> Axes:
        """The outermost chart's axes."""
        return self.placed[0][1]

    def paint(self, canvas: Canvas, area: QRectF, run: ChartRun) -> None:
        self.placed = draw_chart(canvas, area, run.picture)
        for chart, axes in self.placed:
            at = self.hovered if self.hovered and axes.rect.contains(self.hovered) else None
            readouts = [each for each in chart.controls if isinstance(each, Readout)]
            if at is None or not readouts:
                label_lines(axes, chart)
            if at is not None:
                for readout in readouts:
                    _read_out(axes, readout, at)
                for brush in chart.controls:
                    if isinstance(brush, Brush) and brush.paints:
                        canvas.marker(at, "", canvas.theme.muted, 2 * brush.radius, width=2)

    def grabs(self, at: QPointF, run: ChartRun) -> bool:
        control = self._control_at(at)
        return bool(self._grips_at(at) or (control and not isinstance(control[0], Brush)))

    def press(self, pointer: Pointer, run: ChartRun) -> Response:
        self._held = self._control_at(pointer.at)
        for_brush = pointer.alternate and self._held and isinstance(self._held[0], Brush)
        self._grips = [] if for_brush else self._grips_at(pointer.at)
        if self._grips:
            self._held = None
            return self._grips[0][0].on_press
        match self._held:
            case Dial() | Pad(on_click=Edit()), _:  # it may yet be a click
                return None
        return self.drag(pointer, run)

    def drag(self, pointer: Pointer, run: ChartRun) -> Response:
        moved = pointer.at - pointer.pressed_at
        if self._grips:
            # Of grips that lie on one another, the one that is free to go this way
            grip, axes = self._grips[-1 if moved.x() > 0 else 0]
            self._grips = [(grip, axes)]
            return grip.edit.with_values(
                *axes.data(_place_of(grip, axes, pointer.pressed_at) + moved)
            )
        match self._held:
            case Dial() as dial, _:
                return dial.dragged(-moved.y())
            case Brush(paints=True) as brush, axes:
                return _brushed(brush, axes, pointer)
            case Pad(edit), axes if not axes.zoomed:
                return edit.with_values(*axes.data(pointer.at))
        return None

    def click(self, pointer: Pointer, run: ChartRun) -> Response:
        match self._held:
            case Dial() as dial, _:
                return dial
            case Button(_, action), _:
                return action
            case Brush(paints=False) as brush, axes:
                return _brushed(brush, axes, pointer)
            case Pad(edit, _, on_click), axes if on_click or axes.zoomed:
                return (on_click or edit).with_values(*axes.data(pointer.at))
        return None

    def hover(self, at: QPointF | None, run: ChartRun) -> Response:
        boxes = self.controls(Hover)
        under = (each for each, axes in boxes if at and box_of(axes, each.xy).contains(at))
        before, self._hovering = self._hovering, next((each.changes for each in under), {})
        if self._hovering == before:
            return None
        return {**type(run.settings)().having(Effect.HOVER), **self._hovering}

    def controls(self, kind: type[C]) -> Iterator[tuple[C, Axes]]:
        for chart, axes in self.placed:
            yield from ((each, axes) for each in chart.controls if isinstance(each, kind))

    def _grips_at(self, at: QPointF) -> list[tuple[Grip, Axes]]:
        """The nearest grip within reach, with any others that lie just there."""
        near = []
        for grip, axes in self.controls(Grip):
            place = _place_of(grip, axes, at) + QPointF(*grip.shift)
            gap = np.hypot((place - at).x(), (place - at).y())
            if gap <= grip.reach and _around(axes, grip.reach).contains(place):
                near.append((gap, grip, axes))
        least = min((gap for gap, *_ in near), default=0)
        return [(grip, axes) for gap, grip, axes in near if gap <= least + 1e-6]

    def _control_at(self, at: QPointF) -> tuple[Dial | Button | Brush | Pad, Axes] | None:
        """The uppermost control at a place, other than a grip."""
        for chart, axes in reversed(self.placed):
            for control in reversed(chart.controls):
                match control:
                    case Dial() | Button() if box_of(axes, control.xy).contains(at):
                        return control, axes
                    case Brush() if axes.rect.contains(at):
                        return control, axes
                    case Pad(_, (left, right)) if left <= axes.data(at)[0] <= right:
                        if _around(axes, PAD_REACH).contains(at):
                            return control, axes
        return None


def _around(axes: Axes, reach: float) -> QRectF:
    return axes.rect.adjusted(-reach, -reach, reach, reach)


def _place_of(grip: Grip, axes: Axes, pointer: QPointF) -> QPointF:
    """A grip's place in pixels. Along an axis on which it has none, the pointer's."""
    xy = grip.xy[:, 0]
    if np.isnan(xy).all():
        return QPointF(-1e6, -1e6)
    return axes.point(*np.where(np.isnan(xy), axes.data(pointer), xy).tolist())


def _brushed(brush: Brush, axes: Axes, pointer: Pointer) -> Edit | None:
    if not axes.rect.contains(pointer.at):
        return None
    edit = brush.on_press if brush.on_press and pointer.at == pointer.pressed_at else brush.edit
    edit = brush.alternate if pointer.alternate and brush.alternate else edit
    across = brush.radius * axes.extent.width / axes.rect.width()
    up = brush.radius * axes.extent.height / axes.rect.height()
    return Edit(edit.name, (*edit.values, *axes.data(pointer.at), across, up), adds=True)


def _read_out(axes: Axes, readout: Readout, at: QPointF) -> None:
    x, y, theme = readout.x, readout.y, axes.canvas.theme
    index = int(np.where(np.isfinite(y), abs(x - axes.data(at)[0]), np.inf).argmin())
    colour = theme.colour(readout.colour)
    axes.marker(x[index], y[index], theme.card, colour)
    axes.label(x[index], y[index], readout.words(index), colour, size=LINE_LABEL_SIZE)

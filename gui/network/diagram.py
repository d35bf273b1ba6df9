"""The network's diagram: each unit's map or value, and weights to read, drag and type."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.network.drawing.diagram import Diagram
from lectern.engine.network.drawing.focus import Focus
from lectern.engine.network.edits import PER_PIXEL, Weight
from lectern.engine.network.settings import NetworkSettings
from lectern.engine.plots.controls import Dial
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.shapes import draw_chart
from lectern.gui.network import weights
from lectern.gui.network.focus import paint_network
from lectern.gui.network.geometry import Layout
from lectern.gui.network.maps import paint_maps
from lectern.gui.slide.panel import PanelView, Pointer, Response

DiagramRun = RunFrame[NetworkSettings, Diagram]


class DiagramView(PanelView[NetworkSettings, Diagram]):
    layout: Layout

    def __init__(self) -> None:
        self._held: tuple[Weight, Dial] | None = None
        self._under: tuple[int, ...] = ()

    def paint(self, canvas: Canvas, area: QRectF, run: DiagramRun) -> None:
        diagram = run.picture
        if diagram.beside:
            (_, beside), *_ = draw_chart(canvas, area, diagram.beside)
            area = area.adjusted(beside.rect.width() + 14, 0, 0, 0)
        focus, enlarged = diagram.focus or Focus(), diagram.enlarged
        if diagram.focus:
            layout = paint_network(canvas, area, diagram, focus)
        else:
            layout = paint_maps(canvas, area, diagram)
        if self._held and layout.sizes != self.layout.sizes:
            self._held = None
        self.layout = layout
        if enlarged:
            box = layout.units[enlarged[0]][enlarged[1]].adjusted(-4, -4, 4, 4)
            radius = box.width() / 2 if diagram.focus else 6
            canvas.box(box, edge=canvas.theme.accent, width=4, radius=radius)
        if self.hovered is not None:
            weight = self._held[0] if self._held else layout.weight_at(self.hovered)
            if weight:
                weights.paint_reading(canvas, area, layout, diagram, focus, weight)

    def hover(self, at: QPointF | None, run: DiagramRun) -> Response:
        if not run.picture.editable:
            return None
        unit = () if at is None or self.layout.weight_at(at) else self.layout.unit_at(at)
        same = unit == self._under == run.settings.unit
        self._held, self._under = None, unit
        return None if same else {"unit": unit}

    def grabs(self, at: QPointF, run: DiagramRun) -> bool:
        return run.picture.editable and self.layout.weight_at(at) is not None

    def press(self, pointer: Pointer, run: DiagramRun) -> Response:
        self._held = None
        if run.picture.editable and (weight := self.layout.weight_at(pointer.at)):
            value, nowhere = weight.value_in(run.picture.thetas), np.empty((2, 0))
            name = weight.name(run.picture.symbols)
            self._held = weight, Dial(nowhere, weight.edit, name, value, PER_PIXEL)
        return None

    def drag(self, pointer: Pointer, run: DiagramRun) -> Response:
        return self._held[1].dragged((pointer.pressed_at - pointer.at).y()) if self._held else None

    def click(self, pointer: Pointer, run: DiagramRun) -> Response:
        held, self._held = self._held, None
        return held[1] if held else None

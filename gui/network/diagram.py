"""The network's diagram: each unit's map or value, and weights to read, drag and type."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.demo import Edit
from lectern.engine.network.pictures.diagram import Diagram
from lectern.engine.network.pictures.focus import Focus
from lectern.engine.network.pictures.sandbox import SandboxPicture
from lectern.engine.network.pictures.shading import UNIT_COLOURS
from lectern.engine.network.settings.sandbox import NetworkSettings
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.engine.text.numbers import count
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.network import weights
from lectern.gui.network.focus import paint_network
from lectern.gui.network.geometry import Layout, Weight, layout_for
from lectern.gui.network.plane import NetworkRun
from lectern.gui.network.units import paint_frame, paint_maps
from lectern.gui.slide.panel import Ask, Panel, Pointer, Response

DRAG = 40  # pixels for each 1 that a weight changes
LONGEST_NAME = 110


class DiagramPanel(Panel[NetworkSettings, SandboxPicture]):
    hint = "Hover over a unit to see it large. Click an edge, or drag it up and down."
    share = 2.0
    layout: Layout

    def __init__(self) -> None:
        self._held: tuple[Weight, float] | None = None
        self._under: tuple[int, ...] = ()

    def title(self, run: NetworkRun) -> str:
        return "Network, right run" if run.other else "Network"

    def note(self, run: NetworkRun) -> str:
        diagram = run.picture.diagram
        if diagram.focus and diagram.focus.numbers is not None:
            return "lit edges: for the whole batch"
        if diagram.focus and diagram.focus.errors:
            return "for the circled point; purple is δ, as thick as it is large"
        if diagram.focus:
            return "for the circled point" if diagram.focus.values else ""
        if dead := sum(int(layer.sum()) for layer in diagram.dead):
            return f"× {count(dead, 'dead unit')}"
        if max(map(len, diagram.maps)) > 12:
            return "double-click here to enlarge"
        return "" if run.other else "orange +, blue −"

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        diagram, enlarged = run.picture.diagram, run.picture.plane.enlarged
        thetas, focus = diagram.thetas, diagram.focus or Focus()
        if diagram.focus:
            layout = paint_network(canvas, area, thetas, focus, diagram.outputs)
        else:
            layout = _paint_maps(canvas, area, diagram, run.settings.lines != "none")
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
                weights.paint_reading(canvas, area, layout, thetas, focus, weight)

    def hover(self, at: QPointF | None, run: NetworkRun) -> Response:
        unit = () if at is None or self.layout.weight_at(at) else self.layout.unit_at(at)
        same = unit == self._under == run.settings.unit
        self._held, self._under = None, unit
        return None if same else {"unit": unit}

    def grabs(self, at: QPointF, run: NetworkRun) -> bool:
        return self.layout.weight_at(at) is not None

    def press(self, pointer: Pointer, run: NetworkRun) -> Response:
        weight, thetas = self.layout.weight_at(pointer.at), run.picture.diagram.thetas
        self._held = (weight, float(thetas[weight.matrix][weight[1:]])) if weight else None
        return None

    def drag(self, pointer: Pointer, run: NetworkRun) -> Response:
        if self._held is None:
            return None
        weight, value = self._held
        return Edit("weight", (*weight, value + (pointer.pressed_at - pointer.at).y() / DRAG))

    def click(self, pointer: Pointer, run: NetworkRun) -> Response:
        if self._held is None:
            return None
        (weight, value), self._held = self._held, None
        return Ask(weights.name_of(weight), value, lambda typed: Edit("weight", (*weight, typed)))


def _paint_maps(canvas: Canvas, area: QRectF, diagram: Diagram, lines: bool) -> Layout:
    left = max(map(text_width, diagram.inputs)) + 20
    right = min(max(map(text_width, diagram.outputs or ("h",))), LONGEST_NAME) + 20
    layout = layout_for(tuple(map(len, diagram.maps)), area.adjusted(left, 0, -right, 0))
    weights.paint_weights(canvas, layout, diagram.thetas, Focus())
    # The first hidden units wear the colours of their lines on the plane.
    tinted = lines and layout.sizes[1] <= len(UNIT_COLOURS)
    canvas.reuse(_paint_frames, layout, diagram.inputs, diagram.outputs, tinted)
    dead: list[list[bool]] = [[], *(layer.tolist() for layer in diagram.dead), []]
    for boxes, maps, flags in zip(layout.units, diagram.maps, dead, strict=True):
        paint_maps(canvas, boxes, maps, flags)
    return layout


def _paint_frames(
    canvas: Canvas, layout: Layout, names: tuple[str, ...], classes: tuple[str, ...], tinted: bool
) -> None:
    theme, (inputs, *hidden, outputs) = canvas.theme, layout.units
    for name, box in zip(names, inputs, strict=True):
        paint_frame(canvas, box, theme.rule, 1.5)
        canvas.text(box.left() - 14, box.center().y(), name, theme.muted, align="right")
    for boxes in hidden:
        for unit, box in enumerate(boxes):
            if tinted and boxes is hidden[0]:
                paint_frame(canvas, box, UNIT_COLOURS[unit], 4 if box.width() > 40 else 2.5)
            else:
                paint_frame(canvas, box, theme.rule, 1.5)
    for k, (name, box) in enumerate(zip(classes or ("h",), outputs, strict=True)):
        paint_frame(canvas, box, CLASS_COLOURS[k] if classes else theme.ink, 3)
        canvas.text(box.right() + 14, box.center().y(), name, theme.muted, room=LONGEST_NAME)

"""The network's diagram: a map in every unit, and weights that can be read, dragged and typed."""

from PySide6.QtCore import QPointF, QRectF

from engine.colours import CLASS_COLOURS
from engine.demo import Edit
from engine.network.demos.sandbox import Picture
from engine.network.pictures.diagram import Diagram, Focus
from engine.network.pictures.shading import UNIT_COLOURS
from engine.network.settings import NetworkSettings
from engine.wording import count, lowered, number
from gui.drawing.canvas import Canvas
from gui.drawing.fonts import text_width
from gui.network.geometry import Layout, Weight
from gui.network.plane import NetworkShot
from gui.network.weights import paint_biases, paint_numbers, paint_weights, shown, spot
from gui.panel import Ask, Panel, Pointer, Response

PIXELS_A_UNIT = 40  # of a weight, when it is dragged


class DiagramPanel(Panel[NetworkSettings, Picture]):
    hint = (
        "Hover over a unit to see its map large. Click an edge or a bias, or drag it up and down."
    )
    share = 1.45
    layout: Layout

    def __init__(self) -> None:
        self._laid_for: object = None
        self._held: tuple[Weight, float] | None = None

    def title(self, shot: NetworkShot) -> str:
        return f"Network, {shot.name}" if shot.other else "Network"

    def note(self, shot: NetworkShot) -> str:
        diagram = shot.picture.diagram
        dead = sum(int(layer.sum()) for layer in diagram.dead)
        if diagram.focus or dead:
            return "for the circled point" if diagram.focus else count(dead, "dead unit")
        return "" if shot.other else "orange is positive, blue negative"

    def paint(self, canvas: Canvas, area: QRectF, shot: NetworkShot) -> None:
        diagram = shot.picture.diagram
        layout = self._lay_out(area, diagram)
        if focus := diagram.focus:
            if focus.layer is not None:
                block = layout.blocks[focus.layer].adjusted(-9, -9, 9, 9)
                lit = canvas.glide("lit", block.getRect()).tolist()
                canvas.box(QRectF(*lit), canvas.theme.highlight, radius=12)
        paint_weights(canvas, layout, diagram)
        canvas.layer(
            "frames",
            area,
            (self._laid_for, self._tinted(shot)),
            lambda c: self._paint_frames(c, shot),
        )
        self._paint_units(canvas, shot)
        paint_biases(canvas, layout, diagram)
        if focus:
            if focus.matrix is not None:
                paint_numbers(canvas, layout, diagram, focus.matrix)
            self._paint_focus(canvas, focus)
        weight = self._held[0] if self._held else self.hovered and layout.weight_at(self.hovered)
        if weight and self.hovered:
            self._paint_reading(canvas, area, diagram, weight)

    def hover(self, at: QPointF | None, shot: NetworkShot) -> Response:
        self._held = None
        unit = () if at is None or self.layout.weight_at(at) else self.layout.unit_at(at)
        changed, self._hovered_unit = unit != self._hovered_unit, unit
        return {"unit": unit} if changed or unit != shot.settings.unit else None

    _hovered_unit: tuple[int, ...] = ()

    def grabs(self, at: QPointF, shot: NetworkShot) -> bool:
        return self.layout.weight_at(at) is not None

    def press(self, pointer: Pointer, shot: NetworkShot) -> Response:
        weight, thetas = self.layout.weight_at(pointer.at), shot.picture.diagram.thetas
        self._held = weight and (weight, float(thetas[weight.matrix][weight[1:]]))
        return None

    def drag(self, pointer: Pointer, shot: NetworkShot) -> Response:
        if self._held is None:
            return None
        weight, value = self._held
        value += (pointer.pressed_at.y() - pointer.at.y()) / PIXELS_A_UNIT
        return Edit("weight", (*weight, value))

    def click(self, pointer: Pointer, shot: NetworkShot) -> Response:
        if self._held is None:
            return None
        (weight, value), self._held = self._held, None
        name = _name(
            weight,
            shown(shot.picture.diagram, weight.matrix)[0].replace("Δ", "Θ").replace("D", "Θ"),
        )
        return Ask(name, value, lambda typed: Edit("weight", (*weight, typed)))

    def _lay_out(self, area: QRectF, diagram: Diagram) -> Layout:
        sizes = tuple(len(maps) for maps in diagram.maps)
        key = sizes, area.getRect(), diagram.inputs, diagram.outputs, diagram.focus is None
        if key != self._laid_for:
            left = max(text_width(name) for name in diagram.inputs) + 20
            right = min(max(text_width(name) for name in diagram.outputs or "h"), 110) + 20
            if diagram.focus and len(sizes) < 5 and area.width() > 600:
                right = max(right, 128)
            self._laid_for, self._held = key, None
            self.layout = Layout(sizes, area.adjusted(left, 10, -right, -30))
        return self.layout

    def _tinted(self, shot: NetworkShot) -> bool:
        """Whether the first hidden units wear the colours of their lines on the plane."""
        sizes = self.layout.sizes
        return shot.settings.lines != "none" and len(sizes) > 2 and sizes[1] <= len(UNIT_COLOURS)

    def _paint_frames(self, canvas: Canvas, shot: NetworkShot) -> None:
        diagram, theme, layers = shot.picture.diagram, canvas.theme, self.layout.units
        for layer, boxes in enumerate(layers):
            for unit, box in enumerate(boxes):
                colour, width = theme.rule, 1.5
                if layer == len(layers) - 1:
                    colour, width = CLASS_COLOURS[unit] if diagram.outputs else theme.ink, 3
                elif layer == 1 and self._tinted(shot):
                    colour, width = UNIT_COLOURS[unit], 4 if box.width() > 40 else 2.5
                frame = box.adjusted(-width / 2, -width / 2, width / 2, width / 2)
                canvas.box(frame, theme.card, colour, width, radius=width + 1)
        for name, box in zip(diagram.inputs, layers[0], strict=True):
            canvas.text(box.left() - 12, box.center().y(), name, theme.muted, align="right")
        if not diagram.focus:
            for name, box in zip(diagram.outputs or "h", layers[-1], strict=True):
                if box.right() > self.layout.area.right() - 1:
                    canvas.text(box.right() + 12, box.center().y(), name, theme.muted, room=110)

    def _paint_units(self, canvas: Canvas, shot: NetworkShot) -> None:
        diagram, plane, theme = shot.picture.diagram, shot.picture.plane, canvas.theme
        for boxes, maps in zip(self.layout.units, diagram.maps, strict=True):
            for box, pixels in zip(boxes, maps, strict=True):
                canvas.image(box, pixels)
        for boxes, dead in zip(self.layout.units[1:], diagram.dead, strict=False):
            for unit in dead.nonzero()[0]:
                inset = boxes[unit].width() / 4
                left, top, right, bottom = (
                    boxes[unit].adjusted(inset, inset, -inset, -inset).getCoords()
                )
                crosses = (left, top, right, bottom), (left, bottom, right, top)
                canvas.segments(crosses, theme.bad, 2 + inset / 7)
        if plane.enlarged:
            box = self.layout.units[plane.enlarged[0]][plane.enlarged[1]]
            canvas.box(box.adjusted(-4, -4, 4, 4), edge=theme.accent, width=4, radius=6)
        if diagram.focus and plane.circled is not None:
            across = (plane.circled[0] - plane.extent.left) / plane.extent.width
            down = (plane.extent.top - plane.circled[1]) / plane.extent.height
            for boxes in self.layout.units[: len(diagram.focus.values)]:
                for box in (
                    boxes if boxes[0].width() > 40 and 0 <= across <= 1 and 0 <= down <= 1 else ()
                ):
                    at = box.topLeft() + QPointF(across, down) * box.width()
                    canvas.marker(at, theme.ink, theme.card, 11, width=2)

    def _paint_focus(self, canvas: Canvas, focus: Focus) -> None:
        """Each unit's a and δ beside it. In a tight diagram only the lit layer has room."""
        layout, theme, last = self.layout, canvas.theme, len(self.layout.sizes) - 1
        for layer, values in enumerate(focus.values):
            boxes, lit = layout.units[layer], layer == focus.layer
            if boxes[0].left() != boxes[-1].left() or not (lit or layout.gap > 135):
                continue
            for unit, box in enumerate(boxes):
                symbol = "h" if layer == last else "a" if layer else "x"
                rows = [f"{symbol} = {number(values[unit])}"]
                if layer == last and focus.target is not None:
                    rows.append(f"y = {focus.target[unit]:g}")
                if layer in focus.errors:
                    rows.append(f"δ = {number(focus.errors[layer][unit])}")
                rows = (
                    rows[-max(int(layout.blocks[layer].height() / len(boxes) / 27), 1) :]
                    if len(boxes) > 1
                    else rows
                )
                for index, words in enumerate(rows):
                    newest = lit and index == len(rows) - 1
                    x = min(
                        box.right() + 16,
                        canvas.painter.clipBoundingRect().right()
                        - text_width(words, 20, True)
                        - 10,
                    )
                    y = box.center().y() + 28 * (index - (len(rows) - 1) / 2)
                    plate = theme.highlight if newest else theme.card
                    canvas.text(x, y, words, bold=newest, plate=plate)

    def _paint_reading(
        self, canvas: Canvas, area: QRectF, diagram: Diagram, weight: Weight
    ) -> None:
        layout, theme, (matrix, row, column) = self.layout, canvas.theme, weight
        symbol, numbers, _ = shown(diagram, matrix)
        if matrix in layout.tables:
            canvas.box(layout.cell(weight).adjusted(-2, -2, 2, 2), edge=theme.ink)
        elif column:
            canvas.segments(layout.edges[matrix][row, column - 1], theme.ink, 3)
        for box in (
            layout.units[matrix + 1][row],
            *layout.units[matrix][max(column - 1, 0) : column],
        ):
            canvas.box(box.adjusted(-2, -2, 2, 2), edge=theme.ink, width=3, radius=4)
        words = f"{_name(weight, symbol)} = {number(numbers[row, column])}"
        at, half = spot(layout, weight), text_width(words, 22, True) / 2 + 8
        x, y = min(max(at.x(), area.left() + half), area.right() - half), at.y() - 28
        canvas.text(x, y, words, "", 22, "centre", bold=True, plate=theme.highlight)


def _name(weight: Weight, symbol: str) -> str:
    """As on the slides: rows count from 1, and column 0 is the bias."""
    comma = "," if weight.row >= 9 or weight.column > 9 else ""
    return f"{'bias ' * (weight.column == 0)}{symbol}{lowered(weight.row + 1)}{comma}{lowered(weight.column)}"

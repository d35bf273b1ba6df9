"""What a diagram adds while one point goes through it: the lit layer, and each unit's numbers."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.network.pictures.diagram import Focus
from lectern.engine.network.pictures.plane import Plane
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.network.geometry import Layout

ROW = 29
ROOMY = 135  # a gap between layers that holds a whole reading


def paint_lit_layer(canvas: Canvas, layout: Layout, focus: Focus) -> None:
    if focus.layer is not None:
        block = layout.blocks[focus.layer].adjusted(-11, -11, 11, 11)
        place = canvas.glide("lit", (block.x(), block.y(), block.width(), block.height()))
        canvas.box(QRectF(*place), canvas.theme.highlight, radius=12)


def paint_progress(canvas: Canvas, layout: Layout, focus: Focus, plane: Plane) -> None:
    """The point's place on every map that it has reached, and a veil over the others."""
    if plane.circled is None:
        return
    across = (plane.circled[0] - plane.extent.left) / plane.extent.width
    down = (plane.extent.top - plane.circled[1]) / plane.extent.height
    for layer, boxes in enumerate(layout.units):
        for box in boxes:
            if layer >= len(focus.values):
                canvas.box(box, canvas.theme.card, alpha=0.75)
            elif box.width() > 40 and 0 <= across <= 1 and 0 <= down <= 1:
                at = box.topLeft() + QPointF(across, down) * box.width()
                canvas.marker(at, canvas.theme.ink, canvas.theme.card, 13, width=2)


def paint_values(canvas: Canvas, area: QRectF, layout: Layout, focus: Focus) -> None:
    """Under each unit if there is room, and else beside it. A tight diagram shows one layer's."""
    for layer in range(len(focus.values)):
        boxes, lit = layout.units[layer], layer == focus.layer
        folded = boxes[0].left() != boxes[-1].left()
        if folded or not (lit or layout.gap > ROOMY):
            continue
        output = layer == len(layout.sizes) - 1
        pitch = (boxes[1].top() if boxes[1:] else area.bottom()) - boxes[0].top()
        room_below = int((pitch - boxes[0].height() - 8) / ROW)
        below = room_below >= (2 if layer and boxes[1:] else 1)
        # Otherwise away from the lit edges, but inside the panel.
        side = -1 if output or (layer and lit and focus.flow < 0) else 1
        cramped = not below and layout.gap < ROOMY
        most = room_below if below else 1 if cramped else max(int(pitch / ROW), 1)
        for unit, box in enumerate(boxes):
            rows = _rows(focus, layer, unit, output)[-most:]
            if not below and text_width(rows[-1], 20, True) > layout.gap - 20:
                rows = [words.split(" = ")[-1] for words in rows]  # the caption names them
            top = box.bottom() + 20 if below else box.center().y() - ROW * (len(rows) - 1) / 2
            for index, words in enumerate(rows):
                newest, half = lit and index == len(rows) - 1, text_width(words, 20, True) / 2
                x = box.center().x() + (0 if below else side * (box.width() / 2 + half + 16))
                plate = canvas.theme.highlight if newest else canvas.theme.card
                x, y = min(x, area.right() - half), top + ROW * index
                canvas.text(x, y, words, align="centre", bold=newest, plate=plate)


def _rows(focus: Focus, layer: int, unit: int, output: bool) -> list[str]:
    value = number(focus.values[layer][unit])
    rows = [f"{'h' if output else 'a' if layer else 'x'} = {value}"]
    if output and focus.target is not None:
        rows.append(f"y = {focus.target[unit]:g}")
    if layer in focus.errors:
        rows.append(f"δ = {number(focus.errors[layer][unit])}")
    return rows

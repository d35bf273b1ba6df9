"""The network as the slides draw it: named discs, and one example's numbers on their way."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.network.drawing.diagram import Diagram
from lectern.engine.network.drawing.focus import Focus
from lectern.engine.network.drawing.shading import ERROR, NEGATIVE, POSITIVE
from lectern.engine.network.notation import Notation
from lectern.engine.text.formulas import brackets, lit
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import draw_formula
from lectern.gui.drawing.marks import bounds_of, rect_of
from lectern.gui.network import weights
from lectern.gui.network.geometry import Layout, layout_for

TWO_LINES, ONE_LINE = 84, 40  # the discs that hold a name and a value, and just one of them
BESIDE = 150  # a gap between layers that holds a δ
GATE, POST = 52, 27  # how far a gate stands from its unit, and reaches to each side
MOST_GATES = 12  # between two layers
MARGIN = 140  # for the outputs' y and δ


def paint_network(canvas: Canvas, area: QRectF, diagram: Diagram, focus: Focus) -> Layout:
    thetas, write = diagram.thetas, diagram.symbols
    sizes = (thetas[0].shape[1] - 1, *map(len, thetas))
    margin = min(MARGIN, area.width() / 5)
    layout = layout_for(sizes, area.adjusted(14, 6, -margin, 0), discs=True)
    _paint_lit(canvas, layout, focus)
    weights.paint_weights(canvas, layout, diagram, focus)
    _paint_flow(canvas, layout, focus)
    if not write.apart:
        _paint_dropped(canvas, layout, focus)
    for layer, boxes in enumerate(layout.units):
        values = focus.values[layer].tolist() if layer < len(focus.values) else []
        for unit, box in enumerate(boxes):
            _paint_disc(canvas, box, values[unit] if unit < len(values) else None)
    canvas.reuse(_paint_names, layout, write, tuple(map(len, focus.values)))
    weights.paint_numbers(canvas, layout, diagram, focus)
    _paint_errors(canvas, layout, focus)
    _paint_outputs(canvas, layout, focus, diagram.outputs, margin - 24)
    if focus.row is not None and focus.column is None and focus.matrix is not None:
        _paint_row(canvas, area, layout, diagram, focus.matrix, focus.row)
    return layout


def _paint_lit(canvas: Canvas, layout: Layout, focus: Focus) -> None:
    if focus.matrix is not None and focus.row is not None:
        block = layout.units[focus.matrix + 1][focus.row]
    elif focus.layer is not None:
        block = layout.blocks[focus.layer]
    else:
        return
    place = canvas.glide("lit", bounds_of(block, 14))
    canvas.box(
        rect_of(tuple(place.tolist())), canvas.theme.highlight, radius=block.width() / 2 + 14
    )


def _paint_flow(canvas: Canvas, layout: Layout, focus: Focus) -> None:
    """δ along the edges and round the units, all to one scale. It travels as the step glides."""
    reached = min(focus.errors, default=len(layout.sizes) - 1)
    front = float(canvas.glide("error", reached))
    if not focus.errors:
        return
    largest = max(
        float(abs(each).max()) for each in (*focus.errors.values(), *focus.carried.values())
    )
    scale = layout.units[-1][0].width() / 4 / (largest or 1)
    for matrix in focus.carried.keys() & layout.edges.keys():
        _paint_carried(canvas, layout, focus, matrix, scale, float(np.clip(front - matrix, 0, 1)))
    for layer, deltas in focus.errors.items():
        arrived = min(max(4 * (layer - front) + 1, 0), 1)
        for box, delta in zip(layout.units[layer], deltas.tolist(), strict=True):
            if reach := arrived * scale * abs(delta) / 2:
                ring = box.adjusted(-reach, -reach, reach, reach)
                canvas.box(ring, ERROR, radius=ring.width() / 2)


def _paint_carried(
    canvas: Canvas, layout: Layout, focus: Focus, matrix: int, scale: float, to_go: float
) -> None:
    """δ on its way back along one matrix's edges. A gate before each unit lets g′ of it pass."""
    edges, slopes = layout.edges[matrix][:, 1:], focus.gates[matrix]
    unit, along = edges[..., :2], edges[..., 2:] - edges[..., :2]
    length = np.linalg.norm(along, axis=-1, keepdims=True)
    share = np.minimum(GATE / length, 0.3)
    gate, widths = unit + along * share, scale * abs(focus.carried[matrix])
    stretches = [(unit + along * np.maximum(share, to_go), edges[..., 2:], widths)]
    if to_go < share.min():
        stretches.append((unit + along * to_go, gate, widths * slopes))
    for start, end, thick in stretches:
        ends, thick = np.concatenate([start, end], axis=-1), np.ceil(thick)
        for width in np.unique(thick[thick > 0]).tolist():
            canvas.segments(ends[thick == width], ERROR, width)
    if widths.size > MOST_GATES:
        return

    across = along[..., ::-1] * (1, -1) / length
    post = min(POST, layout.units[matrix][0].width() / 3.5)
    opening = 0.55 * post * slopes[:, None]
    ajar = (slopes != 0) & (len(edges) == 1)  # on more edges, they would be a clutter
    for chosen, colour in ((slopes == 0, canvas.theme.bad), (ajar, canvas.theme.ink)):
        for side in (-across, across) if chosen.any() else ():
            posts = np.concatenate([gate + side * opening, gate + side * post], axis=-1)
            canvas.segments(posts[:, chosen], colour, post / 3)
    if layout.gap < 2 * BESIDE or layout.units[matrix][0].width() < TWO_LINES:
        return
    for (x, y), slope in zip(gate[0].tolist(), slopes.tolist(), strict=True):
        words = f"g′ = {slope:g}" if slope in (0, 1) else f"g′ = {number(slope, 2)}"
        colour = "" if slope else canvas.theme.bad
        canvas.text(x - 22, y - post - 22, words, colour, 24, bold=True, plate=canvas.theme.card)


def _paint_dropped(canvas: Canvas, layout: Layout, focus: Focus) -> None:
    """Say, beside the bias unit that δ is passing, that its entry is dropped."""
    matrix = focus.matrix
    if matrix in focus.carried and matrix in layout.biases and layout.gap > 2 * BESIDE:
        node = layout.biases[matrix]
        x, y = node.right() + 12, node.center().y() - 10
        canvas.text(x, y, "its entry is dropped", canvas.theme.muted, 22)


def _paint_disc(canvas: Canvas, box: QRectF, value: float | None) -> None:
    theme, across, middle = canvas.theme, box.width(), box.center()
    canvas.box(box, theme.card, theme.muted if value is None else theme.ink, 2.5, radius=across / 2)
    if value is None:
        return
    alpha = 0.4 * float(np.tanh(abs(value)))
    canvas.box(box, POSITIVE if value > 0 else NEGATIVE, radius=across / 2, alpha=alpha)
    if across >= TWO_LINES:
        x, y = middle.x(), middle.y() + across / 5
        canvas.text(x, y, number(value), "", 23, "centre", bold=True, room=across - 16)
    elif across >= ONE_LINE:
        words = number(round(value, 2), 2)
        canvas.text(middle.x(), middle.y(), words, "", 19, "centre", room=across + 4)


def _paint_names(canvas: Canvas, layout: Layout, write: Notation, valued: tuple[int, ...]) -> None:
    """`valued` counts the units of each layer that show a value."""
    for layer, boxes in enumerate(layout.units):
        for unit, box in enumerate(boxes):
            across, shares = box.width(), layer < len(valued) and unit < valued[layer]
            if across < (TWO_LINES if shares else ONE_LINE):
                continue
            name = write.a(layer + 1, unit + 1) if layer else f"x_{{{unit + 1}}}"
            room = box.adjusted(6, 5, -6, -across * 0.42 if shares else -5)
            draw_formula(canvas, room, name, "centre", 30 if shares else across * 0.4)


def _paint_errors(canvas: Canvas, layout: Layout, focus: Focus) -> None:
    """Write δ beside the hidden units; in a tight diagram, only beside the lit layer's."""
    for layer, deltas in focus.errors.items():
        boxes = layout.units[layer]
        if boxes is layout.units[-1] or boxes[0].left() != boxes[-1].left():
            continue
        if boxes[0].width() < 20 or not (layer == focus.layer or layout.gap > BESIDE):
            continue
        size = 24 if layout.gap > 2 * BESIDE and boxes[0].width() > ONE_LINE else 19
        side = 1 if focus.matrix is not None and layer > focus.matrix else -1
        for box, delta in zip(boxes, deltas.tolist(), strict=True):
            words = ("δ = " if layout.gap > BESIDE else "") + number(delta)
            reach = box.width() * 5 / 8 + 12 + text_width(words, size, True) / 2
            x, y = box.center().x() + side * reach, box.center().y()
            canvas.text(x, y, words, ERROR, size, "centre", bold=True, plate=canvas.theme.card)


def _paint_outputs(
    canvas: Canvas, layout: Layout, focus: Focus, classes: tuple[str, ...], room: float
) -> None:
    boxes, errors = layout.units[-1], focus.errors.get(len(layout.sizes) - 1)
    pitch = boxes[1].top() - boxes[0].top() if boxes[1:] else layout.area.height()
    for k, box in enumerate(boxes):
        name = classes[k] if classes else "= h"
        rows = [(f"class {name}" if classes and len(name) < 3 else name, canvas.theme.muted)]
        if focus.target is not None:
            rows.append((f"y = {focus.target[k]:g}", canvas.theme.ink))
        if errors is not None:
            words = f"δ = {number(errors[k])}"
            rows.append((words if text_width(words, 18, True) < room else words[4:], ERROR))
        rows = rows[-max(int(pitch / 30), 1) :]
        for index, (words, colour) in enumerate(rows):
            x, y = box.right() + 20, box.center().y() + 30 * (index - (len(rows) - 1) / 2)
            canvas.text(x, y, words, colour, 22, bold=colour == ERROR, room=room + 12)


def _paint_row(
    canvas: Canvas, area: QRectF, layout: Layout, diagram: Diagram, matrix: int, row: int
) -> None:
    """The matrix with its row lit, in the corner over the layers that are yet to come."""
    theta, left = diagram.thetas[matrix], layout.blocks[matrix + 1].right() + 40
    room = QRectF(left, area.top(), area.right() - left, 44 * len(theta) + 16)
    if room.width() < 90 * theta.shape[1] + 90 or room.height() > area.height() * 0.4:
        return
    formulas = []
    for name, part in diagram.symbols.parts(matrix + 1, theta).items():
        cells = [[number(value) for value in each] for each in part.tolist()]
        cells[row] = [lit(cell) for cell in cells[row]]
        formulas.append(f"{name} = {brackets(cells)}")
    draw_formula(canvas, room, r" \; ".join(formulas), "right")

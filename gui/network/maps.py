"""The network with each unit as a small map of the plane."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Bytes
from lectern.engine.network.drawing.diagram import Diagram
from lectern.engine.network.drawing.focus import Focus
from lectern.engine.network.drawing.shading import UNIT_COLOURS
from lectern.engine.plots.colours import CLASS_COLOURS
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.network import weights
from lectern.gui.network.geometry import Layout, layout_for

SMALL = 40  # maps narrower than this are many, and are painted together
LONGEST_NAME = 110


def paint_maps(canvas: Canvas, area: QRectF, diagram: Diagram) -> Layout:
    left = max(map(text_width, diagram.inputs)) + 20
    right = min(max(map(text_width, diagram.outputs or ("h",))), LONGEST_NAME) + 20
    layout = layout_for(tuple(map(len, diagram.maps)), area.adjusted(left, 0, -right, 0))
    weights.paint_weights(canvas, layout, diagram, Focus())
    canvas.reuse(_paint_frames, layout, diagram.inputs, diagram.outputs, diagram.tinted)
    dead: list[list[bool]] = [[], *(layer.tolist() for layer in diagram.dead), []]
    for boxes, maps, flags in zip(layout.units, diagram.maps, dead, strict=True):
        _paint_layer(canvas, boxes, maps, flags)
    return layout


def _paint_frames(
    canvas: Canvas, layout: Layout, names: tuple[str, ...], classes: tuple[str, ...], tinted: bool
) -> None:
    theme, (inputs, *hidden, outputs) = canvas.theme, layout.units
    for name, box in zip(names, inputs, strict=True):
        _paint_frame(canvas, box, theme.rule, 1.5)
        canvas.text(box.left() - 14, box.center().y(), name, theme.muted, align="right")
    for boxes in hidden:
        for unit, box in enumerate(boxes):
            if tinted and boxes is hidden[0]:
                _paint_frame(canvas, box, UNIT_COLOURS[unit], 4 if box.width() > 40 else 2.5)
            else:
                _paint_frame(canvas, box, theme.rule, 1.5)
    for k, (name, box) in enumerate(zip(classes or ("h",), outputs, strict=True)):
        _paint_frame(canvas, box, CLASS_COLOURS[k] if classes else theme.ink, 3)
        canvas.text(box.right() + 14, box.center().y(), name, theme.muted, room=LONGEST_NAME)


def _paint_frame(canvas: Canvas, box: QRectF, colour: str, width: float) -> None:
    frame = box.adjusted(-width / 2, -width / 2, width / 2, width / 2)
    canvas.box(frame, canvas.theme.card, colour, width, radius=width + 1)


def _paint_layer(
    canvas: Canvas, boxes: Sequence[QRectF], maps: Bytes, dead: Sequence[bool]
) -> None:
    if len(boxes) > 1 and boxes[0].width() < SMALL:
        canvas.image(*_sheet(boxes, maps))
    else:
        for box, pixels in zip(boxes, maps, strict=True):
            canvas.image(box, pixels)
    inset, crosses = boxes[0].width() / 4, []
    for box in compress(boxes, dead):
        left, right = box.left() + inset, box.right() - inset
        top, bottom = box.top() + inset, box.bottom() - inset
        crosses += [(left, top, right, bottom), (left, bottom, right, top)]
    if crosses:
        canvas.segments(crosses, canvas.theme.bad, 2 + inset / 7)


def _sheet(boxes: Sequence[QRectF], maps: Bytes) -> tuple[QRectF, Bytes]:
    """Evenly spaced columns of maps as one image, which paints far faster than one for each."""
    first, last, side = boxes[0], boxes[-1], maps.shape[1]
    rows = sum(box.left() == first.left() for box in boxes)
    columns = math.ceil(len(boxes) / rows)
    across = (last.left() - first.left()) / (columns - 1) if columns > 1 else first.width()
    down = boxes[1].top() - first.top() if rows > 1 else first.height()
    width, height = (max(round(side * pitch / first.width()), side) for pitch in (across, down))
    cells = np.zeros((columns * rows, height, width, 4), np.uint8)
    cells[: len(maps), :side, :side] = maps
    pixels = np.hstack(list(cells.reshape(columns, rows * height, width, 4)))
    return QRectF(first.left(), first.top(), across * columns, down * rows), pixels

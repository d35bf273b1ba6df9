"""Units as small maps: in the diagram, and in a row under the plane."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.arrays import Bytes
from lectern.engine.network.pictures.shading import UNIT_COLOURS
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.plane import NetworkRun, PlanePanel

ROW = 104
SMALL = 40  # maps narrower than this are many, and are painted together
MOST_IN_ROW = len(UNIT_COLOURS)


def paint_frame(canvas: Canvas, box: QRectF, colour: str, width: float) -> None:
    frame = box.adjusted(-width / 2, -width / 2, width / 2, width / 2)
    canvas.box(frame, canvas.theme.card, colour, width, radius=width + 1)


def paint_maps(canvas: Canvas, boxes: Sequence[QRectF], maps: Bytes, dead: Sequence[bool]) -> None:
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


def paint_units(canvas: Canvas, area: QRectF, run: NetworkRun, rows: int = 1) -> None:
    """The first hidden layer, each unit in its colour."""
    diagram = run.picture.diagram
    maps = diagram.maps[1][:MOST_IN_ROW]
    columns = math.ceil(len(maps) / rows)
    pitch = min(area.width() / columns, area.height() / rows + 10)
    left, side = area.center().x() - pitch * columns / 2, pitch * 0.82
    places = ((unit % rows, unit // rows) for unit in range(len(maps)))
    boxes = [
        QRectF(left + pitch * (i + 0.09), area.top() + pitch * j, side, side) for j, i in places
    ]
    for box, colour in zip(boxes, UNIT_COLOURS, strict=False):
        paint_frame(canvas, box, colour, 4)
    paint_maps(canvas, boxes, maps, diagram.dead[0].tolist() if diagram.dead else ())


class UnitsPanel(PlanePanel):
    """For two runs side by side, where one diagram could not show both."""

    hint = "The small maps are the first hidden layer's units. A cross marks a dead one."
    share = 1.1

    def paint(self, canvas: Canvas, area: QRectF, run: NetworkRun) -> None:
        super().paint(canvas, area.adjusted(0, 0, 0, -ROW - 12), run)
        row = area.adjusted(0, area.height() - ROW + 2, 0, 0)
        paint_units(canvas, row.translated(self.axes.rect.center().x() - area.center().x(), 0), run)

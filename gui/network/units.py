"""Units as small maps: in the diagram, and in a row under the plane."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from engine.arrays import Bytes
from engine.network.pictures.shading import UNIT_COLOURS
from gui.drawing.canvas import Canvas
from gui.network.plane import NetworkShot, PlanePanel

ROW = 104
MOST_IN_ROW = len(UNIT_COLOURS)


def paint_frame(canvas: Canvas, box: QRectF, colour: str, width: float) -> None:
    frame = box.adjusted(-width / 2, -width / 2, width / 2, width / 2)
    canvas.box(frame, canvas.theme.card, colour, width, radius=width + 1)


def paint_maps(canvas: Canvas, boxes: Sequence[QRectF], maps: Bytes, dead: Sequence[bool]) -> None:
    for box, pixels in zip(boxes, maps, strict=False):
        canvas.image(box, pixels)
    for box, is_dead in zip(boxes, dead, strict=False):
        if is_dead:
            inset = box.width() / 4
            left, right = box.left() + inset, box.right() - inset
            top, bottom = box.top() + inset, box.bottom() - inset
            cross = (left, top, right, bottom), (left, bottom, right, top)
            canvas.segments(cross, canvas.theme.bad, 2 + inset / 7)


class UnitsPanel(PlanePanel):
    """For two runs side by side, where one diagram could not show both."""

    hint = "The small maps are the first hidden layer's units. A cross marks a dead one."
    share = 1.1

    def paint(self, canvas: Canvas, area: QRectF, shot: NetworkShot) -> None:
        diagram = shot.picture.diagram
        super().paint(canvas, area.adjusted(0, 0, 0, -ROW - 12), shot)
        maps = diagram.maps[1][:MOST_IN_ROW]
        pitch = min(area.width() / len(maps), ROW + 8)
        left, side = self.axes.rect.center().x() - pitch * len(maps) / 2, pitch * 0.82
        top = area.bottom() - ROW + 2
        boxes = [QRectF(left + pitch * (i + 0.09), top, side, side) for i in range(len(maps))]
        for box, colour in zip(boxes, UNIT_COLOURS, strict=False):
            paint_frame(canvas, box, colour, 4)
        paint_maps(canvas, boxes, maps, diagram.dead[0].tolist() if diagram.dead else ())

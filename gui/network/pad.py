"""The pad on which a digit is drawn."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.core.settings import Settings
from lectern.engine.network.lessons.digits.pad import DrawingPad
from lectern.engine.plots.controls import Edit
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.shapes import draw_chart
from lectern.gui.slide.panel import PanelView, Pointer, Response

PadRun = RunFrame[Settings, DrawingPad]
PAPER, INK = "#000000", "#FFFFFF"  # as in the images, whatever the theme


class DrawingPadView(PanelView[Settings, DrawingPad]):
    def __init__(self) -> None:
        self.pad = QRectF()
        self._inking = False

    def paint(self, canvas: Canvas, area: QRectF, run: PadRun) -> None:
        strokes, box, chart = run.picture
        (_, axes), *_ = draw_chart(canvas, area, chart)
        self.pad = pad = axes.area(box)
        canvas.box(pad, PAPER, canvas.theme.rule, radius=8)
        with canvas.clipped(pad):
            for stroke in strokes:
                points = stroke * pad.width() + (pad.left(), pad.top())
                canvas.reuse(_paint_stroke, points.tobytes(), pad.width())
        if not strokes and not canvas.handout:
            canvas.paragraph(pad, "Draw here", "#AEB8C9", 40, "centre")

    def grabs(self, at: QPointF, run: PadRun) -> bool:
        return self.pad.contains(at)

    def press(self, pointer: Pointer, run: PadRun) -> Response:
        on_pad = self.pad.contains(pointer.at)
        self._inking = on_pad and not pointer.alternate
        if self._inking:
            return self._ink(pointer.at, begins=True)
        return Edit("wipe") if on_pad else None

    def drag(self, pointer: Pointer, run: PadRun) -> Response:
        return self._ink(pointer.at, begins=False) if self._inking else None

    def _ink(self, at: QPointF, begins: bool) -> Edit:
        share = (at - self.pad.topLeft()) / self.pad.width()
        x, y = (round(min(max(each, 0), 1), 3) for each in (share.x(), share.y()))
        return Edit("draw", (x, y, float(begins)), adds=True)


def _paint_stroke(canvas: Canvas, points: bytes, pad: float) -> None:
    """Paint a stroke, with a disc at every point for a round pen."""
    xy = np.frombuffer(points).reshape(-1, 2)
    canvas.segments(np.hstack([xy[:-1], xy[1:]]), INK, pad / 18)
    for x, y in xy.tolist():
        canvas.marker(QPointF(x, y), INK, size=pad / 18)

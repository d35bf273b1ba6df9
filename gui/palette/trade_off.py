"""Error against bits, with each k's thumbnail standing on its point of the curve."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.pictures.scripted import TradeOffPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ticks import linear_ticks
from lectern.gui.palette.gallery import TilesPanel, draw_tiles
from lectern.gui.palette.prints import Mount, fitted

TradeOffRun = RunFrame[PaletteSettings, TradeOffPicture]

STALK = 16  # from a point up to its thumbnail


class TradeOffPanel(TilesPanel[TradeOffPicture]):
    axes: Axes

    def title(self, run: TradeOffRun) -> str:
        return "RMS error against size"

    def paint(self, canvas: Canvas, area: QRectF, run: TradeOffRun) -> None:
        picture, theme = run.picture, canvas.theme
        slot = QRectF(0, 0, (area.width() - 90) / 8.4 - 10, area.height() * 0.22)
        thumbnail = fitted(slot, picture.original.image)
        # Headroom, so that the first thumbnail fits above its point.
        headroom = (area.height() - 66) / max(area.height() - 106 - STALK - thumbnail.height(), 1)
        extent = picture.extent._replace(top=picture.extent.top * headroom)
        ticks = linear_ticks(extent.left, extent.right, 10, True)
        self.axes = axes = Axes(
            canvas, area, extent, "bits a pixel, with the palette", x_ticks=ticks
        )
        bits, errors = zip(*((s.bits_per_pixel, s.error) for s in picture.samples), strict=True)
        axes.line(bits, errors, theme.accent)
        self.rects = []
        for sample in picture.samples:
            at = axes.point(sample.bits_per_pixel, sample.error)
            rect = QRectF(thumbnail)
            rect.moveBottomLeft(at - QPointF(8, STALK))  # up and to the right, clear of the curve
            canvas.segments([at.x(), at.y(), at.x(), rect.bottom()], theme.rule, 2)
            canvas.marker(at, theme.accent, size=15)
            Mount(rect, sample.thumbnail).draw(canvas, f"k = {sample.k}")
            words, room = f"k = {sample.k}", slot.width()
            canvas.text(rect.left(), rect.top() - 16, words, bold=True, room=room)
            self.rects.append(rect)
        self._enlargements(canvas, area, picture, thumbnail.height())

    def numbers(self, run: TradeOffRun) -> Mapping[str, Floats]:
        rows = np.array([(s.k, s.bits_per_pixel, s.error) for s in run.picture.samples])
        return dict(zip(("k", "bits a pixel", "RMS error"), rows.T, strict=True))

    def _enlargements(
        self, canvas: Canvas, area: QRectF, picture: TradeOffPicture, above: float
    ) -> None:
        """In the corner that a falling curve leaves empty."""
        plot = self.axes.rect
        floor = self.axes.point(0, picture.extent.top / 4).y() - above - STALK - 34
        corner = QRectF(QPointF(plot.center().x(), area.top() - 34), QPointF(area.right(), floor))
        if corner.width() > 500:
            self.rects += draw_tiles(canvas, corner, (picture.original, picture.latest))

"""Error against bits, with each k's thumbnail standing on its point of the curve."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.lessons.how_many import TradeOff
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.gallery import draw_tiles
from lectern.gui.palette.images import PlacedImage, fitted
from lectern.gui.slide.panel import PanelView

STALK = 16  # from a point up to its thumbnail


class TradeOffView(PanelView[object, TradeOff]):
    axes: Axes

    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, TradeOff]) -> None:
        picture, theme = run.picture, canvas.theme
        slot = QRectF(0, 0, (area.width() - 90) / 8.4 - 10, area.height() * 0.22)
        thumbnail = fitted(slot, picture.original.image)
        # Headroom, so that the first thumbnail fits above its point.
        headroom = (area.height() - 66) / max(area.height() - 106 - STALK - thumbnail.height(), 1)
        extent = picture.extent._replace(top=picture.extent.top * headroom)
        self.axes = axes = Axes(
            canvas, area, extent, "bits a pixel, with the palette", whole_x=True
        )
        bits, errors = zip(*((s.bits_per_pixel, s.error) for s in picture.samples), strict=True)
        axes.line(bits, errors, theme.accent)
        for sample in (s for s in picture.samples if axes.shows(s.bits_per_pixel, s.error)):
            at = axes.point(sample.bits_per_pixel, sample.error)
            rect = QRectF(thumbnail)
            rect.moveBottomLeft(at - QPointF(8, STALK))  # up and to the right, clear of the curve
            canvas.segments([at.x(), at.y(), at.x(), rect.bottom()], theme.rule, 2)
            canvas.marker(at, theme.accent, size=15)
            name = f"k = {sample.k}"
            PlacedImage(rect, sample.thumbnail).draw(canvas, name)
            canvas.text(rect.left(), rect.top() - 16, name, bold=True, room=slot.width())
        self._enlargements(canvas, area, picture, thumbnail.height())

    def _enlargements(self, canvas: Canvas, area: QRectF, picture: TradeOff, above: float) -> None:
        """In the corner that a falling curve leaves empty."""
        plot = self.axes.rect
        floor = self.axes.point(0, picture.extent.top / 4).y() - above - STALK - 34
        corner = QRectF(QPointF(plot.center().x(), area.top() - 34), QPointF(area.right(), floor))
        if corner.width() > 500 and not self.axes.zoomed:
            draw_tiles(canvas, corner, (picture.original, picture.latest))

"""Several versions of one image, each with its palette, zoomed together."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Floats
from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.pictures.scripted import GalleryPicture, Tile, TradeOffPicture
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.prints import HEADED, Mount, cells, fitted, heading
from lectern.gui.palette.swatches import strip
from lectern.gui.slide.panel import P, Panel

GalleryRun = RunFrame[PaletteSettings, GalleryPicture]
TradeOffRun = RunFrame[PaletteSettings, TradeOffPicture]

HEADING, PALETTE = 34, 46
STALK = 16  # from a point up to its thumbnail


class TilesPanel(Panel[PaletteSettings, P]):
    hint = "Scroll over an image to zoom them all, and drag to pan."


class GalleryPanel(TilesPanel[GalleryPicture]):
    def title(self, run: GalleryRun) -> str:
        return run.picture.name

    def paint(self, canvas: Canvas, area: QRectF, run: GalleryRun) -> None:
        _tiles(canvas, area, run.picture.tiles)


class TradeOffPanel(TilesPanel[TradeOffPicture]):
    """Error against bits, with each k's thumbnail standing on its point of the curve."""

    fixed_title = "RMS error against size"
    axes: Axes

    def paint(self, canvas: Canvas, area: QRectF, run: TradeOffRun) -> None:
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
            Mount(rect, sample.thumbnail).draw(canvas, name)
            canvas.text(rect.left(), rect.top() - 16, name, bold=True, room=slot.width())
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
        if corner.width() > 500 and not self.axes.zoomed:
            _tiles(canvas, corner, (picture.original, picture.latest))


def _tiles(canvas: Canvas, area: QRectF, tiles: tuple[Tile, ...]) -> None:
    places = cells(area, tiles[-1].image, len(tiles), HEADING, PALETTE)
    for index, (place, tile) in enumerate(zip(places, tiles, strict=True)):
        rect = fitted(place, tile.image)
        heading(canvas, rect, tile.title, tile.note, place.width())
        if tile.shown:
            Mount(rect, tile.image).draw(canvas, f"tile {index}")
        else:
            canvas.box(rect, canvas.theme.back)
            canvas.text(rect.center().x(), rect.center().y(), "?", canvas.theme.rule, 72, "centre")
        if tile.palette is not None:
            width = max(rect.width(), min(place.width(), HEADED))
            under = QRectF(rect.center().x() - width / 2, rect.bottom() + 8, width, PALETTE - 12)
            strip(canvas, under, tile.palette)

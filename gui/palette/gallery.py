"""Several versions of one image, each with its palette, zoomed together."""

from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.pictures.gallery import Gallery, Tile
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.images import HEADED, PlacedImage, cells, fitted, heading
from lectern.gui.palette.swatches import strip
from lectern.gui.slide.panel import PanelView

HEADING, PALETTE = 34, 46


class GalleryView(PanelView[object, Gallery]):
    def paint(self, canvas: Canvas, area: QRectF, run: RunFrame[object, Gallery]) -> None:
        draw_tiles(canvas, area, run.picture.tiles)


def draw_tiles(canvas: Canvas, area: QRectF, tiles: tuple[Tile, ...]) -> None:
    places = cells(area, tiles[-1].image, len(tiles), HEADING, PALETTE)
    for index, (place, tile) in enumerate(zip(places, tiles, strict=True)):
        rect = fitted(place, tile.image)
        heading(canvas, rect, tile.title, tile.note, place.width())
        if tile.shown:
            PlacedImage(rect, tile.image).draw(canvas, f"tile {index}")
        else:
            canvas.box(rect, canvas.theme.back)
            canvas.text(rect.center().x(), rect.center().y(), "?", canvas.theme.rule, 72, "centre")
        if tile.palette is not None:
            width = max(rect.width(), min(place.width(), HEADED))
            under = QRectF(rect.center().x() - width / 2, rect.bottom() + 8, width, PALETTE - 12)
            strip(canvas, under, tile.palette)

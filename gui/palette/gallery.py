"""Several versions of one image, each with its palette, zoomed together."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.palette.pictures.scripted import GalleryPicture, Tile
from lectern.engine.palette.settings import PaletteSettings
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.palette.prints import HEADED, Mount, cells, fitted, heading
from lectern.gui.palette.swatches import strip
from lectern.gui.slide.panel import P, Panel

GalleryRun = RunFrame[PaletteSettings, GalleryPicture]

HEADING, PALETTE = 34, 46


class TilesPanel(Panel[PaletteSettings, P]):
    hint = "Scroll over an image to zoom them all, and drag to pan."
    rects: list[QRectF]

    def zoom_area(self, at: QPointF) -> QRectF | None:
        return next((rect for rect in self.rects if rect.contains(at)), None)


class GalleryPanel(TilesPanel[GalleryPicture]):
    def title(self, run: GalleryRun) -> str:
        return run.picture.name

    def paint(self, canvas: Canvas, area: QRectF, run: GalleryRun) -> None:
        self.rects = draw_tiles(canvas, area, run.picture.tiles)


def draw_tiles(canvas: Canvas, area: QRectF, tiles: tuple[Tile, ...]) -> list[QRectF]:
    """Returns where their images are."""
    places = cells(area, tiles[-1].image, len(tiles), HEADING, PALETTE)
    return [_tile(canvas, places[i], tile, f"tile {i}") for i, tile in enumerate(tiles)]


def _tile(canvas: Canvas, place: QRectF, tile: Tile, key: str) -> QRectF:
    rect = fitted(place, tile.image)
    heading(canvas, rect, tile.title, tile.note, place.width())
    if tile.shown:
        Mount(rect, tile.image).draw(canvas, key)
    else:
        canvas.box(rect, canvas.theme.back)
        canvas.text(rect.center().x(), rect.center().y(), "?", canvas.theme.rule, 72, "centre")
    if tile.palette is not None:
        width = max(rect.width(), min(place.width(), HEADED))
        under = QRectF(rect.center().x() - width / 2, rect.bottom() + 8, width, PALETTE - 12)
        strip(canvas, under, tile.palette)
    return rect

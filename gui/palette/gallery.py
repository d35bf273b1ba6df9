"""Several versions of one image, each with its palette, zoomed together."""

from PySide6.QtCore import QPointF, QRectF

from engine.frame import Shot
from engine.palette.pictures import Gallery, Tile
from engine.palette.settings import PaletteSettings
from gui.drawing.canvas import Canvas
from gui.palette.prints import Mount, cells, fitted, heading
from gui.palette.swatches import strip
from gui.panel import Panel

GalleryShot = Shot[PaletteSettings, Gallery]

HEADING, PALETTE = 34, 46


class GalleryPanel(Panel[PaletteSettings, Gallery]):
    hint = "Scroll over an image to zoom them all, and drag to pan."
    rects: list[QRectF]

    def title(self, shot: GalleryShot) -> str:
        return shot.picture.name

    def paint(self, canvas: Canvas, area: QRectF, shot: GalleryShot) -> None:
        tiles = shot.picture.tiles
        places = cells(area, tiles[-1].image, len(tiles), HEADING, PALETTE)
        self.rects = [
            draw_tile(canvas, place, tile, f"tile {index}")
            for index, (place, tile) in enumerate(zip(places, tiles, strict=True))
        ]

    def zoom_area(self, at: QPointF) -> QRectF | None:
        return next((rect for rect in self.rects if rect.contains(at)), None)


def draw_tile(canvas: Canvas, place: QRectF, tile: Tile, key: str) -> QRectF:
    """Returns where its image is."""
    full, rect = fitted(place, tile.image), fitted(place, tile.image, tile.scale)
    heading(canvas, full, tile.title, tile.note, place.width())
    if not tile.shown or tile.scale < 1:
        canvas.box(full, canvas.theme.back)
    if tile.shown:
        Mount(rect, tile.image).draw(canvas, key)
    else:
        canvas.text(full.center().x(), full.center().y(), "?", canvas.theme.rule, 72, "centre")
    if tile.palette is not None:
        strip(
            canvas, QRectF(full.left(), full.bottom() + 8, full.width(), PALETTE - 12), tile.palette
        )
    return rect

"""Many runs as small pictures."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.mixture import Ground
from lectern.engine.em.pictures.optima import OptimaPicture
from lectern.engine.em.settings import OptimaSettings
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import Bounds, bounds_of, rect_of
from lectern.gui.em.sketch import bare_axes, colour_of, draw_marks, in_pixels, outline
from lectern.gui.slide.panel import Panel

GalleryRun = RunFrame[OptimaSettings, OptimaPicture]


class GalleryPanel(Panel[OptimaSettings, OptimaPicture]):
    fixed_title = "One picture for each start"
    fixed_note = "ellipses at 2σ"

    def paint(self, canvas: Canvas, area: QRectF, run: GalleryRun) -> None:
        gallery, theme = run.picture, canvas.theme
        tiles = _tiles(area, len(gallery.means))
        plots = [_axes(canvas, tile, gallery) for tile in tiles]
        points = gallery.dots, gallery.marked, gallery.marks
        canvas.group(area, _points, tiles, Ground(gallery.extent, gallery.equal_aspect, *points))
        ellipses = in_pixels(plots[0], gallery.means, gallery.radii)
        for index, tile in enumerate(tiles):
            colour = theme.good if gallery.best[index] else theme.bad
            colours = (colour, colour) if gallery.stopped[index] else (theme.muted, theme.faint)
            canvas.reuse(_frame, bounds_of(tile), gallery.outcomes[index], *colours)
            shift = (tile.topLeft() - tiles[0].topLeft()).toTuple()
            with canvas.clipped(tile.adjusted(3, 3, -3, -28)):
                canvas.reuse(_ellipses, shift, ellipses[index].tobytes())


def _points(canvas: Canvas, tiles: list[QRectF], ground: Ground) -> None:
    for tile in tiles:
        axes = _axes(canvas, tile, ground)
        axes.dots(ground.dots, 6, "")
        draw_marks(axes, ground, 10)


def _frame(canvas: Canvas, tile: Bounds, words: str, ink: str, edge: str) -> None:
    rect = rect_of(tile)
    canvas.box(rect, "", edge, 3, radius=8)
    x, y = rect.center().x(), rect.bottom() - 17
    canvas.text(x, y, words, ink, 19, "centre", bold=True, room=rect.width() - 12)


def _ellipses(canvas: Canvas, shift: tuple[float, float], ellipses: bytes) -> None:
    for j, ellipse in enumerate(np.frombuffer(ellipses).reshape(-1, 2, 3)):
        x, y = outline(ellipse, 2)
        canvas.line(x + shift[0], y + shift[1], colour_of(j), 3.5)


def _tiles(area: QRectF, count: int) -> list[QRectF]:
    across = math.ceil(math.sqrt(count))
    width, height = area.width() / across, area.height() / math.ceil(count / across)
    corner = QRectF(area.left() + 4, area.top() + 4, width - 8, height - 8)
    return [corner.translated(i % across * width, i // across * height) for i in range(count)]


def _axes(canvas: Canvas, tile: QRectF, ground: Ground) -> Axes:
    return bare_axes(canvas, tile.adjusted(5, 5, -5, -29), ground)

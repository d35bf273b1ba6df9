"""Many runs as small pictures."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.core.frame import RunFrame
from lectern.engine.em.pictures.mixture import Sketch
from lectern.engine.em.pictures.optima import OptimaPicture
from lectern.engine.em.settings import OptimaSettings
from lectern.engine.plots.extent import DATA
from lectern.engine.text.numbers import number
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.em.sketch import colour_of, draw_marks
from lectern.gui.slide.panel import Panel

GalleryRun = RunFrame[OptimaSettings, OptimaPicture]


class GalleryPanel(Panel[OptimaSettings, OptimaPicture]):
    def title(self, run: GalleryRun) -> str:
        return "One picture for each start"

    def note(self, run: GalleryRun) -> str:
        return "ellipses at 2σ"

    def paint(self, canvas: Canvas, area: QRectF, run: GalleryRun) -> None:
        gallery, theme = run.picture, canvas.theme
        tiles, first = _tiles(area, len(gallery.sketches)), gallery.sketches[0]

        plots = [_axes(canvas, tile, first) for tile in tiles]
        for axes in plots:
            axes.dots(first.dots, 6, "")
            draw_marks(axes, first, 10)
        ellipses = [each.means[:, :, None] + 2 * each.rings[:, :, ::2] for each in gallery.sketches]
        moving = canvas.glide("ellipses", ellipses)
        for index, (tile, sketch) in enumerate(zip(tiles, gallery.sketches, strict=True)):
            xs, ys = plots[index].pixels(*np.swapaxes(moving[index], 0, 1))
            with canvas.clipped(tile.adjusted(3, 3, -3, -28)):
                for j, (x, y) in enumerate(zip(xs, ys, strict=True)):
                    canvas.line(x, y, colour_of(j), 3.5)
            colour, words = theme.muted, f"ℓ = {number(sketch.objective, 1)}"
            if gallery.stopped[index]:
                colour = theme.good if gallery.best[index] else theme.bad
                words += "  ✓ best" if gallery.best[index] else "  ✗ stuck"
            canvas.box(tile, "", colour if gallery.stopped[index] else theme.faint, 3, radius=8)
            x, y = tile.center().x(), tile.bottom() - 17
            canvas.text(x, y, words, colour, 19, "centre", bold=True, room=tile.width() - 12)


def _tiles(area: QRectF, count: int) -> list[QRectF]:
    across = math.ceil(math.sqrt(count))
    width, height = area.width() / across, area.height() / math.ceil(count / across)
    corner = QRectF(area.left() + 4, area.top() + 4, width - 8, height - 8)
    return [corner.translated(i % across * width, i // across * height) for i in range(count)]


def _axes(canvas: Canvas, tile: QRectF, sketch: Sketch) -> Axes:
    plot = tile.adjusted(5, 5, -5, -29)
    return Axes(canvas, plot, sketch.extent, equal=sketch.equal_aspect, bare=True, plot=DATA)

"""Many runs as small pictures."""

import math

from PySide6.QtCore import QRectF

from engine.em.optima import Gallery, OptimaSettings
from engine.frame import Shot
from engine.wording import number
from gui.drawing.axes import Axes
from gui.drawing.canvas import Canvas
from gui.em.sketch import draw_ellipses, draw_marks
from gui.panel import Panel

GalleryShot = Shot[OptimaSettings, Gallery]


class GalleryPanel(Panel[OptimaSettings, Gallery]):
    def title(self, shot: GalleryShot) -> str:
        return "One picture for each start"

    def paint(self, canvas: Canvas, area: QRectF, shot: GalleryShot) -> None:
        gallery, theme = shot.picture, canvas.theme
        across = math.ceil(math.sqrt(len(gallery.sketches)))
        width = area.width() / across
        height = area.height() / math.ceil(len(gallery.sketches) / across)
        for index, sketch in enumerate(gallery.sketches):
            row, column = divmod(index, across)
            tile = QRectF(area.left() + column * width, area.top() + row * height, width, height)
            tile.adjust(4, 4, -4, -4)
            colour, edge, words = theme.muted, theme.faint, f"ℓ = {number(sketch.objective, 1)}"
            if gallery.stopped[index]:
                colour = edge = theme.good if gallery.best[index] else theme.bad
                words += "  ✓ best" if gallery.best[index] else "  ✗ stuck"
            canvas.box(tile, "", edge, 3, radius=8)
            plot = tile.adjusted(5, 5, -5, -29)
            axes = Axes(canvas, plot, sketch.extent, equal=sketch.equal_aspect, bare=True)
            axes.dots(sketch.dots, 6, f"dots{index}")
            draw_ellipses(axes, sketch, str(index), small=True)
            draw_marks(axes, sketch, 9, str(index))
            x, y = tile.center().x(), tile.bottom() - 17
            canvas.text(x, y, words, colour, 19, "centre", bold=True, room=tile.width() - 12)

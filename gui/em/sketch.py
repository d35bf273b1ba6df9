"""Points, ellipses and labels, as every picture of a mixture draws them."""

import numpy as np
from PySide6.QtCore import QPointF

from engine.arrays import Floats
from engine.colours import CLASS_COLOURS
from engine.em.picture import Sketch
from gui.drawing.axes import Axes
from gui.drawing.canvas import Canvas


def colour_of(j: int) -> str:
    return CLASS_COLOURS[j % len(CLASS_COLOURS)]


def shape_of(label: int) -> int:
    """Never the circle, which is for unlabelled points."""
    return 1 + label % 11


def draw_badge(canvas: Canvas, at: QPointF, j: int, size: float = 28) -> None:
    """A component's number on its colour."""
    canvas.marker(at, colour_of(j), canvas.theme.card, size, width=2.5)
    canvas.text(at.x(), at.y(), str(j + 1), "#FFFFFF", round(size * 0.64), "centre", bold=True)


def draw_ellipses(axes: Axes, sketch: Sketch, key: str = "", *, small: bool = False) -> Floats:
    """At 1σ and 2σ, or at 2σ alone in a small picture. Returns the means as they are now shown."""
    canvas = axes.canvas
    means, rings = (
        canvas.glide(f"means{key}", sketch.means),
        canvas.glide(f"rings{key}", sketch.rings),
    )
    step = 2 if small else 1
    outer = axes.pixels(*(means[:, :, None] + 2 * rings[:, :, ::step]).swapaxes(0, 1))
    inner = axes.pixels(*(means[:, :, None] + rings).swapaxes(0, 1))
    with canvas.clipped(axes.rect):
        for j, (x, y) in enumerate(zip(*outer, strict=True)):
            canvas.line(x, y, colour_of(j), 3 if small else 2.5)
        for j, (x, y) in enumerate(() if small else zip(*inner, strict=True)):
            canvas.line(x, y, canvas.theme.card, 8)  # or it would vanish among its own points
            canvas.line(x, y, colour_of(j), 4.5)
    return means


def draw_marks(axes: Axes, sketch: Sketch, size: float, key: str = "") -> None:
    """Labelled points: large, outlined, and in their label's own shape."""
    if not len(sketch.marks):
        return
    extent, (x, y) = sketch.extent, sketch.marked
    inside = (extent.left <= x) & (x <= extent.right) & (extent.bottom <= y) & (y <= extent.top)
    places, labels = np.transpose(axes.pixels(x, y))[inside], sketch.marks[inside]
    size *= 1 if len(labels) <= 60 else 0.7

    def draw(layer: Canvas) -> None:
        for at, label in zip(places.tolist(), labels.tolist(), strict=True):
            fill, edge = colour_of(label), layer.theme.ink
            layer.marker(QPointF(*at), fill, edge, size, shape_of(label), size / 9)

    if len(labels) <= 24:
        draw(axes.canvas)
    else:
        roomy = axes.rect.adjusted(-size, -size, size, size)
        axes.canvas.layer(f"marks{key}", roomy, (places.tobytes(), labels.tobytes()), draw)

"""Points, ellipses and labels, as every picture of a mixture draws them."""

from functools import cache

from PySide6.QtCore import QPointF

from lectern.engine.arrays import Floats, Ints
from lectern.engine.em.pictures.mixture import Sketch, shape_of
from lectern.engine.plots.colours import CLASS_COLOURS, hex_of, rgb_of
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas


def colour_of(j: int) -> str:
    return CLASS_COLOURS[j % len(CLASS_COLOURS)]


def draw_badge(canvas: Canvas, at: QPointF, j: int, size: float = 28) -> None:
    """A component's number on its colour."""
    canvas.marker(at, colour_of(j), canvas.theme.card, size, width=2.5)
    canvas.text(at.x(), at.y(), str(j + 1), "#FFFFFF", round(size * 0.64), "centre", bold=True)


def draw_ellipses(axes: Axes, sketch: Sketch, both: bool) -> Floats:
    """At 1σ, or at `both` 1σ and 2σ. Returns the means as they are now shown."""
    canvas = axes.canvas
    means, rings = canvas.glide("means", sketch.means), canvas.glide("rings", sketch.rings)
    with canvas.clipped(axes.rect):
        for sigmas, width in ((2, 3), (1, 4.5)) if both else ((1, 4.5),):
            xs, ys = axes.pixels(*(means[:, :, None] + sigmas * rings).swapaxes(0, 1))
            for j, (x, y) in enumerate(zip(xs, ys, strict=True)):
                canvas.line(x, y, _deepened(colour_of(j), canvas.theme.ink), width)
    return means


def draw_marks(axes: Axes, sketch: Sketch, size: float) -> None:
    """Labelled points: large, outlined, and in their label's own shape."""
    if len(sketch.marks):
        axes.group(_marks, sketch.marked, sketch.marks, size, margin=size)


def _marks(axes: Axes, places: Floats, labels: Ints, size: float) -> None:
    shown = [
        (x, y, z) for x, y, z in zip(*places, labels.tolist(), strict=True) if axes.shows(x, y)
    ]
    size *= 1 if len(shown) <= 60 else 0.7
    for x, y, label in shown:
        fill, edge = colour_of(label), axes.canvas.theme.ink
        axes.canvas.marker(axes.point(x, y), fill, edge, size, shape_of(label), size / 9)


@cache
def _deepened(colour: str, ink: str) -> str:
    """An ellipse in its component's very colour would vanish among its own points."""
    pairs = zip(rgb_of(colour), rgb_of(ink), strict=True)
    return hex_of([round(0.6 * own + 0.4 * other) for own, other in pairs])

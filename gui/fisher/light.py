"""How a picture lights the part that a derivation's newest line is about."""

from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas

YELLOW, ALPHA = "#FFD21F", 0.38


def light_line(axes: Axes, x: ArrayLike, y: ArrayLike) -> None:
    axes.line(x, y, YELLOW, 22, alpha=ALPHA)


def light_point(axes: Axes, x: float, y: float) -> None:
    if axes.shows(x, y):
        at = axes.point(x, y)
        axes.canvas.box(QRectF(at.x() - 32, at.y() - 32, 64, 64), YELLOW, radius=32, alpha=ALPHA)


def light_box(canvas: Canvas, area: QRectF) -> None:
    canvas.box(area, YELLOW, radius=8, alpha=ALPHA / 2)

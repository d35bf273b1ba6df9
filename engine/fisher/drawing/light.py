"""Highlights for the part of a picture that a derivation's newest line is about."""

from numpy.typing import ArrayLike

from ...plots.pen import NO_PAD
from ...plots.plot import Plot
from ...plots.shapes import Sides

LIGHT, ALPHA = "#FFD21F", 0.38


def light_line(plot: Plot, x: ArrayLike, y: ArrayLike) -> None:
    plot.line(x, y, LIGHT, 22, alpha=ALPHA, key=None)


def light_point(plot: Plot, x: float, y: float) -> None:
    plot.box((x, x), (y, y), LIGHT, radius=32, alpha=ALPHA, pad=(32, 32, 32, 32), key=None)


def light_plot(plot: Plot, pad: Sides = NO_PAD) -> None:
    plot.box(plot.view[:2], plot.view[2:], LIGHT, radius=8, alpha=ALPHA / 2, pad=pad, key=None)

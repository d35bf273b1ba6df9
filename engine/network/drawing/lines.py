"""Straight lines where a unit's z takes some value, and curves where a field changes sign."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import contourpy
import numpy as np

from ...arrays import Bools, Floats
from ...plots.extent import Extent


class UnitLine(NamedTuple):
    unit: int
    ends: Floats  # x and y × two ends, with the side where z is higher on the left


def chord(line: Floats, extent: Extent) -> Floats | None:
    """The part of b + w₁x + w₂y = 0 inside the extent, with the positive side on its left."""
    (b, w1, w2), (left, right, bottom, top) = line.tolist(), extent
    corners = (left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)
    ends = {}
    for (x, y), (next_x, next_y) in pairwise(corners):
        z, next_z = b + w1 * x + w2 * y, b + w1 * next_x + w2 * next_y
        if (z > 0) != (next_z > 0) and math.isfinite(z - next_z):
            share = z / (z - next_z)
            ends[z > 0] = x + share * (next_x - x), y + share * (next_y - y)
    # Going anticlockwise, the frame leaves the positive side where the chord begins.
    return np.array([ends[True], ends[False]]).T if len(ends) == 2 else None


def zero_curves(field: Floats, extent: Extent) -> list[Floats]:
    """Polylines (2 × n) along which a field, sampled as by `Extent.grid`, is zero."""
    side, positive = len(field), field > 0
    if positive.all() or not positive.any():
        return []
    part = _crossed(positive), _crossed(positive.T)  # tracing costs as much where nothing is found
    across, down = _cells(side)
    generator = contourpy.contour_generator(
        across[part], down[part], field[part], line_type=contourpy.LineType.Separate
    )
    cell = np.array([[extent.width], [-extent.height]]) / side
    corner = np.array([[extent.left], [extent.top]])
    return [corner + (_thinned(np.asarray(line)).T + 0.5) * cell for line in generator.lines(0)]


def _crossed(positive: Bools) -> slice:
    """The rows within which both signs are found, and one more on each side."""
    some, others = np.flatnonzero(positive.any(axis=1)), np.flatnonzero(~positive.all(axis=1))
    return slice(max(some[0] - 1, others[0] - 1, 0), min(some[-1], others[-1]) + 2)


@cache
def _cells(side: int) -> tuple[Floats, Floats]:
    """contourpy would otherwise spend longer making these than tracing the curves."""
    across, down = np.meshgrid(np.arange(side, dtype=float), np.arange(side, dtype=float))
    return across, down


def _thinned(line: Floats) -> Floats:
    """Without the vertices at which the line hardly turns, which only cost time to paint."""
    across, down = (line[1:] - line[:-1]).T
    headings, turned = np.arctan2(down, across), np.zeros(len(across))
    turned[1:] = abs(headings[1:] - headings[:-1]).cumsum() // 0.04
    kept = np.ones(len(line), bool)
    kept[1:-1] = turned[1:] > turned[:-1]
    kept[::16] = True
    return line[kept]

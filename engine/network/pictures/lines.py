"""Straight lines where a unit's z takes some value, and curves where a field changes sign."""

from dataclasses import dataclass
from functools import cache

import contourpy
import numpy as np

from ...arrays import Floats
from ...plots.extent import Extent


@dataclass(frozen=True, eq=False)
class UnitLine:
    unit: int
    ends: Floats  # x and y × two ends, with the side where z is higher on the left


def chord(line: Floats, extent: Extent) -> Floats | None:
    """The part of b + w₁x + w₂y = 0 inside the extent, with the positive side on its left."""
    corners = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) * [[extent.width], [extent.height]]
    corners += [[extent.left], [extent.bottom]]
    z = line[0] + line[1:] @ corners
    positive = z > 0
    if positive.all() or not positive.any() or not np.isfinite(z).all():
        return None
    # Going anticlockwise, the frame leaves the positive side where the chord begins.
    sides = [np.argmax(positive[:-1] & ~positive[1:]), np.argmax(~positive[:-1] & positive[1:])]
    shares = [z[i] / (z[i] - z[i + 1]) for i in sides]
    ends = [
        corners[:, i] + t * (corners[:, i + 1] - corners[:, i])
        for i, t in zip(sides, shares, strict=True)
    ]
    return np.stack(ends, axis=1)


def zero_curves(field: Floats, extent: Extent) -> list[Floats]:
    """Polylines (2 × n) along which a field, sampled as by `Extent.grid`, is zero."""
    side = len(field)
    generator = contourpy.contour_generator(
        *_cells(side), field, line_type=contourpy.LineType.Separate
    )
    cell = np.array([[extent.width], [-extent.height]]) / side
    corner = np.array([[extent.left], [extent.top]])
    return [corner + (_thinned(np.asarray(line)).T + 0.5) * cell for line in generator.lines(0)]


@cache
def _cells(side: int) -> tuple[Floats, Floats]:
    """contourpy would otherwise spend longer making these than tracing the curves."""
    across, down = np.meshgrid(np.arange(side, dtype=float), np.arange(side, dtype=float))
    return across, down


def _thinned(line: Floats) -> Floats:
    """Without the vertices at which the line hardly turns, which only cost time to paint."""
    steps = np.diff(line, axis=0)
    turned = np.abs(np.diff(np.arctan2(steps[:, 1], steps[:, 0]))).cumsum() // 0.04
    kept = np.ones(len(line), bool)
    kept[1:-1] = np.diff(turned, prepend=0) > 0
    kept[::16] = True
    return line[kept]

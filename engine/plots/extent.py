"""The rectangle of the plane that a panel shows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

Zoom = tuple[float, ...]  # the view's centre, as fractions rightwards and upwards, and its times
Curve = Floats | tuple[Floats, Floats]  # x and y

WHOLE: Zoom = 0.5, 0.5, 1.0
MOST_ZOOM = 2000.0
DATA = "data"  # the name of the plots that show the points or the image


class Extent(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: Floats, margin: float = 0.06) -> "Extent":
        """Room for these points (2 × n), even if they all lie on one line."""
        low, high = xy.min(axis=1), xy.max(axis=1)
        pad = np.where(high > low, (high - low) * margin, np.where(low, abs(low) * margin, 1.0))
        (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
        return cls(left, right, bottom, top)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def zoomed(
        self, zoom: Zoom, fit: Sequence[Curve] = (), log_x: bool = False, log_y: bool = False
    ) -> "Extent":
        """The part in view. Given curves to `fit`, with x rising, its height is theirs."""
        if zoom[2] <= 1:
            return self
        left, right = _part(self.left, self.right, zoom[0], 0.5 / zoom[2], log_x)
        if not fit:
            return Extent(left, right, *_part(self.bottom, self.top, zoom[1], 0.5 / zoom[2], log_y))
        heights = _heights(fit, left, right, log_y)
        if not len(heights):
            return Extent(left, right, self.bottom, self.top)
        low, high = float(heights.min()), float(heights.max())
        pad = 0.08 * (high - low) or 1e-6 * abs(high) or 1
        ends = np.exp([low - pad, high + pad]).tolist() if log_y else (low - pad, high + pad)
        return Extent(left, right, max(ends[0], self.bottom), min(ends[1], self.top))

    def grid(self, side: int) -> Floats:
        """The centres of side × side cells (2 × side²), row by row from the top, as in images."""
        centres = (np.arange(side) + 0.5) / side
        x, y = np.meshgrid(self.left + centres * self.width, self.top - centres * self.height)
        return np.stack([x.ravel(), y.ravel()])


def _part(low: float, high: float, centre: float, half: float, log: bool) -> tuple[float, float]:
    if log:
        ends = _part(math.log(max(low, 1e-300)), math.log(max(high, 1e-300)), centre, half, False)
        return math.exp(ends[0]), math.exp(ends[1])
    centre = min(max(centre, half), 1 - half)
    return low + (centre - half) * (high - low), low + (centre + half) * (high - low)


def _heights(curves: Sequence[Curve], left: float, right: float, log: bool) -> Floats:
    """The curves' heights between two places, and at those places."""
    found = []
    for across, up in curves:
        x, y = np.asarray(across, float), np.asarray(up, float)
        known = np.isfinite(x) & np.isfinite(y) & ((y > 0) | (not log))
        x, y = x[known], np.log(y[known]) if log else y[known]
        if len(x):
            edges = np.interp([left, right], x, y, left=np.nan, right=np.nan)
            found += [y[(left <= x) & (x <= right)], edges[~np.isnan(edges)]]
    return np.concatenate([np.empty(0), *found])


def round_step(span: float, parts: float) -> float:
    """1, 2 or 5 times a power of ten, which cuts the span into about so many parts."""
    most = span / parts * 1.9999
    power = 10.0 ** math.floor(math.log10(most))
    return next(times * power for times in (5, 2, 1, 0.5) if times * power <= most)


def round_span(low: float, high: float, log: bool = False) -> tuple[float, float]:
    """Round ends for an axis that holds these values, so that it seldom moves."""
    low, high = max(low, -1e300), min(high, 1e300)
    if log:
        power = math.floor(math.log10(max(low, 1e-17)))
        return 10.0**power, 10.0 ** max(math.ceil(math.log10(high)), power + 1)
    step = round_step(max(high - low, abs(high) * 1e-9) if high > low else abs(high) / 5 or 1, 4)
    bottom = math.floor(low / step) * step
    return bottom, max(math.ceil(high / step) * step, bottom + step)

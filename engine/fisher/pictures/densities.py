"""A few members of a family, ready to draw on one pair of axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.settings import Settings
from ...plots.extent import Extent
from ..maths.families import Family

PLOT = "densities"
MOST_BARS = 32
_CENTRES = (np.arange(90) + 0.5) / 90


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    colour: str
    xy: Floats


@dataclass(frozen=True, eq=False)
class Densities:
    extent: Extent
    bars: bool  # whole outcomes, few enough for a bar each
    curves: tuple[Curve, ...]
    data: Floats | None  # a sample's histogram: centres and heights


class DensityAxes:
    """Axes that fit the `anchors`, and so hold still while other members come and go."""

    def __init__(self, family: Family, anchors: Sequence[Floats], sample: Floats | None = None):
        self.family = family
        ends = np.array([family.bulk(theta) for theta in anchors], float)
        self.low, self.high = float(ends.min()), float(ends.max())
        self.bars = family.discrete and self.high - self.low < MOST_BARS
        self.data = None if sample is None else self._histogram(sample)
        # A density may be unbounded at an end of its range, so its very peak is not the measure.
        peaks = [self._density(theta, self._across(*family.bulk(theta))) for theta in anchors]
        top = max(each.max() if self.bars else np.sort(each)[-min(3, len(each))] for each in peaks)
        top = 1.25 * max(top, 1e-12, 0 if self.data is None else self.data[1].max())
        pad = 0.6 * self.bars
        self.extent = Extent(self.low - pad, self.high + pad, 0.0, float(top))

    def showing(self, members: Sequence[tuple[str, str, Floats]], settings: Settings) -> Densities:
        """Each member is a label, a colour and θ."""
        zoom = settings.zoom_of(PLOT)
        low, high = (self.low, self.high) if self.bars else self.extent.zoomed(zoom)[:2]
        curves = []
        for label, colour, theta in members:
            own = self._across(*np.clip(self.family.bulk(theta), low, high))
            x = np.union1d(self._across(low, high), own)
            curves.append(Curve(label, colour, np.stack([x, self._density(theta, x)])))
        fit = [curve.xy.clip(max=[[np.inf], [self.extent.top]]) for curve in curves]
        extent = self.extent.zoomed(zoom, () if self.bars or self.data is not None else fit)
        return Densities(extent, self.bars, tuple(curves), self.data)

    def _across(self, low: float, high: float) -> Floats:
        if self.family.discrete:
            return np.unique(np.linspace(np.floor(low), np.ceil(high), 3 * MOST_BARS).round())
        return low + (high - low) * _CENTRES

    def _density(self, theta: Floats, x: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return np.nan_to_num(np.exp(self.family.log_density(theta, x)))

    def _histogram(self, sample: Floats) -> Floats:
        if self.family.discrete:
            width = np.ceil((self.high - self.low + 1) / MOST_BARS)
            edges = np.arange(self.low - 0.5, self.high + width, width)
        else:
            edges = np.linspace(self.low, self.high, MOST_BARS + 1)
        heights = np.histogram(sample, edges)[0] / len(sample) / np.diff(edges)
        return np.stack([(edges[1:] + edges[:-1]) / 2, heights])

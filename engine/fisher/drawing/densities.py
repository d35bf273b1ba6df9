"""A panel with a few members of a family, and perhaps a sample's histogram."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...core.slide import Slide
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...plots.shapes import SQUARE, Key
from .. import colours
from ..maths.families import Family
from .axes import side_by_side

MOST_BARS = 32
_CENTRES = (np.arange(90) + 0.5) / 90


class Densities:
    """Its axes fit the `anchors`, and so hold still while other members come and go."""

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
        self.whole = Extent(self.low - pad, self.high + pad, 0.0, float(top))

    def draw(self, slide: Slide, members: Sequence[tuple[Key, Floats]]) -> None:
        """Each member is its entry in the legend, and its θ."""
        data = [] if self.data is None else [(Key("data", colours.P, SQUARE), self.data)]
        keys = [key._replace(shape=SQUARE if self.bars else None) for key, _ in members]
        title = f"{self.family.name}: {'probabilities' if self.family.discrete else 'densities'}"
        panel = slide.panel(title, "densities", note=[key for key, _ in data] + keys)
        view = self.whole.zoomed(panel.run.lesson.settings.zoom_of(panel.name))
        low, high = (self.low, self.high) if self.bars else view[:2]
        curves = [(key, self._curve(theta, low, high)) for key, theta in members]
        panel.numbers = lambda: side_by_side("x", {key.words: xy for key, xy in data + curves})

        top = self.whole.top
        fit = [] if self.bars or data else [xy.clip(max=[[np.inf], [top]]) for _, xy in curves]
        plot = panel.plot(self.whole[:2], (0, top), xlabel="x", xwhole=self.bars, fit=fit)
        if self.bars:
            _draw_bars(plot, data + curves)
            return
        for key, bins in data:
            draw_histogram(plot, bins, key.colour, 0.3)
        for key, (x, y) in curves:
            y = y.clip(max=2 * plot.view.top)
            if not data and len(curves) < 3:
                plot.band(x, 0, y, key.colour, 0.14)
            plot.line(x, y, key.colour, 4)

    def _curve(self, theta: Floats, low: float, high: float) -> Floats:
        """x and the density, with extra points where this member has its bulk."""
        own = self._across(*np.clip(self.family.bulk(theta), low, high))
        x = np.union1d(self._across(low, high), own)
        return np.stack([x, self._density(theta, x)])

    def _across(self, low: float, high: float) -> Floats:
        if self.family.discrete:
            return np.unique(np.linspace(np.floor(low), np.ceil(high), 3 * MOST_BARS).round())
        return low + (high - low) * _CENTRES

    def _density(self, theta: Floats, x: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return np.nan_to_num(np.exp(self.family.log_density(theta, x)))

    def _histogram(self, sample: Floats) -> Floats:
        """A row of the bins' centres, and one of their densities."""
        if self.family.discrete:
            width = np.ceil((self.high - self.low + 1) / MOST_BARS)
            edges = np.arange(self.low - 0.5, self.high + width, width)
        else:
            edges = np.linspace(self.low, self.high, MOST_BARS + 1)
        heights = np.histogram(sample, edges)[0] / len(sample) / np.diff(edges)
        return np.stack([(edges[1:] + edges[:-1]) / 2, heights])


def draw_histogram(plot: Plot, bins: Floats, colour: str, alpha: float) -> None:
    """`bins` has a row of evenly spaced centres, and one of heights."""
    half = 0.46 * (bins[0, 1] - bins[0, 0] if bins.shape[1] > 1 else 1)
    centres, heights = bins[:, bins[1] > 0, None]
    x, y = centres + np.array([-half, -half, half, half]), heights * [0, 1, 1, 0]
    plot.polygon(x.ravel(), y.ravel(), colour, alpha, key=None)  # one shape is quicker than many


def _draw_bars(plot: Plot, series: Sequence[tuple[Key, Floats]]) -> None:
    width = 0.8 / max(len(series), 2)
    for which, (key, xy) in enumerate(series):
        for x, height in xy.T.tolist():
            left = x + (which - len(series) / 2) * width
            plot.box((left, left + width * 0.92), (0, height), key.colour)

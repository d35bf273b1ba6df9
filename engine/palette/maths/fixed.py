"""Two palettes that need no iteration, to measure k-means against."""

import math

import numpy as np

from ...arrays import Bytes
from ...progress import checkpoint
from .codes import dark_to_light, unpack
from .histogram import Histogram


def uniform_levels(k: int) -> tuple[int, ...]:
    """How many levels red, green and blue get. Green, which the eye sees best, is served first."""
    levels = [1, 1, 1]
    for _ in range(8):
        for channel in (1, 0, 2):
            if math.prod(levels) // levels[channel] * (levels[channel] + 1) <= k:
                levels[channel] += 1
    return tuple(levels)


def uniform(k: int) -> Bytes:
    """The middles of at most k equal cells of the RGB cube, whatever the image."""
    middles = [(np.arange(count) + 0.5) * 256 / count for count in uniform_levels(k)]
    return np.stack(np.meshgrid(*middles, indexing="ij"), axis=-1).reshape(-1, 3).astype(np.uint8)


def median_cut(histogram: Histogram, k: int) -> Bytes:
    """Heckbert's method: halve the fullest box across its longest side, until there are k."""
    real = histogram.counts > 0
    counts = histogram.counts[real]
    boxes = [(int(counts.sum()), unpack(histogram.codes[real]).T.copy(), counts)]
    while len(boxes) < min(k, histogram.distinct):
        checkpoint("Cutting boxes", len(boxes) / k)
        boxes.sort(key=lambda box: box[0] if len(box[2]) > 1 else 0)
        pixels, colours, counts = boxes.pop()
        side = colours[np.ptp(colours, axis=1).argmax()]
        median = np.bincount(side, counts).cumsum().searchsorted(pixels / 2)
        lower = side <= min(median, side.max() - 1)
        for half in (lower, ~lower):
            boxes.append((int(counts[half].sum()), colours.compress(half, axis=1), counts[half]))
    means = [colours @ counts.astype(float) / pixels for pixels, colours, counts in boxes]
    palette: Bytes = np.round(means).astype(np.uint8)
    return palette[dark_to_light(palette)]

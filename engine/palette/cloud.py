"""The colours as points in a space, and the search for each one's nearest centre.

The search is exact, but asks few questions: a block of colours lies in a small box, and a centre
that loses to another everywhere in that box is never tried on the colours inside.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Bytes, Floats, Ints
from ..progress import checkpoint
from .codes import unpack
from .histogram import Histogram
from .recent import Recent
from .spaces import Space

CACHED_NUMBERS = 1 << 16  # Work is cut into pieces of this size, which stay in the cache.
ROUNDING_SLACK = 0.25  # More than single precision can be wrong by in a squared distance.
# Blocks with like numbers of candidates are searched together, as one matrix product.
GROUP_SIZES = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 40, 80, 256])


@dataclass(frozen=True, eq=False)
class Clusters:
    labels: Bytes  # each colour's cluster, in the histogram's order
    sizes: Floats  # k: the number of pixels in each
    sums: Floats  # k × 3: the sum of their coordinates


class Cloud:
    def __init__(self, histogram: Histogram, space: Space) -> None:
        self.histogram, self.space = histogram, space
        blocks, length = histogram.codes.shape
        # (x, 1), so that ‖x − μ‖² − ‖x‖² = (−2μ, ‖μ‖²)·(x, 1) is one product.
        self._lifted = np.ones((blocks, 4, length), np.float32)
        self.total_square = 0.0  # Σ‖x‖² over the pixels
        for part in _pieces(blocks, 4 * length):
            checkpoint("Placing colours", part.start / blocks)
            planar = unpack(histogram.codes[part]).swapaxes(1, 2).copy()  # faster to convert
            points = space.points(planar.swapaxes(1, 2))
            self._lifted[part, :3] = points.swapaxes(1, 2)
            self.total_square += np.einsum("bia,bia,bi->", points, points, histogram.counts[part])
        low, high = self._lifted.min(axis=2), self._lifted.max(axis=2)
        self._middles, self._reaches = (low + high) / 2, (high - low)[:, None, :3] / 2
        self._last: Clusters | None = None
        self._assigned = Recent[Clusters](4)

    def points(self, which: Ints) -> Floats:
        """The coordinates (n × 3) of these colours."""
        length = self._lifted.shape[2]
        first = which + which // length * (3 * length)
        return self._lifted.take(first + length * np.arange(3)[:, None]).astype(float).T

    def assign(self, centres: Floats) -> Clusters:
        """Give each colour to its nearest centre, or to the first of several equally near."""
        return self._assigned.get(centres.tobytes(), lambda: self._assign(centres))

    def distortion(self, centres: Floats, clusters: Clusters) -> float:
        """J, the mean over the pixels of ‖x − μ‖², from the clusters' sums alone."""
        total = self.total_square - 2 * (centres * clusters.sums).sum()
        total += clusters.sizes @ (centres**2).sum(axis=1)
        return float(total / self.histogram.pixels) if total > 1e-13 * self.total_square else 0.0

    def errors(self, centres: Floats, labels: Bytes) -> Floats:
        """Each colour's squared distance from the centre that it is labelled with."""
        blocks, _, length = self._lifted.shape
        errors, labels = np.zeros((blocks, length)), labels.reshape(blocks, length)
        for part in _pieces(blocks, 2 * length):
            own = labels[part].astype(np.intp)
            for axis in range(3):
                errors[part] += (centres[:, axis].take(own) - self._lifted[part, axis]) ** 2
        return errors.ravel()

    def _assign(self, centres: Floats) -> Clusters:
        labels, k, last = self._nearest(centres).ravel(), len(centres), self._last
        # Sums are exact, so correcting the last ones gives just what adding afresh would.
        if last is not None and len(last.sizes) == k:
            moved = np.flatnonzero(labels != last.labels)
            totals = np.vstack([last.sums.T, last.sizes])
            totals += self._tally(moved, k, labels, last.labels)
        else:
            totals = self._tally(np.arange(len(labels)), k, labels)
        self._last = clusters = Clusters(labels, totals[3], totals[:3].T)
        return clusters

    def _nearest(self, centres: Floats) -> Bytes:
        blocks, _, length = self._lifted.shape
        planes = np.column_stack([-2 * centres, (centres**2).sum(axis=1)])
        pairs = np.flatnonzero(self._candidates(planes))
        candidates = (pairs % len(centres)).astype(np.uint8)
        counts = np.bincount(pairs // len(centres))
        firsts = np.cumsum(counts) - counts
        labels: Bytes = candidates[firsts].repeat(length).reshape(blocks, length)
        sizes = GROUP_SIZES[GROUP_SIZES.searchsorted(counts)]
        for size in np.unique(sizes[sizes > 1]).tolist():
            group = np.flatnonzero(sizes == size)
            ranks = np.minimum(np.arange(size)[:, None], counts[group] - 1)
            tried = candidates[firsts[group] + ranks]  # size × blocks
            for part in _pieces(len(group), (size + 4) * length):
                which, ids = group[part], tried[:, part]
                scores = np.empty((size, len(which), length))
                lifted = self._lifted.take(which, axis=0).astype(float)
                np.matmul(planes.take(ids.T, axis=0), lifted, out=scores.swapaxes(0, 1))
                # argmin across rows, in whole-array steps, which numpy does many times faster.
                wins = (scores == scores.min(axis=0)).view(np.uint8)
                wins *= ~ids[:, :, None]
                labels[which] = ~wins.max(axis=0)
        return labels

    def _candidates(self, planes: Floats) -> Bools:
        """Blocks × k: whether a centre can beat, anywhere in the box, the best at its middle."""
        columns = np.ascontiguousarray(planes.T, np.float32)
        slopes = np.abs(columns[:3].T[:, :, None] - columns[:3])
        possible = np.empty((len(self._middles), len(planes)), bool)
        for part in _pieces(len(possible), 2 * len(planes)):
            scores = self._middles[part] @ columns
            best = scores.argmin(axis=1)
            to_beat = scores[np.arange(len(best)), best] + ROUNDING_SLACK
            scores -= (self._reaches[part] @ slopes.take(best, axis=0))[:, 0]
            np.less_equal(scores, to_beat[:, None], out=possible[part])
        return possible

    def _tally(self, which: Ints, k: int, joins: Bytes, leaves: Bytes | None = None) -> Floats:
        """4 × k: what these colours add to each cluster's three sums and its size."""
        totals = np.zeros((4, k))
        for part in _pieces(len(which), 4):
            colours = which[part]
            counts = self.histogram.counts.take(colours).astype(float)
            moments = (*(self.points(colours).T * counts), counts)
            for sign, labels in ((1, joins), (-1, leaves)):
                if labels is not None:
                    own = labels.take(colours).astype(np.intp)
                    totals += sign * np.array([np.bincount(own, each, k) for each in moments])
        return totals


def _pieces(count: int, numbers_each: int) -> list[slice]:
    step = max(CACHED_NUMBERS // numbers_each, 1)
    return [slice(start, start + step) for start in range(0, count, step)]

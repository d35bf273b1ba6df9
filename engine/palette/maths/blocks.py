"""Points in compact blocks, and the search for each one's nearest centre.

The search is exact, but asks few questions: a block lies in a small box, and a centre that loses
to another everywhere in that box is never tried on the points inside.
"""

import numpy as np

from ...arrays import Bools, Bytes, Floats, Ints

CACHED_NUMBERS = 1 << 16
# Blocks with like numbers of candidates are searched together, as one matrix product.
GROUP_SIZES = np.array([1, 2, 4, 8, 16, 32, 80, 256])
NEVER_NEAREST = np.array([0, 0, 0, 1e9], np.float32)  # fills a group's spare places
ROUNDING = 1.3e-6  # the most that single precision misjudges two scores by, over the largest ‖x‖²


def chunks(count: int, numbers_each: int) -> list[slice]:
    """Cut work into chunks that stay in the processor's cache."""
    step = max(CACHED_NUMBERS // numbers_each, 1)
    return [slice(start, start + step) for start in range(0, count, step)]


class Blocks:
    """A centre's score at x is ‖x − μ‖² − ‖x‖², which is the product (−2μ, ‖μ‖²)·(x, 1)."""

    def __init__(self, lifted: Floats, largest_square: float) -> None:
        self.lifted = lifted  # blocks × 4 × points in a block: (x, 1), in single precision
        self._slack = np.float32(ROUNDING * largest_square)
        low, high = lifted.min(axis=2), lifted.max(axis=2)
        self._middles, self._reaches = (low + high) / 2, (high - low)[:, None, :3] / 2

    def points(self, which: Ints) -> Floats:
        """The coordinates (n × 3) of these points."""
        length = self.lifted.shape[2]
        first = which + which // length * (3 * length)
        places: Ints = first + length * np.arange(3)[:, None]
        return self.lifted.take(places).astype(float).T

    def nearest(self, centres: Floats) -> Bytes:
        """Each point's nearest centre, or the first of several that are equally near."""
        planes = np.column_stack([-2 * centres, (centres**2).sum(axis=1)])
        labels, close_calls = self._roughly_nearest(planes.astype(np.float32))
        for part in chunks(len(close_calls), len(centres)):
            scores = self.points(close_calls[part]) @ planes[:, :3].T + planes[:, 3]
            labels[close_calls[part]] = scores.argmin(axis=1)
        return labels

    def _roughly_nearest(self, planes: Floats) -> tuple[Bytes, Ints]:
        """In single precision: the labels, and the few points for which that is too coarse."""
        (blocks, _, length), k = self.lifted.shape, len(planes)
        block, candidates = np.divmod(np.flatnonzero(self._candidates(planes)), k)
        counts = np.bincount(block)
        firsts = np.cumsum(counts) - counts
        labels = candidates[firsts].astype(np.uint8).repeat(length).reshape(blocks, length)
        winners, padded = np.ones_like(labels), np.vstack([planes, NEVER_NEAREST])
        groups = GROUP_SIZES.searchsorted(counts)
        for index, size in enumerate(GROUP_SIZES[1 : groups.max() + 1].tolist(), 1):
            group, ranks = np.flatnonzero(groups == index), np.arange(size)[:, None]
            tried = candidates.take(firsts[group] + ranks, mode="clip")  # size × blocks
            tried[ranks >= counts[group]] = k
            for part in chunks(len(group), (size + 4) * length // 2):
                which, ids = group[part], tried[:, part]
                scores = np.empty((size, len(which), length), np.float32)
                lifted = self.lifted.take(which, axis=0)
                np.matmul(padded.take(ids.T, axis=0), lifted, out=scores.swapaxes(0, 1))
                # argmin across rows, in whole-array steps, which numpy does many times faster.
                wins = (scores <= scores.min(axis=0) + self._slack).view(np.uint8)
                winners[which] = wins.sum(axis=0, dtype=np.uint8)
                wins *= ids.astype(np.uint8)[:, :, None]
                labels[which] = wins.max(axis=0)
        return labels.ravel(), np.flatnonzero(winners != 1)

    def _candidates(self, planes: Floats) -> Bools:
        """Blocks × k: whether a centre can beat, anywhere in the box, the best at its middle."""
        columns = planes.T.copy()
        slopes = np.abs(columns[:3].T[:, :, None] - columns[:3], order="C")
        possible = np.empty((len(self._middles), len(planes)), bool)
        for part in chunks(len(possible), len(planes)):
            scores = self._middles[part] @ columns
            best = scores.argmin(axis=1)
            to_beat = scores[np.arange(len(best)), best] + 2 * self._slack
            scores -= (self._reaches[part] @ slopes.take(best, axis=0))[:, 0]
            np.less_equal(scores, to_beat[:, None], out=possible[part])
        return possible

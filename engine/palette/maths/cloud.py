"""An image's colours as weighted points in a space, and the clusters that centres make of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...progress import checkpoint
from .blocks import Blocks, chunks
from .cache import LRUCache
from .codes import unpack
from .histogram import Histogram
from .spaces import Space

SAMPLE = 24_000  # pixels on which starts are drawn and rehearsed
WHITE = np.full(3, 255, np.uint8)


@dataclass(frozen=True, eq=False)
class Clusters:
    centres: Floats  # those that the colours were assigned to
    labels: Bytes  # each colour's cluster, in the histogram's order
    sizes: Floats  # k: the number of pixels in each
    sums: Floats  # k × 3: the sum of their coordinates


class Cloud(Blocks):
    """The `Points` of k-means: a histogram's colours, placed in a colour space."""

    def __init__(self, histogram: Histogram, space: Space) -> None:
        self.histogram, self.space = histogram, space
        self.count, self.origin = histogram.pixels, 0.0
        blocks, length = histogram.codes.shape
        lifted = np.ones((blocks, 4, length), np.float32)
        self.sum_of_squares = 0.0  # Σ‖x‖² over the pixels
        for part in chunks(blocks, 4 * length):
            checkpoint("Placing colours", part.start / blocks)
            planar = unpack(histogram.codes[part]).swapaxes(1, 2).copy()  # faster to convert
            points = space.points(planar.swapaxes(1, 2))
            lifted[part, :3] = points.swapaxes(1, 2)
            self.sum_of_squares += np.einsum("bia,bia,bi->", points, points, histogram.counts[part])
        super().__init__(lifted, (space.points(WHITE) ** 2).sum())
        self.assignments = LRUCache[Clusters](4)

    @cached_property
    def sample(self) -> "Cloud":
        colours = self.histogram.colours(self.histogram.sample(SAMPLE))
        return Cloud(Histogram.of(colours[:, None]), self.space)

    def errors(self, centres: Floats, labels: Bytes) -> Floats:
        """Each colour's squared distance from the centre that it is labelled with."""
        errors = np.zeros(self.histogram.codes.shape)
        labels = labels.reshape(errors.shape)
        for part in chunks(len(errors), 2 * self.lifted.shape[2]):
            own = labels[part].astype(np.intp)
            for axis in range(3):
                errors[part] += (centres[:, axis].take(own) - self.lifted[part, axis]) ** 2
        return errors.ravel()

    def worst_served(self, clusters: Clusters, count: int) -> Ints:
        """So many colours, the furthest from its centre first."""
        present = self.histogram.counts.ravel() > 0
        errors = self.errors(clusters.centres, clusters.labels) * present
        worst = np.argpartition(-errors, count - 1)[:count]
        return worst[np.lexsort((worst, -errors[worst]))]

    def sizes_and_sums(self, labels: Bytes, centres: Floats) -> tuple[Floats, Floats]:
        k = len(centres)
        # Sums are exact, so correcting similar ones gives just what adding afresh would.
        known = (each for each in self.assignments.values if len(each.sizes) == k)
        if last := min(known, key=lambda each: abs(each.centres - centres).sum(), default=None):
            moved = np.flatnonzero(labels != last.labels)
            totals = np.vstack([last.sums.T, last.sizes])
            totals += self._tally(moved, k, labels, last.labels)
        else:
            totals = self._tally(np.arange(len(labels)), k, labels)
        return totals[3], totals[:3].T

    def _tally(self, which: Ints, k: int, joins: Bytes, leaves: Bytes | None = None) -> Floats:
        """4 × k: what these colours add to each cluster's three sums and its size."""
        totals = np.zeros((4, k))
        for part in chunks(len(which), 4):
            colours = which[part]
            counts = self.histogram.counts.take(colours).astype(float)
            moments = (*(self.points(colours).T * counts), counts)
            for sign, labels in ((1, joins), (-1, leaves)):
                if labels is not None:
                    own = labels.take(colours).astype(np.intp)
                    totals += sign * np.array([np.bincount(own, each, k) for each in moments])
        return totals

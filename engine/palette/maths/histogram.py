"""An image's distinct colours with their counts, in blocks of colours that lie close together.

k-means on these, each weighted by its count, is k-means on the pixels.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Ints
from ...progress import checkpoint
from .codes import Codes, pack, strips, unpack

BLOCK = 128
MOST_BLOCKS = 16_384


@dataclass(frozen=True, eq=False)
class Histogram:
    codes: Codes  # blocks × colours in a block
    counts: Codes  # the same shape; 0 for the few repeats that make all blocks equally long
    distinct: int
    pixels: int

    @classmethod
    def of(cls, pixels: Bytes) -> "Histogram":
        """Fully transparent pixels have no say, and there must be some other."""
        codes, counts = _count(pixels)
        return cls(*_into_blocks(codes, counts), len(codes), int(counts.sum()))

    def colours(self, which: Ints) -> Bytes:
        return unpack(self.codes.take(which))

    def sample(self, size: int) -> Ints:
        """The colours of so many pixels, spread evenly through the blocks."""
        size = min(size, self.pixels)
        places = ((np.arange(size) + 0.5) * self.pixels / size).astype(np.uint32)
        return self.counts.cumsum(dtype=np.uint32).searchsorted(places, "right")


def _count(pixels: Bytes) -> tuple[Codes, Codes]:
    codes, filled = np.empty(pixels.shape[0] * pixels.shape[1], np.uint32), 0
    for rows in strips(pixels, "Counting colours"):
        strip = pack(pixels[rows])
        visible = strip[pixels[rows, :, 3] > 0] if pixels.shape[2] == 4 else strip.ravel()
        codes[filled : filled + len(visible)] = visible
        filled += len(visible)
    codes = codes[:filled]
    codes.sort()  # In place: np.unique would hold a large photograph twice more.
    is_first = np.ones(filled + 1, bool)
    np.not_equal(codes[1:], codes[:-1], out=is_first[1:-1])
    edges = np.flatnonzero(is_first).astype(np.uint32)
    return codes.take(edges[:-1]), np.diff(edges)


def _into_blocks(codes: Codes, counts: Codes) -> tuple[Codes, Codes]:
    """The leaves of a k-d tree: cut each part along its widest channel, again and again."""
    wanted = min(max(len(codes) / BLOCK, 1), MOST_BLOCKS)
    depth = max(int(math.log(wanted / 2, 4)), 0)
    cuts = [round(wanted / 4**depth)] + [4] * depth
    blocks = math.prod(cuts)
    repeats = np.linspace(0, len(codes) - 1, -len(codes) % blocks).astype(np.intp)

    # One word holds count, red, green, blue and, in its top byte, the channel to sort by.
    halves = np.zeros((len(codes) + len(repeats), 2), "<u4")
    halves[: len(codes), 0], halves[:, 1] = counts, np.concatenate([codes, codes[repeats]])
    for level in range(len(cuts)):
        checkpoint("Sorting colours", level / len(cuts))
        parts = math.prod(cuts[:level])
        octets = halves.view(np.uint8).reshape(parts, -1, 8)
        probes = octets[:, :: max(octets.shape[1] // 16, 1), 4:7].swapaxes(0, 1).copy()
        widest = np.ptp(probes, axis=0).argmax(axis=1)
        octets[:, :, 7] = octets[np.arange(parts), :, 4 + widest]
        halves.view("<u8").reshape(parts, -1).sort(axis=1)
    halves.view(np.uint8)[:, 7] = 0
    return halves[:, 1].reshape(blocks, -1).copy(), halves[:, 0].reshape(blocks, -1).copy()

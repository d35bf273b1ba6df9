"""A colour as one integer, so that pixels can be sorted, counted and looked up."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bytes, Ints
from ...progress import checkpoint

Codes = NDArray[np.uint32]  # red + green·2⁸ + blue·2¹⁶: the bytes of an RGBA pixel, alpha clear
ALL_CODES = 1 << 24
STRIP_PIXELS = 1 << 17


def pack(pixels: Bytes) -> Codes:
    """… × 3 or … × 4 bytes, as one code each."""
    depth, shape = pixels.shape[-1], pixels.shape[:-1]
    # Whole pixels are copied at once, then read as overlapping words; the last needs a spare byte.
    spare = np.empty(pixels.size + 1, np.uint8)
    whole = pixels if pixels.strides[-1] == 1 else pixels.copy()
    spare[:-1].view(f"V{depth}").reshape(shape)[...] = whole.view(f"V{depth}")[..., 0]
    words: Codes = np.ndarray(pixels.size // depth, "<u4", spare.data, strides=(depth,))
    return (words & np.uint32(ALL_CODES - 1)).reshape(shape)


def unpack(codes: Codes) -> Bytes:
    return as_rgba(np.ascontiguousarray(codes))[..., :3]


def as_rgba(codes: Codes) -> Bytes:
    """The same memory, as … × 4 bytes."""
    return codes.view(np.uint8).reshape(*codes.shape, 4)


def dark_to_light(colours: Bytes) -> Ints:
    """The order that makes a palette easy to read."""
    return np.argsort(colours @ (0.2126, 0.7152, 0.0722), kind="stable")


def strips(pixels: Bytes, doing: str, size: int = STRIP_PIXELS) -> Iterator[slice]:
    """An image's rows, a few at a time: within the cache, with progress, and cancellable."""
    height, width = pixels.shape[:2]
    rows = max(size // width, 1)
    for top in range(0, height, rows):
        checkpoint(doing, top / height)
        yield slice(top, top + rows)

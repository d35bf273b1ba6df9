"""The colours of maps. White is left to the theme: weak values are transparent."""

from functools import cache

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...plots.colours import CLASS_COLOURS, CLASS_RGB

NEGATIVE, POSITIVE = CLASS_COLOURS[:2]  # as classes 0 and 1, for which h is low and high
UNIT_COLOURS = tuple(CLASS_COLOURS[i] for i in (2, 3, 7, 4, 5, 8, 10, 9))
ERROR = CLASS_COLOURS[7]  # δ, wherever it is
BEHIND_POINTS = 0.22  # the strongest opacity that leaves points a contrast of 3:1


def signed(values: Floats, opacity: float = 1.0) -> Bytes:
    """RGBA for values from −1 to 1."""
    return _signed_table(opacity).take((values * 255).astype(np.int16))[..., None].view(np.uint8)


def tinted(classes: Ints, strengths: Floats, opacity: float = 1.0) -> Bytes:
    """RGBA in each class's colour, for strengths from 0 to 1. What has overflowed is clear."""
    levels = (strengths * 255).astype(np.uint8)
    pixels = _table(opacity).take(classes.astype(np.intp) * 256 + levels)
    return pixels[..., None].view(np.uint8)


@cache
def _signed_table(opacity: float) -> Ints:
    negative, positive = _table(opacity)[:2, :, 0]
    return np.concatenate([positive, negative[:0:-1]])  # a negative index counts from the end


@cache
def _table(opacity: float) -> Ints:
    table = np.zeros((len(CLASS_RGB), 256, 4), np.uint8)
    table[..., :3] = CLASS_RGB[:, None]
    table[..., 3] = np.linspace(0, 255 * opacity, 256)
    return table.view(np.uint32)

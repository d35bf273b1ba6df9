"""Write palette indices as a PNG, with the source's alpha untouched."""

import io
from typing import Any

import numpy as np
from PIL import Image

from ...arrays import Bytes, Ints
from ...progress import checkpoint
from ..maths.codes import strips

# Beyond so many pixels, zlib's best effort costs seconds and saves only a few per cent.
HARDEST_UP_TO = 1_000_000


def encode(indices: Bytes, palette: Bytes, alpha: Bytes | None) -> bytes:
    """Indexed, unless its pairs of colour and alpha would need more than 256 entries."""
    image = _indexed(indices, palette) if alpha is None else _with_alpha(indices, palette, alpha)
    file = _WatchedBuffer(indices.size)
    image.save(file, "PNG", compress_level=9 if indices.size <= HARDEST_UP_TO else 4)
    return file.getvalue()


def _indexed(indices: Bytes, palette: Bytes) -> Image.Image:
    image = Image.fromarray(indices)
    image.putpalette(palette.tobytes(), "RGBA"[: palette.shape[1]])
    return image


def _with_alpha(indices: Bytes, palette: Bytes, alpha: Bytes) -> Image.Image:
    def pairs(rows: slice) -> Ints:
        """Alpha and index as one number. All fully transparent pixels are pair 0."""
        return np.where(alpha[rows], alpha[rows].astype(np.uint16) << 8 | indices[rows], 0)

    used = np.zeros(1 << 16, bool)
    for rows in strips(indices, "Sorting out transparency"):
        used[pairs(rows)] = True
    entries = np.flatnonzero(used)
    colours = np.column_stack([palette[entries & 255], entries >> 8]).astype(np.uint8)
    places = np.cumsum(used) - 1
    fits = len(entries) <= 256
    pixels = np.empty(indices.shape if fits else (*indices.shape, 4), np.uint8)
    for rows in strips(indices, "Sorting out transparency"):
        entry = places.take(pairs(rows))
        pixels[rows] = entry if fits else colours.take(entry, axis=0)
    return _indexed(pixels, colours) if fits else Image.fromarray(pixels)


class _WatchedBuffer(io.BytesIO):
    """Lets the encoder be cancelled. Its progress is a guess, from the bytes written so far."""

    def __init__(self, pixels: int) -> None:
        super().__init__()
        self._halfway = pixels / 8

    def write(self, data: Any, /) -> int:
        checkpoint("Packing the PNG", self.tell() / (self.tell() + self._halfway))
        return super().write(data)

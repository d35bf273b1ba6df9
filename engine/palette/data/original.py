"""A photograph, with all that has been worked out about it. Every run on it shares one."""

import math
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...arrays import Bytes
from ...assets import ASSETS
from ...errors import LecternError
from ...files.images.photo import Photo
from ...files.images.reader import read_photo
from ..maths.cache import LRUCache
from ..maths.cloud import Cloud
from ..maths.histogram import Histogram
from ..maths.spaces import RGB, Space
from ..settings import SHIPPED
from .compressed import Compressed, Dithered

_ORIGINALS: WeakKeyDictionary[Photo, "Original"] = WeakKeyDictionary()


@cache
def shipped(name: str) -> Photo:
    return read_photo(ASSETS / "photos" / SHIPPED[name])


class Original:
    def __init__(self, name: str, pixels: Bytes) -> None:
        if pixels.shape[2] == 4 and not pixels[..., 3].any():
            raise LecternError(
                f"{name} is fully transparent, so it has no colours to cluster. Use another image."
            )
        self.name, self.pixels = name, pixels
        self.height, self.width = pixels.shape[:2]
        self.histogram = Histogram.of(pixels)
        self._clouds, self._thinned = LRUCache[Cloud](2), LRUCache[Original](2)
        # Enough for all that two compared runs show at once, or each frame would redo them.
        self._results, self._dithered = LRUCache[Compressed](16), LRUCache[Dithered](6)

    @classmethod
    def of(cls, photo: Photo) -> "Original":
        if photo not in _ORIGINALS:
            _ORIGINALS[photo] = cls(photo.name, photo.pixels)
        return _ORIGINALS[photo]

    def cloud(self, space: Space) -> Cloud:
        return self._clouds.get(space.name, lambda: Cloud(self.histogram, space))

    def position(self, at: tuple[float, ...]) -> tuple[int, int]:
        """The column and row that lie these fractions of the way across and down."""
        column, row = int(at[0] * self.width), int(at[1] * self.height)
        return min(column, self.width - 1), min(row, self.height - 1)

    def colour_at(self, at: tuple[float, ...]) -> Bytes | None:
        """The colour at that position, or None where the image is fully transparent."""
        pixel = self.pixels[self.position(at)[::-1]]
        return pixel[:3] if pixel[3:].all() else None

    def thinned(self, side: int) -> "Original":
        """Evenly spaced pixels, at most `side` across. Averaging them would invent colours."""
        stride = math.ceil(max(self.height, self.width) / side)
        if stride == 1:
            return self
        return self._thinned.get(stride, lambda: self._every(stride))

    def compressed(self, palette: Bytes, space: Space, dither: bool = False) -> Compressed:
        parts = self.pixels, self.cloud(space), self.cloud(RGB), palette
        key = space.name, palette.tobytes()
        plain = self._results.get(key, lambda: Compressed(*parts))
        if dither and plain.mean_square_error:
            return self._dithered.get(key, lambda: Dithered(*parts))
        return plain

    def _every(self, stride: int) -> "Original":
        """A copy of every so many pixels. It includes the most opaque, so it is never empty."""
        opaque = int(self.pixels[..., 3].argmax()) if self.pixels.shape[2] == 4 else 0
        top, left = (each % stride for each in divmod(opaque, self.width))
        return Original(self.name, self.pixels[top::stride, left::stride].copy())


class Images(NamedTuple):
    shown: Original
    fitted: Original  # the one whose colours are clustered: the same, unless `fit_on` is set

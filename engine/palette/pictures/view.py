"""The part of an image that is on screen, at no more than the screen's resolution."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Bytes
from ...plots.extent import Extent
from ..data.compressed import Compressed, Dithered, label_table
from ..data.original import Original
from ..maths.cache import LRUCache
from ..maths.codes import Codes, as_rgba, pack

SCREEN_SIDE = 1024
LIT = (255, 214, 64)
LARGEST_ERROR = 60  # the top of the error map's scale, as a distance in RGB
_HEAT = ((0, 0, 4), (87, 16, 110), (188, 55, 84), (249, 142, 9), (252, 255, 164))
HEAT = np.column_stack(
    [np.interp(np.linspace(0, 4, 256), range(5), channel) for channel in np.transpose(_HEAT)]
).astype(np.uint8)

_VIEWS: WeakKeyDictionary[Original, LRUCache["View"]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class ScreenImage:
    """An image ready to draw. An unchanged picture is the same object, so it is painted once."""

    rgba: Bytes
    has_alpha: bool
    whole: Extent  # the photograph, in its own pixels counted from the top left corner
    covers: Extent  # the part of it that `rgba` holds
    window: Extent  # the part of that to show


def view_of(image: Original, zoom: tuple[float, ...], side: int = SCREEN_SIDE) -> "View":
    return _VIEWS.setdefault(image, LRUCache(3)).get((zoom, side), lambda: View(image, zoom, side))


class View:
    """The visible part of one photograph, which it gives in its own colours or a palette's."""

    def __init__(self, image: Original, zoom: tuple[float, ...], side: int) -> None:
        pixels, whole = image.pixels, Extent(0, image.width, image.height, 0)
        seen = whole.zoomed(zoom)
        stride = max(math.ceil(max(seen.width, -seen.height) / side), 1)
        # Starting on a multiple of the stride, so that panning does not shimmer.
        self._part = tuple(
            slice(max(int(first), 0) // stride * stride, math.ceil(last), stride)
            for first, last in ((seen.top, seen.bottom), (seen.left, seen.right))
        )
        self._histogram, self._codes = image.histogram, pack(pixels[self._part])
        self._alpha = pixels[self._part][..., 3].copy() if pixels.shape[2] == 4 else None
        top, left = (each.start for each in self._part)
        rows, columns = self._codes.shape
        self._extents = whole, Extent(left, left + columns * stride, top + rows * stride, top), seen
        # Two compared runs show up to 6 large images, or 16 thumbnails.
        self._indices, self._images = (
            LRUCache[Bytes](4),
            LRUCache[ScreenImage](max(6, 5000 // side)),
        )

    @cached_property
    def original(self) -> ScreenImage:
        return self._image(self._codes.copy())

    @cached_property
    def uncoloured(self) -> ScreenImage:
        """A pale grey copy, for before any pixel has a centre."""
        grey = as_rgba(self._codes)[..., 1] // 4 + 150
        return self._image(grey * np.uint32(0x010101))

    def labelled(self, key: Hashable, labels: Bytes) -> Bytes:
        """The visible pixels' labels, given those of the histogram's colours."""
        return self._indices.get(
            key, lambda: label_table(self._histogram, labels).take(self._codes)
        )

    def compressed(self, result: Compressed, lit: int = -1) -> ScreenImage:
        def indices() -> Bytes:
            if isinstance(result, Dithered):
                return result.indices(self._part)
            return self.labelled(result.key, result.clusters.labels)

        return self.painted(result.key, indices, result.palette, lit)

    def painted(
        self, key: Hashable, indices: Callable[[], Bytes], palette: Bytes, lit: int = -1
    ) -> ScreenImage:
        """The image in a palette's colours. Cluster `lit`, if any, is bright, and the rest dim."""
        if lit >= 0:
            palette = palette // 3
            palette[lit] = LIT
        return self._images.get(
            (key, palette.tobytes()),
            lambda: self._image(pack(palette).take(indices(), mode="clip")),
        )

    def errors(self, shown: ScreenImage) -> ScreenImage:
        """How far each pixel of an image is from the original."""

        def heat_map() -> ScreenImage:
            gaps = np.subtract(shown.rgba, self.original.rgba, dtype=np.float32)
            distances = np.sqrt(np.square(gaps, out=gaps) @ np.ones(4, np.float32))
            levels = (distances * (255 / LARGEST_ERROR)).astype(np.intp)
            return self._image(pack(HEAT).take(levels, mode="clip"))

        return self._images.get(shown, heat_map)

    def _image(self, codes: Codes) -> ScreenImage:
        codes |= np.uint32(0xFF000000)
        rgba = as_rgba(codes)
        if self._alpha is not None:
            rgba[..., 3] = self._alpha
        return ScreenImage(rgba, self._alpha is not None, *self._extents)

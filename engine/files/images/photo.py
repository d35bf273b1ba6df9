"""A user's image, as it is kept in settings and in lectures."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes
from ...errors import LecternError

MOST_PIXELS = 120_000_000


@dataclass(frozen=True, eq=False)
class Photo:
    """Pixels and nothing else: no metadata, such as where it was taken, travels with it.

    Nor does what was erased: a fully transparent pixel is all zeros.
    """

    name: str  # the file's name, without its folder
    pixels: Bytes  # height × width × 3, upright sRGB; × 4, with straight alpha, unless opaque
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        pixels = self.pixels
        shaped = isinstance(pixels, np.ndarray) and pixels.shape[2:] in ((3,), (4,))
        if not shaped or pixels.dtype != np.uint8 or not pixels.size:
            raise LecternError(f"{self.name} holds no RGB pixels. Open the image again.")
        check_size(self.name, self.width, self.height)
        if pixels.shape[2] == 4:
            object.__setattr__(self, "pixels", _without_hidden_colours(pixels))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])


def without_idle_alpha(pixels: Bytes) -> Bytes:
    opaque = pixels.shape[2] == 4 and pixels[..., 3].min(initial=255) == 255
    return np.ascontiguousarray(pixels[..., :3] if opaque else pixels)


def _without_hidden_colours(pixels: Bytes) -> Bytes:
    words = np.ascontiguousarray(pixels).view("<u4")
    visible = words >= 1 << 24
    if np.count_nonzero(words) == np.count_nonzero(visible):
        return pixels
    cleared: Bytes = (words * visible).astype("<u4", copy=False).view(np.uint8)
    return cleared


def too_large(name: str) -> LecternError:
    return LecternError(
        f"{name} has more than {MOST_PIXELS // 10**6} megapixels, Lectern's limit. "
        "Save a smaller copy and open that."
    )


def check_size(name: str, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise too_large(name)

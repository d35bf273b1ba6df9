"""An image saved as an array, in a .mat, .npy or .npz file."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bytes
from ...errors import LecternError
from ...text.numbers import count, number
from ..arrays import Arrays, is_image, read_arrays
from ..refusals import listed, quoted
from .depth import Stated, depth_notices, eight_bits
from .photo import Photo, check_size, without_idle_alpha

OVERSHOOT = 0.2  # of the range; resizing and sharpening leave values a little outside it
_MOST_NAMED = 3


def read_array_photo(path: Path) -> Photo:
    return array_photo(read_arrays(path), path)


def array_photo(arrays: Arrays, path: Path) -> Photo:
    """The largest image among a file's arrays, or of equals the first."""
    images = {name: array for name, array in arrays.items() if is_image(array)}
    if not images:
        shapes = [f"{quoted(n)} is {' × '.join(map(str, a.shape)) or 1}" for n, a in arrays.items()]
        raise LecternError(
            f"{path.name} holds no height × width × 3 image: {listed(shapes, _MOST_NAMED)}. "
            "Save the image in that shape, or open a table in another tab."
        )
    name = max(images, key=lambda each: images[each][..., 0].size)
    array = images[name]
    check_size(path.name, array.shape[1], array.shape[0])
    pixels, notices = _pixels(array, path)
    if others := [quoted(each) for each in images if each != name]:
        held = f"{path.name} holds {count(len(images), 'image')}."
        notices.append(f"{held} This is {quoted(name)}, not {listed(others, _MOST_NAMED)}.")
    return Photo(path.name, without_idle_alpha(pixels), tuple(notices))


def _pixels(array: NDArray[Any], path: Path) -> tuple[Bytes, list[str]]:
    if array.shape[2] == 4:
        array = np.where(array[..., 3:] == 0, array.dtype.type(0), array)
    low, high = float(array.min()), float(array.max())
    if not np.isfinite(low + high):
        raise LecternError(f"The image in {path.name} holds NaN or infinity. Replace those values.")
    whole = array.dtype.kind in "iu"
    if whole and low >= 0 and 255 < high <= 65535:
        pixels, bits = eight_bits(array.astype(np.uint16), Stated())
        return pixels, depth_notices(path.name, bits)
    # MATLAB packs doubles that are all whole, such as 0 and 1, into bytes.
    fractions = high <= 1 + OVERSHOOT and (not whole or path.suffix.lower() == ".mat")
    white = 1 if fractions else 255
    if low < -OVERSHOOT * max(high, 1) or high > (1 + OVERSHOOT) * white:
        raise LecternError(
            f"The image in {path.name} runs from {number(low)} to {number(high)}. "
            "Scale it to 0…1 or 0…255."
        )
    levels = np.multiply(array, 255 / white, dtype=np.float32)
    clipped = f"Values in {path.name} outside 0…{white} are clipped."
    pixels = levels.round(out=levels).clip(0, 255, out=levels).astype(np.uint8)
    return pixels, [clipped] if low < -white / 510 or high > white + white / 510 else []

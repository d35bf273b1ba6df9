"""Samples deeper than eight bits, which Pillow would clip or cut short."""

import io
import re
import struct
from contextlib import suppress

import numpy as np
from PIL import Image, ImageFile, ImageOps, TiffImagePlugin

from ...arrays import Bytes
from ..refusals import Refusal
from .depth import Samples, Stated, bits_in_use, eight_bits, narrowed, stated_by

# Of 16-bit colour, Pillow keeps the high bytes. Told the other byte order, it keeps the low ones.
_OTHER_ORDER = {"16B": "16L", "16L": "16B", "16N": "16B" if np.little_endian else "16L"}
_DEEP_COLOUR = re.compile(r"(RGB|RGBA|RGBX|LA);16[BLN]")


def flattened(
    image: Image.Image, file: io.BufferedReader, layout: str, key: tuple[int, ...] | None
) -> tuple[Image.Image, int]:
    """A loaded image in eight bits, and the depth that it used: 16, unless it was a lesser one.

    `layout` and `key`, the transparent colour, are as they were before loading.
    """
    if image.mode[0] in "IF":
        return _to_eight_bits(image, stated_by(image, file))
    if _DEEP_COLOUR.fullmatch(layout) and _is_dim(image):
        return _with_low_bytes(image, file, key)
    return image, 16


def layout_of(image: ImageFile.ImageFile) -> str:
    """Pillow's name for how a PNG or TIFF stores its samples, known only until they are loaded."""
    if image.format not in ("PNG", "TIFF") or not image.tile:
        return ""
    args = image.tile[0].args
    return str(args[0] if isinstance(args, tuple) else args)


def is_planar(image: Image.Image) -> bool:
    return _tiff_tag(image, TiffImagePlugin.PLANAR_CONFIGURATION) == 2


def _tiff_tag(image: Image.Image, tag: int) -> object:
    return getattr(image, "tag_v2", {}).get(tag)


def _to_eight_bits(grey: Image.Image, stated: Stated) -> tuple[Image.Image, int]:
    """Deep grey in eight bits, and the depth that it used. Pillow would clip it to white."""
    samples, key, bits = np.asarray(grey), grey.info.get("transparency"), 16
    if grey.mode in ("I", "F"):  # These have no fixed white.
        real = np.nan_to_num(samples.astype(np.float32), copy=False, posinf=0, neginf=0)
        real *= 255 / max(real.max(), 1)
        levels = real.round(out=real).clip(0, 255, out=real).astype(np.uint8)
    else:
        bits = bits_in_use(samples if key is None else samples[samples != key], stated)
        levels = narrowed(samples, bits)
        if _tiff_tag(grey, TiffImagePlugin.PHOTOMETRIC_INTERPRETATION) == 0:
            levels = 255 - levels  # White is zero, which Pillow honours only up to eight bits.
    image = Image.fromarray(levels)
    if key is not None:
        image.putalpha(Image.fromarray(samples != key))
    return image, bits


def _is_dim(image: Image.Image) -> bool:
    """Whether 14 bits would hold every colour that can be seen."""
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    counts = np.reshape(image.histogram(alpha), (-1, 256))
    return not counts[:3, 64:].any()


def _with_low_bytes(
    high: Image.Image, file: io.BufferedReader, key: tuple[int, ...] | None
) -> tuple[Image.Image, int]:
    """Dim 16-bit colour at the depth that it uses, and that depth."""
    if (stated := stated_by(high, file)).bits == 16:
        return high, 16
    samples: Samples = np.asarray(high).astype(np.uint16)
    samples <<= 8
    samples |= _low_bytes(file)
    if key is not None:
        samples = np.dstack([samples, (samples != key).any(axis=2) * np.uint16(65535)])
    pixels, bits = eight_bits(samples, stated)
    return Image.fromarray(pixels) if bits < 16 else high, bits


def _low_bytes(file: io.BufferedReader) -> Bytes:
    image = Image.open(file, formats=["PNG", "TIFF"])
    grey = layout_of(image) == "LA;16B"
    if is_planar(image) and image.tile[0].codec_name != "raw":
        raise Refusal(
            "holds 14 bits or fewer in compressed 16-bit planes, which Lectern cannot "
            "read. Save it as PNG, or without compression."
        )
    file.seek(0)
    order = "16L" if file.read(2) == b"II" else "16B"

    def swapped(layout: str) -> str:
        bands, _, own_order = layout.partition(";")  # A plane's layout names only its band.
        return "RGBA" if grey else f"{bands};{_OTHER_ORDER[own_order or order]}"

    image.tile = [
        tile._replace(args=(swapped(str(tile.args[0])), *tile.args[1:]))
        if isinstance(tile.args, tuple)
        else tile._replace(args=swapped(str(tile.args)))
        for tile in image.tile
    ]
    image.load()
    with suppress(SyntaxError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    # Grey and alpha come as their four bytes.
    return np.asarray(image)[..., [1, 1, 1, 3]] if grey else np.asarray(image)

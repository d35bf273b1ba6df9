"""Cameras and scanners often put 10, 12 or 14 bits in a 16-bit sample, which then looks black."""

from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from ...arrays import Bytes

Samples = NDArray[np.uint16]

DEPTHS = (8, 10, 12, 14, 16)
_BITS_PER_SAMPLE, _MAX_SAMPLE_VALUE, _S_MAX_SAMPLE_VALUE = 258, 281, 341
_COLOUR_SPACE_CHUNKS = {b"iCCP", b"sRGB", b"gAMA", b"cICP"}


class Stated(NamedTuple):
    """What a file says of its samples."""

    bits: int | None = None
    stretched_from: int = 8  # the depth from which they may have been stretched to fill 16 bits


def stated_by(image: Image.Image, file: BinaryIO) -> Stated:
    """The depth that a file declares. By naming a colour space, it says that all 16 bits count."""
    if image.format == "PNG":
        chunks = _png_chunks(file)
        significant = chunks.get(b"sBIT", b"")
        colours = significant[:-1] if len(significant) % 2 == 0 else significant  # without alpha
        if 8 <= (bits := max(colours, default=0)) <= 16:
            return Stated(bits, bits)  # The standard has them stretched, but not all writers do.
        return Stated(16 if significant or chunks.keys() & _COLOUR_SPACE_CHUNKS else None)
    tags = getattr(image, "tag_v2", {})
    if tags.get(_BITS_PER_SAMPLE) == (12,):
        return Stated(12)
    if largest := tags.get(_MAX_SAMPLE_VALUE) or tags.get(_S_MAX_SAMPLE_VALUE):
        return Stated(_least_depth(np.max(largest)))
    return Stated(16 if image.info.get("icc_profile") else None)


def bits_in_use(visible: Samples, stated: Stated) -> int:
    brightest = int(visible.max(initial=0))
    bits = stated.bits or _least_depth(brightest)
    if bits == 16 or brightest >= 1 << bits or _stretched(visible, stated.stretched_from):
        return 16
    return bits


def narrowed(samples: Samples, bits: int) -> Bytes:
    white = (1 << bits) - 1
    levels = np.rint(np.minimum(np.arange(1 << 16), white) * (255 / white)).astype(np.uint8)
    return levels[samples]


def eight_bits(samples: Samples, stated: Stated) -> tuple[Bytes, int]:
    """Height × width × 3, or × 4 with alpha, brought down from the depth in use; and that depth."""
    colours, alpha = samples[..., :3], samples[..., 3:]
    bits = bits_in_use(colours[alpha.all(axis=2)] if alpha.size else colours, stated)
    alpha_bits = bits if alpha.max(initial=0) < 1 << bits else 16
    return np.dstack([narrowed(colours, bits), narrowed(alpha, alpha_bits)]), bits


def depth_notices(name: str, bits: int) -> list[str]:
    white = f"{name} holds {bits}-bit values, so {(1 << bits) - 1} is shown as white."
    return [white] if bits < 16 else []


def _least_depth(value: float) -> int:
    return next((bits for bits in DEPTHS if value < 1 << bits), 16)


def _stretched(samples: Samples, bits: int) -> bool:
    """Whether they were scaled up from so many bits. If so, small values mean a dark picture."""
    levels, used = np.arange(1 << bits), np.zeros(1 << 16, bool)
    used[samples] = True
    scaled, shifted = np.rint(levels * (65535 / levels[-1])), levels << (16 - bits)
    ways = (scaled, shifted, shifted | shifted >> bits) if bits > 8 else (scaled,)
    return any(np.isin(np.flatnonzero(used), way).all() for way in ways)


def _png_chunks(file: BinaryIO) -> dict[bytes, bytes]:
    """The first bytes of each chunk before the pixels. Pillow reports neither sBIT nor cICP."""
    file.seek(8)
    chunks, stream = {}, PngImagePlugin.ChunkStream(file)
    while (chunk := stream.read())[0] != b"IDAT":
        kind, start, length = chunk
        chunks[kind] = file.read(min(length, 4))
        file.seek(start + length + 4)
    return chunks

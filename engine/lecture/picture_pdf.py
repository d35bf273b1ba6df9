"""A PDF of one picture, written here because neither PDFium nor Pillow packs a palette."""

import io
import zlib

import numpy as np
from PIL import Image

from ..arrays import Bytes, Ints

COLOURS_OF_A_PHOTOGRAPH = 20_000


def is_photograph(pixels: Bytes) -> bool:
    return not _colours(pixels)


def pdf_of(pixels: Bytes) -> bytes:
    """One page, which holds these rows of blue, green, red and 255, and nothing else."""
    down, across, _ = pixels.shape
    coding, content = _coded(pixels)
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]" % (across, down)
        + b"/Contents 4 0 R/Resources<</XObject<</Picture 5 0 R>>>>>>",
        _stream("", b"%d 0 0 %d 0 0 cm /Picture Do" % (across, down)),
        _stream(f"/Subtype/Image/Width {across}/Height {down}/BitsPerComponent 8{coding}", content),
    )
    file, places = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    ending = b"xref\n0 6\n%btrailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return file + ending % (places, len(file))


def _coded(pixels: Bytes) -> tuple[str, bytes]:
    """A JPEG would blur letters, and a palette would band a photograph."""
    if not (colours := _colours(pixels)):
        image = Image.frombytes("RGB", (pixels.shape[1], len(pixels)), pixels.data, "raw", "BGRX")
        image.save(file := io.BytesIO(), "JPEG", quality=80, optimize=True)
        coding = "/ColorSpace/DeviceRGB/Filter[/FlateDecode/DCTDecode]"
        return coding, zlib.compress(file.getvalue())
    # Of each colour once, which is far quicker than of every pixel.
    distinct = np.array([colours], np.uint8)
    few = Image.fromarray(distinct[..., 2::-1]).quantize(method=Image.Quantize.MAXCOVERAGE)
    palette, index = bytes(few.getpalette() or ()), np.zeros(1 << 24, np.uint8)
    index[_as_numbers(distinct)] = np.asarray(few)
    space = f"[/Indexed/DeviceRGB {len(palette) // 3 - 1}<{palette.hex()}>]"
    return f"/ColorSpace{space}/Filter/FlateDecode", zlib.compress(index[_as_numbers(pixels)].data)


def _colours(pixels: Bytes) -> list[object]:
    """None, of a photograph."""
    counted = Image.fromarray(pixels).getcolors(COLOURS_OF_A_PHOTOGRAPH)
    return [colour for _, colour in counted or ()]


def _as_numbers(pixels: Bytes) -> Ints:
    numbers: Ints = pixels.view("<i4")[..., 0] & 0xFFFFFF
    return numbers


def _stream(keys: str, content: bytes) -> bytes:
    return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (keys.encode(), len(content), content)

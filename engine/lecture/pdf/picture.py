"""A picture of a page, packed as a PDF that holds nothing else."""

import io

import numpy as np
from PIL import Image

from ...arrays import Bytes

COLOURS_OF_A_PHOTOGRAPH = 20_000


def is_photograph(pixels: Bytes) -> bool:
    return Image.fromarray(pixels).getcolors(COLOURS_OF_A_PHOTOGRAPH) is None


def pdf_of(pixels: Bytes) -> bytes:
    """`pixels` are rows of blue, green, red and 255.

    A JPEG would blur letters, and 256 colours would band a photograph.
    """
    from ...files.pdf.document import picture_as_pdf

    image = Image.frombytes("RGB", (pixels.shape[1], len(pixels)), pixels.data, "raw", "BGRX")
    if not is_photograph(pixels):
        return picture_as_pdf(_in_few_colours(image))
    image.save(file := io.BytesIO(), "PDF", quality=80, optimize=True)
    return file.getvalue()


def _in_few_colours(image: Image.Image) -> Image.Image:
    """Which packs to half the size. The commonest colours stay exact, so that white is white."""
    few = image.quantize(method=Image.Quantize.FASTOCTREE)
    palette = np.reshape(few.getpalette() or [], (-1, 3))
    for _, colour in sorted(image.getcolors(COLOURS_OF_A_PHOTOGRAPH) or [])[-8:]:
        palette[abs(palette - colour).sum(axis=1).argmin()] = colour
    few.putpalette(palette.ravel().tolist())
    return few.convert("RGB")

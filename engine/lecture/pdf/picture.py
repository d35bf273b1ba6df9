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

    A JPEG would blur letters, and a photograph without loss would be huge.
    """
    from ...files.pdf.document import picture_as_pdf

    if counted := Image.fromarray(pixels).getcolors(COLOURS_OF_A_PHOTOGRAPH):
        by_rarity = np.array([colour for _, colour in sorted(counted)], np.uint8)
        return picture_as_pdf(_in_fewer_colours(pixels, by_rarity))
    image = Image.frombytes("RGB", (pixels.shape[1], len(pixels)), pixels.data, "raw", "BGRX")
    image.save(file := io.BytesIO(), "PDF", quality=80, optimize=True)
    return file.getvalue()


def _in_fewer_colours(pixels: Bytes, by_rarity: Bytes) -> Bytes:
    """Colours that differ only in their low four bits all become the commonest of them.

    That packs to half the size, keeps white white, and wipes out words too faint to be seen.
    """
    top_bits = 0x0F0F0F  # of blue, green and red, once they are shifted down
    commonest = np.zeros(top_bits + 1, "<u4")
    for colour in by_rarity.view("<u4").ravel().tolist():
        commonest[colour >> 4 & top_bits] = colour
    few: Bytes = commonest.take(pixels.view("<u4") >> 4 & top_bits).view(np.uint8)
    return few

"""One parsed page of a PDF: its text, its shapes and its pixels."""

import ctypes
import time
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ...arrays import Bytes
from ...errors import LecternError
from .annotations import prepare_for_drawing, sticky_notes
from .boxes import Box, Size

MOST_SECONDS = 10  # to draw a page


class Sheet:
    """Its text is all that the file holds, hidden or not: visible.py says what can be seen."""

    def __init__(self, page: Any, name: str) -> None:
        self._page, self._name = page, name
        # Two corners of the page as it is seen, in the PDF's own coordinates
        corner = pdfium.PdfPosConv(page, (0, 0, 1, 1, 0)).to_page
        self._top_left, self._bottom_right = corner(0, 0), corner(1, 1)
        self._is_sideways = page.get_rotation() in (90, 270)
        self._prepared = False
        self.width, self.height = map(float, page.get_size())  # in points

    @cached_property
    def text(self) -> Any:
        """PDFium's text page."""
        return self._page.get_textpage()

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        """A rectangle in the PDF's own coordinates, as it is seen."""
        (x0, y0), (x1, y1) = self._top_left, self._bottom_right
        xs = sorted(((left - x0) / (x1 - x0), (right - x0) / (x1 - x0)))
        ys = sorted(((top - y0) / (y1 - y0), (bottom - y0) / (y1 - y0)))
        across, down = (ys, xs) if self._is_sideways else (xs, ys)
        return Box(across[0], down[0], across[1], down[1])

    def lines(self, area: Box) -> list[str]:
        """The lines of text within an area."""
        (x0, y0), (x1, y1) = self._top_left, self._bottom_right
        xs, ys = (area[1::2], area[::2]) if self._is_sideways else (area[::2], area[1::2])
        left, right = sorted(x0 + share * (x1 - x0) for share in xs)
        bottom, top = sorted(y0 + share * (y1 - y0) for share in ys)
        lines = self.text.get_text_bounded(left, bottom, right, top).split("\n")
        return list(filter(None, map(printable, lines)))

    def text_boxes(self, start: int = 0, count: int = -1) -> list[Box]:
        """Where each run of text lies, of all the characters or of a range of them."""
        runs = range(self.text.count_rects(start, count))
        return [self.box(*self.text.get_rect(run)) for run in runs]

    def shape_boxes(self, most: int) -> list[Box]:
        """Where the paths, images and included pages lie, among the first things drawn."""
        drawn = islice(self._page.get_objects(max_depth=1), most)
        return [
            self.box(*each.get_bounds()) for each in drawn if each.type != raw.FPDF_PAGEOBJ_TEXT
        ]

    def text_objects(self) -> list[Any]:
        return [each.raw for each in self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT])]

    def has_own_text(self) -> bool:
        """False for a page that only includes a page of another PDF."""
        return any(self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1))

    def sticky_notes(self) -> list[str]:
        return sticky_notes(self._page)

    def pixels(self, area: Box, within: Size) -> Bytes:
        """The area as large as fits, in rows of blue, green, red and 255."""
        width, height = self.width * area.width, self.height * area.height
        scale = min(within[0] / width, within[1] / height)
        across, down = max(round(width * scale), 1), max(round(height * scale), 1)
        whole = round(across / area.width), round(down / area.height)
        corner = round(whole[0] * area.left), round(whole[1] * area.top)
        return self.render(whole, corner, (across, down))

    def render(self, whole: Size, corner: Size, size: Size) -> Bytes:
        """`size` pixels from `corner` on, of a picture of the page that is `whole` pixels large."""
        if not self._prepared:
            prepare_for_drawing(self._page)
            self._prepared = True
        pixels = np.full((size[1], size[0], 4), 255, np.uint8)
        memory = pixels.ctypes.data_as(ctypes.c_void_p)
        bitmap = raw.FPDFBitmap_CreateEx(*size, raw.FPDFBitmap_BGRx, memory, size[0] * 4)
        deadline, pause = time.monotonic() + MOST_SECONDS, raw.IFSDK_PAUSE(version=1)
        pause.NeedToPauseNow = type(pause.NeedToPauseNow)(lambda _: time.monotonic() > deadline)
        place = -corner[0], -corner[1], *whole
        status = raw.FPDF_RenderPageBitmap_Start(
            bitmap, self._page, *place, 0, raw.FPDF_ANNOT, pause
        )
        raw.FPDF_RenderPage_Close(self._page)
        raw.FPDFBitmap_Destroy(bitmap)
        if status == raw.FPDF_RENDER_TOBECONTINUED:
            raise LecternError(
                f"{self._name} takes more than {MOST_SECONDS} seconds to draw. "
                "Turn its figure into an image."
            )
        if status != raw.FPDF_RENDER_DONE:
            raise pdfium.PdfiumError("not drawn")
        return pixels


def printable(text: str) -> str:
    """On one line, with single spaces and no control characters."""
    return "".join(filter(str.isprintable, " ".join(text.split())))

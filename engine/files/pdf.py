"""A PDF's pages, as text and as pixels. Only this module calls PDFium, which is not thread-safe."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Self

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ..arrays import Bytes
from ..errors import LecternError

MOST_SECONDS = 10  # to draw a page

Span = tuple[float, float]  # the left and right edges of a part, as shares of the page's width
Size = tuple[int, int]
Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the part

# Everything is closed while this is held, or the collector would close it on any thread.
_lock = threading.Lock()


class Pdf:
    """For a `with` block. Pages count from 1, and are as they are seen: cropped and rotated."""

    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        with _lock:
            handle = raw.FPDF_LoadMemDocument64(content, len(content), None)
            if not handle and raw.FPDF_GetLastError() in (
                raw.FPDF_ERR_PASSWORD,
                raw.FPDF_ERR_SECURITY,
            ):
                raise LecternError(f"{name} is encrypted. Save a copy of it with no password.")
            if not handle:
                raise LecternError(f"{name} is damaged or is not a PDF. Make the PDF again.")
            self._content, self._document = content, pdfium.PdfDocument(handle)
            self.count = len(self._document)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _lock:
            self._document.close()

    def aspect(self, number: int) -> float:
        with self._calling(number):
            width, height = self._document.get_page_size(number - 1)
            return float(width / height)

    def lines(self, number: int, *areas: tuple[Span, Box]) -> list[list[str]]:
        """The text in each of these boxes, of these parts."""
        with self._page(number) as page:
            text = page.get_textpage()
            bounds = (_Part(page, span).bounds(*box) for span, box in areas)
            return [_lines(text.get_text_bounded(*each)) for each in bounds]

    def phrases(self, number: int, span: Span, down_to: float = 1) -> list[tuple[str, Box]]:
        """The text that lies wholly in this part, and where."""
        with self._page(number) as page:
            text, part = page.get_textpage(), _Part(page, span)
            found = ((r, part.box(*r)) for r in map(text.get_rect, range(text.count_rects())))
            return [
                (" ".join(_lines(text.get_text_bounded(*rect))), box)
                for rect, box in found
                if min(box) >= 0 and box[2] <= 1 and box[3] <= down_to
            ]

    def pixels(self, number: int, span: Span, within: Size) -> Bytes:
        """Rows of blue, green, red and 255, as large as fits. Annotations are not drawn."""
        with self._page(number) as page:
            width, height = page.get_size()
            scale = min(within[0] / (width * (span[1] - span[0])), within[1] / height)
            across = max(round(width * (span[1] - span[0]) * scale), 1)
            down, whole = max(round(height * scale), 1), round(across / (span[1] - span[0]))
            pixels = np.full((down, across, 4), 255, np.uint8)
            bitmap = raw.FPDFBitmap_CreateEx(
                across,
                down,
                raw.FPDFBitmap_BGRx,
                pixels.ctypes.data_as(ctypes.c_void_p),
                across * 4,
            )
            deadline, pause = time.monotonic() + MOST_SECONDS, raw.IFSDK_PAUSE(version=1)
            pause.NeedToPauseNow = type(pause.NeedToPauseNow)(lambda _: time.monotonic() > deadline)
            place = -round(whole * span[0]), 0, whole, down
            status = raw.FPDF_RenderPageBitmap_Start(bitmap, page, *place, 0, 0, pause)
            raw.FPDF_RenderPage_Close(page)
            raw.FPDFBitmap_Destroy(bitmap)
            if status == raw.FPDF_RENDER_TOBECONTINUED:
                raise LecternError(
                    f"Page {number} of {self.name} takes more than {MOST_SECONDS} seconds to draw. "
                    "Turn its figure into an image."
                )
            if status != raw.FPDF_RENDER_DONE:
                raise pdfium.PdfiumError("not drawn")
            return pixels

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        with self._calling(number), closing(self._document[number - 1]) as page:
            yield page

    @contextmanager
    def _calling(self, number: int) -> Iterator[None]:
        with _lock:
            try:
                yield
            except pdfium.PdfiumError as error:
                message = f"Page {number} of {self.name} is damaged. Make the PDF again."
                raise LecternError(message) from error


class _Part:
    """Between the PDF's own coordinates and shares of a part of the page, as it is seen."""

    FINE = 100_000

    def __init__(self, page: Any, span: Span) -> None:
        whole = round(self.FINE / (span[1] - span[0]))
        self._place = pdfium.PdfPosConv(page, (-round(whole * span[0]), 0, whole, self.FINE, 0))

    def bounds(self, *box: float) -> Box:
        left, top, right, bottom = (round(each * self.FINE) for each in box)
        return _ordered(*self._place.to_page(left, top), *self._place.to_page(right, bottom))

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        corners = *self._place.to_bitmap(left, top), *self._place.to_bitmap(right, bottom)
        return _ordered(*(each / self.FINE for each in corners))


def _ordered(x: float, y: float, other_x: float, other_y: float) -> Box:
    return min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)


def _lines(text: str) -> list[str]:
    lines = ("".join(filter(str.isprintable, " ".join(each.split()))) for each in text.split("\n"))
    return list(filter(None, lines))

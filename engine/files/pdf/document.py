"""An open PDF, which lends out its pages one at a time."""

import io
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Self

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ...arrays import Bytes
from ...errors import LecternError
from .sheet import Sheet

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
            self._content = content  # PDFium reads from it for as long as it is open
            self._document = pdfium.PdfDocument(handle)
            self.count = len(self._document)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _lock:
            self._document.close()

    def size(self, number: int) -> tuple[float, float]:
        """A page's width and height, in points. Quick, since the page is not parsed."""
        with self._calling(number):
            width, height = self._document.get_page_size(number - 1)
            return width, height

    def label(self, number: int) -> str:
        """What a viewer shows as the page's number, if the PDF says."""
        with self._calling(number):
            return str(self._document.get_page_label(number - 1))

    @contextmanager
    def sheet(self, number: int) -> Iterator[Sheet]:
        """A parsed page. Call nothing else of any PDF inside the block, which holds the lock."""
        with self._calling(number), closing(self._document[number - 1]) as page:
            yield Sheet(page, f"Page {number} of {self.name}")

    @contextmanager
    def _calling(self, number: int) -> Iterator[None]:
        with _lock:
            try:
                yield
            except pdfium.PdfiumError as error:
                message = f"Page {number} of {self.name} is damaged. Make the PDF again."
                raise LecternError(message) from error


def picture_as_pdf(pixels: Bytes) -> bytes:
    """A page that holds these rows of blue, green, red and 255, without loss."""
    size, memory = (pixels.shape[1], len(pixels)), np.ctypeslib.as_ctypes(pixels.ravel())
    with _lock, pdfium.PdfDocument.new() as document:
        page, picture = document.new_page(*size), pdfium.PdfImage.new(document)
        bitmap = pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx, buffer=memory)
        with closing(bitmap):
            picture.set_bitmap(bitmap)
        picture.set_matrix(pdfium.PdfMatrix().scale(*size))
        page.insert_obj(picture)
        page.gen_content()
        document.save(file := io.BytesIO())
    return file.getvalue()


def concatenated(pdfs: list[bytes]) -> bytes:
    """The first, with the pages of the others after its own."""
    with _lock, pdfium.PdfDocument(pdfs[0]) as whole:
        for content in pdfs[1:]:
            with pdfium.PdfDocument(content) as part:
                whole.import_pages(part)
        whole.save(file := io.BytesIO())
    return file.getvalue()

"""The lecturer's PDF: its pages as scenes, and its notes as private ones."""

from .page import PdfPage, opened, pages_in, read_pdf
from .scenes import pdf_scenes, scenes_of

__all__ = ["PdfPage", "opened", "pages_in", "pdf_scenes", "read_pdf", "scenes_of"]

"""Pictures that let the lecturer see what each answer about a PDF's notes would mean."""

from typing import NamedTuple

from ...arrays import Bytes
from ...files.pdf.boxes import WHOLE, Box
from .page import opened
from .scenes import WhereAreTheNotes, slides_of

SIZE = 480, 270


class Preview(NamedTuple):
    shown: Bytes
    private: Bytes | None


def previews(question: WhereAreTheNotes) -> dict[str, Preview]:
    """The first page in doubt, under each layout that fits. If none does, under any that might."""
    found, result = question.found, {}
    doubted = found.pages[0] if found.pages else min(2, question.count)
    with opened(question.document) as pdf:
        layouts = question.layouts
        if not found.pages:
            width, height = pdf.size(doubted)
            halves = ("bottom", "top") if width < height else ("right", "left")
            layouts = *halves, *(("pages",) if question.count > 1 else ()), "none"

        def picture(number: int, area: Box) -> Bytes:
            with pdf.sheet(number) as sheet:
                return sheet.pixels(area, SIZE)

        for layout in layouts:
            slides = slides_of(question.document, pdf.count, found, layout)
            page = next(p for p, notes in slides.items() if doubted in (p.number, *notes))
            private = None
            if page.number != doubted:
                private = picture(doubted, WHOLE)
            elif page.private_area:
                private = picture(doubted, page.private_area)
            result[layout] = Preview(picture(page.number, page.area), private)
    return result

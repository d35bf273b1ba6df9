"""A PDF as scenes: one for each slide, with the notes that the PDF has for it."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import LecternError
from ...files.pdf.boxes import WHOLE, Box
from ...progress import checkpoint
from ..members import Member
from ..questions import Undecided, answers
from ..scene import Scene, Scenes
from .layout import Survey, survey
from .page import LAYOUTS, MOST_PAGES, OPPOSITE, PdfPage, opened, origins, pages_in, read_pdf

if TYPE_CHECKING:
    from ...files.pdf.document import Pdf
    from ...files.pdf.sheet import Sheet


class WhereAreTheNotes(Undecided):
    """A survey of a PDF. It is raised, as a question, if that leaves its notes' place in doubt."""

    def __init__(self, document: Member) -> None:
        with opened(document) as pdf:
            _check_length(pdf)
            self.document, self.count, self.found = document, pdf.count, survey(pdf)
        self.layouts = *self.found.possible, "none"
        # An answer holds for a rebuilt PDF while this is the same.
        in_doubt = len(self.found.pages) if "pages" in self.layouts else "halves"
        self.situation = f"{self.found.layout} {'|'.join(self.layouts)} {in_doubt}"
        self.wording = f"Where are the private notes of {document.name}?"
        if self.found.layout is None:
            self.wording = f"{document.name} may hold private notes: {self.found.doubt}."
        super().__init__(
            f"{self.wording} Say where they are, with --set notes={'|'.join(self.layouts)}.",
            f"notes {self.situation} {origins.get(document, document.path)}",
        )

    def is_lasting(self, answer: str) -> bool:
        """An answer that overrules the pages is not kept, since it may be undone."""
        return self.found.layout is None

    def answer(self, or_guess: bool = True) -> str:
        """The layout, by the command line, an earlier answer or the pages. Else this is raised."""
        given = answers()
        told = given.notes if given.notes in self.layouts else given.remembered.get(self.key)
        is_guess = self.found.possible and not self.found.is_beamers
        found = self.found.layout if or_guess or not is_guess else None
        if layout := told if told in LAYOUTS else found:
            return layout
        raise self

    def scenes(self, layout: str) -> Scenes:
        with opened(self.document) as pdf:
            slides = slides_of(self.document, self.count, self.found, layout)
            return tuple(_scenes(pdf, slides, self.found))


def pdf_scenes(path: Path, layout: str | None = None) -> Scenes:
    return scenes_of(read_pdf(path), layout)


def scenes_of(document: Member, layout: str | None = None) -> Scenes:
    """`layout` says where the notes are. Without it they are found, or the lecturer is asked."""
    question = WhereAreTheNotes(document)
    return question.scenes(layout or question.answer())


def named_pages(scenes: Scenes, first: int | None, last: int | None) -> Scenes:
    """Those of a whole PDF's scenes that show these pages, numbered as a viewer numbers them."""
    pages = pages_in(scenes)
    with opened(pages[0].document) as pdf:
        first, last = (1, pdf.count) if first is None else (first, first if last is None else last)
        if not 1 <= first <= last <= pdf.count:
            raise LecternError(f"{pdf.name} has pages 1 to {pdf.count}.")
    numbers = [page.number for page in pages]
    if not (named := scenes[bisect(numbers, first - 1) : bisect(numbers, last)]):
        raise LecternError(f"Page {first} of {pdf.name} holds private notes. Name a slide's page.")
    return tuple(replace(scene, identity=object()) for scene in named)


def _check_length(pdf: "Pdf") -> None:
    if not pdf.count:
        raise LecternError(f"{pdf.name} has no pages. Make the PDF again.")
    if pdf.count > MOST_PAGES:
        raise LecternError(
            f"{pdf.name} has {pdf.count:,} pages, and the limit is {MOST_PAGES:,}. Split it."
        )


def slides_of(document: Member, count: int, found: Survey, layout: str) -> dict[PdfPage, list[int]]:
    """The pages that the class sees, without their headings, each with its pages of notes."""
    every = range(1, count + 1)
    if layout == "pages":
        notes = found.pages if layout in found.possible else every[1::2]
        return {
            PdfPage(document, number, layout=layout): own
            for number, own in _paired(sorted({*every} - {*notes}), list(notes)).items()
        }
    split = set(found.pages if layout in found.possible else every if layout != "none" else ())
    frame = found.frame if layout == "bottom" else ()
    return {
        PdfPage(document, n, OPPOSITE[layout], "", layout, tuple(frame))
        if n in split
        else PdfPage(document, n, layout=layout): []
        for n in every
    }


def _paired(slides: list[int], notes: list[int]) -> dict[int, list[int]]:
    """Notes follow their slide, or, as LibreOffice exports them, all follow the last slide."""
    if len(slides) == len(notes) and slides[-1] < notes[0]:
        return {slide: [note] for slide, note in zip(slides, notes, strict=True)}
    own: dict[int, list[int]] = {slide: [] for slide in slides}
    for note in notes:
        own[slides[bisect(slides, note) - 1]].append(note)
    return own


def _scenes(pdf: "Pdf", slides: dict[PdfPage, list[int]], found: Survey) -> Iterator[Scene]:
    from ...files.pdf.visible import visible_title

    for page, note_pages in slides.items():
        checkpoint(f"Reading {pdf.name}", page.number / pdf.count)
        with pdf.sheet(page.number) as sheet:
            heading, notes = visible_title(sheet, page.area)[:80], sheet.sticky_notes()
            shown = sheet.lines(page.area) if note_pages or page.part != "whole" else []
            if rest := page.private_area:
                notes.insert(0, _note(sheet, rest, found.headers.get(page.number, 0), shown))
        for number in note_pages:
            with pdf.sheet(number) as sheet:
                notes.append(_note(sheet, WHOLE, found.headers.get(number, 0), shown))
                notes += sheet.sticky_notes()
        page = replace(page, heading=heading, label=pdf.label(page.number)[:80])
        yield Scene(page, notes="\n\n".join(filter(None, notes)))


def _note(sheet: "Sheet", area: Box, header: float, shown: list[str]) -> str:
    """A note's text, less its header and its miniature of the slide, whose lines are `shown`."""
    corner = sheet.lines(area.part(0.75, 0, 0.875, 0.25))
    if not header and corner and any(line.startswith(corner[0]) for line in shown):
        header = 0.25
    lines = sheet.lines(area.part(0, header and header + 0.005, 1, 1))
    is_printed = area == WHOLE and sheet.width < sheet.height
    return "\n".join(line for line in lines if not (is_printed and line in shown))

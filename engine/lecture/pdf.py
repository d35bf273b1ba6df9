"""The pages of the lecturer's PDF, as scenes."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..arrays import Bytes
from ..errors import LecternError
from ..progress import checkpoint
from .members import Member
from .picture_pdf import pdf_of
from .scene import Scene, Scenes, Still

if TYPE_CHECKING:
    from ..files.pdf import Box, Pdf, Size

MOST_BYTES = 200 << 20
MOST_PAGES = 2000
DOUBLE_WIDTH = 2.45  # two slides of 5:4 are wider than this, and one of 21:9 is not
PARTS = {"whole": (0.0, 1.0), "left": (0.0, 0.5), "right": (0.5, 1.0)}
FOR_STUDENTS = 2560, 1600
# Beamer heads its notes with the date and a miniature of the slide, whose text starts here.
_ALL, _MINIATURE, _UNDER_MINIATURE = (0, 0, 1, 1), (0.75, 0, 0.875, 0.25), (0, 0.255, 1, 1)


@dataclass(frozen=True, eq=False)
class PdfPage(Still):
    document: Member
    number: int  # from 1
    part: str = "whole"  # what the class sees; the rest is private
    heading: str = ""  # that part's title

    def __post_init__(self) -> None:
        if self.part not in PARTS or not 1 <= self.number <= MOST_PAGES:
            raise ValueError("no such part of a PDF")

    @property
    def name(self) -> str:
        return self.heading or f"Page {self.number}"

    @property
    def description(self) -> str:
        half = "" if self.part == "whole" else f", {self.part} half"
        return f"page {self.number}{half} · {self.document.name}"

    def pixels(self, within: "Size") -> Bytes:
        with opened(self.document) as pdf:
            return pdf.pixels(self.number, PARTS[self.part], within)

    def phrases(self) -> list[tuple[str, "Box"]]:
        with opened(self.document) as pdf:
            return pdf.phrases(self.number, PARTS[self.part])

    def pictured(self) -> "PdfPage":
        """With nothing but what the class sees.

        Pages share their images and fonts, and hide things in too many ways to be cleaned.
        """
        picture = replace(self.document, content=pdf_of(self.pixels(FOR_STUDENTS)))
        return PdfPage(picture, 1, heading=self.name)


def pdf_scenes(path: Path) -> Scenes:
    """A scene for each page. Of a double-width page, the right half is the scene's notes."""
    return scenes_of(read_pdf(path))


def read_pdf(path: Path) -> Member:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise LecternError(
                f"{path.name} is larger than {MOST_BYTES >> 20} MB, Lectern's limit for a PDF. "
                "Split it, or use smaller images."
            )
        content = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise LecternError(f"Cannot open {path}: {error.strerror}. Choose a PDF.") from error
    return Member(".pdf", content, {"name": path.name})


def scenes_of(document: Member, of_wide: str = "left") -> Scenes:
    """`of_wide` is the part of a double-width page that the class sees."""
    with opened(document) as pdf:
        if not pdf.count:
            raise LecternError(f"{pdf.name} has no pages. Make the PDF again.")
        if pdf.count > MOST_PAGES:
            raise LecternError(
                f"{pdf.name} has {pdf.count:,} pages, and the limit is {MOST_PAGES:,}. Split it."
            )
        scenes = []
        for number in range(1, pdf.count + 1):
            checkpoint(f"Reading {pdf.name}", number / pdf.count)
            part = of_wide if pdf.aspect(number) > DOUBLE_WIDTH else "whole"
            shown, notes = words_of(pdf, number, part)
            heading = _heading(shown, pdf.phrases(number, PARTS[part], down_to=0.3))
            scenes.append(Scene(PdfPage(document, number, part, heading[:80]), notes=notes))
        return tuple(scenes)


def words_of(pdf: "Pdf", number: int, part: str) -> tuple[list[str], str]:
    """The lines that the class sees, and the notes beside them."""
    if part == "whole":
        return pdf.lines(number, (PARTS[part], _ALL))[0], ""
    other = PARTS["right" if part == "left" else "left"]
    areas = (PARTS[part], _ALL), (other, _ALL), (other, _MINIATURE), (other, _UNDER_MINIATURE)
    shown, beside, corner, under = pdf.lines(number, *areas)
    has_miniature = corner and any(line.startswith(corner[0]) for line in shown)
    return shown, "\n".join(under if has_miniature else beside)


def opened(document: Member) -> "Pdf":
    from ..files.pdf import Pdf  # PDFium loads only for those who have a PDF

    if document.content is None:
        raise LecternError("Its PDF is missing from the lecture's file, or damaged.")
    if not document.content:
        raise LecternError(f"{document.name} is empty. Make the PDF again.")
    return Pdf(document.content, document.name)


def _heading(lines: list[str], near_top: list[tuple[str, "Box"]]) -> str:
    """The line with the tallest words, since a theme's navigation may come before the title."""
    heights = {words: box[3] - box[1] for words, box in near_top if _is_wordy(words)}
    tallest = max(heights, key=heights.__getitem__, default="")
    return next((line for line in lines if tallest in line and _is_wordy(line)), "")


def _is_wordy(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1

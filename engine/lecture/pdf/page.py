"""A page of the lecturer's PDF, as the content of a scene."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from ...arrays import Bytes
from ...errors import LecternError
from ...files.pdf.boxes import WHOLE, Box, Size
from ..members import Member
from ..scene import Scenes, Still
from .picture import pdf_of

if TYPE_CHECKING:  # PDFium loads only for those who have a PDF
    from ...files.pdf.document import Pdf

MOST_BYTES = 200 << 20
MOST_PAGES = 2000
FOR_STUDENTS = 2560, 1600
PARTS = {
    "whole": WHOLE,
    "left": Box(0, 0, 0.5, 1),
    "right": Box(0.5, 0, 1, 1),
    "top": Box(0, 0, 1, 0.5),
    "bottom": Box(0, 0.5, 1, 1),
}
OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
LAYOUTS = "left", "right", "top", "bottom", "pages", "none"  # where a PDF's notes can be

# Where each document was read from. It is kept apart, since no lecture may hold a folder's name.
origins: WeakKeyDictionary[Member, Path] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class PdfPage(Still):
    document: Member
    number: int  # from 1
    part: str = "whole"  # what the class sees; the rest is private
    heading: str = ""  # that part's title
    layout: str = ""  # where the document's notes are; empty if it was saved before that was known
    frame: tuple[float, ...] = ()  # the slide's own box, on a printed notes page
    label: str = field(default="", compare=False)  # the overlays of a Beamer frame share theirs

    def __post_init__(self) -> None:
        if self.part not in PARTS or not 1 <= self.number <= MOST_PAGES:
            raise ValueError("no such part of a PDF")
        if self.layout not in ("", *LAYOUTS) or len(self.frame) not in (0, 4):
            raise ValueError("no such layout of a PDF")
        if not (self.area.width > 0.1 and self.area.height > 0.1 and 0 <= min(self.area) < 1):
            raise ValueError("no such frame")

    @property
    def name(self) -> str:
        return self.heading or f"Page {self.number}"

    @property
    def description(self) -> str:
        half = "" if self.part == "whole" else f", {self.part} half"
        return f"page {self.number}{half} · {self.document.name}"

    @property
    def area(self) -> Box:
        """What the class sees."""
        return Box(*self.frame) if self.frame else PARTS[self.part]

    @property
    def private_area(self) -> Box | None:
        """The rest of the page, which has the notes."""
        if self.frame:
            return Box(0, self.area.bottom, 1, 1)
        return None if self.part == "whole" else PARTS[OPPOSITE[self.part]]

    def pixels(self, within: Size) -> Bytes:
        with opened(self.document) as pdf, pdf.sheet(self.number) as sheet:
            return sheet.pixels(self.area, within)

    def phrases(self) -> list[tuple[str, Box]]:
        """The words that the class can see, and where."""
        from ...files.pdf.visible import visible_phrases

        with opened(self.document) as pdf, pdf.sheet(self.number) as sheet:
            return visible_phrases(sheet, self.area)

    def pictured(self) -> "PdfPage":
        """A copy that holds only a picture of what the class sees.

        Pages share their images and fonts, and hide things in too many ways to be cleaned.
        """
        picture = Member(".pdf", pdf_of(self.pixels(FOR_STUDENTS)), {"name": "slides"})
        return PdfPage(picture, 1, heading=self.name, layout="none")


def pages_in(scenes: Scenes) -> list[PdfPage]:
    return [scene.content for scene in scenes if isinstance(scene.content, PdfPage)]


def checked_layout(layout: object) -> str:
    if layout not in LAYOUTS:
        raise LecternError(f"notes must be {', '.join(LAYOUTS[:-1])} or {LAYOUTS[-1]}.")
    return str(layout)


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
    document = Member(".pdf", content, {"name": path.name})
    origins[document] = path.resolve()
    return document


def opened(document: Member) -> "Pdf":
    """The document, for a `with` block."""
    from ...files.pdf.document import Pdf

    if document.content is None:
        raise LecternError("Its PDF is missing from the lecture's file, or damaged.")
    if not document.content:
        raise LecternError(f"{document.name} is empty. Make the PDF again.")
    return Pdf(document.content, document.name)

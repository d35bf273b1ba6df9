"""Finding scenes by the words in their titles, their text and their notes."""

import unicodedata
from contextlib import suppress
from weakref import WeakKeyDictionary

from ..errors import LecternError
from ..progress import checkpoint
from .pdf import PdfPage, opened
from .scene import Scene, Scenes
from .slide import TextSlide

_page_texts: WeakKeyDictionary[PdfPage, str] = WeakKeyDictionary()


def matches(query: str, text: str) -> bool:
    """Whether the text has every word of the query, whatever their case and accents."""
    folded = _folded(text)
    return all(word in folded for word in _folded(query).split())


def find(scenes: Scenes, query: str) -> set[object]:
    """The identities of the scenes that match. The first search of a PDF is slow."""
    found = set()
    for done, scene in enumerate(scenes):
        checkpoint("Searching", done / len(scenes))
        if matches(query, _text_of(scene)):
            found.add(scene.identity)
    return found


def _text_of(scene: Scene) -> str:
    parts = [scene.name, scene.subtitle, scene.notes, scene.content.name]
    if isinstance(scene.still, TextSlide):
        parts.append(scene.still.typed)
    elif isinstance(scene.still, PdfPage):
        with suppress(LecternError):  # a damaged page is still found by its title and notes
            parts.append(_page_text(scene.still))
    return "\n".join(parts)


def _page_text(page: PdfPage) -> str:
    if page not in _page_texts:
        with opened(page.document) as pdf, pdf.sheet(page.number) as sheet:
            _page_texts[page] = "\n".join(sheet.lines(page.area))
    return _page_texts[page]


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

"""What a scene is recognised by, once its source has changed."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from ...files.images.photo import Photo
from ...files.tables.table import Table
from ...progress import checkpoint
from ..members import Member
from ..pdf import PdfPage, opened, pages_in
from ..scene import Recording, Scene, Scenes
from ..slide import TextSlide
from .matching import Fingerprint

GRID = 16, 12  # cells across and down, whose colours above the footer are a page's look
FOOTER = 1 / 12  # of a page's height
_PAGE_NUMBER = re.compile(r"^\d+$|\b\d+ ?/ ?\d+$")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")  # an ideograph counts as a word
# A page is slow to read, and is compared again at every save of the Markdown that names it.
_page_words: WeakKeyDictionary[PdfPage, tuple[str, ...]] = WeakKeyDictionary()
_page_looks: WeakKeyDictionary[PdfPage, tuple[str, ...]] = WeakKeyDictionary()


def fingerprints(old: Scenes, new: Scenes) -> tuple[list[Fingerprint], list[Fingerprint]]:
    """One for each scene of both. A page whose words do not tell it from others adds its look."""
    vague: set[tuple[str, ...]] = {()}
    for scenes in (old, new):
        _read(pages := pages_in(scenes))
        wordings = Counter(_page_words[page] for page in pages)
        vague |= {wording for wording, times in wordings.items() if times > 1}
    made = []
    for done, scene in enumerate((*old, *new)):
        checkpoint("Comparing the slides", done / (len(old) + len(new)))
        made.append(_fingerprint(scene, vague))
    return made[: len(old)], made[len(old) :]


def same_value(one: object, other: object) -> bool:
    """Whether two contents hold the same, though one may have been read from a file."""
    return one is other or _value(one) == _value(other)


def _fingerprint(scene: Scene, vague: set[tuple[str, ...]]) -> Fingerprint:
    heading = _words(f"{scene.title} {scene.subtitle}")
    match scene.content:
        case PdfPage() as page:
            words = _page_words[page]
            words = *heading, *words, *(_look(page) if words in vague else ())
            return Fingerprint(words, scene.title or page.heading, words)
        case TextSlide(text=text, pictures=pictures):
            images = tuple(picture.path for picture in pictures)
            return Fingerprint((text, images, scene.notes), scene.title, (*_words(text), *images))
        case Recording() as demo:
            # Its settings count as one word, since any two demos share most of theirs.
            own = f"{demo.lab} {demo.lesson}", repr(_value(demo.recipe))
            heading += _words(scene.still.text) if isinstance(scene.still, TextSlide) else ()
            return Fingerprint((heading, own, demo.start, scene.notes), scene.title, heading + own)
    return Fingerprint(scene.name, scene.title, heading)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _read(pages: list[PdfPage]) -> None:
    unread = [page for page in pages if page not in _page_words]
    for document, own in groupby(unread, lambda page: page.document):
        with opened(document) as pdf:
            for page in own:
                checkpoint(f"Reading {pdf.name}", page.number / pdf.count)
                with pdf.sheet(page.number) as sheet:
                    body = sheet.lines(page.area.part(0, 0, 1, 1 - FOOTER))
                    footer = " ".join(sheet.lines(page.area.part(0, 1 - FOOTER, 1, 1)))
                # Without its number, which a new page before it would change.
                body[:1] = (_PAGE_NUMBER.sub("", line) for line in body[:1])
                _page_words[page] = _words(" ".join([*body, re.sub(r"\d+", "", footer)]))


def _look(page: PdfPage) -> tuple[str, ...]:
    if page not in _page_looks:
        cells = Image.fromarray(page.pixels((160, 120))).resize(GRID, Image.Resampling.BOX)
        colours = (np.array(cells)[:-1].reshape(-1, 4) // 24).tolist()
        _page_looks[page] = tuple(f"{cell} {colour}" for cell, colour in enumerate(colours))
    return _page_looks[page]


def _value(part: object) -> object:
    """As nested tuples, which compare by value. A table or a photograph is equal only to itself."""
    match part:
        case Member():
            return part.path, part.name
        case Table() | Photo():
            return id(part)
        case np.ndarray():
            return part.tobytes()
        case Mapping():
            return tuple((key, _value(each)) for key, each in part.items())
        case tuple():
            return tuple(map(_value, part))
    if is_dataclass(part):
        return tuple(_value(getattr(part, field.name)) for field in fields(part) if field.compare)
    return part

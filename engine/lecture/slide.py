"""A slide of text: its Markdown, and the pictures that this names."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..arrays import Bytes
from ..errors import LecternError
from ..files.images.photo import Photo
from ..progress import checkpoint
from ..text.markdown.blocks import Blocks, Paragraph, Reader, plain
from ..text.markdown.syntax import Mistake, parse
from ..text.markdown.tex import typeset
from ..text.numbers import count
from .members import Member, packed
from .scene import Scene, Still

MOST_LETTERS = 10_000
LARGEST_PICTURE = 2560, 1600


class Contents(NamedTuple):
    heading: Paragraph | None
    body: Blocks
    pauses: list[int]
    formulas: dict[tuple[str, bool], int]
    images: dict[str, int]


@dataclass(frozen=True, eq=False)
class TextSlide(Still):
    """Its text has no mistake in it."""

    text: str
    pictures: tuple[Member, ...] = ()
    draft: str = ""  # what has been typed since, while that has a mistake

    def __post_init__(self) -> None:
        for name, line in self.contents.images.items():
            if name not in {picture.name for picture in self.pictures}:
                raise Mistake(line, f"The slide has no image {name}. Add it with Image….")

    @cached_property
    def contents(self) -> Contents:
        return contents_of(self.text)

    @property
    def end(self) -> int:
        return len(self.contents.pauses)

    @cached_property
    def name(self) -> str:
        return self.title or "Slide"

    @cached_property
    def title(self) -> str:
        return plain(self.contents.heading.spans) if self.contents.heading else ""

    @property
    def description(self) -> str:
        if self.draft:
            return "slide · has a mistake"
        return f"slide · {count(self.end, 'pause')}" if self.end else "slide"

    @property
    def typed(self) -> str:
        return self.draft or self.text

    @cached_property
    def mistake(self) -> str:
        try:
            if self.draft:
                TextSlide(self.draft, self.pictures).set_formulas()
        except Mistake as mistake:
            return str(mistake)
        return ""

    def as_shown(self) -> "TextSlide":
        """Without a draft, which the class has never seen."""
        shown = tuple(each for each in self.pictures if each.name in self.contents.images)
        return TextSlide(self.text, shown) if self.draft else self

    def step_at(self, line: int) -> int:
        """The first at which this line of its text shows."""
        return sum(begins <= line for begins in self.contents.pauses)

    def picture(self, name: str) -> Member:
        return next(picture for picture in self.pictures if picture.name == name)

    def prepare(self) -> None:
        with suppress(LecternError):  # which the slide will show
            for picture in self.pictures:
                pixels_of(picture)
            self.set_formulas()

    def set_formulas(self) -> None:
        """A few mistakes show only now, and this is too slow to do for a whole lecture."""
        for done, (formula, line) in enumerate(self.contents.formulas.items()):
            checkpoint("Setting formulas", done / len(self.contents.formulas))
            try:
                typeset(*formula)
            except LecternError as error:
                raise Mistake(line, str(error)) from None


def contents_of(text: str) -> Contents:
    if len(text) > MOST_LETTERS:
        raise Mistake(1, f"This slide has more than {MOST_LETTERS:,} characters. Split it.")
    reader = Reader()
    heading, body = None, reader.blocks(parse(text).children)
    if body and isinstance(first := body[0], Paragraph) and first.level in (1, 2):
        heading, body = first, body[1:]
    return Contents(heading, body, reader.pauses, reader.formulas, reader.images)


def retyped(scene: Scene, text: str, pictures: tuple[Member, ...]) -> Scene:
    """It keeps only the pictures that it shows, and a title that was its heading follows it."""
    old = scene.content
    assert isinstance(old, TextSlide)
    try:
        named = contents_of(text).images
        slide = TextSlide(text, tuple(each for each in pictures if each.name in named))
        slide.set_formulas()
    except Mistake:
        added = (each for each in pictures if each.name in text and each not in old.pictures)
        slide = TextSlide(old.text, (*old.pictures, *added), draft=text)
    follows = scene.title in ("", old.title)
    return replace(scene, content=slide, title=slide.title if follows else scene.title)


def as_picture(photo: Photo) -> Member:
    """Bare pixels, and no more of them than a screen can show."""
    image = Image.fromarray(photo.pixels)
    image.thumbnail(LARGEST_PICTURE, Image.Resampling.LANCZOS)
    return packed(Photo(photo.name, np.asarray(image)))


def as_address(name: str) -> str:
    """As it is written in `![](…)`."""
    return (
        name if re.fullmatch(r"[\w.-]+", name) else "<" + re.sub(r"[<>&\\]", r"\\\g<0>", name) + ">"
    )


def named_apart(picture: Member, is_taken: Callable[[str], bool]) -> Member:
    name, copies = picture.name, 1
    while is_taken(name):
        name = f"{(copies := copies + 1)}-{picture.name}"
    return replace(picture, details={"name": name})


@lru_cache(maxsize=12)
def pixels_of(picture: Member) -> Bytes:
    try:
        pixels: Bytes = picture.unpack().pixels
    except (OSError, ValueError, AttributeError) as error:
        raise LecternError(f"Its image {picture.name} is damaged.") from error
    return pixels

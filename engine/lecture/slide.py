"""A slide of text: its Markdown, and the pictures that this names."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import LecternError
from ..text.markdown.blocks import Span, plain
from ..text.markdown.elements import MOST_LETTERS, TOO_LONG, Mistake
from ..text.markdown.reader import Contents, Context, Problem, read
from ..text.markdown.scanner import scan
from ..text.numbers import count
from ..text.tex import shown_tex
from .members import Member
from .pictures import as_seen, size_of
from .scene import Plain, Scene, Still
from .slide_markdown import as_markdown


@dataclass(frozen=True, eq=False)
class TextSlide(Still):
    """Its text has no mistake, but may hold private notes. The class gets only its `contents`."""

    text: str
    pictures: tuple[Member, ...] = ()
    draft: str = ""  # what has been typed since, while that has a mistake
    macros: str = ""  # TeX's, from the file that it was written in

    def __post_init__(self) -> None:
        _ = self.contents  # which raises any mistake

    @cached_property
    def contents(self) -> Contents:
        if len(self.text) > 10 * MOST_LETTERS:  # a text that is written afresh may grow
            raise Mistake(1, TOO_LONG)
        parts, definitions = scan(self.text)
        context = Context(self.macros).with_definitions(definitions, self.text, len(self.text))
        return read(parts, context)

    @property
    def end(self) -> int:
        return len(self.contents.pauses)

    @cached_property
    def name(self) -> str:
        return self.title or "Slide"

    @cached_property
    def title(self) -> str:
        heading = self.contents.heading
        at_first = tuple(span for span in heading.spans if not span.step) if heading else ()
        return plain(at_first, self.contents.macros)

    @property
    def notes(self) -> str:
        return self.contents.notes

    @property
    def description(self) -> str:
        if self.draft:
            return "slide · has a mistake"
        return f"slide · {count(self.end, 'pause')}" if self.end else "slide"

    @property
    def typed(self) -> str:
        return self.draft or self.text

    @property
    def problems(self) -> list[Problem]:
        """What its text asks for, and the slide leaves out."""
        missing = (
            Problem(line, f"The slide has no image {name:.80}. Add it with Image….", True)
            for name, line in self.contents.images.items()
            if name and not self.picture(name)
        )
        return sorted([*self.contents.problems, *missing])

    @cached_property
    def mistake(self) -> str:
        """For the editor: why the draft is not shown, or else the first problem."""
        try:
            slide = _checked(self, self.draft, self.pictures) if self.draft else self
        except Mistake as mistake:
            return str(mistake)
        return next((f"Line {line}: {reason}" for line, reason, _ in slide.problems), "")

    @cached_property
    def holds_back(self) -> bool:
        """Whether what is typed has any word that the class is not shown."""
        shown = as_markdown(self.contents, {name: name for name in self.contents.images})
        words = re.compile(r"[^\W_]+").findall  # an underscore may be emphasis
        return not {*words(self.typed)} <= {*words(shown), "incremental"}

    def as_shown(self, title: str = "") -> "TextSlide":
        """Written afresh from what the class sees, with no macro and no file's name. A scene's
        own title is drawn in place of the heading."""
        contents = self.contents
        if contents.heading and title not in ("", self.name):
            contents = contents._replace(heading=replace(contents.heading, spans=(Span(title),)))
        shown = [picture for name in contents.images if (picture := self.picture(name))]
        names = {each.name: f"image-{number}" for number, each in enumerate(shown, 1)}
        text = as_markdown(contents, names, lambda tex, big: shown_tex(tex, big, contents.macros))
        return TextSlide(text, tuple(renamed(each, names[each.name]) for each in shown))

    def pictured(self) -> "TextSlide":
        """With a picture of what each figure shows, in place of its file."""
        return replace(self, pictures=tuple(map(as_seen, self.pictures)))

    def step_at(self, line: int) -> int:
        """The first at which this line of its text shows."""
        return sum(begins <= line for begins in self.contents.pauses)

    def picture(self, name: str) -> Member | None:
        return next((picture for picture in self.pictures if picture.name == name), None)

    def prepare(self) -> None:
        with suppress(LecternError):  # which the slide will show
            for picture in self.pictures:
                size_of(picture)  # which unpacks an image


def retyped(scene: Scene, text: str, pictures: tuple[Member, ...]) -> Scene:
    """The scene with new text. A title that was its heading follows it."""
    old = scene.still
    assert isinstance(old, TextSlide)
    named = tuple(each for each in pictures if each.name in text.replace("\\", ""))
    try:
        slide = _checked(old, text, named)
    except Mistake:
        added = (each for each in named if each not in old.pictures)
        slide = replace(old, pictures=(*old.pictures, *added), draft=text)
    title = slide.title if scene.title in ("", old.title) else scene.title
    hides = slide.contents.hidden
    hidden = scene.hidden if hides == old.contents.hidden else hides
    return replace(scene.with_still(slide), title=title, hidden=hidden)


def _checked(old: TextSlide, text: str, pictures: tuple[Member, ...]) -> TextSlide:
    """While the lecturer types, the last good slide is better than a new gap."""
    if len(text) > max(MOST_LETTERS, len(old.text)):
        raise Mistake(1, TOO_LONG)
    slide, known = TextSlide(text, pictures, macros=old.macros), {p.reason for p in old.problems}
    for line, reason, leaves_gap in slide.problems:
        if leaves_gap and reason not in known:
            raise Mistake(line, reason)
    return slide


def saved_slide(
    text: str, pictures: tuple[Member, ...] = (), draft: str = "", macros: str = ""
) -> TextSlide:
    """A slide from a file, whose text may hold what has since become a mistake.

    An open code fence is closed. Otherwise the slide shows the lines before the mistake, and its
    whole text is the draft.
    """
    while True:
        try:
            return TextSlide(text, pictures, draft, macros)
        except Mistake as mistake:
            for fence in ("```", "~~~"):
                with suppress(Mistake):
                    return TextSlide(f"{text}\n{fence}", pictures, draft, macros)
            draft = draft or text
            text = "\n".join(text.split("\n")[:-1][: mistake.line - 1])


def from_format_2(scene: Plain) -> Plain:
    """A saved scene, hidden if its slide's text asks for that, which format 2 did not follow."""
    if scene.get("kind") != "slide" or not isinstance(text := scene.get("text"), str):
        return scene
    return {**scene, "hidden": scene.get("hidden") or saved_slide(text).contents.hidden}


def named_apart(picture: Member, is_taken: Callable[[str], bool]) -> Member:
    name, copies = picture.name, 1
    while is_taken(name):
        name = f"{(copies := copies + 1)}-{picture.name}"
    return renamed(picture, name)


def renamed(picture: Member, name: str) -> Member:
    return replace(picture, details={**picture.details, "name": name})

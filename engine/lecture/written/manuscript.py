"""A Markdown file as scenes. docs/writing.md describes it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ...errors import LecternError
from ...progress import checkpoint
from ...text.markdown.blocks import Figure, Paragraph, plain
from ...text.markdown.elements import (
    MOST_LETTERS,
    MOST_SCENES,
    TOO_LONG,
    TOO_MANY,
    Element,
    Mistake,
    Parts,
    source_of,
)
from ...text.markdown.reader import Contents, Context, Problem, read
from ...text.markdown.scanner import scan
from ..members import Member
from ..pdf import pdf_scenes
from ..pdf.scenes import named_pages
from ..pictures import read_picture
from ..questions import Undecided
from ..scene import Scene, Scenes, SideWords
from ..slide import TextSlide, named_apart
from ..slide_markdown import as_markdown
from .demo import DemoBlock, blaming
from .folder import Folder
from .header import Header
from .outline import FOREIGN, Section, foreign_dialect, heading_level, sections_of, slide_level
from .source import source_of_lecture

MOST_MISTAKES = 10  # named at once
_PAGES = re.compile(
    r"(?i)(?P<file>.*\.pdf)(#page=(?P<first>\d{1,9})(-(?P<last>\d{1,9}))?|(?P<other>#.*))?"
)


@dataclass(frozen=True, eq=False)
class Manuscript:
    """The file as it was last read with no mistake."""

    path: Path
    folder: Folder
    scenes: Scenes = ()
    problems: tuple[str, ...] = ()  # what has been left off the slides, each with its line

    @classmethod
    def read(cls, path: Path) -> "Manuscript":
        path = path.resolve()
        return cls(path, Folder(path.parent)).reread()

    def reread(self) -> "Manuscript":
        """Whatever has not changed is not made again."""
        deck = _Deck(folder := Folder(self.path.parent, self.folder))
        scenes = deck.scenes(self.path)
        if deck.mistakes:
            self.folder.stamps |= folder.stamps  # so that a missing file is noticed when it comes
            raise LecternError(" ".join(self._worded(deck.mistakes)))
        return Manuscript(self.path, folder, scenes, self._worded(deck.problems))

    def _worded(self, problems: list[Problem]) -> tuple[str, ...]:
        lines = (f"{self.path.name}, line {line}: {reason}" for line, reason, _ in sorted(problems))
        return tuple(dict.fromkeys(lines))


class _Deck:
    """One reading of the file."""

    def __init__(self, folder: Folder) -> None:
        self.problems: list[Problem] = []
        self.mistakes: list[Problem] = []
        self._folder = folder
        self._own_line: Callable[[int], int] = lambda line: line
        self._dialect, self._level, self._slides_at_level_one = "", 2, False

    def scenes(self, path: Path) -> Scenes:
        scenes: list[Scene] = []
        waiting = ""  # notes that stand before any slide
        with self._noting(1):
            for section, context in self._sections(path):
                with self._noting(section.line):
                    first, *rest = self._scenes(section, context, is_first=not scenes)
                    if not _is_blank(first, section):
                        scenes += replace(first, notes=_joined(waiting, first.notes)), *rest
                        waiting = ""
                    elif scenes:
                        notes = _joined(scenes[-1].notes, first.notes)
                        scenes[-1] = replace(scenes[-1], notes=notes)
                    else:
                        waiting = _joined(waiting, first.notes)
                if len(scenes) > MOST_SCENES:
                    raise Mistake(section.line, TOO_MANY)
                if len(self.mistakes) >= MOST_MISTAKES:
                    break
        return tuple(scenes)

    def _sections(self, path: Path) -> Iterator[tuple[Section, Context]]:
        source, is_quarto = source_of_lecture(path, self._folder), path.suffix.lower() == ".qmd"
        self._own_line = source.own_line
        header = Header(source.text, self._folder, is_quarto)
        made_with = header.made_with or "revealjs" * is_quarto
        parts, definitions = scan(header.filled_in(header.text), header.css(), made_with)
        self._dialect = "marp" if header.says("marp") else foreign_dialect(parts)
        if is_quarto or (header.cover and not self._dialect):
            self._dialect = "quarto" if is_quarto else "pandoc"
        given = header.setting("slide-level", "slide_level", "headingDivider")
        usual = 0 if self._dialect in FOREIGN else 2 if is_quarto else slide_level(parts)
        self._level = int(given) if given in tuple("0123456") else usual
        levels = [level for level in map(heading_level, parts) if level]
        self._slides_at_level_one = self._level < 2 or (2 not in levels and levels.count(1) > 1)
        sections, problems = sections_of(parts, self._level)
        if len(sections) > MOST_SCENES:
            raise Mistake(sections[MOST_SCENES].line, TOO_MANY)
        set_in_r = re.findall(r"(?m)^[^#\n]*opts_chunk\$set\([^()]*echo *= *([TF])", source.text)
        echo = "F" not in set_in_r and (header.says("echo") or bool(set_in_r))
        definitions.labels |= header.citations(source.text)
        shared = Context(header.preamble(), echo=echo, incremental=header.says("incremental"))
        shared = replace(shared, dialect=self._dialect)
        self._note(1, problems)
        self.problems += *source.problems, *header.problems
        if program := FOREIGN.get(self._dialect):
            reason = f"This deck rests on {program}'s styling, which Lectern does not follow."
            self.problems.append(Problem(1, f"{reason} Its PDF will open as it is."))
        if header.cover and self._dialect not in ("marp", "slidev"):
            cover = Section(1, 0, level=1, parts=list(scan(header.cover)[0]))
            yield cover, shared.with_definitions(definitions, header.cover, len(source.text))
        for done, section in enumerate(sections):
            checkpoint("Opening the lecture", done / len(sections))
            text = source_of(section.parts)
            yield section, shared.with_definitions(definitions, text, section.offset + len(text))

    def _scenes(self, section: Section, context: Context, is_first: bool) -> Scenes:
        demo, parts = _without_demo(tuple(section.parts))
        title_level = max(self._level, 2) if self._level else 3
        contents = self._folder.once(
            (parts, context, title_level), [], lambda: _read(parts, context, title_level)
        )
        self._note(section.line, contents.problems)
        if self._dialect in FOREIGN:
            contents = _with_title_first(contents)
        heading, body = contents.heading, contents.body
        if demo:
            before = self._folder.once(
                (demo.before, context, title_level),
                [],
                lambda: read(demo.before, context, title_level),
            )
            scenes: Scenes = (self._demo(demo, before, (parts, context), contents, section.line),)
        elif len(body) == 1 and isinstance(body[0], Figure) and _is_pages(body[0]):
            scenes = self._pages(body[0].name, contents.images[body[0].name])
        else:
            if heading:
                is_part = heading.level < max(self._level, 2)
                if self._slides_at_level_one and body and not is_first:
                    is_part = False
                contents = contents._replace(heading=replace(heading, level=1 if is_part else 2))
            slide = self._slide((parts, context, is_first), contents, section.line)
            scenes = (Scene(slide, slide.title),)
        first, *rest = scenes
        title = first.title
        if heading and not isinstance(first.content, TextSlide):
            title = plain(heading.spans, contents.macros)
        scenes = replace(first, title=title, notes=_joined(contents.notes, first.notes)), *rest
        hidden = section.hidden or contents.hidden
        return tuple(replace(scene, hidden=True) for scene in scenes) if hidden else scenes

    def _demo(
        self, demo: "_Demo", before: Contents, key: object, contents: Contents, line: int
    ) -> Scene:
        """A lone paragraph beside the block is its subtitle; anything more is a column."""
        try:
            recording = DemoBlock(demo.toml, self._folder).recording()
        except Mistake as mistake:
            fence = source_of(demo.before).count("\n") + 1
            raise Mistake(fence + mistake.line, mistake.reason) from None
        match contents.body, contents.pauses:
            case (), _:
                return Scene(recording)
            case (Paragraph(level=0, spans=spans),), []:
                return Scene(recording, subtitle=plain(spans, contents.macros))
        slide = self._slide((key, "beside"), contents._replace(heading=None), line)
        return Scene(recording, side_words=SideWords(slide, len(before.body), len(before.pauses)))

    def _pages(self, address: str, line: int) -> Scenes:
        wanted = _PAGES.fullmatch(address)
        assert wanted
        with blaming(lambda: line):
            if wanted["other"]:
                raise LecternError("Name pages as in slides.pdf#page=3, or #page=3-5.")
            path = self._folder.path(unquote(wanted["file"]))
            pages = self._folder.once("pdf", [path], lambda: pdf_scenes(path))
            first, last = (int(n) if n else None for n in wanted.group("first", "last"))
            return named_pages(pages, first, last)

    def _slide(self, key: object, contents: Contents, line: int) -> TextSlide:
        """Its text is written afresh, so it holds nothing private and needs no other slide."""
        pictures: dict[str, Member] = {}
        for address, at in contents.images.items():
            try:
                picture = self._picture(address) if address else None
            except Undecided:
                raise
            except LecternError as error:
                self._note(line, [Problem(at, str(error))])
            else:
                taken = {each.name for each in pictures.values()}
                pictures |= {address: named_apart(picture, taken.__contains__)} if picture else {}
        names = {address: picture.name for address, picture in pictures.items()}
        level = contents.heading and contents.heading.level
        text = self._folder.once(
            (key, level, *names.items()), [], lambda: as_markdown(contents, names)
        )
        macros = contents.macros if "$" in text or r"\(" in text else ""
        key = text, macros, *(picture.path for picture in pictures.values())
        return self._folder.once(
            key, [], lambda: TextSlide(text, (*pictures.values(),), "", macros)
        )

    def _picture(self, address: str) -> Member:
        if re.match(r"\w\w+:|//", address):
            raise LecternError("Lectern fetches nothing. Save the image in the lecture's folder.")
        wanted = _PAGES.fullmatch(address)
        if wanted and (wanted["last"] or wanted["other"]):
            raise LecternError("A figure is one page. Name it as in plots.pdf#page=3.")
        page = int(wanted["first"] or 1) if wanted else 1
        path = self._folder.picture(unquote(wanted["file"] if wanted else address))
        return self._folder.once(("picture", page), [path], lambda: read_picture(path, page))

    def _note(self, first_line: int, problems: list[Problem]) -> None:
        self.problems += (
            p._replace(line=self._own_line(first_line + p.line - 1)) for p in problems
        )

    @contextmanager
    def _noting(self, first_line: int) -> Iterator[None]:
        """A mistake ends only this block, so that the lecturer hears of the others too."""
        try:
            yield
        except Mistake as mistake:
            line = self._own_line(first_line + mistake.line - 1)
            self.mistakes.append(Problem(line, mistake.reason))


def _read(parts: Parts, context: Context, title_level: int) -> Contents:
    if _length(parts) > MOST_LETTERS:
        raise Mistake(1, TOO_LONG)
    return read(parts, context, title_level)


def _length(parts: Parts) -> int:
    """Without what is private or is only an address, and with little for a chunk of code."""
    return sum(
        len(part) if isinstance(part, str)
        else 0 if part.kind in ("notes", "hidden", "rule")
        else len(part.value) // 10 if part.option("info").startswith("{")
        else 1 + len(part.value) * (part.kind not in ("image", "link")) + _length(part.children)
        for part in parts
    )  # fmt: skip


class _Demo(NamedTuple):
    toml: str
    before: Parts


def _without_demo(parts: Parts) -> tuple[_Demo | None, Parts]:
    """The first `lectern` block, if there is one, and the parts around it."""
    opened = _out_of_columns(parts)
    for index, part in enumerate(opened):
        if isinstance(part, Element) and part.kind == "notes follow":
            break
        if isinstance(part, Element) and (part.kind, part.option("info")) == ("listing", "lectern"):
            before, after = opened[:index], opened[index + 1 :]
            return _Demo(part.value, before), (*before, Element("div", part.source), *after)
    return None, parts


def _out_of_columns(parts: Parts) -> Parts:
    """The contents of any columns, in their place. A demo makes columns of its own."""
    opened: list[str | Element] = []
    for part in parts:
        if isinstance(part, Element) and part.kind == "div" and _is_column(part):
            opening, _, closing = part.source.partition(source_of(part.children))
            opened += Element("div", opening), *_out_of_columns(part.children)
            opened.append(Element("div", closing))
        else:
            opened.append(part)
    return tuple(opened)


def _is_column(part: Element) -> bool:
    return bool(part.children) and part.classes in ({"columns"}, {"column"})


def _with_title_first(contents: Contents) -> Contents:
    """Marp's and remark's slides often put a background or a logo before their title."""
    at = next((n for n, each in enumerate(contents.body) if not isinstance(each, Figure)), 0)
    title = contents.body[at] if at and not contents.heading else None
    if isinstance(title, Paragraph) and title.level and not title.step:
        return contents._replace(heading=title, body=contents.body[:at] + contents.body[at + 1 :])
    return contents


def _is_pages(figure: Figure) -> bool:
    """With a caption or a size, a PDF is a figure, unless several of its pages are named."""
    found = _PAGES.fullmatch(figure.name)
    return bool(found and (found["last"] or not (figure.caption or figure.width or figure.height)))


def _is_blank(scene: Scene, section: Section) -> bool:
    """Notes between two rules are for a blank slide. Elsewhere they join the slide before."""
    first = section.parts[0] if section.parts else ""
    after_rule = isinstance(first, Element) and first.kind == "rule" and not first.value
    is_meant = section.level or (after_rule and ":::" in source_of(section.parts))
    return isinstance(scene.content, TextSlide) and not (scene.content.text.strip() or is_meant)


def _joined(*notes: str) -> str:
    return "\n\n".join(filter(None, notes))

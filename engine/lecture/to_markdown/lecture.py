"""A whole lecture as one Markdown file, with its images, tables and PDFs in a folder beside it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from functools import cache
from pathlib import Path

from ...errors import LecternError
from ...files.atomic import replacing
from ...files.pdf.boxes import WHOLE
from ...files.refusals import listed
from ...own.source import Source
from ...progress import checkpoint
from ...text.markdown.blocks import Blocks, Figure, Paragraph, Span
from ...text.markdown.reader import Contents
from ...text.tex import shown_tex
from ..file import for_students
from ..members import Member
from ..overwriting import sealed
from ..pdf import PdfPage, scenes_of
from ..pictures import as_seen, is_figure, page_of
from ..questions import Answers, answering
from ..recording import with_runs
from ..scene import Recording, Scene, Scenes
from ..slide import TextSlide
from ..slide_markdown import as_markdown
from ..tables import recipe_has_table, with_bare_tables
from .demo import block_of, with_own_files
from .folder import Attachments

MOST_NAMED = 20  # scenes, in one sentence
HEADER = "---\nslide-level: 2\n---"
HIDDEN = '<!-- .slide: data-visibility="hidden" -->'
BLANK = "::: blank\n:::"  # or two rules in a row would be taken for one


class Loss(Enum):
    """What Markdown cannot hold. Each value is a sentence, with a place for the scenes' numbers."""

    INK = "Markdown cannot hold ink, so that of {} is left out."
    RUN = "Markdown holds settings, but not edits by hand, so {} will run differently."
    SUBTITLE = "Markdown has no place for the subtitle of {}, so it is left out."
    DRAFT = "The text with a mistake in {} is left out."
    CODE = "Your own lesson in {} is left out. Its code is exported only with notes, once trusted."
    BROKEN = "Lectern cannot show {}, so it is left out."


def write_markdown(scenes: Scenes, target: Path, with_notes: bool) -> list[str]:
    """Returns a sentence for each kind of thing that text could not hold."""
    writer, texts = _Writer(Attachments(target)), [HEADER]
    numbers = defaultdict[Loss, list[str]](list)
    for number, own in enumerate(scenes, 1):
        checkpoint("Exporting", number / len(scenes))
        if (demo := own.recording) and demo.is_own and not (with_notes and demo.own_lab):
            numbers[Loss.CODE] += [str(number)] * (with_notes or not own.hidden)
            continue
        for scene in (own,) if with_notes else for_students((own,)):
            losses: set[Loss] = set()
            try:
                texts.append(writer.scene(scene, losses))
            except LecternError:
                losses = {Loss.BROKEN}
            for loss in losses:
                numbers[loss].append(str(number))
    holds_notes = with_notes and any(scene.all_notes or scene.hidden for scene in scenes)
    with replacing(target) as draft:
        draft.write_bytes(sealed("\n\n".join(texts) + "\n", holds_notes).encode())
        writer.files.write()
    writer.files.remove_earlier()
    return [
        loss.value.format(f"scene{'s' * (len(named) > 1)} {listed(named, MOST_NAMED)}")
        for loss in Loss
        if (named := numbers[loss])
    ]


def demo_as_markdown(scene: Scene) -> tuple[str, bool]:
    """The scene's Markdown, naming its files as they were opened, and whether that is exact."""
    demo = scene.recording
    assert demo
    if demo.is_own and not demo.own_lab:
        raise LecternError(
            f"Only the slides of {demo.lab} are here. Open it, to copy its settings."
        )
    block = block_of(demo, with_own_files, demo.lab if demo.is_own else "")
    body = _around(
        block.text, scene, lambda _, contents: _text(contents, {n: n for n in contents.images})
    )
    return f"{_heading(scene.name)}\n\n{body}\n", block.is_exact


class _Writer:
    def __init__(self, files: Attachments) -> None:
        self.files = files
        self._pages_of = cache(scenes_of)

    def scene(self, scene: Scene, losses: set[Loss]) -> str:
        """Adds to `losses` whatever it has to leave out."""
        notes = scene.all_notes
        match scene.content:
            case Recording() as recording:
                heading, body = _heading(scene.title), self._demo(recording, scene, losses)
            case TextSlide() as slide:
                heading, body = self._slide(slide, scene.title)
            case PdfPage() as page:
                heading, body, notes = self._page(page, scene)
            case _:
                raise LecternError("It cannot be shown.")
        if isinstance(scene.still, TextSlide) and scene.still.draft:
            losses.add(Loss.DRAFT)
        if scene.ink:
            losses.add(Loss.INK)
        if scene.subtitle and (scene.side_words or not scene.recording):
            losses.add(Loss.SUBTITLE)
        parts = (
            heading or "---",
            HIDDEN * scene.hidden,
            body or BLANK * (not heading),
            _notes(notes),
        )
        return "\n\n".join(filter(None, parts))

    def _demo(self, recording: Recording, scene: Scene, losses: set[Loss]) -> str:
        if own_lab := recording.own_lab:
            modules = Source.read(own_lab.file.path).files.items()  # its own is the first
            code, *_ = [self.files.add(path.name, ".py", content) for path, content in modules]
            block = block_of(recording, self.files.with_files, code)
        else:
            computed = with_runs(recording) if recipe_has_table(recording) else recording
            block = block_of(with_bare_tables(computed), self.files.with_files)
        if not block.is_exact:
            losses.add(Loss.RUN)
        return _around(block.text, scene, self._text)

    def _slide(self, slide: TextSlide, title: str) -> tuple[str, str]:
        """Its heading, and the rest."""
        contents = slide.contents
        if title not in ("", slide.title):
            level = contents.heading.level if contents.heading else 2
            contents = contents._replace(heading=Paragraph(0, (Span(title),), level))
        match contents.body:
            case (Figure(caption=(), width=None, height=None) as alone,):
                if (picture := slide.picture(alone.name)) and is_figure(picture):
                    # Without a size, its PDF would fill the slide.
                    contents = contents._replace(body=(replace(alone, width=1.0),))
        text = self._text(slide, contents)
        heading, _, body = text.partition("\n\n")
        return (heading, body) if contents.heading and text.startswith("#") else ("", text)

    def _text(self, slide: TextSlide, contents: Contents) -> str:
        """The contents as Markdown. Its pictures are added to the folder."""
        pictures = filter(None, map(slide.picture, contents.images))
        return _text(contents, {picture.name: self._address(picture) for picture in pictures})

    def _address(self, picture: Member) -> str:
        if is_figure(picture) and page_of(picture).area != WHOLE:  # the rest may be notes
            picture = as_seen(picture)
        address = self.files.add(picture.name, picture.suffix, picture.content or b"")
        return f"{address}#page={page_of(picture).number}" if is_figure(picture) else address

    def _page(self, page: PdfPage, scene: Scene) -> tuple[str, str, str]:
        """Its heading, its link, and the notes that the PDF will not bring by itself."""
        notes, title = scene.all_notes, scene.title
        if reopened := self._as_reopened(page):
            notes = notes.replace(reopened.notes, "", 1).strip()
            title = title or page.heading * (page.name != reopened.name)
        else:
            page, title = page.pictured(), scene.name
        address = self.files.add(page.document.name, ".pdf", page.document.content or b"")
        return _heading(title), f"![]({address}#page={page.number})", notes

    def _as_reopened(self, page: PdfPage) -> Scene | None:
        """Its scene in the PDF opened afresh, if that asks nothing and shows the same part."""
        with suppress(LecternError), answering(Answers()):
            for scene in self._pages_of(page.document):
                own = scene.content
                assert isinstance(own, PdfPage)
                if (own.number, own.area) == (page.number, page.area):
                    return scene
        return None


def _around(block: str, scene: Scene, text_of: Callable[[TextSlide, Contents], str]) -> str:
    """A demo's block, in its place among the words beside it, or else above its subtitle."""
    if not (words := scene.side_words):
        return f"{block}\n\n{_paragraph(scene.subtitle)}".strip()
    slide = words.slide
    assert isinstance(slide, TextSlide)
    whole = slide.contents
    body, pauses = whole.body[: words.blocks_before], whole.pauses[: words.pauses_before]
    before = text_of(slide, whole._replace(body=body, pauses=pauses))
    after = text_of(slide, whole).removeprefix(before).strip()
    return "\n\n".join(filter(None, (before, block, after)))


def _text(contents: Contents, addresses: Mapping[str, str]) -> str:
    """As Markdown, with its macros spelt out, since those of two slides may disagree."""

    def tex(source: str, displayed: bool) -> str:
        return shown_tex(source, displayed, contents.macros) if contents.macros else source

    return as_markdown(contents, addresses, tex).strip()


def _heading(title: str) -> str:
    return title and _written(Paragraph(0, (Span(title),), 2), ())


def _paragraph(words: str) -> str:
    return words and _written(None, (Paragraph(0, (Span(words),)),))


def _written(heading: Paragraph | None, body: Blocks) -> str:
    return as_markdown(TextSlide("").contents._replace(heading=heading, body=body), {}).strip()


def _notes(notes: str) -> str:
    """In a division; or in a comment, if they hold anything that would end a division early."""
    if not notes.strip():
        return ""
    division = f"::: notes\n{notes}\n:::"
    with suppress(LecternError):
        read = TextSlide(f"{division}\n\nEnd").contents
        if read.notes == notes.strip() and read.body == TextSlide("End").contents.body:
            return division
    return "<!--\n" + notes.replace("<!--", "<!- -").replace("-->", "- ->") + "\n-->"

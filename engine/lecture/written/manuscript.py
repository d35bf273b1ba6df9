"""A Markdown file, cut into scenes at its headings. docs/writing.md describes it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from ...errors import LecternError
from ...files.refusals import Refusal, opened
from ...progress import checkpoint
from ...text.markdown.blocks import Reader, plain
from ...text.markdown.syntax import Mistake, Node, found, line_of, lines_of, parse
from ..members import Member
from ..pdf import pdf_scenes
from ..pdf.scenes import named_pages
from ..questions import Undecided
from ..scene import Scene, Scenes
from ..slide import TextSlide, as_address, as_picture, contents_of, named_apart
from .demo import DemoBlock
from .folder import Folder

MOST_BYTES = 2_000_000
_PAGES = re.compile(
    r"(?i)(?P<file>.*\.pdf)(#page=(?P<first>\d{1,9})(-(?P<last>\d{1,9}))?|(?P<other>#.*))?"
)


@dataclass(frozen=True, eq=False)
class Manuscript:
    """The file as it was last read with no mistake."""

    path: Path
    folder: Folder
    scenes: Scenes = ()

    @classmethod
    def read(cls, path: Path) -> "Manuscript":
        path = path.resolve()
        return cls(path, Folder(path.parent)).reread()

    def reread(self) -> "Manuscript":
        """Whatever has not changed is not made again."""
        folder = Folder(self.path.parent, self.folder)
        try:
            scenes = tuple(_scenes(_text_of(folder.noted(self.path)), folder))
        except Mistake as mistake:
            self.folder.stamps |= folder.stamps  # so that a missing file is noticed when it comes
            raise LecternError(f"{self.path.name}, line {mistake.line}: {mistake.reason}") from None
        return Manuscript(self.path, folder, scenes)


def _text_of(path: Path) -> str:
    with opened(path) as file:
        content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise Refusal(f"has more than {MOST_BYTES // 10**6} MB of text. Split it.")
        try:
            return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Refusal("is not text in UTF-8. Save it in that encoding.") from None


def _scenes(text: str, folder: Folder) -> Iterator[Scene]:
    lines, sections = text.split("\n"), list[list[Node]]([[]])
    for node in parse(text, front_matter=True).children:
        if node.type == "hr" or _is_title(node):
            sections.append([])
        if node.type not in ("hr", "front_matter"):
            sections[-1].append(node)
    made = 0
    for done, nodes in enumerate(sections):
        checkpoint("Opening the lecture", done / len(sections))
        if nodes:
            yield from (scenes := _Section(nodes, lines, folder).scenes())
            if (made := made + len(scenes)) > 10_000:
                raise Mistake(lines_of(nodes[0]).start, "This makes over 10,000 scenes. Split it.")


class _Section:
    def __init__(self, nodes: Sequence[Node], lines: Sequence[str], folder: Folder) -> None:
        self._nodes, self._lines, self._folder = nodes, lines, folder
        self._notes = found(nodes, "division", "notes")
        self._title = nodes[:1] if _is_title(nodes[0]) else []
        self._body = [node for node in nodes if node not in (*self._title, *self._notes)]

    def scenes(self) -> Scenes:
        demos = [n for n in self._body if n.type == "fence" and n.info.strip() == "lectern"]
        pages = [n for n in found(self._body, "image") if _PAGES.fullmatch(str(n.attrs["src"]))]
        if demos or pages:
            first, *rest = self._demo(demos[0]) if demos else self._pages(pages[0])
        else:
            first, *rest = self._slide()
        # Their lines, less the two of colons
        said = ("\n".join(self._lines[n.start : n.stop - 2]) for n in map(lines_of, self._notes))
        notes = "\n\n".join(filter(None, (each.strip() for each in (*said, first.notes))))
        return replace(first, title=_words(self._title) or first.title, notes=notes), *rest

    def _demo(self, fence: Node) -> Scenes:
        others = [node for node in self._body if node is not fence]
        for node in others:
            if node.type != "paragraph":
                reason = "Beside a demo there is room only for a subtitle. Start a scene with ##."
                raise Mistake(lines_of(node).start, reason)
        with _counting_from(lines_of(fence).start):
            recording = DemoBlock(fence.content, self._folder).recording()
        return (Scene(recording, subtitle=_words(others)),)

    def _pages(self, image: Node) -> Scenes:
        address = str(image.attrs["src"])
        wanted = _PAGES.fullmatch(address)
        assert wanted
        with _blaming(line_of(image, address)):
            beside = [n for n in image.siblings if n is not image and (n.content or n.children)]
            if beside or [node.type for node in self._body] != ["paragraph"]:
                raise LecternError("A PDF's page fills the slide. Give it a scene of its own.")
            if wanted["other"]:
                raise LecternError("Name pages as in slides.pdf#page=3, or #page=3-5.")
            path = self._folder.path(unquote(wanted["file"]))
            pages = self._folder.once("pdf", [path], lambda: pdf_scenes(path))
            first, last = (int(n) if n else None for n in wanted.group("first", "last"))
            return named_pages(pages, first, last)

    def _slide(self) -> Scenes:
        start, stop = lines_of(self._nodes[0]).start, lines_of(self._nodes[-1]).stop
        private = {number for notes in self._notes for number in lines_of(notes)}
        lines = {n: "" if n in private else self._lines[n - 1] for n in range(start, stop)}
        text = "\n".join(lines.values())
        pictures: dict[str, Member] = {}
        with _counting_from(start - 1):
            for address, line in self._folder.once(
                text, [], lambda: contents_of(text)
            ).images.items():
                with _blaming(line):
                    picture = self._picture(address)
                taken = {each.name for each in pictures.values()}
                pictures[address] = named_apart(picture, taken.__contains__)
        # Notes leave one blank line, so that a change to them is no change to the slide.
        text = "\n".join(line for n, line in lines.items() if not {n, n - 1} <= private)
        key = text, *(picture.path for picture in pictures.values())
        with _blaming(start):
            return (Scene(self._folder.once(key, [], lambda: _without_folders(text, pictures))),)

    def _picture(self, address: str) -> Member:
        from ...files.images.reader import read_photo  # so that a launch does not wait for it

        if re.match(r"\w\w+:|//", address):
            raise LecternError("Lectern fetches nothing. Save the image in the lecture's folder.")
        path = self._folder.path(unquote(address))
        return self._folder.once("image", [path], lambda: as_picture(read_photo(path)))


def _without_folders(text: str, pictures: dict[str, Member]) -> TextSlide:
    def renamed(link: re.Match[str]) -> str:
        picture = pictures.get(link[1] or link[2])
        return f"]({as_address(picture.name)}" if picture else link[0]

    text = re.sub(r"\]\(\s*(?:<([^>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))", renamed, text)
    return TextSlide(text.rstrip() + "\n", tuple(pictures.values()))


def _is_title(node: Node) -> bool:
    return node.type == "heading" and node.tag in ("h1", "h2")


def _words(nodes: Sequence[Node]) -> str:
    return " ".join(plain(Reader().spans(node.children)) for node in nodes)


@contextmanager
def _counting_from(line: int) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise Mistake(line + mistake.line, mistake.reason) from None


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except Undecided:
        raise
    except LecternError as error:
        raise Mistake(line, str(error)) from None

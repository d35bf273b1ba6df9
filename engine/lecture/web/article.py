"""One scene of the students' page, built a step at a time."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from ...core.derivation import Line
from ...core.frame import Frame
from ...errors import LecternError
from ...text.elements import element
from ..pages import Page
from ..pdf import PdfPage
from ..scene import Board, Scene, Unreadable
from ..slide import TextSlide
from .formulas import formula_html
from .prose import Prose, picture_html
from .readouts import Placed, readouts
from .resources import Resources


class Picture(NamedTuple):
    """A panel or a whole slide, which has been painted into the page's resources."""

    css_class: str
    title: str
    box: tuple[int, int, int, int]  # its left, top, width and height on the slide
    panel: tuple[int, int] | None = None  # which of the frame's runs, and which of its panels
    words: tuple[Placed, ...] = ()


class Written(NamedTuple):
    name: str
    html: str
    resources: Resources


class _Lines(tuple[Line, ...]):
    """A derivation up to one of its lines."""


class Article:
    def __init__(self, scene: Scene, number: int) -> None:
        self.resources = Resources()
        self._scene, self._number = scene, number
        self._steps: list[tuple[str, str]] = []  # each one's address and title
        self._answers = 0  # the steps that are not questions
        self._pauses: list[int] = []  # the step at which each part of the text comes to show
        self._derivation = element("div", class_="derivation")
        self._stage = element("div", class_="stage")
        self._showing: dict[Hashable, Element] = {}  # what the last step had

    def add(self, page: Page, pictures: Sequence[Picture]) -> None:
        """The next step. If it has ink, or is no demo, its one picture is of the whole slide."""
        before, self._showing, step = self._showing, {}, len(self._steps)
        asks = bool(page.frame and page.frame.veiled)

        def show(parent: Element, key: Hashable, make: Callable[[], Element]) -> None:
            if (part := before.get(key)) is None:
                parent.append(part := make())
                part.set("data-from", str(step))
            part.set("data-to", str(step))
            self._showing[key] = part

        address = f"scene-{self._number}-step-{self._answers + 1}" + "-question" * asks
        self._steps.append((address, _title(page)))
        self._answers += not asks
        if (text := self._text) and (page.frame or page.still is text):
            reached = min(page.revealed if page.frame else page.step, text.end)
            self._pauses += [step] * (reached + 1 - len(self._pauses))
        if frame := page.frame:
            lines, aim = frame.live.caption.lines, frame.live.caption.aim
            if aim and not lines:
                show(self._derivation, aim, lambda: self._aim(aim))
            for count in range(1, len(lines) + 1):
                so_far = _Lines(lines[:count])
                show(self._derivation, so_far, partial(self._line, so_far))
            for key, part in before.items():  # a line that is given again is printed only once
                if key not in self._showing and isinstance(key, _Lines) and len(key) <= len(lines):
                    part.set("class", "line passing")
            show(self._stage, (frame.caption, frame.cursor), lambda: self._caption(frame))
        if shown := tuple(each for each in pictures if not (page.ink and each.panel)):
            show(self._stage, shown, lambda: _pictures(shown))
        if words := list(self._as_text(page, pictures)):
            summary = element("summary", "The pictures as text" if frame else "The page as text")
            # A phone shows a PDF's page too small to read.
            details = element("details", summary, *words, **({} if frame else {"open": ""}))
            show(self._stage, tostring(details), lambda: element("div", details, class_="as-text"))
        if isinstance(page.still, Unreadable):
            reason = f"This scene cannot be shown. {page.still.reason}"
            show(self._stage, reason, lambda: element("p", reason))

    def written(self) -> Written:
        scene, text = self._scene, self._text
        title: Iterable[Element | str] = [scene.name]
        if len(self._derivation):
            self._derivation.append(element("button", "Copy as TeX", class_="copy"))
            self._stage.insert(0, self._derivation)
        if text:
            self._pauses += [len(self._steps) - 1] * (text.end + 1 - len(self._pauses))
            prose, heading = Prose(text, self.resources, self._pauses), text.contents.heading
            try:
                body = prose.body()
            except LecternError as problem:
                body = [element("p", f"This scene cannot be shown. {problem}")]
            self._stage.insert(0, element("div", *body, class_="prose"))
            if heading and text is scene.content and scene.name == text.name:
                title = prose.spans(heading.spans)
        number = element("span", str(self._number), class_="number")
        subtitle = [element("p", scene.subtitle, dir="auto")] if scene.subtitle else []
        article = element(
            "article",
            element("header", element("h2", number, " ", *title, dir="auto"), *subtitle),
            self._stage,
            id=f"scene-{self._number}",
            class_="text" if text is scene.content else "demo" if scene.recording else "sheet",
            data_name=scene.name,
            data_steps=json.dumps(self._steps, ensure_ascii=False),
        )
        return Written(scene.name, tostring(article, "unicode", method="html"), self.resources)

    @property
    def _text(self) -> TextSlide | None:
        """The slide itself, or the words beside its demo."""
        return text if isinstance(text := self._scene.still, TextSlide) else None

    def _formula(self, tex: str) -> Element:
        return formula_html(tex, self.resources)

    def _aim(self, aim: str) -> Element:
        return element("div", element("p", "The aim", class_="rule"), self._formula(aim))

    def _line(self, lines: tuple[Line, ...]) -> Element:
        """The last of these. If it goes on from the one before, its left side is not repeated."""
        line = lines[-1]
        left = "{}" if len(lines) > 1 and line.left == lines[-2].right else line.left
        return element(
            "div",
            element("p", element("b", f"{len(lines)}."), " ", line.rule, class_="rule"),
            self._formula(f"{left} {line.relation} {line.right}"),
            element("p", formula_html(line.in_numbers, self.resources, False), class_="values"),
            class_="line passing" if line.veiled else "line",
        )

    def _caption(self, frame: Frame) -> Element:
        caption = frame.caption
        asides = filter(None, (frame.failure or frame.verdict, *frame.notices, caption.place))
        return element(
            "div",
            element("h3", caption.title),
            element("p", caption.sentence),
            *([self._formula(caption.formula)] if caption.formula else []),
            *([element("button", "Reveal", class_="reveal")] if frame.veiled else []),
            element("p", " · ".join(asides), class_="aside"),
            class_="caption",
        )

    def _as_text(self, page: Page, pictures: Sequence[Picture]) -> Iterator[Element]:
        if isinstance(page.still, PdfPage) and pictures:
            try:
                yield from (element("p", words) for words, _ in page.still.phrases())
            except LecternError as problem:
                yield element("p", str(problem))
        for picture in pictures:
            if page.frame and picture.panel:
                run, index = picture.panel
                panel = page.frame.runs[run].panels[index]
                yield from readouts(picture.title, panel, picture.words, self.resources)


def _title(page: Page) -> str:
    if page.frame:
        return page.frame.caption.title
    return "The board" if isinstance(page.still, Board) else ""


def _pictures(pictures: Sequence[Picture]) -> Element:
    """On a wide screen they lie as they did on the slide."""
    left, top = (min(each.box[axis] for each in pictures) for axis in (0, 1))
    right, bottom = (max(sum(each.box[axis::2]) for each in pictures) for axis in (0, 1))
    framed = (
        picture_html(css_class, (width, height), title, f"--left:{x - left};--top:{y - top};")
        for css_class, title, (x, y, width, height), *_ in pictures
    )
    style = f"--across:{right - left};--down:{bottom - top}"
    return element("div", *framed, class_="pictures", style=style)

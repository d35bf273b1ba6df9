"""The students' page. Its words are the engine's work, and its pictures are painted here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lectern.engine.core.frame import RunFrame, veiled_frame
from lectern.engine.core.slide import Derivation
from lectern.engine.errors import LecternError
from lectern.engine.lecture.gestures import without_gestures
from lectern.engine.lecture.pages import Page, Pages
from lectern.engine.lecture.pdf import PdfPage
from lectern.engine.lecture.web.article import Article, Picture, Written
from lectern.engine.lecture.web.document import document
from lectern.engine.lecture.web.readouts import Placed
from lectern.engine.lecture.web.resources import Resources
from lectern.engine.progress import part_of
from lectern.engine.text.tex import Formula
from lectern.gui.drawing import strokes
from lectern.gui.drawing.marks import Mark, paint
from lectern.gui.export.batches import draw_batches
from lectern.gui.export.page import LAID_OUT_AT, PagePainter, image_of
from lectern.gui.slide.card import Card

MOST_PAGES = 2000
PAGES_OF_A_PLAY = 8
TITLE_HEIGHT = 45  # of a card


def write_html(pages: Pages, painter: PagePainter, path: Path) -> None:
    batches = draw_batches(_articles, pages, painter, pages.lengths(PAGES_OF_A_PLAY, MOST_PAGES))
    colours = {role: colour for role, colour in vars(painter.theme).items() if role != "name"}
    path.write_bytes(document([*chain(*batches)], colours, painter.theme.name).encode())


def _articles(pages: Pages, painter: PagePainter, first: int) -> list[Written]:
    written = []
    for index, scene in enumerate(pages.scenes):
        article = Article(scene, first + index)
        pictures = _Pictures(painter, article.resources)
        with part_of("Exporting", index / len(pages.scenes), 1 / len(pages.scenes)):
            for page in _with_questions(replace(pages, scenes=(scene,)).all(PAGES_OF_A_PLAY)):
                article.add(page, pictures.of(page))
        written.append(article.written())
    return written


def _with_questions(pages: Iterator[Page]) -> Iterator[Page]:
    """Where the curtain is down, a question comes before each step, or before the whole play."""
    for page in pages:
        yield page
        script = page.scene.recording if page.scene else None
        asks = script and script.curtain and (page.step == script.start or not script.plays)
        if asks and page.frame and page.stride:
            yield replace(page, frame=without_gestures(veiled_frame(page.frame.stage)))


class _Pictures:
    """A demo's panels are painted apart, so that a phone can show one under another."""

    def __init__(self, painter: PagePainter, resources: Resources) -> None:
        self._painter, self._resources = painter, resources
        self._painted: dict[Card, tuple[list[Mark], str]] = {}  # each one's last picture

    def of(self, page: Page) -> list[Picture]:
        whole = [self._whole(page)] if page.ink or isinstance(page.still, PdfPage) else []
        if not page.frame:
            return whole
        cards, live = self._painter.lay_out(page, QRectF(0, 0, *LAID_OUT_AT)), page.frame.live
        # The live run's derivation is text.
        lines = [i for i, panel in enumerate(live.panels) if isinstance(panel.picture, Derivation)]
        runs = page.frame.runs
        drawn = (card for card in cards if not (runs[card.run] is live and card.index in lines))
        return [*whole, *(self._panel(card, runs[card.run]) for card in drawn)]

    def _whole(self, page: Page) -> Picture:
        image, name = None, page.heading[0] + ", with what was drawn on it" * bool(page.ink)
        if isinstance(page.still, PdfPage) and not page.ink:
            with suppress(LecternError):  # which the painter will show
                image = Image.fromarray(page.still.pixels(self._painter.size)[..., 2::-1])
        image = image or self._painter.image(page)
        return Picture(self._resources.picture(image), name, (0, 0, *image.size))

    def _panel(self, card: Card, run: RunFrame[Any, Any]) -> Picture:
        area, theme = card.area.adjusted(-1, -1, 1, 1).toRect(), self._painter.theme
        marks, scale = card.marks(run, theme, handout=True), self._painter.size[0] / LAID_OUT_AT[0]

        def draw(painter: QPainter) -> None:
            painter.fillRect(painter.window(), theme.card)
            painter.scale(scale, scale)
            painter.translate(-area.topLeft())
            paint(painter, marks)

        if self._painted.get(card, ([], ""))[0] != marks:
            size = max(round(area.width() * scale), 1), max(round(area.height() * scale), 1)
            self._painted[card] = marks, self._resources.picture(image_of(draw, size))
        box = area.left(), area.top(), area.width(), area.height()
        name, words = card.name or "A panel", _words(marks, area.top() + TITLE_HEIGHT)
        return Picture(self._painted[card][1], name, box, (card.run, card.index), words)


def _words(marks: list[Mark], below: float) -> tuple[Placed, ...]:
    """What the marks say, for a picture that is not made of shapes."""
    placed = []
    for mark in marks:
        match mark.values:
            case (x, y, str(words), *_) if mark.draw is strokes.text:
                placed.append(Placed(round(y), x, words))
            case (Formula() as formula, (left, top, _, _)):
                placed.append(Placed(round(top), left, formula.letters))
    return tuple(each for each in placed if each.row > below)

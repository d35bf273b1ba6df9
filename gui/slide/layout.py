"""A frame laid out as cards above the caption, in the window and in exports alike."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.core.frame import Frame
from lectern.engine.lecture.ink import Ink, PlotView, PlotViews
from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.scene import SideWords
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import GAP, draw_surround
from lectern.gui.drawing.heading import Heading, draw_heading
from lectern.gui.drawing.ink import ink_marks
from lectern.gui.drawing.marks import Mark, Parts, bounds_of
from lectern.gui.drawing.theme import Theme
from lectern.gui.slide import caption
from lectern.gui.slide.card import Card
from lectern.gui.stills.kinds import draw_still
from lectern.gui.stills.side_words import column_of, marks_of

TURNS = 3  # under strain, a lesser part is drawn once in so many frames
TALL = 1100  # the height of page from which the caption is larger
Beside = tuple[SideWords | None, int]  # words beside the cards, and the pauses passed in them


class Slide:
    def __init__(self, handout: bool = False) -> None:
        self.cards: list[Card] = []
        self.enlarged: int | None = None  # the card that fills the slide
        self.heading = "", ""  # a title and a subtitle, above the cards
        self.beside: Beside = None, 0
        self.compact = False  # the heading and caption are small, as under ink from format 2
        self.reading = False  # the value under the pointer is shown
        self._handout = handout
        self._made_for: object = None
        self._foot: tuple[object, list[Mark]] = None, []
        self._column: tuple[object, list[Mark]] = None, []
        self._turn = 0
        self._behind: dict[Card | None, Frame] = {}  # None is the caption

    def adopt(self, frame: Frame) -> bool:
        """Make the cards that this frame needs. Returns whether they are new."""
        stage, runs = frame.stage, len(frame.runs)
        shown, count = (stage.lab.name, stage.lesson.name, runs), len(frame.live.panels)
        if self._made_for == shown and len(self.cards) == runs + count - 1:
            return False
        self.cards = [Card(0, run, runs > 1) for run in range(runs)]
        self.cards += [Card(side, runs - 1) for side in range(1, count)]
        self.enlarge(self.enlarged if self._made_for == shown else None)
        self._made_for = shown
        return True

    @property
    def visible(self) -> list[Card]:
        return self.cards if self.enlarged is None else [self.cards[self.enlarged]]

    def enlarge(self, index: int | None) -> None:
        self.enlarged = index if index is not None and index < len(self.cards) else None

    def toggle(self, index: int | None) -> None:
        """Let one card fill the slide, or bring the others back if it already does."""
        self.enlarge(None if index == self.enlarged else index)

    def forget(self) -> None:
        """Have every part drawn again from nothing."""
        self._foot = self._column = None, []
        for card in self.cards:
            card.forget()

    def take_turns(self, before: Frame, dragged: Card | None = None) -> None:
        """Let the lesser parts skip two frames in three, so that the largest cards and a dragged
        one can show them all. Runs that are compared never fall behind each other."""
        self._turn += 1
        areas = {card: card.area.width() * card.area.height() for card in self.visible}
        enough = 0.95 * max(areas.values())
        lesser = [card for card in areas if areas[card] < enough and not card.headed_by_run]
        others = enumerate([None, *(card for card in lesser if card is not dragged)], self._turn)
        self._behind = {part: self._behind.get(part, before) for i, part in others if i % TURNS}

    def catch_up(self) -> None:
        self._behind = {}

    def begin_motion(self) -> None:
        for card in self.cards:
            card.motion.begin()
            card.touch()

    def set_progress(self, progress: float) -> None:
        for card in self.cards:
            card.motion.progress = progress

    def card_at(self, point: QPointF) -> Card | None:
        return next((card for card in self.visible if card.area.contains(point)), None)

    def parts(self, theme: Theme, page: QRectF, frame: Frame) -> Parts:
        heading = Heading(*self.heading, bounds_of(page), self.compact)
        sizes = caption.COMPACT if heading.compact else _caption_sizes(page)
        inner = page.adjusted(GAP, GAP + heading.height, -GAP, -GAP)
        stage = inner.adjusted(0, 0, 0, -sizes.height - GAP)
        below = inner.adjusted(0, stage.height() + GAP, 0, 0)
        columns = self._take_column(theme, stage)
        self._lay_out(stage, frame)
        plates = below, *columns, *(card.area for card in self.visible)
        around = Canvas(theme)
        around.reuse(draw_surround, bounds_of(page), tuple(map(bounds_of, plates)))
        around.reuse(draw_heading, heading)
        frames = {part: self._behind.get(part, frame) for part in (None, *self.visible)}
        if self._foot[0] != (shown := (frames[None], below, theme)):
            caption.draw_caption(foot := Canvas(theme, self._handout), below, frames[None], sizes)
            self._foot = shown, foot.marks
        cards = (
            card.marks(frames[card].runs[card.run], theme, self._handout, self.reading)
            for card in self.visible
        )
        return [around.marks, *cards, self._foot[1], self._column[1]]

    def page_parts(self, theme: Theme, area: QRectF, page: Page) -> Parts:
        """A demo or a still."""
        if page.frame:
            self.adopt(page.frame)
            self.enlarge(page.scene.enlarged if page.scene else None)
            self.heading = page.heading
            self.beside = page.scene.side_words if page.scene else None, page.revealed
            self.compact = bool(page.ink) and page.ink[0].compact
            return self.parts(theme, area, page.frame)
        draw_still(canvas := Canvas(theme, self._handout), area, page)
        return [canvas.marks]

    @property
    def plot_views(self) -> PlotViews:
        """The plots of each card that shows, as they were last drawn."""
        views: PlotViews = {}
        for card in self.visible:
            panel = f"{card.index + 1}{' left' if card.run < self.cards[-1].run else ''}"
            for number, plot in enumerate(card.plots.drawn, 1):
                left, right, bottom, top = map(float, plot.extent)
                key, ends = f"{panel}.{number}", (left, top, right, bottom)
                views[key] = PlotView(key, bounds_of(plot.rect), ends, *map(bool, plot.log))
        return views

    def ink_marks(self, ink: Ink, page: QRectF, on_demo: bool) -> list[Mark]:
        """To follow the parts that have just been listed, whose plots the ink goes with."""
        return ink_marks(ink, self.plot_views if ink and on_demo else {}, bounds_of(page))

    def _take_column(self, theme: Theme, stage: QRectF) -> list[QRectF]:
        """Draws any words beside the cards, and takes their area out of the stage."""
        words, revealed = self.beside
        if not words:
            self._column = None, []
            return []
        column, area = column_of(words, theme, stage.width(), stage.height()), QRectF(stage)
        if words.blocks_before:
            area.setWidth(column.width)
            stage.setLeft(area.right() + GAP)
        else:
            area.setLeft(area.right() - column.width)
            stage.setRight(area.left() - GAP)
        if self._column[0] != (shown := (self.beside, area, theme)):
            self._column = shown, marks_of(column, theme, area, revealed, self._handout)
        return [area]

    def _lay_out(self, area: QRectF, frame: Frame) -> None:
        if self.enlarged is not None:
            self.cards[self.enlarged].area = area
            return
        mains, sides = self.cards[: len(frame.runs)], self.cards[len(frame.runs) :]
        weights = [frame.live.panels[card.index].share for card in mains] + [1.0] * bool(sides)
        columns = _split(area.left(), area.width(), weights)
        for card, (left, width) in zip(mains, columns, strict=False):
            card.area = QRectF(left, area.top(), width, area.height())
        rows = _split(
            area.top(), area.height(), [frame.live.panels[card.index].share for card in sides]
        )
        for card, (top, height) in zip(sides, rows, strict=True):
            card.area = QRectF(columns[-1][0], top, columns[-1][1], height)


def _caption_sizes(page: QRectF) -> caption.Sizes:
    is_tall = page.height() >= max(TALL, 0.66 * page.width())
    return caption.TALL if is_tall else caption.WIDE


def _split(start: float, length: float, weights: list[float]) -> list[tuple[float, float]]:
    unit = (length - GAP * (len(weights) - 1)) / (sum(weights) or 1)
    return [
        (start + unit * sum(weights[:index]) + GAP * index, unit * weight)
        for index, weight in enumerate(weights)
    ]

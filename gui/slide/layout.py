"""A frame laid out as cards above the caption, in the window and in exports alike."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QRegion

from lectern.engine.core.frame import Frame
from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import Bounds, Mark, Parts, bounds_of, rect_of
from lectern.gui.drawing.theme import Theme
from lectern.gui.slide import caption
from lectern.gui.slide.card import Card, draw_plate

GAP = 14
HEADING = 44


class Slide:
    def __init__(self, handout: bool = False) -> None:
        self.cards: list[Card] = []
        self.enlarged: int | None = None  # the card that fills the slide
        self.heading = "", ""  # a title and a subtitle, above the cards
        self.reading = False  # the value under the pointer is shown
        self._handout = handout
        self._made_for: object = None
        self._foot: tuple[object, list[Mark]] = None, []

    def adopt(self, frame: Frame) -> bool:
        """Make the cards that this frame needs. Returns whether they are new."""
        stage, runs = frame.stage, len(frame.runs)
        if self._made_for == (stage.lab.name, stage.lesson.name, runs):
            return False
        self._made_for = stage.lab.name, stage.lesson.name, runs
        main, *sides = stage.lesson.panels
        self.cards = [Card(stage.lab.name, main, run, runs > 1) for run in range(runs)]
        self.cards += [Card(stage.lab.name, side, runs - 1) for side in sides]
        self.enlarged = None
        return True

    @property
    def visible(self) -> list[Card]:
        return self.cards if self.enlarged is None else [self.cards[self.enlarged]]

    def enlarge(self, index: int | None) -> None:
        self.enlarged = index if index is not None and index < len(self.cards) else None

    def toggle(self, index: int | None) -> None:
        """Let one card fill the slide, or bring the others back if it already does."""
        self.enlarge(None if index == self.enlarged else index)

    def touch(self) -> None:
        """So that every part is drawn again."""
        self._foot = None, []
        for card in self.cards:
            card.touch()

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
        inner = page.adjusted(GAP, GAP + HEADING if any(self.heading) else GAP, -GAP, -GAP)
        stage = inner.adjusted(0, 0, 0, -caption.HEIGHT - GAP)
        below = inner.adjusted(0, stage.height() + GAP, 0, 0)
        self._lay_out(stage, len(frame.runs))
        plates = below, *(card.area for card in self.visible)
        around = Canvas(theme)
        around.reuse(_surround, bounds_of(page), tuple(map(bounds_of, plates)), *self.heading)
        if self._foot[0] != (shown := (frame, below, theme)):
            caption.draw_caption(foot := Canvas(theme, self._handout), below, frame)
            self._foot = shown, foot.marks
        cards = (
            card.marks(frame.runs[card.run], theme, self._handout, self.reading)
            for card in self.visible
        )
        return [around.marks, *cards, self._foot[1]]

    def problem_parts(self, theme: Theme, page: QRectF, problem: str) -> Parts:
        """In place of a scene that cannot be rebuilt."""
        canvas, inner = Canvas(theme), page.adjusted(GAP, GAP + HEADING, -GAP, -GAP)
        _surround(canvas, bounds_of(page), (bounds_of(inner),), *self.heading)
        draw_plate(canvas, inner)
        x, y, room = inner.center().x(), inner.center().y(), inner.width() * 0.7
        canvas.text(x, y - 70, "This scene cannot be shown", size=40, align="centre", bold=True)
        canvas.paragraph(
            QRectF(x - room / 2, y - 30, room, 140), problem, theme.muted, 26, "centre"
        )
        return [canvas.marks]

    def _lay_out(self, area: QRectF, runs: int) -> None:
        if self.enlarged is not None:
            self.cards[self.enlarged].area = area
            return
        mains, sides = self.cards[:runs], self.cards[runs:]
        weights = [card.panel.share for card in mains] + [1.0] * bool(sides)
        columns = _split(area.left(), area.width(), weights)
        for card, (left, width) in zip(mains, columns, strict=False):
            card.area = QRectF(left, area.top(), width, area.height())
        rows = _split(area.top(), area.height(), [card.panel.share for card in sides])
        for card, (top, height) in zip(sides, rows, strict=True):
            card.area = QRectF(columns[-1][0], top, columns[-1][1], height)


def _surround(
    canvas: Canvas, page: Bounds, cards: tuple[Bounds, ...], title: str, subtitle: str
) -> None:
    # Only between the cards: on a 4K screen, filling beneath them too takes a tenth of a frame.
    between = QRegion(rect_of(page).toAlignedRect())
    for card in cards:
        between -= QRegion(rect_of(card).adjusted(GAP, GAP, -GAP, -GAP).toRect())
    for piece in between:  # type: ignore[attr-defined]
        area = bounds_of(QRectF(piece), 2)
        canvas.add(area, strokes.ground, area, canvas.theme.back)
    left, right, y = page[0] + GAP + 8, page[2] - GAP - 8, page[1] + GAP + HEADING - 27
    room = (right - left + 16) * (0.45 if subtitle else 0.98)
    left = canvas.text(left, y, title, size=30, bold=True, room=room).right() + 28
    canvas.paragraph(QRectF(left, y - 26, right - left, 52), subtitle, canvas.theme.muted, 22)


def _split(start: float, length: float, weights: list[float]) -> list[tuple[float, float]]:
    unit = (length - GAP * (len(weights) - 1)) / (sum(weights) or 1)
    return [
        (start + unit * sum(weights[:index]) + GAP * index, unit * weight)
        for index, weight in enumerate(weights)
    ]

"""A frame laid out as cards above the caption, in the window and in exports alike."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QRegion

from lectern.engine.core.frame import Frame
from lectern.gui.drawing.canvas import Canvas, tint
from lectern.gui.slide import caption
from lectern.gui.slide.card import Card, draw_plate
from lectern.gui.slide.panel import make_panel

GAP = 14
HEADING = 44


class Slide:
    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.enlarged: int | None = None  # the card that fills the slide
        self.heading = "", ""  # a title and a note, above the cards
        self._made_for: object = None

    def adopt(self, frame: Frame) -> bool:
        """Make the cards that this frame needs. Returns whether they are new."""
        stage, runs = frame.stage, len(frame.runs)
        if self._made_for == (stage.lab.name, stage.lesson.name, runs):
            return False
        self._made_for = stage.lab.name, stage.lesson.name, runs
        main, *sides = stage.lesson.panels
        self.cards = [
            Card(partial(make_panel, stage.lab.name, main), run, runs > 1) for run in range(runs)
        ]
        self.cards += [Card(partial(make_panel, stage.lab.name, side), runs - 1) for side in sides]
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

    def begin_motion(self) -> None:
        for card in self.cards:
            card.motion.begin()

    def set_progress(self, progress: float) -> None:
        for card in self.cards:
            card.motion.progress = progress

    def card_at(self, point: QPointF) -> Card | None:
        return next((card for card in self.visible if card.area.contains(point)), None)

    def paint(
        self, canvas: Canvas, page: QRectF, frame: Frame, dirty: QRectF | None = None
    ) -> None:
        """Only what is `dirty`, if given."""
        inner = page.adjusted(GAP, GAP + HEADING * any(self.heading), -GAP, -GAP)
        stage = inner.adjusted(0, 0, 0, -caption.HEIGHT - GAP)
        below = inner.adjusted(0, stage.height() + GAP, 0, 0)
        self._lay_out(stage, len(frame.runs))
        _backdrop(canvas, page, [below, *(card.area for card in self.visible)])
        if any(self.heading):
            _heading(canvas, inner, *self.heading)
        for card in self.visible:
            if dirty is None or dirty.intersects(card.area):
                card.paint(canvas, frame.runs[card.run])
        if dirty is None or dirty.intersects(below):
            caption.draw_caption(canvas, below, frame)

    def paint_problem(self, canvas: Canvas, page: QRectF, problem: str) -> None:
        """In place of a scene that cannot be rebuilt."""
        inner = page.adjusted(GAP, GAP + HEADING, -GAP, -GAP)
        _backdrop(canvas, page, [inner])
        _heading(canvas, inner, *self.heading)
        draw_plate(canvas, inner)
        x, y, room = inner.center().x(), inner.center().y(), inner.width() * 0.7
        canvas.text(x, y - 70, "This scene cannot be shown", size=40, align="centre", bold=True)
        reason = QRectF(x - room / 2, y - 30, room, 140)
        canvas.paragraph(reason, problem, canvas.theme.muted, 26, "centre")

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


def _backdrop(canvas: Canvas, page: QRectF, cards: list[QRectF]) -> None:
    """Only between the cards: on a 4K screen, filling beneath them too takes a tenth of a frame."""
    between = QRegion(page.toAlignedRect())
    for card in cards:
        between -= QRegion(card.adjusted(GAP, GAP, -GAP, -GAP).toRect())
    # Antialiased, a rectangle that overhangs the window leaves its last column half painted.
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for piece in between:  # type: ignore[attr-defined]
        canvas.painter.fillRect(piece.adjusted(-2, -2, 2, 2), tint(canvas.theme.back))
    canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _heading(canvas: Canvas, over: QRectF, title: str, note: str) -> None:
    y, right, room = over.top() - 27, over.right() - 8, over.width() * (0.45 if note else 0.98)
    left = canvas.text(over.left() + 8, y, title, size=30, bold=True, room=room).right() + 28
    canvas.paragraph(QRectF(left, y - 26, right - left, 52), note, canvas.theme.muted, 22)


def _split(start: float, length: float, weights: list[float]) -> list[tuple[float, float]]:
    unit = (length - GAP * (len(weights) - 1)) / (sum(weights) or 1)
    return [
        (start + unit * sum(weights[:index]) + GAP * index, unit * weight)
        for index, weight in enumerate(weights)
    ]

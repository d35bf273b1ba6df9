"""The lecturer's private notes, set as a slide's text is."""

import math
from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent, QWheelEvent

from lectern.engine.errors import LecternError
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.text.markdown.blocks import Span
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_ground
from lectern.gui.drawing.marks import Parts
from lectern.gui.drawing.theme import Theme
from lectern.gui.preferences import NOTES_SIZES, Preferences
from lectern.gui.slide.surface import Surface, scale_for
from lectern.gui.stills.flow import Box, Flow
from lectern.gui.stills.prose import Style
from lectern.gui.stills.slide import footnotes

MARGIN = 16
FOOT = 30  # the line that says that there is more
SQUEEZES = 1, 0.92, 0.84  # notes shrink this far before they scroll
NO_NOTES = "This scene has no notes."


class Notes(Surface):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.text = self._macros = ""
        self.scrolled = 0.0  # from the top, in the slide's pixels
        self._preferences = preferences
        self.setAccessibleName("Notes")

    def display(self, text: str, macros: str, theme: Theme) -> None:
        if text != self.text:
            self.scrolled = 0
            self.setAccessibleDescription(text)
        self.text, self._macros, self.theme = text, macros, theme
        self.refresh()

    @property
    def overflow(self) -> float:
        """How far they can scroll: 0 if they fit."""
        spare = self._room.height() - self._box.height
        return FOOT - spare if spare < 0 else 0

    def turn(self, pages: int) -> None:
        """Scroll by most of a page. On from the end is the top, so that one key is enough."""
        if pages > 0 and self.scrolled >= self.overflow:
            self._scroll_to(0)
        else:
            self._scroll_to(self.scrolled + pages * 0.8 * (self._room.height() - FOOT))

    def magnify(self, steps: int) -> None:
        index = NOTES_SIZES.index(self._preferences.notes_size) + steps
        self._preferences.notes_size = NOTES_SIZES[min(max(index, 0), len(NOTES_SIZES) - 1)]
        self._preferences.save()
        self._scroll_to(self.scrolled)

    def compose(self) -> Parts:
        canvas, page, theme = Canvas(self.theme), self.page, self.theme
        draw_ground(canvas, page, theme.card)
        canvas.segments([0, 0.5, page.width(), 0.5], theme.faint, 1)
        if not self.text:
            canvas.text(MARGIN, 2 * MARGIN, NO_NOTES, theme.muted, 24)
        scrolled = min(self.scrolled, overflow := self.overflow)
        with canvas.clipped(page.adjusted(0, 2, 0, -FOOT - 4 if overflow else 0)):
            for part in self._box.parts:  # with every pause passed
                if part.last == math.inf:
                    part.draw(canvas, MARGIN + part.x, MARGIN + part.y - scrolled)
        if overflow:
            hint = "N: more ↓" if scrolled < overflow else "N: back to the top ↑"
            x, y = page.right() - MARGIN, page.bottom() - FOOT / 2 - 2
            canvas.text(x, y, hint, theme.accent, 20, "right", bold=True)
        return [canvas.marks]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scale = scale_for(self.window().size())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll_to(self.scrolled - event.angleDelta().y() / 2)

    def _scroll_to(self, place: float) -> None:
        self.scrolled = min(max(place, 0), self.overflow)
        self.refresh()

    @property
    def _room(self) -> QRectF:
        return self.page.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN / 2)

    @property
    def _box(self) -> Box:
        room, size = self._room, self._preferences.notes_size
        return _fitted(self.text, self._macros, self.theme, size, room.width(), room.height())


@lru_cache(maxsize=4)
def _fitted(text: str, macros: str, theme: Theme, size: int, width: float, height: float) -> Box:
    """The notes at the largest size that fits, or else at the lecturer's own, to be scrolled."""
    slide = _read(text, macros)

    def set_at(squeeze: float) -> Box:
        style = Style(round(size * squeeze), theme.ink, macros=macros)
        if slide and not (box := _as_markdown(Flow(slide, theme, style), width)).too_wide:
            return box
        return Flow(TextSlide(""), theme, style).words((Span(text),), width)

    usual = set_at(1)
    if height < usual.height < 2 * height:
        return next((box for box in map(set_at, SQUEEZES) if box.height <= height), usual)
    return usual


def _read(text: str, macros: str) -> TextSlide | None:
    """The notes as a slide, or None if that would be refused, or would leave out a word."""
    with suppress(LecternError):
        slide = TextSlide(text, macros=macros)
        return None if slide.problems or slide.holds_back else slide
    return None


def _as_markdown(flow: Flow, width: float) -> Box:
    heading, body = flow.slide.contents.heading, flow.slide.contents.body
    whole = flow.column((heading, *body) if heading else body, width, gap=0.4)
    whole.put(footnotes(flow, width), 0, whole.height)
    return whole

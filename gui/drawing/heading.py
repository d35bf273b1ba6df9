"""The title and subtitle above a demo, and the scene's number in the corner of any slide."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt

from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import metrics, text_width
from lectern.gui.drawing.ground import GAP
from lectern.gui.drawing.marks import Bounds

TITLE_SIZES = 60, 54, 48  # of a slide of text too: the largest that fits
MARGIN, APART = GAP + 8, 28
NUMBER_ROOM = 70
ROW = 72  # the title's, which holds two lines of a subtitle beside it
SUBTITLE_SIZE, SUBTITLE_ROW = 30, 42
COMPACT_ROW = 44


class Heading(NamedTuple):
    title: str
    subtitle: str
    page: Bounds
    compact: bool = False

    @property
    def height(self) -> float:
        if not (self.title or self.subtitle):
            return 0
        return COMPACT_ROW if self.compact else ROW + SUBTITLE_ROW * self.has_two_rows

    @property
    def room(self) -> float:
        return self.page[2] - self.page[0] - 2 * MARGIN - (0 if self.compact else NUMBER_ROOM)

    @property
    def title_size(self) -> int:
        fitting = (size for size in TITLE_SIZES if text_width(self.title, size, True) <= self.room)
        return next(fitting, TITLE_SIZES[-1])

    @property
    def has_two_rows(self) -> bool:
        """Whether the subtitle goes under the title, since two lines beside it are too few."""
        return bool(self.subtitle) and not self.compact and not _fits_beside(self)


@lru_cache(maxsize=16)
def _fits_beside(heading: Heading) -> bool:
    room = heading.room - text_width(heading.title, heading.title_size, True) - APART
    area, wrapped = QRectF(0, 0, max(room, 1), ROW + 4), Qt.TextFlag.TextWordWrap
    needed = metrics(SUBTITLE_SIZE - 2).boundingRect(area, wrapped, heading.subtitle)
    return needed.width() <= area.width() and needed.height() <= area.height()


def draw_heading(canvas: Canvas, heading: Heading) -> None:
    left, top, room = heading.page[0] + MARGIN, heading.page[1] + GAP, heading.room
    if heading.compact:
        y, size, small, tall = top + 17, 30, 22, 52
        most = (room + 16) * (0.45 if heading.subtitle else 0.98)
    else:
        y, size, small, tall, most = top + 29, heading.title_size, SUBTITLE_SIZE, ROW + 4, room
    after = canvas.text(left, y, heading.title, size=size, bold=True, room=most).right() + APART
    area = QRectF(after, y - tall / 2, left + room - after, tall)
    if heading.has_two_rows:
        area = QRectF(left, top + ROW - 10, room + NUMBER_ROOM, SUBTITLE_ROW + 8)
    canvas.paragraph(area, heading.subtitle, canvas.theme.muted, small)


def draw_number(canvas: Canvas, page: QRectF, number: int) -> None:
    """Draw a scene's number on a plate, since a PDF's page may have anything there."""
    x, y, theme = page.right() - MARGIN - 10, page.top() + GAP + 29, canvas.theme
    canvas.text(x, y, str(number), theme.muted, 30, "right", bold=True, plate=theme.back)

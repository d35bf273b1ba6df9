"""The lecturer's words beside a demo: a card as narrow as lets them be read from the back."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from lectern.engine.lecture.scene import SideWords
from lectern.engine.lecture.slide import TextSlide
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import draw_plate
from lectern.gui.drawing.marks import Mark
from lectern.gui.drawing.theme import LIGHT, Theme
from lectern.gui.stills.flow import Box, Flow
from lectern.gui.stills.prose import Style
from lectern.gui.stills.slide import fitted, footnotes

MARGIN = 26
# Its share of the slide's width, and the size of type that must then fit. The panels need room
# as much as the words do, so the type gives way first.
SHAPES = (0.26, 36), (0.26, 32), (0.26, 28), (0.33, 28), (0.4, 28), (0.4, 24)
LEAST_ROOM = 1612, 582  # above the caption, on a 16:9 screen
TOO_MUCH = "These words do not fit beside the demo."


class Column(NamedTuple):
    width: float
    box: Box
    fits: bool
    scale: float = 1


@lru_cache(maxsize=8)
def column_of(words: SideWords, theme: Theme, width: float, height: float) -> Column:
    """The words laid out in a column, given the room that they share with the panels."""
    slide = words.slide
    assert isinstance(slide, TextSlide)
    for share, size in SHAPES:
        style = Style(size, theme.ink, macros=slide.contents.macros)
        flow, across = Flow(slide, theme, style, height=height), share * width - 2 * MARGIN
        foot, whole = footnotes(flow, across), Box()
        down = height - 2 * MARGIN - foot.height
        body = fitted(flow, across, down, sizes=(size,))
        whole.put(body, 0, 0)
        whole.put(foot, 0, down)
        if fits := body.height <= down and not whole.too_wide:
            break
    if not fits and (scale := min(width / LEAST_ROOM[0], height / LEAST_ROOM[1])) < 1:
        presented = column_of(words, theme, *LEAST_ROOM)  # of which the editor shows a miniature
        return presented._replace(width=presented.width * scale, scale=scale)
    return Column(share * width, whole, fits)


def marks_of(
    column: Column, theme: Theme, area: QRectF, revealed: int, handout: bool
) -> list[Mark]:
    draw_plate(canvas := Canvas(theme, handout), area)
    shown = area.adjusted(4, 4, -4, -4 if column.fits else -2 * MARGIN)
    with canvas.clipped(shown), canvas.placed(area.left(), area.top(), column.scale):
        column.box.draw(canvas, MARGIN, MARGIN, revealed)
    if not column.fits:
        x, y = area.center().x(), area.bottom() - MARGIN
        canvas.text(x, y, TOO_MUCH, theme.bad, 22, "centre", bold=True, room=area.width())
    return canvas.marks


def problem_beside(words: SideWords | None) -> str:
    """Why the words would not show whole on some screen, or "" if they would."""
    return TOO_MUCH if words and not column_of(words, LIGHT, *LEAST_ROOM).fits else ""

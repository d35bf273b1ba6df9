"""A slide of text, in the largest type at which all of it fits."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from lectern.engine.errors import LecternError
from lectern.engine.lecture.pages import Page
from lectern.engine.lecture.scene import Scene
from lectern.engine.lecture.slide import TextSlide
from lectern.engine.text.markdown.blocks import Figure, Footnote, Paragraph, Span, Spans, walk
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.ground import GAP, draw_plate, draw_surround
from lectern.gui.drawing.heading import TITLE_SIZES
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.drawing.theme import LIGHT, Theme
from lectern.gui.stills.flow import SMALLEST, Box, Flow, plate
from lectern.gui.stills.prose import Style

# Any area is at least this large in the slide's own units, so what fits here fits everywhere.
WIDTH, HEIGHT = 1640, 922
TALL = 1100  # from here on, as at 4:3, there is room for the largest type
SIDE, TOP, FOOT = 100, 62, 62
SIZES = 52, 46, 42, 39, 36, 33, 30, 28, 26, SMALLEST
TOO_MUCH = "This slide holds more than fits. Split it."


class SlideLayout(NamedTuple):
    box: Box
    fits: bool


def draw_slide(canvas: Canvas, area: QRectF, slide: TextSlide, page: Page) -> None:
    scale, theme = min(area.width() / WIDTH, area.height() / HEIGHT), canvas.theme
    size = round(area.width() / scale), round(area.height() / scale)
    laid = _laid_out(slide, *page.heading, theme, *size)
    card = area.adjusted(GAP, GAP, -GAP, -GAP)
    draw_surround(canvas, bounds_of(area), (bounds_of(card),))
    draw_plate(canvas, card)
    shown = card.adjusted(4, 4, -4, -4 if laid.fits else -FOOT * scale)
    with canvas.clipped(shown), canvas.placed(area.left(), area.top(), scale):
        laid.box.draw(canvas, SIDE, 0, page.step)
    if not laid.fits:
        x, y = card.center().x(), card.bottom() - FOOT * scale / 2
        canvas.text(x, y, TOO_MUCH, theme.bad, round(26 * scale), "centre", bold=True)


def problem_of(scene: Scene) -> str:
    """Why a slide would not show whole on some screen, or "" if it would."""
    if not isinstance(scene.content, TextSlide):
        return ""
    try:
        laid = _laid_out(scene.content, scene.name, scene.subtitle, LIGHT, WIDTH, HEIGHT)
    except LecternError as error:
        return str(error)
    return "" if laid.fits else TOO_MUCH


@lru_cache(maxsize=16)
def _laid_out(
    slide: TextSlide, title: str, subtitle: str, theme: Theme, width: int, height: int
) -> SlideLayout:
    heading, room = slide.contents.heading, width - 2 * SIDE
    spans: Spans = () if title in ("", slide.name) else (Span(title),)
    spans = spans or (heading.spans if heading else ())
    opens_a_part = _is_title_slide(slide)
    style = Style(SIZES[height < TALL], theme.ink, macros=slide.contents.macros)
    flow = Flow(slide, theme, style, height=height)
    head = _head(flow, spans, subtitle, room, opens_a_part)
    foot = footnotes(flow, room)
    left = height - TOP - FOOT - head.height - foot.height
    body = fitted(flow.styled(colour=theme.muted) if opens_a_part else flow, room, left)
    spare, whole = max(left - body.height, 0), Box()
    top = TOP + (spare * 0.48 if opens_a_part else 0)
    whole.put(head, 0, top)
    drop = 0 if opens_a_part else min(spare * 0.22, height * 0.07) if head.height else spare * 0.46
    whole.put(body, 0, top + head.height + drop)
    whole.put(foot, 0, height - FOOT * 0.7 - foot.height)
    return SlideLayout(whole, body.height <= left + 1 and not whole.too_wide)


def _is_title_slide(slide: TextSlide) -> bool:
    """A `#` heading with no more than paragraphs under it."""
    heading, body = slide.contents.heading, slide.contents.body
    only_words = all(isinstance(each, Paragraph | Footnote) for each in body)
    return bool(heading and heading.level == 1 and only_words)


def footnotes(flow: Flow, width: float) -> Box:
    notes = (each for each in walk(flow.slide.contents.body) if isinstance(each, Footnote))
    small = flow.style._replace(size=SMALLEST + 2, colour=flow.theme.muted)
    blocks = tuple(block for note in notes for block in note.blocks)
    return replace(flow, style=small, figures=120).column(blocks, width, gap=0.15)


def _head(flow: Flow, spans: Spans, subtitle: str, width: float, large: bool) -> Box:
    """The title, the subtitle and the rule, with the room under them."""
    head, theme = Box(), flow.theme
    if spans:
        for size in (92, 80, 68) if large else TITLE_SIZES:
            style = flow.style._replace(size=size, bold=True)
            title = replace(flow, style=style).words(spans, width)
            if title.height < size * (3 if large else 2) and not title.too_wide:
                break
        head.put(title, 0, 0)
    if subtitle:
        muted = flow.styled(1 if large else 0.76, colour=theme.muted)
        head.put(muted.words((Span(subtitle),), width), 0, head.height)
    if head.height:
        rule = (150, 9, 26, 40) if large else (96, 6, 14, 30)
        head.put(plate(0, *rule[:2], theme.accent, 3), 0, head.height + rule[2])
        head.height += rule[3]
    return head


def fitted(flow: Flow, width: float, height: float, sizes: tuple[int, ...] = SIZES) -> Box:
    """The body in the largest type that fits. Pictures take what is left, and at least half."""
    slide = flow.slide

    def set_at(size: int, figures: float) -> Box:
        sized = replace(flow, style=flow.style._replace(size=size), figures=figures)
        return sized.column(slide.contents.body, width)

    def spills(box: Box) -> bool:
        return box.too_wide or box.height > height

    rows = sum(any(isinstance(b, Figure) for b in walk((each,))) for each in slide.contents.body)
    least = height * 0.5 / max(rows, 1)
    allowed = (size for size in sizes if size <= flow.style.size)
    size = next((size for size in allowed if not spills(set_at(size, least))), sizes[-1])
    if not slide.pictures:
        return set_at(size, 0)
    heights = range(60, max(int(height), 61), 12)
    too_tall = bisect_left(heights, True, key=lambda each: spills(set_at(size, each)))
    return set_at(size, heights[max(too_tall - 1, 0)])

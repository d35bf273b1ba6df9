"""Where a PDF's private notes are: on a half of each page, on pages of their own, or nowhere."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...files.pdf.boxes import WHOLE, Box
from ...progress import checkpoint
from . import beamer
from .page import OPPOSITE, PARTS

if TYPE_CHECKING:
    from ...files.pdf.document import Pdf

DOUBLE_WIDTH = 2.45  # two slides of 5:4 are wider than this, and one of 21:9 is not
SLIDE_SHAPES = 4 / 3, 16 / 10, 16 / 9
SAMPLE = 12  # pages that are looked at closely
MOST_SHAPES, FIRST_SHAPES = 5000, 30  # looked at on those pages, and on every page


@dataclass(frozen=True)
class Survey:
    """What a PDF's pages say about its notes."""

    layout: str | None = "none"  # None if the lecturer must say
    possible: tuple[str, ...] = ()  # the layouts with notes that fit its pages
    pages: tuple[int, ...] = ()  # that have, or are, the notes
    doubt: str = ""  # why it looks as if it had notes
    headers: dict[int, float] = field(default_factory=dict)  # the share of a note that is not text
    frame: tuple[float, ...] = ()  # of the slide, on printed notes pages
    is_beamers: bool = False  # Beamer's own marks show the layout, and not merely the pages' shape


def is_picture(pdf: "Pdf") -> bool:
    """Whether it is one picture and no more, as is each page that Lectern gives to students."""
    with pdf.sheet(1) as sheet:
        return pdf.count == 1 and len(sheet.shape_boxes(2)) == 1 and not sheet.lines(WHOLE)


def survey(pdf: "Pdf") -> Survey:
    if is_picture(pdf):
        return Survey()
    sizes = {number: pdf.size(number) for number in range(1, pdf.count + 1)}
    if wide := [n for n, (width, height) in sizes.items() if width > DOUBLE_WIDTH * height]:
        return _halves(pdf, wide, ("right", "left"))
    with pdf.sheet(1) as sheet:  # slides of any other shape are known by their notes' header
        shapes = sheet.shape_boxes(MOST_SHAPES)
        headed = [side for side in OPPOSITE if beamer.header_of(sheet, PARTS[side], shapes)]
    if headed:
        return _halves(pdf, list(sizes), (headed[0], OPPOSITE[headed[0]]))
    upright = [n for n, (width, height) in sizes.items() if width < height]
    tall = [n for n in upright if _is_two_slides_high(*sizes[n])]
    if tall and (found := _halves(pdf, tall, ("bottom", "top"))).layout != "none":
        return found
    if 1 in upright and (found := _printed_notes(pdf, upright)).layout != "none":
        return found
    found = _between_slides(pdf, sorted(sizes.keys() - upright))
    if upright and 1 not in upright and found.layout == "none":
        return Survey(None, ("pages",), tuple(upright), "it has portrait pages after its slides")
    return found


def _is_two_slides_high(width: float, height: float) -> bool:
    shaped = any(abs(2 * width / height / shape - 1) < 0.01 for shape in SLIDE_SHAPES)
    return shaped or beamer.is_slide_size(width, height / 2)


def _halves(pdf: "Pdf", pages: list[int], sides: tuple[str, str]) -> Survey:
    """The survey of pages that are two screens large. Notes are more usual on the first side."""
    headers, plain = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, True)
    largest = dict.fromkeys(sides, 0.0)  # type, as in a slide's title
    is_beamer, is_one_page = True, False
    for number in pages[:SAMPLE]:
        with pdf.sheet(number) as sheet:
            shapes, runs = sheet.shape_boxes(MOST_SHAPES), sheet.text_boxes()
            is_one_page |= any(run.top < 0.5 < run.bottom for run in runs)
            for side in sides:
                half = PARTS[side]
                own = [run.height for run in runs if half.holds(run)]
                headers[side] = headers[side] or beamer.header_of(sheet, half, shapes)
                plain[side] &= not own or beamer.starts_as_plain_note(sheet, half)
                largest[side] = max([largest[side], *own])
            is_beamer &= beamer.is_slide_size(sheet.width * half.width, sheet.height * half.height)
    signs = [s for s in sides if headers[s]] or [s for s in sides if is_beamer and plain[s]]
    if len(signs) == 1:
        shares = dict.fromkeys(pages, headers[signs[0]])
        return Survey(signs[0], sides, tuple(pages), headers=shares, is_beamers=True)
    if "right" not in sides:
        if is_one_page and not is_beamer:  # as a book's, whose lines run through the middle
            return Survey()
        return Survey(None, sides, tuple(pages), "its pages are two slides high")
    # Other programs put notes on the right, so only a right half that looks like a slide is odd.
    if is_beamer or largest["right"] > 1.25 * largest["left"]:
        return Survey(None, sides, tuple(pages), "its pages are two slides wide")
    return Survey("right", sides, tuple(pages))


def _printed_notes(pdf: "Pdf", pages: list[int]) -> Survey:
    """As PowerPoint and Keynote print them: each portrait page has a slide above its notes."""
    frames: list[Box] | None = None
    for number in pages[:SAMPLE]:
        with pdf.sheet(number) as sheet:
            slides = [
                box
                for box in sheet.shape_boxes(MOST_SHAPES)
                if 0.5 < box.width <= 1 and box.left >= 0 and box.top >= 0
                if 1.25 < box.width * sheet.width / max(box.height * sheet.height, 1) < 1.85
            ]
        above = [box for box in slides if box.top < 0.25 and box.bottom < 0.62]
        frames = [box for box in frames or above if any(map(box.is_near, above))]
        if not frames:
            return Survey()
    assert frames
    frame = max(frames, key=lambda box: box.width)
    is_handout = len(pages) == 1 or _has_second_slide(pdf, pages[0], frame)
    doubt = "its pages have a slide above other text"
    return Survey() if is_handout else Survey(None, ("bottom",), tuple(pages), doubt, frame=frame)


def _has_second_slide(pdf: "Pdf", number: int, frame: Box) -> bool:
    with pdf.sheet(number) as sheet:
        below = (box for box in sheet.shape_boxes(MOST_SHAPES) if box.top > frame.bottom - 0.01)
    return any(abs(b.width - frame.width) + abs(b.height - frame.height) < 0.02 for b in below)


def _between_slides(pdf: "Pdf", pages: list[int]) -> Survey:
    """The survey of a deck that may have pages of notes, as Beamer's `show notes` makes them."""
    labels = [pdf.label(number) for number in range(1, pdf.count + 1)]
    outside, perhaps = beamer.outside_frames(labels)
    headers, plain, odd = dict[int, float](), set[int](), set[int]()
    for done, number in enumerate(pages):
        checkpoint(f"Looking for notes in {pdf.name}", done / len(pages))
        with pdf.sheet(number) as sheet:
            is_beamer = beamer.is_slide_size(sheet.width, sheet.height)
            if header := beamer.header_of(sheet, WHOLE, sheet.shape_boxes(FIRST_SHAPES)):
                headers[number] = header
            elif is_beamer and number > 1 and labels[number - 1] in ("", str(number)):
                if beamer.starts_as_plain_note(sheet, WHOLE):
                    plain.add(number)
                elif number in outside and sheet.has_own_text():
                    odd.add(number)
    if 1 in headers:
        return Survey(None, (), tuple(headers), "its first page is a note", headers)
    if plain or odd:
        perhaps = {number for number in perhaps if not _is_overlaid(pdf, number)}
    proven = plain & (outside | perhaps)
    # Where there are labels, only the last page can be a note without their showing it.
    notes = {*headers, *proven, *odd, *(n for n in plain if not labels[n - 1] or n == pdf.count)}
    if not notes:
        return Survey()
    if not headers:  # the first note may be as odd as any
        notes |= perhaps
    is_sure = bool(headers or proven)
    return Survey(
        "pages" if is_sure else None,
        ("pages",),
        tuple(sorted(notes)),
        "some of its pages look like notes",
        headers,
        is_beamers=is_sure,
    )


def _is_overlaid(pdf: "Pdf", number: int) -> bool:
    """Whether the next page repeats some of it, as the next overlay of a frame does."""
    with pdf.sheet(number) as sheet:
        lines = set(sheet.lines(WHOLE))
    with pdf.sheet(number + 1) as sheet:
        return not lines.isdisjoint(sheet.lines(WHOLE))

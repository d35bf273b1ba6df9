"""The marks by which Beamer's notes can be told from its slides."""

import re
from typing import TYPE_CHECKING

from ...files.pdf.boxes import Box

if TYPE_CHECKING:
    from ...files.pdf.sheet import Sheet

MILLIMETRE = 72 / 25.4
HEIGHTS = 90, 91, 96, 100, 105  # of its slides, in millimetres, for every `aspectratio`
HEADERS = 1 / 4, 1 / 8  # of the page, in the note templates `default` and `compressed`
MARGIN = 10 * MILLIMETRE  # of a note, whatever the theme


def is_slide_size(width: float, height: float) -> bool:
    return width > height and any(abs(height - each * MILLIMETRE) < 0.05 for each in HEIGHTS)


def header_of(sheet: "Sheet", area: Box, shapes: list[Box]) -> float:
    """The share of the area that is a note's header, or 0.

    That has a miniature of the slide in its right corner, and a band of colour or the date.
    """

    def has(box: Box) -> bool:
        return any(map(box.is_near, shapes))

    for share in HEADERS:
        if has(area.part(1 - share, 0, 1, share)):
            corner = "".join(sheet.lines(area.part(0, 0, 0.1, share)))
            if has(area.part(0, 0, 1, share)) or re.search(r"\d{4}-\d\d-\d\d", corner):
                return share
    return 0


def starts_as_plain_note(sheet: "Sheet", area: Box) -> bool:
    """Whether its text starts where the template `plain` puts it: at the margin, at the very top.

    A slide's title is larger and its navigation smaller, and its own text starts further down.
    """
    if not (runs := [run for run in sheet.text_boxes() if area.holds(run)]):
        return False
    first = runs[0]
    indent = (first.left - area.left) * sheet.width
    foot = (first.bottom - area.top) * sheet.height
    leftmost = (min(run.left for run in runs) - area.left) * sheet.width
    # A list's first mark is indented, and has some space above it.
    at_margin = leftmost > MARGIN - 1.5 and indent < MARGIN + 25
    return at_margin and foot < 30 and first.height * sheet.height < 12


def outside_frames(labels: list[str]) -> tuple[set[int], set[int]]:
    """The pages that Beamer's page labels show to belong to no frame, and those that may not.

    A frame's pages are labelled with its number, and any other page with its place in the file.
    Once the frames lag behind the pages, they never catch up. What made them lag may have been a
    note, an overlay or a counter that was set back.
    """
    lagging = (n for n, label in enumerate(labels, 1) if label.isdecimal() and int(label) < n)
    if not (first := next(lagging, None)):
        return set(), set()
    after = {n for n, label in enumerate(labels, 1) if label == str(n) and n > first}
    return after, set(range(max(int(labels[first - 1]), 2), first))

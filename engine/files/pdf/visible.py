"""The words that can be seen on a page.

Text can be white, covered, cropped, transparent or in a layer that is off. All of that comes to one
test: a letter can be seen if the page looks different, where the letter is, once it is taken away.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
from pypdfium2 import raw

from ...arrays import Bytes
from .boxes import Box
from .sheet import Sheet, printable

RESOLUTION = 1400  # pixels along the longer side of what the class sees
LEAST_CONTRAST = 20  # of 255. Beamer's dimmed overlays have 38, and can be read.
LEAST_HEIGHT = 2.5  # pixels, of a word's tallest letter
LEAST_SHOWN = 0.55  # of a letter's height
MOST_LAYERS = 12  # of text upon text; what lies deeper counts as unseen
TITLE_ROOM = 0.3  # of the page's height
TITLES_TRIED = 6

_HYPHEN = "\x02"  # PDFium's mark for one that ends a line
_WORD = re.compile(rf"[^\s{_HYPHEN}]+{_HYPHEN}?")
_LINE = re.compile(rf"[^\n{_HYPHEN}]+{_HYPHEN}?")


@dataclass
class _Letter:
    character: str
    box: Box
    run: Any  # PDFium's text object, which is drawn or left out as a whole
    seen: bool = False


_Phrase = list[list[_Letter]]  # its words


def visible_phrases(sheet: Sheet, area: Box) -> list[tuple[str, Box]]:
    """Each stretch of words that can be seen in the area, and where it is, as shares of that."""
    characters = _characters(sheet)
    lines = _LINE.finditer(characters)
    phrases = [each for line in lines for each in _phrases(sheet, characters, line, area)]
    return [(words, box.relative_to(area)) for words, box in _visible(sheet, area, phrases)]


def visible_title(sheet: Sheet, area: Box) -> str:
    """The tallest line that can be seen near the top, or else the first that can be seen at all.

    Not simply the first, since a theme's navigation may come above the title.
    """
    characters, top = _characters(sheet), area.part(0, 0, 1, TITLE_ROOM)
    heights = {}
    for line in _LINE.finditer(characters):
        runs = sheet.text_boxes(line.start(), len(line[0])) if _is_wordy(line[0]) else []
        # A run that is higher than it is wide is a lone bracket or operator, or is set sideways.
        level = [run for run in runs if run.width * sheet.width > run.height * sheet.height]
        if any(map(area.holds, level)):
            heights[line] = max((run.height for run in level if top.holds(run)), default=0)
    for line in sorted(heights, key=lambda each: -heights[each])[:TITLES_TRIED]:
        phrases = _visible(sheet, area, _phrases(sheet, characters, line, area))
        if wordy := [phrase for phrase in phrases if _is_wordy(phrase[0])]:
            return max(wordy, key=lambda phrase: top.holds(phrase[1]) and phrase[1].height)[0]
    return ""


def _characters(sheet: Sheet) -> str:
    """The page's text, with a character for each of PDFium's indices, unlike its own strings."""
    codes = map(raw.FPDFText_GetUnicode, repeat(sheet.text.raw), range(sheet.text.count_chars()))
    return "".join([chr(code) if code <= 0x10FFFF else "\U0010ffff" for code in codes])


def _phrases(sheet: Sheet, characters: str, line: re.Match[str], area: Box) -> list[_Phrase]:
    """What the area has of a line, parted where PDFium has joined texts that lie far apart."""
    phrases: list[_Phrase] = []
    last = None
    for word in _WORD.finditer(characters, *line.span()):
        for index in range(*word.span()):
            if not area.holds(box := sheet.box(*sheet.text.get_charbox(index))):
                last = None
                continue
            if not last or _are_apart(sheet, last, box):
                phrases.append([[]])
            elif index == word.start():
                phrases[-1].append([])
            run = raw.FPDFText_GetTextObject(sheet.text, index)
            phrases[-1][-1].append(_Letter(characters[index], last := box, run))
    return phrases


def _are_apart(sheet: Sheet, a: Box, b: Box) -> bool:
    em = max(a.height * sheet.height, b.height * sheet.height, sheet.height / 60)
    across = max(a.left - b.right, b.left - a.right) * sheet.width
    down = max(a.top - b.bottom, b.top - a.bottom) * sheet.height
    return across > 3 * em or down > 1.2 * em


def _visible(sheet: Sheet, area: Box, lines: list[_Phrase]) -> list[tuple[str, Box]]:
    scale = RESOLUTION / max(sheet.width * area.width, sheet.height * area.height)
    whole = math.ceil(sheet.width * scale), math.ceil(sheet.height * scale)
    if letters := [each for line in lines for word in line for each in word if each.run]:
        window = _Window(sheet, whole, area, letters)
        _mark_seen(window, letters, [])
        if (unseen := [each for each in letters if not each.seen]) and (twins := _twins(sheet)):
            _mark_seen(window, unseen, twins)
    phrases = []
    for line in lines:
        for stretch in _stretches(line, LEAST_HEIGHT / whole[1]):
            words = " ".join("".join(each.character for each in word) for word in stretch)
            # On Windows, a character beyond U+FFFF comes as two.
            words = words.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            if words := printable(words.replace(_HYPHEN, "-")):
                phrases.append((words, Box.around(each.box for word in stretch for each in word)))
    return phrases


def _stretches(line: _Phrase, least: float) -> Iterator[_Phrase]:
    """The visible words, parted where one is hidden. Part of a word is not let out."""
    stretch: _Phrase = []
    for word in [*line, []]:
        spelling = [each for each in word if each.character.isalnum()]
        legible = not spelling or max(each.box.height for each in spelling) >= least
        shown = [each for each in word if each.seen]
        if shown and legible and all(each.seen for each in spelling):
            stretch.append(shown)
        elif stretch:
            yield stretch
            stretch = []


class _Window:
    """The pixels around some letters, since a title is far quicker to draw than its page."""

    def __init__(self, sheet: Sheet, whole: tuple[int, int], area: Box, letters: list[_Letter]):
        self._sheet, self._whole = sheet, whole
        around = Box.around(each.box for each in letters)
        box = Box(*map(max, around[:2], area[:2]), *map(min, around[2:], area[2:]))
        self._left, self._top, right, bottom = self._edges(box)
        self.shape = max(bottom - self._top, 1), max(right - self._left, 1)

    def place(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that a box touches."""
        left, top, right, bottom = self._edges(box)
        rows = slice(max(top - self._top, 0), bottom - self._top)
        return rows, slice(max(left - self._left, 0), right - self._left)

    def without(self, runs: list[Any]) -> Bytes:
        for run in runs:
            raw.FPDFPageObj_SetIsActive(run, False)
        pixels = self._sheet.render(self._whole, (self._left, self._top), self.shape[::-1])
        for run in runs:
            raw.FPDFPageObj_SetIsActive(run, True)
        return pixels

    def _edges(self, box: Box) -> tuple[int, int, int, int]:
        across, down = self._whole
        left, top = math.floor(box.left * across), math.floor(box.top * down)
        return left, top, math.floor(box.right * across) + 1, math.floor(box.bottom * down) + 1


def _twins(sheet: Sheet) -> list[Any]:
    """Runs that repeat another in its very place. PDFium draws them, but lists only the first."""
    indices = range(sheet.text.count_chars())
    listed = {_address(run) for i in indices if (run := raw.FPDFText_GetTextObject(sheet.text, i))}
    return [run for run in sheet.text_objects() if _address(run) not in listed]


def _bounds(run: Any) -> list[float]:
    raw.FPDFPageObj_GetBounds(run, *(edges := [ctypes.c_float() for _ in range(4)]))
    return [edge.value for edge in edges]


def _address(run: Any) -> int:
    return ctypes.addressof(run.contents)


def _mark_seen(window: _Window, letters: list[_Letter], twins: list[Any]) -> None:
    page, repeats = window.without([]), np.array([_bounds(twin) for twin in twins]).reshape(-1, 4)
    for layer in _layers(window, letters):
        runs = [own[0].run for own in layer]
        near = (np.flatnonzero(abs(repeats - _bounds(run)).max(axis=1) < 2) for run in runs)
        bare = window.without(runs + [twins[i] for each in near for i in each] if twins else runs)
        contrast = np.maximum(page, bare) - np.minimum(page, bare)
        changed = (contrast >= LEAST_CONTRAST).view(np.uint32)[..., 0] != 0  # in any channel
        for letter in (each for run in layer for each in run):
            rows = changed[window.place(letter.box)].any(axis=1)
            # Only of such characters is it known that they have ink at nearly every height.
            solid = letter.character.isupper() or letter.character.islower()
            least = LEAST_SHOWN * (len(rows) - 2) if solid or letter.character.isdigit() else 0
            letter.seen = int(np.count_nonzero(rows)) > max(least, 0)


def _layers(window: _Window, letters: list[_Letter]) -> list[list[list[_Letter]]]:
    """Sets of runs that do not overlap, so that a hidden run is not credited with another's ink."""
    runs: dict[int, list[_Letter]] = {}
    for letter in letters:
        runs.setdefault(_address(letter.run), []).append(letter)
    # For a ligature, a run may spell out what it draws. Longer words may say anything at all.
    runs = {key: own for key, own in runs.items() if len(own) <= 4 or not _is_respelt(own[0].run)}
    layers: list[list[list[_Letter]]] = [[] for _ in range(MOST_LAYERS)]
    taken = np.zeros((MOST_LAYERS, *window.shape), bool)
    for run in runs.values():
        place = window.place(Box.around(each.box for each in run))
        for layer, mask in zip(layers, taken, strict=True):
            if not mask[place].any():
                mask[place] = True
                layer.append(run)
                break
    return list(filter(None, layers))


def _is_respelt(run: Any) -> bool:
    """Whether PDFium gives the run's `ActualText` in place of the letters that it draws."""
    marks = (raw.FPDFPageObj_GetMark(run, i) for i in range(raw.FPDFPageObj_CountMarks(run)))
    return any(raw.FPDFPageObjMark_GetParamValueType(mark, b"ActualText") for mark in marks)


def _is_wordy(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1

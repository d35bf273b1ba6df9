"""Splitting lines of text into cells, with whichever separator makes a table of them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TextIO

from ...progress import checkpoint
from ..refusals import Refusal
from .cells import SPREADSHEET_ERRORS, clean, read_number
from .sheet import MOST_COLUMNS, READING, Line, Row, Sheet

_SEPARATORS = "\t;| ,"  # a tie goes to the earlier, since a comma may be a decimal mark
_LONGEST_LINE = 100_000
_MOST_LINES_IN_A_CELL = 50
_NOT_COMMENTS = "|".join([*map(re.escape, SPREADSHEET_ERRORS), r"#(?:[0-9a-fA-F]{6})?[,;\t]"])
_COMMENT = re.compile(rf"(?!{_NOT_COMMENTS}) *(?:#|%|//|```)")
_COMMENT_SIGN = re.compile(r"^\s*(?:#+(?! of )|%(?= ?\S+ )|//)")


def first_lines(lines: Iterator[Line]) -> tuple[str, list[Line]]:
    """The last comment at the top, and enough of what follows to judge its form by."""
    comment, head, size = "", list[Line](), 0
    for number, line in lines:
        if not head and _COMMENT.match(line):
            comment = line if any(map(str.isalnum, line)) and "```" not in line else comment
        elif head or line.strip():
            head.append((number, line))
            size += len(line)
        if len(head) >= 300 or (size > 50_000 and len(head) >= 10):
            break
    return comment, head


def text_sheet(comment: str, head: list[Line], rest: Iterator[Line], height: int) -> Sheet:
    fits = {each: _fit(head, each) for each in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    if not fits[separator][0]:  # labels, perhaps beside their identifiers
        filled = [line for _, line in head if line.strip()]
        separator = next((each for each in ";," if all(each in line for line in filled)), "\t")
    # numpy writes its header as a comment.
    names = _split(_COMMENT_SIGN.sub("", comment), separator, iter(())) if comment else None
    return Sheet(_rows(chain(head, rest), separator), height, separator, names or [])


def numbered_lines(file: TextIO, height: int) -> Iterator[Line]:
    for number, line in enumerate(chain.from_iterable(_blocks_of_lines(file)), 1):
        if len(line) >= _LONGEST_LINE:
            raise Refusal(
                f"has more than {_LONGEST_LINE:,} characters on line {number}. "
                "Save it as CSV, with one point on each line."
            )
        if not number % 16_384:  # even among comments and blank lines
            checkpoint(READING, min(number / height, 1))
        yield number, line


def _blocks_of_lines(file: TextIO) -> Iterator[TextIO]:
    """About a megabyte of whole lines at a time.

    Each read lets go of the GIL and takes it back. In a stream of small ones the window's thread,
    which waits for a quiet spell, would never get its turn.
    """
    while block := file.read(1 << 20):
        yield io.StringIO(block + file.readline(_LONGEST_LINE))


def _fit(head: list[Line], separator: str) -> tuple[int, int]:
    """How many rows of one width hold two numbers, then how few cells are left unsplit."""
    widths, unsplit = Counter[int](), 0
    with suppress(Refusal):
        for _, row in _rows(head, separator):
            text = [cell for cell in row[:MOST_COLUMNS] if not read_number(clean(cell))]
            numbers = min(len(row), MOST_COLUMNS) - len(text)
            joined = sum(bool(re.search("[,;\t]", cell)) for cell in text)
            # Spaces find numbers in prose too, which leaves the real separator in the cells.
            if numbers >= 2 and (separator != " " or joined < numbers):
                widths[len(row)] += 1
                unsplit += joined
    return max(widths.values(), default=0), -unsplit


def _rows(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    lines = iter(lines)
    for number, line in lines:
        if line[0] in "#%/` " and _COMMENT.match(line):
            continue
        if separator != " " and '"' not in line:  # most lines, spared a call
            cells: list[str] | None = line.rstrip("\n").split(separator)
        else:
            cells = _split(line, separator, lines)
        if cells is None:
            raise Refusal(f'opens a quote (") on line {number} and never closes it. Remove it.')
        if (cells and cells[0].strip()) or "".join(cells).strip():
            yield number, cells


def _split(line: str, separator: str, following: Iterator[Line]) -> list[str] | None:
    """The cells of one row, which in quotes may run on over the following lines."""
    if '"' not in line:
        if separator == " ":
            return line.partition(" # ")[0].split()
        return line.rstrip("\n").split(separator)
    if separator == " ":
        line = line.replace("\t", " ").strip()
    more = (text for _, text in islice(following, _MOST_LINES_IN_A_CELL))
    beyond = iter([""])  # only a quote that is never closed reads this far
    reader = csv.reader(chain([line], more, beyond), delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return cells if list(beyond) else None

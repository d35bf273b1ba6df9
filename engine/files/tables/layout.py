"""Where a sheet's data starts and ends, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ...text.numbers import count
from ..refusals import Refusal
from .cells import UNIT, clean, is_gap, read_number
from .sheet import Row, Sheet

NO_LABEL = "none"  # as a setting; so no column may have this name

_UNIT = re.compile(rf"[(\[].*[)\]]|[-%$€£]|{UNIT}")
_SUMMARY = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|mean|average|avg|median|min(?:imum)?"
    r"|max(?:imum)?|count|sd|std|st\.? ?dev|standard deviation|合计|合計):?",
    re.IGNORECASE,
)


class NoTable(Refusal):
    """This sheet holds no table, though a later one may."""


@dataclass(frozen=True)
class Layout:
    names: list[str]
    start: int  # how many rows come before the data
    notices: tuple[str, ...] = ()
    has_footers: bool = True  # totals and notes can be told from its rows


class _Cells:
    """One row, sorted into numbers and text by their positions."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = list(map(clean, cells))
        read = enumerate(map(read_number, self.cells))
        self.numbers = {i: number.value for i, number in read if number}

    @cached_property
    def text(self) -> dict[int, str]:
        return {i: c for i, c in enumerate(self.cells) if i not in self.numbers and not is_gap(c)}


def find_layout(head: list[Row], sheet: Sheet, may_be_labels: bool) -> Layout:
    """Judge from the first rows. Titles, notes and units above the data are passed over."""
    if sheet.names and head:
        return Layout(unique_names(sheet.names, len(sheet.names)), 0, has_footers=False)
    rows = [_Cells(cells) for _, cells in head]
    if may_be_labels and 2 * sum(len(row.numbers) >= 2 for row in rows) < len(rows):
        return _labels_layout(rows)
    numeric, width = _shape(rows)
    first = next(
        (i for i, row in enumerate(rows) if _is_data(row, numeric, width)),
        next(i for i, row in enumerate(rows) if len(row.numbers) >= 2),
    )
    for i in range(max(first - 1, 0), first + 1):
        if len(rows[i].cells) == width and _is_numbered_header(rows[i], rows[i + 1 :]):
            names = [] if 0 in rows[i].numbers.values() else rows[i].cells
            notice = f"Line {head[i][0]} is read as column names, not as a point."
            return Layout(unique_names(names, width), i + 1, (notice,))

    # White space cannot mark an empty cell, so there a longer line is prose.
    longest = width if sheet.separator == " " else len(max((r.cells for r in rows), key=len))
    headers = [i for i in range(first) if _is_header(rows[i], numeric, longest)]
    # A short line with numbers in it gives the table's size, as in scikit-learn's files.
    headers = [i for i in headers if not rows[i].numbers or len(rows[i].cells) >= width - 1]
    header = max(reversed(headers), key=lambda i: _header_merit(rows[i], numeric), default=-1)
    commented = _Cells(sheet.commented)
    if headers:
        names = rows[header].cells
    else:
        fits = len(commented.cells) == width and _is_header(commented, numeric, longest)
        names = commented.cells if fits else []

    start = first
    while start - 1 > header and _is_partial(rows[start - 1], numeric, width):
        start -= 1
    # A lone word straight above the data is a title, or else the name of a single column.
    lone = (
        start > 0 and len(rows[start - 1].cells) == 1 and head[start - 1][0] + 1 == head[start][0]
    )
    named = len(names) or int(lone and width == 2)
    if len(names) == width - 1 and _has_row_names(rows[first:]):
        names = ["", *names]
    elif sheet.separator == "," and 0 < named < width and _has_split_decimals(rows[first:]):
        raise Refusal(
            f"has {count(named, 'column name')}, but {width} cells on line {head[first][0]}. "
            "Name every column or, if its commas are decimal marks, separate columns by semicolons."
        )
    return Layout(unique_names(names, max(width, len(names))), start)


def is_footer(cells: list[str], above: list[Row]) -> bool:
    """A last row that is a note or a total. A class called "average" is on other rows too."""
    row = _Cells(cells)
    if not row.numbers:
        return 2 * sum(map(bool, row.cells)) <= max((len(c) for _, c in above), default=0)
    return any(
        _SUMMARY.fullmatch(word) and not any(other[i : i + 1] == [cells[i]] for _, other in above)
        for i, word in row.text.items()
    )


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"Column \d+", name))


def _labels_layout(rows: list[_Cells]) -> Layout:
    """For a file of labels: a top word that never repeats is a name, and ---- ends a preamble."""
    rules = [i for i, row in enumerate(rows[:-1]) if re.fullmatch(r"-{4,}", row.cells[0])]
    start = rules[0] + 1 if rules else 0
    top, width = rows[start], len(rows[-1].cells)
    is_name = width - 1 in top.text and all(r.cells[-1] != top.cells[-1] for r in rows[start + 1 :])
    if is_name and len(rows) > start + 1:
        return Layout(unique_names(top.cells, width), start + 1, has_footers=False)
    return Layout(unique_names([], width), start, has_footers=False)


def _shape(rows: list[_Cells]) -> tuple[set[int], int]:
    """The columns that hold numbers, and the usual number of cells."""
    if not rows:
        raise NoTable("is empty. Choose a file with one point on each row.")
    body = [row for row in rows if len(row.numbers) >= 2]
    if not body:
        if len(rows) > 2 and all(len(row.cells) == 1 and " " not in row.cells[0] for row in rows):
            raise NoTable(
                "has no row with two numbers, only one column. "
                "If it is labels, open it together with its features."
            )
        raise NoTable("has no row with two numbers. It needs a column for x and another for y.")
    width = Counter(len(row.cells) for row in reversed(body)).most_common(1)[0][0]
    numbers = Counter(i for row in body for i in row.numbers)
    text = Counter(i for row in body for i in row.text)
    return {i for i in numbers if numbers[i] >= text[i] and i < width}, width


def _is_data(row: _Cells, numeric: set[int], width: int) -> bool:
    return len(row.numbers) >= 2 and 2 * len(row.cells) > width and numeric.isdisjoint(row.text)


def _is_partial(row: _Cells, numeric: set[int], width: int) -> bool:
    """A row of data with gaps or a slip in it."""
    marked = any(row.cells[i] for i in numeric if i < len(row.cells) and row.cells[i] != "-")
    sound = len(row.numbers) >= len(numeric & row.text.keys())
    return len(row.cells) == width and marked and sound


def _is_header(row: _Cells, numeric: set[int], longest: int) -> bool:
    named = len(numeric & row.text.keys()) > len(numeric & row.numbers.keys())
    return named and len(row.text) >= 2 and len(row.cells) <= longest


def _header_merit(row: _Cells, numeric: set[int]) -> tuple[bool, int]:
    """A sort key: names are more varied than the title above, and are not the units beneath."""
    units = all(_UNIT.fullmatch(row.text[i]) for i in numeric & row.text.keys())
    return not units, len(set(row.text.values()))


def _is_numbered_header(row: _Cells, below: list[_Cells]) -> bool:
    """Names such as 2019, 2020, or the 0, 1, 2 that pandas writes."""

    def years(each: _Cells) -> bool:
        return all(v.is_integer() and 1900 <= v <= 2100 for v in each.numbers.values())

    def fractional(i: int) -> bool:
        return not any(other.numbers.get(i, 0.5).is_integer() for other in below)

    if len(below) < 2 or len(row.numbers) < 2:
        return False
    cells = row.cells[1:] if not row.cells[0] else row.cells
    if cells == [str(i) for i in range(len(cells))]:
        return not row.cells[0] or sum(map(fractional, row.numbers)) >= 2
    return years(row) and not any(years(other) for other in below if other.numbers)


def _has_row_names(body: list[_Cells]) -> bool:
    """R gives its column of row names no name, nor even an empty cell in the header."""
    whole = all(row.numbers.get(0, 0.0).is_integer() for row in body)
    return whole and len({row.cells[0] for row in body}) == len(body)


def _has_split_decimals(body: list[_Cells]) -> bool:
    whole = not any("." in row.cells[i] for row in body for i in row.numbers)
    return whole and any(row.cells[-1] for row in body)


def unique_names(names: list[str], width: int) -> list[str]:
    unique, taken = [], {NO_LABEL}
    for i in range(width):
        name = names[i] if i < len(names) and names[i] else f"Column {i + 1}"
        while name in taken:
            name = f"{name} ({i + 1})"
        taken.add(name)
        unique.append(name)
    return unique

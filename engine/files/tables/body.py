"""Turning a sheet's rows into a table's columns, a block at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from ...progress import checkpoint
from ...text.numbers import count
from ..refusals import Refusal
from .cells import UNIT, clean, read_number
from .columns import ColumnBuilder
from .layout import NoTable, find_layout, is_footer, is_unnamed
from .sheet import READING, Row, Sheet, check_size
from .table import Table

_CELLS_AT_ONCE = 12_000
_ROWS_AT_ONCE = 500  # more would live long enough to set off full garbage collections
_MOST_HEAD_ROWS = 300
_MOST_FOOTERS = 12
_MOST_COLUMN_NOTICES = 3
_QUANTITY = re.compile(rf"\s*([-+−]?[\d.,]+)\s?({UNIT})\s*")


def build_table(sheet: Sheet, name: str, may_be_labels: bool = False) -> Table:
    head, rest = _head(sheet), sheet.rows
    if units := _shared_units(head):
        head, rest = list(_without_units(head, units)), _without_units(rest, units)
    layout = find_layout(head, sheet, may_be_labels)
    width = len(layout.names)
    check_size(sheet.height, width)
    builders = [ColumnBuilder(each) for each in layout.names]
    body = _Body(chain(head[layout.start :], rest), width, sheet.separator)
    numbers = []
    for block in body.blocks(_MOST_FOOTERS if layout.has_footers else 0):
        lines, cells = [line for line, _ in block], [cell for _, row in block for cell in row]
        check_size(lines[-1], width)
        unbroken = lines[-1] - lines[0] + 1 == len(lines)
        numbers.append(np.arange(lines[0], lines[-1] + 1) if unbroken else np.array(lines))
        checkpoint(READING, min(lines[0] / sheet.height, 1))
        for position, builder in enumerate(builders):
            builder.add(lines, cells[position::width])

    decimals = {mark for each in builders if each.is_numeric for mark in each.decimals}
    columns, remarks = [], []
    for builder in builders:
        checkpoint(READING, 1)
        column, remark = builder.finish(decimals, sheet.separator)
        remarks += [remark] if remark else []
        if not (is_unnamed(column.name) and np.isnan(column.values).all()):
            columns.append(column)
    if len(remarks) > _MOST_COLUMN_NOTICES:
        more = count(len(remarks) - 1, "more column")
        remarks = [remarks[0], f"The same goes for {more}."]
    if not columns:
        raise NoTable("has only empty cells. Choose a file with one point on each row.")
    notices = (*sheet.notices, *layout.notices, *body.notices, *remarks)
    return Table(
        name,
        tuple(columns),
        notices,
        lines=np.concatenate(numbers, dtype=np.int32),
        target=sheet.target,
    )


def _head(sheet: Sheet) -> list[Row]:
    head, cells = [], 0
    for row in islice(sheet.rows, _MOST_HEAD_ROWS):
        check_size(1, len(row[1]))
        head.append(row)
        cells += len(row[1])
        if cells > _CELLS_AT_ONCE and len(head) >= 20:
            break
    return head


def _shared_units(head: list[Row]) -> dict[int, str]:
    """The unit of each column of measurements such as "39.1 mm". Doses repeat, and stay classes."""
    cells = ((i, _QUANTITY.fullmatch(cell)) for _, row in head for i, cell in enumerate(row))
    found = [(column, match[2], match[1]) for column, match in cells if match]
    uses, distinct = (Counter(each[:2] for each in given) for given in (found, set(found)))
    half = len(head) / 2
    return dict(key for key in uses if uses[key] > half and distinct[key] > min(half, 12))


def _without_units(rows: Iterable[Row], units: dict[int, str]) -> Iterator[Row]:
    """A cell in another unit, or in none, is text: 300 g is not 300 kg, nor 950 near 950K."""
    for line, cells in rows:
        for column, cell in enumerate(cells):
            if column in units and (found := _QUANTITY.fullmatch(cell)):
                cells[column] = found[1] if found[2] == units[column] else cell
            elif column in units and read_number(clean(cell)):
                cells[column] += " (no unit)"
        yield line, cells


class _Body:
    """The rows of data, all of one width, without the totals and notes beneath them."""

    def __init__(self, rows: Iterator[Row], width: int, separator: str) -> None:
        self._rows, self._width, self._separator = rows, width, separator
        self._short_rows = self._first_short = self._first_footer = 0

    def blocks(self, most_footers: int) -> Iterator[list[Row]]:
        size = min(max(_CELLS_AT_ONCE // self._width, 100), _ROWS_AT_ONCE)
        block = list(islice(self._rows, size))
        while len(following := list(islice(self._rows, size))) == size:
            yield self._squared(block)
            block = following
        block += following
        for _ in range(most_footers):
            if len(block) < 3 or not is_footer(block[-1][1], block[:-1]):
                break
            self._first_footer = block.pop()[0]
        yield self._squared(block)

    @property
    def notices(self) -> Iterator[str]:
        if self._short_rows:
            yield (
                f"Cells are missing from {count(self._short_rows, 'row')}, "
                f"first on line {self._first_short:,}."
            )
        if self._first_footer:
            yield f"Totals or notes are left out, from line {self._first_footer:,} on."

    def _squared(self, block: list[Row]) -> list[Row]:
        return [row if len(row[1]) == self._width else self._mended(*row) for row in block]

    def _mended(self, line: int, cells: list[str]) -> Row:
        width, spaced = self._width, self._separator == " "
        if len(cells) < width:
            self._short_rows += 1
            self._first_short = self._first_short or line
            # Between spaces, nothing shows which cell it is that is missing.
            return line, [""] * width if spaced else cells + [""] * (width - len(cells))
        if not "".join(cells[width:]).strip():
            return line, cells[:width]
        if not any(read_number(clean(cell)) for cell in cells):
            return line, [""] * width
        culprit = {" ": "a space", "\t": "a tab"}.get(self._separator, f"“{self._separator}”")
        raise Refusal(
            f"has {len(cells)} cells on line {line:,}, but {width} on its other rows. "
            f"Remove the extra ones, or put quotes round any cell that holds {culprit}."
        )

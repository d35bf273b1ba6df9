"""Gathering a column block by block, before it is known to hold numbers or text."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress

import numpy as np

from ...arrays import Floats, Ints
from ...text.numbers import count
from ..refusals import Refusal, quoted
from .cells import MISSING, as_class_name, clean, is_gap, read_number
from .table import Column

# Text more varied than this is no label, and keeping all of it would cost memory.
MOST_LEVELS = 1000
_THE_REST = "…"
_AS_NAN = dict.fromkeys(MISSING, "nan")
# A cell's code is the index of its text, or else one of these.
_PLAIN = -1
_DOUBTFUL = {".": -2, ",": -3}
_NA = -4  # R's gap, but also North America and Namibia


class ColumnBuilder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.decimals: set[str] = set()  # the decimal marks that its cells have proved
        self._groups: set[str] = set()  # and the marks proved to group thousands
        self._values: list[Floats] = []
        self._codes: list[Ints] = []
        self._levels: dict[str, int] = {}
        self._numbers = self._words = 0
        self._first: dict[int, tuple[int, str]] = {}  # each code's first line and text

    def add(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        values = self._plain_numbers(cells)
        codes: Ints = np.broadcast_to(np.int16(_PLAIN), len(cells))
        if values is None or ("NA" in cells[:1] and np.isnan(values).all()):
            values, codes = self._any_cells(lines, cells)
        self._values.append(values)
        self._codes.append(codes)
        self._numbers += int(np.count_nonzero(~np.isnan(values)))

    @property
    def is_numeric(self) -> bool:
        return self._numbers > self._words

    def finish(self, table_decimals: set[str], separator: str) -> tuple[Column, str]:
        """The column, and a notice or an empty string."""
        values, codes = np.concatenate(self._values), np.concatenate(self._codes)
        self._values, self._codes = [], []
        if self._words and (not self.is_numeric or self._is_classes(values)):
            return self._text(values, codes), ""
        for mark, code in _DOUBTFUL.items():
            if code in self._first and self._groups_thousands(mark, table_decimals, separator):
                values[codes == code] = np.round(values[codes == code] * 1000)
        if not self._words:
            return Column(self.name, values), ""
        line, word = min(at for code, at in self._first.items() if code >= 0 and not is_gap(at[1]))
        return Column(self.name, values, words=len(self._levels)), (
            f"In {quoted(self.name)}, text is read as empty in {count(self._words, 'cell')}, "
            f"first {quoted(word)} on line {line:,}."
        )

    def _plain_numbers(self, cells: Sequence[str]) -> Floats | None:
        """The cells read quickly by `float`, or None if any needs a closer look."""
        joined = "".join(cells)
        if "_" in joined or any(mark in joined for mark in {".", ","} - self.decimals):
            return None
        if "," in joined:
            cells = [cell.replace(",", ".") for cell in cells]
        for each in (cells, map(_AS_NAN.get, cells, cells)):  # most blocks have no gaps
            with suppress(ValueError):
                return np.fromiter(map(float, each), float, len(cells))
        return None

    def _any_cells(self, lines: Sequence[int], cells: Sequence[str]) -> tuple[Floats, Ints]:
        if len(self._levels) > MOST_LEVELS and self._words > 10 * self._numbers:
            self._words += len(cells)
            return np.broadcast_to(np.nan, len(cells)), np.full(len(cells), MOST_LEVELS, np.int16)
        first_lines = dict(zip(reversed(cells), reversed(lines), strict=True))
        distinct = {cell: i for i, cell in enumerate(dict.fromkeys(cells))}
        read = np.array([self._cell(first_lines[cell], clean(cell)) for cell in distinct])
        values, codes, words = read[list(map(distinct.__getitem__, cells))].T
        self._words += int(words.sum())
        return values.copy(), codes.astype(np.int16)

    def _cell(self, line: int, text: str) -> tuple[float, int, bool]:
        """Its value, its code, and whether it is a word."""
        if text in MISSING:
            return math.nan, _NA if text == "NA" else _PLAIN, False
        if number := read_number(text):
            self.decimals.update(number.decimal)
            self._groups.update(number.group)
            value, code = number.value, _DOUBTFUL.get(number.doubtful, _PLAIN)
        else:
            level = text if text in self._levels or len(self._levels) < MOST_LEVELS else _THE_REST
            value, code = math.nan, self._levels.setdefault(level, len(self._levels))
        self._first.setdefault(code, (line, text))
        return value, code, not number and not is_gap(text)

    def _is_classes(self, values: Floats) -> bool:
        """Labels such as 1, 2 and 3+, as opposed to measurements with a slip among them."""
        numbers = np.unique(values[~np.isnan(values)])
        repeated = self._words > len(self._levels) and self._numbers > 2 * len(numbers)
        return repeated and len(numbers) <= 10 and bool((numbers == numbers.round()).all())

    def _text(self, values: Floats, codes: Ints) -> Column:
        """The column as classes, which are sorted, with numbers first and in numeric order."""
        has_number = ~np.isnan(values)
        numbers = np.unique(values[has_number])[:MOST_LEVELS]
        rows = count(int(np.count_nonzero(codes == _NA)), "row") if _NA in codes else ""
        is_class = bool(rows) and _are_initials(self._levels)
        levels = self._levels | ({"NA": _NA} if is_class else {})
        words = sorted(levels)
        places = np.full(len(words) - _NA, np.nan)  # negative codes land past the words, on NaN
        places[[levels[word] for word in words]] = len(numbers) + np.arange(len(words))
        indices = places[codes]
        indices[has_number] = np.searchsorted(numbers[:-1], values[has_number])
        doubt = (
            f"NA is read as a class, in {rows}. If it means no label, leave those cells empty."
            if is_class
            else f"NA is read as no label, in {rows}. If it is a class, give it another name."
        )
        names = *map(as_class_name, numbers.tolist()), *words
        return Column(self.name, indices, names, doubt=doubt if rows else "")

    def _groups_thousands(self, mark: str, table_decimals: set[str], separator: str) -> bool:
        """Settle 1.234 or 1,234 by the column, else by the table, else by the separator."""
        if mark in self.decimals:
            return False
        if mark in self._groups:
            return True
        usual = "," if separator == ";" else "."
        # Beside 2.5 in the same column, 1,234 is as likely a slip as a thousand.
        if not self.decimals and len(table_decimals) == 1:
            return mark not in table_decimals
        if not self.decimals and mark == usual:
            return False
        line, text = self._first[_DOUBTFUL[mark]]
        whole, decimal = text.replace(mark, ""), re.sub(r"[.,](\d{3})", r".\g<1>0", text)
        raise Refusal(
            f"has {quoted(text)} on line {line:,}, in {quoted(self.name)}, which can be read in "
            f"two ways. Write such numbers as {whole} or as {decimal}."
        )


def _are_initials(words: Collection[str]) -> bool:
    """True of EU, SA and APAC, among which NA is one more; but not of YES and NO, or M and F."""
    return sum(len(word) == 2 and word.isupper() for word in words) >= max(2, len(words) / 3)

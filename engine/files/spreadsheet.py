"""Numbers for the user to take away, as CSV that a spreadsheet opens rightly."""

import codecs
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..progress import checkpoint

Cells = NDArray[Any] | Sequence[str]

_CELLS_AT_ONCE = 16_384
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_FORMULA = re.compile(r"\s*[-=+@]|[\t\r]")
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def write_csv(file: BinaryIO, header: Sequence[str], columns: Sequence[Cells]) -> None:
    """Numbers keep every digit, NaN is an empty cell, and text never becomes a formula."""
    # Without the byte-order mark, Excel assumes a legacy code page.
    file.write(codecs.BOM_UTF8 + _lines([[_text(name)] for name in header]))
    rows = max(map(len, columns), default=0)
    block = max(1, _CELLS_AT_ONCE // max(1, len(columns)))
    for start in range(0, rows, block):
        checkpoint("Writing the table", start / rows)
        file.write(_lines([_cells(column[start : start + block]) for column in columns]))


def _lines(columns: list[list[str]]) -> bytes:
    rows = map(",".join, zip(*columns, strict=True))
    return ("\r\n".join(rows) + "\r\n").encode(errors="replace")


def _cells(column: Cells) -> list[str]:
    if isinstance(column[0], str):
        written = {each: _text(each) for each in set(column)}
        return [written[each] for each in column]
    numbers = np.asarray(column)
    cells = list(map(repr, numbers.tolist()))
    for row in np.flatnonzero(np.isnan(numbers)):
        cells[row] = ""
    return cells


def _text(words: str) -> str:
    if _FORMULA.match(words) and not _PLAIN_NUMBER.fullmatch(words):
        words = "'" + words
    return '"' + words.replace('"', '""') + '"' if _NEEDS_QUOTES.search(words) else words

"""Rows of cells, whatever they were read from, and how many Lectern takes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..refusals import Refusal

MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 25_000_000

READING = "Reading the table"

Line = tuple[int, str]  # its number from 1, and its text
Row = tuple[int, list[str]]  # its line's number from 1, and its cells


@dataclass(frozen=True)
class Sheet:
    rows: Iterator[Row]  # neither blank nor comments
    height: int  # lines in all, which is known before they are parsed
    separator: str = ""  # a space stands for any white space; a workbook has none
    commented: list[str] = field(default_factory=list)  # the last leading comment, as cells
    notices: tuple[str, ...] = ()
    names: list[str] = field(default_factory=list)  # where the format declares its columns
    target: str = ""  # and which of them holds the classes


def check_size(rows: int, columns: int = 1) -> None:
    """Refuses a table past the limits, which leave room for a header, a title and a few notes."""
    rows -= 100
    if rows > MOST_ROWS:
        raise Refusal(f"has more than {MOST_ROWS:,} rows. Save a sample of them.")
    if columns > MOST_COLUMNS:
        raise Refusal(f"has more than {MOST_COLUMNS:,} columns. Keep only those you need.")
    if rows * columns > MOST_CELLS:
        raise Refusal(f"has more than {MOST_CELLS:,} cells. Keep only the columns you need.")

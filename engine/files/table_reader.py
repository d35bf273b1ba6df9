"""The one table reader that every lab uses."""

import csv
import io
from pathlib import Path

import numpy as np

from ..errors import LecternError
from .table import Column, Table

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx")


def read_table(path: Path) -> Table:
    try:
        return parse_table(path.read_text("utf-8-sig", "replace"), path.name)
    except OSError as error:
        raise LecternError(f"Cannot read {path.name}: {error.strerror}.") from None


def parse_table(text: str, name: str) -> Table:
    rows = [r for r in csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ",") if r]
    if not rows:
        raise LecternError(f"{name} is empty.")
    names = [f"Column {i + 1}" for i in range(len(rows[0]))]
    if _column("", tuple(rows[0])).levels:
        names = rows.pop(0)
    return Table(name, tuple(map(_column, names, zip(*rows, strict=False))))


def _column(name: str, cells: tuple[str, ...]) -> Column:
    try:
        return Column(name, np.array(["nan" if c in ("", "NA") else c for c in cells], float))
    except ValueError:
        codes = {level: i for i, level in enumerate(sorted(set(cells) - {"", "NA"}))}
        return Column(name, np.array([codes.get(c, np.nan) for c in cells], float), tuple(codes))

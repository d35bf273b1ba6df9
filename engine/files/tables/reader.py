"""Reading a table: text files, workbooks, arrays and pasted cells."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO

from ...errors import LecternError
from .. import arrays
from ..refusals import Refusal, check_bytes, naming, opened
from .arff import arff_sheet, is_arff
from .body import build_table
from .decoding import decoded, encoding_name
from .layout import NoTable
from .libsvm import is_libsvm, libsvm_table
from .matrices import matrix_table
from .pair import with_labels
from .sheet import MOST_CELLS, check_size
from .table import Table
from .text import first_lines, numbered_lines, text_sheet

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TEXT = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".arff", ".libsvm", ".svm", ".gz")
_MARKUP = ("{", "[{", "[\n", "[[", "<?xml", "<!", "<html")
SUFFIXES = (*_TEXT, *_WORKBOOKS, *arrays.SUFFIXES)


def read_tables(paths: Sequence[Path], encoding: str = "", variable: str = "") -> Table:
    """One file, or features and labels in two. `variable` is then one of the first file's."""
    if len(paths) == 1:
        return read_table(paths[0], encoding, variable)
    if len(paths) != 2:
        raise LecternError(
            f"{len(paths)} files were given. Open one table, or its features and labels in two."
        )
    first, second = paths
    return with_labels(
        read_table(first, encoding, variable, may_be_labels=True),
        read_table(second, encoding, may_be_labels=True),
    )


def read_table(
    path: Path, encoding: str = "", variable: str = "", *, may_be_labels: bool = False
) -> Table:
    name, suffix = path.name, path.suffix.lower()
    with opened(path) as file:
        check_bytes(path.stat().st_size)
        if suffix in arrays.SUFFIXES:
            table = matrix_table(arrays.read_variables(path, MOST_CELLS), name, variable)
            if len(table.columns) < 2 and not may_be_labels:
                raise Refusal("holds one column. If it is labels, open it with its features.")
            return table
        if variable:
            raise Refusal("has no variables, as .mat and .npz files do. Leave out variable.")
        if suffix in _WORKBOOKS:
            return _first_table(file, name, may_be_labels)
        with decoded(file, encoding) as text:
            table = _text_table(text.file, text.height, name, may_be_labels)
    if text.encoding and not encoding:
        guess = (
            f"The text is not Unicode, and is read as {encoding_name(text.encoding)}. "
            "If names look wrong, set another encoding."
        )
        table = replace(table, notices=(guess, *table.notices))
    return replace(table, encoding=text.encoding)


def parse_table(text: str, name: str) -> Table:
    """Read cells pasted from a spreadsheet, or any other table that is already text."""
    with naming(name):
        check_bytes(len(text))
        height = max(text.count("\n"), text.count("\r")) + 1
        check_size(height)
        return _text_table(io.StringIO(text, newline=None), height, name, False)


def _text_table(file: TextIO, height: int, name: str, may_be_labels: bool) -> Table:
    """Its first lines tell the format, since many such files have no suffix."""
    lines = numbered_lines(file, height)
    comment, head = first_lines(lines)
    if is_arff(head):
        return build_table(arff_sheet(chain(head, lines), height), name)
    if is_libsvm(head):
        return libsvm_table(chain(head, lines), height, name)
    try:
        return build_table(text_sheet(comment, head, lines, height), name, may_be_labels)
    except Refusal:
        if head and head[0][1].lstrip().startswith(_MARKUP):
            raise Refusal("is JSON, XML or a web page, not a table. Save it as CSV.") from None
        raise


def _first_table(file: BinaryIO, name: str, may_be_labels: bool) -> Table:
    from .workbook import workbook_sheets

    refusals = []
    for sheet in workbook_sheets(file):
        try:
            return build_table(sheet, name, may_be_labels)
        except NoTable as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else NoTable("is empty. Put one point on each row of a sheet.")

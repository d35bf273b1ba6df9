"""Reading a table: text files, workbooks and pasted cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ...errors import LecternError
from ...progress import checkpoint
from .body import build_table
from .layout import NoTable
from .sheet import READING, TableError, check_bytes, check_size
from .table import Table
from .text import text_sheet

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", *_WORKBOOKS)

# A table has too few words to tell one single-byte code page from another: offered them all,
# the detector takes "Länge" for Thai.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp932", "gb18030",
)  # fmt: skip
_BYTES_AT_ONCE = 5_000_000  # the detector holds the GIL for about 3 ms a megabyte


def read_table(path: Path) -> Table:
    with _naming(path.name or str(path)):
        if path.is_dir():
            raise TableError("is a folder. Choose a table inside it.")
        check_bytes(path.stat().st_size)
        if not path.is_file():
            raise TableError("is not an ordinary file. Save the table as one.")
        with path.open("rb") as file:
            if path.suffix.lower() in _WORKBOOKS:
                return _first_table(file, path.name)
            height = _count_lines(file)
            with io.TextIOWrapper(file, _encoding(file), errors="replace") as text:
                return build_table(text_sheet(text, height), path.name)


def parse_table(text: str, name: str) -> Table:
    """Read cells pasted from a spreadsheet, or any other table that is already text."""
    with _naming(name):
        check_bytes(len(text))
        height = max(text.count("\n"), text.count("\r")) + 1
        check_size(height)
        return build_table(text_sheet(io.StringIO(text, newline=None), height), name)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise LecternError(f"{name} {error}") from None
    except FileNotFoundError:
        raise LecternError(f"{name} does not exist. Check its name and folder.") from None
    except OSError as error:
        reason = error.strerror or error
        raise LecternError(f"{name} cannot be read ({reason}). Try a copy of it.") from None


def _encoding(file: BinaryIO) -> str:
    import chardet

    encoding = chardet.detect(
        file.read(_BYTES_AT_ONCE + 1),  # the extra byte shows that the text goes on
        max_bytes=_BYTES_AT_ONCE,
        include_encodings=_ENCODINGS,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise TableError("is not a table of text. Save it as CSV or xlsx.")
    file.seek(0)
    return encoding


def _count_lines(file: BinaryIO) -> int:
    """Far quicker than parsing, so that too long a file is refused at once."""
    lines = 1
    while block := file.read(_BYTES_AT_ONCE // 4):
        checkpoint(READING, 0)
        lines += block.count(b"\n") or block.count(b"\r")
        check_size(lines)
    file.seek(0)
    return lines


def _first_table(file: BinaryIO, name: str) -> Table:
    from .workbook import workbook_sheets

    refusals = []
    for sheet in workbook_sheets(file):
        try:
            return build_table(sheet, name)
        except NoTable as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else NoTable("is empty. Put one point on each row of a sheet.")

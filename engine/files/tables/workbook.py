"""The sheets of an Excel or OpenDocument workbook, as rows of cells."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...progress import checkpoint
from ..refusals import OFFICE, ZIP, Refusal, check_bytes, quoted, unreadable
from .cells import as_class_name
from .sheet import MOST_CELLS, READING, Row, Sheet, check_size

_DAMAGE = CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_TOO_WIDE = (
    f"spans more than {MOST_CELLS:,} cells. "
    "Delete any cell far outside its table, or keep only the columns you need."
)


def workbook_sheets(file: BinaryIO) -> Iterator[Sheet]:
    """The visible sheets that have cells, each read only when it is asked for."""
    try:
        if zipfile.is_zipfile(file):
            archive = zipfile.ZipFile(file)
            check_bytes(sum(part.file_size for part in archive.infolist()))
            for part in filter(_SHEET.fullmatch, archive.namelist()):
                _check_span(archive, part)
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        names = [
            sheet.name
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        for name in names:
            checkpoint(READING, 0)
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end:
                check_size(sheet.height, sheet.width)
                notices = (f"Read the sheet {quoted(name)}.",) if len(names) > 1 else ()
                yield Sheet(_rows(sheet), sheet.end[0] + 1, notices=notices)
    except PasswordError:
        raise Refusal("has a password. Save a copy without one.") from None
    except _DAMAGE as error:
        if "Cell limit" in str(error):
            raise Refusal(_TOO_WIDE) from None
        raise unreadable(
            file, "a workbook", ZIP + OFFICE, "Save it again as xlsx or CSV."
        ) from None


def _check_span(archive: zipfile.ZipFile, sheet: str) -> None:
    """calamine allocates the whole rectangle round a sheet's cells, and its own limit is 3 GB."""

    def column(letters: bytes) -> int:
        return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))

    with archive.open(sheet) as xml:
        text = xml.read(4096)
        stated = _LAST_CELL.search(text)
        # The stated size counts cells that are only formatted, so it can clear a sheet, no more.
        suspect, columns = stated and column(stated[1]) * int(stated[2]) > MOST_CELLS, 0
        while suspect and text:
            checkpoint(READING, 0)
            if cells := _FILLED_CELL.findall(text):
                columns = max(columns, *map(column, {letters for letters, _ in cells}))
                if columns * int(cells[-1][1]) > MOST_CELLS:
                    raise Refusal(_TOO_WIDE)
            more = xml.read(1 << 19)
            text = more and text[-200:] + more


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_cell, values))
        if "".join(cells).strip():
            yield number, cells


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    digits = as_class_name(value)
    # A stored 1.234 is not in doubt, as the same text would be.
    return digits + "0" if digits[-4:-3] == "." else digits

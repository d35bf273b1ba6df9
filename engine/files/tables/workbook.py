"""The sheets of an Excel or OpenDocument workbook, as rows of cells."""

import zipfile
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
from .cells import quoted, spell
from .sheet import READING, Row, Sheet, TableError, check_bytes, check_size


def workbook_sheets(file: BinaryIO) -> Iterator[Sheet]:
    """The visible sheets that have cells, each read only when it is asked for."""
    try:
        if zipfile.is_zipfile(file):
            check_bytes(sum(part.file_size for part in zipfile.ZipFile(file).infolist()))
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
        raise TableError("has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        if "Cell limit" in str(error):
            raise TableError("has a cell far outside its table. Delete that cell.") from None
        raise TableError(
            "is damaged, or is not a workbook. Save it again as xlsx or CSV."
        ) from None


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_cell, values))
        if "".join(cells).strip():
            yield number, cells


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    digits = spell(value)
    # A stored 1.234 is not in doubt, as the same text would be.
    return digits + "0" if digits[-4:-3] == "." else digits

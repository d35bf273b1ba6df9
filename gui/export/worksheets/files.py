"""Worksheets and keys as PDF, PNG and SVG."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import replacing
from lectern.engine.homework.sheets import Sheet
from lectern.gui.drawing.marks import Mark, paint
from lectern.gui.export.page import image_of
from lectern.gui.export.pdf import pdf_of
from lectern.gui.export.svg import svg_of
from lectern.gui.export.worksheets.page import A4, page_marks

FINER = 2  # a PNG has 288 dots to the inch


def write_sheets(sheets: Sequence[Sheet], target: Path, key: bool) -> None:
    suffix = target.suffix.lower()
    if suffix != ".pdf" and len(sheets) > 1:
        raise LecternError(f"{target.name} can hold one question, not {len(sheets)}. Use a PDF.")
    if not QApplication.instance():
        QApplication([])
    pages = [
        partial(_paint, page_marks(sheet, number, len(sheets), key))
        for number, sheet in enumerate(sheets, 1)
    ]
    with replacing(target) as draft:
        if suffix == ".pdf":
            draft.write_bytes(pdf_of(pages, A4))
        elif suffix == ".svg":
            draft.write_bytes(svg_of(pages[0], A4, sheets[0].question.title))
        else:
            image = image_of(pages[0], (FINER * A4[0], FINER * A4[1]))
            with draft.open("wb") as file:
                image.convert("L").save(file, "PNG", dpi=(144 * FINER,) * 2)


def _paint(marks: list[Mark], painter: QPainter) -> None:
    painter.save()
    painter.scale(*[painter.device().width() / A4[0]] * 2)
    paint(painter, marks)
    painter.restore()

"""Pages as a PDF, from which words can be copied as they were written."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPageSize, QPainter, QPainterPath, QPdfWriter

from lectern.engine.lecture.overwriting import MAKER
from lectern.gui.export.page import Drawing
from lectern.gui.export.request import Size

MATHS_LETTER = re.compile("([ℎ\U0001d400-\U0001d7ff])")


def pdf_of(pages: Iterable[Drawing], size: Size) -> bytes:
    # Through memory, because Qt does not report a failed write.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator(MAKER)
    writer.setResolution(144)
    points = QSizeF(*size) / 2
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with _Paper(writer) as paper:
        paper.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, draw in enumerate(pages):
            if number:
                writer.newPage()
            draw(paper)
    return _with_true_codes(bytes(buffer.data().data()))


def joined(parts: list[bytes]) -> bytes:
    """The pages of them all, in one PDF."""
    if len(parts) == 1:
        return parts[0]
    from lectern.engine.files.pdf.document import concatenated  # PDFium is slow to load

    return concatenated(parts)


class _Paper(QPainter):
    """Qt gives no code to a glyph past U+FFFF, where the italic letters of formulas are."""

    def drawText(self, *arguments: Any) -> None:  # type: ignore[override]
        match arguments:
            case QPointF() as at, str(words) if MATHS_LETTER.search(words):
                self._spell(QPointF(at), words)
            case _:
                super().drawText(*arguments)

    def _spell(self, at: QPointF, words: str) -> None:
        """Each such letter is an outline, with the plain letter unseen in its place."""
        metrics = QFontMetricsF(self.font())
        for part in filter(None, MATHS_LETTER.split(words)):
            width = metrics.horizontalAdvance(part)
            if MATHS_LETTER.match(part):
                outline, plain = QPainterPath(), unicodedata.normalize("NFKC", part)
                outline.addText(at, self.font(), part)
                self.fillPath(outline, self.pen().color())
                self.save()
                self.translate(at)
                self.scale(width / metrics.horizontalAdvance(plain), 1)
                self.setPen(Qt.GlobalColor.transparent)
                super().drawText(QPointF(), plain)
                self.restore()
            else:
                super().drawText(at, part)
            at += QPointF(width, 0)


def _with_true_codes(pdf: bytes) -> bytes:
    """Qt names a glyph by its lowest code: a space as a tab, and 高 as a look-alike radical."""

    def ideograph(code: re.Match[bytes]) -> bytes:
        return b"<%04X>" % ord(unicodedata.normalize("NFKC", chr(int(code[1], 16))))

    def mended(character_map: re.Match[bytes]) -> bytes:
        # A line gives the numbers of glyphs, and then one code or a list of them in brackets.
        spaced = re.sub(rb"<0009>(?=[^[\n]*\]|\n)", b"<0020>", character_map[0])
        return re.sub(rb"<(2[EF][0-9A-F]{2})>", ideograph, spaced)

    return re.sub(rb"(?s)begincmap.*?endcmap", mended, pdf)

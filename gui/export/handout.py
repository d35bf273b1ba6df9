"""The handout: a numbered page for each scene."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from lectern.engine.core.slide import Derivation
from lectern.engine.lecture.handout import final_pages, without_overlays
from lectern.engine.lecture.pages import Page, Pages
from lectern.engine.progress import checkpoint
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import paint
from lectern.gui.export.batches import draw_batches
from lectern.gui.export.page import LAID_OUT_AT, Drawing, PagePainter, inked_size
from lectern.gui.export.pdf import joined, pdf_of
from lectern.gui.slide.derivation import rows_of

FOOTER = 0.04  # of the page's height, for its number
AROUND_LINES = 63  # pixels of the derivation's card: its title and its margin
SHRINKINGS = [1.05**times for times in range(30)]  # tried on the type until every line fits


def write_handout(pages: Pages, painter: PagePainter, path: Path) -> None:
    pages = replace(pages, scenes=without_overlays(pages.scenes))
    path.write_bytes(joined(draw_batches(_as_pdf, pages, painter, [2] * len(pages.scenes))))


def _as_pdf(batch: Pages, painter: PagePainter, first: int) -> bytes:
    def drawings() -> Iterator[Drawing]:
        for number, scene in enumerate(batch.scenes, first):
            checkpoint("Exporting", (number - first) / len(batch.scenes))
            final = final_pages(scene, batch.cache)
            pages = [each for page in final for each in _with_whole_derivation(painter, page)]
            for turn, page in enumerate(pages, 1):
                label = f"{number} ({turn} of {len(pages)})" if pages[1:] else str(number)
                yield partial(_draw, painter, page, label)

    return pdf_of(drawings(), painter.size)


def _shows_every_line(painter: PagePainter, page: Page, size: QSizeF) -> bool:
    if not (page.frame and (lines := page.frame.live.caption.lines)):
        return True
    needed = sum(row.height for row in rows_of(lines)) + AROUND_LINES
    cards, panels = painter.lay_out(page, QRectF(QPointF(), size)), page.frame.live.panels
    derivations = (card for card in cards if isinstance(panels[card.index].picture, Derivation))
    return all(card.area.height() >= needed for card in derivations)


def _with_whole_derivation(painter: PagePainter, page: Page) -> list[Page]:
    """An inked page cannot shrink its type. If that cuts its derivation, a clean copy follows."""
    if page.scene and page.ink and not _shows_every_line(painter, page, inked_size(page)):
        return [page, replace(page, scene=replace(page.scene, ink=()))]
    return [page]


def _draw(painter: PagePainter, page: Page, label: str, paper: QPainter) -> None:
    whole, theme = QRectF(paper.window()), painter.theme
    foot = whole.height() * FOOTER
    paper.fillRect(whole, theme.back)
    fitting = (n for n in SHRINKINGS if _shows_every_line(painter, page, QSizeF(*LAID_OUT_AT) * n))
    smaller = next(fitting, SHRINKINGS[-1])
    painter.paint(paper, page, whole.adjusted(0, 0, 0, -foot), smaller)
    canvas, x, y = Canvas(theme), whole.right() - foot * 0.6, whole.bottom() - foot * 0.6
    canvas.text(x, y, label, theme.muted, round(foot * 0.62), "right", bold=True)
    paint(paper, canvas.marks)

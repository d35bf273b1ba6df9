"""One slide as a PNG, and all of them as a PDF."""

from functools import partial
from pathlib import Path

from PIL import PngImagePlugin

from lectern.engine.lecture.overwriting import MAKER
from lectern.engine.lecture.pages import Pages
from lectern.gui.export.batches import draw_batches
from lectern.gui.export.page import PagePainter
from lectern.gui.export.pdf import joined, pdf_of
from lectern.gui.export.request import MOST_PAGES

PAGES_OF_A_PLAY = 6


def write_png(pages: Pages, painter: PagePainter, path: Path) -> None:
    words = PngImagePlugin.PngInfo()
    words.add_text("Software", MAKER)
    with path.open("wb") as file:
        painter.image(pages.last()).save(file, "PNG", pnginfo=words)


def write_pdf(pages: Pages, painter: PagePainter, path: Path) -> None:
    lengths = pages.lengths(PAGES_OF_A_PLAY, MOST_PAGES)
    path.write_bytes(joined(draw_batches(_as_pdf, pages, painter, lengths)))


def _as_pdf(pages: Pages, painter: PagePainter, _: int) -> bytes:
    drawn = (partial(painter.paint, page=page) for page in pages.all(PAGES_OF_A_PLAY))
    return pdf_of(drawn, painter.size)

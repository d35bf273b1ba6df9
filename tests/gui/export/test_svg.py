from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from lectern.gui.export.dialog import ExportDialog
from lectern.main import main
from tests.gui.driver import as_array

pytestmark = pytest.mark.usefixtures("prepared")


def export(*words):
    assert main(["export", *map(str, words)]) == 0


@pytest.mark.parametrize("words", [("em", "--iterations", 1), ("network", "--panel", 2)])
def test_an_svg_looks_like_the_png_with_no_font_and_keeps_its_text(tmp_path, words):
    for name in ("a.svg", "a.png"):
        export(*words, "--iterations", 1, "--size", "1200x800", "--out", tmp_path / name)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {each.get("fill-opacity") for each in root.iterfind(".//{*}text")} == {"0"}
    image = QImage(1200, 800, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(tmp_path / "a.svg")).render(painter)
    assert (abs(as_array(image) - Image.open(tmp_path / "a.png")).max(axis=2) > 120).mean() < 0.004


def test_the_window_exports_a_panel_and_a_page(app, answers, monkeypatch, tmp_path):
    app.open("em")
    monkeypatch.setattr(ExportDialog, "exec", lambda self: self.part.setCurrentIndex(2) or True)
    answers.files += [tmp_path / "a.svg", tmp_path / "a.html"]
    app.menu("File", "Export", "Drawing (SVG)…")
    words = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert [card.name in words for card in app.view.slide.cards[:2]] == [False, True]
    monkeypatch.setattr(ExportDialog, "exec", lambda self: True)
    app.menu("File", "Export", "Page for students (HTML)…")
    assert (tmp_path / "a.html").read_text("utf-8").count('class="caption"') == 11

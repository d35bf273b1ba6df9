import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.gui.export.dialog import ExportDialog
from lectern.main import main
from tests.engine.lecture.scenes import rewritten, stage_of
from tests.gui.driver import as_array

pytestmark = pytest.mark.usefixtures("prepared")
FOUR_PANELS = """
from dataclasses import make_dataclass
from lectern.api import Lesson

State = make_dataclass("State", [("n", int)], frozen=True)

class Four(Lesson):
    def start(self):
        return State(0)

    def step(self, state):
        return state

    def draw(self, state, slide):
        for title in ("First", "Second", "Third", "Fourth"):
            slide.plot(title, x=(0, 1), y=(0, 1))
"""


def export(*words):
    assert main(["export", *map(str, words)]) == 0


def squeezed(words):
    return "".join(words.split())


def test_a_png_is_the_last_step_at_any_size(tmp_path):
    for iterations in (0, 1):
        export(
            "em",
            "--iterations",
            iterations,
            "--size",
            "1001x777",
            "--out",
            tmp_path / f"{iterations}.png",
        )
    start, later = (np.array(Image.open(tmp_path / f"{n}.png")) for n in (0, 1))
    assert start.shape == (777, 1001, 3)
    assert (start != later).any(axis=2).mean() > 0.02


def test_a_pdf_has_a_vector_page_for_each_step_with_its_caption_as_text(tmp_path):
    export("em", "--iterations", 2, "--out", tmp_path / "em.pdf")
    pages = PdfReader(tmp_path / "em.pdf").pages
    stage = stage_of("em", "steps")
    assert len(pages) == 5
    for position, page in enumerate(pages):
        caption = frame_of(stage.seek(position)).caption
        assert squeezed(caption.title + caption.sentence) in squeezed(page.extract_text())
        assert not page.images


def test_the_last_of_five_panels_in_a_comparison_is_exported_alone(tmp_path):
    (tmp_path / "four.py").write_text(FOUR_PANELS)
    block = '```lectern\nlesson = "four.py"\nsteps = 0\n[versus]\nseed = 1\n```'
    (tmp_path / "a.md").write_text(f"# Versus\n\n{block}")
    export(tmp_path / "a.md", "--trust", "--panel", 5, "--out", tmp_path / "a.pdf")
    words = PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert ("Third" in words, "Fourth" in words) == (False, True)


def test_a_gif_has_the_start_and_every_step(tmp_path):
    export("palette", "--iterations", 2, "--out", tmp_path / "palette.gif")
    with Image.open(tmp_path / "palette.gif") as gif:
        assert (gif.n_frames, gif.size) == (5, (960, 540))
        assert gif.info["duration"] >= 200


def test_a_video_is_made_at_an_odd_size_too(tmp_path):
    export("em", "--iterations", 1, "--size", "321x181", "--out", tmp_path / "em.mp4")
    frames = imageio_ffmpeg.read_frames(str(tmp_path / "em.mp4"))
    assert next(frames)["size"] == (322, 182)
    assert len(set(frames)) > 10


def test_the_window_exports_a_lecture_with_the_users_text_as_text(
    app, answers, tmp_path, monkeypatch
):
    table = tmp_path / "odd.csv"
    rows = np.random.default_rng(0).normal(size=(40, 2))
    table.write_text("<b>x,$\\frac{\n" + "".join(f"{x},{y}\n" for x, y in rows))
    app.open("em")
    app.open_file(table)
    app.press("Scenes")
    app.press("Add scene")
    app.type(app.window.scenes.form.title, "=1+1 <i>&amp;")
    monkeypatch.setattr(ExportDialog, "exec", lambda self: self.what.setCurrentIndex(2) or True)
    answers.files.append(tmp_path / "talk")
    app.menu("File", "Export", "Slides (PDF)…")
    pages = PdfReader(tmp_path / "talk.pdf").pages
    assert len(pages) == app.window.lecture.status.scene.recording.steps + 1
    for words in ("=1+1<i>&amp;", "<b>x", "$\\frac{"):
        assert words in squeezed(pages[-1].extract_text())


def test_a_panel_is_copied_at_twice_its_size(app):
    app.key("C", modifier=Qt.KeyboardModifier.ControlModifier)
    copied = as_array(QApplication.clipboard().image())
    QApplication.clipboard().clear()
    assert copied.shape[1] == round(2 * app.view.slide.cards[0].area.width())
    orange = list(bytes.fromhex(app.view.theme.on_map("#E69F00")[1:]))
    assert (abs(copied - orange).max(axis=2) < 10).sum() > 20_000


def test_a_curves_numbers_are_saved(app, answers, tmp_path):
    app.key("PageDown", 3)
    answers.files.append(tmp_path / "cost")
    app.menu("File", "Save a panel's numbers", "Every step…")
    with (tmp_path / "cost.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert tuple(header) == app.run.history.names
    assert [float(row[1]) for row in rows] == app.run.history.rows[:, 1].tolist()


def test_chinese_is_copied_from_a_pdf_as_it_was_written(tmp_path):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("this system has no Chinese font")
    rows = np.random.default_rng(0).normal(size=(40, 2))
    table = tmp_path / "people.csv"
    table.write_text("身高,体重\n" + "".join(f"{x},{y}\n" for x, y in rows), "utf-8")
    export("em", "--data", table, "--iterations", 0, "--out", tmp_path / "em.pdf")
    assert "身高" in squeezed(PdfReader(tmp_path / "em.pdf", strict=True).pages[0].extract_text())


def test_a_formulas_letters_and_a_sentences_spaces_are_copied_from_a_pdf(tmp_path):
    export("em", "--iterations", 1, "--out", tmp_path / "em.pdf")
    export("network", "--lesson", "backprop", "--key", "--out", tmp_path / "key.pdf")
    for name, page, formula, sentence in (
        ("em.pdf", 2, "∑w₁(x−μ₁)(x−μ₁)ᵀ", "Each component is refitted"),
        ("key.pdf", 0, "δ⁽³⁾=h−y", "The forward pass is done"),
    ):
        words = PdfReader(tmp_path / name, strict=True).pages[page].extract_text()
        assert formula in squeezed(words)
        assert sentence in words
        assert words.replace("\n", "").isprintable()


def test_no_handout_replaces_a_file_that_was_opened(app, answers, tmp_path):
    table = Path(shutil.copy(ASSETS / "tables" / "penguins.csv", tmp_path))
    (tmp_path / "link.csv").hardlink_to(table)
    app.window.opener.open(table, at_launch=True)
    app.settle()
    answers.files += [table, tmp_path / "link.csv"]
    for _ in range(2):
        app.menu("File", "Save a panel's numbers", "Every step…")
        assert "a file that you opened" in app.message
    assert table.read_bytes() == (ASSETS / "tables" / "penguins.csv").read_bytes()


def test_a_scene_that_cannot_be_rebuilt_is_a_page_that_says_why(tmp_path):
    export("em", "--iterations", 1, "--out", tmp_path / "em.lectern")

    def spoil(index):
        index["scenes"].insert(0, {"kind": "hologram", "title": "Later"})

    export(rewritten(tmp_path / "em.lectern", spoil), "--out", tmp_path / "em.pdf")
    first, *others = PdfReader(tmp_path / "em.pdf").pages
    assert ("doesnotknow" in squeezed(first.extract_text()), len(others)) == (True, 3)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal that can be handled")
def test_a_terminated_export_leaves_nothing(tmp_path):
    command = [sys.executable, str(ASSETS.parent / "main.py"), "export", "em", "--iterations"]
    with subprocess.Popen([*command, "500", "--out", tmp_path / "em.pdf"]) as child:
        while child.poll() is None and not list(tmp_path.glob(".lectern-*/*")):
            time.sleep(0.01)
        child.terminate()
    assert (child.returncode, list(tmp_path.iterdir())) == (143, [])

"""An export that is given up leaves the old file whole, and nothing beside it."""

import pytest
from PySide6.QtWidgets import QDialog

from lectern.engine.lecture.file import write_lecture
from lectern.engine.lecture.pdf import pdf_scenes
from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from lectern.main import main
from tests.engine.lecture.pdfs import write_pdf
from tests.engine.lecture.scenes import scene_of, stage_of


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def lecture(folder, copies):
    pages, demo = (
        pdf_scenes(write_pdf(folder / "slides.pdf", "A")),
        scene_of(stage_of("em", "steps")),
    )
    write_lecture((*pages, demo) * copies, folder / "talk.lectern")
    return folder / "talk.lectern"


def left_in(folder):
    return [path.read_bytes() for path in folder.iterdir()]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("a.png", ("Export", "Picture (PNG)…")),
        ("a.svg", ("Export", "Drawing (SVG)…")),
        ("a.pdf", ("Export", "Slides (PDF)…")),
        ("a.html", ("Export", "Page for students (HTML)…")),
        ("a.gif", ("Export", "Animation (GIF)…")),
        ("a.mp4", ("Export", "Video (MP4)…")),
        ("a.ipynb", ("Export", "Notebook of the lecture…")),
        ("a.pdf", ("Export", "Worksheet…")),
        ("a.pdf", ("Export", "Worksheet's key…")),
        ("a.lectern", ("Save a copy for students…",)),
    ],
)
def test_cancel_in_the_window(app, answers, tmp_path, out, monkeypatch, name, path):
    def whole_lecture(dialog):
        dialog.what.setCurrentIndex(dialog.what.count() - 1)
        return QDialog.DialogCode.Accepted

    def under_way():  # one picture has no progress to report
        progress = app.window.exporter.worker.progress
        return progress and (progress[1] > 0 or name in ("a.png", "a.svg"))

    app.window.files.open(lecture(tmp_path, 150))
    app.settle()
    for dialog in (ExportDialog, WorksheetDialog):
        monkeypatch.setattr(dialog, "exec", whole_lecture)
    (out / name).write_bytes(b"old")
    answers.files.append(out / name)
    with monkeypatch.context() as patch:
        patch.setattr(app, "settle", lambda: app.wait(under_way))
        app.menu("File", *path)
    app.wait(app.window.progress.isVisible)
    app.press("Cancel")
    assert left_in(out) == [b"old"]
    assert not (app.window.progress.isVisible() or app.message)


@pytest.mark.usefixtures("prepared")
@pytest.mark.parametrize(
    "words",
    ["a.png", "a.svg", "a.pdf", "a.html", "a.gif", "a.mp4", "a.ipynb", "a.lectern", "a.pdf --key"],
)
def test_ctrl_c_as_late_as_it_can_be_noticed(tmp_path, out, monkeypatch, words):
    def watcher(*_):
        checkpoints.append(None)
        if len(checkpoints) == last:
            raise KeyboardInterrupt

    monkeypatch.setattr("lectern.main._progress_printer", lambda: watcher)
    name, *options = words.split()
    command = ["export", str(lecture(tmp_path, 1)), "--out", str(out / name)]
    command += options or ["--size=320x180"]
    checkpoints, last = [], 0
    assert main(command) == 0
    (out / name).write_bytes(b"old")
    checkpoints, last = [], len(checkpoints)
    assert main(command) == 130
    assert left_in(out) == [b"old"]

"""No reload, crash or export loses the lecturer's work, and hidden scenes stay hidden."""

import shutil

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.gui.lecture.file_watcher import SLOW_SAVE_MS
from tests.engine.lecture.pdfs import write_pdf
from tests.gui.lecture.steps import CONTROL, listed, note, titles

TEXT = "## A\napples\n## B\nbooks\n## C\ncoins\n"


@pytest.fixture
def talk(app, tmp_path):
    (path := tmp_path / "talk.md").write_text(TEXT)
    app.window.opener.open(path)
    app.settle()
    app.key("BracketRight")
    return path


def chosen(app):
    return app.window.lecture.status.scene


def test_an_empty_file_is_not_followed(app, talk):
    note(app, "mine")
    talk.write_text("")
    QTest.qWait(SLOW_SAVE_MS + 200)
    assert titles(app) == [*"ABC"] and not app.message
    talk.write_text(TEXT + "## D")
    app.wait(lambda: titles(app) == [*"ABCD"])
    assert (chosen(app).title, chosen(app).notes) == ("B", "mine")


def test_a_note_that_is_being_typed_outlasts_its_slide(app, talk):
    notes = app.window.scenes.form.notes
    notes.setFocus()
    QTest.keyClicks(notes, "half a tho")
    talk.write_text("## A\napples\n## C\ncoins\n")
    app.wait(lambda: app.message)
    assert app.message == "Gone from the file, and kept hidden with your changes: scene 2 “B”."
    assert (app.window.lecture.scenes[1].notes, chosen(app).title) == ("half a tho", "C")
    assert notes.hasFocus()


def test_after_a_crash_the_markdown_has_its_work_and_is_followed(app, relaunch, talk, tmp_path):
    note(app, "mine")
    (copy,) = (tmp_path / "home" / "recovery").glob("*.lectern")
    shutil.copy(copy, copy.with_stem("crashed"))
    talk.write_text("## First\n" + TEXT)
    again = relaunch()
    again.window.opener.open(talk)
    again.wait(lambda: titles(again) == ["First", *"ABC"])
    talk.write_text("## Other\nwords\n## First\n" + TEXT)
    again.wait(lambda: len(titles(again)) == 5)
    assert [scene.notes for scene in again.window.lecture.scenes] == ["", "", "", "mine", ""]
    assert again.window.windowTitle() == "talk (unsaved) – Lectern"


def test_a_scene_is_hidden_and_shown_in_the_list(app, talk):
    scenes = app.window.scenes
    app._tick(scenes.form.hidden, True)
    assert listed(app) == ["1. A", "2. Hidden: B", "3. C"]
    app.key("F5", modifier=CONTROL)
    assert chosen(app).title == "C"
    app.key("PageUp")
    podium = app.window.presentation.podium
    app.wait(lambda: podium.preview.coming and podium.preview.coming.scene.title == "C")
    assert (chosen(app).title, podium.coming.text()) == ("A", "Next: scene 3 of 3")
    app.menu("Lecture", "Stop presenting")
    app.press("Undo")
    assert not scenes.form.hidden.isChecked() and listed(app)[1] == "2. B"


def test_a_reopened_lectures_pdf_is_neither_suggested_nor_replaced(app, tmp_path, monkeypatch):
    def pick(_parent, _what, suggestion, _filter):
        suggested.append(suggestion)
        return picks.pop() or suggestion, ""

    content = write_pdf(pdf := tmp_path / "talk.pdf", "A").read_bytes()
    write_lecture(read_lecture(pdf).scenes, tmp_path / "talk.lectern")
    app.window.opener.open(tmp_path / "talk.lectern")
    app.settle()
    suggested, picks = [], [str(pdf), "", ""]
    monkeypatch.setattr("lectern.gui.export.dialog.ExportDialog.exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", pick)
    for _ in range(3):
        assert not app.message
        app.menu("File", "Export", "Slides (PDF)…")
    assert suggested == [str(tmp_path / "talk-export.pdf")] * 3
    assert app.message == "talk.pdf is the lecture's own PDF. Use another name."
    assert pdf.read_bytes() == content and (tmp_path / "talk-export.pdf").exists()

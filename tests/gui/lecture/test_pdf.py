import io
import json
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.annotations import FreeText
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.pdf import PdfPage, pdf_scenes
from lectern.gui.lecture.notes_dialog import NotesDialog
from lectern.main import main
from tests.engine.lecture.pdfs import slide, two_high, write_pdf, writer_of
from tests.gui.driver import as_array
from tests.gui.lecture.steps import CONTROL, SECRET, class_sees

BLUE = 51, 51, 178


def names(app):
    return [scene.name for scene in app.window.lecture.scenes]


def drop(app, path):
    app.window.opener.open(path)
    app.settle()
    app.settle()


def has(pixels, colour):
    return bool((abs(np.asarray(pixels, int)[..., :3] - colour).max(axis=2) < 8).any())


@pytest.fixture
def talk(app, tmp_path):
    drop(app, write_pdf(tmp_path / "talk.pdf", slide("A", SECRET), "B", "C"))
    app.window.banner.hide()
    return tmp_path / "talk.pdf"


def test_the_class_sees_a_page_pixel_for_pixel_and_only_the_lecturer_its_notes(app, talk):
    assert app.window.windowTitle() == "talk – Lectern"
    app.key("F5", modifier=CONTROL)
    app.settle()
    mirror = app.window.presentation.class_screen.mirror
    assert not has(as_array(class_sees(app)), (255, 0, 0))
    assert app.window.presentation.podium.notes.text == SECRET
    for surface in (mirror, app.view):
        seen = as_array(surface.grab().toImage())
        page = app.window.lecture.scenes[0].content.pixels(seen.shape[1::-1])[..., 2::-1]
        top, left = np.argwhere((seen == page[0, 0]).all(axis=2))[0]
        assert np.array_equal(seen[top:, left:][: len(page), : page.shape[1]], page)


def test_the_next_page_is_ready_and_a_slow_one_holds_nothing_up(app, talk, monkeypatch):
    drawn, pixels = threading.Event(), PdfPage.pixels
    monkeypatch.setattr(PdfPage, "pixels", lambda *a: drawn.wait(30) and pixels(*a))
    monkeypatch.setattr(app.window, "links", (app.window.engine,))
    app.key("BracketRight")
    assert has(app.pixels(), BLUE)
    app.window.resize(1500, 900)
    app.key("BracketRight")
    assert has(app.pixels(), BLUE), "at the size that it has"
    drawn.set()
    monkeypatch.undo()
    app.settle()


def test_a_pdf_is_added_and_replaced_and_each_is_one_undo(app, answers, talk, tmp_path):
    answers.choices.append("Add its pages")
    drop(app, write_pdf(tmp_path / "more.pdf", "D", "E"))
    before = app.window.lecture.scenes
    assert names(app) == ["Mixtures", "Convergence", "Summary", "Expectation", "Maximisation"]
    answers.choices.append("Replace the PDF")
    drop(app, write_pdf(talk, "X", slide("A", SECRET), "C"))
    assert names(app) == ["Jensen", "Mixtures", "Convergence", "Summary", "Maximisation"]
    assert app.window.banner.words.text() == "Replaced the PDF: 1 page added, 1 removed."
    talk.write_bytes(b"%PDF-1.4 and no more")
    answers.files.append(talk)
    app.menu("Lecture", "Replace the PDF…")
    assert "talk.pdf is damaged" in app.message
    app.key("Z", modifier=CONTROL)
    assert app.window.lecture.scenes == before


@pytest.fixture
def asked(app, monkeypatch):
    """The buttons to press in the coming questions about notes, and what each question showed."""
    record = SimpleNamespace(press=[], pictures=[], scenes=[])

    def answer(dialog):
        dialog.show()
        pictures = (each.pixmap() for each in dialog.findChildren(QLabel))
        record.pictures.append(sum(not each.isNull() for each in pictures))
        record.scenes.append(app.window.lecture.scenes)
        wanted = record.press.pop(0)
        button = next(b for b in dialog.findChildren(QPushButton) if b.text() == wanted)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        app.window.activateWindow()  # as a window manager would

    monkeypatch.setattr(NotesDialog, "exec", answer)
    yield record
    assert not record.press


def test_a_wide_page_can_be_shown_whole(app, talk, asked):
    assert not has(app.pixels(), (255, 0, 0))
    asked.press.append("There are no notes")
    app.menu("Lecture", "Where the PDF's notes are…")
    assert has(app.pixels(), (255, 0, 0))
    app.key("Z", modifier=CONTROL)
    assert not has(app.pixels(), (255, 0, 0))


@pytest.fixture
def tall(tmp_path):
    return write_pdf(tmp_path / "tall.pdf", two_high(SECRET, "Slope"))


def notes_of_slope(app):
    return [scene.notes for scene in app.window.lecture.scenes if scene.name == "Slope"]


def test_in_doubt_it_asks_once_before_anything_is_shown(app, asked, tall, relaunch):
    asked.press += "Cancel", "Notes are at the top"
    drop(app, tall)
    assert (app.window.lecture.scenes, app.message) == ((), "")
    drop(app, tall)
    assert notes_of_slope(app) == [SECRET]
    assert (asked.pictures, asked.scenes) == ([5, 5], [(), ()])
    drop(later := relaunch(), tall)
    assert notes_of_slope(later) == [SECRET]


@pytest.mark.parametrize("command", ["Add a PDF's pages…", "Replace the PDF…"])
def test_it_asks_about_a_pdf_that_joins_the_lecture(app, answers, asked, talk, tall, command):
    answers.files.append(tall)
    asked.press.append("Notes are at the top")
    app.menu("Lecture", command)
    assert notes_of_slope(app)[0].startswith(SECRET)


def test_it_asks_once_about_a_pdf_that_markdown_comes_to_name(app, asked, tall, tmp_path):
    (text := tmp_path / "talk.md").write_text("## One\n")
    drop(app, text)
    asked.press.append("Notes are at the top")
    text.write_text("## One\n\n---\n\n![](tall.pdf)\n")
    app.wait(lambda: notes_of_slope(app) == [SECRET])
    write_pdf(tall, two_high(SECRET, "Slope"), two_high("Second", "Slope"))
    app.wait(lambda: notes_of_slope(app) == [SECRET, "Second"])


def test_the_question_is_not_put_on_a_screen_that_the_class_sees(app, answers, asked, talk, tall):
    app.key("F5")
    answers.choices.append("Add its pages")
    answers.files.append(tall)
    app.key("O", modifier=CONTROL)
    app.wait(lambda: app.message)
    assert "Stop presenting" in app.message
    assert not notes_of_slope(app)


def test_no_export_replaces_the_pdf(app, answers, talk, monkeypatch):
    content = talk.read_bytes()
    monkeypatch.setattr("lectern.gui.export.dialog.ExportDialog.exec", lambda _: 1)
    answers.files.append(talk)
    app.menu("File", "Export", "Slides (PDF)…")
    assert "a file that you opened" in app.message
    assert talk.read_bytes() == content


@pytest.fixture
def private(tmp_path):
    """A lecture whose PDF has the secret in every place but on the slides."""
    hidden = f"BT /F 9 Tf 2000 2000 Td ({SECRET}) Tj ET 1 g BT /F 40 Tf 400 270 Td ({SECRET}) Tj ET"
    writer = writer_of(slide("A", SECRET), slide("B", extra=hidden), SECRET)
    writer.add_metadata({"/Author": SECRET})
    writer.add_attachment(f"{SECRET}.txt", SECRET.encode())
    writer.add_annotation(1, FreeText(text=SECRET, rect=(9, 9, 99, 99), background_color="ff0000"))
    writer.write(tmp_path / "private.pdf")
    write_lecture(pdf_scenes(tmp_path / "private.pdf")[:2], tmp_path / "private.lectern")
    return tmp_path / "private.lectern"


def assert_clean(pdf):
    reader = PdfReader(io.BytesIO(pdf))
    objects = (reader.get_object(number) for table in reader.xref.values() for number in table)
    streams = [each.get_data() for each in objects if hasattr(each, "get_data")]
    assert not any(SECRET.encode() in each for each in (pdf, *streams))
    for page in reader.pages:
        assert SECRET not in page.extract_text()
        (picture,) = (each.image.convert("RGB") for each in page.images)
        assert has(picture, BLUE)
        assert not has(picture, (255, 0, 0))


def test_the_students_copy_holds_only_what_the_class_sees(app, answers, private, tmp_path):
    drop(app, private)
    answers.files.append(tmp_path / "menu.lectern")
    app.menu("File", "Save a copy for students…")
    assert main(["export", str(private), "--out", str(tmp_path / "command.lectern")]) == 0
    for copy in (tmp_path / "menu.lectern", tmp_path / "command.lectern"):
        assert [scene.name for scene in read_lecture(copy).scenes] == ["Mixtures", "Expectation"]
        with ZipFile(copy) as archive:
            assert SECRET.encode() not in archive.read("lecture.json")
            pdfs = [archive.read(name) for name in archive.namelist() if name != "lecture.json"]
        assert len(pdfs) == 2
        for pdf in pdfs:
            assert_clean(pdf)


def test_exports_show_the_pages_and_a_handout_keeps_their_words(prepared, private, tmp_path):
    for suffix in ("pdf", "png", "gif", "svg", "html"):
        assert main(["export", str(private), "--out", str(tmp_path / f"out.{suffix}")]) == 0
    assert_clean((tmp_path / "out.pdf").read_bytes())
    for suffix in ("svg", "html"):
        written = (tmp_path / f"out.{suffix}").read_text("utf-8")
        assert "Bayes rule" in written
        assert SECRET not in written
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as handout:
        assert "several hidden sources" in handout[0].get_textpage().get_text_bounded()
    for suffix in ("png", "gif"):
        picture = Image.open(tmp_path / f"out.{suffix}").convert("RGB")
        assert has(picture, BLUE)
        assert not has(picture, (255, 0, 0))


def test_run_lists_a_pdfs_pages(tmp_path, capsys):
    assert main(["run", str(write_pdf(tmp_path / "a.pdf", "A", slide("B", SECRET)))]) == 0
    scenes = json.loads(capsys.readouterr().out)["scenes"]
    assert [(s["page"], s["notes"]) for s in scenes] == [(1, ""), (2, SECRET)]


def test_a_page_whose_pdf_is_damaged_says_so(app, tmp_path):
    (scene,) = pdf_scenes(write_pdf(tmp_path / "a.pdf", "A"))
    page = replace(scene.content, document=replace(scene.content.document, content=b"spoilt"))
    write_lecture((replace(scene, content=page),), tmp_path / "a.lectern")
    drop(app, tmp_path / "a.lectern")
    app.window.banner.hide()
    assert app.count(app.view.theme.ink) > 500
    assert not has(app.pixels(), BLUE)


def test_a_saved_lecture_of_pages_still_opens(app):
    drop(app, Path(__file__).parents[2] / "fixtures" / "format2" / "pages" / "talk.lectern")
    assert names(app) == ["Mixtures", "Expectation"]
    assert app.window.lecture.scenes[0].notes == "Ask first"
    assert has(app.pixels(), BLUE)
    assert not has(app.pixels(), (255, 0, 0))

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lectern.engine.lecture.file import read_lecture
from lectern.engine.progress import checkpoint
from lectern.gui.lecture.pen import COLOURS
from lectern.main import main
from tests.engine.lessons import essence
from tests.gui.driver import LEFT, PLAIN
from tests.gui.lecture.steps import CONTROL, place, prepare_three

START, END = QPointF(300, 300), QPointF(700, 500)


@pytest.fixture
def inked(app):
    prepare_three(app)
    app.key("F5")
    app.menu("Pen", "Blue pen")
    app.drag(START, END)
    return app


def shows_ink(app):
    wanted = list(bytes.fromhex(COLOURS["Blue"][1:]))
    return abs(app.colour_at((START + END) / 2) - wanted).max() < 10


def test_ink_stays_with_its_step(inked):
    assert shows_ink(inked)
    for key, times, shown in [("PageDown", 1, 0), ("PageDown", 2, 0), ("PageUp", 3, 1)]:
        inked.key(key, times)
        assert shows_ink(inked) == shown


def test_the_eraser_takes_a_stroke_that_it_touches_and_undo_brings_it_back(inked):
    inked.key("E")
    inked.click(QPointF(700, 300))
    assert shows_ink(inked)
    inked.click(START + (END - START) * 0.1)
    assert not shows_ink(inked)
    inked.key("Z", modifier=CONTROL)
    assert shows_ink(inked)
    inked.key("Z", modifier=CONTROL)
    assert not shows_ink(inked)
    inked.key("Y", modifier=CONTROL)
    assert shows_ink(inked)


def test_drawing_moves_no_handle_and_needs_no_lecture(app):
    app.open("em")
    before = essence(app.frame)
    app.menu("Pen", "Blue pen")
    app.drag(START, END)
    assert (shows_ink(app), essence(app.frame)) == (True, before)
    app.open("fisher")
    assert not shows_ink(app)


def test_the_board_is_blank_keeps_its_ink_and_a_press_only_leaves_it(inked):
    inked.key("W")
    assert len(np.unique(inked.pixels().reshape(-1, 3), axis=0)) == 1
    inked.drag(END, START)
    inked.key("PageDown")
    assert (place(inked), inked.window.presentation.pen.board) == ((0, 0), False)
    inked.key("W")
    assert shows_ink(inked)


def test_ink_is_saved_and_goes_into_the_handout_unless_refused(inked, answers, tmp_path):
    inked.key("W")
    inked.drag(END, START)
    answers.files.append(path := tmp_path / "inked.lectern")
    inked.key("S", modifier=CONTROL)
    assert read_lecture(path).scenes[0].ink == inked.window.lecture.scenes[0].ink != ()

    def export(name, *words):
        assert main(["export", str(path), "--out", str(tmp_path / name), *words]) == 0
        return tmp_path / name

    def blue_in_first_picture(gif):
        wanted = list(bytes.fromhex(COLOURS["Blue"][1:]))
        return (abs(np.array(Image.open(gif).convert("RGB"), int) - wanted).max(axis=2) < 45).sum()

    assert len(PdfReader(export("a.pdf")).pages) == 10
    assert len(PdfReader(export("b.pdf", "--no-ink")).pages) == 9
    clean = blue_in_first_picture(export("b.gif", "--no-ink"))
    assert blue_in_first_picture(export("a.gif")) > clean + 100


def test_update_and_add_take_the_ink_that_is_on_screen_and_no_other(inked):
    def strokes():
        return [len(scene.ink) for scene in inked.window.lecture.scenes]

    inked.key("Escape", 2)
    inked.press("Update")
    assert inked.view.ink
    inked.open("network")
    inked.press("Update")
    assert (bool(inked.view.ink), strokes()) == (False, [0, 0, 0])
    inked.open("fisher")
    inked.key("P")
    inked.drag(START, END)
    inked.key("BracketRight", 2)
    inked.press("Add scene")
    assert (bool(inked.view.ink), strokes()) == (False, [0, 0, 0, 0])
    inked.key("BracketLeft", 2)
    inked.open("fisher")
    inked.press("Update")
    assert (bool(inked.view.ink), strokes()) == (True, [0, 1, 0, 0])


def test_the_recovery_copy_of_a_stroke_puts_no_progress_bar_before_the_class(inked, monkeypatch):
    shown, saver = [], inked.window.saver.worker

    def keep(*_):
        checkpoint("Computing the steps", 0.5)
        shown.append(saver.progress)

    monkeypatch.setattr("lectern.engine.core.worker.PATIENCE", -1)
    monkeypatch.setattr("lectern.gui.lecture.recovery.RecoveryCopy.keep", keep)
    inked.drag(END, START)
    assert shown == [None]


def test_ink_on_a_lesson_outlasts_a_new_lecture(app):
    app.menu("Pen", "Blue pen")
    app.drag(START, END)
    app.menu("File", "New lecture")
    assert shows_ink(app)


def test_a_written_lecture_keeps_its_ink_through_a_reload_and_asks_before_it_goes(
    app, answers, tmp_path
):
    (path := tmp_path / "talk.md").write_text("## One\n")
    app.window.opener.open(path)
    app.settle()
    app.menu("Pen", "Blue pen")
    app.drag(START, END)
    path.write_text("## Nought\n\n## One\n\nand more\n")
    app.wait(lambda: len(app.window.lecture.scenes) == 2)
    app.settle()
    answers.choices.append("Cancel")
    app.menu("File", "New lecture")
    assert shows_ink(app)


def test_going_to_another_scene_or_tab_leaves_the_board(inked):
    for key, held in (("BracketRight", PLAIN), ("1", CONTROL)):
        inked.key("W")
        assert inked.view.still
        inked.key(key, modifier=held)
        assert not inked.view.still


def test_a_stroke_ends_though_its_release_never_comes(inked):
    QTest.mousePress(inked.view, LEFT, pos=QPoint(50, 50))
    at, none = QPointF(90, 90), Qt.MouseButton.NoButton
    QApplication.sendEvent(
        inked.view, QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN)
    )
    inked.settle()
    drawn = inked.window.lecture.scenes[0].ink
    QTest.mouseRelease(inked.view, LEFT)
    assert (len(drawn), len(drawn[-1].points)) == (2, 2)

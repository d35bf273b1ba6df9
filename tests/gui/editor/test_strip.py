import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.engine.lecture.pdfs import with_overlays
from tests.gui.driver import LEFT, PLAIN
from tests.gui.lecture.steps import CONTROL, SECRET, click_scene, listed, titles

SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier


def order(app):
    return "".join(titles(app))


def selected(app):
    return sorted(index.row() for index in app.window.scenes.list.selectedIndexes())


def context_menu(app):
    view = app.window.scenes.list.viewport()
    at = QPoint(20, 20)
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    menu = QApplication.activePopupWidget()
    menu.hide()
    app.window.activateWindow()
    return {action.text(): action for action in menu.actions() if action.text()}


def drop(view, at):
    event = QDropEvent(QPointF(at), Qt.DropAction.MoveAction, data := QMimeData(), LEFT, PLAIN)
    view.dropEvent(event)
    del data


def test_an_opened_lecture_leaves_the_keyboard_to_the_clicker(talk, tmp_path):
    talk.window.scenes.form.title.setFocus()
    talk.window.opener.open(tmp_path / "talk.md")
    talk.settle()
    for key in ("Return", "Return", "Backspace", "Right", "Space", "B"):
        talk.key(key)
    status = talk.window.lecture.status
    assert (order(talk), status.index, status.unsaved) == ("ABCDE", 1, False)
    assert talk.window.cover.black


def test_arrows_move_and_select_and_the_slide_follows(talk):
    talk.key("Down", 2)
    assert (selected(talk), talk.frame.stage.lab.name) == ([2], "em")
    talk.key("Down", 2, SHIFT)
    assert (selected(talk), talk.window.lecture.status.index) == ([2, 3, 4], 4)
    click_scene(talk, 3, CONTROL)
    click_scene(talk, 0, CONTROL)
    assert selected(talk) == [0, 2, 4]
    talk.key("BracketRight")
    assert selected(talk) == [1]


@pytest.mark.parametrize(
    ("key", "held", "expected", "then_selected"),
    [
        ("Delete", PLAIN, "ADE", [1]),
        ("X", CONTROL, "ADE", [1]),
        ("D", CONTROL, "ABCBCDE", [3, 4]),
        ("Up", ALT, "BCADE", [0, 1]),
        ("Down", ALT, "ADBCE", [2, 3]),
    ],
)
def test_each_action_on_a_selection_is_one_undo(talk, key, held, expected, then_selected):
    before = talk.window.lecture.scenes
    click_scene(talk, 1)
    click_scene(talk, 2, SHIFT)
    talk.key(key, modifier=held)
    assert (order(talk), selected(talk)) == (expected, then_selected)
    talk.key("Z", modifier=CONTROL)
    assert talk.window.lecture.scenes == before
    talk.key("Y", modifier=CONTROL)
    assert order(talk) == expected


def test_f2_goes_to_the_source_and_f6_comes_back(talk):
    talk.key("F2")
    assert talk.window.scenes.editor.text.hasFocus()
    talk.key("F6")
    talk.key("Backspace", modifier=CONTROL)
    assert order(talk) == "BCDE"


def test_a_drop_moves_the_selection_into_the_nearest_gap(talk):
    view = talk.window.scenes.list
    click_scene(talk, 0)
    click_scene(talk, 2, CONTROL)
    drop(view, view.visualRect(view.model().index(3, 0)).bottomLeft() + QPoint(30, -5))
    talk.settle()
    assert (order(talk), selected(talk)) == ("BDACE", [2, 3])
    drop(view, view.viewport().rect().bottomRight())
    talk.settle()
    assert order(talk) == "BDEAC"


def test_the_context_menu_has_every_action(talk):
    click_scene(talk, 1)
    offered = context_menu(talk)
    assert [*offered] == [
        "Cut",
        "Copy",
        "Paste",
        "Delete",
        "Duplicate",
        "Move up",
        "Move down",
        "Hide",
    ]
    offered["Hide"].trigger()
    talk.settle()
    assert listed(talk)[1] == "2. Hidden: B" and "Show" in context_menu(talk)


def test_scenes_are_pasted_into_another_window_and_no_note_is_plain_text(talk, relaunch):
    click_scene(talk, 3)
    talk.key("H", modifier=CONTROL | SHIFT)
    click_scene(talk, 1, SHIFT)
    talk.key("C", modifier=CONTROL)
    assert QGuiApplication.clipboard().text() == "B\nC"
    other = relaunch()
    other.key("V", modifier=CONTROL)
    b, c, d = other.window.lecture.scenes
    assert (b.notes, c.recording.lab, c.recording.steps, d.hidden) == (SECRET, "em", 2, True)
    other.key("Z", modifier=CONTROL)
    assert not other.window.lecture.scenes


def test_a_cut_on_the_heels_of_typing_has_the_words(talk):
    scenes, window = talk.window.scenes, talk.window.windowHandle()
    scenes.form.notes.setFocus()
    QTest.keyClicks(scenes.form.notes, "in haste")
    scenes.list.setFocus()
    QTest.keyClick(window, Qt.Key.Key_X, CONTROL)
    talk.key("V", modifier=CONTROL)
    assert [scene.notes for scene in talk.window.lecture.scenes if scene.title == "A"] == [
        "in haste"
    ]


def test_nothing_rearranges_a_lecture_that_is_being_presented(talk):
    talk.key("C", modifier=CONTROL)
    talk.key("F5")
    for opened in (False, True):
        talk.key("O", int(opened))
        for key, held in (("D", CONTROL), ("X", CONTROL), ("V", CONTROL), ("Delete", PLAIN)):
            talk.key(key, modifier=held)
    assert order(talk) == "ABCDE"


def test_search_narrows_the_strip_and_enter_goes_there(talk):
    talk.key("F", modifier=CONTROL)
    QTest.keyClicks(talk.window.scenes.search, SECRET.lower())
    talk.key("Return")
    assert (listed(talk), talk.window.lecture.status.index) == (["2. B"], 1)
    talk.key("D", modifier=CONTROL)
    assert len(listed(talk)) == 6 and selected(talk) == [2]


def test_a_frame_s_overlays_stand_and_move_together(app, tmp_path):
    app.window.opener.open(with_overlays(tmp_path / "beamer.pdf"))
    app.settle()
    app.settle()
    assert listed(app) == ["1. Mixtures", "2–4. Expectation", "5. Summary"]
    click_scene(app, 1)
    app.key("Right")
    assert (selected(app), app.window.lecture.status.index) == ([1], 2)
    app.press("Add slide")
    assert listed(app)[1:3] == ["2–4. Expectation", "5. New slide"]
    click_scene(app, 1)
    app.key("Up", modifier=ALT)
    assert listed(app)[:2] == ["1–3. Expectation", "4. Mixtures"]
    context_menu(app)["Separate the overlays"].trigger()
    app.settle()
    assert len(listed(app)) == 6

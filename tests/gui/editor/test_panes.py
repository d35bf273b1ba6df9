from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lectern.engine import labs
from lectern.gui.preferences import home
from tests.gui.driver import LEFT, PLAIN
from tests.gui.lecture.steps import CONTROL, click_scene, listed, titles


def test_a_slide_gets_its_source_and_a_demo_its_settings_and_controls_hold_still(talk):
    scenes, sidebar = talk.window.scenes, talk.window.sidebar
    controls = scenes.form.title, scenes.form.hidden, scenes.search

    def look():
        places = [each.mapTo(talk.window, QPoint()) for each in controls]
        return scenes.editor.isVisible(), sidebar.isVisible(), places

    places = look()[2]
    assert look() == (True, False, places)
    click_scene(talk, 2)
    assert look() == (False, True, places)
    click_scene(talk, 1)
    talk.open("network")
    assert look() == (False, True, places)


def test_the_source_is_coloured_and_a_new_theme_is_no_edit(talk):
    click_scene(talk, 3)
    talk.menu("View", "Dark theme")
    line = talk.window.scenes.editor.text.document().findBlockByNumber(2)
    (formula,) = line.layout().formats()
    assert line.text()[formula.start :][: formula.length] == "$x^2$"
    assert formula.format.foreground().color().name().upper() == talk.view.theme.good
    assert not talk.window.lecture.status.unsaved


def test_a_pane_s_size_is_remembered(talk, relaunch):
    strip = talk.window.scenes
    handle, before = strip.parent().handle(1), strip.width()
    QTest.mousePress(handle, LEFT, PLAIN, QPoint(1, 100))
    QTest.mouseMove(handle, QPoint(201, 100))
    QTest.mouseRelease(handle, LEFT, PLAIN, QPoint(1, 100))
    talk.wait((home() / "panes.ini").exists)
    again = relaunch()
    again.press("Scenes")
    assert again.window.scenes.width() == strip.width() > before + 190


def test_a_demo_is_found_in_the_gallery_and_added_as_one_undo(talk):
    talk.window.player.habits = {"notation": "wb"}
    talk.key("D", modifier=CONTROL | Qt.KeyboardModifier.ShiftModifier)
    gallery = QApplication.activeModalWidget()
    every = [lesson.title for lab in labs.TITLES for lesson in labs.lab(lab).lessons]
    assert listed(talk, gallery.list) == every
    QTest.keyClicks(gallery.search, "xnor")
    assert listed(talk, gallery.list) == ["Logic gates"]
    QTest.keyClick(gallery.search, Qt.Key.Key_Return)
    QTest.keyClick(gallery.list, Qt.Key.Key_Return)
    talk.window.activateWindow()
    talk.settle()
    assert listed(talk)[:3] == ["1. A", "2. Logic gates", "3. B"]
    assert (talk.frame.stage.lesson.name, talk.run.settings.notation) == ("gates", "wb")
    assert talk.window.lecture.status.scene.recording.end == talk.frame.stage.demo.steps
    talk.key("Z", modifier=CONTROL)
    assert titles(talk) == [*"ABCDE"]


def test_typing_keeps_the_no_break_spaces_of_a_slide_and_its_notes(talk):
    scenes, words = talk.window.scenes, "Voilà\N{NO-BREAK SPACE}: 5\N{NO-BREAK SPACE}km"
    for area in (scenes.editor.text, scenes.form.notes):
        area.setFocus()
        area.insertPlainText(f"{words}\n")
        talk.view.setFocus()
        talk.settle()
    scene = talk.window.lecture.status.scene
    assert words in scene.still.typed and scene.notes == f"{words}\n"


def test_typing_keeps_the_end_of_a_long_subtitle(talk):
    click_scene(talk, 2)
    identity, long = talk.window.lecture.status.scene.identity, "word " * 60 + "end"
    talk.window.player.amend(lambda model: model.amend(identity, subtitle=long))
    talk.settle()
    (field := talk.window.scenes.form.subtitle).setFocus()
    field.setCursorPosition(0)
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClick(field, Qt.Key.Key_Return)
    talk.settle()
    assert talk.window.lecture.status.scene.subtitle == long[1:]


def test_no_panel_is_copied_from_a_demo_that_has_left_the_screen(talk):
    click_scene(talk, 2)
    click_scene(talk, 3)
    talk.view.setFocus()
    QApplication.clipboard().setText("before")
    talk.key("C", modifier=CONTROL)
    assert QApplication.clipboard().text() == "before"

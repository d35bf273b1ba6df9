from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider
from shiboken6 import isValid

from lectern.engine.core.tab import OpenLesson
from tests.gui.lecture.steps import CONTROL, class_sees, click_scene, listed, titles


def hide(app, row):
    click_scene(app, row)
    app.key("H", modifier=CONTROL | Qt.KeyboardModifier.ShiftModifier)
    click_scene(app, 0)


def test_in_the_editor_it_arranges_by_keys(talk):
    talk.key("O")
    talk.key("Right", 2)
    talk.key("Right", modifier=Qt.KeyboardModifier.ShiftModifier)
    talk.key("Delete")
    talk.key("Return")
    assert (titles(talk), talk.window.lecture.status.scene.title) == (["A", "B", "E"], "E")
    assert talk.window.scenes.list.hasFocus() and talk.window.scenes.overview.isHidden()


def test_the_presenter_looks_and_jumps_without_the_class_seeing(talk):
    hide(talk, 3)
    talk.menu("Lecture", "Present in two windows")
    talk.window.activateWindow()
    before, overview = class_sees(talk), talk.window.scenes.overview
    talk.key("O")
    talk.key("Right", 3)
    assert listed(talk, overview.list)[3] == "4. Hidden: D" and class_sees(talk) == before
    talk.key("Return")
    assert talk.window.lecture.status.index == 3 and overview.isHidden()
    assert class_sees(talk) != before
    talk.key("O")
    click_scene(talk, 0, view=overview.list)
    assert class_sees(talk) == before and overview.isHidden()
    talk.key("O")
    talk.key("Escape")
    assert overview.isHidden() and talk.window.presentation.active


def test_on_one_screen_it_has_no_hidden_scene_and_no_search(talk):
    hide(talk, 3)
    talk.key("F5")
    talk.key("O")
    overview = talk.window.scenes.overview
    assert listed(talk, overview.list) == ["1. A", "2. B", "3. C", "5. E"]
    talk.key("F", modifier=CONTROL)
    assert overview.summary.text() == "4 scenes" and not overview.search.isVisible()
    talk.key("PageDown")
    assert overview.isHidden() and talk.window.lecture.status.index == 0


def test_it_closes_when_the_projector_is_unplugged(talk, monkeypatch):
    screens, screen = talk.window.presentation.screens, talk.window.screen()
    monkeypatch.setattr(screens, "pair", lambda _: (screen, screen))
    talk.key("F5")
    talk.key("O")
    assert talk.window.scenes.overview.search.isVisible()
    monkeypatch.setattr(screens, "pair", lambda _: (screen, None))
    screens.changed.emit()
    assert talk.window.scenes.overview.isHidden()


def test_it_gets_its_keys_while_the_classs_window_has_the_keyboard(talk):
    """As under Wayland, where a window cannot take the keyboard for itself."""
    talk.menu("Lecture", "Present in two windows")
    talk.menu("View", "Overview")
    before, class_screen = class_sees(talk), talk.window.presentation.class_screen
    class_screen.activateWindow()
    talk.wait(class_screen.isActiveWindow)
    for _ in range(3):
        QTest.keyClick(class_screen.windowHandle(), Qt.Key.Key_Right)
    assert class_sees(talk) == before
    QTest.keyClick(class_screen.windowHandle(), Qt.Key.Key_Return)
    talk.settle()
    assert talk.window.lecture.status.index == 3 and talk.window.scenes.overview.isHidden()


def test_while_the_class_may_be_looking_no_tooltip_names_a_hidden_scene(talk):
    hide(talk, 3)
    tile = talk.window.scenes.list.model().index(3)
    assert "<b>D</b>" in tile.data(Qt.ItemDataRole.ToolTipRole)
    talk.key("F5")
    talk.key("Escape")
    assert tile.data(Qt.ItemDataRole.ToolTipRole) is None


def test_it_closes_after_the_control_that_had_the_focus_has_gone(talk):
    app, window = talk, talk.window
    app.open("em", "kmeans")
    (slider := window.sidebar.controls["k"].findChild(QSlider)).setFocus()
    window.scenes.toggle_overview(False)
    window.player.apply(OpenLesson("steps"))
    app.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(slider)
    app.key("Escape")
    assert not window.scenes.overview.isVisible()

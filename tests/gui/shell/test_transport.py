import time

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from lectern.engine.labs import TITLES
from lectern.gui.drawing.theme import DARK, LIGHT
from tests.engine.lessons import essence
from tests.gui.driver import LEFT, PLAIN


def test_the_first_launch_shows_a_picture_ready_to_play(app):
    assert (app.frame.stage.lab.name, app.frame.cursor, app.message) == ("network", 0, "")
    assert app.count(LIGHT.on_map("#E69F00"), card=0) > 5000
    assert app.window.transport.next.text().startswith("Next: ")


@pytest.mark.parametrize("lab", TITLES)
def test_back_and_forward_again_give_the_same_state_and_pixels(app, lab):
    app.open(lab)
    start = app.frame.cursor
    app.key("Right", 3)
    state, pixels = essence(app.frame), app.pixels()
    app.key("PageDown", 2)
    assert app.frame.cursor == start + 5
    assert (app.pixels() != pixels).any()
    app.key("Left")
    app.key("PageUp", 3)
    app.press("Reset")
    assert app.frame.cursor == 0
    app.key("PageDown", start + 3)
    assert essence(app.frame) == state
    assert (app.pixels() == pixels).all()


@pytest.mark.parametrize("lab", TITLES)
def test_a_run_plays_to_its_end_and_says_so(app, lab):
    app.open(lab)
    app.play_to_end()
    assert app.frame.finished
    assert app.run.state.stop
    assert app.window.transport.next.text() == "Finished"
    assert app.count(LIGHT.accent) > 300


def test_a_step_in_mid_motion_lands_on_the_real_state(app):
    app.open("em")
    app.key("PageDown", 4)
    landed = app.pixels()
    app.key("PageUp", 4)
    for key in (Qt.Key.Key_PageDown,) * 5 + (Qt.Key.Key_PageUp,):
        cursor = app.frame.cursor
        QTest.keyClick(app.window.windowHandle(), key)
        app.wait(lambda cursor=cursor: app.frame.cursor != cursor)
    assert app.view.moving
    app.settle(motion=True)
    assert (app.pixels() == landed).all()


def test_space_pauses_and_nothing_runs_on(app):
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Space)
    app.wait(lambda: app.frame.cursor > 3)
    app.key("Space")
    frame = app.frame
    QTest.qWait(80)
    assert app.frame is frame
    assert not app.window.player.playing


def test_the_scrubber_goes_where_it_is_clicked(app):
    scrubber = app.window.transport.scrubber
    reach = scrubber.maximum()
    QTest.mouseClick(scrubber, LEFT, PLAIN, QPoint(scrubber.width() // 4, scrubber.height() // 2))
    app.settle()
    assert app.frame.cursor == pytest.approx(reach / 4, rel=0.1)


def focusable(window):
    tab = Qt.FocusPolicy.TabFocus
    widgets = window.findChildren(QWidget)
    return [w for w in widgets if w.isVisible() and w.isEnabled() and w.focusPolicy() & tab]


def test_the_clicker_steps_whichever_control_has_focus(app):
    app.press(app.window.sidebar.more)
    settings = app.run.settings
    for steps, widget in enumerate(focusable(app.window), 1):
        if widget.isVisible():
            widget.setFocus()
        app.key("PageDown")
        assert app.frame.cursor == steps, widget
    assert steps > 20
    assert app.run.settings == settings


def test_the_clicker_works_through_an_open_list(app):
    lessons = app.window.sidebar.lessons
    QTest.mouseClick(lessons, LEFT)
    QTest.keyClick(lessons.view(), Qt.Key.Key_PageDown)
    app.settle()
    assert (app.frame.cursor, app.frame.stage.lesson.name) == (1, "triangle")
    assert not lessons.view().isVisible()


def test_a_text_field_keeps_arrows_and_space_until_enter(app):
    app.open("network", "sandbox")
    field = app.window.sidebar.controls["hidden"].field
    field.setFocus()
    field.selectAll()
    for key in ("5", "2", "Left", "Space"):
        app.key(key)
    assert (field.text(), app.frame.cursor, app.window.player.playing) == ("5 2", 0, False)
    app.key("Return")
    app.key("Right")
    assert (app.run.settings.hidden, app.frame.cursor) == ((5, 2), 1)


@pytest.mark.parametrize("lab", TITLES)
def test_tab_reaches_every_control_and_each_has_a_name_and_a_tip(app, lab):
    app.open(lab, "sandbox" if lab != "fisher" else None)
    if app.window.sidebar.more.isVisible():
        app.press(app.window.sidebar.more)
    app.press("Scenes")
    app.press("Add scene")
    controls, reached = focusable(app.window), set()
    for _ in range(len(controls) + 2):
        QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    assert [each.accessibleName() for each in controls if each not in reached] == []
    assert [each for each in controls if not each.accessibleName()] == []
    assert [each for each in controls if not each.toolTip() and each is not app.view] == []


def test_a_refused_value_gets_a_message_and_changes_nothing(app):
    app.open("em")
    app.key("PageDown", 3)
    before = essence(app.frame)
    app.set("k", "40")
    assert "from 1 to 32" in app.message
    assert essence(app.frame) == before
    assert app.window.sidebar.controls["k"].field.text() == "4"


def test_an_engine_error_is_shown_and_the_last_good_state_stays(app, monkeypatch):
    app.open("em")
    app.key("PageDown", 2)
    pixels, last = app.pixels(card=0), app.run.state
    real = app.frame.stage.lesson.demo.step

    def step(demo, state):
        fails = (state.iteration, state.phase) == (last.iteration, last.phase)
        return 1 / 0 if fails else real(demo, state)

    monkeypatch.setattr(app.frame.stage.lesson.demo, "step", step)
    app.open("em", "steps")
    app.key("PageDown", 3)
    assert "division by zero" in app.frame.failure
    assert app.count(LIGHT.bad) > 300
    assert (app.pixels(card=0) == pixels).all()


def test_settings_and_lessons_can_be_undone(app):
    control = Qt.KeyboardModifier.ControlModifier
    app.open("em")
    app.key("PageDown", 3)
    before = essence(app.frame)
    app.set("k", 2)
    app.open("em", "penguins")
    app.key("Z", 2, control)
    assert essence(app.frame) == before
    app.key("Y", 1, control)
    assert app.run.settings.k == 2


def test_the_theme_and_the_size_are_remembered(app, relaunch):
    scale = app.view.scale
    app.window.appearance.set_theme("dark")
    app.key("Equal", 2, Qt.KeyboardModifier.ControlModifier)
    assert app.count(DARK.card) > app.count(LIGHT.card) * 20
    assert app.view.scale == pytest.approx(1.2 * scale)
    again = relaunch()
    assert (again.view.theme, again.view.scale) == (DARK, app.view.scale)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b'{"theme": "pink"}'])
def test_damaged_preferences_get_a_message_and_the_defaults(app, relaunch, tmp_path, content):
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "preferences.json").write_bytes(content)
    again = relaunch()
    assert "preferences" in again.message
    assert np.array_equal(again.pixels(card=2), app.pixels(card=2))


def test_the_coming_step_is_computed_while_the_lecturer_talks(app):
    app.wait(lambda: app.frame.stage.runs[0].frontier == 1)
    QTest.qWait(250)
    assert (app.frame.cursor, app.frame.stage.runs[0].frontier) == (0, 1)


def test_the_clicker_is_heard_while_slow_steps_play(app, monkeypatch):
    demo = app.frame.stage.lesson.demo
    real = demo.step
    monkeypatch.setattr(demo, "step", lambda *state: time.sleep(0.05) or real(*state))
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_Space)
    app.wait(lambda: app.frame.cursor > 2)
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_PageUp)
    app.wait(lambda: not app.window.player.playing or app.frame.cursor > 30)
    assert not app.window.player.playing

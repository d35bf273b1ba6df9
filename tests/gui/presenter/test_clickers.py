import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import PLAIN
from tests.gui.lecture.steps import place

SHIFT = Qt.KeyboardModifier.ShiftModifier


def send(app, window, letter, repeated=False):
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        event = QKeyEvent(kind, ord(letter), PLAIN, letter.lower(), repeated)
        QApplication.sendEvent(window.windowHandle(), event)
    app.settle()


@pytest.mark.parametrize(
    ("forward", "back"),
    [("Down", "Up"), ("Return", "Backspace"), ("PageDown", "PageUp"), ("Right", "Left")],
)
def test_every_clicker_works_in_either_window_and_changes_no_setting(apart, forward, back):
    window = apart.window
    settings = apart.frame.stage.settings
    for listening in (window, window.presentation.class_screen):
        listening.activateWindow()
        window.sidebar.lessons.setFocus()
        apart.settle()
        for key, expected in ((forward, (1, 0)), (back, (0, 0))):
            for _ in range(3):
                QTest.keyClick(listening.windowHandle(), getattr(Qt.Key, f"Key_{key}"))
            apart.settle()
            assert place(apart) == expected
    assert apart.frame.stage.settings == settings


def test_a_number_and_enter_goes_to_that_scene(lecture):
    lecture.key("F5", modifier=SHIFT)
    for key in (Qt.Key.Key_3, Qt.Key.Key_Return):
        QTest.keyClick(lecture.window.windowHandle(), key)
    lecture.settle()
    assert (place(lecture), lecture.view.slide.enlarged) == ((2, 0), None)


def test_another_key_ends_a_number_so_that_enter_is_next_again(lecture):
    lecture.key("F5")
    for key in ("3", "PageDown", "Return"):
        lecture.key(key)
    assert place(lecture) == (0, 2)


def test_a_digit_alone_still_enlarges_a_panel(lecture):
    lecture.key("F5")
    lecture.key("2")
    lecture.wait(lambda: lecture.view.slide.enlarged == 1)
    assert place(lecture) == (0, 0)


def test_a_held_key_toggles_once(apart):
    class_screen = apart.window.presentation.class_screen
    send(apart, class_screen, "B")
    for _ in range(3):
        send(apart, class_screen, "B", repeated=True)
        assert class_screen.mirror.blank
    toggles = [a for a in apart.window.menus.actions if a.shortcuts() and a.autoRepeat()]
    assert {action.text() for action in toggles} == {"Next", "Back", "Undo", "Redo"}


@pytest.mark.parametrize("letter", ["И", "Ю", ":"])
def test_blanking_works_on_russian_and_french_keyboards(lecture, letter):
    lecture.key("F5")
    send(lecture, lecture.window, letter)
    assert lecture.window.cover.isVisible()


def test_a_french_keyboard_needs_no_shift_for_a_scenes_number(lecture):
    lecture.key("F5")
    send(lecture, lecture.window, "É")
    lecture.key("Return")
    assert place(lecture) == (1, 0)


def test_the_screen_is_kept_awake_only_while_presenting(app, monkeypatch):
    awake = threading.Event()

    @contextmanager
    def presenting(**_):
        awake.set()
        yield
        awake.clear()

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    app.key("F5")
    app.wait(awake.is_set)
    app.key("Escape")
    app.wait(lambda: not awake.is_set())
    assert not app.window.presentation.active

"""With one screen, the class sees no message, and the lecturer misses no error."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lectern.engine.progress import checkpoint
from tests.gui.driver import PLAIN, as_array
from tests.gui.lecture.steps import CONTROL, titles


def fail_to_save(app, answers, tmp_path):
    answers.files.append(tmp_path / "gone" / "own.lectern")
    app.key("S", modifier=CONTROL)


def on_show(app):
    banner = app.window.banner
    return banner.words.text() if banner.isVisible() else ""


def test_a_failed_save_changes_only_a_corner_of_the_slide(lecture, answers, tmp_path):
    window = lecture.window
    lecture.key("F5")
    before = as_array(window.grab().toImage())
    fail_to_save(lecture, answers, tmp_path)
    rows, columns = (as_array(window.grab().toImage()) != before).any(axis=2).nonzero()
    assert 0 < rows.max() < window.height() / 15
    assert columns.min() > window.width() * 14 / 15


@pytest.mark.parametrize("way", ["M", "click", "Escape", "projector"])
def test_a_failed_save_waits_through_anything_to_be_read(lecture, answers, tmp_path, plug, way):
    alert = lecture.window.banner.alert
    lecture.key("F5")
    fail_to_save(lecture, answers, tmp_path)
    lecture.key("S")
    lecture.set("k", 0)
    lecture.set("k", 2)
    lecture.key("PageDown", 4)
    assert (on_show(lecture), alert.isVisible()) == ("", True)
    if way == "projector":
        plug(True)
    elif way == "click":
        lecture.press("Show messages")
    else:
        lecture.key(way)
    failed, refused = on_show(lecture).splitlines()
    assert failed.startswith("Cannot write own.lectern")
    assert refused.startswith("k must be")
    assert not alert.isVisible()


@pytest.mark.parametrize("key", ["M", "PageDown"])
def test_messages_that_have_been_read_are_put_away(lecture, answers, tmp_path, key):
    lecture.key("F5")
    fail_to_save(lecture, answers, tmp_path)
    lecture.key("M")
    lecture.key(key)
    assert on_show(lecture) == ""
    lecture.key("Escape")
    assert on_show(lecture) == ""


def test_good_news_waits_with_no_alert(lecture, answers, tmp_path):
    lecture.key("F5")
    answers.files.append(tmp_path / "own.lectern")
    lecture.key("S", modifier=CONTROL)
    lecture.key("C", 2)
    assert (on_show(lecture), lecture.window.banner.alert.isVisible()) == ("", False)
    lecture.key("Escape")
    assert on_show(lecture) == "Saved own.lectern."


def test_an_error_on_the_laptop_is_put_away_when_the_class_may_see_it(
    lecture, answers, tmp_path, plug
):
    plug(True)
    lecture.key("F5")
    lecture.window.activateWindow()
    fail_to_save(lecture, answers, tmp_path)
    assert on_show(lecture).startswith("Cannot write")
    plug(False)
    assert (on_show(lecture), lecture.window.banner.alert.isVisible()) == ("", True)


def test_the_class_does_not_watch_an_export(lecture):
    window, done = lecture.window, threading.Event()

    def export():
        while not done.wait(0.01):
            checkpoint("Exporting", 0.5)

    window.exporter.submit(export, bool)
    lecture.wait(window.progress.isVisible)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_F5, PLAIN)
    lecture.wait(lambda: window.presentation.active)
    shown = window.progress.isVisible()
    done.set()
    assert not shown


@pytest.mark.parametrize("keys", [[], ["F5"]])
def test_mending_a_written_lecture_takes_back_its_mistake_alone(app, answers, tmp_path, keys):
    (talk := tmp_path / "talk.md").write_text("## A")
    app.window.opener.open(talk)
    app.settle()
    for key in keys:
        app.key(key)
    talk.write_text("## A\n::: notes")
    app.wait(lambda: app.message)
    fail_to_save(app, answers, tmp_path)
    talk.write_text("## Mended")
    app.wait(lambda: titles(app) == ["Mended"])
    (message,) = app.message.splitlines()
    assert message.startswith("Cannot write")

"""The ready lectures, given in the real window with a clicker's two buttons."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lectern.engine.assets import ASSETS
from lectern.gui.stills.slide import problem_of

LECTURES = sorted((ASSETS / "lectures").glob("*.md"))


def place(app):
    """The scene, the step, whether the curtain hides the next, and the pauses beside a demo."""
    status = app.window.lecture.status
    if status.still:
        return status.index, status.still.step, False, 0
    return status.index, app.frame.cursor, app.frame.veiled, status.revealed


def stops(index, scene):
    """Each place that the scene waits at, in order."""
    content, demo = scene.content, scene.recording
    steps = range(content.start, content.end + 1)
    words = scene.side_words
    before, in_all = (words.pauses_before, words.slide.end) if words else (0, 0)
    yield from ((index, steps[0], False, passed) for passed in range(before))
    for step in sorted({steps[0], steps[-1]}) if content.plays else steps:
        yield index, step, False, before
        if demo and demo.curtain and step < demo.end:
            yield index, step, True, before
    yield from ((index, steps[-1], False, passed + 1) for passed in range(before, in_all))


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_a_lecture_goes_from_first_to_last_and_back(app, path):
    app.window.opener.open(path)
    app.settle()
    scenes, player = app.window.lecture.scenes, app.window.player
    assert [scene.title for scene in scenes if problem_of(scene)] == []
    app.window.transport.speed.setCurrentText("Top")
    app.key("F5")
    shown = [(index, scene) for index, scene in enumerate(scenes) if not scene.hidden]
    first, *rest = (stop for each in shown for stop in stops(*each))
    assert place(app) == first
    for stop in rest:
        app.key("PageDown")
        app.wait(lambda: not player.playing)
        app.settle()
        assert (place(app), app.message) == (stop, "")
    for stop in reversed([first, *(stop for stop in rest[:-1] if not stop[2])]):
        app.key("PageUp")
        assert (place(app), app.message) == (stop, "")


def test_the_top_bar_lists_every_lecture_and_opens_the_one_that_is_clicked(app):
    app.press("Ready lectures")
    menu = QApplication.activePopupWidget()
    assert len(menu.actions()) == len(LECTURES)
    last = menu.actionGeometry(menu.actions()[-1])
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=last.center())
    app.settle()
    assert app.window.lecture.status.name == "k-means-and-em"


def test_the_demos_keep_the_notation_of_their_slides(app):
    app.window.player.habits = {"notation": "wb"}
    app.menu("Lecture", "Open a ready lecture", "How a network learns")
    app.key("BracketRight")
    assert app.run.settings.notation == "theta"
    assert app.window.lecture.status.scene.recording.lesson == "triangle"


def test_a_copy_has_its_lectures_name_but_not_its_file(app):
    app.menu("Lecture", "Open a ready lecture", "How a network learns")
    assert app.window.windowTitle() == "how-a-network-learns – Lectern"
    assert app.window.lecture.status.file is None
    app.menu("File", "New lecture")
    assert app.window.lecture.status.name == "Lecture"

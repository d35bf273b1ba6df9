"""The ready lectures, given in the real window with a clicker's two buttons."""

import pytest

from lectern.engine.assets import ASSETS
from lectern.gui.stills.slide import problem_of

LECTURES = sorted((ASSETS / "lectures").glob("*.md"))


def place(app):
    """The scene, the step, and whether the curtain hides the next."""
    status = app.window.lecture.status
    if status.still:
        return status.index, status.still.step, False
    return status.index, app.frame.cursor, app.frame.veiled


def stops(index, scene):
    """Each place that the scene waits at, in order."""
    content, demo = scene.content, scene.recording
    steps = range(content.start, content.end + 1)
    for step in sorted({steps[0], steps[-1]}) if content.plays else steps:
        yield index, step, False
        if demo and demo.curtain and step < demo.end:
            yield index, step, True


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_a_lecture_goes_from_first_to_last_and_back(app, path):
    app.window.opener.open(path)
    app.settle()
    scenes, player = app.window.lecture.scenes, app.window.player
    assert [scene.title for scene in scenes if problem_of(scene)] == []
    app.window.transport.speed.setCurrentText("Top")
    app.key("F5")
    first, *rest = (stop for each in enumerate(scenes) for stop in stops(*each))
    assert place(app) == first
    for stop in rest:
        app.key("PageDown")
        app.wait(lambda: not player.playing)
        app.settle()
        assert (place(app), app.message) == (stop, "")
    for stop in reversed([first, *(stop for stop in rest[:-1] if not stop[2])]):
        app.key("PageUp")
        assert (place(app), app.message) == (stop, "")


def test_a_copy_has_its_lectures_name_but_not_its_file(app):
    app.menu("Lecture", "Open a ready lecture", "Neural networks")
    assert app.window.windowTitle() == "neural-networks – Lectern"
    assert app.window.lecture.status.file is None
    app.menu("File", "New lecture")
    assert app.window.lecture.status.name == "Lecture"

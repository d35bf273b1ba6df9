import pytest

from tests.engine.lessons import essence
from tests.gui.lecture.steps import CONTROL, add


@pytest.fixture
def at_eight(app):
    app.open("em")
    app.key("Home")
    add(app, "Four")
    app.window.player.amend(lambda m: m.pace(m.status.scene.identity, 12, plays=False))
    app.key("F5", modifier=CONTROL)
    app.window.activateWindow()
    app.key("PageDown", 8)
    return app


def test_a_what_if_compares_at_its_step_and_r_returns_there(at_eight):
    app, prepared = at_eight, essence(at_eight.frame)
    app.key("V")
    app.set("k", 2)
    assert [run.settings.k for run in app.frame.runs] == [4, 2]
    assert [len(run.history.rows) for run in app.frame.runs] == [9, 9]
    assert app.view.slide.heading == ("What if?", "")
    assert "R returns" in app.window.presentation.podium.warning.text()
    app.key("PageDown", 3)
    app.key("R")
    assert (app.frame.cursor, essence(app.frame)) == (8, prepared)
    app.key("R")
    assert app.frame.cursor == 0


def test_the_step_that_counts_is_the_one_where_the_change_was_made(at_eight):
    at_eight.key("V")
    at_eight.key("PageUp", 3)
    at_eight.set("k", 2)
    at_eight.key("R")
    assert at_eight.frame.cursor == 5


@pytest.mark.parametrize("detour", ["setting", "lesson", "tab"])
def test_r_returns_to_the_step_from_any_detour(at_eight, detour):
    app = at_eight
    if detour == "setting":
        app.set("k", 2)
    elif detour == "lesson":
        app.choose(app.window.sidebar.lessons, "kmeans")
    else:
        app.key("1", modifier=CONTROL)
    app.key("PageDown")
    assert "R returns" not in "".join(app.view.slide.heading)
    app.key("R")
    assert (app.frame.cursor, app.run.settings.k, app.view.slide.heading[0]) == (8, 4, "Four")


def test_a_scene_shows_its_number_on_request_and_that_is_remembered(at_eight, relaunch):
    def words():
        return [mark.values[2] for mark in at_eight.view.public_parts()[-1]][-1:]

    assert words() == []
    at_eight.key("I")
    assert (words(), relaunch().view.numbered) == (["1"], True)

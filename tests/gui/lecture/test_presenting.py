import shutil

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from lectern.engine.assets import ASSETS
from lectern.engine.labs import TITLES
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.model import LectureModel
from tests.engine.lecture.scenes import rewritten
from tests.engine.lessons import essence
from tests.gui.driver import LEFT
from tests.gui.lecture.steps import CONTROL, add, click_scene, listed, prepare_three, titles


def click_on(app, key):
    app.key(key)
    app.wait(lambda: not app.window.player.playing)
    app.settle()
    return app.window.lecture.status.index, essence(app.frame)


def test_the_sample_lecture_is_given_with_page_down_and_retraced_with_page_up(app):
    app.press("Sample lecture")
    app.window.transport.speed.setCurrentText("Top")
    QTest.mouseClick(app.window.transport.speed, LEFT)
    QTest.keyClick(app.window.transport.speed.view(), Qt.Key.Key_Return)
    app.window.activateWindow()
    app.settle()
    app.key("F5")
    app.window.transport.speed.setFocus()
    seen = [(0, essence(app.frame))]
    while app.window.transport.next.isEnabled():
        seen.append(click_on(app, "PageDown"))
        assert seen[-1] != seen[-2]
    assert {index for index, _ in seen} == set(range(len(app.window.lecture.scenes)))
    assert {state[0] for _, state in seen} == set(TITLES)
    assert click_on(app, "PageDown") == seen.pop()
    for expected in reversed(seen):
        assert click_on(app, "PageUp") == expected
    assert app.message == ""


def test_quick_presses_all_count_across_scenes(app):
    prepare_three(app)
    app.key("F5")
    app.key("PageDown", 4)
    assert (app.frame.stage.lab.name, app.frame.cursor) == ("palette", 1)


def test_presenting_hides_the_settings_enlarges_the_slide_and_escape_never_quits(app):
    app.key("F5")
    assert app.window.isFullScreen()
    app.window.resize(1920, 1080)
    app.settle()
    assert not app.window.sidebar.isVisible()
    assert app.view.scale > 1.1
    app.key("S")
    assert app.window.sidebar.width() > 300
    app.key("Escape", 3)
    assert app.window.isVisible()
    assert app.window.sidebar.isVisible()
    assert not app.window.isFullScreen()


@pytest.mark.parametrize("key", ["B", "Period"])
def test_blanking_is_black_and_next_only_lifts_it(app, key):
    app.key(key)
    assert app.window.grab().toImage().pixel(900, 500) == 0xFF000000
    app.key("PageDown")
    assert (app.window.cover.isVisible(), app.frame.cursor) == (False, 0)


def test_the_keys_are_listed(app):
    app.key("Question")
    assert app.window.cover.showing_keys
    assert ("B  or  .", "Blank the screen") in app.window.menus.keys
    app.key("Escape")
    assert not app.window.cover.isVisible()


def test_a_panel_fills_the_slide_and_comes_back(app):
    before = app.pixels()
    app.key("2")
    assert app.view.slide.cards[1].area.width() > 1500
    app.key("2")
    assert (app.pixels() == before).all()


def test_the_spotlight_dims_all_but_the_pointer(app):
    app.key("L")
    app.hover(QPointF(300, 25))
    assert app.colour_at(QPointF(300, 20)).min() > 240
    assert app.colour_at(QPointF(600, 20)).max() < 130


def test_the_curtain_asks_before_it_reveals(app):
    app.open("em")
    app.key("Home")
    app.key("C")
    app.key("PageDown")
    assert (app.frame.cursor, app.frame.caption.title) == (0, "Next: E-step")
    assert "?" in app.frame.caption.formula
    app.key("PageDown")
    assert (app.frame.cursor, app.frame.caption.title) == (1, "E-step")
    app.key("PageDown")
    app.key("PageUp")
    assert (app.frame.cursor, app.frame.veiled) == (1, False)


@pytest.mark.parametrize("was_down", [False, True])
def test_a_scene_lowers_the_curtain_only_while_it_is_presented(app, tmp_path, was_down):
    demo = '## EM\n```lectern\nlab = "em"\nat = 0\nsteps = 1\ncurtain = {}\n```\n'
    (tmp_path / "talk.md").write_text("".join(map(demo.format, ("true", "true", "false"))))
    write_lecture(read_lecture(tmp_path / "talk.md").scenes, tmp_path / "talk.lectern")
    app.window.opener.open(tmp_path / "talk.lectern")
    app.settle()
    app.key("C", int(was_down))
    app.key("F5")
    asked = []
    for _ in range(7):
        app.key("PageDown")
        asked.append(app.frame.veiled)
    assert asked == [True, False, False, True, False, False, was_down]
    app.key("BracketLeft")
    app.window.player.amend(LectureModel.update)
    app.settle()
    assert app.window.player.curtain
    app.key("Escape")
    assert app.window.player.curtain == was_down


def test_what_if_runs_side_by_side_and_one_key_returns(app):
    app.open("em")
    app.key("PageDown", 2)
    add(app, "Prepared")
    prepared = essence(app.frame)
    app.key("F5")
    assert essence(app.frame) == prepared
    app.key("V")
    app.key("S")
    app.set("k", 2)
    app.key("PageDown", 7)
    assert [run.name for run in app.frame.runs] == ["Components K: 4", "Components K: 2"]
    assert [run.state.iteration for run in app.frame.runs] == [5, 5]
    assert app.view.slide.heading[0] == "What if?"
    app.key("R")
    assert essence(app.frame) == prepared


def test_scenes_are_renamed_reordered_updated_and_deleted_with_undo(app):
    for title in "abc":
        add(app, title)
    app.menu("Edit", "Move up")
    assert titles(app) == ["a", "c", "b"]
    app.open("em")
    app.key("3")
    app.press("Update")
    app.key("PageDown", 5)
    app.press("End here")
    scene = app.window.lecture.status.scene
    assert (scene.title, scene.enlarged) == ("c", 2)
    assert (scene.recording.lab, scene.recording.steps) == ("em", 5)
    app.menu("Edit", "Delete")
    assert titles(app) == ["a", "b"]
    app.key("Z", 4, CONTROL)
    assert titles(app) == ["a", "b", "c"]


def test_a_title_still_being_typed_belongs_to_its_scene(app):
    add(app, "")
    app.window.scenes.form.title.setFocus()
    QTest.keyClicks(app.window.scenes.form.title, "First")
    app.key("Return", modifier=CONTROL)
    assert titles(app) == ["First", ""]


def test_undo_takes_back_the_last_thing_done_and_an_undone_file_stays_gone(app):
    add(app, "kept")
    app.open_file(ASSETS / "tables" / "penguins.csv")
    app.key("Z", modifier=CONTROL)
    assert titles(app) == ["kept"]
    app.open("network", "sandbox")
    assert app.run.settings.source is None


def test_presenting_starts_on_the_scene_as_prepared_and_says_when_it_is_changed(app):
    app.open("em")
    add(app, "Four")
    app.set("k", 5)
    app.key("F5")
    assert (app.run.settings.k, app.view.slide.heading) == (4, ("Four", ""))
    app.key("S")
    app.set("k", 2)
    assert app.view.slide.heading == ("Four", "What if?")


def test_the_question_stays_while_the_pointer_moves(app):
    app.open("palette")
    app.key("C")
    app.key("PageDown")
    app.hover(app.view.slide.cards[0].area.center() - QPointF(150, 0))
    assert app.frame.veiled


def test_redo_brings_back_what_too_many_undos_took_also_after_a_click(app):
    app.key("Return", 2, CONTROL)
    app.key("Z", 3, CONTROL)
    app.key("Y", modifier=CONTROL)
    click_scene(app, 0)
    app.key("Y", modifier=CONTROL)
    assert len(listed(app)) == 2


def test_after_a_delete_the_neighbour_is_on_screen(app):
    add(app, "network")
    app.open("em")
    add(app, "em")
    app.menu("Edit", "Delete")
    assert (app.frame.stage.lab.name, app.window.top.tabs["network"].isChecked()) == (
        "network",
        True,
    )


def test_a_scene_that_cannot_be_rebuilt_says_why_and_the_clicker_passes_it(app, tmp_path):
    def spoil(index):
        index["scenes"] = [scene | {"steps": 0} for scene in index["scenes"][:3]]
        index["scenes"][1]["lesson"] = "gone"

    shutil.copy(ASSETS / "sample.lectern", tmp_path)
    app.window.opener.open(rewritten(tmp_path / "sample.lectern", spoil))
    app.settle()
    app.key("F5")
    demo = app.pixels()
    app.key("PageDown")
    app.key("Space")
    app.click(QPointF(400, 400))
    assert "no lesson 'gone'" in app.view.still.still.reason
    assert (app.pixels() != demo).any(axis=2).mean() > 0.05
    seen = [(click_on(app, key)[0], app.view.still) for key in ("PageDown", "PageUp", "PageUp")]
    assert [(index, bool(problem)) for index, problem in seen] == [
        (2, False),
        (1, True),
        (0, False),
    ]
    assert app.message == ""


def test_notices_that_quote_a_file_are_hidden_while_presenting(app, tmp_path):
    rows = "".join(f"{n % 7}.5,{n % 5}.25\n" for n in range(30))
    (tmp_path / "ward.csv").write_text(f"a,b\n{rows}1,REFUSED\n")
    app.open("em")
    app.open_file(tmp_path / "ward.csv")
    notices = app.window.sidebar.notices
    assert (notices.isVisible(), "REFUSED" in notices.text()) == (True, True)
    app.key("F5")
    app.key("S")
    assert (app.window.sidebar.isVisible(), notices.isVisible()) == (True, False)


def test_a_scenes_enlarged_panel_outlasts_a_clickers_stop_and_start(app):
    app.open("em")
    app.key("2")
    add(app, "Enlarged")
    for key in ("F5", "Escape", "F5"):
        app.key(key)
        assert app.view.slide.enlarged == 1

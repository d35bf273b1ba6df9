import shutil
import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from engine.assets import ASSETS
from engine.labs import TITLES
from engine.lecture_file import read_lecture
from engine.progress import checkpoint
from tests.engine.lessons import essence
from tests.gui.driver import LEFT

CONTROL = Qt.KeyboardModifier.ControlModifier


def click_on(app, key):
    app.key(key)
    app.wait(lambda: not app.window.player.playing)
    app.settle()
    return app.window.clicker.index, essence(app.frame)


def titles(app):
    return [scene.title for scene in app.window.lecture.scenes]


def add(app, title):
    app.key("Return", modifier=CONTROL)
    app.type(app.window.scenes.title, title)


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
    for lab in ("em", "palette", "fisher"):
        app.open(lab)
        app.key("Home")
        add(app, lab)
        app.choose(app.window.scenes.mode, False)
        app.type(app.window.scenes.steps, "2")
    app.key("F5")
    app.key("PageDown", 4)
    assert (app.frame.stage.lab.name, app.frame.cursor) == ("palette", 1)


def test_presenting_hides_the_settings_enlarges_the_slide_and_escape_never_quits(app):
    app.key("F5")
    assert app.window.isFullScreen()
    app.window.resize(1920, 1080)
    app.settle()
    assert not app.window.sidebar.isVisible()
    assert app.board.scale > 1.1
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
    assert app.board.slide.cards[1].area.width() > 1500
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
    assert [shot.name for shot in app.frame.shots] == ["Components K: 4", "Components K: 2"]
    assert [shot.state.iteration for shot in app.frame.shots] == [3, 3]
    assert app.board.slide.heading[0] == "What if?"
    app.key("R")
    assert essence(app.frame) == prepared


def test_scenes_are_renamed_reordered_updated_and_deleted_with_undo(app):
    for title in "abc":
        add(app, title)
    app.press("Move up")
    assert titles(app) == ["a", "c", "b"]
    app.open("em")
    app.key("3")
    app.press("Update")
    app.key("PageDown", 5)
    app.press("End here")
    scene = app.window.clicker.scene
    assert (scene.title, scene.stage.lab.name, scene.steps, scene.enlarged) == ("c", "em", 5, 2)
    app.press("Delete")
    assert titles(app) == ["a", "b"]
    app.key("Z", 4, CONTROL)
    assert titles(app) == ["a", "b", "c"]


def test_a_lecture_reopens_identically_after_its_files_are_deleted(
    app, relaunch, answers, tmp_path
):
    sources = tmp_path / "sources"
    sources.mkdir()
    kept = []
    for lab, file in (("em", "tables/penguins.csv"), ("palette", "photos/rocket.jpg")):
        app.open(lab)
        app.open_file(shutil.copy(ASSETS / file, sources))
        app.key("PageDown", 3)
        add(app, lab)
        app.wheel(app.board.slide.cards[0].area.center() - QPointF(90, 0), 3)
        app.press("Update")
        assert app.shot.settings.zoom[2] > 1
        kept.append((essence(app.frame), app.pixels()))
    answers.files.append(tmp_path / "talk")
    app.key("S", modifier=CONTROL)
    shutil.rmtree(sources)
    again = relaunch()
    again.window.opener.open(tmp_path / "talk.lectern")
    for state, pixels in kept:
        again.settle()
        again.window.banner.hide()
        assert essence(again.frame) == state
        assert (again.pixels() == pixels).all()
        again.key("BracketRight")


def test_closing_asks_about_unsaved_work(app, answers, tmp_path):
    add(app, "kept")
    answers.choices += ["Cancel", "Save", "Save"]
    answers.files += [tmp_path / "nowhere" / "talk", tmp_path / "talk"]
    for stays_open in (True, True, False):
        app.window.close()
        app.settle()
        assert app.window.isVisible() == stays_open
    assert [scene.title for scene in read_lecture(tmp_path / "talk.lectern")] == ["kept"]
    assert not list((tmp_path / "home" / "recovery").iterdir())


def test_a_damaged_lecture_changes_nothing(app, tmp_path):
    add(app, "kept")
    (tmp_path / "bad.lectern").write_bytes((ASSETS / "sample.lectern").read_bytes()[:5000])
    app.window.opener.open(tmp_path / "bad.lectern")
    app.settle()
    assert "damaged" in app.message
    assert titles(app) == ["kept"]


def test_a_late_save_does_not_claim_the_next_lecture(app, answers, tmp_path):
    add(app, "first")
    gate = threading.Event()
    app.window.saver.submit(gate.wait, bool)
    answers.files.append(tmp_path / "first")
    answers.choices.append("Discard")
    app.window.lecture.save()
    app.window.lecture.new()
    gate.set()
    app.settle()
    assert (app.window.lecture.path, app.window.lecture.unsaved) == (None, False)
    assert len(read_lecture(tmp_path / "first.lectern")) == 1


@pytest.mark.parametrize("ending", ["close", "cancel"])
def test_an_interrupted_recovery_is_offered_again(app, tmp_path, monkeypatch, ending):
    left = tmp_path / "home" / "recovery" / "left.lectern"
    left.parent.mkdir(parents=True)
    shutil.copy(ASSETS / "sample.lectern", left)
    started = threading.Event()

    def endless(path):
        while True:
            started.set()
            checkpoint("Reading", 0)

    monkeypatch.setattr("gui.lecture.document.read_lecture", endless)
    app.window.lecture.recover()
    started.wait()
    if ending == "cancel":
        app.window.engine.worker.cancel()
        app.settle()
    app.window.close()
    assert left.exists()


def test_a_title_still_being_typed_belongs_to_its_scene(app):
    add(app, "")
    app.window.scenes.title.setFocus()
    QTest.keyClicks(app.window.scenes.title, "First")
    app.key("Return", modifier=CONTROL)
    assert titles(app) == ["First", ""]


def test_undo_takes_back_the_last_thing_done_and_an_undone_file_stays_gone(app):
    add(app, "kept")
    app.open_file(ASSETS / "tables" / "penguins.csv")
    app.key("Z", modifier=CONTROL)
    assert titles(app) == ["kept"]
    app.open("network", "sandbox")
    assert app.shot.settings.source is None


def test_presenting_starts_on_the_scene_as_prepared_and_says_when_it_is_changed(app):
    app.open("em")
    add(app, "Four")
    app.set("k", 5)
    app.key("F5")
    assert (app.shot.settings.k, app.board.slide.heading) == (4, ("Four", ""))
    app.key("S")
    app.set("k", 2)
    assert "R returns" in app.board.slide.heading[1]


def test_the_question_stays_while_the_pointer_moves(app):
    app.open("palette")
    app.key("C")
    app.key("PageDown")
    app.hover(app.board.slide.cards[0].area.center() - QPointF(150, 0))
    assert app.frame.veiled

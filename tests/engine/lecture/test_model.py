import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from lectern.engine.assets import ASSETS
from lectern.engine.core.tab import OpenLesson
from lectern.engine.errors import LecternError
from lectern.engine.lecture import history, scene_cache
from lectern.engine.lecture.arranging import deleted, shifted
from lectern.engine.lecture.file import Opened, Version
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Scene, Unreadable
from lectern.engine.lecture.status import Screen
from lectern.engine.plots.controls import Edit
from tests.engine.core.walk import LAB, Walk
from tests.engine.lecture.scenes import arrange

VERSION = Version(Path("talk.lectern"), "")


@pytest.fixture
def model(monkeypatch):
    """On the walking lab, in two tabs."""
    labs = {name: replace(LAB, name=name) for name in ("network", "em")}
    for module in ("labs", "lecture.recording", "lecture.scene"):
        monkeypatch.setattr(f"lectern.engine.{module}.lab", labs.get)
    made = LectureModel()
    made.move(lambda stage: stage)
    return made


def change(model, lab="", gesture=None, **changes):
    return model.work(lambda tab: tab.apply(changes), lab, gesture)


def add(model, title, **changes):
    change(model, **changes)
    model.add()
    model.amend(model.status.scene.identity, title=title)


def titles(model):
    return [scene.title for scene in model.status.scenes]


def origin(model):
    return model.tab.stage.settings.origin


def test_the_model_and_its_tests_import_no_qt():
    names = (f"tests.engine.lecture.{path.stem}" for path in Path(__file__).parent.glob("*.py"))
    script = f"import sys, {', '.join(names)}; sys.exit('PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], check=True)


def test_subscribers_hear_of_changes_but_not_of_steps(model):
    heard = []
    model.subscribe(heard.append)
    model.add()
    model.move(lambda stage: stage.seek(3))
    assert [(len(each.scenes), each.unsaved, each.screen) for each in heard] == [
        (1, True, Screen.PREPARED)
    ]


def test_redo_brings_back_scenes_after_too_many_undos_and_after_a_click(model):
    model.add()
    model.add()
    for _ in range(3):
        model.undo()
    model.redo()
    model.go(0)
    model.redo()
    assert len(model.status.scenes) == 2


@pytest.mark.parametrize("seed", range(20))
def test_undo_and_redo_retrace_any_history(model, seed):
    dice = random.Random(seed)
    actions = [
        lambda: add(model, str(dice.random())),
        lambda: change(model, dice.choice(["network", "em"]), origin=dice.randrange(50)),
        lambda: model.move(lambda stage: stage.seek(dice.randrange(9))),
        lambda: model.go(dice.randrange(3)),
        lambda: arrange(model, shifted, dice.choice([-1, 1])),
        lambda: arrange(model, deleted),
        model.update,
        model.undo,
        model.redo,
    ]
    for _ in range(30):
        dice.choice(actions)()

    def seen():
        return model.status.scenes, model.status.index, model.tab.lab.name, origin(model)

    scenes, trail = model.status.scenes, []
    while model.undo():
        trail.append(seen())
    assert model.status.scenes == ()
    for _ in trail:
        model.redo()
    assert model.status.scenes == scenes
    assert [model.undo() and seen()[0] for _ in trail] == [each[0] for each in trail]


def test_one_gesture_is_one_undo_and_a_refused_change_is_none(model):
    drag = object()
    model.move(lambda stage: stage.seek(4))
    for x in (10, 11, 12):
        model.work(lambda tab, x=x: tab.apply(Edit("move", (x,))), gesture=drag)
    change(model, origin=30)
    for refused in ({"rate": -1}, {"speed": 1}, {"origin": -60}):
        with pytest.raises(LecternError):
            change(model, **refused)
    model.move(lambda stage: stage.seek(2))
    frames = [model.undo(), model.undo(), model.undo(), model.redo(), model.redo()]
    assert [frame and frame.live.state.x for frame in frames] == [12, 4, None, 12, 32]


def test_a_subject_can_be_undone(model):
    assert (change(model, offset=5).live.picture, model.undo().live.picture) == (5, 0)


def test_undo_goes_to_the_tab_that_was_changed(model):
    change(model, origin=1)
    change(model, "em")
    assert model.undo().stage.lab.name == "network"


def test_while_presenting_undo_stops_short_of_the_scenes(model):
    add(model, "kept")
    change(model, origin=5)
    for _ in range(3):
        model.undo(runs_only=True)
    assert (titles(model), origin(model)) == (["kept"], 0)


def test_a_long_history_lets_runs_go_before_scenes(model):
    add(model, "deleted", origin=-7)
    arrange(model, deleted)
    for value in range(history.MOST_STAGES + 5):
        change(model, origin=value)
    while not model.status.scenes:
        model.undo()
    assert (titles(model), origin(model)) == (["deleted"], -7)


def test_deleting_shows_the_neighbour_so_update_cannot_overwrite_it(model):
    add(model, "a", origin=1)
    add(model, "b", origin=2)
    assert arrange(model, deleted).live.state.x == 1
    model.update()
    assert model.go(0).live.state.x == 1


def test_the_status_says_how_the_screen_differs(model):
    add(model, "a")
    seen = []
    for intent in ({"doubled": True}, {"rate": 2}, OpenLesson("pair")):
        model.work(lambda tab, intent=intent: tab.apply(intent))
        seen.append((model.status.screen, model.status.has_unsaved_edits))
    assert seen == [(Screen.VIEWED, False), (Screen.CHANGED, True), (Screen.ELSEWHERE, False)]


def test_changes_left_in_another_tab_are_brought_forward_and_asked_about_once(model):
    add(model, "a")
    change(model, rate=2)
    add(model, "b", lab="em")
    assert model.status.has_unsaved_edits
    assert (model.show_unsaved_edits().live.settings.rate, model.status.index) == (2, 0)
    model.ignore_unsaved_edits()
    assert not model.status.has_unsaved_edits
    change(model, rate=3)
    assert model.status.has_unsaved_edits


def test_changes_that_a_click_on_a_scene_replaces_can_be_brought_back(model):
    add(model, "a")
    change(model, origin=9)
    model.go(0)
    assert (origin(model), model.undo().live.state.x) == (0, 9)


def test_a_change_during_a_save_is_still_unsaved_and_undo_returns_to_saved(model):
    add(model, "a")
    saving = model.status
    model.amend(saving.scene.identity, subtitle="later")
    model.saved(saving, VERSION)
    assert (model.status.unsaved, model.status.name) == (True, "talk")
    model.undo()
    assert not model.status.unsaved


def test_a_lecture_is_left_only_as_the_user_agreed_and_late_news_of_it_is_ignored(model):
    add(model, "a")
    agreed = model.status
    model.amend(agreed.scene.identity, title="typed meanwhile")
    assert not model.open(Opened(), agreed)
    other = Opened((Scene(agreed.scene.content, "other"),))
    assert model.open(other, model.status)
    model.amend(agreed.scene.identity, subtitle="half typed")
    model.saved(agreed, VERSION)
    assert (model.status.scenes, model.status.version) == (other.scenes, None)
    assert model.undo() is None


def test_a_scene_that_cannot_be_shown_gives_its_reason_and_the_next_works(model):
    add(model, "a", origin=3)
    model.open(Opened((Scene(Unreadable("No.", {})), model.status.scene)), model.status)
    assert (model.go(0), model.status.still.still.reason) == (None, "No.")
    assert (model.move(lambda stage: stage.seek(1)), model.status.screen) == (None, Screen.STILL)
    assert (model.turn(1).live.state.x, model.status.still) == (3, None)


def test_only_the_scenes_beside_the_clicker_are_rebuilt_and_they_are_ready(model, monkeypatch):
    for number in range(30):
        add(model, "", origin=number)
    rebuilt, rebuild = [], scene_cache.rebuild
    monkeypatch.setattr(scene_cache, "rebuild", lambda each: rebuilt.append(each) or rebuild(each))
    model.open(Opened(model.status.scenes), model.status)
    model.go(10)
    model.prefetch()
    steps = Walk.steps_taken
    assert model.go(11, to_end=True).live.state.x == 15
    assert model.go(9, to_end=True).live.state.x == 13
    assert (len(rebuilt), Walk.steps_taken) == (3, steps)


def test_a_scene_lasts_no_longer_than_its_run(model):
    add(model, "a", goal=7)
    model.pace(model.status.scene.identity, steps=100)
    with pytest.raises(LecternError, match="whole number"):
        model.pace(model.status.scene.identity, steps=-1)
    assert model.status.scene.recording.steps == 7


def test_an_undone_file_stays_gone():
    model = LectureModel()
    model.move(lambda stage: stage)
    model.work(lambda tab: tab.open_file({"source": ASSETS / "tables" / "penguins.csv"}))
    model.undo()
    assert model.work(lambda tab: tab.apply(OpenLesson("sandbox"))).live.settings.source is None

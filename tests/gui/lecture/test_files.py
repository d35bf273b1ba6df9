import os
import shutil
import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from lectern.engine.assets import ASSETS
from lectern.engine.lecture import file as lecture_file
from lectern.engine.lecture.file import Opened, read_lecture, write_lecture
from lectern.engine.lecture.recovery import base_of
from lectern.engine.progress import checkpoint
from lectern.gui.lecture.recovery import RecoveryCopy
from tests.engine.lessons import essence
from tests.gui.lecture.steps import CONTROL, add, titles


@pytest.fixture
def talk(app, answers, tmp_path):
    """The window's lecture, saved with one scene."""
    add(app, "first")
    answers.files.append(tmp_path / "talk")
    app.key("S", modifier=CONTROL)
    return tmp_path / "talk.lectern"


def on_disk(path):
    return [scene.title for scene in read_lecture(path).scenes]


def opened(app, path):
    app.window.opener.open(path)
    app.settle()
    return titles(app)


def hurry(app, key):
    """Ctrl and a key, with no wait for what it starts."""
    QTest.keyClick(app.window.windowHandle(), getattr(Qt.Key, f"Key_{key}"), CONTROL)


def half_type(field, words):
    field.setFocus()
    QTest.keyClicks(field, words)


@contextmanager
def held(app, link):
    """The thread is slow: it does nothing else meanwhile."""
    gate = threading.Event()
    link.submit(gate.wait, bool)
    yield
    gate.set()
    app.settle()


def left_by_a_crash(scenes, base=None):
    copy = RecoveryCopy()
    copy.keep(Opened(scenes, base))
    copy.release()
    return copy.path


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
        app.wheel(app.view.slide.cards[0].area.center() - QPointF(90, 0), 3)
        app.press("Update")
        assert app.run.settings.zoom[2] > 1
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
    assert on_disk(tmp_path / "talk.lectern") == ["kept"]
    assert not list((tmp_path / "home" / "recovery").iterdir())


def test_a_damaged_lecture_changes_nothing(app, tmp_path):
    add(app, "kept")
    (tmp_path / "bad.lectern").write_bytes((ASSETS / "sample.lectern").read_bytes()[:5000])
    assert opened(app, tmp_path / "bad.lectern") == ["kept"]
    assert "damaged" in app.message


def test_opening_the_same_lecture_and_saving_shows_what_was_saved(app, answers, talk):
    add(app, "second")
    answers.choices.append("Save")
    assert opened(app, talk) == on_disk(talk) == ["first", "second"]


def test_a_note_half_typed_while_another_lecture_loads_stays_with_its_own(app, answers, talk):
    answers.choices.append("Save")
    with held(app, app.window.saver):
        app.window.files.open(ASSETS / "sample.lectern")
        half_type(app.window.scenes.form.subtitle, "mine")
    assert read_lecture(talk).scenes[0].subtitle == "mine"
    assert app.window.scenes.form.subtitle.text() == app.window.lecture.scenes[0].subtitle != "mine"
    assert not app.window.lecture.status.unsaved


def test_a_save_waits_for_a_change_that_is_on_its_way(app, talk):
    with held(app, app.window.engine):
        hurry(app, "Return")
        hurry(app, "S")
    assert (on_disk(talk), app.window.lecture.status.unsaved) == (["first", ""], False)


def test_a_title_typed_during_a_slow_save_and_close_is_asked_about(app, answers, talk):
    add(app, "second")
    answers.choices += ["Save", "Save"]
    with held(app, app.window.saver):
        app.window.close()
        app.wait(lambda: len(answers.choices) == 1 and app.window.engine.worker.idle)
        app.window.scenes.form.title.end(False)
        half_type(app.window.scenes.form.title, " thoughts")
    assert (on_disk(talk), app.window.isVisible()) == (["first", "second thoughts"], False)


def test_a_slow_save_ends_before_the_next_lecture_begins(app, talk):
    add(app, "second")
    with held(app, app.window.saver):
        hurry(app, "S")
        app.window.files.new()
    assert (app.window.lecture.status.version, titles(app)) == (None, [])
    assert on_disk(talk) == ["first", "second"]


@pytest.mark.parametrize(
    ("answer", "saved"),
    [
        ("Update the scene", [True]),
        ("Add as a new scene", [False, True]),
        ("Leave it out", [False]),
    ],
)
def test_points_painted_after_add_scene_are_shown_to_differ_and_asked_about(
    app, answers, tmp_path, answer, saved
):
    app.open("em", "sandbox")
    app.set("tool", "paint")
    add(app, "clusters")
    assert not app.window.scenes.form.difference.isVisible()
    app.click(app.view.slide.cards[0].area.center())
    assert "differs" in app.window.scenes.form.difference.text()
    app.open("fisher")
    answers.choices.append(answer)
    answers.files.append(tmp_path / "talk")
    app.key("S", 2, CONTROL)
    scenes = read_lecture(tmp_path / "talk.lectern").scenes
    assert [
        bool(each.recording.runs[0].anchors[-1].settings["painted"]) for each in scenes
    ] == saved


@pytest.mark.parametrize(
    ("answer", "kept"), [("Cancel", "theirs"), ("Save as…", "theirs"), ("Replace", "mine")]
)
def test_another_windows_save_is_never_replaced_unasked(app, relaunch, answers, talk, answer, kept):
    other = relaunch()
    opened(other, talk)
    add(other, "theirs")
    other.key("S", modifier=CONTROL)
    app.window.activateWindow()
    add(app, "mine")
    answers.choices.append(answer)
    answers.files += [talk.with_name("mine")] if answer == "Save as…" else []
    app.key("S", modifier=CONTROL)
    assert on_disk(talk) == ["first", kept]
    assert app.window.lecture.status.unsaved == (answer == "Cancel")


@pytest.mark.parametrize("existed", [True, False])
@pytest.mark.parametrize(("answer", "kept"), [("Cancel", 3), ("Replace", 1)])
def test_save_as_does_not_replace_what_arrives_while_it_writes(
    app, answers, talk, monkeypatch, existed, answer, kept
):
    def interrupted(file, scenes, **how):
        monkeypatch.setattr(lecture_file, "write_to", write_to)
        write_lecture(scenes * 3, other)
        write_to(file, scenes)

    other, write_to = talk.with_name("other.lectern"), lecture_file.write_to
    if existed:
        shutil.copy(talk, other)
    monkeypatch.setattr(lecture_file, "write_to", interrupted)
    answers.files.append(other)
    answers.choices.append(answer)
    app.menu("File", "Save lecture as…")
    assert len(on_disk(other)) == kept
    assert not answers.choices


def test_closing_asks_if_what_was_saved_has_since_been_overwritten(app, answers, talk):
    shutil.copy(ASSETS / "sample.lectern", talk)
    answers.choices.append("Cancel")
    app.window.close()
    app.settle()
    assert (app.window.isVisible(), titles(app)) == (True, ["first"])


def test_a_recovery_copy_older_than_its_file_opens_as_a_lecture_of_its_own(app, talk):
    was = read_lecture(talk)
    left_by_a_crash(was.scenes * 2, was.version)
    app.menu("File", "New lecture")
    newer = write_lecture(was.scenes * 3, talk)
    assert len(opened(app, talk)) == 3
    assert "Recover unsaved work" in app.window.banner.words.text()
    app.menu("File", "Recover unsaved work")
    status = app.window.lecture.status
    assert (len(status.scenes), status.version, status.unsaved) == (2, None, True)
    assert newer.is_current()


def test_a_disk_that_fills_leaves_the_last_recovery_copy_with_its_origin(app, talk, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    add(app, "second")
    monkeypatch.setattr(lecture_file.Packer, "write", full)
    add(app, "third")
    assert "No recovery copy" in app.message
    (copy,) = (talk.parent / "home" / "recovery").glob("*.lectern")
    assert (on_disk(copy), base_of(copy).path) == (["first", "second"], talk)


@pytest.mark.parametrize("lock", ["", "4321\npython\nanother-host\nanother-id\nanother-boot\n"])
def test_a_copy_locked_from_another_computer_is_offered(app, answers, lock):
    copy = left_by_a_crash(read_lecture(ASSETS / "sample.lectern").scenes[:2])
    copy.with_suffix(".lock").write_text(lock)
    for answer, scenes in (("Cancel", 0), ("Open a copy", 2)):
        answers.choices.append(answer)
        app.menu("File", "Recover unsaved work")
        assert (len(titles(app)), copy.exists()) == (scenes, not scenes)
    assert len(list(copy.parent.glob("*.lectern"))) == 1


def test_a_live_windows_copy_is_not_offered(app, relaunch):
    add(app, "mine")
    other = relaunch()
    other.menu("File", "Recover unsaved work")
    assert titles(other) == []


def test_a_copy_that_will_not_open_is_set_aside(app):
    copy = left_by_a_crash(())
    os.truncate(copy, 20)
    app.menu("File", "Recover unsaved work")
    assert "Unsaved work is kept" in app.message
    assert [path.suffix for path in copy.parent.iterdir()] == [".unopened"]


@pytest.mark.parametrize("ending", ["close", "cancel"])
def test_an_interrupted_recovery_is_offered_again(app, monkeypatch, ending):
    left = left_by_a_crash(read_lecture(ASSETS / "sample.lectern").scenes)
    started = threading.Event()

    def endless(path):
        while True:
            started.set()
            checkpoint("Reading", 0)

    monkeypatch.setattr("lectern.engine.lecture.recovery.read_lecture", endless)
    app.window.files.recover()
    app.wait(started.is_set)
    if ending == "cancel":
        app.window.saver.worker.cancel()
        app.settle()
    app.window.close()
    assert [copy.path for copy in RecoveryCopy.orphans()] == [left]

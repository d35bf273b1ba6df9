import json
import time

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, QStandardPaths, Qt, QUrl
from PySide6.QtTest import QTest

from lectern.engine.lecture.file import Opened, read_lecture
from lectern.engine.lecture.recovery import read_copy, write_copy
from lectern.engine.own import running
from lectern.engine.progress import RUNNING_LESSON
from lectern.gui.export.dialog import ExportDialog, WorksheetDialog
from lectern.gui.shell.own_lessons import EXAMPLES, REFUSE, RUN, RUN_EVERY_SAVE
from tests.engine.own.lessons import (
    DESCENT,
    ON_A_TABLE,
    TABLE,
    line_of,
    theta,
    with_draw,
    with_step,
    written,
)

CTRL = Qt.KeyboardModifier.ControlModifier
TALK = '## Downhill\n\n```lectern\nlesson = "descent.py"\nat = 2\nplays = true\n```\n'
UPHILL = DESCENT.replace("Downhill", "Uphill")


def opened(app, path):
    app.window.opener.open(path)
    app.settle()
    app.settle()
    return path


def escape_when_stuck(app):
    links = app.window.links
    app.wait(lambda: any((x.worker.progress or [""])[0] == RUNNING_LESSON for x in links))
    time.sleep(running.STUCK_AFTER)
    app.key("Escape")


@pytest.fixture
def lesson(app, tmp_path):
    return opened(app, written(tmp_path))


def test_a_dropped_lesson_has_a_tab_with_all_that_a_built_in_one_has(app, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(written(tmp_path))])
    app.window.opener.take(data)
    app.settle()
    assert app.window.top.tabs["descent.py"].isChecked()
    app.key("V")
    app.set("rate", 0.02)
    app.key("Right", 3)
    app.key("Left")
    assert np.allclose([run.state.theta for run in app.frame.runs], [theta(2), theta(2, 0.02)])
    app.key("V")
    app.drag(app.grips()[0], app.axes().point(1, -0.5))
    assert app.run.state.theta == pytest.approx([1, -0.5], abs=0.02)
    app.key("C")
    app.key("Right")
    assert app.frame.veiled
    app.key("C")
    app.open("em")
    app.open("descent.py")
    app.play_to_end()
    assert app.frame.cursor == 30


def test_a_save_shows_at_the_same_step_with_the_lecturers_own_settings(app, lesson):
    app.key("Right", 4)
    written(lesson.parent, DESCENT.replace("0.04", "0.03"))
    app.wait(lambda: app.run.settings.rate == 0.03)
    assert app.run.state.theta == pytest.approx(theta(4, 0.03))
    app.set("rate", 0.01)
    app.key("Right", 2)
    written(lesson.parent, UPHILL, "draft").replace(lesson)  # as many editors save
    app.wait(lambda: app.frame.caption.title == "Uphill")
    assert app.run.state.theta == pytest.approx(theta(2, 0.01))
    app.key("Z", modifier=CTRL)
    assert (app.frame.caption.title, app.frame.cursor) == ("Uphill", 4)


def test_a_drag_that_the_new_code_cannot_take_is_let_go(app, lesson):
    app.drag(app.grips()[0], app.axes().point(1, -0.5))
    written(lesson.parent, with_draw("assert state.theta[0] < 0", UPHILL))
    app.wait(lambda: app.frame.caption.title == "Uphill")
    assert app.run.state.theta == pytest.approx(theta(0))


@pytest.mark.parametrize("code", [with_step("oops("), with_step("oops"), with_draw("oops")])
def test_a_mistake_waits_unseen_by_the_class_until_it_is_mended(app, lesson, code):
    app.key("Right", 2)
    app.key("F5")
    before = app.view.frame
    written(lesson.parent, code)
    app.wait(lambda: app.message)
    assert app.message.startswith(f"descent.py, line {line_of('oops', code)}: ")
    assert not app.window.banner.isVisible() and app.view.frame is before
    app.key("Right")
    assert app.run.state.theta == pytest.approx(theta(3))
    written(lesson.parent, UPHILL)
    app.wait(lambda: app.frame.caption.title == "Uphill")
    assert not app.message


def test_a_clicker_gets_past_a_mistake_that_the_class_never_sees(app, tmp_path):
    opened(app, written(tmp_path, with_draw("assert state.theta[0] < -2, 'secret'")))
    app.menu("Lecture", "Add scene")
    app.open("em")
    app.menu("Lecture", "Add scene")
    app.menu("Lecture", "Previous scene")
    app.menu("Lecture", "Present in two windows")
    for _ in range(2):
        app.menu("Run", "Next")
    class_screen = app.window.presentation.class_screen
    before = class_screen.grab().toImage()
    app.menu("Run", "Next")
    assert "secret" in app.message and class_screen.grab().toImage() == before
    app.menu("Run", "Next")
    assert app.frame.stage.lab.name == "em"


def test_an_endless_import_or_step_is_abandoned_and_the_lecture_saves(app, tmp_path, answers):
    app.window.opener.open(written(tmp_path, "while True: pass\n" + DESCENT))
    escape_when_stuck(app)
    assert app.message.startswith("descent.py, line 1: It was abandoned")
    written(tmp_path, with_draw("while state.theta[0] > -2: pass"))
    app.wait(lambda: app.frame.stage.lab.is_own)
    app.menu("Lecture", "Add scene")
    answers.files.append(tmp_path / "talk.lectern")
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_S, CTRL)
    escape_when_stuck(app)
    assert read_lecture(tmp_path / "talk.lectern").scenes[0].recording.slides
    app.key("Right", 4)
    assert app.frame.cursor == 2 and "abandoned" in app.message


def test_a_lecture_asks_once_for_each_file_and_again_if_it_changes(
    app, tmp_path, answers, relaunch
):
    telltale = "open(__file__ + '.ran', 'w').close()\n" + DESCENT
    code, ran = written(tmp_path, telltale), tmp_path / "descent.py.ran"
    answers.choices.append(REFUSE)
    talk = opened(app, written(tmp_path, TALK, "talk.md"))
    assert app.view.still and not ran.exists()
    answers.choices.append(RUN)
    app.menu("Lecture", "Run its own lessons…")
    app.wait(lambda: app.window.lecture.scenes[0].recording.steps == 30)
    app.settle()
    assert app.run.state.theta == pytest.approx(theta(2)) and not app.window.lecture.status.unsaved

    answers.choices.append(RUN_EVERY_SAVE)
    app.key("Right")
    for title in ("Uphill", "Onward"):
        written(tmp_path, DESCENT.replace("Downhill", title))
        app.wait(lambda: app.frame.caption.title == title)  # noqa: B023
        app.settle()
        assert app.frame.cursor == 3

    written(tmp_path / "download", code.read_text("utf-8"))
    other = relaunch()
    opened(other, talk)
    assert other.frame.caption.title == "Onward"
    answers.choices.append(REFUSE)
    opened(other, written(tmp_path / "download", TALK, "talk.md"))
    assert other.view.still


def test_a_saved_scene_plays_without_its_code_and_is_live_beside_it(app, lesson, answers, relaunch):
    app.key("Right", 2)
    app.menu("Lecture", "Add scene")
    (away := lesson.parent / "away").mkdir()
    answers.files.append(away / "talk.lectern")
    app.menu("File", "Save lecture")
    app.key("Right", 2)
    student = relaunch()
    opened(student, away / "talk.lectern")
    student.key("Right", 2)
    assert student.frame.caption == app.frame.caption and not student.grips()
    assert "recording" in student.window.sidebar.notices.text() and not student.message
    answers.choices.append(RUN)
    written(away, UPHILL)
    student.wait(lambda: student.frame.caption.title == "Uphill")
    student.settle()
    assert student.frame.cursor == 4 and not student.window.lecture.status.unsaved
    student.drag(student.grips()[0], student.grips()[0] + QPointF(60, 0))
    assert student.window.lecture.status.has_unsaved_edits


def test_the_windows_exports_do_not_run_the_code_again(app, tmp_path, answers, monkeypatch):
    code = "print(1, file=open(__file__ + '.ran', 'a'), flush=True)\n" + DESCENT
    opened(app, written(tmp_path, code))
    app.key("Right", 3)
    monkeypatch.setattr(ExportDialog, "ask", lambda dialog: True)
    answers.files += [tmp_path / "step.png", tmp_path / "step.ipynb"]
    app.menu("File", "Export", "Picture (PNG)…")
    app.menu("File", "Export", "Notebook of this step…")
    assert not app.message and (tmp_path / "descent.py.ran").read_text() == "1\n"
    assert np.array(Image.open(tmp_path / "step.png")).std() > 10
    assert "theta_before" in json.dumps(json.loads((tmp_path / "step.ipynb").read_text()))


QUESTION = """
from lectern.api import Figure, Part, Question, Scale, Topic, answer, given, terms

def question(rng, settings):
    x = terms(int(rng.integers(1, 9)))
    parts = [Part("Double it.", "y = 2x", [answer("y", 2 * x.value, x + x)])]
    figure = Figure(Scale(0, 9), Scale(0, 1))
    return Question("Doubling", "A story.", figure, [given("x", x.value)], parts)

Descent.worksheet = Topic(question)
"""


def test_its_worksheet_is_exported_from_the_window(app, tmp_path, answers, monkeypatch):
    opened(app, written(tmp_path, DESCENT + QUESTION))
    monkeypatch.setattr(WorksheetDialog, "ask", lambda dialog: True)
    answers.files.append(tmp_path / "key.pdf")
    app.menu("File", "Export", "Worksheet's key…")
    assert not app.message
    assert "Double it." in PdfReader(tmp_path / "key.pdf").pages[0].extract_text()


def test_a_crash_leaves_a_copy_that_finds_its_code_again(app, lesson, tmp_path):
    app.menu("Lecture", "Add scene")
    with (tmp_path / "copy.lectern").open("w+b") as file:
        write_copy(file, Opened(app.window.lecture.scenes))
    lesson.parent.joinpath("home", "elsewhere").mkdir(parents=True)
    copy = (tmp_path / "copy.lectern").rename(tmp_path / "home" / "elsewhere" / "copy.lectern")
    assert read_copy(copy).scenes[0].recording.file.path == lesson


def test_the_help_menu_opens_a_copy_and_spares_an_edited_one(app, tmp_path, monkeypatch):
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path))
    for title, example in EXAMPLES.items():
        app.menu("Help", f"Write a lesson: {title}")
        assert app.frame.stage.lesson.title == title and not app.message
        assert app.frame.stage.lab.file.path == tmp_path / "Lectern" / example.name
        assert str(tmp_path / "Lectern" / example.name) in app.window.sidebar.code.toolTip()
    edited = written(tmp_path / "Lectern", DESCENT, "coins.py")
    app.menu("Help", "Write a lesson: EM for two coins")
    assert app.frame.stage.lab.name == "coins2.py" and edited.read_text("utf-8") == DESCENT


@pytest.mark.parametrize(("code", "tab"), [(ON_A_TABLE, "descent.py"), (DESCENT, "em")], ids=[1, 2])
def test_a_table_goes_to_the_lesson_in_front_only_if_that_takes_one(app, tmp_path, code, tab):
    opened(app, written(tmp_path, code))
    opened(app, written(tmp_path, TABLE, "marks.csv"))
    app.accept_preview()
    assert app.frame.stage.lab.name == tab and app.run.settings.source.name == "marks.csv"


def test_its_tab_closes_the_overview_as_the_others_do(app, lesson):
    app.menu("View", "Overview")
    app.press(app.window.top.tabs[app.frame.stage.lab.name])
    assert app.window.scenes.overview.isHidden()


def test_the_promise_to_ask_after_presenting_goes_once_it_has_asked(app, tmp_path, answers):
    written(tmp_path)
    app.key("F5")
    opened(app, written(tmp_path, TALK, "talk.md"))
    assert "Stop presenting" in app.message
    answers.choices.append(REFUSE)
    app.key("Escape")
    assert not answers.choices and "Stop presenting" not in app.message

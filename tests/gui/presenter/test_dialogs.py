"""On one screen. The `answers` fixture fails on any question that it was not told to expect."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from lectern.engine.assets import ASSETS
from lectern.engine.lecture.file import read_lecture
from tests.gui.lecture.steps import CONTROL


@pytest.fixture
def saved(lecture, answers, tmp_path):
    answers.files.append(path := tmp_path / "talk.lectern")
    lecture.key("S", modifier=CONTROL)
    lecture.settle()
    lecture.key("F5")
    return path


def test_saving_after_a_what_if_asks_nothing_until_the_lecture_is_left(lecture, saved, answers):
    lecture.window.player.apply({"k": 2})
    lecture.key("P")
    lecture.click(lecture.view.page.center())
    lecture.key("S", modifier=CONTROL)
    lecture.wait(lambda: not lecture.window.lecture.status.unsaved)
    assert (len(read_lecture(saved).scenes[0].ink), lecture.message) == (1, "")
    answers.choices.append("Cancel")
    lecture.window.close()
    lecture.wait(lambda: not answers.choices)


def test_a_question_that_is_held_back_changes_nothing_and_waits_as_a_message(lecture, saved):
    saved.write_bytes(b"another program's")
    lecture.key("S", modifier=CONTROL)
    lecture.wait(lambda: lecture.message)
    assert "changed by another" in lecture.message
    assert not lecture.window.banner.isVisible()
    assert saved.read_bytes() == b"another program's"


def test_a_table_shows_its_preview_only_if_the_lecturer_has_just_chosen_it(lecture, saved, answers):
    answers.files.append(table := ASSETS / "tables" / "penguins.csv")
    lecture.key("O", modifier=CONTROL)
    lecture.accept_preview()
    lecture.key("PageDown")
    lecture.window.opener.open(table)  # as if it had been slow to read
    lecture.wait(lambda: lecture.message)
    assert QApplication.activeModalWidget() is None


def test_an_open_dialog_goes_when_its_screen_becomes_the_classs(lecture, plug):
    plug(True)
    lecture.key("F5")
    (dialog := QDialog(lecture.window)).open()
    plug(False)
    assert not dialog.isVisible()

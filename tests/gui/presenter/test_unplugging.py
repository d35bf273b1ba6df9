import pytest

from tests.gui.driver import as_array
from tests.gui.lecture.steps import class_sees, place


def window_shows(app):
    return as_array(app.window.grab().toImage())


def test_a_blank_screen_is_black_on_whichever_screen_the_class_may_see(lecture, plug):
    plug(True)
    lecture.key("F5")
    before = class_sees(lecture)
    lecture.key("B")
    plug(False)
    assert not window_shows(lecture).any()
    plug(True)
    assert not as_array(class_sees(lecture)).any()
    assert window_shows(lecture).any()
    lecture.key("PageDown")
    assert class_sees(lecture) == before


@pytest.mark.parametrize("blanks", [1, 2])
def test_a_projector_that_is_plugged_in_is_as_blank_as_the_one_screen_was(lecture, plug, blanks):
    lecture.key("F5")
    lecture.key("B", blanks)
    plug(True)
    assert as_array(class_sees(lecture)).any() == (blanks == 2)
    assert window_shows(lecture).any()


@pytest.mark.parametrize("presses", [0, 2])
def test_a_frozen_slide_outlasts_the_cable(lecture, plug, presses):
    plug(True)
    lecture.key("F5")
    before = class_sees(lecture)
    lecture.key("F")
    lecture.key("PageDown", 4)
    plug(False)
    assert lecture.window.grab().toImage() == before
    lecture.key("PageDown", presses)  # the first only uncovers
    assert place(lecture) == (1, 2 if presses else 1)
    plug(True)
    assert class_sees(lecture) == before
    assert not lecture.window.cover.isVisible()
    assert lecture.window.presentation.podium.warning.text() == "The class's screen is frozen (F)."
    lecture.key("F")
    assert class_sees(lecture) != before


@pytest.mark.parametrize("keys", [["F"], ["Escape", "F5"]])
def test_a_freeze_can_be_ended_while_the_projector_is_unplugged(lecture, plug, keys):
    plug(True)
    lecture.key("F5")
    before = class_sees(lecture)
    lecture.key("F")
    lecture.key("PageDown", 4)
    plug(False)
    for key in keys:
        lecture.key(key)
    assert not lecture.window.cover.isVisible()
    plug(True)
    assert class_sees(lecture) != before

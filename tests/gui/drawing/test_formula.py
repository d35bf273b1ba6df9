import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.core.frame import frame_of
from lectern.engine.core.tab import OpenLesson, TabModel
from lectern.engine.labs import lab
from lectern.engine.text.formulas import matrix, text, unanswered
from lectern.gui.drawing.boxes import EM
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import typeset
from tests.engine.lessons import every_lesson

pytestmark = pytest.mark.usefixtures("prepared")


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(r"\{}^_&$ fracl<b>=+1"))
def test_users_text_stays_text_in_a_formula(words):
    assert typeset(text(words)).width == pytest.approx(text_width(words, EM, maths=True), abs=4)


def test_a_large_matrix_is_cut_to_fit_the_strip():
    box = typeset(matrix([[1.0] * 33] * 32))
    assert box.above + box.below < 120
    assert box.width < 450


@pytest.mark.parametrize("broken", [r"\frac{1}{2", r"a}", r"\nothing{1}"])
def test_a_mistyped_formula_is_an_error(broken):
    with pytest.raises(ValueError, match="formula"):
        typeset(broken)


@every_lesson
def test_every_step_has_a_formula_that_the_back_row_can_read(lab_name, lesson_name):
    stage = TabModel(lab(lab_name)).apply(OpenLesson(lesson_name)).stage
    for position in range(stage.cursor, stage.cursor + 12):
        caption = frame_of(stage.seek(position)).caption
        box = typeset(caption.formula)
        assert 0 < box.width < 1520 / 0.7, caption.formula
        assert box.above + box.below < 118 / 0.7, caption.formula
        assert typeset(unanswered(caption.formula)).width >= 0

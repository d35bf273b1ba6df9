"""The formulas that lessons write."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lectern.engine.core.frame import frame_of, veiled_frame
from lectern.engine.core.stage import Stage
from lectern.engine.labs import lab
from lectern.engine.text.formulas import BLANK, lit, matrix, tex, text, unanswered
from lectern.engine.text.tex import in_letters, typeset
from tests.engine.lessons import every_lesson


def assert_standard(formula):
    """It is set strictly, and has no comment and no name that would be set as a product."""
    maths = re.sub(r"\\text\{(\\.|\{\}|[^}])*\}|\\(begin|end|mathrm)\{.*?\}|#\w+", " ", formula)
    assert not re.search(r"%|[a-zA-Z]{3}|ln|KL", re.sub(r"\\[a-zA-Z]+", " ", maths)), formula
    return typeset(formula)


@every_lesson
def test_every_formula_is_standard_tex_that_the_back_row_can_read(lab_name, lesson_name):
    stage = Stage.open(lab(lab_name), lab(lab_name).lesson(lesson_name), {})
    while stage.cursor < 24:
        caption = frame_of(stage).caption
        formula = assert_standard(caption.formula)
        assert 0 < formula.width * 23 < 1520, caption.formula  # at 23 pixels to the em
        assert (formula.above + formula.below) * 23 < 118, caption.formula
        for x in caption.lines:
            assert_standard(f"{caption.aim} {x.left} {x.right} {x.left_value} {x.right_value}")
        if stage.finished:
            break
        assert_standard(veiled_frame(stage).caption.formula)
        stage = stage.seek(stage.cursor + 1)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*r"\{}^_&$%#~ a<>=1∑∂é高", r"\frac", "&lt;", r"\)", r"\pause"])))
def test_users_text_stays_text_in_a_formula(pieces):
    words = "".join(pieces)
    assert in_letters(lit(text(words))) == " ".join(words.split())


def test_numbers_vectors_and_matrices_are_written_as_tex():
    assert tex(-0.5) == tex(np.array([-0.5])) == "−0.500"
    assert in_letters(tex([1, -2], 0)) == "[[1], [−2]]"
    assert in_letters(tex([[1, 2], [3, 4]], 1)) == "[[1.0, 2.0], [3.0, 4.0]]"


def test_a_large_matrix_is_cut_to_fit_a_caption():
    formula = typeset(matrix([[1.0] * 33] * 32))
    assert formula.above + formula.below < 3.7 and formula.width < 13


def test_changing_digits_move_nothing():
    assert len({typeset(rf"x = {n} × {lit(tex(n * 1.111))}").width for n in range(9)}) == 1


@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        (r"a = \left(b = \lit{3}\right)", "a ="),
        (r"a \approx \begin{bmatrix} 1 & \lit{2} \end{bmatrix}", r"a \approx"),
        (r"\theta \leftarrow \theta - 1 = 2", r"\theta \leftarrow"),
    ],
)
def test_the_curtain_never_cuts_between_brackets(formula, kept):
    assert unanswered(formula) == kept + BLANK

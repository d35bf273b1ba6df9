"""Under the curtain, there is always something to predict."""

import pytest

from lectern.engine.core.frame import veiled_frame
from lectern.engine.core.stage import Stage
from lectern.engine.labs import lab
from lectern.engine.text.formulas import BLANK

LESSONS = [(name, each.name) for name in ("fisher", "em", "palette") for each in lab(name).lessons]


@pytest.mark.parametrize(("name", "lesson"), LESSONS)
def test_every_question_has_a_formula_with_a_blank(name, lesson):
    stage = Stage.open(lab(name), lab(name).lesson(lesson), {})
    while not stage.finished and stage.cursor < 14:
        formula = veiled_frame(stage).caption.formula
        assert BLANK in formula and formula != BLANK, stage.cursor
        stage = stage.seek(stage.cursor + 1)

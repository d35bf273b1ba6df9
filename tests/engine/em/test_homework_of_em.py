"""The course's formulas pass the notebook's check, and the classic slips with α do not."""

import runpy

import numpy as np
import pytest

from lectern.engine.assets import ASSETS
from lectern.engine.homework.steps import working_of

fault = runpy.run_path(ASSETS / "notebook_check.py")["fault"]


@pytest.mark.parametrize("lesson", ["labels", "m-step"])
def test_alpha_enters_the_m_step_once_as_the_course_writes_it(stage, lesson):
    work = working_of(stage(lesson).seek(4))
    X, w, z, alpha = (work.numbers[name] for name in ("X", "w", "z", "alpha"))
    own = z[:, None] == np.arange(w.shape[1]) + 1

    def passes(weight, rows=slice(None)):
        sums = w[rows].T @ X[rows] + weight * own.T @ X
        return not fault(
            sums / (w[rows].sum(axis=0) + weight * own.sum(axis=0))[:, None], work.numbers["mu"]
        )

    assert passes(alpha) and passes(alpha, z == 0)
    assert not any(map(passes, (0, 1, 2 * alpha)))
    assert "alpha Σᵢ 1{z[i] = j} X[i]" in work.rules["mu"]
    assert "w does not hold alpha" in " ".join(work.notes)

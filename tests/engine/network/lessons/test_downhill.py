"""The hill, and the three ways down it."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lectern.engine.core.frame import frame_of
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.shapes import Line
from tests.engine.lecture.scenes import stage_of
from tests.engine.shapes import drawn


@pytest.mark.parametrize("standardize", [False, True])
def test_the_bottom_of_the_hill_is_the_best_logistic_fit(standardize):
    stage = stage_of("network", "downhill", 1000, standardize=standardize, updates=1000, rate=1)
    report = stage.demo.report(stage.state)
    x, y = report["x"][:, None], report["y"]
    fit = LogisticRegression(C=1e12, tol=1e-10).fit(x, y)
    best = np.r_[fit.intercept_, fit.coef_[0]]
    assert report["lowest_cost"] == pytest.approx(log_loss(y, fit.predict_proba(x)))
    for walker in ("full", "momentum"):
        assert report["weights"][walker] == pytest.approx(best, abs=1e-3)
    assert report["weights"]["stochastic"] != pytest.approx(best, abs=1e-2)


def test_the_paths_that_are_shown_begin_at_the_dragged_start():
    stage = stage_of("network", "downhill", 0, walkers=["full", "momentum"])
    frame = frame_of(stage.edit(Edit("start", (-1, 3))).seek(5))
    paths = drawn(frame.live, "hill", Line, grows=True)
    assert [(path.xy.shape, path.xy[:, 0].tolist()) for path in paths] == [((2, 6), [-1, 3])] * 2

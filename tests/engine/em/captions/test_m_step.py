"""With labels, the M-step's formula shows the two kinds of sum, each with its own numbers."""

import re

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of, veiled_frame
from tests.engine.em.captions.textbook import Fit, reads


def numbers(formula):
    return re.findall(r"−?\d+(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?", formula)


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical", "shared"])
def test_each_sum_is_what_the_points_give(stage, covariance):
    at = stage("penguins", reveal=6, alpha=7, covariance=covariance, component=2).seek(4)
    frame, demo = frame_of(at), at.demo_of(at.runs[0])
    old, new = Fit(demo, frame.live.state.assigned_by), Fit(demo, frame.live.state.mixture)
    w, own = old.w * ~old.given, old.labels == np.arange(3)[:, None]
    d = old.x - new.mu[:, None]
    scatters = [np.einsum("jn,jna,jnb->jab", each, d, d) for each in (w, own)]
    free, given = (each.sum(axis=0) if covariance == "shared" else each[1] for each in scatters)
    size = w[1].sum() + 7 * 6
    expected = [
        [w[1].sum(), 7, 6, 324, 7, 18],
        [*w[1] @ old.x, 7, *own[1] @ old.x, size],
        [*free.ravel(), 7, *given.ravel(), 450 if covariance == "shared" else size],
    ]
    workings, results = frame.caption.formula.split(r"\lit")
    for row, values in zip(workings.split(r"\\"), expected, strict=True):
        _, symbols, figures, _ = row.split("&")
        assert "α ∑" in symbols
        assert all(reads(*pair) for pair in zip(numbers(figures), values, strict=True))
    fitted = new.phi[1], *new.mu[1], *new.sigma[1].ravel()
    assert all(reads(*pair) for pair in zip(numbers(results), fitted, strict=True))
    assert veiled_frame(at.seek(3)).caption.formula.startswith(workings)

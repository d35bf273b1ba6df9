"""With labels, the M-step's formula shows the two kinds of sum, each with its own numbers."""

import re

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of, veiled_frame
from tests.engine.em.textbook import Fit, reads


def numbers(formula):
    return re.findall(r"−?\d+(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?", formula)


@pytest.mark.parametrize("worked", ["weight", "mean", "covariance"])
@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical", "shared"])
def test_each_sum_is_what_the_points_give(stage, covariance, worked):
    chosen = {"covariance": covariance, "component": 2, "worked": worked}
    at = stage("penguins", reveal=6, alpha=7, **chosen).seek(4)
    frame, demo = frame_of(at), at.demo_of(at.runs[0])
    old, new = Fit(demo, frame.live.state.assigned_by), Fit(demo, frame.live.state.mixture)
    w, own = old.w * ~old.given, old.labels == np.arange(3)[:, None]
    d = old.x - new.mu[:, None]
    scatters = [np.einsum("jn,jna,jnb->jab", each, d, d) for each in (w, own)]
    free, given = (each.sum(axis=0) if covariance == "shared" else each[1] for each in scatters)
    size = w[1].sum() + 7 * 6
    over = 450 if covariance == "shared" else size
    sums, fitted = {
        "weight": ([w[1].sum(), 7, 6, 324, 7, 18], [new.phi[1]]),
        "mean": ([1, size, *w[1] @ old.x, 7, *own[1] @ old.x], new.mu[1]),
        "covariance": ([1, over, *free.ravel(), 7, *given.ravel()], new.sigma[1].ravel()),
    }[worked]
    workings, result = frame.caption.formula.split(r"\lit")
    symbols, figures, _ = workings.rsplit(" = ", 2)
    assert r"α \sum" in symbols
    assert all(reads(*pair) for pair in zip(numbers(figures), sums, strict=True))
    assert all(reads(*pair) for pair in zip(numbers(result), fitted, strict=True))
    assert veiled_frame(at.seek(3)).caption.formula.startswith(workings)

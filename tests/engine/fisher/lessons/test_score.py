import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.fisher.maths.families import FAMILIES


@pytest.mark.parametrize("family", FAMILIES)
def test_scores_average_to_zero_and_both_estimates_approach_fisher(lesson, report, family):
    many = report(lesson("score", family=family))
    fisher, size = many["fisher"], np.linalg.norm(many["fisher"])
    assert (abs(many["mean_score"]) < 4 * np.sqrt(fisher.diagonal() / many["samples"])).all()
    for estimate in ("score_covariance", "negative_mean_hessian"):
        assert np.linalg.norm(many[estimate] - fisher) < 0.03 * size


def test_the_estimates_are_those_of_the_first_n_samples(lesson, report):
    x = np.random.default_rng(3).normal(size=30)
    found, scores = report(lesson("score", 5, seed=3)), np.array([x, x**2 - 1])
    assert found["mean_score"] == pytest.approx(scores.mean(axis=1))
    assert found["score_covariance"] == pytest.approx(scores @ scores.T / 30)
    assert found["negative_mean_hessian"][1, 1] == pytest.approx((3 * x**2 - 1).mean())


def test_samples_that_round_to_the_edge_are_refused(lesson):
    with pytest.raises(LecternError, match="Use larger parameters"):
        lesson("score", family="beta", theta=[0.01, 0.01])


def test_equal_scores_are_not_said_to_pull_both_ways(lesson):
    frame = frame_of(lesson("score", 4, family="bernoulli", theta=[0.02]))
    assert frame.caption.sentence.startswith("No two of these 30 samples pull p opposite ways.")

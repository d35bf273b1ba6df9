"""The lessons on scores and on the shape of parameter space."""

import numpy as np
import pytest

from lectern.engine.core.demo import Edit
from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.fisher.maths.families import FAMILIES
from lectern.engine.fisher.settings import PLANAR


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


@pytest.mark.parametrize("family", PLANAR)
@pytest.mark.parametrize("step", [2, 4])
def test_the_contour_has_the_kl_that_it_claims_and_closes_when_small(lesson, family, step):
    picture = frame_of(lesson("shape", step, family=family)).live.picture
    assert picture.contour
    for line in picture.contour:
        kl = FAMILIES[family].kl(picture.theta, (line - picture.theta).T)
        assert kl == pytest.approx(picture.c, rel=0.06 if family == "mixture" else 0.02)
    assert step == 2 or picture.contour[0][0] == pytest.approx(picture.contour[0][-1])


@pytest.mark.parametrize("family", PLANAR)
def test_the_ellipse_becomes_the_contour_as_c_shrinks(lesson, report, family):
    found = [report(lesson("shape", step, family=family)) for step in (2, 3, 4)]
    errors = [max(abs(kl / each["c"] - 1) for kl in each["kl_on_ellipse"]) for each in found]
    assert errors[0] > errors[1] > errors[2]
    assert errors[2] < 0.15


def test_a_gaussians_ellipses_grow_with_sigma(lesson):
    for outline in frame_of(lesson("shape")).live.picture.field:
        sigma = outline[:-1, 1].mean()
        assert np.ptp(outline, axis=0) == pytest.approx(3 * sigma * np.sqrt([0.0032, 0.0016]))


def test_the_contour_is_dragged_to_pass_through_the_pointer(lesson):
    assert lesson("shape", 2).edit(Edit("set c", (0.6, 1))).settings.c == 0.18
    assert lesson("shape", 3).edit(Edit("set c", (0.2, 1))).settings.c == 0.2


def test_a_singular_point_is_explained(lesson):
    frame = frame_of(lesson("shape", 2, family="mixture", theta=[1, 1]))
    assert "singular" in frame.caption.sentence
    assert frame.live.picture.contour

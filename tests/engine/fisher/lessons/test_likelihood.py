import numpy as np
import pytest
from scipy import special, stats

from lectern.engine.core.frame import frame_of


@pytest.mark.parametrize(
    ("family", "from_mean"),
    [("poisson", float), ("bernoulli", float), ("bernoulli-logit", special.logit)],
)
def test_least_kl_is_greatest_likelihood(lesson, report, family, from_mean):
    for seed in range(3):
        found = report(lesson("likelihood", family=family, seed=seed))
        estimate = from_mean(np.average(found["outcomes"], weights=found["counts"]))
        assert found["least_kl_at"] == pytest.approx(estimate, abs=1e-6)
        assert found["most_likely_at"] == pytest.approx(estimate, abs=1e-6)
        assert found["theta"] == pytest.approx([estimate], abs=1e-6)


@pytest.mark.parametrize("samples", [1, 3, 40])
def test_the_categorical_optimum_is_the_empirical_distribution(lesson, report, samples):
    for seed in range(3):
        found = report(lesson("likelihood", family="categorical", samples=samples, seed=seed))
        shares = np.bincount(found["outcomes"].astype(int), found["counts"], 3) / samples
        assert found["theta"] == pytest.approx(shares[1:], abs=1e-6)
        assert found["most_likely_at"] == pytest.approx(shares[1], abs=1e-6)
        assert found["kl"] == pytest.approx(0, abs=1e-6)


def test_kl_falls_at_every_step_as_the_likelihood_rises(lesson, report):
    steps = [report(lesson("likelihood", step)) for step in range(2, 13)]
    for each in steps:
        model = stats.poisson.pmf(each["outcomes"], each["theta"][0])
        assert each["kl"] == pytest.approx(special.rel_entr(each["counts"] / 40, model).sum())
        assert each["log_likelihood"] == pytest.approx(np.log(model) @ each["counts"])
    assert (np.diff([each["kl"] for each in steps]) < 0).all()


def test_a_sample_with_one_outcome_has_its_optimum_at_the_edge(lesson):
    frame = frame_of(lesson("likelihood", family="bernoulli", samples=1))
    assert "edge" in frame.caption.sentence


def test_the_transport_names_the_step_once(lesson):
    assert frame_of(lesson("likelihood", 5)).place == "step 5"

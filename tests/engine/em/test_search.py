"""A table's default start finds the best fit that scikit-learn does, and no spurious one."""

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture

from lectern.engine.em.data.generated import generate
from lectern.engine.em.maths.component import Component
from lectern.engine.em.maths.starts import splits


def tangle(seed, k=6, n=500):
    """Overlapping clusters of any size and tilt."""
    random = np.random.default_rng(seed)
    z = random.choice(k, n, p=random.dirichlet([6] * k))
    roots = (np.eye(2) + random.normal(0, 0.4, (k, 2, 2))) * random.uniform(0.2, 1, (k, 1, 1))
    noise = np.einsum("nab,nb->an", roots[z], random.normal(size=(n, 2)))
    return random.normal(0, 2, (2, k))[:, z] + noise


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("xy", "k"),
    [
        *((tangle(seed), 6) for seed in range(4)),
        (generate("crowded", 600, 3).xy, 4),
        (generate("stretched", 300, 0).xy, 3),
    ],
)
def test_it_climbs_as_high_as_scikit_learn_from_many_starts(run, table, xy, k):
    peers = (
        GaussianMixture(k, n_init=8, init_params=how, tol=1e-4, random_state=0).fit(xy.T)
        for how in ("k-means++", "random_from_data")
    )
    best = max(peer.score(xy.T) for peer in peers) * xy.shape[1]
    assert run(**table(xy), k=k)["objective"] > best - 2.1
    assert run("optima", **table(xy), k=k, reveal=0, iterations=0)["best"] > best - 0.5


def test_a_top_that_is_barely_higher_does_not_displace_the_plain_clusters(run, table):
    iris = load_iris()
    petals = table(iris.data[:, 2:].T, iris.target)
    report, best = run(**petals), run("optima", **petals, reveal=0, iterations=0)["best"]
    assert report["accuracy"] > 0.95 and 0.5 < best - report["objective"] < 2


@pytest.mark.parametrize("seed", range(3))
def test_the_courses_table_without_labels(run, reference, seed):
    course = {"source": reference / "tables/ds3_train.csv", "alpha": 0, "seed": seed}
    assert run(**course)["objective"] == pytest.approx(-1741.62, abs=0.01)
    assert run(**course, start="split", restarts=1)["objective"] < -1790


def test_it_keeps_a_rare_cluster_but_not_a_few_points_that_chance_has_lined_up(run, table):
    z = np.repeat([0, 1, 2], [200, 100, 4])
    xy = np.random.default_rng(0).normal(size=(2, 304)) + np.array([[0, 6, 0], [0, 0, 25]])[:, z]
    assert min(run(**table(xy), k=3)["weights"]) == pytest.approx(4 / 304, abs=1e-4)
    report = run(**table(xy[:, :300]), k=4)
    assert not report["on_floor"] and 300 * min(report["weights"]) > 5


def test_it_ends_where_the_whole_of_a_long_table_would(run, table):
    points = generate("crowded", 30_000, 0)
    report = run(**table(points.xy, points.labels))
    assert np.sort(report["weights"]) == pytest.approx([0.2, 0.2, 0.2, 0.4], abs=0.02)


def test_a_split_keeps_the_mean_and_the_covariance():
    for halves in splits((Component(1, (1, 2), (3, -1, 2)),)):
        means = np.array([each.mu for each in halves])
        within = np.mean([each.sigma for each in halves], axis=0)
        assert means.mean(axis=0) == pytest.approx([1, 2]) and np.ptp(means, axis=0).max() > 1
        assert within + np.cov(means.T, bias=True).flat[[0, 1, 3]] == pytest.approx([3, -1, 2])

import numpy as np
import pytest
from scipy.spatial import Voronoi
from scipy.spatial.distance import cdist

from lectern.engine.core.frame import frame_of
from lectern.engine.plots import shapes
from tests.engine.em.shown import Shown, ending
from tests.engine.em.textbook import Fit


def test_k_means_cuts_across_the_clusters_that_em_finds(stage):
    hard, soft = frame_of(stage("kmeans")).runs
    assert Shown(hard).means == pytest.approx(Shown(soft).means)
    assert "k-means: " in frame_of(stage("kmeans").seek(1)).caption.formula
    hard, soft = ending(stage("kmeans")).runs
    assert Shown(hard).agreement.accuracy < 0.7
    assert Shown(soft).agreement.accuracy > 0.98


@pytest.mark.parametrize("k", [1, 2, 3, 9])
def test_the_cuts_are_the_voronoi_borders_of_the_means(stage, k):
    hard = frame_of(stage("kmeans", k=k).seek(4)).runs[0]
    means, ends = Shown(hard).means, Shown(hard).curve("mixture", "ink").T.reshape(-1, 3, 2)[:, :2]
    pairs = set()
    for first, last in ends[~np.isnan(ends[:, 0, 0])]:
        nearest = np.sort(cdist(np.linspace(first, last, 9), means), axis=1)
        assert nearest[:, 0] == pytest.approx(nearest[:, 1])
        pairs.add(frozenset(cdist([(first + last) / 2], means)[0].argsort()[:2].tolist()))
    ridges = Voronoi(means).ridge_points.tolist() if k > 2 else [[0, 1]] * (k - 1)
    assert len(pairs) >= len(ridges) - k // 4  # the furthest lie far outside the plot
    assert pairs <= set(map(frozenset, ridges)) and not Shown(hard).all(shapes.Ellipse)


def test_ems_borders_lie_where_two_components_tie(stage):
    soft = ending(stage("kmeans")).live
    fit, places = Fit(Shown(soft).lesson, soft.state.mixture), Shown(soft).curve("mixture", "ink").T
    fit.x = places[~np.isnan(places[:, 0])]
    second, first = np.sort(fit.log_joint, axis=0)[-2:]
    assert len(first) > 100 and np.median(first - second) < 0.05

import pytest

from lectern.engine.core.frame import frame_of
from tests.engine.em.shown import Shown, ending


def test_k_means_cuts_across_the_clusters_that_em_finds(stage):
    hard, soft = frame_of(stage("kmeans")).runs
    assert Shown(hard).means == pytest.approx(Shown(soft).means)
    assert "k-means: " in frame_of(stage("kmeans").seek(1)).caption.formula
    hard, soft = ending(stage("kmeans")).runs
    assert Shown(hard).agreement.accuracy < 0.7
    assert Shown(soft).agreement.accuracy > 0.98

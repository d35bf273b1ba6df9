import numpy as np
import pytest

from lectern.engine.em.data.generated import RECIPES
from tests.engine.em.shown import Shown, ending


def test_e_and_m_find_three_tight_clusters_and_a_wide_one(stage):
    found = Shown(ending(stage("steps")).live)
    true = np.array([(each.x, each.y) for each in RECIPES["overlap"]])
    for component, cluster in found.agreement.matches:
        assert found.means[component] == pytest.approx(true[cluster], abs=0.15)
    *tight, wide = sorted(np.linalg.det(found.covariances))
    assert wide > 20 * max(tight)

import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.em.data.generated import RECIPES
from lectern.engine.em.lessons.collapse import spike_of
from tests.engine.em.shown import Shown, ending
from tests.engine.em.textbook import Fit


@pytest.mark.parametrize("changes", [{}, {"covariance": "full", "dataset": "pair", "reveal": 4}])
def test_the_spike_is_the_objective_with_one_variance_changed(stage, changes):
    at = stage("collapse", **changes).seek(6)
    run, demo = frame_of(at).live, at.demo_of(at.runs[-1])
    for variance, height in np.transpose(spike_of(demo, run.state)[:2])[100::15]:
        fit = Fit(demo, run.state.mixture)
        scale = fit.spread * fit.spread.T
        own, axes = np.linalg.eigh(fit.sigma[2] / scale)
        fit.sigma[2] = axes * [variance, own[1] if changes else variance] @ axes.T * scale
        assert height == pytest.approx(fit.objective)


def test_a_component_collapses_onto_one_point_unless_there_is_a_floor(stage, run):
    bare, floored = ending(stage("collapse")).runs
    assert "Component 3 has collapsed" in bare.verdict
    assert Shown(bare).means[2] == pytest.approx(RECIPES["stray"][2][1:3])
    assert Shown(bare).covariances[2].max() < 1e-10
    assert spike_of(Shown(bare).lesson, bare.state).per_decade == pytest.approx(np.log(10))
    assert "Converged" in floored.verdict
    assert floored.history["narrowest"].min() == pytest.approx(0.02)
    objectives = [run("collapse", floor=floor)["objective"] for floor in (1e-3, 1e-6, 1e-9)]
    assert np.diff(objectives) == pytest.approx(np.log(1000), abs=0.05)

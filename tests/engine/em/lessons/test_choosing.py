import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from tests.engine.em.shown import Shown, ending


def test_likelihood_always_wants_more_but_bic_finds_five(stage):
    shown = Shown(ending(stage("choosing")).live)
    assert (np.diff(shown.report["objectives"]) > 0).all()
    assert shown.report["k"] == len(shown.means) == 5
    peer = GaussianMixture(5, tol=1e-8, n_init=3, random_state=0).fit(shown.dots.xy.T)
    assert shown.report["bic"][4] == pytest.approx(peer.bic(shown.dots.xy.T), abs=0.01)
    assert shown.report["aic"][4] == pytest.approx(peer.aic(shown.dots.xy.T), abs=0.01)


def test_choosing_k_takes_a_table_and_ignores_its_labels(run, table, blobs):
    xy, z = blobs
    report = run("choosing", **table(xy, np.where(np.arange(180) < 9, z, -1)), k=5)
    assert (report["k"], report["labelled"]) == (3, 0)

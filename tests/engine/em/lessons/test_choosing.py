import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from lectern.engine.plots import shapes
from tests.engine.em.shown import Shown, ending
from tests.engine.shapes import drawn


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


def test_bic_chooses_the_courses_four_clusters(run, reference):
    report = run("choosing", source=reference / "tables/ds3_train.csv", k=5)
    assert (report["k"], round(report["bic"][3], 1)) == (4, 3706.8)
    assert (
        report["objectives"][1:] > np.subtract([-1993.99, -1839.67, -1773.97, -1766.27], 0.01)
    ).all()


def test_a_collapsed_fit_is_crossed_and_passed_over(stage):
    frame = ending(stage("choosing", dataset="stretched", start="kmeans++"))
    k, aic = drawn(frame.live, "criteria", shapes.Markers, shape=shapes.CROSS)[1].xy
    report = Shown(frame.live).report
    assert aic.min() < report["aic"][report["k"] - 1] and report["k"] not in k
    assert frame.verdict.startswith("Collapsed fits apart, BIC chooses K = 3")

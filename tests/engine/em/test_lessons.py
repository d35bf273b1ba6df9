"""Each lesson's point really happens."""

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from lectern.engine.core.frame import frame_of
from lectern.engine.em.data.generated import RECIPES
from tests.engine.em.captions.textbook import Fit


def ending(stage):
    frame = frame_of(stage.seek(10_000))
    assert frame.finished
    return frame


def test_e_and_m_find_three_tight_clusters_and_a_wide_one(stage):
    found = ending(stage("steps")).live.picture
    true = np.array([(each.x, each.y) for each in RECIPES["overlap"]])
    for component, cluster in found.agreement.matches:
        assert found.means[component] == pytest.approx(true[cluster], abs=0.15)
    *tight, wide = sorted(np.linalg.det(found.covariances))
    assert wide > 20 * max(tight)


def test_a_few_labels_are_faster_and_more_accurate_from_the_same_start(stage):
    left, right = frame_of(stage("labels")).runs
    assert np.array_equal(left.picture.means, right.picture.means)
    assert (len(left.picture.marks), len(right.picture.marks)) == (0, 20)
    assert right.caption.score.endswith("α = 20")
    frame = ending(stage("labels"))
    left, right = frame.runs
    assert right.state.iteration < left.state.iteration / 4
    assert right.picture.agreement.accuracy > left.picture.agreement.accuracy + 0.15
    assert all(f"{run.state.iteration} iterations" in frame.caption.sentence for run in frame.runs)


@pytest.mark.parametrize("others", ["held", "learnt"])
def test_the_bound_touches_and_its_top_is_taken(stage, others):
    opened = stage("climb", others=others)
    for position in range(1, 9):
        shown = frame_of(opened.seek(position)).live.picture
        (x, bound), here = shown.bound, shown.means[0, 0]
        assert (bound[::2] <= shown.likelihood[1] + 1e-6).all()
        assert np.interp(here, *shown.likelihood) == pytest.approx(shown.objective, abs=0.5)
        assert np.interp(here, x, bound) == pytest.approx(shown.bound_here, abs=0.2)
        if position % 2:
            assert shown.bound_here == pytest.approx(shown.objective)
        else:
            assert x[bound.argmax()] == pytest.approx(here, abs=x[1] - x[0])
            assert shown.bound_here < shown.objective
    end = ending(opened).live
    assert end.picture.objective >= end.picture.likelihood[1].max() - 0.01
    assert (np.diff(end.history["bound"][1:]) >= 0).all()


def test_starts_get_stuck_unless_there_are_labels(stage):
    without, with_labels = (run.picture for run in ending(stage("optima")).runs)
    assert 1 <= sum(without.best) <= 5
    assert any(each.startswith("✗ ℓ 22.") for each in without.outcomes)
    assert all(with_labels.best)


def test_a_collapsed_fit_is_never_the_best(stage):
    run = ending(stage("optima", points=30, start="points", reveal=0)).live
    collapsed = [i for i, each in enumerate(run.picture.outcomes) if "collapsed" in each]
    assert np.argmax([fit.objective for fit in run.state.fits]) in collapsed
    assert any(run.picture.best) and not any(run.picture.best[i] for i in collapsed)


@pytest.mark.parametrize("start", ["split", "points", "kmeans++"])
def test_no_start_of_the_gallery_ends_on_its_one_label(stage, start):
    for seed in range(7):
        opened = stage("optima", start=start, seed=seed, reveal=1)
        revealed_later = stage("optima", start=start, seed=seed).seek(1).change({"reveal": 1})
        for each in (opened, revealed_later):
            assert "✗ collapsed" not in ending(each).live.picture.outcomes


def test_components_that_labels_name_are_not_rematched(stage, run):
    swapped = run("penguins", reveal=1, alpha=0.01, start="drag", means=[217, 47, 190, 39, 196, 49])
    assert swapped["accuracy"] < 0.1
    assert run("penguins", reveal=1)["accuracy"] > 0.9
    assert (
        "labels hurt: at α = 20" in ending(stage("penguins", reveal=1, alpha=20)).caption.sentence
    )


def test_the_wrong_points_are_those_that_the_score_counts(stage):
    for shown in (run.picture for run in ending(stage("labels")).runs):
        assert shown.wrong.shape[1] == shown.agreement.counts.sum() - shown.agreement.right


@pytest.mark.parametrize("lesson", ["labels", "optima"])
def test_a_table_with_a_few_labels_runs_with_them_and_without(stage, table, blobs, lesson):
    xy, z = blobs
    frame = ending(stage(lesson, **table(xy, np.where(np.arange(180) < 15, z, -1))))
    assert [len(run.picture.marks) for run in frame.runs] == [0, 15]
    assert (frame.live.settings.k, frame.notices) == (3, ())
    assert "−" not in frame.caption.formula  # no ℓ with labels beside one without


@pytest.mark.parametrize("lesson", ["labels", "optima"])
def test_the_courses_table_reaches_its_published_objective(run, reference, lesson):
    report = run(lesson, source=reference / "tables/ds3_train.csv")
    assert len(report["weights"]) == 4
    assert report["objective"] == pytest.approx(-2344.61, abs=0.01)


@pytest.mark.parametrize("changes", [{}, {"covariance": "full", "dataset": "pair", "reveal": 4}])
def test_the_spike_is_the_objective_with_one_variance_changed(stage, changes):
    at = stage("collapse", **changes).seek(6)
    run, demo = frame_of(at).live, at.demo_of(at.runs[-1])
    for variance, height in run.picture.spike.T[100::15]:
        fit = Fit(demo, run.state.mixture)
        scale = fit.spread * fit.spread.T
        own, axes = np.linalg.eigh(fit.sigma[2] / scale)
        fit.sigma[2] = axes * [variance, own[1] if changes else variance] @ axes.T * scale
        assert height == pytest.approx(fit.objective)


def test_a_component_collapses_onto_one_point_unless_there_is_a_floor(stage, run):
    bare, floored = ending(stage("collapse")).runs
    assert "Component 3 has collapsed" in bare.verdict
    assert bare.picture.means[2] == pytest.approx(RECIPES["stray"][2][1:3])
    assert bare.picture.covariances[2].max() < 1e-10
    assert bare.picture.per_decade == pytest.approx(np.log(10))
    assert "Converged" in floored.verdict
    assert floored.history["narrowest"].min() == pytest.approx(0.02)
    objectives = [run("collapse", floor=floor)["objective"] for floor in (1e-3, 1e-6, 1e-9)]
    assert np.diff(objectives) == pytest.approx(np.log(1000), abs=0.05)


def test_k_means_cuts_across_the_clusters_that_em_finds(stage):
    hard, soft = frame_of(stage("kmeans")).runs
    assert hard.picture.means == pytest.approx(soft.picture.means)
    assert "k-means: " in frame_of(stage("kmeans").seek(1)).caption.formula
    hard, soft = ending(stage("kmeans")).runs
    assert hard.picture.agreement.accuracy < 0.7
    assert soft.picture.agreement.accuracy > 0.98


def test_likelihood_always_wants_more_but_bic_finds_five(stage):
    shown = ending(stage("choosing")).live.picture
    assert (np.diff(shown.objectives) > 0).all()
    assert shown.chosen[0] == len(shown.means) == 5
    peer = GaussianMixture(5, tol=1e-8, n_init=3, random_state=0).fit(shown.dots.xy.T)
    assert shown.bic[4] == pytest.approx(peer.bic(shown.dots.xy.T), abs=0.01)
    assert shown.aic[4] == pytest.approx(peer.aic(shown.dots.xy.T), abs=0.01)


def test_choosing_k_takes_a_table_and_ignores_its_labels(run, table, blobs):
    xy, z = blobs
    report = run("choosing", **table(xy, np.where(np.arange(180) < 9, z, -1)), k=5)
    assert (report["k"], report["labelled"]) == (3, 0)


def test_penguins_fall_into_their_species_without_labels(run):
    report = run("penguins")
    assert (report["points"], report["labelled"]) == (342, 0)
    assert report["classes"] == ("Adelie", "Chinstrap", "Gentoo")
    assert report["accuracy"] > 0.94


def test_labels_revealed_during_a_race_of_starts_are_owned_up_to(stage):
    late = stage("optima", reveal=0).change({"reveal": 2})
    assert "components matched to the labels" in frame_of(late.seek(10_000)).caption.sentence
    assert "help" not in frame_of(stage("optima").seek(10_000)).caption.sentence

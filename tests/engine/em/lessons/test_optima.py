import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from lectern.engine.core.frame import frame_of
from lectern.engine.em.fitting import Fitter
from lectern.engine.lecture.recording import rebuild, record
from lectern.engine.plots import shapes
from tests.engine.em.shown import Shown, ending
from tests.engine.em.textbook import Fit
from tests.engine.shapes import drawn


def outcomes(stage, side=-1):
    """What is written under the fit of each start, at the end."""
    end = stage.seek(10_000)
    watching = (end.change({"watched": i + 1}) for i in range(end.settings.restarts))
    lines = (drawn(frame_of(each).runs[side], "gallery", shapes.Text)[0] for each in watching)
    return [each.words.partition(": ")[2] for each in lines]


def test_starts_get_stuck_unless_there_are_labels(stage):
    without, with_labels = (outcomes(stage("optima"), side) for side in (0, 1))
    assert 1 <= sum("✓" in each for each in without) <= 5
    assert without[0].startswith("✗ ℓ 22.")
    assert all("✓" in each for each in with_labels)


def test_a_collapsed_fit_is_never_the_best(stage):
    opened = stage("optima", points=30, start="points", reveal=0)
    run = ending(opened).live
    collapsed = [i for i, each in enumerate(outcomes(opened)) if "collapsed" in each]
    assert np.argmax([fit.objective for fit in run.state.fits]) in collapsed
    assert Shown(run).report["best"] < max(fit.objective for fit in run.state.fits)


@pytest.mark.parametrize("start", ["split", "points", "kmeans++"])
def test_no_start_of_the_gallery_ends_on_its_one_label(stage, start, monkeypatch):
    monkeypatch.setattr(Fitter, "best_found", lambda self: self.attempt(0))  # slow, and unused
    for seed in range(7):
        opened = stage("optima", start=start, seed=seed, reveal=1)
        revealed_later = stage("optima", start=start, seed=seed).seek(1).change({"reveal": 1})
        for each in (opened, revealed_later):
            assert "collapsed" not in ending(each).live.verdict


def test_labels_revealed_during_a_race_of_starts_are_owned_up_to(stage):
    late = stage("optima", reveal=0).change({"reveal": 2})
    assert "components matched to the labels" in frame_of(late.seek(10_000)).caption.sentence
    assert "help" not in frame_of(stage("optima").seek(10_000)).caption.sentence


def test_the_courses_split_is_stuck_without_labels_though_all_its_starts_agree(stage, reference):
    without, with_labels = ending(stage("optima", source=reference / "tables/ds3_train.csv")).runs
    assert Shown(without).report["objectives"] == pytest.approx([-1801.8] * 9, abs=0.1)
    assert Shown(without).report["best"] == pytest.approx(-1741.62, abs=0.05)
    assert [Shown(run).report["at_best"] for run in (without, with_labels)] == [0, 9]
    assert drawn(with_labels, "best", shapes.Text)[0].words == "ℓ = −1741.6"


def test_each_dot_is_a_starts_objective_under_the_line_of_the_best(stage):
    run = ending(stage("optima")).runs[0]
    dots = np.hstack([each.xy for each in drawn(run, "gallery", shapes.Markers, edge="card")])
    peer = GaussianMixture(5, tol=1e-8, n_init=3, random_state=0).fit(Shown(run).dots.xy.T)
    line = drawn(run, "gallery", shapes.Line, colour="good")[0]
    assert line.xy[1] == pytest.approx(150 * peer.score(Shown(run).dots.xy.T), abs=0.01)
    fits = (Fit(Shown(run).lesson, each.mixture) for each in run.state.fits)
    assert pytest.approx(np.array([[i, f.objective] for i, f in enumerate(fits, 1)])) == dots.T


def test_starts_that_only_equal_the_best_fit_do_not_recolour_it(stage):
    opened = stage("optima")
    first, last = (
        drawn(each.live, "best", shapes.Ellipse) for each in (frame_of(opened), ending(opened))
    )
    assert [each.xy.tolist() for each in first] == [each.xy.tolist() for each in last]


def test_a_lecture_keeps_the_search(stage):
    end = stage("optima").seek(10_000)
    assert rebuild(record(end)).state.searched.objective == end.state.searched.objective

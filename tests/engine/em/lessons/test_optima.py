import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.plots import shapes
from tests.engine.em.shown import ending
from tests.engine.shapes import drawn


def outcomes(run):
    return [each.words for each in drawn(run, "gallery", shapes.Text)]


def test_starts_get_stuck_unless_there_are_labels(stage):
    without, with_labels = map(outcomes, ending(stage("optima")).runs)
    assert 1 <= sum("✓" in each for each in without) <= 5
    assert any(each.startswith("✗ ℓ 22.") for each in without)
    assert all("✓" in each for each in with_labels)


def test_a_collapsed_fit_is_never_the_best(stage):
    run = ending(stage("optima", points=30, start="points", reveal=0)).live
    collapsed = [i for i, each in enumerate(outcomes(run)) if "collapsed" in each]
    assert np.argmax([fit.objective for fit in run.state.fits]) in collapsed
    assert any("✓" in each for each in outcomes(run))


@pytest.mark.parametrize("start", ["split", "points", "kmeans++"])
def test_no_start_of_the_gallery_ends_on_its_one_label(stage, start):
    for seed in range(7):
        opened = stage("optima", start=start, seed=seed, reveal=1)
        revealed_later = stage("optima", start=start, seed=seed).seek(1).change({"reveal": 1})
        for each in (opened, revealed_later):
            assert "✗ collapsed" not in outcomes(ending(each).live)


def test_labels_revealed_during_a_race_of_starts_are_owned_up_to(stage):
    late = stage("optima", reveal=0).change({"reveal": 2})
    assert "components matched to the labels" in frame_of(late.seek(10_000)).caption.sentence
    assert "help" not in frame_of(stage("optima").seek(10_000)).caption.sentence

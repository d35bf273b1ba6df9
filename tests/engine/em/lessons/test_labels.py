import numpy as np
import pytest

from lectern.engine.core.frame import frame_of
from lectern.engine.plots import shapes
from tests.engine.em.shown import Shown, ending


def test_a_few_labels_are_faster_and_more_accurate_from_the_same_start(stage):
    left, right = frame_of(stage("labels")).runs
    assert np.array_equal(Shown(left).means, Shown(right).means)
    assert (len(Shown(left).marks), len(Shown(right).marks)) == (0, 20)
    assert right.caption.score.endswith("α = 20")
    frame = ending(stage("labels"))
    left, right = frame.runs
    assert right.state.iteration < left.state.iteration / 4
    assert Shown(right).agreement.accuracy > Shown(left).agreement.accuracy + 0.15
    assert all(f"{run.state.iteration} iterations" in frame.caption.sentence for run in frame.runs)


def test_the_wrong_points_are_those_that_the_score_counts(stage):
    for shown in (Shown(run) for run in ending(stage("labels")).runs):
        assert (
            shown.all(shapes.Cloud)[1].dots.xy.shape[1]
            == shown.agreement.counts.sum() - shown.agreement.right
        )


@pytest.mark.parametrize("lesson", ["labels", "optima"])
def test_a_table_with_a_few_labels_runs_with_them_and_without(stage, table, blobs, lesson):
    xy, z = blobs
    frame = ending(stage(lesson, **table(xy, np.where(np.arange(180) < 15, z, -1))))
    assert [set(Shown(run).marks) for run in frame.runs] == [set(), {0, 1, 2}]
    assert Shown(frame.live).report["labelled"] == 15
    assert (frame.live.settings.k, frame.notices) == (3, ())
    assert "−" not in frame.caption.formula  # no ℓ with labels beside one without


@pytest.mark.parametrize("lesson", ["labels", "optima"])
def test_the_courses_table_reaches_its_published_objective(run, reference, lesson):
    report = run(lesson, source=reference / "tables/ds3_train.csv")
    assert len(report["weights"]) == 4
    assert report["objective"] == pytest.approx(-2344.61, abs=0.01)


@pytest.mark.parametrize(
    ("lesson", "changes", "names"),
    [
        ("labels", {}, ["Without labels", "With labels"]),
        ("labels", {"reveal": 0}, ["Without labels"] * 2),
        ("optima", {"alpha": 0}, ["Without labels"] * 2),
        ("collapse", {"floor": 0}, ["No floor"] * 2),
    ],
)
def test_a_run_is_named_for_what_it_has(stage, lesson, changes, names):
    assert [run.name for run in frame_of(stage(lesson, **changes)).runs] == names

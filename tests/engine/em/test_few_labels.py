"""One or two labels a class never leave a component sitting on them."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine

from lectern.engine.core.frame import frame_of
from lectern.engine.em.data.generated import generate
from lectern.engine.errors import LecternError
from lectern.engine.plots import shapes
from lectern.engine.plots.controls import Edit
from tests.engine.em.shown import Shown
from tests.engine.shapes import drawn

IRIS, WINE, CROWDED = load_iris(), load_wine(), generate("crowded", 100, 1)
TABLES = {  # points, classes, and the least accuracy
    "petals": (IRIS.data[:, 2:].T, IRIS.target, 0.9),
    "sepals": (IRIS.data[:, :2].T, IRIS.target, 0.59),
    "wine": (WINE.data[:, [0, 6]].T, WINE.target, 0.7),
    "crowded": (CROWDED.xy, CROWDED.labels, 0.5),
}


def chosen(z, each, seed):
    random = np.random.default_rng(seed)
    return np.ravel([random.choice(np.flatnonzero(z == j), each, False) for j in np.unique(z)])


def assert_open(covariances, xy):
    standard = covariances / np.outer(xy.std(axis=1), xy.std(axis=1))
    assert np.linalg.eigvalsh(standard).min() > 1e-4


@pytest.mark.parametrize("each", [1, 2])
@pytest.mark.parametrize("name", TABLES)
def test_labels_in_the_file_or_revealed(run, table, name, each):
    xy, z, accuracy = TABLES[name]
    for seed in range(4):
        given = chosen(z, each, seed)
        in_file = table(xy, np.where(np.isin(np.arange(len(z)), given), z, np.nan))
        means = run(**in_file, iterations=0)["means"]
        assert abs(means[:, :, None] - xy[:, given]).sum(axis=1).min() > 0
        assert_open(run(**in_file)["covariances"], xy)
        revealed = run(**table(xy, z), reveal=each, seed=seed)
        assert_open(revealed["covariances"], xy)
        assert revealed["accuracy"] > accuracy


@pytest.mark.parametrize("name", TABLES)
def test_labels_clicked_in_while_it_runs(stage, table, name):
    xy, z, accuracy = TABLES[name]
    for seed in range(3):
        live = stage(**table(xy, z), seed=seed, tolerance=1e-4).seek(6)
        for i in chosen(z, 1, seed):
            live = live.change({"component": z[i] + 1}).edit(Edit("label", (*xy[:, i], 1, 1e-6)))
            live = live.seek(9999)
            shown = Shown(frame_of(live).live)
            assert_open(shown.covariances[shown.marks], xy)
        assert shown.agreement.accuracy > accuracy


def test_a_component_that_would_collapse_is_rescued_and_the_caption_says_so(stage, table, blobs):
    xy, _ = blobs
    live = stage(**table(xy), component=3).seek(999)
    lone = xy[:, xy[0].argmax()]
    live = live.edit(Edit("move", (2, 500, 500))).seek(999)
    live = live.edit(Edit("label", (*lone, 1e-6, 1e-6)))
    frame = frame_of(live)
    assert (frame.caption.title, frame.caption.next) == ("A safer start", "E-step")
    assert not drawn(frame.live, "mixture", shapes.Line, colour="ink")
    assert Shown(frame_of(live.seek(9999)).live).weights == pytest.approx([1 / 3] * 3, abs=0.01)


def test_a_rare_class_keeps_its_own_cluster(run, table):
    z = np.repeat([0, 1, 2], [300, 100, 5])
    xy = np.random.default_rng(0).normal(size=(2, 405)) + np.array([[0, 6, 0], [0, 0, 9]])[:, z]
    assert all(run(**table(xy, z), reveal=1, seed=seed)["accuracy"] > 0.99 for seed in range(5))


@pytest.mark.parametrize(("reveal", "alpha"), [(1, 1), (2, 1), (3, 2), (4, 5), (5, 20), (50, 20)])
def test_the_default_weight_is_the_number_shown(stage, run, reveal, alpha):
    caption = frame_of(stage(reveal=reveal)).caption
    assert rf"+ {alpha} \sum" in caption.formula
    assert caption.score.endswith(f"α = {alpha}")
    default, typed = run(reveal=reveal), run(reveal=reveal, alpha=alpha)
    assert (default["alpha"], default["objective"]) == (alpha, typed["objective"])


def test_a_number_is_always_that_number(run):
    assert run(reveal=1, alpha=20, iterations=0)["alpha"] == 20
    with pytest.raises(LecternError, match="or auto"):
        run(alpha="heavy")


def test_labels_on_one_line_count_as_two(run, table):
    xy, z, _ = TABLES["petals"]
    given = np.r_[np.flatnonzero(xy[1] == 0.2)[:6], 50:56, 100:106]
    report = run(**table(xy, np.where(np.isin(np.arange(150), given), z, np.nan)))
    assert (report["alpha"], report["on_floor"]) == (1, [])


def test_the_gallery_draws_again_only_a_start_that_would_collapse(stage):
    frame = frame_of(stage("optima", reveal=1, seed=5))
    left, right = (
        np.array([[c.mu for c in fit.mixture] for fit in run.state.fits]) for run in frame.runs
    )
    assert np.flatnonzero((left != right).any(axis=(1, 2))).tolist() == [1]
    assert frame.caption.sentence.endswith("1 start.")

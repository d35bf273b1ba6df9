import json

import numpy as np
import pytest

from lectern.engine import batch
from lectern.engine.core.frame import frame_of
from lectern.engine.core.settings import declarations
from lectern.engine.em.lessons import LAB
from lectern.engine.em.settings import STARTS
from lectern.engine.errors import LecternError
from lectern.engine.plots import shapes
from lectern.engine.plots.controls import Edit
from tests.engine.em.shown import Shown
from tests.engine.shapes import every_shape

LINE = np.linspace(-1, 1, 50)
AWKWARD = {
    "one point": [[3.0], [4.0]],
    "all the same": np.ones((2, 30)),
    "three distinct points": np.tile([[0, 1, 5], [2, 2, 7]], 20),
    "collinear": [LINE, 3 * LINE + 1],
    "a constant column": [LINE, np.full(50, 1e9)],
    "a far outlier": [np.r_[LINE, 1e10], np.r_[np.sin(40 * LINE), -1e10]],
    "huge": [1e99 * LINE, 1e99 * LINE**2],
    "tiny beside huge": [1e-90 * LINE, 1e90 * LINE**2],
}


def assert_finite(stage):
    frame = frame_of(stage)
    assert not frame.failure
    for run in frame.runs:
        for each in (shape for panel in run.panels for shape in every_shape(panel.picture)):
            places = getattr(each, "xy", 0)
            gaps = isinstance(each, shapes.Line) and each.colour in (
                "muted",
                "ink",
            )  # between pieces
            assert not np.isinf(places).any() if gaps else np.isfinite(places).all(), each
        assert "undefined" not in run.caption.formula + run.caption.sentence
    printed = batch.as_json(batch.report(stage.demo, stage.state, stage.progress))
    assert np.isfinite(json.loads(printed)["objective"])


@pytest.mark.parametrize(
    ("scale", "shift"), [(1e-6, 0), (1, 1e9), (np.array([[1e-6], [1e6]]), 0), (-1e50, 0)]
)
def test_the_fit_does_not_depend_on_units(run, table, blobs, scale, shift):
    plain, other = (run(**table(xy), k=3) for xy in (blobs[0], blobs[0] * scale + shift))
    assert other["weights"] == pytest.approx(plain["weights"], abs=1e-6)
    assert (other["means"].T - shift) / scale == pytest.approx(plain["means"].T, abs=1e-5)
    log_area = np.log(abs(np.broadcast_to(scale, (2, 1)))).sum()
    assert other["objective"] + 180 * log_area == pytest.approx(plain["objective"], abs=1e-3)


@pytest.mark.parametrize("far", [1e3, 999_999, 1e11])
def test_an_outlier_takes_a_component_and_leaves_the_clusters_alone(run, demo, table, blobs, far):
    spoilt = table(np.c_[blobs[0], [far, far]])
    report, clean = run(**spoilt, k=4), run(**table(blobs[0]), k=3)
    assert np.sort(report["means"][:, 0]) == pytest.approx(
        [*np.sort(clean["means"][:, 0]), far], abs=1e-4
    )
    assert "too far out to be drawn: 1 point" in demo(**spoilt).notices[0]
    assert demo(**spoilt).data.extent.right < 20


def test_tight_clusters_far_apart_keep_their_shapes(run, table, blobs):
    xy, z = blobs
    xy = xy + 3000 * np.array([z, z % 2])
    report = run(**table(xy), k=3)
    for j, found in enumerate(np.argsort(report["means"][:, 0])):
        assert report["covariances"][found] == pytest.approx(
            np.cov(xy[:, z == j], bias=True), abs=1e-8
        )


def test_a_long_table_keeps_its_outlier_in_the_start(run, table):
    xy = np.random.default_rng(0).normal(size=(2, 30_000))
    xy[0, ::2] += 8
    xy[:, 777] = 1e6
    assert np.sort(run(**table(xy), k=3)["means"][:, 0]) == pytest.approx([0, 8, 1e6], abs=0.05)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("shape", ["full", "spherical", "shared"])
def test_awkward_points_give_a_finite_fit(stage, table, name, shape):
    for start, k, floor in zip(STARTS, (5, 2, 12, 1, 4), (1e-8, 0, 1e-8, 1e-8, 0), strict=True):
        scene = {"covariance": shape, "start": start, "k": k, "floor": floor, "restarts": 2}
        opened = stage(**table(AWKWARD[name]), **scene, contours=True)
        for position in (0, 1, 2, 40):
            assert_finite(opened.seek(position))


@pytest.mark.parametrize(
    ("xy", "labels", "changes", "cause"),
    [
        ([LINE, LINE**2], [0, 1, 2, 3, *[-1] * 46], {"k": 3}, "need 4 components, but K is 3"),
        ([LINE, LINE**2], [0, 1] * 25, {"reveal": 25, "alpha": 0}, "α is 0"),
        ([np.r_[LINE, 1e30], np.r_[LINE, 0]], None, {}, "outlier a = 1e\\+30"),
        ([1e-200 * LINE, LINE], None, {}, "a differ too little"),
        ([LINE, LINE**2], None, {"painted": [1, 2, 3]}, "list of pairs"),
        ([LINE, LINE**2], None, {"marks": [1, 10**9]}, "must be from 0 to 32"),
    ],
)
def test_what_cannot_be_fitted_names_its_cause(run, table, xy, labels, changes, cause):
    with pytest.raises(LecternError, match=cause):
        run(**table(xy, labels), **changes)


def test_an_emptied_component_is_named_and_can_be_dragged_back(stage):
    emptied = stage().seek(10).edit(Edit("move", (1, 500, 500))).seek(14)
    frame = frame_of(emptied)
    assert "Component 2 has no points left" in frame.caption.sentence
    assert Shown(frame.live).means[1] == pytest.approx([500, 500])
    revived = emptied.edit(Edit("move", (1, 0, 0))).seek(60)
    assert Shown(frame_of(revived).live).weights[1] > 0.02


@pytest.mark.parametrize("lesson", [each.name for each in LAB.lessons if "k" in each.offered()])
def test_extreme_settings_give_a_finite_picture_or_a_message(stage, lesson):
    random, fitted = np.random.default_rng(0), 0
    declared = declarations(LAB.lesson(lesson).demo.settings_type)
    choices = {"points": [12, 90], "restarts": [1, 2], "limit": [1, 20], "point": [0, 5, 999]}
    choices |= {"reveal": [0, 0, 1, 999], "k": [1, 5, 12, 32], "zoom": [(0.5, 0.5, 1), (0, 1, 1e4)]}
    for key, each in declared.items():
        if hasattr(each.kind, "options"):
            choices[key] = list(each.kind.options)
        elif key in ("alpha", "floor", "tolerance", "component"):
            choices[key] = [each.kind.low, each.kind.high, each.kind.high / 8]
    choices["contours"] = [False, True]

    def picked(keys):
        return {key: choices[key][random.integers(len(choices[key]))] for key in keys}

    for _ in range(14):
        try:
            opened = stage(lesson, **picked(choices)).seek(3)
            assert_finite(opened)
            assert_finite(opened.change(picked(["alpha", "floor", "reveal"])).seek(9))
            fitted += 1
        except LecternError:
            pass
    assert fitted >= 3


def test_a_mean_far_from_zero_is_written_in_full(stage, table, blobs):
    frame = frame_of(stage(**table(blobs[0] + 1e9), k=1).seek(2))
    assert f"{1e9 + blobs[0][0].mean():.2f}" in frame.caption.formula

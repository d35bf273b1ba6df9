"""Data, edits, files and extreme settings."""

import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lectern.engine import batch
from lectern.engine.core.frame import frame_of
from lectern.engine.core.settings import declarations
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.files.tables.table import Column, Table
from lectern.engine.network import weight_files
from lectern.engine.network.data.shapes import SHAPES, generate
from lectern.engine.network.drawing.lines import zero_curves
from lectern.engine.network.lessons import LAB
from lectern.engine.network.settings import NetworkSettings
from lectern.engine.plots.controls import Edit
from lectern.engine.plots.extent import Extent


def table_of(x, y, labels):
    columns = zip(("x", "y", "label"), (x, y, labels), strict=True)
    return Table("mine.csv", tuple(Column(name, np.array(each, float)) for name, each in columns))


def sandbox(step=0, **changes):
    return Stage.open(LAB, LAB.lesson("sandbox"), changes).seek(step)


def state_of(stage):
    return stage.runs[-1].state_at(stage.cursor)


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("triangle.csv", 1, 1),
        ("ex2data1.txt", 0.95, 1),
        ("ex2data2.txt", 0.82, 0.9),  # its classes overlap, so more would be overfitting
        ("iris.csv", 0.78, 0.88),
        ("penguins.csv", 0.96, 0.995),
    ],
)
def test_real_tables_get_a_sensible_boundary_untuned(trained, reference, name, least, most):
    demo, state = trained("sandbox", source=reference / "tables" / name)
    assert least <= demo.report(state)["accuracy"] <= most
    assert len(demo.plane(state).boundary) <= len(demo.examples.points.classes)


def test_the_lectures_own_network_learns_the_course_triangle(trained, reference):
    source = reference / "tables" / "triangle.csv"
    assert trained("sandbox", source=source, hidden=[3], activation="relu")[1].accuracy == 1


def test_logistic_regression_gives_the_published_numbers(trained, reference):
    source = reference / "tables" / "ex2data1.txt"
    demo, state = trained("sandbox", source=source, hidden=[], standardize=False)
    report = demo.report(state)
    assert (report["cost"], report["accuracy"]) == pytest.approx((0.2035, 0.89), abs=1e-4)
    assert report["weights"] == pytest.approx([-25.161, 0.206, 0.201], abs=1e-3)


def test_a_tables_units_change_the_axes_and_nothing_else(trained):
    points, _ = generate("moons", 120, 2, 0.1, 0)
    x, y = points.xy
    _, plain = trained("sandbox", 15, source=table_of(x, y, points.labels))
    demo, scaled = trained(
        "sandbox", 15, source=table_of(1e6 * x + 5e8, y / 1e5, 2 * points.labels - 1)
    )
    assert scaled.theta == pytest.approx(plain.theta, abs=1e-6)
    plane = demo.plane(scaled)
    assert (
        plane.examples.points.classes == ("-1", "1")
        and 4e8 < plane.view.extent.left < plane.view.extent.right < 6e8
    )


def test_tiny_and_huge_tables_train_untuned(trained):
    xor = table_of([0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0])
    assert trained("sandbox", source=xor, x="x", y="y", label="label")[1].accuracy == 1
    points, _ = generate("moons", 120_000, 2, 0, 0)
    demo, state = trained("sandbox", 60, source=table_of(*points.xy, points.labels))
    assert state.accuracy > 0.99 and demo.training.batch == 120_000


@pytest.mark.parametrize("seed", range(5))
def test_a_table_needs_no_lucky_seed(trained, seed):
    points, _ = generate("spiral", 300, 3, 0, seed)
    source = table_of(*points.xy, points.labels)
    assert trained("sandbox", source=source, seed=seed)[1].accuracy > 0.98


@pytest.mark.parametrize(
    ("l2", "cost", "slopes"),
    [(0, 7.4070, (0.766138, 0.979897, -0.02754)), (4, 19.4736, (0.76614, 0.9799, 0.37246))],
)
def test_the_published_case_runs_from_a_table_that_lacks_class_1(trained, l2, cost, slopes):
    table = table_of(*np.cos([[1, 3, 5], [2, 4, 6]]), [4, 2, 3])
    given = {"source": table, "x": "x", "y": "y", "label": "label", "standardize": False}
    given |= {"hidden": [2], "activation": "sigmoid", "weights": [k / 10 for k in range(1, 19)]}
    demo, state = trained("sandbox", 0, highest_label=4, l2=l2, **given)
    assert demo.report(state)["cost"] == pytest.approx(cost, abs=1e-4)
    assert demo.report(state)["gradient"][:3] == pytest.approx(slopes, abs=1e-5)
    with pytest.raises(LecternError, match="label 4 is not a number from 1 to 3"):
        trained("sandbox", 0, highest_label=3, **given)


def test_a_table_tells_of_the_settings_that_it_was_given(trained):
    points, _ = generate("moons", 200, 2, 0, 0)
    source = table_of(*points.xy, points.labels)
    demo, _ = trained("sandbox", 0, source=source, rate=0.25)
    assert "uses no rate" in demo.notices[-1]
    demo, start = trained("sandbox", 0, source=source, rate=0.25, optimiser="descent")
    assert demo.notices == ("Inputs are standardised.", "J includes λ = 0.5.")
    stepped = start.theta - 0.25 * demo.report(start)["gradient"]
    assert demo.step(start).theta == pytest.approx(stepped, abs=1e-12)
    demo, _ = trained("sandbox", 0, source=source, l2=0, standardize=False)
    assert demo.notices == ()


def test_a_large_table_in_large_units_keeps_its_digits(trained):
    points, _ = generate("blobs", 120_000, 2, 0, 0)
    source = table_of(*(points.xy + 1e8), points.labels)
    given = {"hidden": [], "weights": [-2e8, 1, 1], "standardize": False}
    z = points.xy.sum(axis=0)
    cost = np.mean(np.logaddexp(0, z) - points.labels * z)
    assert trained("sandbox", 0, source=source, **given)[1].cost == pytest.approx(cost, abs=1e-7)


@pytest.mark.parametrize(
    ("labels", "label", "message"),
    [
        ([1] * 24, "label", "1 class,"),
        (list(range(12)) * 2, "label", "12 classes"),
        ([0, 1] * 12, "none", "no column"),
    ],
)
def test_a_table_without_usable_classes_is_refused(labels, label, message):
    with pytest.raises(LecternError, match=message):
        sandbox(source=table_of(*np.random.default_rng(0).random((2, 24)), labels), label=label)


def test_rows_without_a_label_are_skipped_and_counted():
    table = table_of(*np.random.default_rng(0).random((2, 24)), [0, 1, np.nan] * 8)
    assert "8 rows with no label" in frame_of(sandbox(source=table, label="label")).file_notices[0]


@pytest.mark.parametrize("dataset", sorted(SHAPES.keys() - {"blank"} | {"penguins"}))
def test_every_built_in_data_set_can_be_learnt(trained, dataset):
    _, state = trained("sandbox", 200, dataset=dataset, hidden=[10, 10], optimiser="lbfgs", l2=0.1)
    assert state.accuracy > 0.97 and state.test_accuracy > 0.9


@pytest.mark.parametrize(("dataset", "features"), [("circle", ["x1^2", "x2^2"]), ("xor", ["x1x2"])])
def test_extra_inputs_let_one_unit_do_it(trained, dataset, features):
    assert trained("sandbox", 30, dataset=dataset, hidden=[], features=features)[1].accuracy == 1
    assert trained("sandbox", 30, dataset=dataset, hidden=[])[1].accuracy < 0.75


def test_test_points_do_not_touch_training(trained):
    demo, state = trained("sandbox", 5, standardize=True)
    held_out = np.flatnonzero(demo.examples.held_out).tolist()
    _, without = trained("sandbox", 5, standardize=True, erased=held_out)
    assert len(held_out) == 100 and without.test_cost is None
    assert np.array_equal(state.theta, without.theta)
    assert demo.examples.training[0][:, 1:].std(axis=0) == pytest.approx(1)


def test_live_settings_keep_the_weights_and_reset_returns_to_the_same_start():
    stage = sandbox(10)
    changed = stage.change({"rate": 0.01, "l2": 1, "optimiser": "adam"})
    assert np.array_equal(state_of(changed).theta, state_of(stage).theta)
    assert state_of(changed).cost > state_of(stage).cost
    assert np.array_equal(state_of(changed.seek(20).reset()).theta, state_of(stage.seek(0)).theta)


def test_a_blank_page_learns_what_is_painted_and_erased():
    stage = sandbox(dataset="blank", classes=3)
    assert stage.finished and "Paint" in frame_of(stage).verdict
    for point in [(-2, 0, 0), (2, 0, 1), (0, 3, 2), (2.1, 0, 0)]:
        stage = stage.edit(Edit("paint", point))
    stage = stage.edit(Edit("erase", (2.12, 0, 0.05, 0.05))).seek(400)
    assert len(stage.settings.painted) == 9 and state_of(stage).accuracy == 1


def test_saved_weights_load_as_the_same_network(trained, tmp_path):
    demo, state = trained("sandbox", 5, hidden=[3], activation="relu", features=["sinx1"])
    batch.save(weight_files.SAVE, demo, state, tmp_path / "net.json")
    loaded = sandbox().change(weight_files.read(tmp_path / "net.json"))
    assert (
        np.array_equal(state_of(loaded).theta, state.theta) and state_of(loaded).cost == state.cost
    )
    with pytest.raises(LecternError, match="3-4-1 network has 21 weights"):
        loaded.change({"hidden": [4]})


@pytest.mark.parametrize(
    "content", [b"", b"[1, 2]", b'{"weights": [1]}', b"\xff\x00", b"[" * 99_999, None]
)
def test_other_files_are_not_weights(tmp_path, content):
    if content is not None:
        (tmp_path / "net.json").write_bytes(content)
    with pytest.raises(LecternError, match=r"net\.json"):
        weight_files.read(tmp_path / "net.json")


def test_the_report_has_the_command_lines_keys(trained):
    weights = (np.arange(9) / 10).tolist()
    demo, state = trained("sandbox", 0, hidden=[2], weights=weights)
    report = json.loads(batch.as_json(batch.report(demo, state, state)))
    assert (report["weights"], report["points"], report["iterations"]) == (weights, 300, 0)
    assert len(report["gradient"]) == 9 and report["gradient_check"] < 1e-7
    assert (report["cost"], report["accuracy"]) == (state.cost, state.accuracy)


def test_given_weights_are_not_trained_by_a_lessons_head_start(trained):
    assert trained("backprop", 0, weights=[0.1] * 13)[1].theta.tolist() == [0.1] * 13


def test_a_thinned_boundary_stays_within_half_a_pixel():
    extent = Extent(-1, 1, -1, 1)
    for radius in (0.1, 0.5, 0.95):
        (curve,) = zero_curves(np.hypot(*extent.grid(144)).reshape(144, 144) - radius, extent)
        middles = (curve[:, 1:] + curve[:, :-1]) / 2
        assert abs(np.hypot(*middles) - radius).max() * 300 < 0.5


def _choices(key):
    return st.sampled_from(list(declarations(NetworkSettings)[key].kind.options))


EXTREMES = {
    **{key: _choices(key) for key in ("dataset", "activation", "loss", "optimiser", "stride")},
    **{key: _choices(key) for key in ("standardize", "init", "lines")},
    "hidden": st.sampled_from([(), (1,), (3,), (9, 1), (2,) * 6]),
    "features": st.sampled_from([(), ("x1^2", "sinx2")]),
    "classes": st.sampled_from([2, 10]),
    "noise": st.sampled_from([0, 1]),
    "test": st.sampled_from([0, 0.9]),
    "rate": st.sampled_from([1e-9, 30, 1e6]),
    "batch": st.sampled_from([0, 1, 10**6]),
    "l2": st.sampled_from([0, 1e6]),
    "l1": st.sampled_from([0, 1e6]),
    "unit": st.sampled_from([(), (0, 1), (1, 0), (2, 0), (32, 32), (1,)]),
    "point": st.sampled_from([0, 10**9]),
    "zoom": st.sampled_from([(0.5, 0.5, 1), (0, 1, 10_000)]),
    "erased": st.sampled_from([(), tuple(range(9)), tuple(range(400))]),
}


@settings(
    max_examples=70,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    lesson=st.sampled_from(
        [lesson for lesson in LAB.lessons if "points" in vars(lesson.settings_type())]
    ),
    changes=st.fixed_dictionaries({}, optional=EXTREMES),
    steps=st.lists(st.integers(0, 40), min_size=2, max_size=2),
)
def test_extreme_settings_give_a_finite_picture_or_a_clear_message(lesson, changes, steps):
    try:
        stage = Stage.open(LAB, lesson, {"points": 10, "head_start": 3, **changes})
    except LecternError as refusal:
        assert str(refusal).count(". ") == 1  # a cause and a remedy
        return
    for step in steps:
        frame = frame_of(stage.seek(step))
        assert not frame.failure
        assert np.isfinite(frame.live.state.theta).all()
        words = " ".join(map(str, vars(frame.caption).values()))
        assert not any(bad in words for bad in ("nan", "undefined", "∞"))

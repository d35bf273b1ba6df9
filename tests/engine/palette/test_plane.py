"""k-means on points, against scikit-learn and the published fit of Old Faithful."""

import json

import numpy as np
import pytest
from sklearn.cluster import KMeans

from lectern import api
from lectern.engine.core.stage import Stage
from lectern.engine.core.tab import TabModel
from lectern.engine.files.tables.reader import parse_table
from lectern.engine.lecture.file import read_lecture, write_lecture
from lectern.engine.lecture.recording import rebuild, record
from lectern.engine.lecture.scene import Scene
from lectern.engine.palette.lessons import LAB
from lectern.engine.palette.maths.plane import elbow
from lectern.engine.plots.controls import Edit, OpenLesson
from lectern.main import main

PLANE, END = LAB.lesson("plane"), 10**4


def table_of(x):
    rows = (f"{a!r},{b!r},{'SECRET' if a > b else 'OTHER'}" for a, b in x.tolist())
    return parse_table("\n".join(["across,up,group", *rows]), "points.csv")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("offset", [0, 1e9])
def test_it_ends_where_scikit_learn_does_from_the_same_start(seed, offset):
    x = np.random.default_rng(seed).normal(size=(90, 2)) * (1, 3) + offset
    start = {"k": 2 + seed, "start": "drag", "means": x[: 2 + seed].ravel().tolist()}
    stage = Stage.open(LAB, PLANE, {"source": table_of(x), "wild": "keep", **start}).seek(END)
    fitted = KMeans(2 + seed, init=x[: 2 + seed] - offset, n_init=1, tol=0).fit(x - offset)
    report = stage.demo.report(stage.state)
    assert report["centres"] - offset == pytest.approx(fitted.cluster_centers_, abs=1e-5)
    assert report["distortion"] == pytest.approx(fitted.inertia_ / len(x), rel=1e-5)


def test_a_table_opens_in_it_and_old_faithful_has_its_known_centres(reference, capsys):
    table = reference / "tables" / "faithful.csv"
    assert main(["run", "palette", "--data", str(table), "--set", "k=2"]) == 0
    report = json.loads(capsys.readouterr().out)
    known = [[2.09433, 54.75], [4.29793, 80.28488]]
    assert np.array(sorted(report["centres"])) == pytest.approx(np.array(known), abs=1e-5)
    assert report["sum_of_squares"] == pytest.approx(8901.77, abs=0.005)


def test_the_elbow_is_about_as_low_as_scikit_learns():
    x = Stage.open(LAB, PLANE, {}).demo.data.plane.x
    known = [KMeans(k, n_init=10, random_state=0).fit(x).inertia_ / len(x) for k in range(1, 9)]
    assert elbow(x, 8) == pytest.approx(known, rel=0.06)


def test_a_drag_moves_the_start_or_goes_on_from_a_later_step():
    stage, drag = Stage.open(LAB, PLANE, {}), Edit("move", (1, 0.5, -0.5))
    assert stage.edit(drag).settings.means[2:4] == (0.5, -0.5)
    later = stage.seek(4).edit(drag)
    assert (later.cursor, later.state.centres[1].tolist()) == (4, [0.5, -0.5])
    assert (later.seek(2).state.centres == stage.seek(2).state.centres).all()


def test_a_lecture_holds_its_points_but_no_labels(tmp_path):
    table = table_of(np.random.default_rng(0).normal(size=(30, 2)))
    stage = Stage.open(LAB, PLANE, {"source": table}).seek(3)
    write_lecture((Scene(record(stage)),), tmp_path / "talk.lectern")
    again = rebuild(read_lecture(tmp_path / "talk.lectern").scenes[0].recording)
    assert (again.seek(END).state.centres == stage.seek(END).state.centres).all()
    assert not again.settings.table_points().classes


def test_a_table_does_not_follow_into_the_lessons_on_photographs():
    tab = TabModel(LAB)
    assert tab.open_file({"source": table_of(np.eye(3, 2))}).stage.lesson is PLANE
    assert tab.apply(OpenLesson("sandbox")).live.settings.source is None


def test_python_can_give_it_an_array():
    x = np.array([[0, 0], [0, 1], [9, 0], [9, 1.0]])
    run = api.steps("palette", "plane", data=x, k=2, start="drag", means=[0, 0, 9, 0])
    assert run[2].numbers["mu"].tolist() == [[0, 0.5], [9, 0.5]]


def test_rare_points_of_a_long_table_can_have_centres_too():
    x = np.vstack([np.tile([[0, 0], [1, 1.0]], (30_000, 1)), [[0.5, 0.2], [0.3, 0.9]]])
    run = api.steps("palette", "plane", data=x, k=4)
    assert sorted(run[1].numbers["N"]) == [1, 1, 30_000, 30_000]

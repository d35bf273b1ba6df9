import csv
import io

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from lectern.engine.core.frame import frame_of
from lectern.engine.em.outputs import write_parameters, write_responsibilities
from lectern.engine.errors import LecternError
from lectern.engine.plots import shapes
from lectern.engine.plots.controls import Edit
from tests.engine.em.shown import Shown, picture


def at(name, xy, reach=1e-3):
    return Edit(name, (*xy, reach, reach))


def exported(write, stage):
    file, run = io.BytesIO(), stage.runs[-1]
    write(run.demo_at(stage.cursor), run.state_at(stage.cursor), file)
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"))))


def test_the_e_step_only_recolours_and_the_m_step_only_moves(stage):
    before, e, m = (picture(stage("steps").seek(position)) for position in (2, 3, 4))
    assert np.array_equal(before.means, e.means)
    assert not np.array_equal(before.dots.colours, e.dots.colours)
    assert np.array_equal(e.dots.colours, m.dots.colours)
    assert not np.array_equal(e.means, m.means)


def test_the_ellipses_lie_at_one_sigma(stage):
    shown = picture(stage("penguins").seek(8))
    for ellipse, sigma in zip(shown.all(shapes.Ellipse)[3:], shown.covariances, strict=True):
        ring = (ellipse.xy[:, 1:] - ellipse.xy[:, :1]) @ [np.cos(range(6)), np.sin(range(6))]
        assert (ring * np.linalg.solve(sigma, ring)).sum(axis=0) == pytest.approx(1)


def test_contours_are_level_lines_of_the_density(stage):
    shown = picture(stage(contours=True).seek(20))
    parts = list(zip(shown.weights, shown.means, shown.covariances, strict=True))
    points = shown.curve("mixture", "muted").T
    lines = [each[1:] for each in np.split(points, np.flatnonzero(np.isnan(points[:, 0])))[1:-1]]
    assert len(lines) >= 6
    for line in lines:
        density = sum(phi * multivariate_normal(m, s).pdf(line) for phi, m, s in parts)
        assert np.ptp(density) < 0.03 * density.mean()


def test_a_clicked_point_is_worked_out_in_the_files_units(stage):
    opened = stage("penguins").seek(5)
    frame = frame_of(opened.edit(at("inspect", (195, 40.3))))
    shown = Shown(frame.live)
    parts = zip(shown.means, shown.covariances, strict=True)
    joint = shown.weights * [multivariate_normal(m, s).pdf([195, 40.3]) for m, s in parts]
    assert frame.live.panels[2].title == "The point x = (195.00, 40.30)"
    evidence = frame.live.panels[2].note.removeprefix("p(x) = ")
    assert shown.shares == pytest.approx(joint / joint.sum())
    assert float(evidence) == pytest.approx(joint.sum(), rel=0.01)
    assert evidence in frame.caption.formula


@pytest.mark.parametrize("position", [0, 3, 4])
def test_a_dragged_mean_is_followed_by_an_e_step(stage, position):
    moved = stage().seek(position).edit(Edit("move", (2, 0.25, -1.5)))
    assert picture(moved).means[2] == pytest.approx([0.25, -1.5])
    assert frame_of(moved.seek(position + 1)).live.state.phase == "E"
    assert (np.diff(frame_of(moved.seek(40)).live.history["objective"][position:]) >= 0).all()


def test_painting_and_erasing_change_the_points_but_not_the_fit(stage):
    before = stage().seek(6)
    painted = before.edit(at("paint", (2.5, 0.5), 0))
    assert picture(painted).dots.xy[:, -1].tolist() == [2.5, 0.5]
    assert np.array_equal(picture(painted).means, picture(before).means)
    restored = picture(painted.edit(at("erase", (2.5, 0.5))))
    assert restored.objective == pytest.approx(picture(before).objective)
    assert np.hypot(*picture(before.edit(at("erase", (0, 0), 1))).dots.xy).min() > 1
    with pytest.raises(LecternError, match="erase every point"):
        before.edit(at("erase", (0, 0), 100))


def test_a_click_gives_a_label_and_another_takes_it_away(stage):
    before = stage(component=3).seek(6)
    point = picture(before).dots.xy[:, 10]
    labelled = before.edit(at("label", point))
    assert picture(labelled).marks.tolist() == [2]
    pulled = picture(labelled.change({"alpha": 1e6}).seek(8))
    assert pulled.means[2] == pytest.approx(point, abs=1e-3)
    assert picture(labelled.edit(at("label", point))).objective == picture(before).objective


@pytest.mark.parametrize("seed", range(4))
def test_revealing_labels_goes_on_from_the_clusters_already_found(stage, seed):
    found = stage(dataset="islands", k=5, seed=seed).seek(999)
    revealed = found.change({"reveal": 3})
    assert np.bincount(picture(revealed).marks).tolist() == [3] * 5
    assert sorted(picture(revealed).means.tolist()) == sorted(picture(found).means.tolist())
    end = picture(revealed.seek(999))
    assert end.agreement.matches == tuple((j, j) for j in range(5))
    assert end.agreement.accuracy > 0.98


def test_a_tables_missing_labels_are_unlabelled_and_complete_ones_are_hidden(run, tmp_path):
    rows = [f"{i % 2 * 9 + i / 40},{i * 7 % 11 / 5},{'ab'[i % 2]}" for i in range(40)]
    file = tmp_path / "points.csv"
    file.write_text("\n".join(["x,y,kind", *rows]))
    assert [run(source=file)[key] for key in ("labelled", "accuracy")] == [0, 1]
    file.write_text("\n".join(["x,y,kind", *rows, "1,1,", "2,1,NA", "8,1,-1"]))
    assert [run(source=file)[key] for key in ("points", "labelled")] == [43, 40]


def test_k_follows_the_chosen_label_column(run, tmp_path):
    rows = [f"{i % 5 * 9 + i / 50},{i * 7 % 11 / 5},{'ab'[i % 2]},{i % 6 - 1}" for i in range(60)]
    file = tmp_path / "points.csv"
    file.write_text("\n".join(["x,y,two,five", *rows]))
    assert [len(run(source=file, label=name)["weights"]) for name in ("two", "five")] == [2, 5]


def test_exports_hold_the_fit(stage):
    fitted = stage("penguins", reveal=1, alpha=20).seek(999)
    shown = picture(fitted)
    header, *rows = exported(write_parameters, fitted)
    assert header[2] == "mean flipper_length_mm"
    sigma = shown.covariances.reshape(3, 4)[:, [0, 1, 3]]
    assert np.array(rows, float) == pytest.approx(np.c_[1:4, shown.weights, shown.means, sigma])
    header, *rows = exported(write_responsibilities, fitted)
    w = np.array([row[4:] for row in rows], float)
    assert w.sum(axis=1) == pytest.approx(np.ones(342))
    assert sorted(row[2] for row in rows if row[2]) == ["Adelie", "Chinstrap", "Gentoo"]
    weights = np.array([20 if row[2] else 1 for row in rows])
    assert np.average(w, axis=0, weights=weights) == pytest.approx(shown.weights, abs=2e-3)

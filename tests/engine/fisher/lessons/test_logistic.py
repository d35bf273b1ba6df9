import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lectern.engine.assets import ASSETS
from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.plots.controls import Edit


def test_the_published_ex2data1_fit(lesson, report, reference):
    stage = lesson("logistic", source=reference / "tables/ex2data1.txt")
    found = report(stage)
    assert report(stage.seek(0))["cost"] == pytest.approx(0.693, abs=5e-4)
    assert found["cost"] == pytest.approx(0.203, abs=5e-4)
    assert found["theta"] == pytest.approx([-25.161, 0.206, 0.201], abs=5e-4)
    assert found["accuracy"] == 0.89


def test_every_natural_step_is_newtons_and_every_plain_step_is_plain(lesson, report):
    stage = lesson("logistic", 0, stride="iteration")
    points = stage.runs[0].demo_at(0).data.points
    x, y = np.vstack([np.ones(200), points.xy]), points.labels
    newton, plain = np.zeros((2, 3))
    for move in range(1, 6):
        h = 1 / (1 + np.exp(-newton @ x))
        newton = newton + np.linalg.solve((x * h * (1 - h)) @ x.T, x @ (y - h))
        found = report(stage.seek(move))
        plain = plain + found["plain_rate"] * x @ (y - 1 / (1 + np.exp(-plain @ x))) / 200
        assert found["theta"] == pytest.approx(newton)
        assert found["plain_theta"] == pytest.approx(plain)
        assert found["fisher"] == pytest.approx(-found["hessian"], rel=1e-6)


def test_one_class_against_the_rest_matches_scikit_learn(lesson, report):
    columns = {"x": "flipper_length_mm", "y": "body_mass_g", "label": "species"}
    stage = lesson("logistic", source=ASSETS / "tables/penguins.csv", positive=0, **columns)
    points = stage.runs[0].demo_at(0).data.points
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    peer.fit(points.xy.T, points.labels)
    assert report(stage)["theta"] == pytest.approx([*peer.intercept_, *peer.coef_[0]], rel=1e-4)
    assert "Of 3 classes, Adelie is fitted against the rest." in frame_of(stage).notices


def test_the_next_class_turns_theta_round(lesson, report):
    stage = lesson("logistic")
    turned = stage.edit(Edit("next class")).seek(100)
    assert report(turned)["theta"] == pytest.approx(-report(stage)["theta"])


def test_separable_classes_stop_with_the_reason(lesson):
    assert "no best fit" in frame_of(lesson("logistic", separation=12)).verdict


@pytest.fixture
def table(tmp_path):
    def written(a, b, label):
        rows = [",".join(map(str, row)) for row in zip(a, b, label, strict=True)]
        (tmp_path / "table.csv").write_text("\n".join(["a,b,label", *rows]))
        return {"source": tmp_path / "table.csv", "x": "a", "y": "b", "label": "label"}

    return written


@pytest.mark.parametrize("second", [lambda a: 2 * a + 1, lambda a: 0 * a + 0.1])
def test_a_redundant_column_is_singular_but_still_fitted(lesson, report, table, second):
    a = np.random.default_rng(0).normal(size=200)
    label = (a + np.roll(a, 1) > 0).astype(int)
    stage = lesson("logistic", **table(a, second(a), label))
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(a[:, None], label)
    cost = -peer.predict_log_proba(a[:, None])[np.arange(200), label].mean()
    assert report(stage)["cost"] == pytest.approx(cost)
    assert abs(report(stage)["theta"]).max() < 10
    assert "singular" in frame_of(stage.seek(2)).caption.sentence


@pytest.mark.parametrize(("scale", "offset"), [(1, 1.7e9), (1e90, 0), (1e-90, 0)])
def test_the_fit_does_not_depend_on_units(lesson, report, table, scale, offset):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 100))
    label = (a + b + noise > 0).astype(int)
    plain = report(lesson("logistic", **table(a, b, label)))
    stage = lesson("logistic", **table(a * scale + offset, b, label))
    assert report(stage)["cost"] == pytest.approx(plain["cost"], rel=1e-5)


def test_one_class_is_refused(lesson, table):
    with pytest.raises(LecternError, match="needs two classes"):
        lesson("logistic", **table([1, 2, 3], [3, 1, 2], "xxx"))


@pytest.mark.parametrize("tolerance", [1e-10, 0.1])
def test_classes_that_meet_only_on_a_line_have_no_best_fit(lesson, table, tolerance):
    a, b = [0, 1, 2, 2, 2, 2, 3, 4] * 20, np.random.default_rng(0).normal(size=160)
    tied = table(a, b, [0, 0, 0, 1, 0, 1, 1, 1] * 20)
    assert "no best fit" in frame_of(lesson("logistic", tolerance=tolerance, **tied)).verdict
    crossed = table([*a, 3], [*b, 0], [0, 0, 0, 1, 0, 1, 1, 1] * 20 + [0])
    assert "Converged" in frame_of(lesson("logistic", tolerance=tolerance, **crossed)).verdict

"""The lessons on the natural gradient, on parametrisation and on logistic regression."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

from lectern.engine.assets import ASSETS
from lectern.engine.core.demo import Edit, Stop
from lectern.engine.core.frame import frame_of
from lectern.engine.errors import LecternError
from lectern.engine.fisher.settings import PLANAR


def gaussian_sample():
    return np.random.default_rng(0).normal(size=200)


@pytest.mark.parametrize("family", PLANAR)
def test_on_one_budget_the_natural_gradient_needs_no_more_moves(lesson, family):
    state = frame_of(lesson("natural", family=family)).live.state
    assert state.stop is Stop.CONVERGED
    assert state.made[0] <= state.made[1] == state.iteration
    assert state.made == {"beta": (6, 32), "gaussian": (6, 8)}.get(family, state.made)


def test_the_gain_of_each_direction_is_plotted_at_equal_kl(lesson):
    x, start = gaussian_sample(), np.array([-1, 2])
    gains = frame_of(lesson("natural", 0, family="gaussian", start=[-1, 2])).live.picture.gains
    g = np.array([(x + 1).mean() / 4, ((x + 1) ** 2).mean() / 8 - 1 / 2])
    for direction, (_, gain) in zip((g * [4, 2], g), gains.best, strict=True):
        lengths = np.linspace(0, 1.3, 4001) / abs(direction).max()
        mu, sigma = start[:, None] + np.outer(direction, lengths)
        kl = np.log(sigma / 2) + (4 + (mu + 1) ** 2) / (2 * sigma**2) - 0.5
        i = kl.searchsorted(gains.spent)
        expected = (stats.norm.logpdf(x, mu[i], sigma[i]) - stats.norm.logpdf(x, *start)).mean()
        assert gain == pytest.approx(expected, rel=0.01)


def test_neither_direction_is_marked_at_a_loss_while_there_is_a_climb_left(lesson):
    stage = lesson("natural", 0)
    for position in range(40):
        assert all(gain > 0 for _, gain in frame_of(stage.seek(position)).live.picture.gains.best)


def test_it_arrives_at_scipys_fit(lesson, report):
    x = np.random.default_rng(0).gamma(3, 1 / 2, 200)
    shape, _, scale = stats.gamma.fit(x, floc=0)
    found = report(lesson("natural", family="gamma", tolerance=1e-14))
    assert found["natural"] == pytest.approx([shape, 1 / scale])
    assert found["optimum"] == pytest.approx([shape, 1 / scale])


def test_one_move_at_a_fixed_rate_is_the_hand_calculation(lesson, report):
    x, (mu, sigma) = gaussian_sample(), (-1, 2)
    g = np.array([(x - mu).mean() / sigma**2, ((x - mu) ** 2).mean() / sigma**3 - 1 / sigma])
    found = report(
        lesson("natural", 4, family="gaussian", start=[mu, sigma], rule="rate", rate=0.3)
    )
    assert found["plain"] == pytest.approx([mu, sigma] + 0.3 * g)
    assert found["natural"] == pytest.approx([mu, sigma] + 0.3 * g * [sigma**2, sigma**2 / 2])


def test_the_best_point_is_on_the_ellipse_and_no_other_there_gains_more(lesson):
    plan = frame_of(lesson("natural", 3, family="gamma")).live.picture.plan
    gains = plan.gradient @ plan.ellipse
    assert gains.max() <= plan.gradient @ plan.best < 1.002 * gains.max()


def test_a_small_budget_is_what_each_move_really_spends(lesson):
    history = frame_of(lesson("natural", 12, c=1e-3, stride="iteration")).live.history
    for name in ("natural spent", "plain spent"):
        assert history[name][1:] == pytest.approx(1e-3, rel=0.06)


def test_a_budget_that_never_shrinks_bounces_round_the_optimum(lesson, report):
    stage = lesson("natural", family="gaussian", shrink=False, max_iterations=40)
    assert frame_of(stage).live.state.stop is Stop.LIMIT
    assert frame_of(stage).verdict.startswith("Still moving")
    assert report(stage)["kl_spent"][0] > 0.03


def test_a_step_out_of_range_is_halved_and_explained(lesson, report):
    stage = lesson("natural", 4, family="gaussian", rule="budget", start=[0, 2], rate=10)
    assert "plain step would have left θ's range" in frame_of(stage).caption.sentence
    assert report(stage)["plain"][1] > 0


def test_a_singular_start_stays_on_its_ridge_and_says_so(lesson, report):
    stage = lesson("natural", family="mixture", start=[2, 2])
    assert "singular" in frame_of(stage.seek(2)).caption.sentence
    assert "singular" in frame_of(stage).verdict
    assert np.ptp(report(stage)["natural"]) < 1e-9


@pytest.mark.parametrize("family", ["gaussian", "gamma", "beta"])
def test_new_coordinates_change_only_the_plain_path(lesson, family):
    def farthest_apart(rate):
        stage = lesson("coordinates", round(4 / rate), family=family, rate=rate)
        return frame_of(stage).live.picture.apart[1:].max(axis=1)

    (natural, plain), (finer_natural, finer_plain) = farthest_apart(0.1), farthest_apart(0.025)
    assert natural < plain / 20
    assert finer_natural < natural / 10
    assert finer_plain > 0.3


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
    a = gaussian_sample()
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

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.special import logsumexp, rel_entr, xlogy
from scipy.stats import multivariate_normal
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

from lectern import api
from lectern.engine.em.lessons import LAB
from lectern.engine.em.maths.constraints import floored
from lectern.engine.em.maths.matching import best_matching
from lectern.engine.errors import LecternError

SKLEARN = {"full": "full", "diagonal": "diag", "spherical": "spherical", "shared": "tied"}


def log_joint(report, xy):
    parts = zip(report["weights"], report["means"], report["covariances"], strict=True)
    return np.array([np.log(phi) + multivariate_normal(m, s).logpdf(xy.T) for phi, m, s in parts])


def in_sklearn_form(matrices, shape):
    diagonals = matrices[:, [0, 1], [0, 1]]
    forms = {"diagonal": diagonals, "spherical": diagonals[:, 0], "shared": matrices[0]}
    return forms.get(shape, matrices)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("shape", SKLEARN)
@pytest.mark.parametrize(("points", "iterations"), [(200, 1), (200, 15), (20_000, 3)])
def test_iterations_match_scikit_learn(run, demo, shape, points, iterations):
    scene = {"covariance": shape, "points": points, "start": "points"}
    start, end = run(iterations=0, **scene), run(iterations=iterations, **scene)
    xy = demo(**scene).data.points.xy
    peer = GaussianMixture(
        4,
        covariance_type=SKLEARN[shape],
        tol=0,
        reg_covar=0,
        max_iter=iterations,
        init_params="random_from_data",
        weights_init=start["weights"],
        means_init=start["means"],
        precisions_init=in_sklearn_form(np.linalg.inv(start["covariances"]), shape),
    )
    peer.fit(xy.T)
    assert end["weights"] == pytest.approx(peer.weights_, abs=1e-9)
    assert end["means"] == pytest.approx(peer.means_, abs=1e-9)
    assert in_sklearn_form(end["covariances"], shape) == pytest.approx(peer.covariances_, abs=1e-9)
    assert end["objective"] == pytest.approx(peer.score(xy.T) * points, rel=1e-11)


def test_hard_em_is_k_means_in_the_files_units(run, table, blobs):
    xy = blobs[0] * [[1], [30]]
    scene = {**table(xy), "method": "kmeans", "k": 5, "start": "points", "restarts": 1}
    peer = KMeans(5, init=run(iterations=0, **scene)["means"], tol=0).fit(xy.T)
    assert run(**scene)["means"] == pytest.approx(peer.cluster_centers_)


def test_a_labelled_iteration_follows_the_formulas(run, table, blobs):
    (xy, z), alpha = blobs, 7.5
    z = np.where(np.arange(180) < 12, z, -1)
    scene = {**table(xy, z), "alpha": alpha, "start": "split", "restarts": 1}
    before, after = run(iterations=2, **scene), run(iterations=3, **scene)
    joint = log_joint(before, xy)
    objective = logsumexp(joint[:, 12:], axis=0).sum() + alpha * joint[z[:12], range(12)].sum()
    assert before["objective"] == pytest.approx(objective)
    w = np.exp(joint - logsumexp(joint, axis=0))
    w[:, :12] = alpha * np.eye(3)[:, z[:12]]
    assert after["weights"] == pytest.approx(w.sum(axis=1) / (168 + alpha * 12))
    for j in range(3):
        assert after["means"][j] == pytest.approx(np.average(xy, axis=1, weights=w[j]))
        assert after["covariances"][j] == pytest.approx(np.cov(xy, aweights=w[j], bias=True))


def test_without_weight_labelled_points_do_not_count(run, table, blobs):
    xy, z = blobs
    labelled = run(**table(xy, np.where(np.arange(180) < 30, z, -1)), alpha=0)
    assert labelled["objective"] == pytest.approx(run(**table(xy[:, 30:]), k=3)["objective"])


def test_the_bound_and_its_gap_follow_the_formulas(demo):
    made = demo(start="points")
    start = made.start()
    moved = made.step(made.step(start))
    old, new = (log_joint(made.report(each), made.data.points.xy) for each in (start, moved))
    w, posterior = (np.exp(each - logsumexp(each, axis=0)) for each in (old, new))
    bound = made.fitter.bound(moved.mixture, start.mixture)
    assert bound == pytest.approx((w * new - xlogy(w, w)).sum())
    assert moved.objective - bound == pytest.approx(rel_entr(w, posterior).sum())


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    st.fixed_dictionaries(
        {
            "dataset": st.sampled_from(["overlap", "stray", "stretched", "penguins"]),
            "points": st.integers(12, 200),
            "seed": st.integers(0, 999),
            "k": st.integers(4, 12),
            "method": st.sampled_from(["em", "em", "kmeans"]),
            "covariance": st.sampled_from(list(SKLEARN)),
            "start": st.sampled_from(["kmeans++", "split", "points", "drag"]),
            "reveal": st.integers(0, 2),
            "alpha": st.floats(0, 100),
            "floor": st.sampled_from([1e-8, 1e-4, 0.02, 1]),
        }
    )
)
def test_the_objective_never_falls_and_the_bound_lies_between(changes):
    lesson = LAB.lesson("sandbox")
    chosen = LAB.settings(lesson, changes)
    made = lesson.demo(chosen, lesson.demo.prepare(chosen))
    old = made.start()
    rounding = 1e-7 * made.fitter.sample.total
    for _ in range(25):
        new = made.step(made.step(old))
        bound = made.fitter.bound(new.mixture, old.mixture)
        assert old.objective - rounding <= bound <= new.objective + rounding
        old = new


def test_the_floor_clamps_eigenvalues():
    random = np.random.default_rng(0)
    for root in random.normal(size=(200, 2, 2)):
        sigma, floor = root @ root.T, random.uniform(0, 2)
        values, vectors = np.linalg.eigh(sigma)
        wanted = vectors * np.maximum(values, floor) @ vectors.T
        assert floored(tuple(sigma.flat[[0, 1, 3]]), floor) == pytest.approx(wanted.flat[[0, 1, 3]])


def test_the_best_matching_is_scipys():
    random = np.random.default_rng(0)
    for shape in [*random.integers(1, 13, size=(60, 2)), (32, 3), (13, 40)]:
        gains = random.integers(0, 9, size=shape) ** 2
        rows, columns = np.transpose(best_matching(gains))
        assert len(set(rows)) == len(set(columns)) == min(shape)
        assert gains[rows, columns].sum() == gains[linear_sum_assignment(gains, True)].sum()


def test_old_faithful_with_only_k_given(run, reference):
    report = run(source=reference / "tables/faithful.csv", k=2)
    order = np.argsort(report["weights"])
    assert report["objective"] == pytest.approx(-1130.264, abs=5e-4)
    assert np.take(report["weights"], order) == pytest.approx([0.35587, 0.64413], abs=1e-5)
    published = np.array([[2.03639, 54.47852], [4.28966, 79.96812]])
    assert report["means"][order] == pytest.approx(published, abs=1e-5)


@pytest.mark.parametrize(
    "start", [{}, *({"start": "split", "restarts": 1, "seed": s} for s in range(5))]
)
def test_the_courses_table_with_only_k_given_and_from_five_splits(run, reference, start):
    report = run(source=reference / "tables/ds3_train.csv", k=4, **start)
    assert (report["points"], report["labelled"]) == (1000, 20)
    assert report["objective"] == pytest.approx(-2344.61, abs=5e-3)
    assert report["weights"] == pytest.approx([0.2213, 0.2052, 0.2139, 0.3596], abs=1e-4)


def test_the_courses_labels_save_most_iterations(run, reference):
    course = {"source": reference / "tables/ds3_train.csv", "k": 4, "start": "split"}
    course |= {"restarts": 1, "tolerance": 1e-3}
    with_labels, without = (
        np.median([run(**course, alpha=alpha, seed=seed)["iterations"] for seed in range(5)])
        for alpha in (20, 0)
    )
    assert 15 <= with_labels <= 35
    assert 90 <= without <= 220


OWN_START = {
    "means": [[0, 0], [60, 2], [30, 9]],
    "weights": [0.5, 0.3, 0.2],
    "covariances": [[[400, 9], [9, 2]], [[100, 0], [0, 1]], [[250, -5], [-5, 3]]],
}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_students_own_start_is_followed_iteration_by_iteration(blobs):
    rows = blobs[0].T * [10, 1]
    start = {key: np.array(each) for key, each in OWN_START.items()}
    steps = api.steps("em", data=rows, k=3, start="drag", **start)
    assert steps[0].numbers["Sigma"] == pytest.approx(start["covariances"])
    for iterations in (1, 2, 3):
        peer = GaussianMixture(
            3,
            tol=0,
            reg_covar=0,
            max_iter=iterations,
            weights_init=start["weights"],
            means_init=start["means"],
            precisions_init=np.linalg.inv(start["covariances"]),
        ).fit(rows)
        for name, wanted in (
            ("phi", peer.weights_),
            ("mu", peer.means_),
            ("Sigma", peer.covariances_),
        ):
            assert steps[2 * iterations].numbers[name] == pytest.approx(wanted)


def test_one_covariance_serves_for_all_and_weights_are_scaled(run):
    report = run(iterations=0, k=2, start="drag", weights=[1, 3], covariances=[2, 1, 1, 2])
    assert report["weights"] == [0.25, 0.75]
    assert report["covariances"] == pytest.approx(np.array([[[2, 1], [1, 2]]] * 2))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"weights": [1, 2, 3]}, "must be 2 numbers above 0"),
        ({"weights": [1, 0]}, "must be 2 numbers above 0"),
        ({"covariances": [1, 0, 1]}, "4 numbers for each of the 2 components"),
        ({"covariances": [1, 0, 0, 1, 1, 2, 2, 1]}, "covariance 2 must be symmetric and positive"),
        ({"covariances": [1, 0.5, 0, 1]}, "covariance 1 must be symmetric"),
        ({"covariances": [1e200, 0, 0, 1e200]}, "too large"),
    ],
)
def test_a_start_that_cannot_be_names_its_fault(run, given, cause):
    with pytest.raises(LecternError, match=cause):
        run(k=2, start="drag", **given)


def test_a_given_start_is_never_ignored_in_silence(demo):
    assert "only with start=drag" in demo(weights=[1, 1, 1, 1]).file_notices[0]
    assert demo("climb", start="points").file_notices == ()

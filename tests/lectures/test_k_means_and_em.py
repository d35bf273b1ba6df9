"""What the lecture on k-means and EM quotes and predicts."""

import numpy as np
import pytest
from scipy import stats
from sklearn.cluster import KMeans

from tests.lectures.lecture import Lecture, report_of
from tests.lectures.quotes import GIVEN

LECTURE = Lecture("k-means-and-em.md")
scene = LECTURE.claims
LABELS = "Can 20 labels in 1,000 points matter?"


def points_of(demo, side=-1):
    return demo.lesson(side=side).fitter.cloud.xy.T


def labels_of(demo):
    """Those that EM is given, and −1 for the rest."""
    return demo.lesson().fitter.cloud.labels


def joint(report, x):
    """p(x, j), with a row for each point."""
    components = zip(report["weights"], report["means"], report["covariances"], strict=True)
    return np.array([phi * stats.multivariate_normal.pdf(x, *bell) for phi, *bell in components]).T


def squared_distances(x, centres):
    return ((x[:, None] - centres) ** 2).sum(axis=2)


def never_falls(demo, key, side=-1, sign=1):
    values = sign * demo.series(key, side)
    rises = dict(zip(demo.steps, np.diff(values, prepend=values[0]), strict=True))
    return demo.at_every_step(lambda step: rises[step] >= -1e-9)


@scene("Finding clusters")
def _():
    return {"add up to {} minutes, which leaves {}": GIVEN}


@scene("Which colours would you keep?")
def _(demo):
    def is_closer(step):
        early, late = demo.report(2), demo.report(step)
        return late["psnr"] > early["psnr"] and late["distortion"] < early["distortion"]

    report = demo.report()
    return {
        "higher is closer": demo.at_every_step(is_closer),
        "{} colours can stand for {}": (len(report["palette"]), report["colours"]),
    }


@scene("k-means: assign, then move")
def _(demo):
    x, (start, moved) = (
        demo.lesson().data.points.xy.T,
        (demo.report(step)["centres"] for step in (0, 2)),
    )
    before, after = (squared_distances(x, each).argmin(axis=1) for each in (start, moved))
    return {
        "on random points": np.allclose(squared_distances(x, start).min(axis=0), 0),
        "the mean of its points": np.allclose(moved, [x[before == j].mean(0) for j in range(4)]),
        "centre 4 go": GIVEN,
        "Expect: up": moved[3, 1] > start[3, 1] + 0.5,
        "some points change sides": (before != after).any(),
    }


@scene("Must it stop?")
def _(demo):
    report, x = demo.report(), demo.lesson().data.points.xy.T
    by_k = [KMeans(k, n_init=10, random_state=0).fit(x).inertia_ / len(x) for k in (3, 5)]
    return {
        r"\frac{1}{n} \sum_i \|x_i - \mu_{c_i}\|^2": np.isclose(
            report["distortion"], squared_distances(x, report["centres"]).min(1).mean()
        ),
        "J never rises": never_falls(demo, "distortion", sign=-1),
        "ends at {}": report["distortion"],
        "it must stop": demo.frame().finished,
        "beyond k = {}": demo.settings.k,
        "a centre buys little": report["distortion"] - by_k[1] < (by_k[0] - by_k[1]) / 5,
    }


@scene("A photograph is a cloud of points")
def _(demo):
    return {
        "red, green and blue": demo.has(space="rgb"),
        "The {} centres": len(demo.report()["centres"]),
        "{} coordinates": demo.report()["centres"].shape[1],
        "from {} to {}": demo.series("distortion")[[0, -1]],
    }


@scene("Back to the coffee")
def _(demo):
    report = demo.report()
    pixels = report["width"] * report["height"]
    index, palette = divmod(report["bits"], pixels)
    return {
        "with {} colours": len(report["palette"]),
        "{} bits in place of {}": (index, report["original_bits"] / pixels),
        "adds only {} bits": palette,
        "very nearly {}": report["original_bits"] / report["bits"],
    }


@scene("What if we start badly?")
def _(demo):
    red, _, blue = demo.sides("palette").astype(int).T
    warm_left, warm_right = (red - blue > 100).sum(axis=0)
    red, _, blue = np.transpose(demo.report(0, side=0)["palette"])
    left, right = (never_falls(demo, "distortion", side, sign=-1) for side in (0, 1))
    return {
        "J never rises": demo.at_every_step(lambda step: left[step] and right[step]),
        "mostly sky": (blue > red).mean() > 0.5,
        "loses the red and the yellow": (warm_left, warm_right) == (0, 2),
        "ends {} dB behind": np.diff(demo.sides("psnr")),
    }


@scene("Clusters with a size and a shape")
def _():
    demo = LECTURE.demo("Let it run")
    p = joint(demo.report(), points_of(demo))
    return {
        r"\sum_{i=1}^m \log \sum_{j=1}^K \varphi_j \, N(x^{(i)}; \mu_j, \Sigma_j)": np.isclose(
            demo.report()["objective"], np.log(p.sum(axis=1)).sum()
        ),
        "count and average; and Bayes' rule": GIVEN,
    }


@scene("EM: share, then refit")
def _(demo):
    x, new = points_of(demo), demo.report()
    p = joint(demo.report(0), x)
    w = p / p.sum(axis=1, keepdims=True)
    spreads = [np.cov(x.T, aweights=share, bias=True) for share in w.T]
    return {
        r"w_j = p(z = j \mid x; \theta)": np.allclose(new["weights"], w.mean(axis=0)),
        "a weighted mean": np.allclose(new["means"], (w / w.sum(axis=0)).T @ x),
        "a weighted covariance": np.allclose(new["covariances"], spreads),
        "only the M-step changes ℓ": list(np.diff(demo.series("objective")) != 0) == [False, True],
    }


@scene("Let it run")
def _(demo):
    return {
        "ℓ never falls": never_falls(demo, "objective"),
        "It takes {} iterations": demo.frame().finished * demo.report()["iterations"],
    }


@scene("k-means is EM without doubt")
def _(demo):
    def nearest_takes_all(step):
        """The next move is to the plain mean of the points that are nearest now."""
        x, (now, then) = points_of(demo), (demo.report(i, 0)["means"] for i in (step, step + 2))
        nearest = squared_distances(x, now).argmin(axis=1)
        return np.allclose(then, [x[nearest == j].mean(axis=0) for j in range(len(now))])

    return {
        "the nearest mean takes all": demo.at_every_step(nearest_takes_all),
        "the same starting means": np.allclose(*(demo.report(0, i)["means"] for i in (0, 1))),
        "{}% right, against {}% for EM": 100 * demo.sides("accuracy"),
    }


@scene("A bound under the likelihood")
def _():
    p, w = np.array([0.02, 0.11, 0.05]), np.array([0.5, 0.2, 0.3])
    log_p, posterior, bound = np.log(p.sum()), p / p.sum(), w @ np.log(p / w)
    return {
        r"\log \sum\nolimits_j w_j \frac{p(x, j)}{w_j}": np.isclose(log_p, np.log(w @ (p / w))),
        r"\ge \sum\nolimits_j w_j \log \frac{p(x, j)}{w_j}": log_p >= bound,
        r"\KL{w}{p(z \mid x)}": np.isclose(bound, log_p - stats.entropy(w, posterior)),
        "only the posterior": np.isclose(posterior @ np.log(p / posterior), log_p),
    }


@scene("Touch, then climb")
def _(demo):
    old, new = (joint(demo.report(step), points_of(demo)) for step in (1, 2))
    w = old / old.sum(axis=1, keepdims=True)
    old_bound, new_bound = ((w * np.log(p / w)).sum() for p in (old, new))
    start, first, top = (demo.report(step)["means"][0][0] for step in (1, 2, 100))
    return {
        r"$B$ touch $\ell$": np.isclose(old_bound, demo.report(1)["objective"]),
        r"\ell' \ge B' \ge B = \ell": demo.report(2)["objective"] > new_bound > old_bound,
        "which falls short": start < first < top - 1,
    }


@scene("A few labels")
def _():
    demo = LECTURE.demo(LABELS)
    report, labels = demo.report(), labels_of(demo)
    p, known = joint(report, points_of(demo)), labels >= 0
    unlabelled, labelled = np.log(p[~known].sum(axis=1)), np.log(p[known, labels[known]])
    return {
        r"\sum \log p(x) + \alpha \sum \log p(\tilde x, \tilde z)": np.isclose(
            report["objective"], unlabelled.sum() + report["alpha"] * labelled.sum()
        ),
        "still never falls": never_falls(demo, "objective"),
        "With α = 0": GIVEN,
    }


def shares_are_held(demo):
    """B is always that of the first E-step's shares, at the parameters fitted so far."""
    x, labels = points_of(demo), labels_of(demo)
    old, known = joint(demo.report(0), x[labels < 0]), labels >= 0
    w = old / old.sum(axis=1, keepdims=True)

    def is_held(step):
        p = joint(report := demo.report(step), x)
        labelled = demo.settings.alpha * np.log(p[known, labels[known]]).sum()
        return np.isclose(report["bound"], (w * np.log(p[~known] / w)).sum() + labelled)

    return demo.at_every_step(is_held)


@scene("Where is the top of B?")
def _(demo):
    mean = demo.report()["derivation"]["mean"]
    return {
        "The shares w are held still": shares_are_held(demo),
        "The bracket 1[…] is 1 for a point with this label, and otherwise 0": GIVEN,
        "the weighted mean": np.allclose(mean["left"], mean["right"]),
    }


@scene(LABELS)
def _(demo):
    report = demo.report()
    outcomes = np.column_stack([100 * demo.sides("accuracy"), demo.sides("iterations")])
    starts = (demo.report(0, side)["means"] for side in (0, 1))
    return {
        "{} labels in {} points": (report["labelled"], report["points"]),
        "the same points": demo.at_every_step(
            lambda step: np.array_equal(points_of(demo, 0), points_of(demo, 1))
        ),
        "the same start": np.allclose(*starts),
        "{}% right after {} iterations without labels, and {}% after {} with them": outcomes,
        "only ever climbed": all(never_falls(demo, "objective", side=0)),
    }


@scene("Was that a lucky start?")
def _(demo):
    before = LECTURE.demo(LABELS)
    same = np.array_equal(points_of(demo), points_of(before)) and np.array_equal(
        labels_of(demo), labels_of(before)
    )
    return {
        "The same points and labels": demo.at_every_step(lambda step: same),
        "from {} starts": len(demo.report()["objectives"]),
        "{} without labels, and {} with them": demo.frame().finished * demo.sides("at_best"),
    }


@scene("What to remember")
def _():
    return {
        "ℓ grows without bound": report_of("em", "collapse", 100, floor=1e-12)["objective"]
        > report_of("em", "collapse", 100, floor=1e-6)["objective"] + 13,
        "CS229": GIVEN,
    }


@scene("The rest of the M-step")
def _(demo):
    return {
        "The shares w are held still": shares_are_held(demo),
        "it is always positive": demo.report()["derivation"]["weight slope"]["left"] > 0,
    }


@scene("What if we trust the labels too much?")
def _(demo):
    (left, right), (light, heavy) = 100 * demo.sides("accuracy"), demo.sides("alpha")
    return {
        "real penguins, with one label for each species": demo.has(dataset="penguins", reveal=1),
        "On the left a label counts once": light == 1,
        "on the right {} times": heavy,
        "the left to win": left > right,
        "{}% right against {}%": (left, right),
    }


@pytest.mark.parametrize("title", LECTURE.titles)
def test_what_a_scene_says_is_so(title):
    assert LECTURE.faults(title) == []

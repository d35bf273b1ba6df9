"""What the lecture on KL, Fisher information and the natural gradient quotes and predicts."""

import numpy as np
import pytest
from scipy import stats

from tests.engine.fisher.reading import ellipses
from tests.lectures.lecture import Lecture, report_of
from tests.lectures.quotes import GIVEN

LECTURE = Lecture("kl-and-fisher.md")
scene = LECTURE.claims


def shifted(**settings):
    return report_of("fisher", "shift", **settings)


def gaussian_slopes(theta):
    """Weights, scores and Hessians on a fine grid of x, by central differences."""
    x, nudges = np.linspace(-40, 40, 8001), 1e-4 * np.eye(2)

    def slopes(f):
        return lambda at: np.array([(f(at + d) - f(at - d)) / 2e-4 for d in nudges])

    score = slopes(lambda at: stats.norm.logpdf(x, *at))
    return 0.01 * stats.norm.pdf(x, *theta), score(theta), slopes(score)(theta)


@scene("The price of a wrong model")
def _():
    return {"add up to {} minutes, which leaves {}": GIVEN}


@scene("One quantity, three jobs")
def _():
    return {"three jobs": GIVEN}


@scene("Rare news takes more bits")
def _(demo):
    report = demo.report()
    p = report["p"]
    return {
        r"H(P) = -\sum P \log_2 P": np.isclose(report["entropy"], -p @ np.log2(p)),
        "A have the shortest word": min(report["code_p"], key=len) == report["code_p"][0],
        "it is sent most often": p.argmax() == 0,
        "mean length is {} bits": report["length_p"],
        "which is the entropy": np.isclose(report["length_p"], report["entropy"]),
    }


@scene("A code for the wrong messages")
def _(demo):
    def weighted_by_p(step):
        report = demo.report(step)
        return np.isclose(report["length_q"], report["p"] @ [*map(len, report["code_q"])])

    report = demo.report()
    return {
        "the messages still come from P": demo.at_every_step(weighted_by_p),
        "Expect: {} bits. Some": report["length_q"],
        "{} bits a message": report["wasted"],
        "exactly KL": np.isclose(report["wasted"], report["kl"]),
        "a power of a half": (np.log2([report["p"], report["q"]]) % 1 == 0).all(),
    }


@scene("KL divergence is the waste")
def _():
    report = LECTURE.demo("Is KL a distance?").report()
    p, q = report["p"], report["q"]
    return {
        r"-\sum_x P(x) \log Q(x)": np.isclose(report["cross_entropy"], -p @ np.log2(q)),
        r"H(P, Q) - H(P) = \sum_x P(x) \log \frac{P(x)}{Q(x)}": np.allclose(
            report["kl"], [report["cross_entropy"] - report["entropy"], p @ np.log2(p / q)]
        ),
        "the price is infinite": np.isinf(report_of("fisher", "entropy", p=[1, 1], q=[1, 0])["kl"]),
    }


@scene("Is KL a distance?")
def _(demo):
    report = demo.report()
    return {
        "the negative terms": min(report["kl_terms"]) < 0,
        "Expect smaller": report["reverse_kl"] < report["kl"],
        "{} bits one way, and {} the other": (report["kl"], report["reverse_kl"]),
        "The term for A is the largest": np.argmax(report["kl_terms"]) == 0,
    }


@scene("A wrong model never saves bits")
def _(demo):
    report = demo.report()
    p, q = report["p"], report["q"]
    mean_of_logs, log_of_mean = p @ np.log2(q / p), np.log2(p @ (q / p))
    return {
        r"-\mathrm{KL} &= \E \log \frac{Q}{P}": np.isclose(-report["kl"], mean_of_logs),
        r"\le \log \E \frac{Q}{P} \le 0": mean_of_logs <= log_of_mean <= 1e-15,
        "below by exactly KL, which is {} bits": log_of_mean - mean_of_logs,
        "adds up to 1 at most": q[p > 0].sum() <= 1,
    }


@scene("KL is a loss")
def _(demo):
    report = demo.report()
    m, mean = sum(report["counts"]), np.average(report["outcomes"], weights=report["counts"])
    return {
        "a Poisson model": demo.has(family="poisson"),
        r"-H(\hat P) - \frac{\ell(\theta)}{m}": np.allclose(
            demo.series("kl"), -stats.entropy(report["counts"]) - demo.series("log_likelihood") / m
        ),
        "the {} counts": m,
        "least KL is the greatest": np.isclose(report["least_kl_at"], report["most_likely_at"]),
        "both optima at λ = {}": report["theta"],
        "the sample's mean": np.isclose(mean, report["least_kl_at"]),
        "KL stays above zero": report["kl"] > 0.01,
    }


@scene("How big is a step?")
def _():
    return {
        f"| {sigma} | 1 | {{}} |": shifted(theta=[0, sigma], shift=[1, 0])["kl"]
        for sigma in (10, 1, 0.1)
    }


@scene("Each sample pulls on θ")
def _(demo):
    draws = demo.lesson().data
    return {
        "is a Gaussian": demo.has(family="gaussian"),
        "a standard Gaussian": list(draws.theta) == [0, 1],
        "The first sample, {}": draws.x[0],
        "a wider bell": draws.scores[1, 0] > 0,
        "the second, {}": draws.x[1],
        "Expect: down": draws.scores[1, 1] < 0,
    }


@scene("Pulls cancel, but their spread remains")
def _(demo):
    report, theta = demo.report(), np.array([1.0, 3])
    estimates = report["score_covariance"], report["negative_mean_hessian"]
    p, s, hessian = gaussian_slopes(theta)
    fisher = shifted(theta=[*theta])["fisher"]
    return {
        r"\E[s] = \nabla \int p_\theta = 0": np.allclose(s @ p, 0, atol=1e-6),
        r"I = \E[s s^T] = -\E[\nabla^2 \log p_\theta]": np.allclose(
            fisher, [(s * p) @ s.T, -hessian @ p], atol=1e-6
        ),
        "the mean score vanishes": np.allclose(report["mean_score"], 0, atol=0.01),
        "spread and curvature meet at I": np.allclose(estimates, report["fisher"], atol=0.05),
        "{}/σ² and {}/σ²": theta[1] ** 2 * np.diag(fisher),
    }


@scene("Up close, KL is a quadratic")
def _():
    theta, d = np.array([1.0, 3]), np.array([0.002, 0.001])
    p, s, hessian = gaussian_slopes(theta)
    report = shifted(theta=[*theta], shift=[*d])
    expanded = -d @ s @ p - d @ (hessian @ p) @ d / 2
    return {
        r"-d^T \E[s] - \tfrac{1}{2} d^T \E[\nabla^2 \log p_\theta] \, d": np.isclose(
            expanded / report["kl"], 1, atol=0.01
        ),
        r"\tfrac{1}{2} d^T I \, d": np.isclose(expanded / report["quadratic"], 1, atol=0.001),
        "the second is −I": np.allclose(hessian @ p, -report["fisher"], atol=1e-6),
    }


@scene("How close is close?")
def _(demo):
    errors = 100 * (demo.series("quadratic") / demo.series("kl") - 1)
    shifts = demo.series("shift")
    return {
        "each press halves": demo.at_every_step(lambda i: np.allclose(shifts[i], shifts[0] / 2**i)),
        "is a Gaussian": demo.has(family="gaussian"),
        "to about halve": np.allclose(errors[1:] / errors[:-1], 0.5, atol=0.05),
        "{}%, {}%, {}%, {}%": errors,
        "The gap is cubic": round(demo.report()["error_slope"]) == 3,
    }


@scene("Which way is steepest?")
def _(demo):
    circle = demo.report()["derivation"]["ruler"]
    return {
        "a gamma density": demo.has(family="gamma"),
        "differ {} times in KL": circle["right"] / circle["left"],
        "It gains {}, and the best step {}": (demo.report(2)["gain"], demo.report()["gain"]),
    }


@scene("The natural gradient")
def _(demo):
    report, c = demo.report(), demo.settings.c
    g, fisher, d = report["gradient"], report["fisher"], demo.report(12)["d_star"]
    angles = np.linspace(0, 2 * np.pi, 10_000)
    ways = np.array([np.cos(angles), np.sin(angles)])
    ellipse = ways * np.sqrt(2 * c / (ways * (fisher @ ways)).sum(axis=0))
    natural, multipliers = np.linalg.solve(fisher, g), g / (fisher @ d)
    return {
        r"\max_d \; g^T d, \;\; \tfrac{1}{2} d^T I d = c": np.isclose((g @ ellipse).max(), g @ d),
        r"g &= \lambda I d": np.isclose(*multipliers),
        r"\sqrt{\frac{2c}{g^T I^{-1} g}}": np.allclose(d, np.sqrt(2 * c / (g @ natural)) * natural),
        "promises {}, and the step really gains {}": (g @ report["d"], report["gain"]),
    }


@scene("A fair race")
def _(demo):
    def kl(old, new):
        x = np.linspace(0, 1, 200_001)[1:-1]
        p, q = stats.beta(*old), stats.beta(*new)
        return np.mean(p.pdf(x) * (p.logpdf(x) - q.logpdf(x)))

    def spends_alike(step):
        before, after = demo.report(max(step - 1, 0)), demo.report(step)
        return np.isclose(*(kl(before[who], after[who]) for who in ("natural", "plain")), 1e-3)

    report = demo.report()
    return {
        "a beta density": demo.has(family="beta"),
        "both spend the same KL": demo.at_every_step(spends_alike),
        "after {} moves": report["iterations"],
        "has converged": demo.frame().finished,
        "{} nats lower": report["natural_likelihood"] - report["plain_likelihood"],
    }


@scene("What KL did today")
def _():
    coin = shifted(family="bernoulli", theta=[0.2])["fisher"]
    logistic = report_of("fisher", "logistic", 8)
    return {
        "the reciprocal of p(1 − p)": np.allclose(coin, 1 / (0.2 * 0.8)),
        "it equals its mean, −I": np.allclose(logistic["hessian"], -logistic["fisher"], atol=1e-5),
        "CS229": GIVEN,
    }


@scene("The chain rule")
def _(demo):
    report = demo.report()
    by_p = np.sum(report["p"], axis=1) @ report["rows"]
    return {
        "It is by P": np.isclose(by_p, report["conditional"]),
        "{} + {} = {} bits": [report[key] for key in ("marginal", "conditional", "joint")],
    }


@scene("The ruler changes from place to place")
def _(demo):
    field = np.array(ellipses(demo.frame().live))
    widths, sigmas = np.ptp(field[..., 0], axis=1), field[:, 1:, 1].mean(axis=1)
    return {
        "the smallest ellipses at small σ, and no change along μ": np.allclose(
            widths / sigmas, widths[0] / sigmas[0], rtol=0.01
        )
    }


@scene("What if we rename the parameters?")
def _(demo):
    natural, plain = (demo.series(f"{name}_kl_apart").max() for name in ("natural", "plain"))
    return {
        "{} paths": 2 + (natural > 0.01) + (plain > 0.01),
        "the natural ones all but coincide": natural < plain / 1000,
    }


@pytest.mark.parametrize("title", LECTURE.titles)
def test_what_a_scene_says_is_so(title):
    assert LECTURE.faults(title) == []

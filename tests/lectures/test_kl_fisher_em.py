"""What the lecture on KL, Fisher information and EM quotes and predicts."""

import numpy as np
import pytest

from lectern.engine.labs import lab
from tests.engine.fisher.reading import ellipses
from tests.lectures.quotes import GIVEN, Lecture

LECTURE = Lecture("kl-fisher-em.md")
CLAIMS = {}
RENAMING = "What if we rename the parameters?"


def scene(title):
    return lambda claims: CLAIMS.setdefault(title, claims)


def steps(demo):
    return range(demo.recording.start, demo.recording.end + 1)


def through(demo, key):
    return np.array([demo.report(step)[key] for step in steps(demo)])


def sides(demo, key):
    return np.array([demo.report(side=side)[key] for side in (0, 1)])


def shifted(**settings):
    """What the lesson on the shift reports, for slides that have no demo of their own."""
    stage = LECTURE.demo("How close is close?").stage().change(settings)
    demo = stage.demo_of(stage.runs[0])
    return demo.report(demo.start())


def names_of_lessons(*titles):
    known = {lesson.title for name in ("fisher", "em") for lesson in lab(name).lessons}
    return {f'"{title}"': title in known for title in titles}


@scene("The price of a wrong model")
def _():
    spare = "The chain rule", "The ruler changes from place to place", RENAMING
    return {f'"{title}"': title in LECTURE.scenes for title in spare}


@scene("Which colours would you keep?")
def _(demo):
    report = demo.report()
    return {"{} colours can stand for {}": (len(report["palette"]), report["colours"])}


@scene("One quantity, four jobs")
@scene("What KL did today")
def _():
    return {"four jobs": GIVEN}


@scene("Rare news takes more bits")
def _():
    return {"one of {} equally likely cards? {}.": (8, np.log2(8))}


@scene("A code for the wrong messages")
def _(demo):
    report = demo.report()
    lengths = [report[key] for key in ("length_p", "length_q", "wasted")]
    return {
        "{} bits with the right code and {} with the wrong one, so {} are wasted": lengths,
        "A has the shortest word": min(report["code_p"], key=len) == report["code_p"][0],
        "exactly KL": np.isclose(report["wasted"], report["kl"]),
        "a power of a half": (np.log2([report["p"], report["q"]]) % 1 == 0).all(),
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
    jensen = demo.report()["derivation"]["jensen"]
    return {
        "below, by exactly KL, which is {} bits": jensen["right"] - jensen["left"],
        "only there is KL zero": np.isclose(through(demo, "kl"), 0).sum() == 1,
    }


@scene("The chain rule")
def _(demo):
    report = demo.report()
    by_p = np.sum(report["p"], axis=1) @ report["rows"]
    return {
        "It is by P": np.isclose(by_p, report["conditional"]),
        "{} + {} = {} bits": [report[key] for key in ("marginal", "conditional", "joint")],
    }


@scene("Two questions, one answer")
def _(demo):
    report = demo.report()
    mean = np.average(report["outcomes"], weights=report["counts"])
    return {
        "A Poisson model": demo.settings.family == "poisson",
        "fitted to {} counts": sum(report["counts"]),
        "both at": np.isclose(report["least_kl_at"], report["most_likely_at"]),
        "λ = {}": report["least_kl_at"],
        "the sample's mean": np.isclose(mean, report["least_kl_at"]),
        "KL stays above zero": report["kl"] > 0.01,
    }


@scene("How big is a step?")
def _():
    return {
        f"| {sigma} | 1 | {{}} |": shifted(theta=[0, sigma], shift=[1, 0])["kl"]
        for sigma in (10, 1, 0.1)
    }


@scene("Fisher information")
def _():
    return names_of_lessons("Why I(θ) is a curvature")


@scene("Each sample pulls on θ")
def _(demo):
    stage = demo.stage()
    draws = stage.demo_of(stage.runs[0]).data
    return {
        "a standard Gaussian": list(draws.theta) == [0, 1],
        "the first sample, {}": draws.x[0],
        "a wider bell": draws.scores[1, 0] > 0,
        "the second, {}": draws.x[1],
        "a narrower one": draws.scores[1, 1] < 0,
    }


@scene("Pulls cancel, but their spread remains")
def _(demo):
    report = demo.report()
    estimates = report["score_covariance"], report["negative_mean_hessian"]
    return {
        "the mean to vanish": np.allclose(report["mean_score"], 0, atol=0.01),
        "the others to meet at I(θ)": np.allclose(estimates, report["fisher"], atol=0.05),
        "diagonal is {} for μ and {} for σ": np.diag(report["fisher"]),
        "{}/σ² and {}/σ²": 9 * np.diag(shifted(theta=[0, 3])["fisher"]),
    }


@scene("How close is close?")
def _(demo):
    errors = 100 * (through(demo, "quadratic") / through(demo, "kl") - 1)
    shifts = through(demo, "shift")
    return {
        "Each press halves d": np.allclose(shifts[1:], shifts[:-1] / 2),
        "to about halve": np.allclose(errors[1:] / errors[:-1], 0.5, atol=0.05),
        "{}%, {}%, {}%, {}%, {}%, {}%": errors,
        "The gap is cubic": round(demo.report()["error_slope"]) == 3,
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


@scene("Which way is steepest?")
def _(demo):
    circle = demo.report()["derivation"]["ruler"]
    gains = demo.report(2)["gain"], demo.report()["gain"]
    return {
        "differ {} times in KL": circle["right"] / circle["left"],
        "It gains {}, and the best step {}": gains,
    }


@scene("A fair race")
def _(demo):
    return {
        "the same budget of KL": demo.settings.rule == "shared",
        "{} moves against {}": demo.frame().live.state.made,
    }


@scene(RENAMING)
def _(demo):
    natural, plain = (through(demo, f"{name}_kl_apart").max() for name in ("natural", "plain"))
    return {
        "{} paths": 2 + (natural > 0.01) + (plain > 0.01),
        "the natural ones all but coincide": natural < plain / 1000,
    }


@scene("Colours, then ellipses")
def _(demo):
    phases = [demo.frame(step).live.state.phase for step in steps(demo)[1:]]
    changes = np.diff(through(demo, "objective")) != 0
    return {"only the M-step changes ℓ": list(changes) == [phase == "M" for phase in phases]}


@scene("Let it run")
def _(demo):
    return {
        "{} iterations": demo.report()["iterations"],
        "ℓ never falls": (np.diff(through(demo, "objective")) >= 0).all(),
    }


@scene("Touch, then climb")
def _(demo):
    start, first, top = (demo.report(step)["means"][0][0] for step in (1, 2, 100))
    return {"which falls short": start < first < top - 1}


@scene("Can 20 labels in 1,000 points matter?")
def _(demo):
    report = demo.report()
    outcomes = np.column_stack([100 * sides(demo, "accuracy"), sides(demo, "iterations")])
    return {
        "{} labels in {} points": (report["labelled"], report["points"]),
        "{}% right after {} iterations without labels, and {}% after {} with them": outcomes,
    }


@scene("Was that a lucky start?")
def _(demo):
    return {
        "{} starts on each side": len(demo.report()["objectives"]),
        "Only {} starts get there without labels, and {} with them": sides(demo, "at_best"),
    }


@scene("What if we trust the labels too much?")
def _(demo):
    (left, right), (light, heavy) = 100 * sides(demo, "accuracy"), sides(demo, "alpha")
    return {
        "{} label for each species": demo.settings.reveal,
        "On the left a label counts once": light == 1,
        "on the right {} times": heavy,
        "the left to win": left > right,
        "{}% right against {}%": (left, right),
    }


@scene("What does certainty cost?")
def _(demo):
    return {"{}% right, against {}% for EM": 100 * sides(demo, "accuracy")}


@scene("A photograph is a cloud of points")
def _(demo):
    distortion = through(demo, "distortion")
    falls = -np.diff(distortion)
    return {
        "The {} centres": len(demo.report()["centres"]),
        "J to fall at every press": (falls > 0).all(),
        "most at the first": falls.argmax() == 0,
        "from {} to {}": distortion[:2],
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
        "some colours are commoner": max(report["shares"]) > 2 * min(report["shares"]),
    }


@scene("What if we start badly?")
def _(demo):
    red, _, blue = sides(demo, "palette").astype(int).T
    warm_left, warm_right = (red - blue > 100).sum(axis=0)
    red, _, blue = np.transpose(demo.report(0, side=0)["palette"])
    return {
        "mostly sky": (blue > red).mean() > 0.5,
        "loses the red and the yellow": (warm_left, warm_right) == (0, 2),
        "ends {} dB behind": np.diff(sides(demo, "psnr")),
    }


@scene("To take home")
def _():
    coin = shifted(family="bernoulli", theta=[0.2])["fisher"]
    return {
        **names_of_lessons("KL against the shift", "Logistic regression", "Collapse"),
        "the reciprocal of p(1 − p)": np.allclose(coin, 1 / (0.2 * 0.8)),
    }


@scene("Whose ideas these are")
def _():
    return {"CS229": GIVEN}


def test_it_fills_its_time():
    assert len(LECTURE.scenes) >= 25 and 72 <= LECTURE.minutes <= 78
    assert CLAIMS.keys() <= LECTURE.scenes.keys()


def test_a_scene_that_plays_goes_to_the_end_of_its_run():
    played = [title for title, each in LECTURE.scenes.items() if each.content.plays]
    assert [title for title in played if not LECTURE.demo(title).frame().finished] == []


@pytest.mark.parametrize("title", LECTURE.scenes)
def test_what_a_scene_says_is_so(title):
    demo = [LECTURE.demo(title)] if LECTURE.scenes[title].recording else []
    claims = CLAIMS[title](*demo) if title in CLAIMS else {}
    assert LECTURE.faults(title, claims) == []

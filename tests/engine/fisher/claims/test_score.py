import numpy as np

from lectern.engine.fisher import colours
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import Facts, reads
from tests.engine.shapes import panel_named

facts = Facts("score")
facts.names_family(": each sample's log-likelihood")
facts.always(
    *("The score", "The mean score", "Their spread", "The curvature", "Two roads to I(θ)"),
    *("mean", "spread", "change from θ, in nats", "log σ", "logit p"),
    "Steep slopes say much about θ. Their mean square estimates the Fisher information I(θ).",
    "Now ignore the slopes, and ask how sharply the curves bend on average.",
)
SIZES = 1, 2, 3, 10, 30, 30, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000


def sample(seen):
    """The family, θ, and the samples so far."""
    n = SIZES[seen.run.state.iteration]
    return seen.run.settings.family, seen.demo.data.theta, seen.demo.data.x[:n]


def scores(seen):
    return textbook.score(*sample(seen))


def square(seen):
    return (s := scores(seen)) @ s.T / s.shape[1]


def curvature(seen):
    return -textbook.hessian(*sample(seen))


def fisher(seen):
    return textbook.fisher(*sample(seen)[:2])


def along(seen, values):
    """A matrix's entry for the parameter that is drawn."""
    i = 0 if seen.run.settings.along == "first" else -1
    return values[i, i]


def pulls(seen):
    return scores(seen)[0 if seen.run.settings.along == "first" else -1]


facts.rules("E[s]")  # score-proof derives it
facts.readings(
    {
        **dict.fromkeys(
            ["# sample", "# samples", "30 of # samples"], lambda seen: len(pulls(seen))
        ),
        "slope = score = #": lambda seen: pulls(seen)[-1],
        "mean #": lambda seen: pulls(seen).mean(),
    }
)
facts.terms(
    {
        ("s", r"∇_{@}\ln p_θ(#)"): lambda seen, *_: scores(seen)[:, -1],
        (r"\bar{s}", r"\frac{1}{#}\sum∇\ln p_θ(x)"): lambda seen, *_: scores(seen).mean(axis=1),
        (r"\text{mean}ss^T", r"\frac{1}{#}\sum ss^T"): lambda seen, *_: square(seen),
        (r"−\text{mean}∇^2\ln p", r"−\frac{1}{#}\sum∇^2\ln p_θ(x)"): lambda seen, *_: curvature(
            seen
        ),
        "I(θ)": fisher,
    }
)
facts.true_when("x = #")(lambda seen, x: any(reads(x, each) for each in sample(seen)[2]))
facts.true_when("I(θ) for @: #")(lambda seen, _, value: reads(value, along(seen, fisher(seen))))


@facts.true_when("mean #, mean square #")
def _(seen, mean, mean_square):
    return reads(mean, pulls(seen).mean()) and reads(mean_square, (pulls(seen) ** 2).mean())


@facts.true_when("Scores for @")
def _(seen, symbol):
    """The histogram leaves out no more than a tail, and none of a few outcomes."""
    inside = abs(pulls(seen)) <= reading.view(seen.run, "scores").right
    few = seen.run.settings.family.startswith(("bernoulli", "categorical"))
    return symbol == panel_named(seen.run, "fan").picture.x.label and (inside.all() or not few)


@facts.true_when("mean square", "curvature")
def _(seen):
    _, *curves = reading.numbers(seen.run, "estimates").values()
    expected = along(seen, square(seen)), along(seen, curvature(seen))
    return all(
        np.isclose(each[-1], value, 1e-4) for each, value in zip(curves, expected, strict=False)
    )


@facts.true_when("mean slope and bend")
def _(seen):
    x, y = reading.line(seen.run, "fan", colour=colours.CURVATURE)
    d = x - reading.marker(seen.run, "fan")[0]
    return np.allclose(
        y,
        (pulls(seen).mean() * d - along(seen, curvature(seen)) * d**2 / 2).clip(-9, 9),
        1e-4,
        1e-7,
    )


@facts.true_when("Draw x = #. Its score is the slope of its log-likelihood: its pull on θ.")
def _(seen, x):
    across, up = reading.line(seen.run, "fan", width=6)
    slope = np.interp(reading.marker(seen.run, "fan")[0], across, np.gradient(up, across))
    return reads(x, sample(seen)[2][-1]) and np.isclose(slope, pulls(seen)[-1], 0.03, 0.03)


@facts.true_when("Samples pull @ both ways. At the true θ, they cancel on average.")
def _(seen, _):
    return pulls(seen).min() < 0 < pulls(seen).max()


@facts.true_when(
    "No two of these # samples pull @ opposite ways. "
    "The pulls cancel only once the other outcomes come up."
)
def _(seen, n, _):
    return reads(n, len(pulls(seen))) and pulls(seen).min() * pulls(seen).max() >= 0


@facts.true_when(
    "As n grows, scores average to 0, and their mean square and curvature tend to I(θ).",
    "The mean score tends to 0, while spread and curvature tend to the same I(θ).",
    "As n grows, the scores' mean square and the mean curvature both tend to I(θ).",
)
def _(seen):
    if not seen.run.state.stop:
        return True  # they are judged on the whole sample
    near = 0.1 * abs(fisher(seen)).max()
    cancel = (abs(scores(seen).mean(axis=1)) < 0.02 * scores(seen).std(axis=1)).all()
    return cancel and np.allclose([square(seen), curvature(seen)], fisher(seen), atol=near)


def test_every_word_is_true():
    cases = [{"family": "bernoulli", "theta": [0.02], "seed": seed} for seed in (24, 0)]
    assert facts.false([0, 2, 3, 4, 5, 6, 7, 13], cases) == []

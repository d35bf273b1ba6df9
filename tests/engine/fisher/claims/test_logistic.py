import numpy as np
from scipy import optimize, special

from lectern.engine.assets import ASSETS
from lectern.engine.fisher import colours
from lectern.engine.plots.shapes import Line, Markers
from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims.facts import Facts, reads
from tests.engine.shapes import drawn

facts = Facts("logistic")
facts.always(
    *(
        "The gradient",
        "Fisher information",
        "The Hessian",
        "Cost J = −ℓ",
        "move",
        "natural",
        "plain",
    ),
    *("Change in J along η I⁻¹g", "Weight in I(θ), h(1 − h)"),
    "Each point pulls on θ as hard as the model is wrong about it.",
    "The score's covariance under the model. Points near the boundary weigh most.",
)
facts.rules("h", r"\frac{1}{1+e^{−θ^Tx}}")


def regression(seen):
    """The features, the labels, θ and h."""
    points, model = seen.demo.data.points, seen.demo.data.model
    x, theta = (
        np.vstack([np.ones(len(points.labels)), points.xy]),
        model.theta(seen.run.state.natural.weights),
    )
    return x, points.labels, theta, special.expit(theta @ x)


def newton_step(x, y, theta):
    h = special.expit(theta @ x)
    return np.linalg.lstsq(x * h * (1 - h) @ x.T, x @ (y - h), 1e-15)[0]


@facts.oracle(
    r"The model h says 50% everywhere\. Two methods set out to lower its cost J\.|Start at θ = 0"
)
@facts.oracle(r"The score's covariance under the model\. At θ = 0, h\(1 − h\) = ¼ for all\.")
def _(seen):
    return np.allclose(regression(seen)[3], 0.5)


@facts.oracle(r"Now measure the curvature of ℓ by nudging θ\. The very same matrix appears\.")
def _(seen):
    x, y, _, h = regression(seen)
    measured = seen.demo.data.model.raw(seen.run.state.hessian)
    return np.allclose(-measured, x * h * (1 - h) @ x.T / len(y))


@facts.oracle(r"I\(θ\) is −H, so the natural step with η = 1 is exactly Newton's step\.")
def _(seen):
    x, y, theta, _ = regression(seen)
    d = seen.demo.data.model.theta(seen.run.state.last_step)
    lines = [each.xy for each in drawn(seen.run, "boundary", Line) if each.colour != colours.PLAIN]
    return all(np.allclose(each, lines[0], atol=1e-4) for each in lines) and np.allclose(
        d, newton_step(x, y, theta - d), atol=1e-7
    )


@facts.oracle(r"The full step overshot, so it was halved (\d+) times?\.")
def _(seen, times):
    x, y, theta, _ = regression(seen)
    d = seen.demo.data.model.theta(seen.run.state.last_step)
    return np.allclose(d * 2 ** int(times), newton_step(x, y, theta - d))


def separable(seen):
    """Whether some θ has no point on its wrong side, and some off its line."""
    x, y, *_ = regression(seen)
    signed = (x / abs(x).max(axis=1, keepdims=True).clip(min=1e-9) * (2 * y - 1)).T
    return optimize.linprog(
        [0] * 3, -signed, 0 * y, [signed.mean(axis=0)], [1], (None, None)
    ).success


@facts.oracle(
    r"Some line has no point on its wrong side, so θ would grow for ever\. "
    r"There is no best fit\."
)
def _(seen):
    return separable(seen)


@facts.oracle(r"Converged in \d+ moves?\.")
def _(seen):
    x, y, theta, h = regression(seen)
    promise = x @ (y - h) @ newton_step(x, y, theta) / len(y) / 2
    return promise < seen.run.settings.tolerance and not separable(seen)


@facts.oracle(r"Still moving after (\d+) moves?, the most allowed\.")
def _(seen, moves):
    return int(moves) == seen.run.state.iteration == seen.run.settings.max_iterations


def cost(seen, theta=None):
    x, y, own, _ = regression(seen)
    return np.logaddexp(0, (1 - 2 * y) * ((own if theta is None else theta) @ x)).mean()


def gradient(seen):
    x, y, _, h = regression(seen)
    return x @ (y - h) / len(y)


def fisher(seen):
    x, y, theta, h = regression(seen)
    return x * h * special.expit(-theta @ x) @ x.T / len(y)


def plain_theta(seen):
    return seen.demo.data.model.theta(seen.run.state.plain.weights)


def accuracy(seen):
    _, y, _, h = regression(seen)
    return 100 * ((h >= 0.5) == y).mean()


facts.readings({"natural #": cost, "plain #": lambda seen: cost(seen, plain_theta(seen))})
facts.true_when("cost #, #% right")(
    lambda seen, j, share: reads(j, cost(seen)) and reads(share, accuracy(seen))
)
facts.true_when("natural: #% right")(
    lambda seen, share: abs(value_of(share) - accuracy(seen)) < 0.1
)
facts.terms(
    {
        ("J", "−ℓ", r"−\frac{1}{#}\sum[y\ln h+(1−y)\ln(1−h)]"): lambda seen, *_: cost(seen),
        ("g", "∇ℓ", r"\frac{1}{#}\sum(y−h)x"): lambda seen, *_: gradient(seen),
        ("I(θ)", "−H", "−∇^2ℓ", r"\frac{1}{#}\sum h(1−h)xx^T"): lambda seen, *_: fisher(seen),
        ("θ", "θ+@I^{−1}g", "θ−@H^{−1}g"): lambda seen, *_: regression(seen)[2],
    }
)


@facts.true_when(
    "For logistic regression, the natural gradient is Newton's method.",
    "Natural step = Newton's step",
    "Newton",
    "parabola of I(θ)",
    "Newton's, of −H",
)
def _(seen):
    curves = reading.numbers(seen.run, "parabola")
    return np.allclose(
        curves["Fisher"], curves["Newton"], 1e-3, 1e-9 + 1e-4 * np.ptp(curves["Fisher"])
    )


@facts.true_when("J itself")
def _(seen):
    x, y, theta, _ = regression(seen)
    if seen.run.state.phase == "move":
        theta = theta - seen.demo.data.model.theta(seen.run.state.last_step)
    rates, changes = reading.line(seen.run, "parabola", colour=colours.KL)[:, ::11]
    found = [
        cost(seen, theta + rate * newton_step(x, y, theta)) - cost(seen, theta) for rate in rates
    ]
    return np.allclose(changes, found, 1e-3, 1e-8)


@facts.true_when("Decision boundary")
def _(seen):
    x, _, theta, _ = regression(seen)
    lines = drawn(seen.run, "boundary", Line, colour=colours.FISHER)
    return all(
        abs(theta[0] + theta[1:] @ each.xy).max() < 1e-6 * abs(theta @ x).max() for each in lines
    )


@facts.true_when("Each point's pull, |y − h|")
def _(seen):
    x, y, _, h = regression(seen)
    rings = [(each.size, at) for each in drawn(seen.run, "boundary", Markers) for at in each.xy.T]
    return all(
        (abs(12 + 26 * abs(y - h)[(at == x[1:].T).all(axis=1)] - size) < 0.51).any()
        for size, at in rings
    )


@facts.true_when(
    "I(θ) is singular, so the data cannot fix all θ. Its pseudo-inverse is used.",
    "I(θ) is −H, and singular, so both steps use its pseudo-inverse.",
)
def _(seen):
    scale = np.sqrt(fisher(seen).diagonal()).clip(min=1e-9)
    return np.linalg.cond(fisher(seen) / np.outer(scale, scale)) > 1e8


@facts.true_when("Of # classes, @ is fitted against the rest.")
def _(seen, classes, name):
    known = seen.run.settings.table_points().classes
    return len(known) == value_of(classes) and known[seen.run.settings.positive] == name


@facts.true_when("@")
def _(seen, words):
    """The table's own words."""
    return words in (*seen.demo.data.points.names, *seen.demo.data.points.classes)


def test_every_word_is_true():
    cases = [{"separation": 8}, {"separation": 8, "tolerance": 0.1}, {"points": 4}]
    assert facts.false([*range(9), 999], cases, positive=[0, 1]) == []


def test_on_tables_too(reference):
    penguins = {
        "source": ASSETS / "tables/penguins.csv",
        "label": "species",
        "x": "flipper_length_mm",
        "y": "body_mass_g",
    }
    others = "cases/tied_on_boundary.csv", "tables/ex2data1.txt"
    cases = [penguins, *({"source": reference / name} for name in others)]
    cases += [{**each, "tolerance": 0.01} for each in cases]
    assert facts.false([*range(9), 19, 999], cases, positive=[0, 1]) == []

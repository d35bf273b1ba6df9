"""Questions on a Gaussian with θ = (μ, σ): its scores, the Fisher quadratic, a natural step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ...arrays import Floats
from ...core.worksheet import Answer, Part, Question, answer, apart, given, tenths
from ...plots.figure import Figure, Scale
from ...text.arithmetic import ONE, TWO, Term, ln, root, terms, total, written
from ..maths.ascent import Slope
from ..maths.families import FAMILIES
from ..maths.geometry import quadratic

GAUSSIAN = FAMILIES["gaussian"]
FISHER = r"I_{μμ} = \frac{1}{σ^2}, \quad I_{σσ} = \frac{2}{σ^2}, \quad I_{μσ} = 0"
SCORE = r"s_μ = \frac{x − μ}{σ^2}, \quad s_σ = \frac{(x − μ)^2 − σ^2}{σ^3}"
SAMPLE = "The curve is the density at θ, and the dots are the sample."


def shift(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    theta, d = _theta(rng), np.r_[tenths(rng, -0.8, 0.8), tenths(rng, -0.3, 0.4)]
    if (theta + d)[1] < 0.7 or abs(d[0]) < 0.3:
        return None
    sigma, moved = written(theta[1]), written(theta[1] + d[1])
    D, diagonal = terms(d), _fisher(theta)
    guess = answer("q", quadratic(GAUSSIAN.fisher(theta), d), ONE / TWO * (diagonal @ D**2))
    working = ln(moved / sigma) + (sigma**2 + D[0] ** 2) / (TWO * moved**2) - ONE / TWO
    exact = answer(r"\mathrm{KL}", GAUSSIAN.kl(theta, d), working)
    formula = (
        r"\mathrm{KL} = \ln \frac{σ + d_σ}{σ} + \frac{σ^2 + d_μ^2}{2(σ + d_σ)^2} − \frac{1}{2}"
    )
    parts = [
        Part("Find the Fisher information at θ.", FISHER, diagonal),
        Part("Estimate KL by the quadratic.", r"q = \frac{1}{2} d^T I(θ) d", [guess]),
        Part("Find the exact KL, from the density at θ to that at θ + d.", formula, [exact]),
    ]
    legend = "The solid density is at θ, and the dashed one at θ + d."
    figure = _figure(theta, legend)
    _draw_density(figure, theta + d, dashed=True)
    story = "A Gaussian with θ = (μ, σ) is shifted by d. Answer in nats."
    inputs = [given("θ", theta), given("d", d)]
    return Question("The Fisher quadratic", story, figure, inputs, parts)


def scores(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    theta, x = _theta(rng), np.sort(tenths(rng, -3, 3, 2))
    if not apart(x[:, None], 0.8):
        return None
    exact, (mu, sigma) = GAUSSIAN.score(theta, x), terms(theta)
    found = [
        answer(f"s^{{({i + 1})}}_{'μσ'[k]}", exact[k, i], working)
        for i, each in enumerate(terms(x) - mu)
        for k, working in enumerate((each / sigma**2, (each**2 - sigma**2) / sigma**3))
    ]
    squares = [(found[k] ** 2 + found[k + 2] ** 2) / TWO for k in (0, 1)]
    estimate = r"q_k = \frac{1}{2} \sum\nolimits_i (s^{(i)}_k)^2"
    means = _pair("q", (exact**2).mean(axis=1), squares, decimals=2)
    parts = [
        Part("Find each point's score, the gradient of its log-density.", SCORE, found),
        Part("Find their mean squares, which estimate the diagonal of I(θ).", estimate, means),
    ]
    story, figure = "A Gaussian has θ = (μ, σ).", _figure(theta, SAMPLE, x)
    return Question("The score", story, figure, [given("θ", theta), given("x", x)], parts)


def natural_step(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    theta, x, c = _theta(rng), np.sort(tenths(rng, -3, 3, 3)), int(rng.integers(2, 10)) / 100
    slope, (mu, sigma), m = Slope(GAUSSIAN, theta, x), terms(theta), written(3)
    if not apart(x[:, None], 0.8) or abs(slope.natural).min() < 0.2 or slope.promise < 2 * c:
        return None
    off, rate = terms(x) - mu, slope.rate_for(c)
    slopes = [total(off) / (m * sigma**2), total(off**2) / (m * sigma**3) - ONE / sigma]
    g = _pair("g", slope.gradient, slopes)
    v = _pair("v", slope.natural, [sigma**2 * g[0], sigma**2 / TWO * g[1]])
    eta = answer("η", rate, root(TWO * written(c) / (g[0] * v[0] + g[1] * v[1])))
    d = _pair("d", step := slope.move(rate * slope.natural).d, [eta * each for each in v])
    gradient = (
        r"g_μ = \frac{\sum (x − μ)}{m σ^2}, \quad g_σ = \frac{\sum (x − μ)^2}{m σ^3} − \frac{1}{σ}"
    )
    natural = (
        r"v = I^{−1} g, \quad I = \begin{bsmallmatrix} 1/σ^2 & 0 \\ 0 & 2/σ^2 \end{bsmallmatrix}"
    )
    spending = r"η = \sqrt{\frac{2c}{g^T v}}, \quad d = η v"
    parts = [
        Part("Find the gradient of the mean log-likelihood.", gradient, g),
        Part("Find the natural gradient.", natural, v),
        Part("Find the step along it whose quadratic KL is c.", spending, [eta, *d]),
    ]
    figure = _figure(theta, SAMPLE, x)
    with figure.solution("The dashed curve is at θ + d."):
        _draw_density(figure, theta + step, dashed=True)
    story = "A Gaussian with θ = (μ, σ) is fitted to m = 3 points. One step may spend c nats."
    inputs = [given("θ", theta), given("x", x), given("c", c)]
    return Question("A natural step", story, figure, inputs, parts)


def _theta(rng: Generator) -> Floats:
    """σ is never 1, where every power of it is the same."""
    return np.array([tenths(rng, -1, 1), rng.choice([0.8, 0.9, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6])])


def _fisher(theta: Floats) -> list[Answer]:
    exact, variance = GAUSSIAN.fisher(theta).diagonal(), written(theta[1]) ** 2
    return [answer("I_{μμ}", exact[0], ONE / variance), answer("I_{σσ}", exact[1], TWO / variance)]


def _pair(name: str, exact: Floats, workings: Sequence[Term], decimals: int = 3) -> list[Answer]:
    return [answer(f"{name}_{'μσ'[k]}", exact[k], workings[k], decimals) for k in (0, 1)]


def _figure(theta: Floats, legend: str, sample: Iterable[float] = ()) -> Figure:
    axes = Scale(-5, 5, "x", range(-4, 5, 2)), Scale(0, 0.7, "p(x)", (0, 0.2, 0.4, 0.6))
    _draw_density(figure := Figure(*axes, legend), theta)
    for x in sample:
        figure.dot(x, 0)
    return figure


def _draw_density(figure: Figure, theta: Floats, dashed: bool = False) -> None:
    x = np.linspace(-5, 5, 121)
    figure.stroke(x, np.exp(GAUSSIAN.log_density(theta, x)), dashed)

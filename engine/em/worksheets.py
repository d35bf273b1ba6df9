"""Questions to do by hand, which several lessons ask."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Floats
from ..core.worksheet import Part, Question, Topic, answer, apart, given, tenths
from ..plots.figure import Figure, Scale
from ..plots.shapes import CIRCLE, DIAMOND, SQUARE
from ..text.arithmetic import TWO, Term, exp, function, ln, terms, total, written
from .maths.component import Component, Mixture
from .maths.em import Expectation, Sample, e_step, m_step, responsibilities
from .maths.features import LogJoint, features_of

PLANE = Scale(0, 6, "x₁", range(7)), Scale(0, 6, "x₂", range(7))
PI = Term("π", math.pi)


def expectation(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    x, mu, variances = tenths(rng, 1, 5, 2, 2), tenths(rng, 1.6, 4.4, 2, 2), tenths(rng, 0.6, 2, 2)
    phi = np.array([share := tenths(rng, 0.2, 0.8), 1 - share])
    mixture = _round(phi, mu, variances)
    joint, w = np.exp(LogJoint(mixture)(features_of(x.T))), responsibilities(mixture, x.T)
    if not apart(np.vstack([x, mu]), 1) or joint.min() < 0.003:
        return None
    p = np.empty((2, 2), object)
    for i, j in product((0, 1), (0, 1)):
        v = written(variances[j])
        density = written(phi[j]) / (TWO * PI * v) * exp(-(_squared(x[i], mu[j]) / (TWO * v)))
        p[i, j] = answer(f"p^{{({i + 1})}}_{j + 1}", joint[j, i], density, 5)
    shares = [answer(f"w^{{({i + 1})}}_1", w[0, i], p[i, 0] / total(p[i])) for i in (0, 1)]
    ell = answer(
        "ℓ", e_step(mixture, _unlabelled(x)).objective, total(ln(total(each)) for each in p)
    )
    density_formula = r"p_j = \frac{φ_j}{2πσ_j^2} \exp\left(−\frac{‖x − μ_j‖^2}{2σ_j^2}\right)"
    bayes = r"w_1 = \frac{p_1}{p_1 + p_2}, \quad ℓ = \sum_i \ln(p^{(i)}_1 + p^{(i)}_2)"
    parts = [
        Part("For each point and component, find p(x, z = j).", density_formula, list(p.flat)),
        Part(
            "Find component 1's share of each point, and the log-likelihood.", bayes, [*shares, ell]
        ),
    ]
    figure = Figure(*PLANE, "Each ring is σ from its mean. Component 2's is dashed.", square=True)
    for j, component in enumerate(mixture):
        _draw_ellipse(figure, component, dashed=bool(j))
    _draw_means(figure, mu)
    draw_points(figure, x)
    inputs = [given("φ", phi), given("σ^2", variances), *_centres(mu), *points_given(x)]
    story = "A mixture of two round Gaussians, each with Σ = σ²I, shares two points."
    return Question("An E-step", story, figure, inputs, parts)


def maximisation(rng: Generator, _: Mapping[str, Any], labelled: bool = False) -> Question | None:
    """If `labelled`, the last point is known to be component 1's."""
    x, w, alpha = tenths(rng, 0.8, 5.2, 4, 2), tenths(rng, 0.1, 0.9, 4), int(rng.integers(2, 5))
    if not apart(x, 1.2):
        return None
    weights, labels = np.array([w, 1 - w]), np.array([-1, -1, -1, 0 if labelled else -1])
    if labelled:
        weights[:, 3] = alpha, 0
    fitted = _fitted(weights, x, sample := Sample(x.T, labels, alpha))[0]
    W, X = terms(weights[0]), terms(x)
    N = answer("N", fitted.phi * sample.total, total(W), 1)
    phi = answer("φ", fitted.phi, N / (written(3) + written(alpha) if labelled else written(4)))
    mu = [answer(f"μ_{k + 1}", fitted.mu[k], W @ X[:, k] / N, 2) for k in (0, 1)]
    off = terms(x - [each.value for each in mu])
    products = {
        "11": W @ off[:, 0] ** 2,
        "12": (W * off[:, 0]) @ off[:, 1],
        "22": W @ off[:, 1] ** 2,
    }
    sigma = [
        answer(f"Σ_{{{name}}}", exact, working / N, 2)
        for (name, working), exact in zip(products.items(), fitted.sigma, strict=True)
    ]
    count = rf"N = \sum w, \quad φ = N/{'(3 + α)' if labelled else 4}"
    parts = [
        Part("Find how many points the component has, and its weight.", count, [N, phi]),
        Part("Find both coordinates of its mean.", r"μ_k = \sum w x_k / N", mu),
        Part(
            "Find its covariance about that.", r"Σ_{kl} = \sum w (x_k − μ_k)(x_l − μ_l) / N", sigma
        ),
    ]
    story = "An E-step gave one component a share w of each point. Fit that component afresh."
    inputs = [*points_given(x), given("w", w)]
    if labelled:
        story += " The fourth point is labelled as its own, and so has w = α."
        inputs[-1:] = given("w", w[:3]), given("α", alpha)
    figure = Figure(*PLANE, "The square is labelled." * labelled, square=True)
    draw_points(figure, x, squared=4 * labelled)
    with figure.solution("The diamond is μ, and the ellipse Σ."):
        _draw_ellipse(figure, fitted, dashed=True)
        figure.dot(*fitted.mu, "", DIAMOND, filled=False)
    return Question(
        "An M-step with a label" if labelled else "An M-step", story, figure, inputs, parts
    )


def hard_em(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    x, mu = tenths(rng, 0.8, 5.2, 4, 2), tenths(rng, 1, 5, 2, 2)
    w = responsibilities(_round(np.full(2, 0.5), mu, np.ones(2)), x.T, hard=True)
    distances = [[_squared(point, mean) for mean in mu] for point in x]
    tied = any(abs(a.value - b.value) < 0.1 for a, b in distances)
    if tied or not apart(np.vstack([x, mu]), 1) or not w.any(axis=1).all():
        return None
    nearer = function(r"\arg\min", lambda a, b: 1 if a < b else 2)
    z = [
        answer(f"z^{{({i + 1})}}", w[:, i].argmax() + 1, nearer(*distances[i]), 0) for i in range(4)
    ]
    sizes = terms(w.sum(axis=1))
    means = [
        answer(f"μ_{{{j + 1}{k + 1}}}", each.mu[k], total(terms(x[w[j] > 0, k])) / sizes[j], 2)
        for j, each in enumerate(_fitted(w, x, _unlabelled(x)))
        for k in (0, 1)
    ]
    mean = r"μ_{jk} = \frac{1}{N_j} \sum_{z = j} x_k"
    parts = [
        Part("Give each point wholly to one component.", r"z = \arg\min_j ‖x − μ_j‖^2", z),
        Part("Find each coordinate k of each new mean.", mean, means),
    ]
    story = "Two round components have the same size and weight. A hard E-step makes EM k-means."
    figure = Figure(*PLANE, square=True)
    draw_points(figure, x)
    with figure.solution("The diamonds are the given means."):  # or the nearer could be seen
        _draw_means(figure, mu)
    return Question("Hard EM", story, figure, [*_centres(mu), *points_given(x)], parts)


def _round(phi: Floats, mu: Floats, variances: Floats) -> Mixture:
    return tuple(
        Component(phi[j], (mu[j, 0], mu[j, 1]), (v, 0, v)) for j, v in enumerate(variances)
    )


def _unlabelled(x: Floats) -> Sample:
    return Sample(x.T, np.full(len(x), -1), 0)


def _fitted(w: Floats, x: Floats, sample: Sample) -> Mixture:
    """The M-step for these responsibilities, which owes nothing to the mixture before it."""
    before = _round(np.full(2, 0.5), np.zeros((2, 2)), np.ones(2))
    sums = LogJoint(before).no_sums().plus(w, features_of(x.T))
    return m_step(before, Expectation(0, sums, sums), sample)


def _squared(point: Floats, mean: Floats) -> Term:
    return total(terms(abs(point - mean)) ** 2)


def points_given(x: Floats) -> list[str]:
    return [given(f"x^{{({i})}}", each) for i, each in enumerate(x, 1)]


def _centres(mu: Floats) -> list[str]:
    return [given(f"μ_{j}", each) for j, each in enumerate(mu, 1)]


def draw_points(figure: Figure, x: Floats, squared: int = 0) -> None:
    for i, (a, b) in enumerate(x, 1):
        figure.dot(a, b, f"x^{{({i})}}", SQUARE if i == squared else CIRCLE)


def _draw_means(figure: Figure, mu: Floats) -> None:
    for j, (a, b) in enumerate(mu, 1):
        figure.dot(a, b, f"μ_{j}", DIAMOND, filled=False)


def _draw_ellipse(figure: Figure, component: Component, dashed: bool) -> None:
    (xx, xy, yy), turn = component.sigma, np.linspace(0, 2 * np.pi, 73)
    values, vectors = np.linalg.eigh([[xx, xy], [xy, yy]])
    x, y = vectors * np.sqrt(abs(values)) @ [np.cos(turn), np.sin(turn)]
    figure.stroke(x + component.mu[0], y + component.mu[1], dashed)


labelled_maximisation = partial(maximisation, labelled=True)
E_AND_M = Topic(expectation, {"M": maximisation})

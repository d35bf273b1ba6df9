"""EM for a mixture of Gaussians, with m unlabelled points x and m̃ points x̃ labelled z̃.

    objective   ℓ = Σ log p(x) + α Σ log p(x̃, z̃)
    E-step      wⱼ = p(z = j | x); a labelled point has α on its own label and 0 elsewhere
    M-step      Nⱼ = Σ wⱼ,  φⱼ = Nⱼ / (m + αm̃),  μⱼ = Σ wⱼ x / Nⱼ,
                Σⱼ = Σ wⱼ (x − μⱼ)(x − μⱼ)ᵀ / Nⱼ

Arrays have a row for each component and a column for each point.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..progress import checkpoint
from .component import Component, Mixture
from .features import BLOCK, Polynomials, blocks, features_of

EMPTY = 1e-9  # a component with less than this many points has nothing to learn from
# exp is fifty times slower where it underflows, and a share of e⁻³⁰⁰ changes no digit.
_NEGLIGIBLE = np.full(BLOCK, -300.0)


class Sample:
    """The points to be fitted (2 × n), with their labels (−1 for none) and the labels' weight."""

    def __init__(self, xy: Floats, labels: Ints, alpha: float) -> None:
        x, x_tilde, z_tilde = xy[:, labels < 0], xy[:, labels >= 0], labels[labels >= 0]
        self.m, self.m_tilde, self.alpha = x.shape[1], len(z_tilde), alpha
        self.total = self.m + alpha * self.m_tilde
        self.unlabelled = [features_of(x[:, block]) for block in blocks(self.m)]
        self.labelled = [(features_of(x_tilde[:, b]), z_tilde[b]) for b in blocks(self.m_tilde)]


class Expectation(NamedTuple):
    """What the M-step needs of an E-step. The responsibilities themselves are not kept."""

    objective: float  # ℓ at the mixture that gave the responsibilities
    sums: Floats  # Σ w, Σ wx, Σ wy, Σ wx², Σ wxy, Σ wy²
    log_joint: Polynomials


def posterior(log_joint: Floats, hard: bool = False) -> tuple[Floats, float]:
    """Bayes' rule in log space: w = p(x, z = j) / p(x), and Σ log p(x). Overwrites its input.

    With `hard`, as in k-means, each point goes wholly to its likeliest component.
    """
    largest = log_joint.max(axis=0)
    if hard:
        return one_hot(log_joint.argmax(axis=0), len(log_joint)), float(largest.sum())
    w = log_joint
    w -= largest
    np.exp(np.maximum(w, _NEGLIGIBLE[: len(largest)], out=w), out=w)
    evidence = w.sum(axis=0)
    w /= evidence
    largest += np.log(evidence)
    return w, float(largest.sum())


def e_step(mixture: Mixture, sample: Sample, hard: bool = False) -> Expectation:
    """Share each point among the components."""
    log_joint = Polynomials(mixture)
    objective, sums = 0.0, np.zeros((len(mixture), 6))
    for done, x in enumerate(sample.unlabelled, 1):
        w, log_likelihood = posterior(log_joint(x), hard)
        objective += log_likelihood
        sums += log_joint.sums(w, x)
        if done % 128 == 0:
            checkpoint("E-step", done / len(sample.unlabelled))
    for x, z in sample.labelled:
        w = sample.alpha * one_hot(z, len(mixture))
        objective += float(np.vdot(w, log_joint(x)))
        sums += log_joint.sums(w, x)
    return Expectation(objective, sums, log_joint)


def m_step(mixture: Mixture, expectation: Expectation, sample: Sample) -> Mixture:
    """Fit each component to its share of the points. An emptied one keeps its μ and Σ."""
    fitted = []
    shares = zip(mixture, expectation.sums.tolist(), expectation.log_joint.origins, strict=True)
    for old, (n, wx, wy, wxx, wxy, wyy), (x0, y0) in shares:
        weight = n / sample.total
        if n < EMPTY:
            fitted.append(Component(weight, old.mean, old.covariance))
            continue
        x, y = wx / n, wy / n
        covariance = wxx / n - x * x, wxy / n - x * y, wyy / n - y * y
        fitted.append(Component(weight, (x0 + x, y0 + y), covariance))
    return tuple(fitted)


def lower_bound(mixture: Mixture, expectation: Expectation) -> float:
    """Σ Σ w log(p(x, j) / w) + α Σ log p(x̃, z̃), for the w of an E-step and any mixture.

    It equals ℓ at the mixture that gave w, and from there only Σ Σ w log p(x, j) changes.
    """
    old = expectation.log_joint
    change = Polynomials(mixture, old.origins).coefficients - old.coefficients
    return expectation.objective + float(np.vdot(change, expectation.sums))


def responsibilities(mixture: Mixture, xy: Floats, hard: bool = False) -> Floats:
    """w for any points, taken as unlabelled."""
    log_joint, w = Polynomials(mixture), np.empty((len(mixture), xy.shape[1]))
    for block in blocks(xy.shape[1]):
        w[:, block] = posterior(log_joint(features_of(xy[:, block])), hard)[0]
    return w


def one_hot(z: Ints, k: int) -> Floats:
    return np.equal(z, np.arange(k)[:, None]).astype(float)

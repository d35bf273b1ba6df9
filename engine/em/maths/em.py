"""EM for a mixture of Gaussians, with m unlabelled points x and m̃ points x̃ labelled z̃.

    objective   ℓ = Σ log p(x) + α Σ log p(x̃, z̃)
    E-step      wⱼ = p(z = j | x); a labelled point has α on its own label and 0 elsewhere
    M-step      Nⱼ = Σ wⱼ,  φⱼ = Nⱼ / (m + αm̃),  μⱼ = Σ wⱼ x / Nⱼ,
                Σⱼ = Σ wⱼ (x − μⱼ)(x − μⱼ)ᵀ / Nⱼ

Arrays have a row for each component and a column for each point.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from ...progress import checkpoint
from .component import Component, Mixture
from .features import LogJoint, WeightedSums, blocks, features_of, scaled_exp, sum_of_logs

EMPTY = 1e-9  # a component with less than this many points has nothing to learn from


class Sample:
    """The points to be fitted (2 × n), with their labels (−1 for none) and the labels' weight."""

    def __init__(self, xy: Floats, labels: Ints, alpha: float) -> None:
        x, x_tilde, z_tilde = xy[:, labels < 0], xy[:, labels >= 0], labels[labels >= 0]
        self.m, self.m_tilde, self.alpha = x.shape[1], len(z_tilde), alpha
        self.total = self.m + alpha * self.m_tilde
        self.unlabelled = [features_of(x[:, block]) for block in blocks(self.m)]
        self.labelled = [(features_of(x_tilde[:, b]), z_tilde[b]) for b in blocks(self.m_tilde)]


@dataclass(slots=True)
class Expectation:
    """What the M-step needs of an E-step. The responsibilities themselves are not kept."""

    objective: float  # ℓ at the mixture that gave the responsibilities
    sums: WeightedSums
    unlabelled: WeightedSums  # their part of those sums


def e_step(mixture: Mixture, sample: Sample, hard: bool = False) -> Expectation:
    """Share each point among the components, a block of points at a time."""
    log_joint = LogJoint(mixture)
    ell, sums = 0.0, log_joint.no_sums()
    for done, x in enumerate(sample.unlabelled, 1):
        w, log_likelihood = posterior(log_joint(x), hard)  # w = p(z = j | x)
        ell += log_likelihood  # Σ log p(x)
        sums = sums.plus(w, x)
        if done % 128 == 0:
            checkpoint("E-step", done / len(sample.unlabelled))
    unlabelled = sums
    for x_tilde, z_tilde in sample.labelled:
        w = sample.alpha * one_hot(z_tilde, len(mixture))  # w = α 1{z̃ = j}
        ell += float(np.vdot(w, log_joint(x_tilde)))  # α Σ log p(x̃, z̃)
        sums = sums.plus(w, x_tilde)
    return Expectation(ell, sums, unlabelled)


def labelled_sums(mixture: Mixture, sample: Sample) -> WeightedSums:
    """Σ 1{z̃ = j}, Σ 1{z̃ = j} x̃ and so on, before α weighs them."""
    sums = LogJoint(mixture).no_sums()
    for x_tilde, z_tilde in sample.labelled:
        sums = sums.plus(one_hot(z_tilde, len(mixture)), x_tilde)
    return sums


def m_step(mixture: Mixture, expectation: Expectation, sample: Sample) -> Mixture:
    """Fit each component to its share of the points. An emptied one keeps its μ and Σ."""
    fitted, sums = [], expectation.sums
    for old, origin, row in zip(mixture, sums.log_joint.origins, sums.sums.tolist(), strict=True):
        N, wx, wy, wxx, wxy, wyy = row  # N = Σ w + α Σ 1{z̃ = j}, and the rest likewise
        phi = N / (sample.m + sample.alpha * sample.m_tilde)
        if N < EMPTY:
            fitted.append(Component(phi, old.mu, old.sigma))
            continue
        x, y = wx / N, wy / N  # μ = Σ w x / N
        sigma = wxx / N - x * x, wxy / N - x * y, wyy / N - y * y  # Σ = Σ w xxᵀ / N − μμᵀ
        fitted.append(Component(phi, (origin[0] + x, origin[1] + y), sigma))
    return tuple(fitted)


def posterior(log_joint: Floats, hard: bool = False) -> tuple[Floats, float]:
    """Bayes' rule in log space: w = p(x, z = j) / p(x), and Σ log p(x). Overwrites its input.

    With `hard`, as in k-means, each point goes wholly to its likeliest component.
    """
    if hard:
        return one_hot(log_joint.argmax(axis=0), len(log_joint)), float(log_joint.max(axis=0).sum())
    joint, shift = scaled_exp(log_joint)  # p(x, z = j) / exp(shift)
    evidence = joint.sum(axis=0)  # p(x), scaled alike
    w = np.divide(joint, evidence, out=joint)
    return w, sum_of_logs(evidence) + float(shift.sum())


def lower_bound(mixture: Mixture, expectation: Expectation) -> float:
    """Σ Σ w log(p(x, j) / w) + α Σ log p(x̃, z̃), for the w of an E-step and any mixture.

    It equals ℓ at the mixture that gave w, and from there only Σ Σ w log p(x, j) changes.
    """
    return expectation.objective + expectation.sums.gain_in_log_joint(mixture)


def responsibilities(mixture: Mixture, xy: Floats, hard: bool = False) -> Floats:
    """w for any points, taken as unlabelled."""
    log_joint, w = LogJoint(mixture), np.empty((len(mixture), xy.shape[1]))
    for block in blocks(xy.shape[1]):
        w[:, block] = posterior(log_joint(features_of(xy[:, block])), hard)[0]
    return w


def one_hot(z: Ints, k: int) -> Floats:
    return np.equal(z, np.arange(k)[:, None]).astype(float)

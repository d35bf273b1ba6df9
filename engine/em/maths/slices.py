"""Slices of ℓ: its values as one component changes, with all else held."""

from collections.abc import Callable

import numpy as np

from ...arrays import Floats
from ...progress import checkpoint
from .component import LOG_2PI, Mixture
from .em import Sample
from .features import LogJoint


def while_shrinking(
    mixture: Mixture, j: int, variances: Floats, sample: Sample, hard: bool
) -> Floats:
    """ℓ with each of these variances across component j's short axis, or both if it is round."""
    component = mixture[j]
    xx, xy, yy = component.sigma
    own, axes = np.linalg.eigh([[xx, xy], [xy, yy]])
    tried = np.where(own < 1.01 * own[0], variances[:, None], own)  # a row for each variance
    peaks = np.log(component.phi or 1e-300) - LOG_2PI - np.log(tried).sum(axis=1) / 2

    def narrowed(features: Floats) -> Floats:
        squares = np.square(axes.T @ (features[1:3] - np.array(component.mu)[:, None]))
        logs: Floats = peaks[:, None] - (1 / tried) @ squares / 2
        return logs

    return objective_with_each(mixture, j, narrowed, sample, hard)


def objective_with_each(
    mixture: Mixture, j: int, variants: Callable[[Floats], Floats], sample: Sample, hard: bool
) -> Floats:
    """ℓ with each variant in place of component j. `variants` is called as a `LogJoint` is."""
    log_joint, either = LogJoint(mixture), np.maximum if hard else np.logaddexp
    parts = []
    for done, x in enumerate(sample.unlabelled):
        checkpoint("Slicing ℓ", done / len(sample.unlabelled))
        others = either.reduce(np.delete(log_joint(x), j, axis=0), initial=-np.inf)
        parts.append(either(others, variants(x)).sum(axis=1))
    for x_tilde, z_tilde in sample.labelled if sample.alpha else ():
        others = log_joint(x_tilde)[z_tilde, np.arange(len(z_tilde))][z_tilde != j].sum()
        parts.append(sample.alpha * (others + variants(x_tilde[:, z_tilde == j]).sum(axis=1)))
    return np.asarray(sum(parts))

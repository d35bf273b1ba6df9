"""ℓ as one component narrows about its mean, with all else held."""

import numpy as np

from ...arrays import Floats
from .component import LOG_2PI, Mixture
from .em import Sample
from .features import LogJoint, with_progress


def while_shrinking(
    mixture: Mixture, j: int, variances: Floats, sample: Sample, hard: bool
) -> Floats:
    """With each of these variances across component j's short axis, or both axes if it is round."""
    component, log_joint = mixture[j], LogJoint(mixture)
    xx, xy, yy = component.sigma
    own, axes = np.linalg.eigh([[xx, xy], [xy, yy]])
    tried = np.where(own < 1.01 * own[0], variances[:, None], own)  # a row for each variance
    peaks = np.log(component.phi or 1e-300) - LOG_2PI - np.log(tried).sum(axis=1) / 2

    def narrowed(xy: Floats) -> Floats:
        squares = np.square(axes.T @ (xy - np.array(component.mu)[:, None]))
        logs: Floats = peaks[:, None] - (1 / tried) @ squares / 2
        return logs

    ell = np.zeros(len(variances))
    either = np.maximum if hard else np.logaddexp
    for x in with_progress(sample.unlabelled):
        others = either.reduce(np.delete(log_joint(x), j, axis=0), initial=-np.inf)
        ell += either(others, narrowed(x[1:3])).sum(axis=1)
    for x_tilde, z_tilde in sample.labelled if sample.alpha else ():
        others = log_joint(x_tilde)[z_tilde, np.arange(len(z_tilde))][z_tilde != j].sum()
        ell += sample.alpha * (others + narrowed(x_tilde[1:3, z_tilde == j]).sum(axis=1))
    return ell

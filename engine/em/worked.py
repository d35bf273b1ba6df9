"""One point's E-step and one component's M-step, with the numbers of a hand calculation."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..text.numbers import number, raised
from .fitting import EMState, Fitter
from .maths.component import Mixture
from .maths.em import labelled_sums, posterior
from .maths.features import LogJoint, WeightedSums, features_of


@dataclass(frozen=True, eq=False)
class WorkedPoint:
    """Bayes' rule for one point. Densities are text, since a far point's would underflow."""

    xy: Floats
    label: int
    densities: tuple[str, ...]  # N(x; μⱼ, Σⱼ)
    joints: tuple[str, ...]  # φⱼ times that
    evidence: str  # their sum, p(x)
    rule: str  # that gives w
    w: Floats


@lru_cache(4)  # the sentence, the formula and the picture all ask
def worked_point(fitter: Fitter, mixture: Mixture) -> WorkedPoint:
    """Bayes' rule for the point that was clicked, or else for one near the middle."""
    cloud, settings = fitter.cloud, fitter.settings
    chosen = cloud.find(settings.point)
    index = cloud.middle if chosen is None else chosen
    features = features_of(cloud.standard[:, [index]])
    unweighted = tuple(replace(each, phi=1.0) for each in mixture)
    log_density, log_joint = (
        LogJoint(each)(features) - fitter.units.log_area for each in (unweighted, mixture)
    )
    label, evidence = int(cloud.labels[index]), float(np.logaddexp.reduce(log_joint[:, 0]))
    w = posterior(log_joint.copy(), settings.hard)[0][:, 0]
    rule = "w, all to the nearest" if settings.hard else "w = φ N / p(x)"
    if label >= 0:
        rule, w = "w = α on its label", fitter.alpha * (np.arange(len(w)) == label)
    return WorkedPoint(
        cloud.xy[:, index],
        label,
        tuple(map(_from_log, log_density[:, 0].tolist())),
        tuple(map(_from_log, log_joint[:, 0].tolist())),
        _from_log(evidence),
        rule,
        w,
    )


class Sums(NamedTuple):
    """An M-step's sums over one kind of point, in the file's units, a row for each component."""

    w: Floats
    wx: Floats
    scatter: Floats  # about the new μ


def sums_apart(fitter: Fitter, fit: EMState) -> tuple[Sums, Sums]:
    """What this M-step summed over the unlabelled points, and over the labelled before α."""
    assert fit.assigned_by
    spread, centre = fitter.units.spread.T, fitter.units.centre.T
    both = fitter.expect(fit.assigned_by).unlabelled, labelled_sums(fit.assigned_by, fitter.sample)
    means = np.array([each.mu for each in fit.mixture])

    def in_file_units(sums: WeightedSums) -> Sums:
        w, wx, scatter = sums.sizes, sums.about(np.zeros_like(means))[0], sums.about(means)[1]
        return Sums(w, wx * spread + w[:, None] * centre, scatter * spread * spread.T)

    return in_file_units(both[0]), in_file_units(both[1])


def _from_log(log: float) -> str:
    """exp(log) as text, even where it would underflow."""
    power = math.floor(log / math.log(10))
    if abs(power) < 300:
        return number(math.exp(log), 2 - power if -3 <= power < 0 else 3)
    return f"10{raised(power)}" if power > -100_000 else "0"

"""Points as the features 1, x, y, x², xy and y².

A Gaussian's log density is a weighted sum of these, and their weighted sums are all that the
M-step needs. So each half of EM is one matrix product.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .component import ZERO, Mixture, Point

BLOCK = 8192  # points at a time, so that a pass over them stays in the processor's cache
# exp is fifty times slower where it underflows, and a share of e⁻³⁰⁰ changes no digit.
_NEGLIGIBLE = np.full(BLOCK, -300.0)


def features_of(xy: Floats) -> Floats:
    """2 × n to 6 × n."""
    x, y = xy
    return np.array([np.ones_like(x), x, y, x * x, x * y, y * y])


def blocks(count: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, count, BLOCK)]


def scaled_exp(logs: Floats) -> tuple[Floats, Floats]:
    """exp(logs − shift), written over the logs, and each column's shift, which averts underflow."""
    shift = logs.max(axis=0)
    shift += 1  # exp takes a special path at 0, and mispredicting that doubles its cost
    logs -= shift
    return np.exp(np.maximum(logs, _NEGLIGIBLE[: len(shift)], out=logs), out=logs), shift


def sum_of_logs(values: Floats) -> float:
    """Σ log v, for values near 1. Multiplying them in groups first saves nearly every log."""
    return float(np.log(np.multiply.reduceat(values, np.arange(0, len(values), 64))).sum())


class LogJoint:
    """A mixture's K log densities, each a polynomial about an origin that loses it no digits."""

    def __init__(self, mixture: Mixture, origins: Sequence[Point] = ()) -> None:
        self.origins = origins or [each.origin() for each in mixture]
        pairs = zip(mixture, self.origins, strict=True)
        self.coefficients = np.array([each.polynomial(origin) for each, origin in pairs])
        self.remote = [j for j, origin in enumerate(self.origins) if origin != ZERO]

    def __call__(self, features: Floats) -> Floats:
        """log p(x, z = j), K × n."""
        values: Floats = self.coefficients.dot(features)
        for j in self.remote:
            values[j] = self.coefficients[j].dot(self.about_origin(j, features))
        return values

    def about_origin(self, j: int, features: Floats) -> Floats:
        return features_of(features[1:3] - np.array(self.origins[j])[:, None])

    def no_sums(self) -> "WeightedSums":
        return WeightedSums(self, np.zeros(self.coefficients.shape))


@dataclass(slots=True)
class WeightedSums:
    """Σ w, Σ wx, Σ wy, Σ wx², Σ wxy and Σ wy² for each component, with x taken from its origin."""

    log_joint: LogJoint
    sums: Floats

    def plus(self, w: Floats, features: Floats) -> "WeightedSums":
        more = w.dot(features.T)
        for j in self.log_joint.remote:
            more[j] = self.log_joint.about_origin(j, features).dot(w[j])
        return WeightedSums(self.log_joint, self.sums + more)

    @property
    def sizes(self) -> Floats:
        """Σ w of each component."""
        return self.sums[:, 0]

    def about(self, centres: Floats) -> tuple[Floats, Floats]:
        """Σ w (x − c) and Σ w (x − c)(x − c)ᵀ of each component, about its row of `centres`."""
        c, wx = centres - self.log_joint.origins, self.sums[:, 1:3]
        first, wxx = wx - self.sizes[:, None] * c, self.sums[:, [[3, 4], [4, 5]]]
        return first, wxx - c[:, :, None] * wx[:, None] - first[:, :, None] * c[:, None]

    def gain_in_log_joint(self, mixture: Mixture) -> float:
        """How much higher Σ Σ w log p(x, j) is under this mixture than under the E-step's."""
        old = self.log_joint
        change = LogJoint(mixture, old.origins).coefficients - old.coefficients
        return float(np.vdot(change, self.sums))

"""Points as the features 1, x, y, x², xy and y².

A Gaussian's log density is a weighted sum of these, and their weighted sums are all that the
M-step needs. So each half of EM is one matrix product.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from .component import ZERO, Mixture, Point

BLOCK = 8192  # points at a time, so that a pass over them stays in the processor's cache


def features_of(xy: Floats) -> Floats:
    """2 × n to 6 × n."""
    x, y = xy
    return np.array([np.ones_like(x), x, y, x * x, x * y, y * y])


def blocks(count: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, count, BLOCK)]


class Polynomials:
    """A mixture's K log densities, each written about an origin at which it keeps its digits."""

    def __init__(self, mixture: Mixture, origins: Sequence[Point] = ()) -> None:
        self.origins = origins or [each.origin() for each in mixture]
        pairs = zip(mixture, self.origins, strict=True)
        self.coefficients = np.array([each.polynomial(origin) for each, origin in pairs])
        self._remote = [j for j, origin in enumerate(self.origins) if origin != ZERO]

    def __call__(self, features: Floats) -> Floats:
        """log p(x, z = j), K × n."""
        values: Floats = self.coefficients.dot(features)
        for j in self._remote:
            values[j] = self.coefficients[j].dot(self._about(j, features))
        return values

    def sums(self, w: Floats, features: Floats) -> Floats:
        """Σ w, Σ wx, Σ wy, Σ wx², Σ wxy and Σ wy² for each component, K × 6."""
        sums: Floats = w.dot(features.T)
        for j in self._remote:
            sums[j] = self._about(j, features).dot(w[j])
        return sums

    def _about(self, j: int, features: Floats) -> Floats:
        return features_of(features[1:3] - np.array(self.origins[j])[:, None])

"""From a point in the file's units to the network's inputs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ..settings import EXTRA_INPUTS

FEATURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x1^2": lambda x1, x2: x1 * x1,
    "x2^2": lambda x1, x2: x2 * x2,
    "x1x2": lambda x1, x2: x1 * x2,
    "sinx1": lambda x1, x2: np.sin(x1),
    "sinx2": lambda x1, x2: np.sin(x2),
}


@dataclass(frozen=True, eq=False)
class Inputs:
    """Standardises first, so that the extra features too are free of the file's units."""

    features: tuple[str, ...]
    mean: Floats  # 2 × 1; 0 without standardisation
    spread: Floats  # 2 × 1; 1 without

    @classmethod
    def fitted(cls, xy: Floats, features: tuple[str, ...], standardise: bool) -> "Inputs":
        if not standardise or not xy.size:
            return cls(features, np.zeros((2, 1)), np.ones((2, 1)))
        spread = xy.std(axis=1, keepdims=True)
        varies = (np.ptp(xy, axis=1, keepdims=True) > 0) & (spread > 0)
        return cls(features, xy.mean(axis=1, keepdims=True), np.where(varies, spread, 1.0))

    @property
    def names(self) -> tuple[str, ...]:
        return ("x₁", "x₂", *(EXTRA_INPUTS[name] for name in self.features))

    def of(self, xy: Floats) -> Floats:
        """Examples × (1, x₁, x₂, the extra features)."""
        x1, x2 = (xy - self.mean) / self.spread
        extras = (FEATURES[name](x1, x2) for name in self.features)
        return np.stack([np.ones_like(x1), x1, x2, *extras], axis=1)

    def line(self, weights: Floats) -> Floats:
        """A unit's (bias, x₁, x₂) weights, as they would act on the file's own units."""
        slopes = weights[1:3] / self.spread[:, 0]
        return np.array([weights[0] - slopes @ self.mean[:, 0], *slopes])

    def weights(self, line: Floats) -> Floats:
        """The inverse of `line`."""
        return np.array([line[0] + line[1:] @ self.mean[:, 0], *(line[1:] * self.spread[:, 0])])

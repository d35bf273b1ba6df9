"""The fit runs in standard units, so that the file's own units cannot change it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...errors import LecternError
from ...files.tables.table import Points
from ...text.numbers import number
from ..maths.component import Mixture

FURTHEST = 1e12  # in spreads; beyond it, sums lose the ordinary points among their last digits


@dataclass(frozen=True, eq=False)
class Units:
    """Each column's median and spread (2 × 1), which outliers hardly move."""

    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, points: Points, same_for_both: bool) -> "Units":
        """The units of these points. With one spread, the `same_for_both`, circles stay round."""
        if points.withheld:
            centre, spread = points.withheld.units
            return cls(centre, np.where(same_for_both, spread.max(), spread))
        centre = np.median(points.xy, axis=1, keepdims=True)
        distances = abs(points.xy - centre)
        # 1.4826 makes the median distance σ for Gaussian data.
        spread = np.array([1.4826 * np.median(d[d > 0]) if d.any() else 0.0 for d in distances])
        spread = np.where((spread == 0) | same_for_both, spread.max() or 1.0, spread)
        for name, column, far, size in zip(points.names, points.xy, distances, spread, strict=True):
            if size < 1e-100:
                raise LecternError(f"The values of {name} differ too little to square. Scale them.")
            if far.max() > FURTHEST * size:
                raise LecternError(
                    f"The outlier {name} = {column[far.argmax()]:g} is too far from the other "
                    "points to fit beside them. Remove its row, or leave its cell empty."
                )
        return cls(centre, spread[:, None])

    @cached_property
    def log_area(self) -> float:
        """A log density in the file's units is lower by this much."""
        return float(np.log(self.spread).sum())

    @cached_property
    def decimals(self) -> int:
        """How many show a mean to a thousandth of the spread, short of needing powers of ten."""
        decimals = max(3 - round(float(np.log10(self.spread.min()))), 1)
        return decimals if decimals <= 5 else 3

    def written(self, coordinate: float) -> str:
        """A coordinate as text: in full, where a power of ten would make them all read alike."""
        if max(1e7, 100 * self.spread.max()) <= abs(coordinate) < 1e15:
            return f"{coordinate:.{min(self.decimals, 2)}f}".replace("-", "−")
        return number(coordinate, self.decimals)

    def standard(self, xy: Floats) -> Floats:
        return (xy - self.centre) / self.spread

    def means(self, mixture: Mixture) -> Floats:
        """K × 2, in the file's units."""
        standard: Floats = np.array([each.mu for each in mixture])
        return standard * self.spread.T + self.centre.T

    def covariances(self, mixture: Mixture) -> Floats:
        """K × 2 × 2, in the file's units."""
        standard: Floats = np.array([each.sigma for each in mixture])[:, [[0, 1], [1, 2]]]
        return standard * (self.spread * self.spread.T)

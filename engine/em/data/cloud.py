"""The points now present, their labels, and the α that suits so many labels."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ..maths.constraints import eigenvalues

# α by the labels of the class that has fewest. Heavier, so few would pull its Σ in upon them.
WEIGHTS = {1: 1.0, 2: 1.0, 3: 2.0, 4: 5.0}
COURSE_WEIGHT = 20.0


@dataclass(frozen=True, eq=False)
class Cloud:
    xy: Floats  # 2 × n, in the file's units
    standard: Floats
    numbers: Ints  # from 1, rising; erasing one point does not renumber the others
    labels: Ints  # those that EM is given; −1 for none
    truth: Ints  # −1 where the class is not known

    @cached_property
    def labelled(self) -> Ints:
        return np.flatnonzero(self.labels >= 0)

    @cached_property
    def unlabelled(self) -> "Cloud":
        return replace(self, labels=np.full_like(self.labels, -1))

    @cached_property
    def middle(self) -> int:
        """The point nearest the medians, unlabelled if possible."""
        # In each column's own spread, so that k-means and EM, whose units differ, circle alike.
        spread = np.median(abs(self.standard), axis=1, keepdims=True)
        distance = np.square(self.standard / np.maximum(spread, 1e-9)).sum(axis=0)
        return int(np.where(self.labels < 0, distance, np.inf).argmin())

    def find(self, number: int) -> int | None:
        index = int(np.searchsorted(self.numbers, number))
        return index if index < len(self.numbers) and self.numbers[index] == number else None

    @cached_property
    def labels_by_class(self) -> dict[int, int]:
        """How many each labelled class has. Any number in a line have no area, so count as two."""
        xy, labels = self.standard[:, self.labelled], self.labels[self.labelled]
        sizes = {}
        for z in np.flatnonzero(np.bincount(labels)).tolist():
            points = xy[:, labels == z]
            (xx, both), (_, yy) = np.cov(points, bias=True).tolist()
            across, along = eigenvalues((xx, both, yy))
            sizes[z] = points.shape[1] if across > 1e-6 * along else min(points.shape[1], 2)
        return sizes

    @property
    def scarce(self) -> list[int]:
        """The classes with too few labels to hold a component open."""
        return [z for z, size in self.labels_by_class.items() if size in WEIGHTS]

    @property
    def suitable_alpha(self) -> float:
        return WEIGHTS.get(min(self.labels_by_class.values(), default=0), COURSE_WEIGHT)

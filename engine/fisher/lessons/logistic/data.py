"""The labelled points that are fitted: generated, or from the lecturer's table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....arrays import Floats
from ....errors import LecternError
from ....files.tables.settings import TableSettings
from ....files.tables.table import Points
from ....plots.colours import CLASS_RGB
from ....plots.extent import Extent
from ....plots.scatter import Dots, Scatter
from ....text.numbers import count
from ...maths.logistic import Regression

GRID_SIDE = 128


class TwoClasses:
    """The points as one class against the rest, and the regression on them."""

    def __init__(self, points: Points, positive: int) -> None:
        self.class_count = len(points.classes)
        self.points = points = _two_classes(points, positive)
        self.model = Regression(points.xy, points.labels == 1)
        self.extent = Extent.around(points.xy)
        self._seen: dict[Extent, tuple[Dots, Floats]] = {}

    def seen_in(self, view: Extent) -> tuple[Dots, Floats]:
        """The points in view, and the features of a grid over it. The last answer is kept."""
        if view not in self._seen:
            scatter = Scatter(self.points.xy, view)
            labels, grid = self.points.labels[scatter.shown], view.grid(GRID_SIDE)
            dots = scatter.coloured(CLASS_RGB[labels], labels)
            self._seen = {view: (dots, self.model.features(grid))}
        return self._seen[view]


def generated(n: int, separation: float, seed: int) -> Points:
    """Two slanting clouds away from the origin, where the plain gradient is at its worst."""
    labels = np.arange(n) % 2
    round_clouds = np.random.default_rng(seed).normal(size=(2, n))
    round_clouds[0] += separation * (labels - 0.5)
    return Points(
        np.array([[0.9, -0.9], [0.6, 0.9]]) @ round_clouds + [[3], [1]], labels, ("0", "1")
    )


def points_shown(run: Sequence[TableSettings], erased: frozenset[int]) -> Points:
    return _labelled(run[0].table_points())


def _labelled(points: Points) -> Points:
    known = points.labels >= 0
    return replace(points, xy=points.xy[:, known], labels=points.labels[known])


def _two_classes(points: Points, positive: int) -> Points:
    """The labelled rows, as one class against all the others."""
    classes, notices = points.classes, points.notices
    if len(classes) < 2:
        raise LecternError(
            f"Logistic regression needs two classes, and this table gives {len(classes)}. "
            "Choose a label column with at least two values."
        )
    if positive >= len(classes):
        raise LecternError(f"positive must be a class's number, from 0 to {len(classes) - 1}.")
    labelled = _labelled(points)
    if skipped := len(points.labels) - len(labelled.labels):
        notices += (f"Skipped {count(skipped, 'row')} with no label.",)
    rest = classes[1 - positive] if len(classes) == 2 else "the rest"
    y = (labelled.labels == positive).astype(int)
    return replace(labelled, labels=y, classes=(rest, classes[positive]), notices=notices)

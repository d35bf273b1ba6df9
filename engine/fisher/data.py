"""Two classes of points for logistic regression, generated or from a table."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...errors import LecternError
from ...files.tables.settings import TableSettings
from ...files.tables.table import Points
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.scatter import Scatter
from ...text.numbers import count
from ..logistic import Regression

SIDE = 128


class Problem:
    def __init__(self, points: Points, positive: int) -> None:
        self.class_count = len(points.classes)
        self.points = points = _two_classes(points, positive)
        self.model = Regression(points.xy, points.labels == 1)
        self.extent = Extent.around(points.xy)
        self.scatter = Scatter(points.xy, self.extent)
        labels = points.labels[self.scatter.shown]
        self.dots = self.scatter.coloured(CLASS_RGB[labels], labels)
        self.grid = self.model.features(self.extent.grid(SIDE))


def generated(n: int, separation: float, seed: int) -> Points:
    """Two slanting clouds away from the origin, where the plain gradient is at its worst."""
    labels = np.arange(n) % 2
    round_clouds = np.random.default_rng(seed).normal(size=(2, n))
    round_clouds[0] += separation * (labels - 0.5)
    return Points(
        np.array([[0.9, -0.9], [0.6, 0.9]]) @ round_clouds + [[3], [1]], labels, ("0", "1")
    )


def points_shown(run: Sequence[TableSettings], erased: frozenset[int]) -> Points:
    points = run[0].table_points()
    labelled = points.labels >= 0
    return replace(points, xy=points.xy[:, labelled], labels=points.labels[labelled])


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
    labelled = points.labels >= 0
    if not labelled.all():
        notices += (f"Skipped {count(int((~labelled).sum()), 'row')} with no label.",)
    rest = classes[1 - positive] if len(classes) == 2 else "the rest"
    return replace(
        points,
        xy=points.xy[:, labelled],
        labels=(points.labels[labelled] == positive).astype(int),
        classes=(rest, classes[positive]),
        notices=notices,
    )

"""What the lessons prepare: a θ that suits its family, samples from it, and labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..errors import LecternError
from ..files.tables.settings import TableSettings
from ..files.tables.table import Points
from ..plots.colours import CLASS_RGB
from ..plots.extent import Extent
from ..plots.scatter import Dots, Scatter
from ..text.numbers import count, number
from .maths.ascent import Likelihood
from .maths.families import Family
from .maths.geometry import view_of
from .maths.logistic import Regression

GRID_SIDE = 128


def vector(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    if len(values) != len(family.parameters):
        raise LecternError(
            f"{key} must hold {count(len(family.parameters), 'number')} for this family "
            f"({', '.join(family.symbols)}), not {len(values)}."
        )
    return np.array(values, float)


def point(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    theta = vector(family, key, values)
    if not family.contains(theta):
        edge = "on the edge of the range, where the Fisher information is infinite"
        where = edge if family.allows(theta) else "out of range"
        raise LecternError(f"{key} is {where}: {named(family, theta)}. Keep {family.rule}.")
    return theta


def draw(family: Family, theta: Floats, n: int, seed: int) -> Floats:
    x = family.sample(theta, np.random.default_rng(seed), n)
    with np.errstate(divide="ignore", invalid="ignore"):
        possible = np.isfinite(family.log_density(theta, x)).all()
    if not possible:
        raise LecternError(
            f"At {named(family, theta)}, samples round to the very end of their range. "
            "Use larger parameters."
        )
    return x


def extent_of(family: Family, *thetas: Floats) -> Extent:
    across, up = view_of(family, *thetas)
    return Extent(*across, *up)


def named(family: Family, theta: Floats, decimals: int = 2) -> str:
    pairs = zip(family.symbols, theta, strict=True)
    return ", ".join(f"{symbol} = {number(value, decimals)}" for symbol, value in pairs)


# Dragging the start restarts the run at every frame, while the sample and its map stay the same.
@lru_cache(maxsize=4)
def likelihood_of(family: Family, truth: tuple[float, ...], n: int, seed: int) -> Likelihood:
    theta = point(family, "theta", truth)
    return Likelihood(family, draw(family, theta, n, seed), theta)


@dataclass(frozen=True, eq=False)
class Climb:
    likelihood: Likelihood
    start: Floats


class TwoClasses:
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

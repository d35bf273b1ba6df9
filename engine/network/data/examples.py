"""A run's points: loaded or generated, split into training and test, and painted over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...assets import ASSETS
from ...errors import LecternError
from ...files.tables.points import select
from ...files.tables.reader import read_table
from ...files.tables.settled import without
from ...files.tables.table import Points
from ...plots.extent import Extent
from ...text.numbers import count
from ..settings import MOST_CLASSES, NetworkSettings
from .inputs import Inputs
from .shapes import generate

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Examples:
    points: Points
    held_out: Bools  # the test points
    extent: Extent
    to_scale: bool  # both axes have one unit
    inputs: Inputs
    # Lessons are rebuilt at every move of the pointer; this keeps what is too slow to rebuild.
    kept: dict[str, tuple[Any, Any]] = field(default_factory=dict, init=False)

    @classmethod
    def load(cls, settings: NetworkSettings) -> "Examples":
        s = settings
        from_table = s.source is not None or s.dataset == "penguins"
        if s.source is not None:
            points = _labelled(s.table_points(), s.source.name, s.highest_label)
        elif from_table:
            penguins = read_table(ASSETS / "tables" / "penguins.csv")
            columns = s.x or "bill_length_mm", s.y or "bill_depth_mm", s.label or "species"
            points = _labelled(select(penguins, *columns), penguins.name)
        else:
            points, extent = generate(s.dataset, s.points, s.classes, s.noise, s.data_seed)
        withheld = points.withheld
        if from_table:
            extent = Extent(*withheld.extent) if withheld else Extent.around(points.xy)
        n = len(points.every_label)
        held_out = np.zeros(n, bool)
        held_out[np.random.default_rng(s.data_seed).choice(n, int(n * s.test), replace=False)] = 1
        held_out = held_out[points.rows]
        inputs = Inputs.fitted(points.xy[:, ~held_out], s.features, s.standardised)
        if withheld and withheld.centre and s.standardised:
            inputs = Inputs(s.features, *withheld.units)
        return cls(points, held_out, extent, not from_table, inputs)

    def keep(self, name: str, key: object, make: Callable[[], T]) -> T:
        """What `make` returns, made again only when the key differs from the last one."""
        if name not in self.kept or self.kept[name][0] != key:
            self.kept[name] = key, make()
        kept: T = self.kept[name][1]
        return kept

    def painted(self, painted: tuple[float, ...], erased: tuple[float, ...]) -> "Examples":
        """A copy with training points (x, y, class, x, y, class, …) added, and some erased."""
        if not painted and not erased:
            return self
        return self.keep("painted", (painted, erased), lambda: self._painted(painted, erased))

    @cached_property
    def training(self) -> tuple[Floats, Ints]:
        return self._part(~self.held_out)

    @cached_property
    def test(self) -> tuple[Floats, Ints]:
        return self._part(self.held_out)

    def sample(self, most: int) -> tuple[Floats, Ints]:
        """The training inputs and labels, or a fixed random part if there are more than `most`."""
        inputs, labels = self.training
        if len(labels) <= most:
            return inputs, labels
        chosen = np.random.default_rng(0).choice(len(labels), most, replace=False)
        return inputs[chosen], labels[chosen]

    def _part(self, chosen: Bools) -> tuple[Floats, Ints]:
        return self.inputs.of(self.points.xy[:, chosen]), self.points.labels[chosen]

    def _painted(self, painted: tuple[float, ...], erased: tuple[float, ...]) -> "Examples":
        points, classes = self.points, len(self.points.classes)
        if len(painted) % 3 or not set(painted[2::3]) <= set(range(classes)):
            raise LecternError(
                f"painted must list x, y and a class from 0 to {classes - 1} for each point."
            )
        added = np.reshape(painted, (-1, 3)).T
        left = ~np.isin(points.rows, np.array(erased, int))
        xy = np.hstack([points.xy[:, left], added[:2]])
        labels = np.concatenate([points.labels[left], added[2].astype(int)])
        held_out = np.concatenate([self.held_out[left], np.zeros(added.shape[1], bool)])
        return replace(self, points=replace(points, xy=xy, labels=labels), held_out=held_out)


def points_shown(run: Sequence[NetworkSettings], erased: frozenset[int]) -> Points:
    """All that a lecture may keep of a table: the points that were not erased."""
    examples = Examples.load(run[0])
    units = (examples.inputs.mean, examples.inputs.spread) if run[0].standardised else ()
    return without(examples.points, erased, examples.extent, *units)


def _numbered(points: Points, highest: int) -> Points:
    """The points with the classes 1…K, whether or not each has a point."""
    classes = tuple(str(k + 1) for k in range(highest))
    if strays := [name for name in points.classes if name not in classes]:
        raise LecternError(
            f"The label {strays[0]:.40} is not a number from 1 to {highest}. "
            "Set highest_label to 0, to take the classes from the table."
        )
    # The last entry keeps the −1 of a row with no label.
    renumbered = np.array([*map(classes.index, points.classes), -1])
    return replace(points, labels=renumbered[points.labels], classes=classes)


def _labelled(points: Points, name: str, highest: int = 0) -> Points:
    if highest and points.classes:
        points = _numbered(points, highest)
    classes = len(points.classes)
    if not 2 <= classes <= MOST_CLASSES:
        found = count(classes, "class", "classes") if classes else "no column of classes"
        raise LecternError(
            f"{name} has {found}, and a network needs 2 to {MOST_CLASSES} classes. "
            "Choose the column that holds them as the label."
        )
    known = points.labels >= 0
    if known.all():
        return points
    notice = f"Skipped {count(int((~known).sum()), 'row')} with no label."
    xy, labels = points.xy[:, known], points.labels[known]
    return replace(points, xy=xy, labels=labels, notices=(*points.notices, notice))

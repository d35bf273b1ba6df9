"""The points of a run: as they were loaded, and as the user has since painted and labelled them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from ...arrays import Floats, Ints
from ...assets import ASSETS
from ...errors import LecternError
from ...files.tables.reader import read_table
from ...files.tables.settings import TableSettings
from ...files.tables.settled import without
from ...files.tables.table import Points, Table
from ...plots.extent import Extent
from ...plots.scatter import Scatter
from ..settings import MOST_COMPONENTS, PENGUINS, EMSettings
from .cloud import Cloud
from .generated import generate
from .units import FURTHEST, Units

Listed = tuple[float, ...]  # the value of a setting that is a list of numbers


class Dataset:
    """Shared by every run on the same points, so what is slow to derive from them is kept here."""

    def __init__(self, points: Points, generated: bool, round_shapes: bool) -> None:
        self.points = points
        self.units = Units.of(points, round_shapes)
        self.classes_hidden = bool((points.every_label >= 0).all())
        # A few far outliers would squeeze everything else into one pixel.
        near = (abs(self.units.standard(points.xy)) < 30).all(axis=0)
        self.left_out = int((~near).sum()) if near.sum() >= 0.95 * near.size else 0
        drawn = points.xy[:, near] if self.left_out else points.xy
        margin = 0.05 if drawn.shape[1] > 100 else 0.13
        withheld = points.withheld
        self.extent = Extent(*withheld.extent) if withheld else Extent.around(drawn, margin)
        self.equal_aspect = generated or 0.5 < self.extent.width / self.extent.height < 2
        columns = zip(points.names, points.xy, strict=True)
        self.constant = [name for name, column in columns if column.size and not np.ptp(column)]
        self._clouds = lru_cache(3)(self._cloud)
        self.scatter = lru_cache(3)(lambda cloud, extent, many: Scatter(cloud.xy, extent, many))

    def cloud(self, settings: EMSettings) -> Cloud:
        """The points and labels after these settings' painting, erasing and revealing."""
        reveal = settings.reveal if self.classes_hidden else 0
        seed = settings.seed if reveal else 0
        return self._clouds(reveal, seed, settings.painted, settings.erased, settings.marks)

    def _cloud(
        self, reveal: int, seed: int, painted: Listed, erased: Listed, marks: Listed
    ) -> Cloud:
        added = pairs(painted, "painted").T
        xy = np.concatenate([self.points.xy, added], axis=1)
        standard = self.units.standard(xy)
        if abs(standard).max(initial=0) > FURTHEST:
            raise LecternError("A painted point is too far from the data. Paint nearer to it.")
        known = np.append(self.points.every_label, np.full(added.shape[1], -1))
        unknown = np.full_like(known, -1)
        truth = known if self.classes_hidden else unknown
        labels = _revealed(known, reveal, seed) if self.classes_hidden else known
        for number, label in pairs(marks, "marks").astype(int):
            if label > MOST_COMPONENTS:
                raise LecternError(f"A label in marks must be from 0 to {MOST_COMPONENTS}.")
            if 1 <= number <= len(labels):
                labels[number - 1] = label - 1
        rows = np.append(self.points.rows, np.arange(len(known) - added.shape[1], len(known)))
        numbers, labels, truth = rows + 1, labels[rows], truth[rows]
        kept = np.isin(numbers, np.array(erased, int), invert=True) if erased else slice(None)
        if not numbers[kept].size:
            raise LecternError("That would erase every point. Paint others first.")
        return Cloud(xy[:, kept], standard[:, kept], numbers[kept], labels[kept], truth[kept])


def load(settings: EMSettings) -> Dataset:
    round_shapes = settings.hard or settings.covariance == "spherical"
    if settings.source is not None:
        return _selected(settings.selection, round_shapes)
    if settings.dataset == PENGUINS:
        x, y = settings.x or "flipper_length_mm", settings.y or "bill_length_mm"
        penguins = TableSettings(source=_penguins(), x=x, y=y, label=settings.label or "species")
        return _selected(penguins, round_shapes)
    return _generated(settings.dataset, settings.points, settings.data_seed, round_shapes)


def points_shown(run: Sequence[EMSettings], erased: frozenset[int]) -> Points:
    """The part of the user's table that a lecture may hold: no erased row, and no unused label."""
    settings = run[0]
    points = settings.table_points()
    if not settings.uses_labels:
        points = replace(points, labels=np.full_like(points.labels, -1), classes=())
    if not erased:
        return points
    units, extent = Units.of(points, same_for_both=False), load(settings).extent
    # Which labels are revealed depends on how many each class has, and in what order.
    reveals = any(each.reveal for each in run)
    return without(points, erased, extent, units.centre, units.spread, keep_labels=reveals)


def pairs(listed: Listed, name: str) -> Floats:
    if len(listed) % 2:
        raise LecternError(f"{name} must be a list of pairs, but has {len(listed)} numbers.")
    return np.array(listed, float).reshape(-1, 2)


@cache
def _penguins() -> Table:
    return read_table(ASSETS / "tables" / "penguins.csv")


@lru_cache(2)
def _generated(recipe: str, points: int, seed: int, round_shapes: bool) -> Dataset:
    return Dataset(generate(recipe, points, seed), True, round_shapes)


@lru_cache(2)
def _selected(selection: TableSettings, round_shapes: bool) -> Dataset:
    return Dataset(selection.table_points(), False, round_shapes)


def _revealed(truth: Ints, each: int, seed: int) -> Ints:
    """So many labels of each class. Revealing more keeps those already revealed."""
    labels = np.full_like(truth, -1)
    for z in range(truth.max() + 1 if each else 0):
        members = np.random.default_rng([seed, z]).permutation(np.flatnonzero(truth == z))
        labels[members[:each]] = z
    return labels

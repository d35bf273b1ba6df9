"""A table that is just its points, as a lecture keeps it. Nothing in it is guessed again."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...plots.extent import Extent
from .layout import NO_LABEL
from .table import Column, Points, Table, Withheld


def as_table(points: Points, name: str, label: str) -> Table:
    columns = [Column(*each) for each in zip(points.names, points.xy, strict=True)]
    if points.classes:
        labels = np.where(points.labels < 0, np.nan, points.labels)
        columns.append(Column(label, labels, points.classes))
    return Table(name, tuple(columns), settled=True, withheld=points.withheld)


def columns_of(table: Table) -> tuple[str, ...]:
    """The settings x, y and label that give its points."""
    return (*(column.name for column in table.columns), NO_LABEL)[:3]


def as_points(table: Table) -> Points:
    x, y, *label = table.columns
    labels = np.nan_to_num(label[0].values, nan=-1) if label else np.full(len(x.values), -1)
    classes = label[0].levels or () if label else ()
    xy, names = np.stack([x.values, y.values]), (x.name, y.name)
    return Points(xy, labels.astype(int), classes, names, withheld=table.withheld)


def without(
    points: Points,
    erased: frozenset[int],
    extent: Extent,
    centre: ArrayLike = (),
    spread: ArrayLike = (),
    *,
    keep_labels: bool = False,
) -> Points:
    """The points without the erased rows, but with what the run has derived from them all."""
    kept = ~np.isin(points.rows, list(erased))
    if kept.all():
        return points
    labels = points.every_label
    rows = np.setdiff1d(np.arange(len(labels)), points.rows[kept])
    told = labels[rows] if keep_labels else np.minimum(labels[rows], 0)
    numbers = (tuple(np.ravel(each).tolist()) for each in (rows, told, extent, centre, spread))
    return replace(
        points, xy=points.xy[:, kept], labels=points.labels[kept], withheld=Withheld(*numbers)
    )

"""Choosing x, y and label from a table."""

import numpy as np

from ..errors import LecternError
from ..wording import count
from .table import Column, Points, Table


def guess(table: Table) -> tuple[str, str, str]:
    """Values for the settings x, y and label."""
    few = [c for c in table.columns if 2 <= len(np.unique(c.values)) <= 10 and c.name != "year"]
    numeric = [c for c in table.columns if not c.levels and c not in few and c.name != "rownames"]
    if len(numeric) < 2:
        raise LecternError(f"{table.name} needs two columns of numbers.")
    return numeric[0].name, numeric[1].name, few[0].name if few else "none"


def select(
    table: Table, x: str = "", y: str = "", label: str = "", unlabelled: tuple[str, ...] = ()
) -> Points:
    """The rows that have both x and y. An empty choice is guessed."""
    x, y, label = (a or b for a, b in zip((x, y, label), guess(table), strict=True))
    across, up = _find(table, x), _find(table, y)
    xy = np.stack([across.values, up.values])
    kept = np.isfinite(xy).all(axis=0)
    labels, classes = np.full(kept.sum(), -1), list[str]()
    if label.lower() != "none":
        column = _find(table, label)
        values = column.values[kept]
        for value in np.unique(values[np.isfinite(values)]):
            name = column.levels[int(value)] if column.levels else f"{value:g}"
            if name not in unlabelled:
                labels[values == value] = len(classes)
                classes.append(name)
    notices = () if kept.all() else (f"Skipped {count(int((~kept).sum()), 'row')}.",)
    return Points(xy[:, kept], labels, tuple(classes), (across.name, up.name), notices)


def _find(table: Table, key: str) -> Column:
    for position, column in enumerate(table.columns, 1):
        if key.casefold() in (column.name.casefold(), str(position)):
            return column
    raise LecternError(f"{table.name} has no column {key!r}.")

"""One table from two files: features in one, and their labels in the other."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from ...errors import LecternError
from ...text.numbers import count
from ..refusals import quoted
from .layout import is_unnamed, unique_names
from .matrices import is_one_hot
from .table import Column, Table


def with_labels(one: Table, other: Table) -> Table:
    """One table from features and their labels, in either order, as dropped files come."""
    tables = _upright(one), _upright(other)
    found = [(each, _labels(each)) for each in tables]
    if found[0][1] and (not found[1][1] or _narrowness(tables[0]) < _narrowness(tables[1])):
        found.reverse()
    (features, _), (labels, column) = found
    if column is None:
        raise LecternError(
            f"{one.name} and {other.name} both have several columns. "
            "Open one table, or one of features with one that holds only their labels."
        )
    rows, given = features.height, len(column.values)
    if rows != given:
        raise LecternError(
            f"{features.name} has {count(rows, 'row')}, but {labels.name} has "
            f"{count(given, 'label')}. Give each row one label, with NA where there is none."
        )
    _check_order(features, labels)
    own = [each.name for each in features.columns]
    called = PurePath(labels.name).stem if is_unnamed(column.name) else column.name
    target = unique_names([*own, called], len(own) + 1)[-1]
    return replace(
        features,
        name=f"{features.name} with {labels.name}",
        columns=(*features.columns, replace(column, name=target)),
        notices=(*features.notices, *(f"{labels.name}: {each}" for each in labels.notices)),
        target=target,
        encoding=features.encoding or labels.encoding,
        variables=one.variables,
    )


def _upright(table: Table) -> Table:
    """A single row of numbers as a column, since labels may be written along one line."""
    if table.height > 1 or any(each.levels for each in table.columns):
        return table
    values = np.concatenate([each.values for each in table.columns])
    return Table(table.name, (Column("Column 1", values),))


def _narrowness(table: Table) -> tuple[bool, int]:
    """A sort key: labels have fewer columns than features do, and fewer different values."""
    return len(table.columns) > 1, len(np.unique(table.columns[-1].values))


def _labels(table: Table) -> Column | None:
    """Its only column, perhaps after one of identifiers, or its one-hot columns as one."""
    columns = table.columns
    if len(columns) == 1 or (len(columns) == 2 and _is_key(columns[0])):
        return columns[-1]
    if any(each.levels or not np.isin(each.values, (0, 1)).all() for each in columns):
        return None
    matrix = np.stack([each.values for each in columns], axis=1)
    return Column("Column 1", matrix.argmax(axis=1) + 1.0) if is_one_hot(matrix) else None


def _is_key(column: Column) -> bool:
    values = column.values[:500]
    return bool((values == values.round()).all()) and len(np.unique(values)) == len(values)


def _check_order(features: Table, labels: Table) -> None:
    if len(labels.columns) != 2 or not _is_key(key := labels.columns[0]):
        return
    for column in features.columns:
        if column.name == key.name and _is_key(column):
            same = column.levels == key.levels and np.array_equal(column.values, key.values, True)
            if not same:
                raise LecternError(
                    f"{features.name} and {labels.name} differ in {quoted(key.name)}. "
                    "List the same rows in both, in the same order."
                )

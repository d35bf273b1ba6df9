"""A user's table, as it is kept in settings and in lectures."""

from dataclasses import dataclass

from ...arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or text as indices into `levels`. NaN marks an empty cell in both."""

    name: str
    values: Floats
    levels: tuple[str, ...] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # the file's name, without its folder
    columns: tuple[Column, ...]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Points:
    """Two columns of a table, or generated data, with their classes."""

    xy: Floats  # 2 × n, in the file's units
    labels: Ints  # n indices into `classes`; −1 where a point has none
    classes: tuple[str, ...]  # sorted
    names: tuple[str, str] = ("x₁", "x₂")
    notices: tuple[str, ...] = ()

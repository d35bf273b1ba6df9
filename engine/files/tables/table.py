"""A user's table, as it is kept in settings and in lectures."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or text as indices into `levels`. NaN marks an empty cell in both."""

    name: str
    values: Floats
    levels: tuple[str, ...] | None = None
    words: int = 0  # how many different words stood among its numbers
    doubt: str = ""  # how its NA was read, which matters only if it is the label


@dataclass(frozen=True)
class Withheld:
    """What a lecture keeps in place of erased rows, so that its run replays without them."""

    rows: tuple[int, ...]  # their places among all the points, from 0
    labels: tuple[int, ...]  # −1 for none; otherwise 0, unless the run depends on which
    extent: tuple[float, ...]  # the axes, as all the points set them
    centre: tuple[float, ...]  # and likewise the run's standard units, if it has any
    spread: tuple[float, ...]

    @property
    def units(self) -> tuple[Floats, Floats]:
        return np.reshape(self.centre, (2, 1)), np.reshape(self.spread, (2, 1))


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # the file's name, without its folder
    columns: tuple[Column, ...]
    notices: tuple[str, ...] = ()
    settled: bool = False  # it is a lecture's: x, y and any label, with a point in every row
    withheld: Withheld | None = None
    # The rest is known only of a table that has just been read, not of one from a lecture.
    lines: Ints | None = None  # each row's line in the file
    target: str = ""  # the column that the file itself sets apart as the label
    encoding: str = ""  # empty where none had to be guessed or given
    variables: tuple[str, ...] = ()  # those of an array file that fit; the first was read

    @property
    def height(self) -> int:
        return len(self.columns[0].values)


@dataclass(frozen=True, eq=False)
class Points:
    """Two columns of a table, or generated data, with their classes."""

    xy: Floats  # 2 × n, in the file's units
    labels: Ints  # n indices into `classes`; −1 where a point has none
    classes: tuple[str, ...]  # sorted
    names: tuple[str, str] = ("x₁", "x₂")
    notices: tuple[str, ...] = ()
    withheld: Withheld | None = None
    wild: Floats | None = None  # 2 × m: the rows left out for a code or a far value
    minus_one: str = ""  # "class" or "unlabelled", where any label is −1
    wild_labels: int = 0  # how many points have no label because theirs was a code

    @property
    def rows(self) -> Ints:
        """Each point's place, from 0, in a count that includes those withheld."""
        gone = self.withheld.rows if self.withheld else ()
        return np.delete(np.arange(len(self.labels) + len(gone)), gone or slice(0))

    @property
    def every_label(self) -> Ints:
        """The labels, with those of the withheld points put back in their places."""
        if not self.withheld:
            return self.labels
        places = np.array(self.withheld.rows) - np.arange(len(self.withheld.rows))
        return np.insert(self.labels, places, self.withheld.labels)

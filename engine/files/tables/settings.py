"""The settings of a lab that can run on the user's own table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ...core.setting_types import Choice, Encoding, File, Name, SettingType
from ...core.settings import Changes, Effect, Settings, setting
from .points import select
from .reader import SUFFIXES, read_table, read_tables
from .table import Points, Table

CHOICES = ("x", "y", "label", "minus_one", "wild")  # which points a table gives


def _of_table(default: str, label: str, kind: SettingType, help: str) -> str:
    return setting(default, label, kind, help, Effect.DATA, in_form=False, tied_to_data=True)


def _column(label: str, help: str) -> str:
    return _of_table("", label, Name("a column's name, its number from 1, or none"), help)


@dataclass(frozen=True)
class TableSettings(Settings):
    source: Table | None = setting(
        None,
        "Table",
        File(Table, read_table, SUFFIXES),
        "Your own table, in place of the lesson's data.",
        Effect.DATA,
        in_form=False,
    )
    x: str = _column("x", "The column drawn across: its name, or its number from 1.")
    y: str = _column("y", "The column drawn upwards: its name, or its number from 1.")
    label: str = _column("Label", "The column of classes: its name, its number from 1, or none.")
    minus_one: str = _of_table(
        "auto",
        "−1 means",
        Choice({"auto": "As the labels suggest", "class": "A class", "unlabelled": "No label"}),
        "Whether the label −1 names a class, or marks a point that has none.",
    )
    wild: str = _of_table(
        "auto",
        "Wild values",
        Choice({"auto": "Left out", "keep": "Kept"}),
        "Whether rows with a code for “missing”, or with a lone far value, are left out.",
    )
    encoding: str = _of_table("", "Encoding", Encoding(), "For a table that is not in Unicode.")
    variable: str = _of_table("", "Variable", Name(), "The matrix to read from a .mat or .npz.")

    def changed(self, changes: Changes) -> Self:
        """`source` may be a path or a list of two, which `encoding` and `variable` help to read."""
        source = changes.get("source")
        paths: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
        if not all(isinstance(each, str | Path) for each in paths):
            return super().changed(changes)
        # Those of an earlier file say nothing of this one.
        how = super().changed({"encoding": "", "variable": "", **changes, "source": None})
        table = read_tables([Path(each) for each in paths], how.encoding, how.variable)
        return how.changed({"source": table})

    @property
    def selection(self) -> "TableSettings":
        """Only what decides the points, so that it can be the key to a cache of them."""
        return TableSettings(**{key: getattr(self, key) for key in ("source", *CHOICES)})

    @property
    def erased_rows(self) -> frozenset[int]:
        """The points that the user has erased, counted from 0."""
        return frozenset()

    def table_points(self) -> Points:
        """What these settings choose from the table. Every lab gets its points here."""
        assert self.source is not None
        return select(self.source, self.x, self.y, self.label, self.minus_one, self.wild)

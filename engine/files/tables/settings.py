"""The settings of a lab that can run on the user's own table."""

from dataclasses import dataclass

from ...kinds import ColumnName, File
from ...settings import Effect, Settings, setting
from .reader import SUFFIXES, read_table
from .table import Table


def _column(label: str, help: str) -> str:
    return setting("", label, ColumnName(), help, Effect.DATA, in_form=False, tied_to_data=True)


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

"""A lecture may go to students, so it keeps only those columns of a table that it plots."""

from collections import defaultdict
from dataclasses import replace

from .files.tables.cells import quoted
from .files.tables.points import guess
from .files.tables.settings import TableSettings
from .files.tables.table import Table
from .lecture import Scenes
from .settings import Settings


def trimmed_settings(scenes: Scenes) -> dict[Settings, Settings]:
    """For the settings that hold a table: the same, with it cut down and its columns named."""
    pins = (pin for scene in scenes for run in scene.stage.runs for pin in run.pins)
    chosen: dict[TableSettings, tuple[Table, tuple[str, str, str]]] = {}
    used: dict[Table, set[str]] = defaultdict(set)
    for settings in {pin.settings for pin in pins}:
        if isinstance(settings, TableSettings) and (table := settings.source):
            names = guess(table, settings.x, settings.y, settings.label)
            chosen[settings] = table, names
            used[table].update(names)
    cut = {table: _only(table, names) for table, names in used.items()}
    return {
        settings: replace(settings, source=cut[table], x=x, y=y, label=label)
        for settings, (table, (x, y, label)) in chosen.items()
    }


def _only(table: Table, names: set[str]) -> Table:
    dropped = [quoted(column.name) for column in table.columns if column.name not in names]
    columns = tuple(column for column in table.columns if column.name in names)
    # A notice about another column may quote its cells.
    notices = tuple(each for each in table.notices if not any(name in each for name in dropped))
    return Table(table.name, columns, notices)

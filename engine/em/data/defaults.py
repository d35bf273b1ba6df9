"""The default settings for a user's table."""

import math

from ...core.settings import Changes
from ...errors import LecternError
from ...files.tables.points import select
from ...files.tables.settings import CHOICES, TableSettings
from ...files.tables.table import Table
from ..settings import MOST_COMPONENTS, SEARCH


def suited_to(given: Changes) -> Changes:
    """A component for each class, if it names any, and a search that suits its length."""
    table = given["source"]
    chosen = TableSettings(source=table).changed({k: given[k] for k in CHOICES if k in given})
    try:
        classes = len(chosen.table_points().classes)
    except LecternError:  # loading the points reports it, if these columns are really used
        classes = 0
    k = min(classes, MOST_COMPONENTS) if classes >= 2 else 3
    return {"k": k, "start": SEARCH, **_effort_for(table)}


def is_for_clustering(table: Table) -> bool:
    """Whether it is mostly unlabelled, or has more classes than the ten that a network takes."""
    points = select(table)
    return len(points.classes) > 10 or bool((points.labels < 0).mean() > 0.5)


def _effort_for(table: Table) -> dict[str, float]:
    """A short table can afford every published digit; a long one must end within seconds."""
    rows = max((len(column.values) for column in table.columns), default=1) or 1
    power = min(max(math.floor(2 * math.log10(rows)) - 13, -9), -1)
    return {"restarts": 10, "tolerance": 10.0**power, "limit": 1000 if rows <= 200_000 else 200}

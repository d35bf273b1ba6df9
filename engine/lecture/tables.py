"""A lecture may go to students, so of a table it holds only the points that a scene shows."""

import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..core.settings import Effect
from ..files.tables.points import guess
from ..files.tables.settings import CHOICES, TableSettings
from ..files.tables.settled import as_table, columns_of
from ..files.tables.table import Points, Table
from ..labs import lab
from .members import Member, packed, unpacked
from .recording import settings_of
from .scene import RecordedRun, Recording

_Bare = dict[str, Member | str]  # the settings that name a packed table and its columns

# Recovery saves after every change, and many scenes may share one long table.
_bare: weakref.WeakKeyDictionary[Table, dict[object, tuple[_Bare, Floats]]] = (
    weakref.WeakKeyDictionary()
)
_whole: weakref.WeakKeyDictionary[Table, dict[str, Member]] = weakref.WeakKeyDictionary()


def recipe_has_table(recording: Recording) -> bool:
    sides = (recording.recipe.settings, recording.recipe.beside) if recording.recipe else ()
    return any(side and isinstance(side.get("source"), Table) for side in sides)


def with_bare_tables(recording: Recording) -> Recording:
    runs = tuple(_with_bare_table(run, recording) for run in recording.runs)
    return replace(recording, runs=runs)


def _with_bare_table(run: RecordedRun, recording: Recording) -> RecordedRun:
    table = run.anchors[0].settings.get("source") if run.anchors else None
    if not isinstance(table, Table):
        return run
    with suppress(Exception):  # a scene that cannot be rebuilt is saved all the same
        return _as_shown(run, recording, table)
    with suppress(Exception):
        first = run.anchors[0].settings
        chosen = TableSettings(**{key: first[key] for key in ("source", *CHOICES)})
        return _holding(run, _packed(chosen.table_points(), chosen))
    return run


def _as_shown(run: RecordedRun, recording: Recording, table: Table) -> RecordedRun:
    """The run with only the rows that it shows, less any early steps that showed an erased one."""
    its_lab = lab(recording.lab)
    lesson = its_lab.lesson(recording.lesson)
    if lesson.whole_table:
        known_whole, label = _whole.setdefault(table, {}), run.anchors[0].settings["label"]
        if label not in known_whole:
            known_whole[label] = packed(lesson.whole_table.bare(table, label))
        return _holding(run, {"source": known_whole[label], "label": ""})

    def settings(of: RecordedRun) -> list[Any]:
        return [settings_of(lesson, anchor.settings) for anchor in of.anchors]

    def always_erased(of: RecordedRun) -> frozenset[int]:
        opening = sum(anchor.position <= recording.start for anchor in of.anchors) - 1
        return frozenset.intersection(*(each.erased_rows for each in settings(of)[opening:]))

    own = settings(run)
    alike = (each for each in recording.runs if settings(each)[0].selection == own[0].selection)
    gone = frozenset.intersection(*map(always_erased, alike))
    first = max((i + 1 for i, each in enumerate(own) if not gone <= each.erased_rows), default=0)
    effects = (Effect.DATA, Effect.RESTART, Effect.LIVE) if gone else (Effect.DATA,)
    key = type(own[0]), gone, *dict.fromkeys(_without_source(each, effects) for each in own[first:])
    known = _bare.setdefault(table, {})
    if key not in known:
        assert its_lab.points_shown
        whole = its_lab.points_shown(own[first:], frozenset())
        shown = its_lab.points_shown(own[first:], gone) if gone else whole
        known[key] = _packed(shown, own[0]), whole.xy[:, np.isin(whole.rows, list(gone))]
    bare, erased = known[key]
    rows = _blanked(unpacked(run.rows), erased) if gone else run.rows
    return _holding(RecordedRun(run.anchors[first:], run.curves, rows), bare)


def _blanked(rows: Floats, erased: Floats) -> Floats:
    """The curves' rows, less any erased point that they hold, as a mean that began on one does."""
    with np.errstate(all="ignore"):
        pairs = (rows[:-1, :-1] + 1j * rows[:-1, 1:]).astype(np.complex64)
        steps, columns = np.isin(pairs, (erased[0] + 1j * erased[1]).astype(np.complex64)).nonzero()
    rows = rows.copy()
    rows[steps, columns] = rows[steps, columns + 1] = np.nan
    return rows


def _without_source(settings: TableSettings, effects: Sequence[Effect]) -> tuple[object, ...]:
    return tuple(value for key, value in settings.having(*effects).items() if key != "source")


def _packed(points: Points, chosen: TableSettings) -> _Bare:
    assert chosen.source
    label = guess(chosen.source, chosen.x, chosen.y, chosen.label)[2]
    table = as_table(points, chosen.source.name, label)
    return {
        "source": packed(table),
        **dict(zip(("x", "y", "label"), columns_of(table), strict=True)),
    }


def _holding(run: RecordedRun, table: _Bare) -> RecordedRun:
    anchors = (replace(anchor, settings={**anchor.settings, **table}) for anchor in run.anchors)
    return replace(run, anchors=tuple(anchors))

"""From a stage to a recording of plain data, and back."""

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..core.lab import Lab
from ..core.lesson import AnyLesson
from ..core.schema import Record, record_of
from ..core.setting_types import File
from ..core.settings import Effect, Settings, declarations
from ..core.stage import LOOKING, Stage
from ..core.stepping import first_state, measures_of
from ..core.timeline import Anchor, Timeline
from ..errors import LecternError
from ..labs import lab
from .members import unpacked
from .own_runs import compared_with, rebuild_own, record_own
from .scene import Plain, Recipe, RecordedAnchor, RecordedRun, Recording

# How 0.1 behaved, for files that were saved before there were such settings. "" is every lesson.
_OLD_DEFAULTS: dict[str, Plain] = {
    "": {"working": False},
    "gradient-check": {"shrink": False},
    "high-rate": {"ask": False},
    "shift": {"walk": "grow"},
    "triangle": {"beside": "network"},
}
# Kept, since a lecture is saved again and again.
_computed: WeakKeyDictionary[Recipe, Recording] = WeakKeyDictionary()


def record(stage: Stage) -> Recording:
    """The stage as plain data. With its present state, it opens alike on any computer."""
    if stage.lab.is_own:
        return record_own(stage)
    return Recording(
        stage.lab.name,
        stage.lesson.name,
        tuple(_recorded(run, stage) for run in stage.runs),
        stage.cursor,
        stage.settings.having(Effect.SUBJECT, Effect.VIEW),
        dict(stage.pinned_subject) if stage.pinned else None,
        past_stop=stage.runs[-1].ignores_stop,
    )


def saved_settings(settings: Settings) -> Plain:
    """All but those that only follow the pointer."""
    return settings.having(*(effect for effect in Effect if effect is not Effect.HOVER))


def recipe_of(settings: Settings, beside: Settings | None) -> Recipe:
    return Recipe(saved_settings(settings), saved_settings(beside) if beside else None)


def rebuild(recording: Recording) -> Stage:
    if recording.is_own:
        return rebuild_own(recording)
    its_lab = lab(recording.lab)
    lesson, pinned = its_lab.lesson(recording.lesson), recording.pinned_view is not None
    if recording.recipe:
        return _begun(recording.recipe, its_lab, lesson).seek(recording.start)
    runs = tuple(_rebuilt(run, lesson) for run in recording.runs)
    sides = 2 if pinned or lesson.versus else 1
    if len(runs) != sides or recording.start != max(run.frontier for run in runs):
        raise LecternError("Its runs do not fit its lesson.")
    for run in runs:
        run.ignores_stop = recording.past_stop
    view = settings_of(lesson, recording.view).having(*LOOKING)
    subject = settings_of(lesson, recording.pinned_view or {}).having(Effect.SUBJECT)
    return Stage(its_lab, lesson, runs, recording.start, view, pinned, subject if pinned else {})


def with_runs(recording: Recording) -> Recording:
    """A written demo with its runs computed, so that its file always opens the same."""
    if not recording.recipe:
        return recording
    if recording.recipe not in _computed:
        _computed[recording.recipe] = record(rebuild(recording))
    pace = {key: getattr(recording, key) for key in ("steps", "plays", "enlarged", "curtain")}
    return replace(_computed[recording.recipe], **pace)


def settings_of(lesson: type[AnyLesson], recorded: Plain) -> Settings:
    for key, declared in declarations(lesson.settings_type).items():
        if isinstance(declared.kind, File) and isinstance(recorded.get(key), str):
            raise LecternError("It names a file, and a lecture may not read this computer's files.")
    old = {**_OLD_DEFAULTS[""], **_OLD_DEFAULTS.get(lesson.name, {})}
    old = {key: old[key] for key in old.keys() & declarations(lesson.settings_type)}
    return lesson.settings_type().changed({**old, **unpacked(recorded)})


def _begun(recipe: Recipe, its_lab: Lab, lesson: type[AnyLesson]) -> Stage:
    stage = Stage.open(its_lab, lesson, vars(settings_of(lesson, recipe.settings)))
    return compared_with(stage, settings_of(lesson, recipe.beside)) if recipe.beside else stage


def _recorded(run: Timeline, stage: Stage) -> RecordedRun:
    schema, position = _schema(stage.demo_of(run)), stage.position(run)
    anchors = (
        RecordedAnchor(anchor.position, saved_settings(anchor.settings), schema.write(anchor.state))
        for anchor in run.anchors_with(position)
    )
    return RecordedRun(tuple(anchors), run.curves, run.history(position).rows.copy())


def _rebuilt(run: RecordedRun, lesson: type[AnyLesson]) -> Timeline:
    if not run.anchors:
        raise LecternError("Its steps are out of order.")
    settings = settings_of(lesson, run.anchors[0].settings)
    demo = lesson(settings, lesson.prepare(settings))
    schema = _schema(demo)
    anchors = tuple(
        Anchor(
            anchor.position,
            settings_of(lesson, anchor.settings),
            schema.read(unpacked(anchor.state)),
        )
        for anchor in run.anchors
    )
    rows: Any = unpacked(run.rows)
    positions = [anchor.position for anchor in anchors]
    if positions != sorted(set(positions)) or positions[0] >= len(rows):
        raise LecternError("Its steps are out of order.")
    # By name, so that a lesson can gain or lose a curve without breaking old lectures.
    saved = dict(zip(run.curves, rows.T, strict=True))
    across, *others = measures_of(demo, anchors[0].state, positions[0])
    columns = [saved[across], *(saved.get(name, rows[:, 0] * np.nan) for name in others)]
    return Timeline(lesson, demo.data, anchors, np.column_stack(columns))


def _schema(demo: AnyLesson) -> Record:
    return demo.schema or record_of(first_state(demo))


def lasting(stage: Stage, steps: int, *, plays: bool = False) -> Recording:
    """A recording of so many steps from here, or of as many as the run has."""
    reached = stage.seek(stage.cursor + steps).cursor
    return replace(record(stage), steps=reached - stage.cursor, plays=plays)

"""From a stage of an own lesson to a recording, and back.

Its code may have changed in between. So the recording holds only what the lecturer did (settings
that are not the defaults, and fields of the state that were edited by hand), and the run is
computed again from that.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.lab import Lab
from ..core.lesson import AnyLesson
from ..core.schema import AnyValue
from ..core.setting_types import File
from ..core.settings import Effect, Settings, declarations
from ..core.stage import LOOKING, Stage
from ..core.timeline import Timeline
from ..errors import LecternError
from ..own.loading import OwnLab
from ..own.replay import Slides, replaying
from .members import is_file, unpacked
from .scene import Plain, RecordedAnchor, RecordedRun, Recording


@dataclass(frozen=True, kw_only=True)
class ReplayLab(Lab):
    """Stands in for the code, with the slides that this recording kept."""

    recording: Recording


def record_own(stage: Stage) -> Recording:
    if isinstance(stage.lab, ReplayLab):
        return replace(stage.lab.recording, start=stage.cursor, steps=0)
    assert isinstance(stage.lab, OwnLab)
    return Recording(
        stage.lab.name,
        stage.lesson.name,
        tuple(_recorded(run, stage.lesson) for run in stage.runs),
        stage.cursor,
        _chosen(stage.lesson, stage.settings, Effect.SUBJECT, Effect.VIEW),
        dict(stage.pinned_subject) if stage.pinned else None,
        past_stop=stage.runs[-1].ignores_stop,
        file=stage.lab.file,
    )


def rebuild_own(recording: Recording) -> Stage:
    lab = recording.own_lab
    return run_again(recording, lab) if lab else replay(recording)


def run_again(recording: Recording, lab: OwnLab) -> Stage:
    """The recording's opening stage, computed by this code. A mistake on the way is raised."""
    lesson, pinned = lab.lessons[0], recording.pinned_view is not None
    if recipe := recording.recipe:
        stage = Stage.open(lab, lesson, _unpacked(lesson, recipe.settings))
        if recipe.beside is not None:
            stage = compared_with(stage, lab.settings(lesson, _unpacked(lesson, recipe.beside)))
    else:
        runs = tuple(_run(each, lesson, recording.past_stop) for each in recording.runs[-2:])
        if not pinned and lesson.versus:
            baseline = runs[-1].anchors[0].settings.changed(lesson.versus.baseline)
            runs = runs if len(runs) > 1 else (Timeline.begin(lesson, baseline), *runs)
        view = _settings(lesson, recording.view).having(*LOOKING)
        subject = _settings(lesson, recording.pinned_view or {}).having(Effect.SUBJECT)
        runs = runs if pinned or lesson.versus else runs[-1:]
        stage = Stage(lab, lesson, runs, 0, view, pinned, subject if pinned else {})
    return reaching(stage, recording.start)


def compared_with(stage: Stage, settings: Settings) -> Stage:
    """A stage that has just been opened, with a run of these settings pinned beside it."""
    runs = Timeline.begin(stage.lesson, settings), stage.runs[-1]
    return replace(stage, runs=runs, pinned=True, pinned_subject=settings.having(Effect.SUBJECT))


def replay(recording: Recording) -> Stage:
    if not (kept := recording.slides):
        remedy = "Put it beside the lecture, and choose Lecture → Run its own lessons."
        raise LecternError(f"It needs {recording.lab}, which has not been run. {remedy}")
    slides = Slides(kept.pages.content or b"", kept.arrays.content or b"")
    lesson = replaying(slides, recording.lesson, recording.lab)
    lab = ReplayLab(recording.lab, (lesson,), lesson.name, is_own=True, recording=recording)
    return Stage.open(lab, lesson, {}).seek(recording.start)


def reaching(stage: Stage, step: int) -> Stage:
    """At that step, or at the end of the run. A mistake on the way is raised."""
    stage = stage.seek(step)
    for run in stage.runs:
        if run.failure and run.frontier < step:
            raise LecternError(run.failure)
    return stage


def _recorded(run: Timeline, lesson: type[AnyLesson]) -> RecordedRun:
    anchors = []
    for anchor in run.anchors:
        values = AnyValue(type(anchor.state))
        edited = {name: values.write(getattr(anchor.state, name)) for name in sorted(anchor.edited)}
        chosen = _chosen(lesson, anchor.settings, Effect.DATA, Effect.RESTART, Effect.LIVE)
        anchors.append(RecordedAnchor(anchor.position, chosen, edited))
    return RecordedRun(tuple(anchors), (), np.empty(0))


def _chosen(lesson: type[AnyLesson], settings: Settings, *effects: Effect) -> Plain:
    """The settings that are not at their defaults. The others follow the lesson's file."""
    usual = vars(_settings(lesson, {}))
    return {key: each for key, each in settings.having(*effects).items() if each != usual[key]}


def _run(recorded: RecordedRun, lesson: type[AnyLesson], past_stop: bool) -> Timeline:
    run = Timeline.begin(lesson, _settings(lesson, recorded.anchors[0].settings))
    run.ignores_stop = past_stop
    for anchor in recorded.anchors:
        if run.reach(at := anchor.position) < at:
            break
        if at:
            run = run.branch(at, _settings(lesson, anchor.settings))
        state = run.state_at(at)
        values, given = AnyValue(type(state)), unpacked(anchor.state)
        if edited := {key: values.read(given[key]) for key in given.keys() & vars(state).keys()}:
            run = run.branch(at, run.anchors[-1].settings, replace(state, **edited))
    return run


def _settings(lesson: type[AnyLesson], recorded: Plain) -> Settings:
    """The recorded settings, less any that the lesson no longer has or allows."""
    settings = lesson.settings_type().changed(lesson.preset)
    for key, value in recorded.items():
        with suppress(LecternError):
            settings = settings.changed(_unpacked(lesson, {key: value}))
    return settings


def _unpacked(lesson: type[AnyLesson], recorded: Plain) -> dict[str, Any]:
    """The settings' values. A lecture's file may not make the lesson read this computer's files."""
    declared = declarations(lesson.settings_type)
    files = {key.lower() for key, each in declared.items() if isinstance(each.kind, File)}
    inputs = {each.key.lower(): each.suffixes for each in lesson.inputs}
    for key, value in recorded.items():
        is_input = str(value).lower().endswith(inputs.get(key.lower(), ()))
        if is_input or (key.lower() in files and not is_file(value)):
            raise LecternError("It names a file, and a lecture may not read this computer's files.")
    return dict(unpacked(recorded))

"""What a tab shows: a lesson, one run or two, and a cursor. Every change gives a new stage."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..plots.controls import Edit
from .lab import Lab
from .lesson import AnyLesson
from .settings import Changes, Effect, Settings, declarations
from .state import State
from .timeline import Timeline

LOOKING = (Effect.SUBJECT, Effect.VIEW, Effect.HOVER)


@dataclass(frozen=True, eq=False)
class Stage:
    lab: Lab
    lesson: type[AnyLesson]
    runs: tuple[Timeline, ...]  # the live run is the last
    cursor: int = 0
    view: Changes = field(default_factory=dict)
    pinned: bool = False  # the first run is the user's comparison, which no change touches
    pinned_subject: Changes = field(default_factory=dict)

    @classmethod
    def open(cls, lab: Lab, lesson: type[AnyLesson], changes: Changes) -> "Stage":
        settings = lab.settings(lesson, changes)
        sides = [settings.changed(lesson.versus.baseline)] if lesson.versus else []
        runs = tuple(Timeline.begin(lesson, each) for each in (*sides, settings))
        return cls(lab, lesson, runs, lesson.first_step, view=settings.having(*LOOKING))

    @property
    def demo(self) -> AnyLesson:
        """The live run's lesson, as an instance with its settings. `lesson` is its class."""
        return self.demo_of(self.runs[-1])

    @property
    def state(self) -> Any:
        return self.runs[-1].state_at(self.position(self.runs[-1]))

    @property
    def progress(self) -> State:
        return self.runs[-1].progress_at(self.position(self.runs[-1]))

    @property
    def settings(self) -> Settings:
        return self.settings_of(self.runs[-1])

    def position(self, run: Timeline) -> int:
        """The step that a run shows. One that has ended waits while the other goes on."""
        return run.nearest(self.cursor)

    def demo_of(self, run: Timeline) -> AnyLesson:
        """A run's lesson, with its settings at the cursor and this stage's view."""
        live = run is self.runs[-1]
        run.look(self.view if live else {**self._shared(self.view), **self.pinned_subject})
        return run.demo_at(self.position(run))

    def settings_of(self, run: Timeline) -> Settings:
        settings: Settings = self.demo_of(run).settings
        return settings

    @cached_property
    def file(self) -> Changes:
        """The user's file and the settings that choose from it, or nothing."""
        return _file_of(self.runs[-1].anchors[0].settings)

    @property
    def first(self) -> int:
        return min(run.first for run in self.runs)

    @property
    def finished(self) -> bool:
        return all(run.ended and self.cursor >= run.frontier for run in self.runs)

    def seek(self, position: int) -> "Stage":
        position = max(position, self.first)
        return replace(self, cursor=min(max(run.reach(position) for run in self.runs), position))

    def twin(self) -> "Stage":
        """An equal stage, whose runs compute on their own."""
        return replace(self, runs=tuple(run.twin() for run in self.runs))

    def advance(self, steps: int, seconds: float) -> "Stage":
        """As many of these steps as there is time for, and at least one."""
        deadline, cursor = time.perf_counter() + seconds, self.cursor
        known = min((run.frontier for run in self.runs if not run.ended), default=cursor + steps)
        cursor = max(cursor, min(known, cursor + min(steps, 64)) - 1)
        while cursor < self.cursor + steps:
            cursor += 1
            if max([run.reach(cursor) for run in self.runs]) < cursor:
                break
            if time.perf_counter() > deadline:
                break
        return self.seek(cursor)

    def reset(self) -> "Stage":
        """Back to the same start, with the present settings and none of the later edits."""

        def rewound(run: Timeline) -> Timeline:
            if self.pinned and run is self.runs[0]:
                return run
            if run.first:
                return Timeline.begin(self.lesson, self.settings_of(run))
            return run if len(run.anchors) == 1 else run.branch(0, self.settings_of(run))

        return replace(self, runs=tuple(map(rewound, self.runs)), cursor=self.lesson.first_step)

    def change(self, changes: Changes) -> "Stage":
        before = self.settings
        after = self._settings_after(before, self.lesson.with_inputs(changes))
        changed = after.differences(before)
        stage = replace(self, view=after.having(*LOOKING))
        declared = declarations(type(before))
        effects = {declared[key].effect for key in changed}
        if effects <= set(LOOKING):
            return stage
        restarts = bool(effects & {Effect.DATA, Effect.RESTART})
        wanted = {self.runs[-1]: after}
        if self._linked and (restarts or self._shared(changed)):
            wanted[self.runs[0]] = replace(self.settings_of(self.runs[0]), **self._shared(changed))
        cursor = 0 if restarts else min(map(self.position, wanted))
        new = {
            run: Timeline.begin(self.lesson, each) if restarts else run.branch(cursor, each)
            for run, each in wanted.items()
        }
        stage = replace(stage, runs=tuple(new.get(run, run) for run in self.runs), cursor=cursor)
        # A comparison stays at the step where the question was asked, so the new run catches up.
        return stage.seek(self.cursor) if restarts and self.pinned else stage

    def edit(self, edit: Edit) -> "Stage":
        edited = self.runs if self._linked else self.runs[-1:]
        stage = replace(self, cursor=min(map(self.position, edited)))
        new: dict[Timeline, Timeline] = {}
        changes: Changes = {}
        for run in reversed(edited):
            demo = stage.demo_of(run)
            result = demo.edit(run.state_at(stage.cursor), edit)
            if isinstance(result, tuple):
                result, changes = result
            if isinstance(result, Mapping):
                return self.change(result)
            new[run] = run.branch(stage.cursor, demo.settings, result)
        stage = replace(stage, runs=tuple(new.get(run, run) for run in self.runs))
        return stage.change(changes) if changes else stage

    def compare(self) -> "Stage":
        """Pin the present run beside itself, or let the pinned one go."""
        live = self.runs[-1]
        if not self.pinned:
            subject = self.settings.having(Effect.SUBJECT)
            pair = replace(self, runs=(live.twin(), live), pinned=True, pinned_subject=subject)
            return pair.seek(self.cursor)
        if self.lesson.versus:
            return Stage.open(self.lab, self.lesson, vars(self.settings)).seek(self.cursor)
        return replace(self, runs=(live,), pinned=False, pinned_subject={}).seek(self.cursor)

    def edited_since(self, before: "Stage") -> bool:
        """Whether a run has been changed, and not just stepped through or looked at otherwise."""
        if [run.anchors for run in self.runs] != [run.anchors for run in before.runs]:
            return True
        subject = self.runs[-1].anchors[0].settings.having(Effect.SUBJECT)
        return any(self.view[key] != before.view[key] for key in subject)

    def live_run_edited_since(self, before: "Stage") -> bool:
        """As `edited_since`, except that pinning a run beside it is no edit."""
        return replace(self, runs=self.runs[-1:]).edited_since(
            replace(before, runs=before.runs[-1:])
        )

    def looks_like(self, other: "Stage") -> bool:
        kept = self.runs[-1].anchors[0].settings.having(Effect.VIEW)
        return all(self.view[key] == other.view[key] for key in kept)

    def still(self) -> "Stage":
        """This stage, without the settings that follow the pointer."""
        resting = type(self.settings)().having(Effect.HOVER)
        return replace(self, view={**self.view, **resting})

    @property
    def _linked(self) -> bool:
        return len(self.runs) > 1 and not self.pinned

    def _shared(self, changes: Changes) -> dict[str, Any]:
        """The changes that also reach a lesson's baseline run."""
        own = self.lesson.versus.baseline if self.lesson.versus and not self.pinned else {}
        return {key: value for key, value in changes.items() if key not in own}

    def _settings_after(self, before: Settings, changes: Changes) -> Settings:
        declared = declarations(type(before))
        if "source" in changes:
            # Another file brings its own defaults; only what the user chose by hand carries over.
            pristine = self.lab.settings(self.lesson, _file_of(before))
            chosen = {
                key: value
                for key, value in before.differences(pristine).items()
                if not declared[key].tied_to_data and declared[key].effect is not Effect.DATA
            }
            return self.lab.settings(self.lesson, {**chosen, **changes})
        after = before.changed(changes)
        if after.having(Effect.DATA) == before.having(Effect.DATA):
            return after
        defaults = vars(type(before)())
        cleared = {
            key: defaults[key]
            for key, each in declared.items()
            if each.tied_to_data and each.effect is not Effect.DATA and key not in changes
        }
        return replace(after, **cleared)


def _file_of(settings: Settings) -> Changes:
    declared, data = declarations(type(settings)), settings.having(Effect.DATA)
    if data.get("source") is None:
        return {}
    return {key: data[key] for key in data if key == "source" or declared[key].tied_to_data}

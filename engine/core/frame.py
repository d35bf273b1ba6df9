"""All that the window needs to draw one moment of a stage."""

from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from ..text.formulas import unanswered
from .demo import Caption, State
from .history import History
from .settings import Settings, declarations
from .stage import Stage
from .timeline import Timeline

S = TypeVar("S", covariant=True)
P = TypeVar("P", covariant=True)


@dataclass(frozen=True, eq=False)
class Shot(Generic[S, P]):
    """One run at the cursor."""

    name: str  # empty unless two runs are shown
    settings: S
    state: State
    picture: P
    history: History
    caption: Caption
    other: "Shot[S, P] | None" = None  # on the live run: the run that it is compared with


@dataclass(frozen=True, eq=False)
class Frame:
    stage: Stage  # to hand back to the engine; the GUI thread reads only its plain fields
    shots: tuple[Shot[Any, Any], ...]  # the live run is the last
    caption: Caption
    reach: int  # the scrubber's end
    finished: bool
    failure: str
    notices: tuple[str, ...]
    file_notices: tuple[str, ...]  # never for the slide
    pace: float
    veiled: bool = False  # the caption is the next step's, with its result behind the curtain

    @property
    def live(self) -> Shot[Any, Any]:
        return self.shots[-1]

    @property
    def verdict(self) -> str:
        """Why the run has stopped; with two runs, why each has."""
        if len(self.shots) == 1:
            return self.live.state.stop
        stopped = (shot for shot in self.shots if shot.state.stop)
        both_alike = len({shot.state.stop for shot in self.shots}) == 1
        sides = {self.shots[0]: "Left", self.live: "Right"}
        each = "   ".join(f"{sides[shot]}: {shot.state.stop}" for shot in stopped)
        return self.live.state.stop if both_alike else each

    @property
    def cursor(self) -> int:
        return self.stage.cursor


def frame_of(stage: Stage) -> Frame:
    names = _names(stage)
    shots = [_shot(stage, run, name) for run, name in zip(stage.runs, names, strict=True)]
    demos = [stage.demo_of(run) for run in stage.runs]
    caption = shots[-1].caption
    if len(shots) > 1:
        shots[1] = replace(shots[1], other=shots[0])
        caption = demos[1].compare(shots[1].state, demos[0], shots[0].state)
        if stage.position(stage.runs[1]) < stage.cursor:
            caption = replace(caption, next=shots[0].caption.next, place=shots[0].caption.place)
    failures = (run.failure for run in stage.runs if stage.cursor >= run.frontier)
    return Frame(
        stage,
        tuple(shots),
        caption,
        _reach(stage, demos[-1].horizon),
        stage.finished,
        next(filter(None, failures), ""),
        demos[-1].notices,
        demos[-1].file_notices,
        demos[-1].pace,
    )


def veiled_frame(stage: Stage) -> Frame:
    """This step's picture under the next step's formula, cut off where its result begins."""
    now, coming = frame_of(stage), frame_of(stage.seek(stage.cursor + 1)).caption
    question = replace(
        now.caption,
        title=f"Next: {now.caption.next}",
        sentence="What do you predict?",
        formula=unanswered(coming.formula),
        next="reveal",
    )
    return replace(now, caption=question, veiled=True)


def _shot(stage: Stage, run: Timeline, name: str) -> Shot[Any, Any]:
    demo, position = stage.demo_of(run), stage.position(run)
    state, history = run.state_at(position), run.history(position)
    picture = demo.picture(state, history)
    return Shot(name, demo.settings, state, picture, history, demo.caption(state))


def _reach(stage: Stage, horizon: int) -> int:
    furthest = max(run.frontier for run in stage.runs)
    if all(run.ended for run in stage.runs):
        return furthest
    horizon = max(horizon, 1)
    return horizon << (max(furthest - 1, 0) // horizon).bit_length()


def _names(stage: Stage) -> tuple[str, ...]:
    if len(stage.runs) == 1:
        return ("",)
    if not stage.pinned and stage.lesson.versus and stage.lesson.versus.names:
        return stage.lesson.versus.names
    left, right = map(stage.settings_of, stage.runs)
    keys = [key for key in right.differences(left) if key != "source"]
    files = [vars(each).get("source") for each in (left, right)]
    # A new file changes its columns and defaults too, and its name says it all.
    if len({file and file.name for file in files}) > 1 or (files[0] != files[1] and not keys):
        keys = ["source"]
    if keys:
        return _describe(left, keys), _describe(right, keys)
    shared = min(map(stage.position, stage.runs))
    pinned, live = (run.history(shared).rows for run in stage.runs)
    return "Pinned", "Unchanged" if np.array_equal(pinned, live, True) else "Edited by hand"


def _describe(settings: Settings, keys: list[str]) -> str:
    declared = declarations(type(settings))
    return ", ".join(
        f"{declared[key].label}: {declared[key].kind.describe(getattr(settings, key))}"
        for key in keys
    )

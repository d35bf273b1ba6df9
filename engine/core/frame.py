"""All that the window needs to draw one moment of a stage."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from ..text.formulas import unanswered
from .demo import State
from .history import History
from .settings import Settings, declarations
from .showing import Caption
from .stage import Stage
from .timeline import Timeline

S = TypeVar("S", covariant=True)
P = TypeVar("P", covariant=True)


@dataclass(frozen=True, eq=False)
class RunFrame(Generic[S, P]):
    """One run at the cursor."""

    name: str  # empty unless two runs are shown
    settings: S
    state: State
    picture: P
    history: History
    caption: Caption
    verdict: str  # why it has stopped, if it has
    other: "RunFrame[S, P] | None" = None  # on the live run: the run that it is compared with


@dataclass(frozen=True, eq=False)
class Frame:
    stage: Stage  # to hand back to the engine; the GUI thread reads only its plain fields
    runs: tuple[RunFrame[Any, Any], ...]  # the live run is the last
    caption: Caption
    reach: int  # the scrubber's end
    finished: bool
    failure: str
    notices: tuple[str, ...]
    file_notices: tuple[str, ...]  # never for the slide
    pace: float
    least: Mapping[str, int]
    veiled: bool = False  # the caption is the next step's, with its result behind the curtain

    @property
    def live(self) -> RunFrame[Any, Any]:
        return self.runs[-1]

    @property
    def verdict(self) -> str:
        """Why the run has stopped; with two runs, why each has."""
        verdicts = [run.verdict for run in self.runs]
        if len(set(verdicts)) == 1:
            return self.live.verdict
        sides = zip(("Left", "Right"), verdicts, strict=True)
        return "   ".join(f"{side}: {verdict}" for side, verdict in sides if verdict)

    @property
    def cursor(self) -> int:
        return self.stage.cursor


def frame_of(stage: Stage) -> Frame:
    names = _names(stage)
    runs = [_run_frame(stage, run, name) for run, name in zip(stage.runs, names, strict=True)]
    demo, captions = stage.demo, [stage.captions_of(run) for run in stage.runs]
    caption = runs[-1].caption
    if len(runs) > 1:
        runs[1] = replace(runs[1], other=runs[0])
        caption = captions[1].compare(runs[1].state, captions[0], runs[0].state)
        if stage.position(stage.runs[1]) < stage.cursor:
            caption = replace(caption, next=runs[0].caption.next, place=runs[0].caption.place)
    failures = (run.failure for run in stage.runs if stage.cursor >= run.frontier)
    return Frame(
        stage,
        tuple(runs),
        caption,
        _reach(stage, demo.horizon),
        stage.finished,
        next(filter(None, failures), ""),
        captions[-1].notices,
        demo.file_notices,
        demo.pace_at(runs[-1].state),
        demo.least,
    )


def veiled_frame(stage: Stage) -> Frame:
    """This step's picture under the next step's formula, cut off where its result begins."""
    now, coming = frame_of(stage), frame_of(stage.seek(stage.cursor + 1))
    runs = tuple(map(_with_coming_line, now.runs, coming.runs))
    # The caption must not give away the side that the derivation hides.
    asked = [f"{x.left} {x.relation} {x.right}" for x in runs[-1].caption.lines if x.veiled]
    question = replace(
        now.caption,
        title=f"Next: {now.caption.next}",
        sentence="What do you predict?",
        formula=asked[0] if asked else unanswered(coming.caption.formula),
        next="reveal",
    )
    return replace(now, runs=runs, caption=question, veiled=True)


def _with_coming_line(run: RunFrame[Any, Any], coming: RunFrame[Any, Any]) -> RunFrame[Any, Any]:
    shown, lines = run.caption.lines, coming.caption.lines
    if not lines or len(lines) == len(shown):
        return run
    kept = shown if len(lines) > len(shown) else ()  # fewer lines begin another derivation
    return replace(run, caption=replace(run.caption, lines=(*kept, lines[-1].unanswered())))


def _run_frame(stage: Stage, run: Timeline, name: str) -> RunFrame[Any, Any]:
    captions, position = stage.captions_of(run), stage.position(run)
    state, history = run.state_at(position), run.history(position)
    picture = run.made_for(position, stage.lesson.pictures).picture(state, history)
    words = captions.caption(state), captions.verdict(state) if state.stop else ""
    return RunFrame(name, stage.settings_of(run), state, picture, history, *words)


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

"""All that the window needs to draw one moment of a stage."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from ..text.formulas import unanswered
from .caption import Caption
from .history import History
from .lesson import AnyLesson
from .scripted import ScriptedLesson
from .settings import Settings, declarations
from .slide import Panel, Run, Slide
from .stage import Stage
from .state import State
from .stepping import progress_of
from .timeline import Timeline

S = TypeVar("S", covariant=True)
P = TypeVar("P", covariant=True)


@dataclass(frozen=True, eq=False)
class RunFrame(Generic[S, P]):
    """One run at the cursor."""

    name: str  # empty unless two runs are shown
    settings: S
    state: Any
    panels: tuple[Panel, ...]
    history: History
    caption: Caption
    verdict: str  # why it has stopped, if it has
    other: "RunFrame[S, P] | None" = None  # on the live run: the run that it is compared with
    index: int = 0  # of `panel`

    @property
    def panel(self) -> Panel:
        return self.panels[self.index]

    @property
    def picture(self) -> P:
        picture: P = self.panel.picture
        return picture

    def for_panel(self, index: int) -> "RunFrame[S, P]":
        """This run, with `panel` and `picture` those of the panel at `index`."""
        other = self.other and replace(self.other, index=min(index, len(self.other.panels) - 1))
        return replace(self, index=index, other=other) if index else self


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
    mistake: str = ""  # an own lesson's failure, which is for the lecturer alone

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
    def place(self) -> str:
        """Where the run stands, led by the number that `at` and `--step` take."""
        step, place = f"step {self.cursor}", self.caption.place
        says_step = f"{place} ".startswith(f"{step} ")
        return place if says_step else " · ".join(filter(None, (step, place)))

    @property
    def cursor(self) -> int:
        return self.stage.cursor


def frame_of(stage: Stage) -> Frame:
    runs: list[RunFrame[Any, Any]] = []
    for run, name in zip(stage.runs, _names(stage), strict=True):
        runs.append(_run_frame(stage, run, name, runs[0] if runs else None))
    demo, caption = stage.demo, runs[-1].caption
    if len(runs) > 1:
        compared = demo.compare(runs[1].state, stage.demo_of(stage.runs[0]), runs[0].state)
        caption = _placed(compared, demo, runs[1].state, stage.position(stage.runs[1]))
        if stage.position(stage.runs[1]) < stage.cursor:
            caption = replace(caption, next=runs[0].caption.next, place=runs[0].caption.place)
    failures = (run.failure for run in stage.runs if stage.cursor >= run.frontier)
    failure = next(filter(None, failures), "")
    return Frame(
        stage,
        tuple(runs),
        caption,
        _reach(stage, demo.steps),
        stage.finished,
        "" if stage.lab.is_own else failure,
        demo.notices,
        demo.file_notices,
        demo.pace_at(runs[-1].state),
        demo.least,
        mistake=failure if stage.lab.is_own else "",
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


def _run_frame(
    stage: Stage, timeline: Timeline, name: str, other: RunFrame[Any, Any] | None
) -> RunFrame[Any, Any]:
    lesson, position = stage.demo_of(timeline), stage.position(timeline)
    state, history = timeline.state_at(position), timeline.history(position)
    lesson.reseed(position)
    caption = _placed(lesson.caption(state), lesson, state, position)
    slide = Slide(Run(lesson, state, history, caption, name, other.panel.run if other else None))
    lesson.draw(state, slide)
    verdict = lesson.verdict(state) if progress_of(lesson, state, position).stop else ""
    return RunFrame(
        name, lesson.settings, state, slide.finished(), history, caption, verdict, other
    )


def _placed(caption: Caption, lesson: AnyLesson, state: Any, position: int) -> Caption:
    """A lesson with a known number of steps need not say where it stands, or what comes next."""
    if isinstance(lesson, ScriptedLesson):
        coming = (*lesson.phases.values(), "")[position + 1]
        caption = caption if caption.score else replace(caption, score=lesson.score(state))
    elif isinstance(state, State):
        return caption if caption.next or state.stop else replace(caption, next="step")
    else:
        coming = "step" if position < lesson.steps else ""
    place = caption.place or f"step {position} of {max(lesson.steps, position)}"
    return replace(caption, next=caption.next or coming, place=place)


def _reach(stage: Stage, horizon: int) -> int:
    furthest = max(run.frontier for run in stage.runs)
    if all(run.ended for run in stage.runs):
        return furthest
    horizon = max(horizon, 1)
    return horizon << (max(furthest - 1, 0) // horizon).bit_length()


def _names(stage: Stage) -> tuple[str, ...]:
    if len(stage.runs) == 1:
        return ("",)
    if not stage.pinned and stage.lesson.versus and (names := stage.lesson.versus.names):
        return tuple(map(names, map(stage.demo_of, stage.runs))) if callable(names) else names
    left, right = map(stage.settings_of, stage.runs)
    keys = [key for key in right.differences(left) if key != "source"]
    files = [vars(each).get("source") for each in (left, right)]
    # A new file changes its columns and defaults too, and its name says it all.
    if len({file and file.name for file in files}) > 1 or (files[0] != files[1] and not keys):
        keys = ["source"]
    if not (keys or stage.pinned) and stage.lesson.versus:  # it is set just as its baseline is
        keys = [*stage.lesson.versus.baseline]
    if keys:
        return _describe(left, keys), _describe(right, keys)
    shared = min(map(stage.position, stage.runs))
    pinned, live = (run.history(shared).rows for run in stage.runs)
    return "Pinned", "Unchanged" if np.array_equal(pinned, live, True) else "Edited by hand"


def _describe(settings: Settings, keys: list[str]) -> str:
    declared = declarations(type(settings))
    return ", ".join(
        declared[key].kind.spelt_out(getattr(settings, key))
        or f"{declared[key].label}: {declared[key].kind.describe(getattr(settings, key))}"
        for key in keys
    )

"""What the command line asks of lectures: a scene made from a run, and every scene's numbers."""

from dataclasses import replace
from typing import Any

from .. import batch
from ..core.lab import Lab
from ..core.lesson import AnyLesson
from ..core.settings import Changes
from ..core.stage import Stage
from ..errors import LecternError
from ..progress import checkpoint
from .pdf import PdfPage
from .recording import record
from .scene import LONG_RUN, Scene, Scenes, Unreadable
from .scene_cache import SceneCache

PARTS = 3  # an iteration of more steps than this is being walked through


def scene_of(
    lab: Lab,
    lesson: type[AnyLesson],
    changes: Changes,
    iterations: int | None,
    cache: SceneCache,
    most: int | None = None,
) -> Scene:
    """A scene of a run: so many whole iterations, or all of them, but `most` steps at most.

    A long run is played, so exports sample it. One that walks through each iteration part by part
    would lose its thread that way, so it keeps the lesson's own steps instead.
    """
    stage = Stage.open(lab, lesson, changes)
    for run in stage.runs:
        run.ignores_stop = iterations is not None
    at = stage
    while at.cursor != most and not (
        at.finished if iterations is None else _has_done(at, iterations)
    ):
        at = at.seek(at.cursor + 1)
        checkpoint("Running", at.cursor / (at.cursor + 100))
        if iterations is None and most is None and _is_long_walkthrough(at):
            at = at.seek(min(at.demo.steps, LONG_RUN))
            break
    plays = iterations is None and at.cursor > LONG_RUN
    recording = replace(record(stage), steps=at.cursor, plays=plays)
    cache.keep(recording, stage)
    return Scene(recording)


def report(scenes: Scenes) -> list[dict[str, Any]]:
    cache, reports = SceneCache(), []
    for done, scene in enumerate(scenes):
        checkpoint("Rebuilding the scenes", done / len(scenes))
        words = {"title": scene.title, "subtitle": scene.subtitle, "notes": scene.all_notes}
        demo = {key: getattr(scene.recording, key, None) for key in ("lab", "lesson")}
        hidden = {"hidden": True} if scene.hidden else {}
        reports.append({**words, **hidden, **demo, "report": None, **_numbers(scene, cache)})
    return reports


def _numbers(scene: Scene, cache: SceneCache) -> dict[str, Any]:
    if isinstance(scene.content, PdfPage):
        return {"pdf": scene.content.document.name, "page": scene.content.number}
    if not scene.recording:
        return {"problem": scene.content.reason} if isinstance(scene.content, Unreadable) else {}
    try:
        stage = cache.stage(scene.recording)
    except LecternError as problem:
        return {"problem": str(problem)}
    return {"report": batch.report(stage.demo, stage.state, stage.progress)}


def _is_long_walkthrough(stage: Stage) -> bool:
    return stage.cursor == LONG_RUN + 1 and stage.progress.iteration * PARTS < LONG_RUN


def _has_done(stage: Stage, iterations: int) -> bool:
    """Whether the live run has done so many. The one beside it may go on for ever."""
    if batch.arrived(stage.progress, iterations):
        return True
    if failure := stage.runs[-1].failure:
        raise LecternError(failure)
    return False

"""Running a lesson without a window, for `lectern run` and `lectern export`."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .core.lab import Lab
from .core.lesson import AnyLesson, Output
from .core.settings import Changes
from .core.state import State
from .core.stepping import first_state, next_state, progress_of
from .errors import LecternError
from .files.atomic import replacing
from .progress import checkpoint


def choose_lesson(lab: Lab, name: str | None, changes: Changes) -> type[AnyLesson]:
    if name:
        return lab.lesson(name)
    return lab.lesson_for(changes) if "source" in changes else lab.lessons[0]


def arrived(progress: State, iterations: int | None) -> bool:
    return bool(progress.stop) if iterations is None else progress.iteration >= iterations


def run(demo: AnyLesson, iterations: int | None) -> Any:
    """The state after exactly so many whole iterations, or when the stopping rule is met."""
    return run_with_progress(demo, iterations)[0]


def run_with_progress(demo: AnyLesson, iterations: int | None) -> tuple[Any, State]:
    state, steps = first_state(demo), 0
    while not arrived(progress := progress_of(demo, state, steps), iterations):
        done = progress.iteration / iterations if iterations else steps / (steps + demo.steps)
        checkpoint(f"Iteration {progress.iteration:,}", done)
        state = next_state(demo, state, steps := steps + 1)
    return state, progress


def report(demo: AnyLesson, state: Any, progress: State) -> dict[str, Any]:
    stopped = demo.verdict(state) or progress.stop.value if progress.stop else None
    return {"stopped": stopped, **demo.report(state)}


def as_json(numbers: Mapping[str, Any]) -> str:
    return json.dumps(_plain(numbers))


def output_for(lesson: type[AnyLesson], target: Path) -> Output:
    for output in lesson.outputs:
        if output.suffix == target.suffix.lower():
            return output
    suffixes = ", ".join(dict.fromkeys(output.suffix for output in lesson.outputs))
    remedy = f"Give --out a name that ends in {suffixes}." if suffixes else "Leave out --out."
    raise LecternError(f"The lesson {lesson.name!r} cannot write {target.name}. {remedy}")


def save(output: Output, demo: AnyLesson, state: Any, target: Path) -> None:
    with replacing(target) as draft, draft.open("wb") as file:
        output.write(demo, state, file)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    # JSON has no infinity.
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value

"""Running a lesson without a window, for `lectern run` and `lectern export`."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .core.demo import AnyDemo, State
from .core.lesson import Lab, Lesson, Output
from .core.settings import Changes
from .errors import LecternError
from .files.atomic import replacing
from .progress import checkpoint


def choose_lesson(lab: Lab, name: str | None, changes: Changes) -> Lesson:
    if name:
        return lab.lesson(name)
    return lab.lesson_for(changes) if "source" in changes else lab.lessons[0]


def arrived(state: State, iterations: int | None) -> bool:
    return bool(state.stop) if iterations is None else state.iteration >= iterations


def run(demo: AnyDemo, iterations: int | None) -> State:
    """Exactly so many whole iterations, or until the stopping rule is met."""
    state: State = demo.start()
    steps = 0
    while not arrived(state, iterations):
        state, steps = demo.step(state), steps + 1
        done = state.iteration / iterations if iterations else steps / (steps + demo.horizon)
        checkpoint(f"Iteration {state.iteration:,}", done)
    return state


def report(lesson: Lesson, demo: AnyDemo, state: State) -> dict[str, Any]:
    stopped = lesson.captions(demo).verdict(state) if state.stop else None
    return {"stopped": stopped, **demo.report(state)}


def as_json(numbers: Mapping[str, Any]) -> str:
    return json.dumps(_plain(numbers))


def output_for(lesson: Lesson, target: Path) -> Output:
    for output in lesson.outputs:
        if output.suffix == target.suffix.lower():
            return output
    suffixes = ", ".join(dict.fromkeys(output.suffix for output in lesson.outputs))
    remedy = f"Give --out a name that ends in {suffixes}." if suffixes else "Leave out --out."
    raise LecternError(f"The lesson {lesson.name!r} cannot write {target.name}. {remedy}")


def save(output: Output, demo: AnyDemo, state: State, target: Path) -> None:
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

"""The step that a stage is at, in numbers. Of two runs, it is the right-hand one's."""

from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ..core.frame import frame_of
from ..core.stage import Stage
from ..core.stepping import next_state
from ..core.working import Working
from ..errors import LecternError


def at_step(stage: Stage, step: int) -> Stage:
    """The stage at this very step. Unlike `seek`, it refuses one that the run does not have."""
    there = stage.seek(step)
    if there.cursor < step:
        known = f"Use one from {there.first:,} to {there.cursor:,}. {there.runs[-1].failure}"
        raise LecternError(f"There is no step {step:,}. {known}".strip())
    return there


def title_of(stage: Stage) -> str:
    return frame_of(stage).caption.title


def working_of(stage: Stage) -> Working:
    """The inputs, results and rules of the step that led here."""
    run = stage.runs[-1]
    position, before = stage.position(run), _before(stage)
    with np.errstate(all="ignore"):
        return stage.demo.working(before, run.state_at(position))


def _before(stage: Stage) -> Any:
    """The state that this one is a step from. The start has none, and nor has an edit."""
    run = stage.runs[-1]
    position = stage.position(run)
    if position == run.first:
        return None
    before = run.state_at(position - 1)
    if all(anchor.position != position for anchor in run.anchors):
        return before
    try:  # a scene opens on an anchor too, though nothing was edited there
        stepped = next_state(stage.demo, before, position)
        return before if _alike(stepped, run.state_at(position)) else None
    except LecternError:
        return None


def _alike(one: Any, other: Any) -> bool:
    """Whether two states are equal, but for rounding."""
    if is_dataclass(one) and is_dataclass(other):
        return all(_alike(getattr(one, f.name), getattr(other, f.name)) for f in fields(one))
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, float | np.ndarray) and isinstance(other, float | np.ndarray):
        return np.shape(one) == np.shape(other) and np.allclose(one, other, 1e-9, 1e-12, True)
    return type(one) is type(other) and bool(one == other)

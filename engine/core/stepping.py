"""How the frame takes a lesson's steps, whether its states are plain or extend `State`."""

from typing import Any

import numpy as np

from .lesson import AnyLesson, fields_of
from .state import State, Stop


def first_state(lesson: AnyLesson) -> Any:
    lesson.reseed(0)
    return lesson.start()


def next_state(lesson: AnyLesson, state: Any, number: int) -> Any:
    """The state of the step with this number, from the one before."""
    lesson.reseed(number)
    return lesson.step(state)


def progress_of(lesson: AnyLesson, state: Any, number: int) -> State:
    """A plain state counts an iteration for each step, and stops after the lesson's `steps`."""
    if isinstance(state, State):
        return state
    return State(iteration=number, stop=Stop.ENDED if number >= lesson.steps else None)


def measures_of(lesson: AnyLesson, state: Any, number: int) -> dict[str, float]:
    """A step's row of the history, with the axis first. A pair is "NAME x" and "NAME y".

    Of a plain state it also has each field that is a number or a pair.
    """
    if isinstance(state, State):
        given = {lesson.curves_along: state.iteration, **lesson.measure(state)}
    else:
        own = {name: each for name, each in fields_of(state).items() if _is_small(each)}
        given = {lesson.curves_along: number, **own, **lesson.measure(state)}
    row = {}
    for name, value in given.items():
        if isinstance(value, float | int) or not np.ndim(value):
            row[name] = value
        else:
            row[f"{name} x"], row[f"{name} y"] = value
    return row


def _is_small(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.shape in ((), (2,)) and value.dtype.kind in "biuf"
    parts = value if isinstance(value, tuple | list) and len(value) == 2 else [value]
    return all(isinstance(each, float | int | np.floating | np.integer) for each in parts)

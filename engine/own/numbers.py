"""An own lesson's numbers: its measures, what `run` prints, and its steps as homework."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

import numpy as np

from ..core.lesson import AnyLesson, fields_of
from ..core.settings import Settings, declarations
from ..core.working import Working
from ..errors import LecternError


def checked_measures(measures: Any) -> dict[str, Any]:
    if not isinstance(measures, Mapping):
        raise LecternError('`measure` must return a dict, such as {"cost": 0.5}.')
    checked = {}
    for name, value in measures.items():
        array = _numbers(value)
        if array is None or array.size not in (1, 2) or not isinstance(name, str):
            raise LecternError(f"The measure {name!r} must be a number, or a pair of numbers.")
        checked[name] = float(array.item()) if array.size == 1 else array.astype(float).ravel()
    return checked


def plain_report(report: Any) -> dict[str, Any]:
    """A lesson's report, with only arrays and what JSON can hold."""
    if not isinstance(report, Mapping):
        raise LecternError("`report` must return a dict.")
    return {str(key): _plain(each) for key, each in report.items()}


def usual_working(lesson: AnyLesson, before: Any, state: Any) -> Working:
    """From the settings and the state before, find each field that the step has changed."""
    working, now = Working(), dict(_flattened(fields_of(state)))
    if before is not None:
        earlier = dict(_flattened(fields_of(before)))
        own = declarations(lesson.settings_type).keys() - declarations(Settings).keys()
        settings = {key: each for key, each in vars(lesson.settings).items() if key in own}
        working.reads(**dict(_flattened(settings)))
        working.reads(**{f"{name}_before": each for name, each in earlier.items()})
        for name, value in now.items():
            if _numbers(value) is not None and not np.array_equal(value, earlier.get(name, ())):
                working.finds(name, value, "its value after this step")
    return working.shows(**now | dict(_flattened(lesson.report(state))))


def _flattened(values: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Numbers, arrays and strings, under names that can be variables."""
    for key, value in values.items():
        name = prefix + "".join(each if each.isalnum() else "_" for each in str(key))
        value = fields_of(value) if is_dataclass(value) else value
        if isinstance(value, str) or _numbers(value) is not None:
            yield name, value
        elif isinstance(value, Mapping | tuple | list):
            parts = value if isinstance(value, Mapping) else dict(enumerate(value, 1))
            yield from _flattened(parts, f"{name}_")


def _numbers(value: Any) -> Any:
    """As an array, or None if they are not real numbers."""
    with suppress(ValueError):  # rows of different lengths
        if (array := np.asarray(value)).dtype.kind in "biuf":
            return array
    return None


def _plain(value: Any) -> Any:
    if _numbers(value) is not None and not isinstance(value, tuple | list):
        return value
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if is_dataclass(value) or isinstance(value, Mapping):
        return plain_report(value if isinstance(value, Mapping) else fields_of(value))
    if isinstance(value, tuple | list | set | frozenset):
        return [_plain(each) for each in value]
    if isinstance(value, Enum):
        return value.name
    return value if value is None or isinstance(value, int) else str(value)

"""Copying and comparing what a lesson computes, so that no step can change an earlier one."""

import copy
import random
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from typing import Any

import numpy as np

from ..errors import LecternError

SCALARS = type(None), bool, int, float, complex, str, np.number, np.bool_, Enum


def read_only_copy(value: Any, name: str) -> Any:
    """A copy that shares only arrays, which cannot be written to. `name` is for the error."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        if value.flags.writeable or value.base is not None:
            value = value.copy()
            value.flags.writeable = False
        return value
    if isinstance(value, tuple | list | set | frozenset):
        items = [read_only_copy(each, name) for each in value]
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, dict):
        return {key: read_only_copy(each, name) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        made = copy.copy(value)
        for each in fields(value):
            copied = read_only_copy(getattr(value, each.name), each.name)
            object.__setattr__(made, each.name, copied)
        return made
    raise LecternError(
        f"The state's `{name}` holds a {type(value).__name__}. A state can hold numbers, strings, "
        "arrays of numbers, and tuples, lists, dicts and dataclasses of those."
    )


def exact_hash(value: Any) -> int:
    return _hash(value, np.ndarray.tobytes)


def loose_hash(value: Any) -> int:
    """A hash that ignores rounding errors, which a library that uses threads does not repeat."""

    def rounded(array: Any) -> Hashable:
        with np.errstate(all="ignore"):
            near = (array + np.float64(1e-7)).astype("f4") if array.dtype.kind == "f" else array
        return bytes(near.tobytes())

    return _hash(value, rounded)


def quick_hash(value: Any) -> int:
    """A hash of only a sample of anything large, to notice that it has been changed."""
    return _hash(value, lambda array: array.flat[:: array.size // 500 + 1].tobytes(), most=200)


def _hash(value: Any, of_array: Callable[[Any], Hashable], most: int | None = None) -> int:
    """Objects of other kinds than a state can hold are all alike, except random generators."""

    def visit(part: Any, depth: int) -> Hashable:
        if isinstance(part, float | np.floating | np.ndarray):
            array = np.asarray(part)
            return array.shape, None if array.dtype.hasobject else of_array(array)
        if isinstance(part, SCALARS):
            return repr(part)
        if isinstance(part, np.random.Generator):
            return repr(part.bit_generator.state)
        if isinstance(part, np.random.RandomState):
            _, key, place, *_ = part.get_state()
            return np.asarray(key).tobytes(), place
        if isinstance(part, random.Random):
            return part.getstate()
        if is_dataclass(part) and not isinstance(part, type):
            part = [getattr(part, each.name) for each in fields(part)]
        if depth and isinstance(part, tuple | list | set | frozenset | deque | Mapping):
            items = islice(part.items() if isinstance(part, Mapping) else part, most)
            return len(part), *(visit(each, depth - 1) for each in items)
        return None

    return hash(visit(value, 4 if most else 12))

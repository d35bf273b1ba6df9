"""The words in which a file's schema is written: which keys it has, and what each may hold.

A file holds only what its schema lists, under the schema's keys, so classes and their fields can
be renamed without touching any file.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from .state import State, Stop


class Shape(ABC):
    def write(self, value: Any) -> Any:
        """The value as plain data: None, bools, numbers, strings, arrays, tuples and dicts."""
        return value

    @abstractmethod
    def read(self, plain: Any) -> Any:
        """The value that was written. Raises ValueError for plain data of another shape."""


class Is(Shape):
    """A value of one of these types, kept as it is."""

    def __init__(self, *types: type) -> None:
        self._types = types

    def write(self, value: Any) -> Any:
        return value.item() if isinstance(value, np.generic) else value

    def read(self, plain: Any) -> Any:
        if not isinstance(plain, self._types):
            raise ValueError(f"{plain!r:.40} is not a {self._types[0].__name__}")
        return plain


class Count(Is):
    def __init__(self, most: int) -> None:
        super().__init__(int)
        self._most = most

    def read(self, plain: Any) -> Any:
        if not 0 <= super().read(plain) <= self._most:
            raise ValueError(f"{plain} is not from 0 to {self._most:,}")
        return plain


@dataclass(frozen=True)
class Each(Shape):
    item: Shape

    def write(self, value: Any) -> Any:
        return tuple(map(self.item.write, value))

    def read(self, plain: Any) -> Any:
        return tuple(map(self.item.read, Is(tuple).read(plain)))


@dataclass(frozen=True)
class Maybe(Shape):
    given: Shape

    def write(self, value: Any) -> Any:
        return None if value is None else self.given.write(value)

    def read(self, plain: Any) -> Any:
        return None if plain is None else self.given.read(plain)


class Field(NamedTuple):
    """A key's shape, with its field's name where that is not the key."""

    name: str
    shape: Shape


class Record(Shape):
    """A key that the file lacks takes its field's default, so keys can be added later."""

    def __init__(self, build: Callable[..., Any], /, **keys: Shape | Field) -> None:
        self.build = build
        self.keys = {
            key: each if isinstance(each, Field) else Field(key, each) for key, each in keys.items()
        }

    def write(self, value: Any) -> dict[str, Any]:
        return {key: shape.write(getattr(value, name)) for key, (name, shape) in self.keys.items()}

    def read(self, plain: Any) -> Any:
        given = OBJECT.read(plain)
        values = {
            n: shape.read(given[key]) for key, (n, shape) in self.keys.items() if key in given
        }
        try:
            return self.build(**values)
        except TypeError:
            lacking = ", ".join(key for key in self.keys if key not in given)
            raise ValueError(f"a record lacks {lacking}") from None


class _Stop(Shape):
    def write(self, value: Any) -> Any:
        return value.value

    def read(self, plain: Any) -> Any:
        return Stop(plain)


@dataclass(frozen=True)
class AnyValue(Shape):
    """Whatever a state can hold. What is not plain data says what it is, under the key "is".

    A class is found again by its name, and only among those that stand beside the state's.
    """

    state_type: type

    def write(self, value: Any) -> Any:
        kind = {"is": type(value).__name__}
        if isinstance(value, Enum):
            return kind | {"name": value.name}
        if is_dataclass(value) or hasattr(value, "_fields"):
            names = (
                [f.name for f in fields(value) if f.init] if is_dataclass(value) else value._fields
            )
            return kind | {"fields": tuple((n, self.write(getattr(value, n))) for n in names)}
        if isinstance(value, np.generic):
            return self.write(value.item())
        if isinstance(value, complex):
            return kind | {"items": (value.real, value.imag)}
        if isinstance(value, dict | list | set | frozenset):
            items = value.items() if isinstance(value, dict) else value
            return kind | {"items": tuple(map(self.write, items))}
        return tuple(map(self.write, value)) if isinstance(value, tuple) else value

    def read(self, plain: Any) -> Any:
        containers: dict[str, Any] = {each.__name__: each for each in (dict, list, set, frozenset)}
        match plain:
            case tuple():
                return tuple(map(self.read, plain))
            case {"is": "complex", "items": (real, imaginary)}:
                return complex(real, imaginary)
            case {"is": str(kind), "items": tuple(items)} if kind in containers:
                return containers[kind](self.read(items))
            case {"is": str(kind), "name": str(name)}:
                return self._class(kind).__members__[name]
            case {"is": str(kind), "fields": tuple(pairs)}:
                return self._class(kind)(**dict(self.read(pairs)))
            case dict():
                raise ValueError(f"{plain!r:.40} is not a value of a state")
        return plain

    def _class(self, name: str) -> Any:
        module = self.state_type.__module__
        found = vars(sys.modules[module]).get(name)
        if isinstance(found, type) and (
            is_dataclass(found) or hasattr(found, "_fields") or issubclass(found, Enum)
        ):
            beside = found.__module__.rpartition(".")[0] == module.rpartition(".")[0]
            if beside or found is Stop:
                return found
        raise ValueError(f"the lesson has no class {name:.40}")


FLAG, WHOLE, NUMBER, TEXT = Is(bool), Is(int), Is(float, int), Is(str)
ARRAY, OBJECT = Is(np.ndarray), Is(dict)


def state(build: Callable[..., Any], /, **keys: Shape | Field) -> Record:
    """A record with these keys and those that every `State` has."""
    return Record(build, iteration=WHOLE, phase=TEXT, stop=Maybe(_Stop()), **keys)


def record_of(example: Any) -> Record:
    """A record for states like this one, with a key for each field."""
    keys: dict[str, Shape] = {each.name: AnyValue(type(example)) for each in fields(example)}
    if isinstance(example, State):
        keys["stop"] = Maybe(_Stop())
    return Record(type(example), **keys)

"""The kinds of value that a setting can hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from ..text.numbers import count, number

AUTO = "auto"


class SettingType(ABC):
    @abstractmethod
    def parse(self, value: Any) -> Any:
        """The value in its stored form, or a ValueError that says what was expected."""

    def describe(self, value: Any) -> str:
        return str(value)

    def spelt_out(self, value: Any) -> str:
        """Words that need no label, for a value that could be misread as it is typed."""
        return ""


@dataclass(frozen=True)
class Number(SettingType):
    """A slider. `soft` narrows its travel, while typed values may use the whole range."""

    low: float
    high: float
    log: bool = False
    soft: tuple[float, float] | None = None

    def parse(self, value: Any) -> float:
        if not _within(value, self.low, self.high):
            raise ValueError(f"a number from {self.low:g} to {self.high:g}")
        return float(value)

    def describe(self, value: float) -> str:
        return f"{value:g}"


@dataclass(frozen=True)
class NumberOrAuto(Number):
    """`auto` leaves the number to the lab, which shows the one that it takes."""

    def parse(self, value: Any) -> Any:
        try:
            return AUTO if str(value).strip().lower() == AUTO else super().parse(value)
        except ValueError as expected:
            raise ValueError(f"{expected}, or {AUTO}") from None

    def describe(self, value: Any) -> str:
        return AUTO if value == AUTO else super().describe(value)


@dataclass(frozen=True)
class Integer(SettingType):
    low: int
    high: int

    def parse(self, value: Any) -> int:
        if not _within(value, self.low, self.high) or value != int(value):
            raise ValueError(f"a whole number from {self.low} to {self.high}")
        return int(value)


@dataclass(frozen=True)
class Flag(SettingType):
    def parse(self, value: Any) -> bool:
        if str(value).lower() not in ("true", "false"):
            raise ValueError("true or false")
        return str(value).lower() == "true"

    def describe(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Choice(SettingType):
    """`options` maps each stored name, or number, to its label."""

    options: Mapping[Any, str]

    def parse(self, value: Any) -> Any:
        for name in self.options:
            if str(name).lower() == str(value).lower():
                return name
        raise ValueError(f"one of {', '.join(map(str, self.options))}")

    def describe(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Several(Choice):
    """Any number of the options, kept in their declared order."""

    def parse(self, value: Any) -> Any:
        chosen = [str(each).lower() for each in _items(value)]
        if not set(chosen) <= set(self.options):
            raise ValueError(f"a list drawn from {', '.join(self.options)}")
        return tuple(name for name in self.options if name in chosen)

    def describe(self, value: Any) -> str:
        return ", ".join(self.options[name] for name in value) or "none"


@dataclass(frozen=True)
class Numbers(SettingType):
    """A flat list, typed as `4, 2` in the form."""

    low: float = -1e300
    high: float = 1e300
    shortest: int = 0
    longest: int = 1_000_000
    whole: bool = False

    def parse(self, value: Any) -> tuple[float, ...]:
        each = Integer(int(self.low), int(self.high)) if self.whole else Number(self.low, self.high)
        try:
            parsed = tuple(each.parse(float(x) if isinstance(x, str) else x) for x in _items(value))
        except ValueError:
            raise ValueError(self._expected()) from None
        if not self.shortest <= len(parsed) <= self.longest:
            raise ValueError(self._expected())
        return parsed

    def describe(self, value: tuple[float, ...]) -> str:
        if len(value) > 8:
            return f"{len(value)} numbers"
        return ", ".join(str(x) if self.whole else number(x) for x in value) or "none"

    def _expected(self) -> str:
        count = "" if self.longest >= 1_000_000 else f"{self.shortest} to {self.longest} "
        count = f"{self.longest} " if self.shortest == self.longest else count
        span = f" from {self.low:g} to {self.high:g}" if self.high < 1e300 else ""
        return f"a list of {count}{'whole ' if self.whole else ''}numbers{span}"


@dataclass(frozen=True)
class Layers(Numbers):
    """The units in each hidden layer of a network."""

    whole: bool = True

    def spelt_out(self, value: tuple[int, ...]) -> str:
        if len(value) < 2:
            return f"one hidden layer of {count(value[0], 'unit')}" if value else "no hidden layer"
        *first, last = map(str, value)
        return f"hidden layers of {', '.join(first)} and {last} units"


ZOOM = Numbers(0, 10_000, shortest=3, longest=3)


@dataclass(frozen=True)
class Zooms(SettingType):
    """Plots' names with their zooms. One that shows everything is not kept."""

    def parse(self, value: Any) -> tuple[tuple[str, tuple[float, ...]], ...]:
        try:
            zooms = {str(name): ZOOM.parse(zoom) for name, zoom in dict(value).items()}
        except (TypeError, ValueError):
            raise ValueError('plots with their zooms, such as {"cost": [0.9, 0.5, 5]}') from None
        return tuple(sorted((name, zoom) for name, zoom in zooms.items() if zoom[2] > 1))


@dataclass(frozen=True)
class Name(SettingType):
    """The name of something in a file, such as a column. Empty lets Lectern choose."""

    expected: str = "a name"

    def parse(self, value: Any) -> str:
        if not isinstance(value, str | int | float):
            raise ValueError(self.expected)
        return str(value)


@dataclass(frozen=True)
class Encoding(SettingType):
    def parse(self, value: Any) -> str:
        try:
            "a".encode(str(value) or "ascii")
        except (LookupError, ValueError):
            raise ValueError("the name of a text encoding, such as cp1251 or utf-8") from None
        return str(value)


@dataclass(frozen=True)
class File(SettingType):
    """A file, given as a path and kept as what was read, so that no path outlives the reading."""

    holds: type
    read: Callable[[Path], Any]
    suffixes: tuple[str, ...]

    def parse(self, value: Any) -> Any:
        if isinstance(value, str | Path):
            return self.read(Path(value))
        if value is not None and not isinstance(value, self.holds):
            raise ValueError("one file's path")
        return value

    def describe(self, value: Any) -> str:
        return "none" if value is None else str(value.name)


def _within(value: Any, low: float, high: float) -> bool:
    real = isinstance(value, Real) and not isinstance(value, bool)
    return real and bool(low <= value <= high)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        words = value.strip("[]() ").replace(",", " ").replace("−", "-").split()
        return [] if words == ["none"] else list(words)
    return list(value) if isinstance(value, list | tuple) else [value]

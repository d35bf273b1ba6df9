"""A step's numbers as text: for JSON, and as code that runs in Python or in Octave."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..assets import ASSETS
from ..core.working import Working
from ..progress import checkpoint

MOST_WRITTEN = 3_000_000  # numbers in all: a step on the course's 5,000 digits keeps its X
MOST_COPIED = 1_000_000


def too_large(numbers: dict[str, Any], most: int | None = None) -> list[str]:
    """What does not fit, if the small come first and the rest in the order of working."""
    room, left = most or MOST_WRITTEN, []
    for name in sorted(numbers, key=lambda name: np.size(numbers[name]) > room / 100):
        if np.size(numbers[name]) > room:
            left.append(name)
        else:
            room -= np.size(numbers[name])
    return left


def left_out(name: str, array: NDArray[Any]) -> str:
    shape = " × ".join(f"{side:,}" for side in array.shape)
    return f"{name} is {shape}, too large to write out. lectern.api.steps gives it whole."


def for_json(numbers: dict[str, Any]) -> dict[str, Any]:
    return numbers | {name: {"shape": numbers[name].shape} for name in too_large(numbers)}


def as_numpy(value: Any) -> str:
    if isinstance(value, str | list):
        return repr(value)
    if not isinstance(value, np.ndarray):
        return _in_python(value)
    if not value.size:
        return f"np.zeros({value.shape}, {'float' if value.dtype.kind == 'f' else 'int'})"
    rows = list(map(_in_python, value.tolist()))
    return f"np.array([{_laid_out(rows, ',', value.ndim > 1)}])"


def as_octave(value: Any) -> str:
    """A vector is a column, and an array of more axes keeps their order."""
    if isinstance(value, str):
        escaped = (f"\\{ord(c):03o}" if c in '"\\\x7f' or c < " " else c for c in value)
        return f'"{"".join(escaped)}"'
    if isinstance(value, list):
        return f"{{{', '.join(map(as_octave, value))}}}"
    if not isinstance(value, np.ndarray):
        return _in_octave(value)
    if not value.size:
        return f"zeros({[*value.shape, 1][: max(value.ndim, 2)]})"
    if value.ndim > 2:
        return f"reshape({as_octave(value.ravel('F'))}, {list(value.shape)})"
    grid = value.reshape(len(value), -1).tolist()
    rows = [", ".join(map(_in_octave, row)) for row in grid]
    return f"[{_laid_out(rows, ';', value.ndim > 1)}]"


@cache
def octave_names() -> frozenset[str]:
    """Octave's functions and keywords, but for i, j, I and J, which it invites us to reuse."""
    lines = (ASSETS / "octave_names.txt").read_text("ascii").splitlines()
    names = {name for line in lines if not line.startswith("#") for name in line.split()}
    return frozenset(names - set("ijIJ"))


@dataclass(frozen=True)
class Language:
    opening: tuple[str, ...]
    comment: str
    literal: Callable[[Any], str]
    ending: str = ""
    reserved: Callable[[], frozenset[str]] = frozenset  # names that no variable may take

    def script(self, title: str, work: Working) -> str:
        """The inputs, then each result under its rule, then the rest."""
        others = [name for name in work.numbers if name not in (*work.inputs, *work.rules)]
        renamed = [
            f"{name} is {variable} here, to leave the built-in {name} alone."
            for name in work.numbers
            if (variable := self._variable(name, work)) != name
        ]
        parts = [[*self.opening], self._remarks([title, *work.notes, *renamed])]
        for heading, names in (("Inputs", work.inputs), ("Results", work.rules), ("Also", others)):
            lines = [line for name in names for line in self._assignment(name, work)]
            parts.append(self._remarks([heading]) + lines if lines else [])
        return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"

    def _assignment(self, name: str, work: Working) -> list[str]:
        value = work.numbers[name]
        checkpoint("Copying", list(work.numbers).index(name) / len(work.numbers))
        if name in too_large(work.numbers, MOST_COPIED):
            return self._remarks([left_out(name, value)])
        rule = self._remarks([work.rules[name]] if name in work.rules else [])
        return [*rule, f"{self._variable(name, work)} = {self.literal(value)}{self.ending}"]

    def _variable(self, name: str, work: Working) -> str:
        variable = name
        while variable in self.reserved() or (variable != name and variable in work.numbers):
            variable += "_"
        return variable

    def _remarks(self, sentences: Iterable[str]) -> list[str]:
        return [f"{self.comment} {one_line(each)}" for each in sentences]


LANGUAGES = {
    "numpy": Language(("import numpy as np",), "#", as_numpy),
    "Octave": Language((), "%", as_octave, ";", octave_names),
}


def one_line(words: str) -> str:
    return "".join(each if each.isprintable() else " " for each in words)


def _in_python(numbers: object) -> str:
    """A number or lists of them, with the fewest digits that give the very same ones."""
    return repr(numbers).replace("inf", "np.inf").replace("nan", "np.nan")


def _in_octave(number: float) -> str:
    return repr(number).replace("inf", "Inf").replace("nan", "NaN")


def _laid_out(items: list[str], between: str, one_a_line: bool) -> str:
    if one_a_line and len(items) > 1:
        lines = [item + between for item in items]
    elif one_a_line or len(lines := textwrap.wrap(f"{between} ".join(items), 96)) == 1:
        return f"{between} ".join(items)
    return "".join(f"\n    {line}" for line in lines) + "\n"

"""A step's numbers as text: for JSON, and as code that runs in Python or in Octave."""

import keyword
import re
import textwrap
import unicodedata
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
PYTHON_NAMES = frozenset([*keyword.kwlist, "np"])


def too_large(numbers: dict[str, Any], most: int | None = None) -> list[str]:
    """The names of the arrays that exceed `most` numbers in all. Small ones get room first."""
    room, left = most or MOST_WRITTEN, []
    for name in sorted(numbers, key=lambda name: np.size(numbers[name]) > room / 100):
        if np.size(numbers[name]) > room:
            left.append(name)
        else:
            room -= np.size(numbers[name])
    return left


def left_out(name: str, array: NDArray[Any]) -> str:
    """The sentence that stands in for an array that is too large."""
    shape = " × ".join(f"{side:,}" for side in array.shape)
    return f"{name} is {shape}, too large to write out. lectern.api.steps gives it whole."


def for_json(numbers: dict[str, Any]) -> dict[str, Any]:
    """The numbers, with only the shape of each array that is too large."""
    return numbers | {name: {"shape": numbers[name].shape} for name in too_large(numbers)}


def as_numpy(value: Any) -> str:
    """A Python expression that gives the very same value."""
    if isinstance(value, str | list):
        return repr(value)
    if not isinstance(value, np.ndarray):
        return _in_python(value)
    if not value.size:
        return f"np.zeros({value.shape}, {'float' if value.dtype.kind == 'f' else 'int'})"
    rows = list(map(_in_python, value.tolist()))
    return f"np.array([{_laid_out(rows, ',', value.ndim > 1)}])"


def as_octave(value: Any) -> str:
    """An Octave expression. A vector is a column, and an array of more axes keeps their order."""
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


def with_variable_names(
    work: Working, reserved: frozenset[str], ascii_only: bool = False
) -> Working:
    """The working under names that can be variables, with a note of each that has changed."""
    new: dict[str, str] = {}
    notes = []
    for name in work.numbers:
        is_legal = name.isidentifier() and (name.isascii() or not ascii_only)
        variable = name if is_legal else _in_ascii(name)
        if variable != name or name in reserved:
            while variable in reserved or variable in (*work.numbers, *new.values()):
                variable += "_"
            why = f", to leave the built-in {name} alone" if is_legal else ""
            notes.append(f"{name} is {variable} here{why}.")
        new[name] = variable
    return Working(
        {new[name]: value for name, value in work.numbers.items()},
        [new[name] for name in work.inputs],
        {new[name]: rule for name, rule in work.rules.items()},
        work.notes + notes,
    )


def _in_ascii(name: str) -> str:
    """A variable's name in ASCII, such as theta1_hat for "θ₁ hat"."""
    spelt = (
        each if each.isascii() else unicodedata.name(each, "_").split()[-1].lower()
        for each in unicodedata.normalize("NFKD", name)
        if not unicodedata.combining(each)
    )
    return re.sub(r"\W|^(?![a-zA-Z_])", "_", "".join(spelt))


@dataclass(frozen=True)
class Language:
    """How a step is written as a script."""

    opening: tuple[str, ...]
    comment: str
    literal: Callable[[Any], str]
    reserved: Callable[[], frozenset[str]]  # names that no variable may take
    ending: str = ""
    ascii_only: bool = False  # in its variables' names

    def script(self, title: str, work: Working) -> str:
        """The inputs, then each result under its rule, then the rest."""
        work = with_variable_names(work, self.reserved(), self.ascii_only)
        others = [name for name in work.numbers if name not in (*work.inputs, *work.rules)]
        parts = [[*self.opening], self._remarks([title, *work.notes])]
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
        return [*rule, f"{name} = {self.literal(value)}{self.ending}"]

    def _remarks(self, sentences: Iterable[str]) -> list[str]:
        return [f"{self.comment} {one_line(each)}" for each in sentences]


LANGUAGES = {
    "numpy": Language(("import numpy as np",), "#", as_numpy, lambda: PYTHON_NAMES),
    "Octave": Language((), "%", as_octave, octave_names, ";", ascii_only=True),
}


def one_line(words: str) -> str:
    """With a space for each line break or control character, which could end a comment."""
    return "".join(each if each.isprintable() else " " for each in words)


def _in_python(numbers: object) -> str:
    """A number or lists of them, with the fewest digits that give the very same ones."""
    return repr(numbers).replace("inf", "np.inf").replace("nan", "np.nan")


def _in_octave(number: float) -> str:
    return repr(number).lower().replace("inf", "Inf").replace("nan", "NaN")


def _laid_out(items: list[str], between: str, one_a_line: bool) -> str:
    """What goes between an array's brackets, on indented lines if it needs several."""
    if one_a_line and len(items) > 1:
        lines = [item + between for item in items]
    elif one_a_line or len(lines := textwrap.wrap(f"{between} ".join(items), 96)) == 1:
        return f"{between} ".join(items)
    return "".join(f"\n    {line}" for line in lines) + "\n"

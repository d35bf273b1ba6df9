"""One step as homework: what it reads, and what it computes by which rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from .settings import Changes

# For checking homework further: lessons, the best first, each with settings that it may have.
Runs = Iterator[tuple[str, Changes]]
CASES_OF_A_RUN = 2  # since at its start much is still 0 or equal


@dataclass(eq=False)
class Working:
    """Names are the lecture's, spelt as variables of both Python and Octave.

    A value is a number, an array, a string or a list of strings. Rules and notes are plain text,
    hold none of a user's words, and count rows and classes from 1, as the slides do.
    """

    numbers: dict[str, Any] = field(default_factory=dict)
    inputs: list[str] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)  # for each result, in the order of working
    notes: list[str] = field(default_factory=list)

    def reads(self, note: str = "", /, **values: Any) -> Self:
        """Inputs, and what a student must know of them."""
        self.inputs += [name for name in values if name not in self.inputs]
        self.notes += [note] if note else []
        return self.shows(**values)

    def finds(self, name: str, value: Any, rule: str) -> Self:
        """A result that follows by this rule from the inputs and the results before it."""
        self.rules[name] = rule
        return self.shows(**{name: value})

    def shows(self, **values: Any) -> Self:
        """What no exercise needs or asks for, such as the outcome of a search."""
        self.numbers |= {name: _own(each) for name, each in values.items() if each is not None}
        return self


def _own(value: Any) -> Any:
    """A copy, so that nothing a student does to it reaches the run."""
    array = np.array(value)
    if not array.ndim or array.dtype.kind == "U":
        return array.tolist()
    return array.astype(float if array.dtype.kind == "f" else int, copy=False)

"""A question to do by hand: a few small numbers, and what to work out from them.

Every answer is read from a lab's own mathematics. Its working is written beside it, and numbers
are drawn afresh until that working, done with just the digits printed, gives the digits printed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import LecternError
from ..plots.figure import Figure
from ..text.arithmetic import Term, terms, written
from ..text.formulas import brackets

MOST_DRAWS = 20_000
CLEAR_OF_A_HALF = 0.49  # in the last decimal place, so that nobody need ask which way to round


@dataclass(frozen=True, kw_only=True)
class Answer(Term):
    """A result with its working. As a term it is rounded, as later working uses it."""

    name: str
    working: str
    follows: bool  # from the working, and from the inputs with no rounding on the way


@dataclass(frozen=True)
class Part:
    task: str
    formula: str
    answers: Sequence[Answer]


@dataclass(frozen=True)
class Question:
    title: str
    story: str
    figure: Figure
    given: Sequence[str]  # formulas
    parts: Sequence[Part]


# Takes the lesson's settings. It gives None for numbers that would make a poor question.
Kind = Callable[[Generator, Mapping[str, Any]], Question | None]


@dataclass(frozen=True)
class Topic:
    """What a lesson asks: its usual kind of question, and others for steps in certain phases."""

    usual: Kind
    phases: Mapping[str, Kind] = field(default_factory=dict)


def ask(kind: Kind, settings: Mapping[str, Any], seeds: Sequence[int]) -> Question:
    rng = np.random.default_rng(seeds)
    for _ in range(MOST_DRAWS):
        question = kind(rng, settings)
        if question and all(each.follows for part in question.parts for each in part.answers):
            return question
    raise LecternError("This seed gives no question that rounds cleanly. Use another.")


def answer(name: str, exact: Any, working: Term, decimals: int = 3) -> Answer:
    shown = written(float(exact), decimals)
    furthest = max(abs(each - shown.value) for each in (float(exact), working.value))
    follows = furthest * 10**decimals < CLEAR_OF_A_HALF
    return Answer(shown.tex, shown.value, name=name, working=working.tex, follows=follows)


def given(name: str, values: ArrayLike) -> str:
    """A number, a list or a matrix, with every digit that it has."""
    cells = terms(values)
    if isinstance(cells, Term):
        return f"{name} = {cells.tex}"
    if cells.ndim == 1:
        return f"{name} = ({', '.join(each.tex for each in cells)})"
    return f"{name} = {brackets([each.tex for each in row] for row in cells)}"


def tenths(rng: Generator, low: float, high: float, *shape: int) -> Floats:
    """Numbers of one decimal, and never 0, which would hide a slip."""
    choices = np.arange(round(10 * low), round(10 * high) + 1)
    return np.asarray(rng.choice(choices[choices != 0], shape) / 10)


def apart(points: Floats, least: float) -> bool:
    """Whether these rows are far enough from each other to be labelled in a picture."""
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return bool(distances[np.triu_indices(len(points), 1)].min() >= least)

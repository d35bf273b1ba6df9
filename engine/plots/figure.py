"""A small picture for paper. It has no colours: shapes, dashes and labels tell its parts apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

CIRCLE, SQUARE, TRIANGLE, DIAMOND = range(4)


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    label: str = ""  # a formula, as all labels are
    shape: int = CIRCLE
    filled: bool = True


@dataclass(frozen=True)
class Node:
    """A ring, with its label inside."""

    x: float
    y: float
    label: str


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    label: str


@dataclass(frozen=True, eq=False)
class Stroke:
    x: ArrayLike
    y: ArrayLike
    dashed: bool = False


@dataclass(frozen=True)
class Block:
    left: float
    bottom: float
    right: float
    top: float
    shaded: bool = False


Shape = Dot | Node | Label | Stroke | Block


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    name: str = ""  # without one, the axis is not drawn
    ticks: Sequence[float] = ()


@dataclass(frozen=True)
class Figure:
    across: Axis
    up: Axis
    shapes: Sequence[Shape]  # from the back
    legend: str = ""
    solution: Sequence[Shape] = ()  # what only the key shows, behind the rest
    solution_legend: str = ""
    square: bool = False  # a unit is as long on both axes

"""A derivation, one line to a press, with both sides of each line evaluated.

A lesson computes each line's `Sides`, and reports them. Its captions put words to them, and give
the lines so far as `Caption.lines`. `Slide.derivation` shows those; pictures light `Caption.lit`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import Floats
from ..text.formulas import BLANK, matrix
from ..text.numbers import number

Relation = Literal["=", "≈", "≤", "≥"]


@dataclass(frozen=True)
class Line:
    """Where `left` is the `right` of the line before, it goes on from there and is not repeated."""

    rule: str  # what allows it, in plain text
    left: str  # this and the next four are formulas
    relation: str
    right: str
    left_value: str
    right_value: str
    lights: str  # the part of the picture that it is about, by a name that the lab's panels know
    veiled: bool = False
    far: bool = False  # it is an approximation, and these values are too far apart for "≈"

    @property
    def in_numbers(self) -> str:
        relation = r"\text{ vs }" if self.far else self.relation
        return f"{self.left_value} {relation} {self.right_value}"

    def unanswered(self) -> "Line":
        return replace(self, right=BLANK, left_value="?", right_value="?", veiled=True, far=False)


class Sides(NamedTuple):
    """A line in numbers, which may be vectors or matrices."""

    left: float | Floats
    relation: Relation
    right: float | Floats

    @property
    def far(self) -> bool:
        """Whether it is an approximation that is more than 10% out."""
        return self.relation == "≈" and not np.allclose(self.right, self.left, 0.1, 1e-11)

    def line(self, rule: str, left: str, right: str, lights: str = "", decimals: int = 3) -> Line:
        values = written(self.left, decimals), written(self.right, decimals)
        return Line(rule, left, self.relation, right, *values, lights, far=self.far)


def written(value: float | Floats, decimals: int = 3) -> str:
    """A number, a vector or a matrix, for a formula."""
    # Rounding errors are not shown, so that equal sides are written alike and 0 is 0.
    array = np.asarray(value, float)
    rounded = [round(each, 11) for each in array.ravel().tolist()]
    if len(rounded) == 1:
        return number(rounded[0], decimals)
    return matrix(np.reshape(rounded, array.shape), decimals)


def reported(lines: Mapping[str, Sides]) -> dict[str, Any]:
    """Each line's numbers by its name, for a lesson's report."""
    return {"derivation": {name: sides._asdict() for name, sides in lines.items()}}

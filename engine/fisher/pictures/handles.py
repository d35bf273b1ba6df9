"""What is dragged in the derivations: tables laid end to end, and sliding parameters."""

from dataclasses import dataclass
from typing import NamedTuple

from ...arrays import Floats
from ..demos.proof import limits
from ..maths.families import Family


@dataclass(frozen=True, eq=False)
class Strips:
    names: tuple[str, ...]  # of the outcomes
    tables: tuple[Floats, Floats]  # P and Q


class Slider(NamedTuple):
    symbol: str
    low: float
    high: float
    value: float


def sliders_of(family: Family, theta: Floats) -> tuple[Slider, ...]:
    return tuple(map(Slider, family.symbols, *limits(family).T.tolist(), theta.tolist()))

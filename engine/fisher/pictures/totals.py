"""Amounts of information laid end to end, to show that parts add up to a whole."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    label: str
    colour: str
    amount: float  # may be ∞
    known: bool = True  # otherwise its step has not come, and it is a question


@dataclass(frozen=True)
class Totals:
    rows: tuple[tuple[Part, ...], ...]
    longest: float
    unit: str


def ceiling(*amounts: float, least: float) -> float:
    """An axis's end: `least`, doubled until the finite amounts fit, so that it seldom moves."""
    most = max([least, *(amount for amount in amounts if math.isfinite(amount))])
    return float(least * 2 ** math.ceil(math.log2(most / least)))

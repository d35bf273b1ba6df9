"""Axes that hold still, and the numbers behind a plot."""

import math
from collections.abc import Mapping

import numpy as np

from ...arrays import Floats
from ...core.slide import Columns

TURNS = tuple((angle, f"{angle}°") for angle in range(0, 361, 90))  # ticks


def axis_end(*amounts: float, least: float) -> float:
    """`least`, doubled until the finite amounts fit, so that the axis seldom moves."""
    most = max([least, *(amount for amount in amounts if math.isfinite(amount))])
    return float(least * 2 ** math.ceil(math.log2(most / least)))


def side_by_side(across: str, curves: Mapping[str, Floats | None]) -> Columns:
    """Curves (2 × n) on one shared x column, each with NaN where it has no point."""
    drawn = {name: xy for name, xy in curves.items() if xy is not None}
    x = np.unique(np.concatenate([[], *(xy[0] for xy in drawn.values())]))
    columns = {across: x}
    for name, xy in drawn.items():
        columns[name] = np.full(len(x), np.nan)
        columns[name][np.searchsorted(x, xy[0])] = xy[1]
    return columns


def by_outcome(bars: Mapping[str, Floats]) -> Columns:
    """These columns, after one that numbers their rows."""
    return {"outcome": np.arange(1.0, 1 + len(next(iter(bars.values())))), **bars}

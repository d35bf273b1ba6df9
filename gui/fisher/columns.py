"""What a panel has drawn, as the columns of a spreadsheet."""

from collections.abc import Mapping

import numpy as np

from lectern.engine.arrays import Floats

Columns = Mapping[str, Floats]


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
    return {"outcome": np.arange(1.0, 1 + len(next(iter(bars.values())))), **bars}


def by_move(rows: Floats) -> Columns:
    return dict(zip(("move", "natural", "plain"), rows, strict=True))

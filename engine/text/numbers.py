"""Numbers and users' text, as they are written in captions and formulas."""

import math
import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def lowered(index: int) -> str:
    return str(index).translate(_LOWERED)


def number(value: float, decimals: int = 3) -> str:
    """Fixed decimals, or a power of ten where they would hide the value. Fits formulas too."""
    if math.isnan(value):
        return "undefined"
    sign, size = "−" if value < 0 else "", abs(value)
    if math.isinf(value):
        return f"{sign}∞"
    if size == 0 or 10.0**-decimals <= size < 1e7 or (decimals == 0 and size < 1):
        digits = f"{size:.{decimals}f}"
        return sign + digits if float(digits) else digits
    mantissa, power = f"{size:.{min(max(decimals - 1, 1), 3)}e}".split("e")
    return f"{sign}{mantissa}×10{raised(int(power))}"


def percent(fraction: float) -> str:
    """Never rounds a near miss up to 100%."""
    return f"{min(100 * fraction, 99.9) if fraction < 1 else 100 * fraction:.1f}%"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def text(words: str) -> str:
    """Upright words inside a formula. Whatever they hold stays text."""
    return r"\text{" + re.sub(r"([\\{}])", r"\\\1", words) + "}"


def matrix(values: ArrayLike, decimals: int = 3, rows: int = 4, columns: int = 5) -> str:
    """A bracketed matrix for a formula, with dots for what does not fit. A vector is a column."""
    grid = np.asarray(values, float)
    grid = grid[:, None] if grid.ndim == 1 else grid

    def cell(i: int | None, j: int | None) -> str:
        if i is None or j is None:
            return "⋯" if i is not None else "⋮" if j is not None else "⋱"
        return number(grid[i, j], decimals)

    kept_rows, kept_columns = _kept(grid.shape[0], rows), _kept(grid.shape[1], columns)
    return brackets([cell(i, j) for j in kept_columns] for i in kept_rows)


def brackets(rows: Iterable[Iterable[str]]) -> str:
    """A matrix whose cells are formulas."""
    return r"\matrix{" + r" \\ ".join(" & ".join(row) for row in rows) + "}"


def lit(formula: str) -> str:
    """Highlight a step's result."""
    return r"\lit{" + formula + "}"


def unanswered(formula: str) -> str:
    """A formula up to the term that holds its first highlighted result, then a question mark."""
    depth = cut = 0
    for token in re.finditer(r"\\lit\{|\\[a-z]+|\\.|.", formula):
        if token[0] == r"\lit{":
            return formula[: cut if depth else token.start()] + lit(r"\quad ? \quad")
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth and token[0] in "=≈←→":
            cut = token.end()
    return ""


def _kept(length: int, most: int) -> list[int | None]:
    return list(range(length)) if length <= most else [*range(most - 2), None, length - 1]

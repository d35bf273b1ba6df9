"""The pieces of a formula, in the subset of TeX that a slide sets."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .numbers import number

BLANK = r"\lit{\quad ? \quad}"  # where the curtain hides a result
UPRIGHT = ("log", "exp", "ln", "argmax", "argmin", "max", "min", "arg", "sin", "tanh", "KL", "Cov")
in_tokens = re.compile(
    r"\\text\{(?:\\.|[^\\}])*\}|\\(?:colour|swatch)\{#\w{6}\}|\\[a-zA-Z]+|\\."
    r"|\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?%?|undefined|" + "|".join(UPRIGHT) + r"|\S",
    re.DOTALL,
).findall


def text(words: str) -> str:
    """Upright words inside a formula. Whatever they hold stays text."""
    return r"\text{" + re.sub(r"([\\{}])", r"\\\1", words) + "}"


def untext(escaped: str) -> str:
    return re.sub(r"\\(.)", r"\1", escaped)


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
    """A formula up to the term that holds its first highlighted result, then a question mark.

    With no highlight, all that follows its first relation is the result.
    """
    depth = cut = first = 0
    for token in re.finditer(r"\\lit\{|\\[a-z]+|\\.|.", formula):
        if token[0] == r"\lit{":
            return formula[: cut if depth else token.start()] + BLANK
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth and token[0] in "=≈≤≥←→":
            cut = token.end()
            first = first or cut
    return formula[:first] + BLANK if first else ""


def _kept(length: int, most: int) -> list[int | None]:
    return list(range(length)) if length <= most else [*range(most - 2), None, length - 1]

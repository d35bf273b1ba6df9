"""Pieces of TeX for captions: words, numbers, matrices, and the result that the curtain hides."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .numbers import number

BLANK = r"\lit{\quad ? \quad}"  # where the curtain hides a result
_ESCAPES = {each: "\\" + each for each in "{}$%#_"} | {"&": r"\&{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_RELATION = re.compile(r"[=≈≤≥←→]|\\(approx|[lg]eq?|gets|to|(left|right)arrow)")


def text(words: str) -> str:
    """Upright words inside a formula. Whatever they hold stays text."""
    escaped = (_ESCAPES.get(each, each) if each.isprintable() else " " for each in words)
    return r"\text{" + "".join(escaped) + "}"


def tex(values: ArrayLike, decimals: int = 3) -> str:
    """A number, a vector or a matrix, as TeX. A vector is a column."""
    array = np.asarray(values, float)
    return number(array.item(), decimals) if array.size == 1 else matrix(array, decimals)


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
    cells = r" \\ ".join(" & ".join(row) for row in rows)
    return rf"\begin{{bsmallmatrix*}}[r] {cells} \end{{bsmallmatrix*}}"


def lit(formula: str) -> str:
    """Highlight a step's result."""
    return r"\lit{" + formula + "}"


def unanswered(formula: str) -> str:
    """A formula up to the term that holds its first highlighted result, then a question mark.

    With no highlight, all that follows its first relation is the result.
    """
    depth = cut = first = 0
    for token in re.finditer(r"\\[a-zA-Z]+|\\.|.", formula):
        if token[0] == r"\lit":
            return formula[: cut if depth else token.start()] + BLANK
        depth += token[0] in ("{", r"\left", r"\begin")
        depth -= token[0] in ("}", r"\right", r"\end")
        if not depth and _RELATION.fullmatch(token[0]):
            cut = token.end()
            first = first or cut
    return formula[:first] + BLANK if first else ""


def _kept(length: int, most: int) -> list[int | None]:
    return list(range(length)) if length <= most else [*range(most - 2), None, length - 1]

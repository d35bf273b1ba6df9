"""Working, as it is written on paper, with what a calculator makes of the very digits written."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .numbers import number

SUM, PRODUCT, WHOLE = range(3)


@dataclass(frozen=True)
class Term:
    tex: str
    value: float
    binding: int = WHOLE

    def __add__(self, other: "Term") -> "Term":
        return Term(f"{self.tex} + {other.bracketed(SUM)}", self.value + other.value, SUM)

    def __sub__(self, other: "Term") -> "Term":
        return Term(f"{self.tex} − {other.bracketed(PRODUCT)}", self.value - other.value, SUM)

    def __neg__(self) -> "Term":
        return Term(f"−{self.bracketed(PRODUCT)}", -self.value, PRODUCT)

    def __mul__(self, other: "Term") -> "Term":
        first = f"({self.tex})" if self.binding == SUM else self.tex
        return Term(f"{first} × {other.bracketed(PRODUCT)}", self.value * other.value, PRODUCT)

    def __truediv__(self, other: "Term") -> "Term":
        return Term(rf"\frac{{{self.tex}}}{{{other.tex}}}", self.value / other.value, PRODUCT)

    def __pow__(self, power: int) -> "Term":
        return Term(f"{self.bracketed(WHOLE)}^{{{power}}}", self.value**power, PRODUCT)

    def bracketed(self, binding: int) -> str:
        """Its TeX, in brackets if it would otherwise come apart or put two signs together."""
        loose = self.binding < binding or self.tex.startswith("−")
        return rf"\left({self.tex}\right)" if loose else self.tex


def written(value: float, decimals: int | None = None) -> Term:
    """A number as a term, rounded to `decimals`, or else with as many as it has."""
    if decimals is None:
        decimals = next(n for n in range(17) if abs(round(value, n) - value) < 1e-12)
    rounded = round(float(value), decimals)
    return Term(number(rounded, decimals), rounded)


def terms(values: ArrayLike) -> Any:
    """An array of terms, to which numpy's arithmetic applies."""
    return np.frompyfunc(written, 1, 1)(np.asarray(values, float))


def total(parts: Iterable[Term]) -> Term:
    summed: Term = reduce(add, parts)
    return summed


def function(name: str, of: Callable[..., float]) -> Callable[..., Term]:
    def applied(*arguments: Term) -> Term:
        inside = ", ".join(each.tex for each in arguments)
        return Term(rf"{name}\left({inside}\right)", of(*(each.value for each in arguments)))

    return applied


def root(term: Term) -> Term:
    return Term(rf"\sqrt{{{term.tex}}}", math.sqrt(term.value))


ONE, TWO = written(1), written(2)
ln, log2 = function(r"\ln", math.log), function(r"\log_2", math.log2)
exp = function(r"\exp", math.exp)

"""Pieces of formula that several lessons write."""

from ...arrays import Floats
from ...text.formulas import matrix, text
from ...text.numbers import number
from .. import colours

NATS = rf"\, {text('nats')}"


def tint(colour: str, formula: str) -> str:
    return rf"\textcolor{{{colour}}}{{{formula}}}"


KL_OF_SHIFT = tint(colours.KL, r"\mathrm{KL}(p_θ \parallel p_{θ+d})")


def quadratic_form(fisher: Floats) -> str:
    half = tint(colours.FISHER, r"\frac{1}{2} d^T I(θ) d")
    return rf"{half} = \frac{{1}}{{2}} d^T {matrix(fisher)} d"


def sum_of(terms: Floats) -> str:
    return " + ".join(map(number, terms)).replace("+ −", "− ")

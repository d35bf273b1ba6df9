"""Pieces of formula that several lessons write."""

from ..arrays import Floats
from ..text.formulas import matrix, text
from ..text.numbers import number
from . import colours

NATS = rf"\, {text('nats')}"


def tint(colour: str, formula: str) -> str:
    """The formula in a colour."""
    return rf"\textcolor{{{colour}}}{{{formula}}}"


KL_OF_TABLES = tint(colours.KL, r"\mathrm{KL}(P \parallel Q)")
KL_OF_DATA = tint(colours.KL, r"\mathrm{KL}(\hat{P} \parallel P_θ)")
KL_OF_SHIFT = tint(colours.KL, r"\mathrm{KL}(p_θ \parallel p_{θ+d})")


def quadratic_form(fisher: Floats) -> str:
    """½ dᵀI(θ)d, with the entries of I."""
    half = tint(colours.FISHER, r"\frac{1}{2} d^T I(θ) d")
    return rf"{half} = \frac{{1}}{{2}} d^T {matrix(fisher)} d"


def sum_of(terms: Floats) -> str:
    """The numbers, with plus and minus signs between them."""
    return " + ".join(map(number, terms)).replace("+ −", "− ")

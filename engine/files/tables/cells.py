"""What one cell holds: a number, however it is written, or text, or nothing."""

import re
import unicodedata
from typing import NamedTuple

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = frozenset(
    ("", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "?", *SPREADSHEET_ERRORS)
)
# Among numbers these mark a gap, but among text they may name a class.
PLACEHOLDERS = frozenset(("-", "--", "–", "—", ".", "..", "na", "n.a.", "none", "nan", "missing"))
UNIT = (
    r"°[CF]?|[kcmµμn]?(?:[gmslLVAWNJK]|Hz|Pa|mol)[²³]?(?:/\w+)?"
    r"|min|h|days?|years?|in|ft|lbs?|deg|USD|EUR|GBP"
)

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_TYPESET = str.maketrans("−–－．", "---.")
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)\ ?(?:[$€£¥₹]\ ?(?P<inner_sign>-?))?
    (?=[.,]?\d)
    (?P<whole>\d*|[1-9]\d{0,2}(?P<group>[., '’])(?:\d\d(?P=group))*\d{3}(?:(?P=group)\d{3})*)
    (?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d*))?
    (?:(?:[eE]|[dD](?=[-+]))(?P<power>[-+]?\d+))?
    \ ?[%$€£¥₹]?""",
    re.VERBOSE,
)
_LEDGER_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # (1.5) and 1.5-
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE | re.ASCII)
_EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")


class Number(NamedTuple):
    value: float
    decimal: str = ""  # the decimal mark that its form proves
    group: str = ""  # and likewise the mark between thousands
    doubtful: str = ""  # the mark in 1.234 or 1,234, taken as decimal until the column says more


def clean(cell: str) -> str:
    """A cell's text with no invisible characters, single spaces, and accents composed."""
    visible = cell if cell.isprintable() else _INVISIBLE.sub("", cell)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def is_gap(text: str) -> bool:
    return text in MISSING or text.lower() in PLACEHOLDERS


def read_number(text: str) -> Number | None:
    """The number in a clean cell, such as −1.5e3, 1.234,5, 1 200 € or 12%."""
    text = text if text.isascii() else text.translate(_TYPESET)
    if text.endswith(("-", ")")) and (negative := _LEDGER_NEGATIVE.fullmatch(text)):
        text = "-" + (negative[1] or negative[2])
    match = _NUMBER.fullmatch(text)
    if not match:
        infinite = _INFINITY.fullmatch(text)
        return Number(float(infinite[1] + "inf")) if infinite else None
    sign, inner_sign, whole, group, mark, fraction, power = match.groups("")
    digits = whole.replace(group, "") if group else whole
    value = float(f"{sign or inner_sign}{digits}.{fraction}e{power or 0}")
    if len(fraction) == 3 and _EITHER_WAY.fullmatch(text):
        return Number(value, doubtful=mark)
    return Number(value, mark if fraction else "", group)


def as_class_name(value: float) -> str:
    """A number as the name of a class."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)

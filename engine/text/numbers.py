"""Numbers, as they are written in captions and formulas."""

import math

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(power: int | str) -> str:
    return str(power).translate(_RAISED)


def lowered(index: int | str) -> str:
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


def to_resolution(value: float, resolution: float) -> str:
    """The value with just enough digits to tell it from `value + resolution`."""
    decimals = -math.floor(math.log10(resolution)) if 0 < resolution < math.inf else 3
    return number(round(value, decimals), min(max(decimals, 0), 12))


def percent(fraction: float) -> str:
    """A fraction as a percentage. A near miss is never rounded up to 100%."""
    return f"{min(100 * fraction, 99.9) if fraction < 1 else 100 * fraction:.1f}%"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"

"""Round numbers to write along an axis."""

import math
from functools import lru_cache

from lectern.engine.text.numbers import raised

Ticks = tuple[tuple[float, str], ...]


def round_step(span: float, most: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… that cuts the span into at most so many parts."""
    rough = span / max(most, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough * (1 - 1e-9))


@lru_cache(maxsize=256)
def linear_ticks(low: float, high: float, most: int, whole: bool = False) -> Ticks:
    step = max(round_step(high - low, most), 1 if whole else 0)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return tuple((index * step, _label(index * step, step)) for index in range(first, last + 1))


@lru_cache(maxsize=256)
def log_ticks(low: float, high: float, most: int) -> Ticks:
    """`low` and `high` are powers of ten."""
    return tuple(
        (power, f"{10.0**power:g}" if -2 <= power <= 3 else f"10{raised(round(power))}")
        for power, _ in linear_ticks(low, high, most, whole=True)
    )


def _label(value: float, step: float) -> str:
    power = math.floor(math.log10(step) + 1e-9)
    if -5 < power < 6 or not value:
        words = f"{value:,.{max(-power, 0)}f}" if value else "0"
        words = words.replace(",", "") if abs(value) < 10_000 else words
    else:
        digits = min(math.floor(math.log10(abs(value)) + 1e-9) - power, 15)
        mantissa, exponent = f"{value:.{max(digits, 0)}e}".split("e")
        words = f"{mantissa}×10{raised(int(exponent))}"
    return words.replace("-", "−")

"""Round numbers to write along an axis, from pyqtgraph's AxisItem."""

import re
from functools import cache, lru_cache
from typing import Any

from pyqtgraph import AxisItem

from lectern.engine.plots.extent import round_step
from lectern.engine.plots.shapes import Ticks
from lectern.engine.text.numbers import raised


@lru_cache(maxsize=256)
def ticks(low: float, high: float, most: int, log: bool = False, whole: bool = False) -> Ticks:
    """Ticks that cut a span into about `most` parts. A log axis's ends are powers of ten."""
    if log and high - low < 1:
        return ticks(10.0**low, 10.0**high, most)
    axis, step = _axis(log), max(round_step(high - low, most), whole or log)
    axis.setTickSpacing(levels=[(step, 0)])
    values = axis.tickValues(low - step * 1e-9, high + step * 1e-9, 300)[0][1]
    values = [round(value / step) * step for value in values]  # so that 0 is exact
    words = axis.tickStrings(values, 1, step)
    axis.setTickSpacing()
    if not log and any(abs(float(w) - v) > step / 100 for w, v in zip(words, values, strict=True)):
        words = [f"{value:.15g}" for value in values]  # six digits cannot tell these apart
    places = [10.0**value for value in values] if log else values
    return tuple(zip(places, map(_typeset, words), strict=True))


@cache
def _axis(log: bool) -> Any:
    axis = AxisItem("bottom")
    axis.setLogMode(log)
    return axis


def _typeset(words: str) -> str:
    words = re.sub(r"e([-+]\d+)", lambda power: f"×10{raised(int(power[1]))}", words)
    return re.sub(r"\d{5,}(?=\.|$)", _grouped, words).replace("-", "−")


def _grouped(digits: re.Match[str]) -> str:
    return (
        digits[0] if digits.string[digits.start() - 1 :].startswith(".") else f"{int(digits[0]):,}"
    )

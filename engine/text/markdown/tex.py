"""A lecturer's TeX, set by ziamath. It is too slow for the demos' live formulas."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from ...errors import LecternError
from .mathml import mathml

EM = 100
INK = "currentColor"
_one_at_a_time = threading.Lock()  # ziamath's font changes as it works


@dataclass(frozen=True)
class Typeset:
    """Lengths are in ems."""

    svg: str
    width: float
    above: float  # the baseline
    below: float


@lru_cache(maxsize=1024)
def typeset(tex: str, displayed: bool) -> Typeset:
    from ziamath.config import config  # only now, for its font takes a while to load
    from ziamath.zmath import Math

    with _one_at_a_time:
        config.svg2 = False  # which Qt cannot draw
        config.math.color = INK
        try:
            formula = Math(mathml(tex, displayed), size=EM, margin=2)
            _, top, width, height = map(float, formula.svgxml().attrib["viewBox"].split())
            svg = formula.svg()
        except Exception as error:  # it has no error of its own
            raise LecternError(f"The formula “{tex.strip():.40}” cannot be set.") from error
    if height <= 0:
        return Typeset("", max(width, 0) / EM, 0, 0)
    return Typeset(svg, width / EM, -top / EM, (height + top) / EM)

"""Settings that several lessons share, and the check that θ suits its family."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Floats
from ..core.setting_types import Choice, Integer, Number, Numbers
from ..core.settings import Effect, setting
from ..errors import LecternError
from ..text.numbers import count, number
from .families import FAMILIES, Family

PLANAR = tuple(name for name, family in FAMILIES.items() if len(family.parameters) == 2)
NATS_IN = {"bits": math.log(2), "nats": 1.0}


class Point(Numbers):
    """One number for each parameter, or none at all for the family's own example."""

    def parse(self, value: Any) -> tuple[float, ...]:
        return () if value == "example" else super().parse(value)

    def describe(self, value: tuple[float, ...]) -> str:
        return super().describe(value) if value else "example"


def family_setting(names: Iterable[str] = FAMILIES) -> str:
    """A choice among these families, of which the first is the default."""
    options = {
        name: f"{FAMILIES[name].name} ({', '.join(FAMILIES[name].symbols)})" for name in names
    }
    help = "The distributions p_θ, and the parameters that θ holds."
    return setting(next(iter(options)), "Family", Choice(options), help, Effect.DATA)


def point_setting(label: str, help: str, effect: Effect) -> tuple[float, ...]:
    help += " One number for each parameter, or the word example."
    return setting((), label, Point(-1e7, 1e7, longest=8), help, effect, tied_to_data=True)


def unit_setting(default: str) -> str:
    units = Choice({name: name for name in NATS_IN})
    return setting(default, "Unit", units, "Bits use log₂, and nats use ln.", Effect.VIEW)


def stride_setting() -> str:
    strides = Choice({"phase": "One idea", "iteration": "A whole move"})
    return setting("phase", "One step is", strides, "Four steps to a move, or one.", Effect.LIVE)


def tolerance_setting(default: float) -> float:
    help = "Stop when ½ gᵀI⁻¹g, the gain still promised, is below this many nats."
    return setting(default, "Tolerance", Number(1e-14, 0.1, log=True), help, Effect.LIVE)


def cap_setting(default: int, most: int) -> int:
    return setting(default, "Most moves", Integer(1, most), "Stop here in any case.", Effect.LIVE)


def vector(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    if len(values) != len(family.parameters):
        raise LecternError(
            f"{key} must hold {count(len(family.parameters), 'number')} for this family "
            f"({', '.join(family.symbols)}), not {len(values)}."
        )
    return np.array(values, float)


def point(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    theta = vector(family, key, values)
    if not family.contains(theta):
        edge = "on the edge of the range, where the Fisher information is infinite"
        where = edge if family.allows(theta) else "out of range"
        raise LecternError(f"{key} is {where}: {named(family, theta)}. Keep {family.rule}.")
    return theta


def draw(family: Family, theta: Floats, n: int, seed: int) -> Floats:
    x = family.sample(theta, np.random.default_rng(seed), n)
    with np.errstate(divide="ignore", invalid="ignore"):
        possible = np.isfinite(family.log_density(theta, x)).all()
    if not possible:
        raise LecternError(
            f"At {named(family, theta)}, samples round to the very end of their range. "
            "Use larger parameters."
        )
    return x


def named(family: Family, theta: Floats, decimals: int = 2) -> str:
    pairs = zip(family.symbols, theta, strict=True)
    return ", ".join(f"{symbol} = {number(value, decimals)}" for symbol, value in pairs)

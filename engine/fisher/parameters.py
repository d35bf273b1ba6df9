"""From a lesson's settings to a checked θ of its family, and to samples drawn at θ."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats
from ..core.settings import Changes
from ..errors import LecternError
from ..text.numbers import count, number
from .maths.ascent import Likelihood
from .maths.families import Family


def named(family: Family, theta: Floats, decimals: int = 2) -> str:
    """θ in words, such as "μ = 0.00, σ = 1.00"."""
    pairs = zip(family.symbols, theta, strict=True)
    return ", ".join(f"{symbol} = {number(value, decimals)}" for symbol, value in pairs)


def checked_vector(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    """The setting `key`, which must have a number for each parameter."""
    if len(values) != len(family.parameters):
        raise LecternError(
            f"{key} must hold {count(len(family.parameters), 'number')} for this family "
            f"({', '.join(family.symbols)}), not {len(values)}."
        )
    return np.array(values, float)


def checked_point(family: Family, key: str, values: tuple[float, ...]) -> Floats:
    """The setting `key`, which must lie inside the family's range."""
    theta = checked_vector(family, key, values)
    if not family.contains(theta):
        edge = "on the edge of the range, where the Fisher information is infinite"
        where = edge if family.allows(theta) else "out of range"
        raise LecternError(f"{key} is {where}: {named(family, theta)}. Keep {family.rule}.")
    return theta


def slider_ranges(family: Family) -> Floats:
    """A row for each parameter: the ends of its usual view, clear of the range's edges."""
    views = np.array([each.view for each in family.parameters], float)
    edges = np.array([(each.low, each.high) for each in family.parameters])
    return np.where(views == edges, views + np.array([0.05, -0.05]), views)


def checked_on_sliders(family: Family, values: tuple[float, ...]) -> Floats:
    """The setting `theta`, which must lie within `slider_ranges`."""
    theta, (low, high) = checked_vector(family, "theta", values), slider_ranges(family).T
    if (theta < low).any() or (theta > high).any():
        raise LecternError(
            f"In this lesson, theta must lie between {named(family, low)} and "
            f"{named(family, high)}."
        )
    return theta


def with_parameter(family: Family, theta: Floats, index: int, value: float) -> Changes:
    """The setting `theta` with one parameter changed, and rounded for a hand calculation."""
    moved = np.where(np.arange(len(theta)) == index, round(value, 2), theta)
    return {"theta": np.clip(moved, *slider_ranges(family).T).tolist()}


def sample_from(family: Family, theta: Floats, n: int, seed: int) -> Floats:
    """n samples at θ. It refuses a θ whose samples round to where their density is 0 or ∞."""
    x = family.sample(theta, np.random.default_rng(seed), n)
    with np.errstate(divide="ignore", invalid="ignore"):
        possible = np.isfinite(family.log_density(theta, x)).all()
    if not possible:
        raise LecternError(
            f"At {named(family, theta)}, samples round to the very end of their range. "
            "Use larger parameters."
        )
    return x


# Dragging the start restarts the run at every frame, while the sample and its map stay the same.
@lru_cache(maxsize=4)
def likelihood_of(family: Family, truth: tuple[float, ...], n: int, seed: int) -> Likelihood:
    """The likelihood of n samples drawn at the true θ."""
    theta = checked_point(family, "theta", truth)
    return Likelihood(family, sample_from(family, theta, n, seed), theta)

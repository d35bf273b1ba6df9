"""What the panels of the natural gradient draw."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...plots.extent import Extent
from ..ascent import Slope
from ..densities import Densities
from ..geometry import Plane, ellipse
from ..landscape import Landscape


@dataclass(frozen=True, eq=False)
class Plan:
    """How the next natural step is chosen, as far as it has been told. All are shifts from θ."""

    reach: float  # a close-up shows this much each way
    gradient: Floats  # its direction only
    ellipse: Floats | None
    best: Floats | None
    level: Floats | None  # the line of equal gain that touches the ellipse at the best point


@dataclass(frozen=True, eq=False)
class NaturalPicture:
    plane: Plane
    landscape: Landscape
    natural: Floats  # the paths so far
    plain: Floats
    plan: Plan | None
    densities: Densities
    spent: Floats  # the move, and the KL that each method spent in it
    budget: float | None


def plan_of(slope: Slope, rate: float, phase: str, extent: Extent) -> Plan:
    size = max(extent.width, extent.height)
    outline = ellipse(slope.fisher, rate**2 * slope.promise, 4 * size)
    best = rate * slope.natural
    reach = 1.35 * max(min(float(abs(outline).max()), size / 3), float(abs(best).max()), 1e-30)
    uphill = slope.gradient / max(np.hypot(*slope.gradient), 1e-300)
    level = best[:, None] + np.outer(uphill[::-1] * (1, -1), [-reach, reach])
    return Plan(
        reach,
        0.92 * reach * uphill,
        None if phase == "gradient" else outline,
        best if phase == "best" else None,
        level if phase == "best" else None,
    )

"""What the panels of the natural gradient draw."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from .. import colours
from ..demos.natural import NaturalDemo, NaturalState
from ..maths.ascent import Slope
from ..maths.geometry import ellipse
from .densities import Densities, DensityAxes
from .landscape import Landscape, Plane, landscape_of, plane_of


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


class NaturalPictures(Pictures[NaturalDemo, NaturalState]):
    def __init__(self, demo: NaturalDemo) -> None:
        super().__init__(demo)
        likelihood, start = demo.data.likelihood, demo.data.start
        family, summit = likelihood.family, likelihood.summit
        self._plane = plane_of(family, start, summit)
        self._landscape = landscape_of(family, likelihood, self._plane.extent, tuple(summit))
        self._axes = DensityAxes(family, [summit, start], likelihood.x)

    def picture(self, state: NaturalState, history: History) -> NaturalPicture:
        start, plane, plan = self.demo.data.start, self._plane, None
        if state.phase in self.demo.plan:
            slope = self.demo.slope(state.natural)
            plan = _plan_of(slope, self.demo.natural_rate(slope), state.phase, plane.extent)
        moved = history.rows[np.isfinite(history["natural spent"])]
        paths = np.vstack([np.tile(start, 2), moved[:, 3:]]).T
        members = ("plain", colours.PLAIN, state.plain), ("natural", colours.FISHER, state.natural)
        return NaturalPicture(
            plane,
            self._landscape,
            paths[:2],
            paths[2:],
            plan,
            self._axes.showing(*members),
            moved[:, :3].T,
            self.demo.settings.c if self.demo.settings.rule == "budget" else None,
        )


def _plan_of(slope: Slope, rate: float, phase: str, extent: Extent) -> Plan:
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

"""The contour KL = c, the ring that it is compared with, and ellipses everywhere."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from .. import colours
from ..demos.shape import SHRUNK, ShapeDemo
from ..maths.ascent import is_singular
from ..maths.families import Family
from ..maths.geometry import ANGLES, CIRCLE, ellipse
from .densities import Densities, DensityAxes
from .landscape import Plane, plane_of


@dataclass(frozen=True, eq=False)
class ShapePicture:
    plane: Plane
    view: Extent  # the plane magnified about θ, so that a shrinking ellipse keeps its size
    theta: Floats
    c: float
    contour: tuple[Floats, ...]
    ring: Floats
    elliptical: bool  # the ring is the Fisher ellipse, and no longer a circle
    field: tuple[Floats, ...]
    extremes: Floats  # the points of the ring with the least and the most KL
    round_trip: Floats  # KL over c, against the angle round the ring
    extremes_on_trip: Floats
    densities: Densities


class ShapePictures(Pictures[ShapeDemo, State]):
    def picture(self, state: State, history: History) -> ShapePicture:
        family, theta, c = self.demo.data, self.demo.theta, self.demo.level(state)
        d, kls = self.demo.ring(state)
        ring, known = theta[:, None] + d, np.flatnonzero(np.isfinite(kls))
        ends = known[[kls[known].argmin(), kls[known].argmax()]] if len(known) else known
        trip = np.stack([np.degrees(ANGLES), np.minimum(kls / c, 100)])
        members = zip(("least KL", "most KL"), colours.EXTREMES, ring.T[ends], strict=False)
        elliptical, traced = (
            self.demo.reached(state, "ellipse"),
            self.demo.reached(state, "contour"),
        )
        anchors = [theta, *ring.T[ends[kls[ends] < 1]]]
        centre = np.repeat(theta, 2)
        magnification = 1 if state.phase == "field" else SHRUNK.get(state.phase, 1) ** 0.5
        return ShapePicture(
            plane_of(family, theta),
            Extent(*(centre + (self.demo.extent - centre) / magnification).tolist()),
            theta,
            c,
            self.demo.contour(c) if traced else (),
            ring,
            elliptical,
            _field(family, self.demo.extent, c) if state.phase == "field" else (),
            ring[:, ends],
            trip,
            trip[:, ends],
            DensityAxes(family, anchors).showing(("θ", colours.P, theta), *members),
        )


def _field(family: Family, extent: Extent, c: float) -> tuple[Floats, ...]:
    return tuple(centre + c**0.5 * shape for centre, shape in _unit_field(family, extent))


@lru_cache(maxsize=4)
def _unit_field(family: Family, extent: Extent) -> list[tuple[Floats, Floats]]:
    """Ellipses for c = 1 on a grid. They outlast the demo, which every drag rebuilds."""
    centres = extent.grid(8)
    longest = 2 * (extent.width + extent.height)
    return [
        (theta, ellipse(fisher, 1.0, longest, CIRCLE[:, ::3]).T)
        for theta in centres.T[family.contains(centres, margin=1e-3)]
        if not is_singular(fisher := family.fisher(theta))
    ]

"""The contour KL = c, the ring that it is compared with, and ellipses everywhere."""

import math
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
from ..maths.geometry import ANGLES, CIRCLE, contours, ellipse, unit_circle
from .densities import Densities, DensityAxes
from .landscape import Plane, plane_in_view

TRIP = "round trip"
MOST_MAGNIFIED = 3


@dataclass(frozen=True, eq=False)
class ShapePicture:
    plane: Plane  # magnified about θ, so that a shrinking ellipse keeps its size
    unmagnified: Extent
    theta: Floats
    c: float
    contour: tuple[Floats, ...]
    ring: Floats
    elliptical: bool  # the ring is the Fisher ellipse, and no longer a circle
    field: tuple[Floats, ...]
    enlarged: int  # how many times too large the field's ellipses are drawn
    extremes: Floats  # the points of the ring with the least and the most KL
    round_trip: Floats  # KL over c, against the angle round the ring
    trip_extent: Extent
    extremes_on_trip: Floats
    densities: Densities


class ShapePictures(Pictures[ShapeDemo, State]):
    def picture(self, state: State, history: History) -> ShapePicture:
        family, theta, c = self.demo.data, self.demo.theta, self.demo.level(state)
        d, kls = self.demo.ring(state)
        ring, known = theta[:, None] + d, np.flatnonzero(np.isfinite(kls))
        ends = known[[kls[known].argmin(), kls[known].argmax()]] if len(known) else known
        trip = np.stack([np.degrees(ANGLES), np.minimum(kls / c, 100)])
        extremes = zip(("least KL", "most KL"), colours.EXTREMES, ring.T[ends], strict=False)
        anchors = [theta, *ring.T[ends[kls[ends] < 1]]]
        settings, everywhere = self.demo.settings, state.phase == "field"
        traced = self.demo.reached(state, "contour") and not everywhere
        centre, enlarged = np.repeat(theta, 2), self._magnification(state)
        mirrored = state.phase == "contour" and family.swappable  # both loops should be in view
        times = 1 if everywhere or mirrored else enlarged * SHRUNK.get(state.phase, 1) ** 0.5
        whole = Extent(*(centre + (self.demo.extent - centre) / times).tolist())
        plane = plane_in_view(family, whole, settings)
        # A polygon's flat sides show as the square of their length.
        fine = np.linspace(0, 2 * np.pi, 72 * math.ceil(settings.zoom[2] ** 0.5) + 1)
        field = _unit_field(family, self.demo.extent) if everywhere else []
        trip_extent, close_trip = self._round_trip(state)
        return ShapePicture(
            plane,
            self.demo.extent.zoomed(settings.zoom),
            theta,
            c,
            self._contour(c, plane.extent) if traced else (),
            theta[:, None] + self.demo.ring(state, unit_circle(fine))[0]
            if len(fine) > 73
            else ring,
            self.demo.reached(state, "ellipse"),
            tuple(place + (c * enlarged**2) ** 0.5 * shape for place, shape in field),
            enlarged,
            ring[:, ends],
            close_trip,
            trip_extent,
            trip[:, ends],
            DensityAxes(family, anchors).showing([("θ", colours.P, theta), *extremes], settings),
        )

    def _magnification(self, state: State) -> int:
        """As much as leaves the circle, or else the first ellipse, well in view."""
        demo = self.demo
        first = ellipse(demo.fisher, demo.settings.c, 1e9)
        reach = abs(demo.ring(state)[0] if state.phase == "circle" else first).max(axis=1)
        room = abs(np.reshape(demo.extent, (2, 2)) - demo.theta[:, None]).min(axis=1)
        return int(np.clip((0.8 * room / reach).min(), 1, MOST_MAGNIFIED))

    def _contour(self, c: float, view: Extent) -> tuple[Floats, ...]:
        if self.demo.settings.zoom[2] < 4:
            return self.demo.contour(c)
        grid = np.array(np.meshgrid(np.linspace(*view[:2], 49), np.linspace(*view[2:], 49)))
        kls = self.demo.data.kl(self.demo.theta, grid - self.demo.theta[:, None, None])
        return tuple(contours(grid[0], grid[1], np.sqrt(kls), [c**0.5]))

    def _round_trip(self, state: State) -> tuple[Extent, Floats]:
        whole, zoom = Extent(0, 360, 0, 3), self.demo.settings.zoom_of(TRIP)
        degrees = np.linspace(*whole.zoomed(zoom)[:2], len(ANGLES))
        kls = self.demo.ring(state, unit_circle(np.radians(degrees)))[1]
        trip = np.stack([degrees, np.minimum(kls / self.demo.level(state), 100)])
        return whole.zoomed(zoom, [trip, np.array([[0, 360], [1, 1]])]), trip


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

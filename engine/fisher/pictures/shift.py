"""What the panels of KL against the shift draw."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from .. import colours
from ..data import extent_of, named
from ..demos.shift import HALVINGS, PLOT, ShiftDemo, ShiftState
from ..maths.geometry import quadratic, view_of
from ..maths.information import NATS_IN
from .densities import Densities, DensityAxes
from .landscape import Plane, plane_in_view

OVERHANG = 1.08  # the axis runs a little past the full shift


@dataclass(frozen=True, eq=False)
class Curves:
    """Against the size of d."""

    extent: Extent
    log: bool
    kl: Floats
    quadratic: Floats
    reverse: Floats | None
    gap: Floats  # a curve on log axes; otherwise the polygon between the other two
    trusted: tuple[float, float]
    room: tuple[float, float]
    closer: Extent | None  # what the next step magnifies
    exactly: Mapping[str, Floats | None]  # the curves, not cut off at the plot's top


@dataclass(frozen=True, eq=False)
class ShiftPicture:
    theta: Floats
    where: str
    ends: Floats  # of the line along which d runs
    exact: bool
    slope: float | None
    curves: Curves
    unit: str
    size: float
    kl: float  # NaN when θ + d is out of range
    quadratic: float
    gap: float
    d: Floats
    densities: Densities
    plane: Plane
    fisher: Floats
    information: Floats | None  # with one parameter, the plane is I(θ) against θ


class ShiftPictures(Pictures[ShiftDemo, ShiftState]):
    """Keeps everything that stays while d slides along its line."""

    def __init__(self, demo: ShiftDemo) -> None:
        super().__init__(demo)
        line, settings = demo.line, demo.settings
        self.line, self.nats = line, NATS_IN[settings.unit]
        self._zoom = settings.zoom_of(PLOT)
        self._curves: dict[int, Curves] = {}  # by the number of halvings
        family, theta = line.family, line.theta
        end = theta + line.direction * min(line.span, 0.8 * line.room[1])
        anchors = [theta, end] if family.contains(end) else [theta]
        example = np.array(family.example)
        reach = 2.2 * math.hypot(*family.example_shift)
        # Near the family's example the axes are the example's, and hold still under a drag.
        at_home = abs(theta - example).max() <= reach + 0.05
        usual = [example, example + family.example_shift] if at_home else []
        self.axes = DensityAxes(family, anchors + usual)
        self.information = None
        if len(theta) == 1:
            self.plane, self.information = self._information()
            return
        whole = extent_of(family, theta)
        if at_home:
            low, high = np.reshape(whole, (2, 2)).T
            near = np.maximum(low, example - reach), np.minimum(high, example + reach)
            whole = Extent(*np.transpose(near).ravel().tolist())
        self.plane = plane_in_view(family, whole, settings)

    def picture(self, state: ShiftState, history: History) -> ShiftPicture:
        line, d = self.line, self.demo.d(state)
        size, settings = float(d @ line.direction), self.demo.settings
        halvings = 0 if settings.log_axes else state.halvings
        if halvings not in self._curves:
            curves = self._log_curves() if settings.log_axes else self._plain_curves(halvings)
            self._curves[halvings] = curves
        kl = float(line.family.kl(line.theta, d)) / self.nats
        approximate = float(quadratic(line.fisher, d)) / self.nats
        members = [("θ", colours.P, line.theta)]
        if not math.isnan(kl):
            members.append(("θ + d", colours.Q, line.theta + d))
        return ShiftPicture(
            line.theta,
            named(line.family, line.theta),
            line.theta[:, None] + np.outer(line.direction, [-line.span, line.span]),
            line.exact,
            line.slope if settings.log_axes else None,
            self._curves[halvings],
            settings.unit,
            size,
            kl,
            approximate,
            0.0 if line.exact else abs(kl - approximate),
            d,
            self.axes.showing(members, settings),
            self.plane,
            line.fisher,
            self.information,
        )

    def _whole(self, halvings: int) -> Extent:
        """Halving d quarters the quadratic, so it keeps its place while KL closes in on it."""
        line, end = self.line, self.line.span * OVERHANG
        usual = line.family.example, line.family.example_shift
        usual_top = float(quadratic(line.family.fisher(np.array(usual[0])), np.array(usual[1])))
        own_top = max(
            float(line.quadratic(np.array(end))),
            line.outwards.max(initial=0, where=np.isfinite(line.outwards)) / 4,
        )
        top = max(min(max(1.3 * usual_top, own_top / 4), own_top * 4), 1e-30) / self.nats
        return Extent(-end / 2**halvings, end / 2**halvings, 0.0, top / 4**halvings)

    def _plain_curves(self, halvings: int) -> Curves:
        line, whole, reverse = self.line, self._whole(halvings), self.demo.settings.reverse
        left, right = whole.zoomed(self._zoom)[:2]
        s = np.linspace(left, right, 121)
        if halvings:  # The view glides in from one twice as wide.
            s = np.union1d(s, np.linspace(2 * left, 2 * right, 61))
        # KL soars at an edge of the range, so the points crowd there.
        near_edges = np.outer(line.room, 1 - np.geomspace(1e-7, 0.03, 10)).ravel()
        s = np.union1d(s, near_edges[(s[0] < near_edges) & (near_edges < s[-1])])
        measures = {"KL": line.kl, "quadratic": line.quadratic}
        measures |= {"reverse KL": line.reverse_kl} if reverse else {}
        exactly = {name: np.stack([s, each(s) / self.nats]) for name, each in measures.items()}
        drawn = {name: np.minimum(xy, [[np.inf], [12 * whole.top]]) for name, xy in exactly.items()}
        defined = ~np.isnan(drawn["KL"][1])
        kl, approximate = drawn["KL"][:, defined], drawn["quadratic"]
        gap = np.hstack([kl, approximate[:, defined][:, ::-1]])
        backwards = drawn["reverse KL"][:, defined] if reverse else None
        extent = whole._replace(top=5 * whole.top) if self._zoom[2] > 1 else whole
        extent = extent.zoomed(self._zoom, [kl, approximate])
        closer = self._whole(halvings + 1) if self.demo.shrinks and halvings < HALVINGS else None
        return Curves(
            extent, False, kl, approximate, backwards, gap, line.trusted, line.room, closer, exactly
        )

    def _log_curves(self) -> Curves:
        line, s, reverse = self.line, self.line.sizes, self.demo.settings.reverse

        def curve(values: Floats) -> Floats:
            return np.stack([s, values / self.nats])[:, np.isfinite(values) & (values > 0)]

        kl, gap = curve(line.outwards), curve(line.gaps)
        approximate = curve(line.quadratic(s) * (not line.flat))
        backwards = curve(line.reverse_kl(s)) if reverse else None
        powers = np.log10(np.concatenate([kl[1], gap[1], approximate[1]]))
        low, high = (powers.min(), powers.max()) if len(powers) else (-12, 0)
        extent = Extent(s[0], s[-1] * 1.3, 10.0 ** math.floor(low), 10.0 ** math.ceil(high + 0.5))
        if self._zoom[2] > 1:
            extent = extent.zoomed(self._zoom, log_x=True, log_y=True)
            s = np.geomspace(extent.left, extent.right, 61)
            kl, approximate = curve(line.kl(s)), curve(line.quadratic(s) * (not line.flat))
            gap, backwards = curve(line.gaps_at(s)), curve(line.reverse_kl(s)) if reverse else None
        exactly = {"KL": kl, "quadratic": approximate, "gap": gap, "reverse KL": backwards}
        return Curves(
            extent, True, kl, approximate, backwards, gap, line.trusted, line.room, None, exactly
        )

    def _information(self) -> tuple[Plane, Floats]:
        family, theta = self.line.family, self.line.theta
        ((low, high),) = view_of(family, theta)

        def information(grid: Floats) -> Floats:
            grid = grid[family.contains(grid[None])]
            return np.array([grid, [family.fisher(np.array([each]))[0, 0] for each in grid]])

        curve = information(np.linspace(low, high, 42)[1:-1])
        top = 1.2 * float(max(np.percentile(curve[1], 88), self.line.fisher[0, 0]))
        extent = Extent(low, high, 0.0, top).zoomed(self.demo.settings.zoom)
        if extent.width < high - low:
            curve = information(np.linspace(extent.left, extent.right, 41))
        plane = Plane(extent, (*family.symbols, "I(θ)"))
        return plane, np.minimum(curve, [[np.inf], [3 * top]])

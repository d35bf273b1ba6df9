"""What the panels of KL against the shift draw."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from .. import colours
from ..data import named
from ..demos.shift import ShiftDemo, ShiftState
from ..maths.geometry import quadratic, view_of
from ..maths.information import NATS_IN
from .densities import Densities, DensityAxes
from .landscape import Plane, plane_of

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
        curves = self._log_curves if settings.log_axes else self._plain_curves
        self.curves = curves(settings.reverse)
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
        self.plane = plane_of(family, theta)
        if at_home:
            low, high = np.reshape(self.plane.extent, (2, 2)).T
            near = np.transpose(
                [np.maximum(low, example - reach), np.minimum(high, example + reach)]
            )
            self.plane = replace(self.plane, extent=Extent(*near.ravel().tolist()))

    def picture(self, state: ShiftState, history: History) -> ShiftPicture:
        line, d = self.line, self.demo.d(state)
        size = float(d @ line.direction)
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
            line.slope if self.curves.log else None,
            self.curves,
            self.demo.settings.unit,
            size,
            kl,
            approximate,
            0.0 if line.exact else abs(kl - approximate),
            d,
            self.axes.showing(*members),
            self.plane,
            line.fisher,
            self.information,
        )

    def _plain_curves(self, reverse: bool) -> Curves:
        line, end = self.line, self.line.span * OVERHANG
        # KL soars at an edge of the range, so the points crowd there.
        near_edges = np.outer(line.room, 1 - np.geomspace(1e-7, 0.03, 10)).ravel()
        s = np.union1d(np.linspace(-end, end, 121), near_edges[abs(near_edges) < end])
        usual = line.family.example, line.family.example_shift
        usual_top = float(quadratic(line.family.fisher(np.array(usual[0])), np.array(usual[1])))
        own_top = max(
            float(line.quadratic(np.array(end))),
            line.outwards.max(initial=0, where=np.isfinite(line.outwards)) / 4,
        )
        top = max(min(max(1.3 * usual_top, own_top / 4), own_top * 4), 1e-30) / self.nats

        measures = {"KL": line.kl, "quadratic": line.quadratic}
        measures |= {"reverse KL": line.reverse_kl} if reverse else {}
        exactly = {name: np.stack([s, each(s) / self.nats]) for name, each in measures.items()}
        drawn = {name: np.minimum(xy, [[end], [3 * top]]) for name, xy in exactly.items()}
        defined = ~np.isnan(drawn["KL"][1])
        kl, approximate = drawn["KL"][:, defined], drawn["quadratic"]
        gap = np.hstack([kl, approximate[:, defined][:, ::-1]])
        backwards = drawn["reverse KL"][:, defined] if reverse else None
        extent = Extent(-end, end, 0.0, top)
        return Curves(
            extent, False, kl, approximate, backwards, gap, line.trusted, line.room, exactly
        )

    def _log_curves(self, reverse: bool) -> Curves:
        line, s = self.line, self.line.sizes

        def curve(values: Floats) -> Floats:
            return np.stack([s, values / self.nats])[:, np.isfinite(values) & (values > 0)]

        kl, gap = curve(line.outwards), curve(line.gaps)
        approximate = curve(line.quadratic(s) * (not line.flat))
        backwards = curve(line.reverse_kl(s)) if reverse else None
        powers = np.log10(np.concatenate([kl[1], gap[1], approximate[1]]))
        low, high = (powers.min(), powers.max()) if len(powers) else (-12, 0)
        extent = Extent(s[0], s[-1] * 1.3, 10.0 ** math.floor(low), 10.0 ** math.ceil(high + 0.5))
        exactly = {"KL": kl, "quadratic": approximate, "gap": gap, "reverse KL": backwards}
        return Curves(
            extent, True, kl, approximate, backwards, gap, line.trusted, line.room, exactly
        )

    def _information(self) -> tuple[Plane, Floats]:
        family, theta = self.line.family, self.line.theta
        ((low, high),) = view_of(family, theta)
        grid = np.linspace(low, high, 42)[1:-1]
        grid = grid[family.contains(grid[None])]
        heights = np.array([family.fisher(np.array([each]))[0, 0] for each in grid])
        top = 1.2 * max(np.percentile(heights, 88), self.line.fisher[0, 0])
        plane = Plane(Extent(low, high, 0.0, float(top)), (*family.symbols, "I(θ)"), ())
        return plane, np.stack([grid, np.minimum(heights, 3 * top)])

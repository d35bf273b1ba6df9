"""What the panels of the natural gradient draw."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..data import extent_of
from ..demos.natural import NaturalDemo, NaturalState
from ..maths.ascent import Slope
from ..maths.geometry import ellipse
from .landscape import Plane, mapped, plane_in_view
from .totals import ceiling

GAIN = "payoff"


@dataclass(frozen=True, eq=False)
class Plan:
    """How the next natural step is chosen, as far as it has been told. All are shifts from θ."""

    reach: float  # a close-up shows this much each way
    small: bool  # too small to read without one
    gradient: Floats  # its direction only
    ellipse: Floats | None
    best: Floats | None
    level: Floats | None  # the line of equal gain that touches the ellipse at the best point


@dataclass(frozen=True, eq=False)
class Gains:
    """What a step from one θ would gain in ℓ against the KL that it spends, in each direction."""

    climber: str  # whose θ that is
    extent: Extent
    curves: tuple[Floats, ...]  # natural, then plain
    spent: float  # by the coming natural step
    best: tuple[Floats, ...]  # the KL and the gain of each direction's best step for that or less


@dataclass(frozen=True, eq=False)
class NaturalPicture:
    plane: Plane
    natural: Floats  # the paths so far
    plain: Floats
    plan: Plan | None
    gains: Gains
    short: Floats  # the move, and how far each climber is below the top


class NaturalPictures(Pictures[NaturalDemo, NaturalState]):
    def __init__(self, demo: NaturalDemo) -> None:
        super().__init__(demo)
        likelihood, start = demo.data.likelihood, demo.data.start
        family, summit = likelihood.family, likelihood.summit
        self._whole = extent_of(family, start, summit)
        plane = plane_in_view(family, self._whole, demo.settings)
        self._plane = mapped(plane, family, likelihood, summit)

    def picture(self, state: NaturalState, history: History) -> NaturalPicture:
        plan = None
        if state.phase in self.demo.plan:
            slope = self.demo.slope(state.natural)
            plan = _plan_of(slope, self.demo.natural_rate(slope), state.phase, self._whole)
        moved = np.isfinite(history["natural spent"])
        moved[0] = True
        rows = history.rows[moved].T
        natural, plain, short = rows[3:5], rows[5:7], rows[[0, 7, 8]]
        return NaturalPicture(self._plane, natural, plain, plan, self._gains(state), short)

    def _gains(self, state: NaturalState) -> Gains:
        demo, likelihood = self.demo, self.demo.data.likelihood
        behind = demo.fair and demo.arrived(state.natural)
        slope = demo.slope(state.plain if behind else state.natural)
        spent = max(slope.move(demo.natural_rate(slope) * slope.natural).spent, 1e-14)
        right = ceiling(1.3 * spent, least=0.01 / 2**40)
        zoom = demo.settings.zoom_of(GAIN)
        view = Extent(0, right, 0, 1).zoomed(zoom)
        # Gain is nearly straight against √KL, so it is filled in along that.
        roots = np.append(np.linspace(max(view.left, 0) ** 0.5, view.right**0.5, 60), spent**0.5)

        def curve(direction: Floats) -> Floats:
            d = slope.along(direction, 3 * right)
            d *= min(0.999 * float(slope.family.room(slope.theta, d[:, None])[0]), 1)
            lengths = np.linspace(0, 1, 33) ** 1.5  # a poor direction peaks early
            xy = likelihood.gains(slope.theta, np.outer(d, lengths))
            if zoom[2] > 1:
                in_view = np.interp(roots, np.sqrt(xy[0]), lengths[: xy.shape[1]])
                xy = likelihood.gains(slope.theta, np.outer(d, np.union1d(lengths, in_view)))
            return xy[:, xy[0] >= np.maximum.accumulate(xy[0])]  # a mixture's KL can turn back

        curves = curve(slope.natural), curve(slope.gradient)
        heights = [np.interp(roots, np.sqrt(x), y, right=np.nan) for x, y in curves]
        drawn = tuple(np.stack([roots[:-1] ** 2, each[:-1]]) for each in heights)
        top = 1.3 * max(float(y[x <= right].max()) for x, y in curves)
        top = max(top, spent)
        low = max(1.3 * min(float(y[x <= spent].min()) for x, y in curves), -top)
        return Gains(
            "plain" if behind else "natural",
            Extent(0, right, low, top).zoomed(zoom, [np.maximum(xy, low) for xy in drawn]),
            drawn,
            spent,
            tuple(_best(xy, spent, y[-1]) for xy, y in zip(curves, heights, strict=True)),
        )


def _best(curve: Floats, spent: float, gain: float) -> Floats:
    """Near the top, a step that spent it all would overshoot."""
    steps = np.column_stack([curve[:, curve[0] < spent], (spent, gain)])
    return steps[:, np.nanargmax(steps[1])]


def _plan_of(slope: Slope, rate: float, phase: str, extent: Extent) -> Plan:
    size = max(extent.width, extent.height)
    outline = ellipse(slope.fisher, rate**2 * slope.promise, 4 * size)
    best = rate * slope.natural
    reach = 1.35 * max(min(float(abs(outline).max()), size / 3), float(abs(best).max()), 1e-30)
    uphill = slope.gradient / max(np.hypot(*slope.gradient), 1e-300)
    level = best[:, None] + np.outer(uphill[::-1] * (1, -1), [-reach, reach])
    return Plan(
        reach,
        reach < size / 4,
        0.92 * reach * uphill,
        None if phase == "gradient" else outline,
        best if phase == "best" else None,
        level if phase == "best" else None,
    )

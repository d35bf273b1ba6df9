"""The climbers' paths, the plan of a natural step, and what each direction would gain."""

import math

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel
from ....plots.extent import Extent, Zoom
from ....plots.plot import Plot
from ....text.numbers import to_resolution
from ... import colours
from ...drawing.axes import axis_end, side_by_side
from ...drawing.race import METHODS
from ...maths.ascent import Likelihood, Slope
from ...maths.geometry import ellipse

MOST_DOTS = 60  # on a path
CLOSE_UP = 0.48  # its side, as a share of the plot's shorter one


class Plan:
    """How the next natural step is chosen, as far as this phase tells. All are shifts from θ."""

    def __init__(self, slope: Slope, rate: float, phase: str, whole: Extent) -> None:
        size = max(whole.width, whole.height)
        self.phase, self.best = phase, rate * slope.natural
        self.outline = ellipse(slope.fisher, rate**2 * slope.promise, 4 * size)
        widest = min(abs(self.outline).max(), size / 3)
        self.reach = 1.35 * max(widest, abs(self.best).max(), 1e-30)  # of a close-up, each way
        self.small = self.reach < size / 4  # too small to read without one
        self.uphill = self.reach * slope.gradient / max(np.hypot(*slope.gradient), 1e-300)

    def draw(self, plot: Plot, at: Floats, width: float) -> None:
        if self.phase != "gradient":
            x, y = at[:, None] + self.outline
            plot.polygon(x, y, colours.FISHER, 0.16)
            plot.line(x, y, colours.FISHER, width)
        plot.arrow(at, at + 0.92 * self.uphill, "ink", width)
        if self.phase == "best":
            # The line of equal gain that touches the ellipse there
            x, y = (at + self.best)[:, None] + np.outer(self.uphill[::-1] * (1, -1), [-1, 1])
            plot.line(x, y, "ink", 0.6 * width, dashed=True)
            plot.arrow(at, at + self.best, colours.FISHER, 1.2 * width)

    def name_arrows(self, plot: Plot, at: Floats) -> None:
        """Each label goes on the side of its arrow that faces away from the other arrow."""
        (gx, gy), (dx, dy) = self.uphill, self.best
        arrows = [("g", "ink", 0.74 * self.uphill), ("d*", colours.FISHER, 0.55 * self.best)]
        aside = 28 if self.phase == "best" and gx * dy > gy * dx else -28
        for words, colour, along in arrows[: 1 + (self.phase == "best")]:
            (x, y), angle = at + along, math.atan2(along[1], along[0])
            shift = aside * math.sin(angle), aside * math.cos(angle)
            plot.label(x, y, words, colour, "centre", shift=shift, size=26)
            aside = -aside

    def draw_close_up(self, plot: Plot, keep_clear: Floats) -> None:
        """The plan magnified, in the corner that hides the fewest of these points (n × 2)."""
        view = plot.view
        sides = np.array([view.width, view.height])
        shares = sides.min() / sides if plot.chart.aspect == "equal" else np.ones(2)
        wide, tall = CLOSE_UP * shares
        across, down = ((keep_clear - (view.left, view.top)) / sides * (1, -1)).T
        corners = [(x, y, x + wide, y + tall) for y in (0, 1 - tall) for x in (1 - wide, 0)]
        hidden = [
            ((left <= across) & (across <= right) & (top <= down) & (down <= bottom)).sum()
            for left, top, right, bottom in corners
        ]
        span, area = (-self.reach, self.reach), corners[int(np.argmin(hidden))]
        lens = plot.inset(span, span, style="bare", aspect="equal", area=area, margin=(8, 4, 4, 8))
        lens.box(span, span, "card", "rule", radius=10, pad=(4, 4, 4, 4))
        self.draw(lens, np.zeros(2), 4.5)
        lens.marker(0, 0, colours.FISHER, "card", 20)
        self.name_arrows(lens, np.zeros(2))


def draw_paths(plot: Plot, paths: Floats, plan: Plan | None, summit: Floats) -> None:
    """`paths` is the natural and the plain climber × parameters × moves."""
    here = paths[0, :, -1]
    if plan:
        plan.draw(plot, here, 2.5 if plan.small else 4)
    for (x, y), (name, colour, shape) in zip(paths[::-1], METHODS[::-1], strict=True):
        plot.line(x, y, colour, 4.5, grows=True, key=name)
        plot.marker(x[:-1][:MOST_DOTS], y[:-1][:MOST_DOTS], colour, size=11, shape=shape)
        plot.marker(x[-1], y[-1], colour, "card", 16 if plan else 22, shape, key=name)
    if plan and plan.small and not plot.zoomed:
        plan.draw_close_up(plot, np.array([paths[0, :, 0], *paths[..., -1], summit]))
    elif plan:
        plan.name_arrows(plot, here)


def draw_gains(
    panel: Panel, likelihood: Likelihood, slope: Slope, spent: float, zoom: Zoom
) -> None:
    """What a step in each direction would gain for its KL, and its best for `spent` or less."""
    right = axis_end(1.3 * spent, least=0.01 / 2**40)
    view = Extent(0, right, 0, 1).zoomed(zoom)
    # Gain is nearly straight against √KL, so it is filled in along that.
    roots = np.linspace(max(view.left, 0) ** 0.5, view.right**0.5, 60)

    def along(direction: Floats) -> Floats:
        d = slope.along(direction, 3 * right)
        d *= min(0.999 * float(slope.family.room(slope.theta, d[:, None])[0]), 1)
        lengths = np.linspace(0, 1, 33) ** 1.5  # a poor direction peaks early
        xy = likelihood.gains(slope.theta, np.outer(d, lengths))
        if zoom[2] > 1:
            in_view = np.interp([*roots, spent**0.5], np.sqrt(xy[0]), lengths[: xy.shape[1]])
            xy = likelihood.gains(slope.theta, np.outer(d, np.union1d(lengths, in_view)))
        return xy[:, xy[0] >= np.maximum.accumulate(xy[0])]  # a mixture's KL can turn back

    curves = along(slope.natural), along(slope.gradient)
    drawn = [np.stack([roots**2, np.interp(roots, np.sqrt(x), y, right=np.nan)]) for x, y in curves]
    panel.numbers = lambda: side_by_side("KL", {"natural": drawn[0], "plain": drawn[1]})
    top = max(1.3 * max(y[x <= right].max() for x, y in curves), spent)
    low = max(1.3 * min(y[x <= spent].min() for x, y in curves), -top)
    fit = [np.maximum(xy, low) for xy in drawn]
    plot = panel.plot((0, right), (low, top), xlabel="KL", fit=fit, glides=False)
    plot.vertical(spent)
    for (x, y), (_, colour, _) in zip(drawn, METHODS, strict=True):
        plot.line(x, y, colour, 4)
    bests = [_best(curve, spent) for curve in curves]
    for (gain, kl), (name, colour, shape) in zip(bests, METHODS, strict=True):
        plot.marker(kl, gain, colour, "card", 20, shape)
        words = f"{name}: up to {to_resolution(gain, plot.view.height / 100)}"
        if kl < spent / 2:
            plot.label(kl, gain, words, colour, shift=(14, -24))
        else:
            down = -24 if (gain, kl) == max(bests) else 26
            plot.label(kl, gain, words, colour, "right", shift=(-14, down))


def _best(curve: Floats, spent: float) -> tuple[float, float]:
    """The greatest gain for this KL or less, and its KL. Near the top, less gains more."""
    kl, gain = curve
    with_all = float(np.interp(spent**0.5, np.sqrt(kl), gain, right=-np.inf))
    return max([(with_all, spent), *zip(gain[kl < spent], kl[kl < spent], strict=True)])

"""A close-up of θ: the contours of ℓ, the circle and the ellipse, and the gain round it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.direction import WALK, DirectionDemo
from ..demos.proof import ProofState
from ..maths.budget import Budget
from ..maths.geometry import contours
from .totals import ceiling

PLOT = "close-up"
SIDE = 41
WIDE = 1.25  # the plot's width over its height


@dataclass(frozen=True, eq=False)
class DirectionPicture:
    so_far: tuple[str, ...]
    extent: Extent
    symbols: tuple[str, ...]
    theta: Floats
    contours: tuple[Floats, ...]
    own_contour: tuple[Floats, ...]  # of ℓ through θ + d; later, of gᵀd
    circle: Floats  # this and the next are points of the plane, at `DEGREES`
    ellipse: Floats
    circle_kl: Floats
    gains: Floats
    linear_gains: Floats
    angle: float  # of d
    walked: float  # how far round the gain is known
    gain: float
    star: Floats  # θ + d*
    grip: Floats  # a point of the ellipse that is out of the way, by which c is dragged
    uphill: Floats  # g, scaled to the picture
    normal: Floats  # Id, likewise


class DirectionPictures(Pictures[DirectionDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> DirectionPicture:
        demo, problem = self.demo, self.demo.problem
        budget, known, angle = problem.budget, demo.numbers(state), demo.angle(state)
        theta, g, d = budget.theta, budget.gradient, known["d"]
        # By c in coarse steps, so that the ellipse is seen to grow.
        times = 1.12 * (ceiling(demo.settings.c, least=0.025 / 32) / demo.settings.c) ** 0.5
        across, up = abs(np.c_[budget.ellipse, problem.circle]).max(axis=1)
        half = times * max(across / WIDE, 1.55 * up)  # with room for the arrows at d
        left, right = theta[0] - WIDE * half, theta[0] + WIDE * half
        whole = Extent(left, right, theta[1] - half, theta[1] + half)
        extent = whole.zoomed(demo.settings.zoom_of(PLOT))
        x, y, gains, lines = _map(budget, extent)
        if demo.reached(state, "linear"):
            own = contours(x, y, g[0] * (x - theta[0]) + g[1] * (y - theta[1]), [g @ d])
        else:
            own = contours(x, y, gains, [known["gain"]])
        normal = budget.fisher @ d
        return DirectionPicture(
            demo.so_far(state),
            extent,
            budget.family.symbols,
            theta,
            lines,
            tuple(own),
            theta[:, None] + problem.circle,
            theta[:, None] + budget.ellipse,
            problem.circle_kl,
            problem.gains,
            g @ budget.ellipse,
            angle,
            360.0 if demo.reached(state, "round") else max(WALK.get(state.phase, 0.0), angle),
            known["gain"],
            theta + known["d_star"],
            theta + budget.step(budget.steepest_angle() + 110),
            0.42 * half * g / np.hypot(*g),
            0.25 * half * normal / np.hypot(*normal),
        )


@lru_cache(maxsize=4)
def _map(budget: Budget, extent: Extent) -> tuple[Floats, Floats, Floats, tuple[Floats, ...]]:
    """A grid, the gain on it, and its contours."""
    grid = np.array(np.meshgrid(np.linspace(*extent[:2], SIDE), np.linspace(*extent[2:], SIDE)))
    inside, gains = budget.family.contains(grid, 0.01), np.full((SIDE, SIDE), np.nan)
    gains[inside] = budget.gain(grid[:, inside] - budget.theta[:, None])
    levels = np.ptp(budget.gain(budget.ellipse)) / 3 * np.arange(-9, 10)
    return grid[0], grid[1], gains, tuple(contours(grid[0], grid[1], gains, levels.tolist()))

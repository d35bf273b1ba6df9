"""What the panels of logistic regression draw."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.colours import CLASS_RGB, rgb_of
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..colours import FISHER
from ..data import GRID_SIDE, TwoClasses
from ..demos.logistic import LogisticDemo, LogisticState
from ..maths.ascent import is_singular, natural_gradient
from ..maths.logistic import sigmoid

MOST_RINGS = 400
PARABOLA = "parabola"


@dataclass(frozen=True, eq=False)
class Parabolas:
    """The change in J along the natural step, against η, and two guesses at it."""

    extent: Extent
    cost: Floats
    fisher: Floats  # with the curvature of I(θ)
    newton: Floats  # with that of the measured Hessian
    newton_step: Floats | None  # −H⁻¹g, unless H has no inverse


@dataclass(frozen=True, eq=False)
class LogisticPicture:
    extent: Extent
    names: tuple[str, str]
    classes: tuple[str, ...]
    dots: Dots
    image: Bytes
    informative: bool  # the image is h(1 − h), each place's weight in I(θ), and not h
    boundaries: tuple[Floats | None, ...]  # the natural and the plain one
    newton: Floats | None  # the boundary that Newton's step has led to
    parabolas: Parabolas
    taken: float | None  # the η of the step just made
    pulls: Floats | None  # x, y and |y − h| of the points that pull noticeably on θ
    accuracy: float
    costs: Floats  # the iteration, the natural cost and the plain cost


class LogisticPictures(Pictures[LogisticDemo, LogisticState]):
    def __init__(self, demo: LogisticDemo) -> None:
        super().__init__(demo)
        problem = demo.data
        self._extent = problem.extent.zoomed(demo.settings.zoom)
        self._dots, self._grid = problem.seen_in(self._extent)
        self._parabolas: dict[bytes, Parabolas] = {}  # by the weights from which the step sets out

    def picture(self, state: LogisticState, history: History) -> LogisticPicture:
        problem, weights = self.demo.data, (state.natural.weights, state.plain.weights)
        h, informative = sigmoid(weights[0] @ self._grid), state.phase in ("fisher", "hessian")
        image = np.empty((GRID_SIDE * GRID_SIDE, 4), np.uint8)
        if informative:
            image[:, :3], image[:, 3] = rgb_of(FISHER), 440 * h * (1 - h)
        else:
            image[:, :3], image[:, 3] = CLASS_RGB.take(h >= 0.5, axis=0), 170 * abs(h - 0.5)
        origin, taken, newton = weights[0], None, None
        if state.phase == "move" and state.last_step is not None:
            origin, taken = origin - state.last_step, 0.5**state.halvings
        if (key := origin.round(12).tobytes()) not in self._parabolas:
            self._parabolas[key] = self._along_the_step(origin)
        parabolas = self._parabolas[key]
        if taken and parabolas.newton_step is not None:
            newton = _boundary(problem, origin + taken * parabolas.newton_step, self._extent)
        return LogisticPicture(
            self._extent,
            problem.points.names,
            problem.points.classes,
            self._dots,
            image.reshape(GRID_SIDE, GRID_SIDE, 4),
            informative,
            tuple(_boundary(problem, w, self._extent) for w in weights),
            newton,
            parabolas,
            taken,
            _pulls(problem, weights[0]) if state.phase == "gradient" else None,
            state.natural.accuracy,
            history.rows[np.isfinite(history["natural"])].T,
        )

    def _along_the_step(self, w: Floats) -> Parabolas:
        model, zoom = self.demo.data.model, self.demo.settings.zoom_of(PARABOLA)
        here = model.at(w)
        d, bend = here.natural, -model.hessian(w)
        slope = float(here.gradient @ d)
        depth = max(slope / 2, 1e-15)
        whole = Extent(0, 2.2, -2 * depth, 0.4 * depth)
        rates = np.linspace(*whole.zoomed(zoom)[:2], 45)
        few = rates[:: 1 if len(model.y) < 10_000 else 4]
        costs = model.costs_along(w, d, np.append(few, 0))
        cost = np.stack([few, costs[:-1] - costs[-1]])
        fisher, newton = (
            np.stack([rates, (d @ matrix @ d) * rates**2 / 2 - slope * rates])
            for matrix in (here.fisher, bend)
        )
        step = None if is_singular(here.fisher) else natural_gradient(bend, here.gradient)
        return Parabolas(whole.zoomed(zoom, [cost, fisher]), cost, fisher, newton, step)


def _pulls(problem: TwoClasses, w: Floats) -> Floats | None:
    model = problem.model
    if len(model.y) > MOST_RINGS:
        return None
    errors = abs(model.y - sigmoid(w @ model.x))
    return np.vstack([problem.points.xy, errors])[:, errors > 0.1]


def _boundary(problem: TwoClasses, w: Floats, extent: Extent) -> Floats | None:
    """Where the line h = ½ crosses the picture's edges, if it does."""
    left, right, bottom, top = extent
    corners = np.array([[left, right, right, left, left], [bottom, bottom, top, top, bottom]])
    z = w @ problem.model.features(corners)
    (sides,) = np.nonzero((z[:-1] >= 0) != (z[1:] >= 0))
    if len(sides) != 2:
        return None
    ends = corners[:, sides] + np.diff(corners)[:, sides] * (z[sides] / -np.diff(z)[sides])
    return np.asarray(ends[:, np.argsort(ends[1])])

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
from ..maths.logistic import sigmoid

MOST_RINGS = 400


@dataclass(frozen=True, eq=False)
class LogisticPicture:
    extent: Extent
    names: tuple[str, str]
    classes: tuple[str, ...]
    dots: Dots
    image: Bytes
    informative: bool  # the image is h(1 − h), each place's weight in I(θ), and not h
    boundaries: tuple[Floats | None, ...]  # the natural and the plain one
    pulls: Floats | None  # x, y and |y − h| of the points that pull noticeably on θ
    accuracy: float
    costs: Floats  # the iteration, the natural cost and the plain cost


class LogisticPictures(Pictures[LogisticDemo, LogisticState]):
    def picture(self, state: LogisticState, history: History) -> LogisticPicture:
        problem, weights = self.demo.data, (state.natural.weights, state.plain.weights)
        h, informative = sigmoid(weights[0] @ problem.grid), state.phase in ("fisher", "hessian")
        image = np.empty((GRID_SIDE * GRID_SIDE, 4), np.uint8)
        if informative:
            image[:, :3], image[:, 3] = rgb_of(FISHER), 440 * h * (1 - h)
        else:
            image[:, :3], image[:, 3] = CLASS_RGB.take(h >= 0.5, axis=0), 170 * abs(h - 0.5)
        return LogisticPicture(
            problem.extent,
            problem.points.names,
            problem.points.classes,
            problem.dots,
            image.reshape(GRID_SIDE, GRID_SIDE, 4),
            informative,
            tuple(_boundary(problem, w) for w in weights),
            _pulls(problem, weights[0]) if state.phase == "gradient" else None,
            state.natural.accuracy,
            history.rows[np.isfinite(history["natural"])].T,
        )


def _pulls(problem: TwoClasses, w: Floats) -> Floats | None:
    model = problem.model
    if len(model.y) > MOST_RINGS:
        return None
    errors = abs(model.y - sigmoid(w @ model.x))
    return np.vstack([problem.points.xy, errors])[:, errors > 0.1]


def _boundary(problem: TwoClasses, w: Floats) -> Floats | None:
    """Where the line h = ½ crosses the picture's edges, if it does."""
    left, right, bottom, top = problem.extent
    corners = np.array([[left, right, right, left, left], [bottom, bottom, top, top, bottom]])
    z = w @ problem.model.features(corners)
    (sides,) = np.nonzero((z[:-1] >= 0) != (z[1:] >= 0))
    if len(sides) != 2:
        return None
    ends = corners[:, sides] + np.diff(corners)[:, sides] * (z[sides] / -np.diff(z)[sides])
    return np.asarray(ends[:, np.argsort(ends[1])])

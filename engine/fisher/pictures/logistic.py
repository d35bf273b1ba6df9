"""What the panels of logistic regression draw."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...core.history import History
from ...plots.colours import CLASS_RGB, rgb_of
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..colours import FISHER
from ..logistic import sigmoid
from .newton_data import SIDE, Problem

MOST_RINGS = 400


@dataclass(frozen=True, eq=False)
class NewtonPicture:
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


def picture_of(
    problem: Problem,
    weights: tuple[Floats, Floats],
    phase: str,
    accuracy: float,
    history: History,
) -> NewtonPicture:
    h, informative = sigmoid(weights[0] @ problem.grid), phase in ("fisher", "hessian")
    image = np.empty((SIDE * SIDE, 4), np.uint8)
    if informative:
        image[:, :3], image[:, 3] = rgb_of(FISHER), 440 * h * (1 - h)
    else:
        image[:, :3], image[:, 3] = CLASS_RGB.take(h >= 0.5, axis=0), 170 * abs(h - 0.5)
    return NewtonPicture(
        problem.extent,
        problem.points.names,
        problem.points.classes,
        problem.dots,
        image.reshape(SIDE, SIDE, 4),
        informative,
        tuple(_boundary(problem, w) for w in weights),
        _pulls(problem, weights[0]) if phase == "gradient" else None,
        accuracy,
        history.rows[np.isfinite(history["natural"])].T,
    )


def _pulls(problem: Problem, w: Floats) -> Floats | None:
    model = problem.model
    if len(model.y) > MOST_RINGS:
        return None
    errors = abs(model.y - sigmoid(w @ model.x))
    return np.vstack([problem.points.xy, errors])[:, errors > 0.1]


def _boundary(problem: Problem, w: Floats) -> Floats | None:
    """Where the line h = ½ crosses the picture's edges, if it does."""
    left, right, bottom, top = problem.extent
    corners = np.array([[left, right, right, left, left], [bottom, bottom, top, top, bottom]])
    z = w @ problem.model.features(corners)
    (sides,) = np.nonzero((z[:-1] >= 0) != (z[1:] >= 0))
    if len(sides) != 2:
        return None
    ends = corners[:, sides] + np.diff(corners)[:, sides] * (z[sides] / -np.diff(z)[sides])
    return np.asarray(ends[:, np.argsort(ends[1])])

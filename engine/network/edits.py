"""What dragging, painting and typing do to the weights and the data."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..core.settings import Changes
from ..errors import LecternError
from ..plots.controls import Edit
from .data.examples import Examples
from .maths.network import Network
from .notation import Kind, Notation, plain
from .settings import MOST_PAINTED, NetworkSettings
from .training import Training

PER_PIXEL = 1 / 40  # how fast a dragged weight changes


class Weight(NamedTuple):
    """An entry of a Θ, counted from 0. Column 0 is the bias."""

    matrix: int
    row: int
    column: int

    @property
    def edit(self) -> Edit:
        """The edit that sets this weight, once a new value is added to it."""
        return Edit("weight", tuple(self))

    def symbol(self, write: Notation, kind: Kind = "weights") -> str:
        """Such as Θ₁₂⁽¹⁾, in plain text. As on the slides, rows count from 1."""
        return plain(write.entry(self.matrix + 1, self.row + 1, self.column, kind))

    def name(self, write: Notation, kind: Kind = "weights") -> str:
        return ("" if self.column else "bias ") + self.symbol(write, kind)

    def value_in(self, thetas: list[Floats]) -> float:
        return float(thetas[self.matrix][self.row, self.column])


def nearest_point(examples: Examples, x: float, y: float) -> int:
    distances = _distances(examples.points.xy, x, y, examples.extent.width, examples.extent.height)
    return int(distances.argmin()) if distances.size else 0


def with_point(settings: NetworkSettings, x: float, y: float, label: float) -> Changes:
    if len(settings.painted) >= 3 * MOST_PAINTED:
        raise LecternError(f"At most {MOST_PAINTED:,} points can be painted. Erase some first.")
    return {"painted": (*settings.painted, x, y, label)}


def without_points(settings: NetworkSettings, unpainted: Examples, *ellipse: float) -> Changes:
    """The changes that erase the points within an ellipse, given as its centre and two radii."""
    painted = np.reshape(settings.painted, (-1, 3))
    under = unpainted.points.rows[_distances(unpainted.points.xy, *ellipse) <= 1]
    return {
        "painted": painted[_distances(painted.T, *ellipse) > 1].ravel().tolist(),
        "erased": sorted({*settings.erased, *under.tolist()}),
    }


def with_weight(network: Network, theta: Floats, *place_and_value: float) -> Floats:
    """θ with one entry set, given as its matrix, row and column from 0, and its value."""
    matrix, row, column = map(int, place_and_value[:3])
    theta = theta.copy()
    network.matrices(theta)[matrix][row, column] = place_and_value[3]
    return theta


def with_line(training: Training, theta: Floats, unit: float, *through: float) -> Floats:
    """θ with a unit's line laid through two points: on to their left, and as steep as before."""
    (x1, y1, x2, y2), theta = through, theta.copy()
    weights = training.network.matrices(theta)[0][int(unit)]
    laid = training.examples.inputs.weights(np.array([x1 * y2 - x2 * y1, y1 - y2, x2 - x1]))
    if length := np.hypot(*laid[1:]):
        weights[:3] = laid * (np.hypot(*weights[1:3]) or 1) / length
    return theta


def _distances(xy: Floats, *ellipse: float) -> Floats:
    """Each point's distance from an ellipse's centre, such that the ellipse itself is at 1."""
    x, y, across, up = ellipse
    distances: Floats = np.hypot((xy[0] - x) / across, (xy[1] - y) / up)
    return distances

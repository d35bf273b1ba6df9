"""The plane as the last hidden layer sees it: the points, a grid and the boundary, warped."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bytes, Floats, Ints
from ...core.history import History
from ...plots.extent import WHOLE, Extent
from ...plots.scatter import Dots, Scatter
from ...text.numbers import raised
from ..demos.training import TrainingState
from ..demos.warp import WarpDemo
from ..maths.activations import sigmoid
from ..maths.objective import predictions
from ..maths.projection import fitted, flat_view
from ..maths.propagation import Propagation
from .lines import zero_curves
from .plane import Plane, decision, plane_of
from .sandbox import SandboxPicture, SandboxPictures
from .view import View, class_dots

WARP = "warp"  # the plot's name
GRID_LINES, GRID_SAMPLES, MOST_POINTS, SIDE = 11, 41, 1500, 96


@dataclass(frozen=True, eq=False)
class Warp:
    extent: Extent
    names: tuple[str, str]
    has_units: bool  # its axes are the units' own values
    grid: Floats
    dots: Dots
    wrong: Floats
    shading: Bytes | None  # the output layer's decision, once the warp is complete
    boundary: list[Floats]


@dataclass(frozen=True, eq=False)
class WarpPicture(SandboxPicture):
    warp: Warp


class WarpPictures(SandboxPictures):
    demo: WarpDemo

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> WarpPicture:
        picture = super().picture(state, history)
        return WarpPicture(picture.plane, picture.diagram, self._warp(state.theta, picture.plane))

    def _warp(self, theta: Floats, plane: Plane) -> Warp:
        examples, share = self.demo.examples, self.demo.settings.warp
        on_grid, chosen = _in_a_row(grid_lines(examples.extent)), self._chosen
        xy, first_point = np.hstack([on_grid, examples.points.xy[:, chosen]]), on_grid.shape[1]
        a, z = self._last_layers(theta, xy)
        units = len(a) - 1
        view = np.eye(2, units + 1, 1) if units <= 2 else flat_view(a[1:], z, xy)
        hidden = view @ a
        frame = self._frame(hidden, units)

        def warped(xy: Floats, hidden: Floats) -> Floats:
            # The inputs are laid over the same frame, so that the warp needs no change of axes.
            flat = xy if units > 2 else _spread(_shares(xy, examples.extent), frame)
            return share * hidden + (1 - share) * flat

        def carried(xy: Floats) -> Floats:
            return warped(xy, view @ self._last_layers(theta, xy)[0])

        extent = frame.zoomed(self.demo.settings.zoom_of(WARP))
        places, labels = warped(xy, hidden), examples.points.labels[chosen]
        points = places[:, first_point:]
        wrong = Scatter(points[:, predictions(z[:, first_point:]) != labels], extent).xy
        grid = places[:, :first_point]
        if extent != frame:
            grid = carried(_in_a_row(grid_lines(examples.extent, 6 * GRID_SAMPLES)))
        grid = grid.reshape(2, 2, GRID_LINES, -1).transpose(1, 2, 0, 3)
        shading, boundary = _cut(hidden, z, extent) if share == 1 else (None, [])
        if shading is None:
            boundary = [carried(curve) for curve in self._whole_boundary(theta, plane)]
        names = self._names(units) if share == 1 else (f"{share:.0%} of the way", "")
        dots = class_dots(points, labels, extent)
        return Warp(extent, names, share == 1 and units <= 2, grid, dots, wrong, shading, boundary)

    @cached_property
    def _chosen(self) -> Ints:
        training = np.flatnonzero(~self.demo.examples.held_out)
        return training[:: len(training) // MOST_POINTS + 1]

    def _last_layers(self, theta: Floats, xy: Floats) -> tuple[Floats, Floats]:
        """The last hidden layer under its bias unit, and the outputs' z."""
        x = self.demo.examples.inputs.of(xy).T
        passed = Propagation(self.demo.network, x.shape[1]).forward(theta, x)
        a, z = passed.with_bias[passed.L - 1], passed.z[passed.L]
        return np.nan_to_num(a, posinf=0, neginf=0), np.nan_to_num(z, posinf=0, neginf=0)

    def _whole_boundary(self, theta: Floats, plane: Plane) -> list[Floats]:
        """Whatever the input's zoom, and with vertices close enough to bend."""
        if plane.extent != plane.whole or plane.enlarged:
            examples = self.demo.examples
            view = examples.keep("whole view", None, lambda: View(examples, WHOLE))
            plane = plane_of(examples, view, self.passes, theta)
        return [_subdivided(curve) for curve in plane.boundary]

    def _frame(self, hidden: Floats, units: int) -> Extent:
        """It holds the hidden layer's values, and seldom moves as they change."""
        whole, bounds = self.demo.examples.extent, self.demo.network.activations[-1].bounds
        if units > 2:
            reach = max(abs(_shares(hidden, whole) - 0.5).max(), 0.56)
            return Extent.around(_spread(0.5 + reach * np.array([[-1, 1]] * 2), whole), 0.02)
        if bounds:
            return Extent.around(np.array([bounds, bounds], float))
        step = 2 ** np.ceil(np.log2(np.ptp(hidden, axis=1).max() + 1e-9) - 2)
        low, high = np.floor(hidden.min(axis=1) / step), np.ceil(hidden.max(axis=1) / step)
        return Extent.around(step * np.stack([low, high], axis=1))

    def _names(self, units: int) -> tuple[str, str]:
        layer = f"⁽{raised(len(self.demo.network.sizes) - 1)}⁾"
        if units > 2:
            return f"a flat view of its {units} units", ""
        return f"a₁{layer}", f"a₂{layer}" if units == 2 else ""


def grid_lines(extent: Extent, samples: int = GRID_SAMPLES) -> Floats:
    """Straight lines across the plane: upright and level × lines × x and y × samples."""
    at, along = np.meshgrid(
        np.linspace(0, 1, GRID_LINES), np.linspace(0, 1, samples), indexing="ij"
    )
    return _spread(np.stack([np.stack([at, along], axis=1), np.stack([along, at], axis=1)]), extent)


def _in_a_row(lines: Floats) -> Floats:
    return lines.transpose(2, 0, 1, 3).reshape(2, -1)


def _cut(hidden: Floats, z: Floats, extent: Extent) -> tuple[Bytes | None, list[Floats]]:
    """The output's decision all over the view, if a place in the view tells it all it needs."""
    z = z - z[0] if len(z) > 1 else z
    places = np.vstack([np.ones(hidden.shape[1]), hidden]).T
    weights = fitted(places, z.T)
    if abs(places @ weights - z.T).max() > 1e-5 * abs(z).max():
        return None, []
    z = (weights[:1].T + weights[1:].T @ extent.grid(SIDE)).reshape(-1, SIDE, SIDE)
    shading, fields = decision(z, sigmoid(z))
    return shading, [curve for field in fields for curve in zero_curves(field, extent)]


def _subdivided(curve: Floats) -> Floats:
    vertices = np.arange(curve.shape[1])
    return np.stack(
        [np.interp(np.arange(0, vertices[-1] + 0.1, 0.25), vertices, each) for each in curve]
    )


def _shares(xy: Floats, extent: Extent) -> Floats:
    return (xy - [[extent.left], [extent.bottom]]) / [[extent.width], [extent.height]]


def _spread(shares: Floats, extent: Extent) -> Floats:
    return shares * [[extent.width], [extent.height]] + [[extent.left], [extent.bottom]]

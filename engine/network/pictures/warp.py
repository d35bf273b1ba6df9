"""The plane as the last hidden layer sees it: the points and a grid, after the network's warp."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...core.history import History
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ...text.numbers import raised
from ..data.examples import Examples
from ..demos.training import TrainingState
from ..demos.warp import WarpDemo
from ..maths.network import Network
from ..maths.propagation import Propagation, Propagations
from .lines import zero_curves
from .plane import decision
from .sandbox import SandboxPicture, SandboxPictures
from .view import class_dots

GRID_LINES, GRID_SAMPLES, MOST_POINTS, SIDE = 13, 44, 1500, 96


@dataclass(frozen=True, eq=False)
class Warp:
    extent: Extent
    names: tuple[str, str]
    grid: Floats  # lines × 2 × samples
    dots: Dots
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
        warp = warp_of(self.demo.examples, self.passes, state.theta, self.demo.settings.warp)
        return WarpPicture(picture.plane, picture.diagram, warp)


def grid_lines(extent: Extent) -> Floats:
    """Straight lines across the plane, upright and level: lines × 2 × samples."""
    at, along = np.meshgrid(
        np.linspace(0, 1, GRID_LINES), np.linspace(0, 1, GRID_SAMPLES), indexing="ij"
    )
    unit = np.concatenate([np.stack([at, along], axis=1), np.stack([along, at], axis=1)])
    return _spread(unit, extent)


def warp_of(examples: Examples, passes: Propagations, theta: Floats, share: float) -> Warp:
    """`share` runs from 0, the input plane, to 1, the hidden layer."""
    network = passes.network
    lines = grid_lines(examples.extent)
    inputs, labels = examples.keep("warped", None, lambda: examples.sample(MOST_POINTS))
    x = np.vstack([examples.inputs.of(np.hstack(list(lines))), inputs]).T
    a = passes[x.shape[1]].forward(theta, x.astype(passes.dtype)).a[len(network.sizes) - 1]
    a = np.nan_to_num(a.astype(float), posinf=0, neginf=0)

    axes, names = _axes(network, theta)
    hidden = axes @ a
    extent = Extent.around(_room(hidden, axes, network.activations[-1].bounds), 0.06)
    # The inputs are laid over the same frame, so that the warp needs no change of axes.
    flat = x[1:3] - x[1:3].min(axis=1, keepdims=True)
    flat /= flat.max(axis=1, keepdims=True) + 1e-300
    xy = share * hidden + (1 - share) * _spread(0.05 + 0.9 * flat, extent)

    on_grid = lines.shape[0] * GRID_SAMPLES
    grid = xy[:, :on_grid].reshape(2, -1, GRID_SAMPLES).swapaxes(0, 1)
    dots = class_dots(xy[:, on_grid:], labels, extent)
    # Two axes tell the output all it needs only if they span its weights.
    if share < 1 or (len(a) > 2 and network.sizes[-1] > 2):
        return Warp(extent, names if share == 1 else ("", ""), grid, dots, None, [])
    last = Network(network.sizes[-2:], (), network.loss)
    places = np.vstack([np.ones(SIDE * SIDE), axes.T @ extent.grid(SIDE)])
    output = Propagation(last, SIDE * SIDE).forward(theta[network.offsets[-2] :], places)
    shading, fields = decision(*(each.reshape(-1, SIDE, SIDE) for each in (output.z[2], output.h)))
    boundary = [curve for field in fields for curve in zero_curves(field, extent)]
    return Warp(extent, names, grid, dots, shading, boundary)


def _spread(fractions: Floats, extent: Extent) -> Floats:
    corner, size = np.array([[extent.left, extent.bottom], [extent.width, extent.height]])
    spread: Floats = corner[:, None] + fractions * size[:, None]
    return spread


def _room(hidden: Floats, axes: Floats, bounds: tuple[float, float] | None) -> Floats:
    """Two corners that hold the hidden layer's values, and seldom move as it learns."""
    if bounds:
        centre = axes.sum(axis=1, keepdims=True) * sum(bounds) / 2
        reach = (bounds[1] - bounds[0]) / 2 * (1 if axes.shape[1] <= 2 else axes.shape[1] ** 0.5)
        return np.hstack([centre - reach, centre + reach])
    step = 2 ** np.ceil(np.log2(np.ptp(hidden, axis=1).max() + 1e-9) - 2)
    low, high = np.floor(hidden.min(axis=1) / step), np.ceil(hidden.max(axis=1) / step)
    return np.stack([step * low, step * high], axis=1)


def _axes(network: Network, theta: Floats) -> tuple[Floats, tuple[str, str]]:
    """Two directions in the hidden layer: its own units, or those to which the output listens."""
    units, layer = network.sizes[-2], f"⁽{raised(len(network.sizes) - 1)}⁾"
    if units <= 2:
        return np.eye(2, units), (f"a₁{layer}", f"a₂{layer}" if units == 2 else "")
    weights = network.matrices(theta)[-1][:, 1:]
    leads = weights if len(weights) == 1 else weights[1:] - weights[0]
    directions, triangle = np.linalg.qr(np.vstack([leads, np.eye(units)])[:2].T)
    signs = np.where(triangle.diagonal() < 0, -1, 1)  # so that the picture never flips over
    return (directions * signs).T, ("along the output's weights", "across the weights")

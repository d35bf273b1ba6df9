"""The plane of the data: the probability map, the boundary, the units' lines and the points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..data.examples import Examples
from ..data.inputs import Inputs
from ..maths.activations import ACTIVATIONS
from ..maths.network import Network
from ..maths.objective import predictions
from ..maths.propagation import Propagations
from .diagram import unit_maps
from .lines import UnitLine, chord, zero_curves
from .shading import BEHIND_POINTS, UNIT_COLOURS, signed, tinted
from .view import View

MOST_RINGED = 50  # more rings would bury the picture


@dataclass(frozen=True, eq=False)
class Plane:
    extent: Extent
    whole: Extent  # before any zoom
    to_scale: bool
    names: tuple[str, str]
    classes: tuple[str, ...]
    training: Dots
    test: Dots
    shading: Bytes
    boundary: list[Floats]
    enlarged: tuple[int, ...] = ()  # the layer and unit whose map the shading is, if any
    switches: tuple[UnitLine, ...] = ()
    tips: tuple[UnitLine, ...] = ()
    wrong: Floats | None = None  # the points that get a ring
    circled: Floats | None = None
    former: Sequence[Floats] = ()  # the boundary before an update


def plane_of(
    examples: Examples, view: View, passes: Propagations, theta: Floats, unit: tuple[int, ...] = ()
) -> Plane:
    """The output's map and boundary, or those of one unit, given as its layer and number."""
    network, side = passes.network, _side(passes.network)
    exists = len(unit) == 2 and unit[0] < len(network.sizes) and unit[1] < network.sizes[unit[0]]
    layer = unit[0] if exists else len(network.sizes) - 1
    rows = slice(unit[1], unit[1] + 1) if exists else slice(None)
    x = view.grid(side, passes.dtype)
    if layer == 0:
        z = a = x[1:][rows]
    else:
        z, a = np.empty((2, 1 if exists else network.sizes[-1], side * side), passes.dtype)
        for part, passed in passes.sweep(theta, x):
            z[:, part], a[:, part] = passed.z[layer + 1][rows], passed.a[layer + 1][rows]
    z, a = z.reshape(-1, side, side), a.reshape(-1, side, side)

    if exists:
        shading, fields = unit_maps(network, layer, a, unit[1], BEHIND_POINTS)[0], z
    else:
        shading, fields = decision(z, a)
    points = examples.points
    return Plane(
        view.extent,
        examples.extent,
        examples.to_scale,
        points.names,
        points.classes,
        view.training,
        view.test,
        shading,
        [curve for field in fields for curve in zero_curves(field, view.extent)],
        unit if exists else (),
        wrong=None if exists else wrong_points(view, passes, theta),
    )


def wrong_points(view: View, passes: Propagations, theta: Floats) -> Floats | None:
    """Those in view that the network gets wrong, unless they or the points are too many to ring."""
    if view.ringable is None:
        return None
    xy, x, labels = view.ringable
    wrong = np.zeros(len(labels), bool)
    for part, passed in passes.sweep(theta, x.astype(passes.dtype)):
        wrong[part] = predictions(passed.z[passed.L]) != labels[part]
    return xy[:, wrong] if wrong.sum() <= MOST_RINGED else None


def decision(z: Floats, h: Floats) -> tuple[Bytes, Floats]:
    """The map of the outputs, and fields whose zeros are the boundary."""
    if len(z) == 1:
        return signed(2 * h[0] - 1, BEHIND_POINTS), z
    first, second, winner = z[0], np.full_like(z[0], -np.inf), np.zeros(z[0].shape, np.uint8)
    for k in range(1, len(z)):
        winner[z[k] > first] = k
        first, second = np.maximum(first, z[k]), np.maximum(second, np.minimum(first, z[k]))
    leads = np.stack([z[k] - np.where(winner == k, second, first) for k in range(len(z) - 1)])
    return tinted(winner, np.tanh((first - second) / 2), BEHIND_POINTS), leads


def tipping_levels(network: Network, theta: Floats) -> list[float | None]:
    """The z at which each hidden unit would bring the output to z = 0 if all the others gave 0."""
    if len(network.sizes) != 3 or network.sizes[-1] != 1:
        return []
    bias, *weights = network.matrices(theta)[1][0].tolist()
    inverse = network.activations[0].inverse
    return [inverse(-bias / weight) if weight else None for weight in weights]


def unit_lines(
    network: Network, theta: Floats, inputs: Inputs, extent: Extent, levels: Sequence[float | None]
) -> tuple[UnitLine, ...]:
    """Where each unit of the first hidden layer has z at its level."""
    if inputs.features or len(network.sizes) < 3 or network.sizes[1] > len(UNIT_COLOURS):
        return ()
    chords = (
        None if level is None else chord(inputs.line(weights) - [level, 0, 0], extent)
        for weights, level in zip(network.matrices(theta)[0], levels, strict=False)
    )
    return tuple(UnitLine(unit, ends) for unit, ends in enumerate(chords) if ends is not None)


def _side(network: Network) -> int:
    """Contours interpolate within a cell, which is exact enough unless the field jumps."""
    jumps = ACTIVATIONS["step"] in network.activations
    if network.parameters < 100 and network.sizes[-1] < 3:
        return 320 if jumps else 160
    return 256 if jumps and network.parameters < 500 else 144

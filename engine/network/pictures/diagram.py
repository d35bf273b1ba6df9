"""The network itself: its weights, each unit's map, and the part that a step lights up."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Bytes, Floats
from ..data.examples import Examples
from ..maths.activations import ACTIVATIONS
from ..maths.network import Network
from ..maths.propagation import Propagations
from .focus import Focus
from .shading import signed, tinted
from .view import View

MOST_WITNESSES = 4000  # the training points on which a unit is judged dead


@dataclass(frozen=True, eq=False)
class Diagram:
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]  # the classes, or nothing if there is one output
    thetas: list[Floats]
    maps: list[Bytes]  # for every layer, units × side × side × RGBA
    dead: list[Bools]  # for every hidden layer
    focus: Focus | None = None


def diagram_of(examples: Examples, view: View, passes: Propagations, theta: Floats) -> Diagram:
    network = passes.network
    side = 64 if max(network.sizes) <= 4 else 36 if max(network.sizes) <= 8 else 24
    x = view.grid(side, passes.dtype)

    def maps(layer: int, a: Floats) -> Bytes:
        return unit_maps(network, layer, a.reshape(-1, side, side))

    inputs = examples.keep("input maps", (view, side), lambda: maps(0, x[1:]))
    activations = passes[side * side].forward(theta, x).a[2:]
    return Diagram(
        examples.inputs.names,
        examples.points.classes if network.sizes[-1] > 1 else (),
        network.matrices(theta),
        [inputs, *(maps(layer, a) for layer, a in enumerate(activations, 1))],
        dead_units(examples, passes, theta),
    )


def unit_maps(
    network: Network, layer: int, a: Floats, first: int = 0, opacity: float = 0.9
) -> Bytes:
    """RGBA for some units of a layer, from unit `first` on. Unbounded ones are scaled to fit."""
    if layer == len(network.sizes) - 1:
        if network.sizes[-1] == 1:
            return signed(2 * a - 1, opacity)
        return tinted(first + np.arange(len(a))[:, None, None], a, opacity)
    if layer and network.activations[layer - 1].bounds:
        return signed(a, opacity)
    return signed(a / (np.abs(a).max(axis=(1, 2), keepdims=True) + 1e-30), opacity)


def dead_units(examples: Examples, passes: Propagations, theta: Floats) -> list[Bools]:
    """The ReLU units that are off at every training point, and so get no gradient."""
    network = passes.network
    x = examples.keep("witnesses", None, lambda: examples.sample(MOST_WITNESSES)[0].T)
    mortal = x.size > 0 and ACTIVATIONS["relu"] in network.activations
    dead = [np.full(units, mortal) for units in network.sizes[1:-1]]
    if mortal:
        for _, propagation in passes.sweep(theta, x.astype(passes.dtype, copy=False)):
            for layer, flags in enumerate(dead, 2):
                flags &= propagation.z[layer].max(axis=1) <= 0
    return dead

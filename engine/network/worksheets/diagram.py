"""A tiny network on paper."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from ...arrays import Floats
from ...plots.figure import Axis, Figure, Label, Node, Shape, Stroke
from ..maths.network import Network

ALONG = 0.3  # how far along its edge a weight is written, which is short of any crossing


def diagram(network: Network, theta: Floats | None = None, marked: int | None = None) -> Figure:
    """With the weights, if given, and the `marked` one of the unrolled θ dashed."""
    layers = [_units(network.sizes, layer) for layer in range(len(network.sizes))]
    dashed = None if marked is None else network.locate(marked)
    edges: list[Shape] = []
    weights: list[Shape] = []
    for matrix, (before, after) in enumerate(pairwise(layers)):
        units = after[-network.sizes[matrix + 1] :]
        for (i, to), (j, start) in product(enumerate(units), enumerate(before)):
            edges.append(Stroke([start.x, to.x], [start.y, to.y], (matrix, i, j) == dashed))
            if theta is not None:
                along = ALONG if len(units) > 1 else 0.45
                x, y = start.x + along * (to.x - start.x), start.y + along * (to.y - start.y)
                # Signed, or the edge before it could be read as a minus.
                weights.append(Label(x, y, f"{network.matrices(theta)[matrix][i, j]:+g}"))
    shapes = [*edges, *weights, *(unit for layer in layers for unit in layer)]
    legend = "" if marked is None else "Dashed: the weight that is checked."
    length = len(layers) - 1
    return Figure(Axis(-0.07 * length, 1.07 * length), Axis(-1.25, 1.2), shapes, legend)


def _units(sizes: Sequence[int], layer: int) -> list[Node]:
    last, numbers = layer == len(sizes) - 1, range(1, sizes[layer] + 1)
    names = [f"x_{j}" if layer == 0 else f"a^{{({layer + 1})}}_{j}" for j in numbers]
    names = ["+1", *names] if not last else [f"h_{j}" for j in numbers] if names[1:] else ["h"]
    reach = (len(names) - 1) / max(*sizes[:-1], sizes[-1] - 1)
    heights = np.linspace(reach, -reach, len(names))
    return [Node(layer, y, name) for y, name in zip(heights, names, strict=True)]

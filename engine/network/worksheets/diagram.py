"""A tiny network on paper."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from ...arrays import Floats
from ...plots.figure import Figure, Scale
from ..maths.network import Network
from ..notation import Notation

ALONG = 0.3  # how far along its edge a weight is written, which is short of any crossing


def diagram(
    write: Notation, network: Network, theta: Floats | None = None, marked: int | None = None
) -> Figure:
    """The network, with its weights if they are given, and the `marked` entry of θ dashed."""
    layers = [_units(write, network.sizes, layer) for layer in range(len(network.sizes))]
    dashed = None if marked is None else network.locate(marked)
    legend = "" if marked is None else "Dashed: the weight that is checked."
    length = len(layers) - 1
    figure = Figure(Scale(-0.07 * length, 1.07 * length), Scale(-1.25, 1.2), legend)
    weights = []
    for matrix, (before, after) in enumerate(pairwise(layers)):
        units = after[-network.sizes[matrix + 1] :]
        for (i, (end, _)), (j, (start, _)) in product(enumerate(units), enumerate(before)):
            figure.stroke([matrix, matrix + 1], [start, end], (matrix, i, j) == dashed)
            if theta is not None:
                along = ALONG if len(units) > 1 else 0.45
                signed = f"{network.matrices(theta)[matrix][i, j]:+g}"  # or an edge reads as minus
                weights.append((matrix + along, start + along * (end - start), signed))
    for weight in weights:
        figure.tag(*weight)
    for layer, units in enumerate(layers):
        for height, name in units:
            figure.node(layer, height, name)
    return figure


def _units(write: Notation, sizes: Sequence[int], layer: int) -> list[tuple[float, str]]:
    """The height and the name of each unit of a layer, from the top."""
    last, numbers = layer == len(sizes) - 1, range(1, sizes[layer] + 1)
    if last:
        names = [f"h_{j}" for j in numbers] if len(numbers) > 1 else ["h"]
    else:
        names = [write.bias_node, *(write.a(layer + 1, j) if layer else f"x_{j}" for j in numbers)]
    reach = (len(names) - 1) / max(*sizes[:-1], sizes[-1] - 1)
    heights = np.linspace(reach, -reach, len(names))
    return list(zip(heights.tolist(), names, strict=True))

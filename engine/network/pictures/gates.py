"""What the gates' panels draw: the units, their truth table, and their lines on the plane."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.gates import GATES, GatesDemo
from ..demos.training import WeightsState
from ..maths.activations import sigmoid
from ..maths.gates import NAMES, bits
from ..maths.propagation import Propagation
from .shading import signed

PLANE, SIGMOID = "gate plane", "gate sigmoid"
SQUARE = Extent(-0.4, 1.4, -0.4, 1.4)
SIDE = 64


@dataclass(frozen=True, eq=False)
class GatesPicture:
    thetas: list[Floats]
    a: list[Floats]  # for each layer from x on: its units × the table's rows
    z: Floats  # likewise, of the last layer
    gates: list[list[str]]  # what each unit computes, for each layer after x
    goal: str
    row: int
    plane: Extent
    shading: Bytes | None  # None with one input
    lines: list[Floats]  # z = 0 for each first-layer unit: x and y of its ends, if it has any
    graph: Extent
    sigmoid: Floats


class GatesPictures(Pictures[GatesDemo, WeightsState]):
    def picture(self, state: WeightsState, history: History) -> GatesPicture:
        demo, passed = self.demo, self.demo.passed(state)
        layers, z = range(2, passed.L + 1), passed.z[passed.L]
        plane, shading, lines = SQUARE.zoomed(demo.settings.zoom_of(PLANE)), None, []
        if (network := demo.network(state)).sizes[0] == 2:
            grid = np.vstack([np.ones(SIDE * SIDE), plane.grid(SIDE)])
            h = Propagation(network, SIDE * SIDE).forward(state.theta, grid).h.max(axis=0)
            shading = signed((2 * h - 1).reshape(SIDE, SIDE), 0.22)
            lines = [_line(weights, plane) for weights in passed.Theta[1]]
        reach = max(6.0, 1.25 * float(abs(z).max()))
        whole, zoom = Extent(-reach, reach, -0.1, 1.1), demo.settings.zoom_of(SIGMOID)
        across = np.linspace(*whole.zoomed(zoom)[:2], 240)
        curve = np.array([across, sigmoid(across)])
        return GatesPicture(
            passed.Theta[1:],
            [passed.with_bias[1][1:], *(passed.a[layer] for layer in layers)],
            z,
            [[NAMES[bits(each)] for each in passed.z[layer]] for layer in layers],
            GATES[state.phase].goal,
            demo.row(state),
            plane,
            shading,
            lines,
            whole.zoomed(zoom, [curve]),
            curve,
        )


def _line(weights: Floats, view: Extent) -> Floats:
    bias, w1, w2 = weights
    if abs(w2) >= abs(w1) and w2:
        x = np.array(view[:2])
        return np.array([x, -(bias + w1 * x) / w2])
    y = np.array(view[2:])
    return np.array([-(bias + w2 * y) / w1, y]) if w1 else np.empty((2, 0))

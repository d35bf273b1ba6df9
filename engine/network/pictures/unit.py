"""One logistic unit: its sigmoid, and only as much of the rest as has been met."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...plots.extent import Extent
from ...plots.scatter import Dots
from ..demos.training import TrainingState
from ..demos.unit import PIECES, UnitDemo
from ..maths.activations import sigmoid
from ..maths.propagation import Propagation
from .focus import Focus
from .sandbox import SandboxPicture, SandboxPictures
from .view import class_dots

SIGMOID = "sigmoid"  # the plot's name
REACH = 8.0  # the sigmoid is drawn for z within ± this, or further if a point lies further


@dataclass(frozen=True, eq=False)
class UnitPicture(SandboxPicture):
    sigmoid: Floats  # 2 × n
    on_curve: Dots  # every point, at its z and g(z)
    circled: tuple[float, float]
    pieces: int  # how many have been met


class UnitPictures(SandboxPictures):
    demo: UnitDemo
    always_circles = True

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> UnitPicture:
        demo, picture = self.demo, super().picture(state, history)
        pieces = PIECES.index(state.phase) + 1 if state.phase in PIECES else len(PIECES)
        plane, diagram, z, h = picture.plane, picture.diagram, 0.0, 0.5
        if demo.training.m:
            x, z, h = demo.circled(state)
            layer, edges = {1: 0, 4: 1}.get(pieces), 0 if pieces > 1 else None
            values = [x[1:], np.array([h])] if pieces > 3 else [x[1:]]
            focus = Focus(values, {}, None, layer, edges, int(pieces == 3))
            diagram = replace(diagram, focus=diagram.focus or focus)
        if pieces < len(PIECES):
            plane = replace(plane, shading=np.zeros((1, 1, 4), np.uint8), boundary=[], wrong=None)

        inputs, labels = demo.examples.keep("on curve", None, lambda: demo.examples.sample(400))
        passed = Propagation(demo.network, len(labels)).forward(state.theta, inputs.T)
        reach = max(REACH, 2 ** float(np.ceil(np.log2(np.abs(passed.z[2]).max(initial=1)))))
        extent, zs = Extent(-reach, reach, -0.1, 1.1), reach * np.linspace(-1, 1, 81) ** 3
        if (zoom := demo.settings.zoom_of(SIGMOID))[2] > 1:
            zs = np.linspace(*extent.zoomed(zoom)[:2], 161)
            extent = extent.zoomed(zoom, [(zs, sigmoid(zs))])
        dots = class_dots(np.vstack([passed.z[2], passed.h]), labels, extent)
        return UnitPicture(plane, diagram, np.stack([zs, sigmoid(zs)]), dots, (z, h), pieces)

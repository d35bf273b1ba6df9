"""The network itself: its weights, each unit's map, and the part that a step lights up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Bytes, Floats
from ...core.slide import Slide
from ...plots.extent import Extent
from ...plots.plot import Plot
from ...plots.shapes import Chart, Sides
from ...text.numbers import count
from ..data.examples import Examples
from ..maths.activations import ACTIVATIONS
from ..maths.network import Network
from ..maths.propagation import Propagations
from ..notation import THETA, Notation
from .focus import Focus
from .shading import UNIT_COLOURS, signed, tinted
from .view import View

MOST_WITNESSES = 4000  # the training points on which a unit is judged dead
DIAGRAM_HINT = "Hover over a unit to see it large. Click an edge, or drag it up and down."


@dataclass(frozen=True, eq=False)
class Diagram:
    """A custom picture, since it is laid out by the size of its panel and of its words."""

    thetas: list[Floats]
    focus: Focus | None = None  # with one, the units are discs with numbers; without, maps
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()  # the classes, or nothing if there is one output
    maps: Sequence[Bytes] = ()  # for every layer, units × side × side × RGBA
    dead: Sequence[Bools] = ()  # for every hidden layer
    enlarged: tuple[int, ...] = ()  # the layer and unit that the plane shows
    tinted: bool = False  # the first hidden units wear the colours of their lines
    editable: bool = False
    beside: Chart | None = None  # drawn to its left
    symbols: Notation = THETA
    units: str = ""  # their activations, in words

    def note(self, compared: bool) -> str:
        """How to read it at this step."""
        if self.focus and self.focus.numbers is not None:
            return "lit edges: for the whole batch"
        if self.focus and self.focus.errors:
            return "for the circled point; purple is δ, as thick as it is large"
        if self.focus:
            return "for the circled point" if self.focus.values else ""
        if dead := sum(int(layer.sum()) for layer in self.dead):
            return f"× {count(dead, 'dead unit')}"
        if max(map(len, self.maps)) > 12:
            return "double-click here to enlarge"
        return "" if compared else "orange +, blue −"

    def draw(self, slide: Slide) -> None:
        """In a panel of its own."""
        title = "Network, right run" if slide.other else f"Network: {self.units}"
        note = self.note(bool(slide.other))
        slide.panel(title, "diagram", note=note, hint=DIAGRAM_HINT, share=2).custom(self)

    def draw_first_layer(self, around: Plot, area: Sides, margin: Sides, rows: int = 1) -> None:
        """Only the first hidden units' maps, each in its colour, in part of another plot."""
        maps = self.maps[1][: len(UNIT_COLOURS)]
        plot = around.inset(
            (-0.09, math.ceil(len(maps) / rows) - 0.09),
            (rows - 0.14, -0.04),
            style="diagram",
            aspect="equal",
            area=area,
            margin=margin,
        )
        for unit, (pixels, colour) in enumerate(zip(maps, UNIT_COLOURS, strict=False)):
            x, y = divmod(unit, rows)
            plot.box((x, x + 0.82), (y, y + 0.82), "card", colour, width=4, radius=5, pad=(2,) * 4)
            plot.image(pixels, Extent(x, x + 0.82, y + 0.82, y))
            if self.dead and self.dead[0][unit]:
                cross = np.array([[[0.2, 0.2], [0.62, 0.62]], [[0.2, 0.62], [0.62, 0.2]]])
                plot.lines(np.add(cross, (x, y)), "bad", 5)


def diagram_of(examples: Examples, view: View, passes: Propagations, theta: Floats) -> Diagram:
    """With every unit's map of the part of the plane that is in view."""
    network = passes.network
    side = 64 if max(network.sizes) <= 4 else 36 if max(network.sizes) <= 8 else 24
    x = view.grid(side, passes.dtype)

    def maps(layer: int, a: Floats) -> Bytes:
        return unit_maps(network, layer, a.reshape(-1, side, side))

    inputs = examples.keep("input maps", (view, side), lambda: maps(0, x[1:]))
    activations = passes[side * side].forward(theta, x).a[2:]
    return Diagram(
        network.matrices(theta),
        None,
        examples.inputs.names,
        examples.points.classes if network.sizes[-1] > 1 else (),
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

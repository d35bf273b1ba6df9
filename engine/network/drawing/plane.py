"""The plane of the data: the probability map, the boundary, the units' lines and the points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from ...arrays import Bytes, Floats
from ...core.slide import Slide
from ...plots.colours import CLASS_COLOURS
from ...plots.controls import Edit
from ...plots.extent import DATA, Extent
from ...plots.plot import Options, Plot
from ...plots.shapes import Key
from ..data.examples import Examples
from ..data.inputs import Inputs
from ..maths.activations import ACTIVATIONS
from ..maths.network import Network
from ..maths.objective import predictions
from ..maths.propagation import Propagations
from ..notation import THETA, Notation, plain
from .diagram import unit_maps
from .lines import UnitLine, chord, zero_curves
from .shading import BEHIND_POINTS, UNIT_COLOURS, signed, tinted
from .view import WIDTH_IN_DOTS, View, dot_size, draw_rings

MOST_RINGED = 50  # more rings would bury the picture
WRONG = Key("wrong", "", 0, ring=True)
PICKING_HINT = "Click any point to follow it through the network."


@dataclass(frozen=True, eq=False)
class Plane:
    """What a network makes of the part of the plane that is in view."""

    examples: Examples
    view: View
    title: str
    shading: Bytes | None
    boundary: list[Floats]
    enlarged: tuple[int, ...] = ()  # the layer and unit whose map the shading is, if any
    switches: tuple[UnitLine, ...] = ()
    tips: tuple[UnitLine, ...] = ()
    wrong: Floats | None = None  # the points that get a ring
    circled: Floats | None = None
    former: Sequence[Floats] = ()  # the boundary before an update

    @property
    def legend(self) -> list[Key]:
        keys = class_keys(self.examples.points.classes)
        return keys if self.wrong is None or len(keys) > 6 else [*keys, WRONG]

    def without_network(self) -> "Plane":
        """The points alone."""
        return replace(self, shading=None, boundary=[], wrong=None)

    def axes(self, plot: Callable[..., Plot], **options: Unpack[Options]) -> Plot:
        """Empty axes to draw it on. Give a panel's `plot` or a plot's `inset`."""
        whole, (xlabel, ylabel) = self.examples.extent, self.examples.points.names
        if self.examples.to_scale:
            # Where ticks would cost a made-up shape a quarter of its size, it does without.
            options |= {"aspect": "square", "bare_below": 520}
        options |= {"zoom": DATA, "glides": False, "full_size": (WIDTH_IN_DOTS * self._dot, 0)}
        return plot(whole[:2], whole[2:], xlabel=xlabel, ylabel=ylabel, **options)

    def draw(self, slide: Slide, name: str = "plane", hint: str = "") -> None:
        """In a panel of its own."""
        self.draw_on(self.axes(slide.panel(self.title, name, note=self.legend, hint=hint).plot))

    def draw_on(self, plot: Plot) -> None:
        if self.shading is not None:
            plot.image(self.shading, fades=True)
        if self.wrong is not None:
            draw_rings(plot, self.wrong, self._dot)
        for lines, width, dashed in ((self.switches, 4.5, True), (self.tips, 3.5, False)):
            for unit, (x, y) in lines:
                plot.line(x, y, UNIT_COLOURS[unit], width, dashed=dashed, key=f"{unit} {dashed}")
        if self.former:
            plot.lines((curve.T for curve in self.former), "muted", 4, dashed=True)
        plot.lines((curve.T for curve in self.boundary), "ink", 4.5)
        if len(self.view.test.colours):
            plot.cloud(self.view.test, 0.8 * self._dot, look="hollow")
        plot.cloud(self.view.training, self._dot, look="on map")
        if self.circled is not None:
            _draw_sight(plot, self.circled, self._dot + 22)
            plot.pad(Edit("pick"))

    @property
    def _dot(self) -> int:
        return dot_size(len(self.view.training.colours) + len(self.view.test.colours))


def class_keys(classes: tuple[str, ...]) -> list[Key]:
    """A legend. A bare number would not say what it is."""
    prefix = "class " if len(classes) < 4 and all(len(name) < 3 for name in classes) else ""
    return [Key(prefix + name, CLASS_COLOURS[k], k, on_map=True) for k, name in enumerate(classes)]


def _draw_sight(plot: Plot, at: Floats, size: float) -> None:
    """A ring with four ticks, so that it is not taken for the ring round a wrong point."""
    x, y = at.tolist()
    for colour, width in (("card", 9), ("ink", 4)):
        plot.marker(x, y, edge=colour, size=size, width=width, key="sight")
        pad = size / 2 + 12, width * 0.55, -size / 2, width * 0.55
        for _ in range(4):
            plot.box((x, x), (y, y), colour, pad=pad, key="sight")
            pad = (*pad[1:], pad[0])


def plane_of(
    examples: Examples,
    view: View,
    passes: Propagations,
    theta: Floats,
    unit: tuple[int, ...] = (),
    write: Notation = THETA,
) -> Plane:
    """The output's map and boundary, or those of one unit, given as its layer and number."""
    network, side = passes.network, _side(passes.network)
    x, wrong = view.grid(side, passes.dtype), None
    if has_unit(network, unit):
        title, (layer, number) = _unit_name(write, examples, network, *unit), unit
        fields, a = (each.reshape(1, side, side) for each in _unit_at(passes, theta, x, *unit))
        shading = unit_maps(network, layer, a, number, BEHIND_POINTS)[0]
    else:
        title, unit, wrong = "Decision boundary", (), wrong_points(view, passes, theta)
        shading, fields = decision(passes.outputs_z(theta, x).reshape(-1, side, side))
    boundary = [curve for field in fields for curve in zero_curves(field, view.extent)]
    return Plane(examples, view, title, shading, boundary, unit, wrong=wrong)


def _unit_at(passes: Propagations, theta: Floats, x: Floats, layer: int, unit: int) -> Floats:
    """One unit's z and a, as two rows, at each column of x. An input is its own z and a."""
    if layer == 0:
        return x[[1 + unit] * 2]
    values = np.empty((2, x.shape[1]), passes.dtype)
    for part, passed in passes.sweep(theta, x):
        values[:, part] = passed.z[layer + 1][unit], passed.a[layer + 1][unit]
    return values


def has_unit(network: Network, unit: tuple[int, ...]) -> bool:
    """Whether this is the layer and the number of one of its units."""
    return len(unit) == 2 and unit[0] < len(network.sizes) and unit[1] < network.sizes[unit[0]]


def wrong_points(view: View, passes: Propagations, theta: Floats) -> Floats | None:
    """The points in view that the network gets wrong, or None if there are too many to ring."""
    if view.ringable is None:
        return None
    xy, x, labels = view.ringable
    wrong = predictions(passes.outputs_z(theta, x.astype(passes.dtype))) != labels
    return xy[:, wrong] if wrong.sum() <= MOST_RINGED else None


def decision(z: Floats) -> tuple[Bytes, Floats]:
    """The shading for these outputs' z, and fields whose zeros are the boundary."""
    if len(z) == 1:
        return signed(np.tanh(z[0] / 2), BEHIND_POINTS), z  # which is 2h − 1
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


def _unit_name(write: Notation, examples: Examples, network: Network, layer: int, unit: int) -> str:
    if layer == 0:
        return f"Input {examples.inputs.names[unit]}"
    if layer < len(network.sizes) - 1:
        return f"Unit {plain(write.a(layer + 1, unit + 1))}"
    return f"Output for {examples.points.classes[unit]}" if network.sizes[-1] > 1 else "Output h"


def _side(network: Network) -> int:
    """Cells across the map. Contours interpolate within one, so step units need more."""
    jumps = ACTIVATIONS["step"] in network.activations
    if network.parameters < 100 and network.sizes[-1] < 3:
        return 320 if jumps else 160
    return 256 if jumps and network.parameters < 500 else 144

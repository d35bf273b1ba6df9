"""The gates' pictures: a neuron, the units, the truth table, the plane and the sigmoid."""

import math

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel, Slide
from ....plots.colours import on_map
from ....plots.extent import Extent
from ....plots.plot import Plot
from ....plots.shapes import CIRCLE, SQUARE
from ....text.numbers import lowered
from ...drawing.lines import chord
from ...drawing.shading import BEHIND_POINTS, NEGATIVE, POSITIVE, UNIT_COLOURS, signed
from ...edits import Weight
from ...maths.activations import sigmoid
from ...maths.propagation import Propagation
from ...notation import Notation
from .truth_table import XNOR, TruthTable, short

COLOURS = NEGATIVE, POSITIVE  # of a 0 and of a 1
FORK = [0.5, 0.58] * np.exp(1j * np.radians([-24, 27]))  # shortens and turns a neuron's branch
SIDE = 64  # cells across the plane's shading


def draw_neuron(panel: Panel) -> None:
    """A nerve cell, with its body at the origin."""
    panel.title = "A neuron in the brain"
    plot = panel.diagram((-2.8, 7.2), (-3.6, 3.6), aspect="equal", full_size=(880, 0))
    dendrite, axon = NEGATIVE, POSITIVE

    def tree(
        root: float, reach: float, degrees: list[int], width: float, colour: str, levels: int
    ) -> None:
        """Branches that fork in two at each level. A point or a step is a complex number."""
        ways = reach * np.exp(1j * np.radians(degrees))
        starts = np.full(len(ways), root, complex)
        for level in range(1, levels + 1):
            ends = starts + ways
            branches = np.column_stack([starts, ends])
            plot.lines(np.dstack([branches.real, branches.imag]), colour, width)
            plot.marker(ends.real, ends.imag, colour, size=width if level < levels else 1.6 * width)
            starts, ways, width = ends.repeat(2), np.outer(ways, FORK).ravel(), 0.6 * width

    with plot.group(margin=20):
        tree(0, 1.35, [95, 140, 180, 222, 266], 21, dendrite, 4)
        plot.line([0, 5.2], [0, 0], axon, 18)
        tree(5.2, 0.8, [-42, 0, 42], 10.5, axon, 2)
        for left in (1.15, 2.13, 3.11, 4.09):  # the axon's sheaths
            plot.box((left, left + 0.85), (-0.22, 0.22), "highlight", axon, width=3, radius=18)
        plot.marker(0, 0, "highlight", "ink", 140, width=4)
        plot.marker(0, 0, "muted", size=48)
        plot.arrow((2, 0.6), (4.2, 0.6), axon, 6)
        plot.arrow((1.4, -1.9), (0.55, -0.75), "ink", 3)
        plot.text(-0.6, 3.25, "dendrites: the inputs", dendrite, 35, "centre", bold=True)
        plot.text(2.9, -2.25, "cell body: the sum", "ink", 35, "centre", bold=True)
        plot.text(3.2, 1.2, "axon: the output", axon, 35, "centre", bold=True)


def draw_units(panel: Panel, write: Notation, table: TruthTable) -> None:
    """The chosen row on its way through the units, with every weight written on its edge."""
    sizes, thetas = table.network.sizes, table.network.matrices(table.theta)
    panel.title = ("One unit", "Two units", "Three units")[sum(sizes[1:]) - 1]
    plot = panel.diagram((-0.09, 1.14), (1.26, -0.15), full_size=(870, 520))

    # Where each layer's units lie, after its +1. The last layer's +1 is not drawn.
    across = (0, 1) if table.L == 2 else (0, 0.58, 1)
    down = [np.linspace(0, 1, units + 1).tolist() for units in sizes[:-1]]
    down.append([0, 0.5] if sizes[-1] == 1 else [0, 0.3, 0.9])
    places = [np.array([(x, y) for y in ys]) for x, ys in zip(across, down, strict=True)]

    for matrix, Theta in enumerate(thetas):
        for row, column in np.ndindex(Theta.shape):
            start, end = places[matrix][column], places[matrix + 1][row + 1]
            _draw_edge(plot, start, end, Theta.item(row, column))
    for x in across[:-1]:
        plot.marker(x, 0, "card", "rule", 93)
        plot.text(x, 0, write.bias_node, "muted", 32, "centre")
    for layer, (_, *units) in enumerate(places, 1):
        for unit, (x, y) in enumerate(units):
            _draw_unit(plot, x, y, table, layer, unit)
    for matrix, Theta in enumerate(thetas):
        for row, column in np.ndindex(Theta.shape):
            start, end = places[matrix][column], places[matrix + 1][row + 1]
            along = 0.45 if len(Theta) == 1 else (0.27, 0.7, 0.3)[column]  # clear of crossings
            x, y = start + along * (end - start)
            _draw_weight(plot, write, x, y, Weight(matrix, row, column), Theta.item(row, column))


def _draw_edge(plot: Plot, start: Floats, end: Floats, weight: float) -> None:
    colour = COLOURS[int(weight > 0)] if weight else "rule"
    plot.lines([np.array([start, end])], colour, 3 + 14.5 * math.tanh(abs(weight) / 30))


def _draw_unit(plot: Plot, x: float, y: float, table: TruthTable, layer: int, unit: int) -> None:
    """A disc with its name and its value, which is lit if that rounds to 1."""
    value, hidden = table.a(layer)[unit, table.row], layer > 1 and len(table.a(layer)) > 1
    name = f"x{lowered(unit + 1)}" if layer == 1 else f"a{lowered(unit + 1)}" if hidden else "h"
    reading = short(value) if layer == 1 else f"{value:.2f}"
    rim = UNIT_COLOURS[unit] if hidden else "ink"
    plot.marker(x, y, "highlight" if value >= 0.5 else "card", rim, 116, width=5 if hidden else 3)
    plot.text(x, y, name, "muted", 32, "centre", shift=(0, -19))
    plot.text(x, y, reading, "", 32, "centre", bold=True, shift=(0, 17))
    if layer > 1 and (table.goal or hidden):
        gate = table.gates(layer)[unit]
        plot.text(x, y, gate, rim, 26, "centre", bold=True, shift=(0, 86), room=0.28, plate="card")


def _draw_weight(
    plot: Plot, write: Notation, x: float, y: float, weight: Weight, value: float
) -> None:
    """Its number, in a box that can be dragged by whole steps, or clicked to type in."""
    colour = COLOURS[int(value > 0)]
    plot.box((x, x), (y, y), "card", colour, width=3, radius=10, pad=(42, 25, 42, 25))
    plot.text(x, y, short(value), "", 32, "centre", bold=True, room=0.1)
    box = (x - 0.06, x + 0.06), (y - 0.06, y + 0.06)
    plot.dial(*box, weight.edit, weight.name(write), value, per_pixel=1 / 6, step=1)


def draw_truth_table(slide: Slide, table: TruthTable) -> None:
    """The inputs, then z or the hidden units, h, and whether that is what is wanted."""
    x, hidden, h = table.a(1), table.a(2), table.a(table.L)
    plain = {f"x{lowered(j)}": values for j, values in enumerate(x, 1)}
    squashed = {}
    if len(hidden) == 1:
        plain["z"] = table.z[0]
    else:
        squashed = {f"a{lowered(j)}": values for j, values in enumerate(hidden, 1)}
    if len(h) == 1:
        squashed["h"] = h[0]

    width = len(plain) + len(squashed) + (1.3 if table.goal else 0)
    panel = slide.panel("Truth table", "truth table", hint="Click a row to work it through.")
    plot = panel.diagram((0, width), (4, -1))
    plot.box((0, width), (table.row, table.row + 1), "highlight", radius=6)
    plot.horizontal(0, "rule", dashed=False)
    for column, (name, values) in enumerate((plain | squashed).items()):
        plot.text(column + 0.5, -0.5, name, "muted", 28, "centre")
        for row, value in enumerate(values.tolist()):
            at = column + 0.5, row + 0.5
            if name in plain:
                plot.text(*at, short(value), "", 28, "centre", room=1)
            else:
                plot.text(*at, f"{value:.2f}", COLOURS[value >= 0.5], 28, "centre", bold=True)
    if table.goal:
        plot.text(width - 0.65, -0.5, "wanted", "muted", 26, "centre", room=1.3)
        for row, (wanted, found) in enumerate(zip(table.goal, table.outputs, strict=True)):
            sign, colour = ("✓", "good") if found == wanted else ("✗", "bad")
            plot.text(width - 0.65, row + 0.5, f"{wanted} {sign}", colour, 28, "centre")
    for row, inputs in enumerate(x.T):
        chosen = "".join(map(short, inputs)) + table.chosen[len(inputs) :]
        plot.button((0, width), (row, row + 1), {"inputs": chosen})


def draw_plane(panel: Panel, table: TruthTable, diagonals: bool) -> None:
    """The rows as the corners of a square, which each first unit cuts along its z = 0."""
    panel.title, panel.note = "The inputs as a plane", "a line is z = 0"
    plot = panel.plot(
        (-0.4, 1.4),
        (-0.4, 1.4),
        xlabel="x₁",
        ylabel="x₂",
        aspect="square",
        zoom="gate plane",
        glides=False,
        full_size=(400, 0),
    )
    grid = np.vstack([np.ones(SIDE * SIDE), plot.view.grid(SIDE)])
    h = Propagation(table.network, SIDE * SIDE).forward(table.theta, grid).h.max(axis=0)
    plot.image(signed((2 * h - 1).reshape(SIDE, SIDE), BEHIND_POINTS))
    first = table.passed.Theta[1]
    for unit, weights in enumerate(first):
        if (ends := chord(weights, plot.view)) is not None:
            plot.line(ends[0], ends[1], UNIT_COLOURS[unit] if len(first) > 1 else "ink", 5)
    if diagonals:
        plot.line([0, 1], [0, 1], POSITIVE, 5, dashed=True)
        plot.line([0, 1], [1, 0], NEGATIVE, 5, dashed=True)
        plot.marker(0.5, 0.5, "ink", size=22)

    # Each corner shows the output that is wanted there, and is ringed if it gets the other.
    goal = map(int, table.goal or XNOR)
    for (x1, x2), wanted, z in zip(table.a(1).T, goal, table.z.max(axis=0), strict=True):
        colour = COLOURS[wanted]
        if (z >= 0) != wanted:
            plot.marker(x1, x2, edge="bad", size=95, width=5)
        plot.marker(x1, x2, "card", on_map(colour), 58, (CIRCLE, SQUARE)[wanted], width=5)
        plot.text(x1, x2, wanted, "", 35, "centre", bold=True)
        if diagonals:
            shift = 0, -73 if x2 else 73
            plot.label(x1, x2, f"z = {short(z)}", colour, "centre", shift=shift, size=28)
    if diagonals:
        plot.label(0.5, 0.5, f"both sums: {short(table.diagonal_sum)}", shift=(24, 0), size=26)


def draw_sigmoid(panel: Panel, table: TruthTable) -> None:
    """The rows as places on the sigmoid, with the chosen one ringed."""
    panel.title = "The sigmoid g(z)"
    reach, zoom = max(6, 1.25 * float(abs(table.z).max())), "gate sigmoid"
    view = Extent(-reach, reach, -0.1, 1.1).zoomed(panel.run.lesson.settings.zoom_of(zoom))
    across = np.linspace(view.left, view.right, 240)
    curve = across, sigmoid(across)
    plot = panel.plot(
        (-reach, reach), (-0.1, 1.1), xlabel="z", ylabel="h", zoom=zoom, fit=[curve], glides=False
    )
    plot.horizontal(0.5, "rule")
    plot.line(*curve, "ink", 4)
    for row, (z, h) in enumerate(zip(table.z[0].tolist(), table.a(table.L)[0], strict=True)):
        on = z >= 0
        plot.marker(z, h, COLOURS[on], "card", 22, SQUARE if on else CIRCLE)
        if row == table.row:
            words = f"g({short(z)}) ≈ {h:.2f}"
            plot.marker(z, h, edge="ink", size=38)
            plot.label(z, h, words, "", "left" if on else "right", shift=(0, 42 if on else -42))

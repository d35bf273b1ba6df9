"""A neuron, and the units that are named after it, with every weight written on its edge."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.network.captions.gates import short
from lectern.engine.network.pictures.gates import GatesPicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE, UNIT_COLOURS
from lectern.engine.text.numbers import lowered
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.network.geometry import Weight


def paint_units(canvas: Canvas, area: QRectF, picture: GatesPicture) -> dict[Weight, QRectF]:
    """Gives the place of each weight's number."""
    theme, layers = canvas.theme, picture.a
    radius = min(area.height() / 9, area.width() / 15, 58)
    size = max(round(radius * 0.55), 20)
    inner = area.adjusted(radius + 8, radius + 6, -1.7 * radius, -radius - size - 10)
    across = [inner.left() + x * inner.width() for x in ((0, 1), (0, 0.58, 1))[len(layers) - 2]]
    nodes = []  # for each layer: its bias unit, then the others
    for x, a in zip(across, layers, strict=True):
        shares = np.linspace(0, 1, len(a) + 1).tolist()
        shares = [0, *((0.5,), (0.3, 0.9))[len(a) - 1]] if a is layers[-1] else shares
        nodes.append([QPointF(x, inner.top() + share * inner.height()) for share in shares])
    edges = {
        Weight(matrix, row, column): QLineF(nodes[matrix][column], nodes[matrix + 1][row + 1])
        for matrix, Theta in enumerate(picture.thetas)
        for row, column in np.ndindex(Theta.shape)
    }
    values = {weight: float(picture.thetas[weight.matrix][weight[1:]]) for weight in edges}
    colours = {weight: POSITIVE if value > 0 else NEGATIVE for weight, value in values.items()}
    for weight, edge in edges.items():
        width = 3 + radius / 4 * math.tanh(abs(values[weight]) / 30)
        colour = colours[weight] if values[weight] else theme.rule
        canvas.segments([edge.x1(), edge.y1(), edge.x2(), edge.y2()], colour, width)
    for layer, (places, a) in enumerate(zip(nodes, layers, strict=True)):
        if a is not layers[-1]:
            canvas.marker(places[0], theme.card, theme.rule, 1.6 * radius)
            canvas.text(places[0].x(), places[0].y(), "+1", theme.muted, size, "centre")
        for unit, (at, value) in enumerate(zip(places[1:], a[:, picture.row], strict=True)):
            hidden = bool(layer) and len(a) > 1
            name = f"{'a' if layer else 'x'}{lowered(unit + 1)}" if hidden or not layer else "h"
            rim = UNIT_COLOURS[unit] if hidden else theme.ink
            fill = theme.highlight if value >= 0.5 else theme.card
            canvas.marker(at, fill, rim, 2 * radius, width=5 if hidden else 3)
            reading = f"{value:.2f}" if layer else short(value)
            canvas.text(at.x(), at.y() - 0.55 * size, name, theme.muted, size, "centre")
            canvas.text(at.x(), at.y() + 0.5 * size, reading, "", size, "centre", bold=True)
            if layer and (picture.goal or hidden):
                gate, y = picture.gates[layer - 1][unit], at.y() + radius + 0.8 * size
                small, room = max(round(0.8 * size), 20), 4 * radius
                canvas.text(
                    at.x(), y, gate, rim, small, "centre", bold=True, room=room, plate=theme.card
                )
    handles = {}
    for weight, edge in edges.items():
        crossing = len(picture.thetas[weight.matrix]) > 1
        at = edge.pointAt((0.27, 0.7, 0.3)[weight.column] if crossing else 0.45)
        handles[weight] = box = QRectF(0, 0, 2.5 * size, 1.45 * size)
        box.moveCenter(at)
        canvas.box(box, theme.card, colours[weight], 3, radius=10)
        words = short(values[weight])
        canvas.text(at.x(), at.y(), words, "", size, "centre", bold=True, room=box.width() - 4)
    return handles


def paint_neuron(canvas: Canvas, area: QRectF) -> None:
    theme, unit = canvas.theme, min(area.width() / 10, area.height() / 7.2)
    body = area.center() + QPointF(-2.2 * unit, 0)
    dendrite, axon = NEGATIVE, POSITIVE
    for angle in (95, 140, 180, 222, 266):
        _branch(canvas, body, angle, 1.35 * unit, 0.24 * unit, dendrite, 4)
    end = body + QPointF(5.2 * unit, 0)
    canvas.segments([body.x(), body.y(), end.x(), end.y()], axon, 0.2 * unit)
    for angle in (-42, 0, 42):
        _branch(canvas, end, angle, 0.8 * unit, 0.12 * unit, axon, 2)
    for sheath in range(4):
        left = body.x() + (1.15 + 0.98 * sheath) * unit
        box = QRectF(left, body.y() - 0.22 * unit, 0.85 * unit, 0.44 * unit)
        canvas.box(box, theme.highlight, axon, 3, radius=0.2 * unit)
    canvas.marker(body, theme.highlight, theme.ink, 1.6 * unit, width=4)
    canvas.marker(body, theme.muted, size=0.55 * unit)
    spike = body + QPointF(2 * unit, -0.6 * unit)
    canvas.arrow(spike, spike + QPointF(2.2 * unit, 0), axon, 6)
    canvas.arrow(body + QPointF(1.4, 1.9) * unit, body + QPointF(0.55, 0.75) * unit, theme.ink, 3)
    for x, y, words, colour in (
        (-0.6, -3.25, "dendrites: the inputs", dendrite),
        (2.9, 2.25, "cell body: the sum", theme.ink),
        (3.2, -1.2, "axon: the output", axon),
    ):
        at = body + QPointF(x, y) * unit
        canvas.text(at.x(), at.y(), words, colour, round(0.4 * unit), "centre", bold=True)


def _branch(
    canvas: Canvas,
    start: QPointF,
    angle: float,
    length: float,
    width: float,
    colour: str,
    forks: int,
) -> None:
    end = QLineF.fromPolar(length, angle).translated(start).p2()
    canvas.segments([start.x(), start.y(), end.x(), end.y()], colour, width)
    canvas.marker(end, colour, size=width if forks > 1 else 1.6 * width)
    for turn, shrink in ((-24, 0.5), (27, 0.58)) if forks > 1 else ():
        _branch(canvas, end, angle + turn, length * shrink, width * 0.6, colour, forks - 1)

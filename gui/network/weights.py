"""A diagram's weights: edges and bias discs, or a coloured matrix where edges would be a blur."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.arrays import Bools, Floats
from lectern.engine.network.pictures.diagram import Diagram
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE, signed
from lectern.engine.text.numbers import lowered, number, raised
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.network.geometry import Layout, Weight

LEVELS = 8
MOST_THICK = 70  # a thick line takes ten times as long to paint as a hairline


def shown(diagram: Diagram, matrix: int) -> tuple[str, Floats, Floats]:
    """What a matrix's edges stand for at this step: its symbol, numbers, and strengths in ±1."""
    focus, symbol, numbers = diagram.focus, "Θ", diagram.thetas[matrix]
    if focus and focus.matrix == matrix and focus.numbers is not None:
        symbol, numbers = focus.symbol, focus.numbers
    scale = 2.5 if symbol == "Θ" else float(np.abs(numbers).max()) / 1.5 or 1
    return symbol, numbers, np.tanh(numbers / scale)


def paint_weights(canvas: Canvas, layout: Layout, diagram: Diagram) -> None:
    focus, theme = diagram.focus, canvas.theme
    lit, flow = (focus.matrix, focus.flow) if focus else (None, 0)
    ends, strengths, dimmed = [], [], []
    for matrix in range(len(diagram.thetas)):
        symbol, _, strength = shown(diagram, matrix)
        if matrix in layout.tables:
            canvas.image(layout.tables[matrix], signed(np.tanh(2.5 * strength)), smooth=False)
            canvas.box(layout.tables[matrix], edge=theme.rule, width=1)
        else:
            ends.append(layout.edges[matrix].reshape(-1, 4))
            strengths.append(strength[:, 1:].ravel())
            dimmed.append(np.full(len(ends[-1]), lit not in (None, matrix)))
        name = f"{symbol}⁽{raised(matrix + 1)}⁾"
        x, y = layout.between(matrix), layout.area.bottom() + 16
        if matrix == lit:
            name = {1: f"{name} →", 0: name, -1: f"← {name}"}[flow]
            canvas.text(x, y, name, align="centre", bold=True, plate=theme.highlight)
        else:
            canvas.text(x, y, name, theme.muted, align="centre")
    if ends:
        _paint_edges(canvas, np.vstack(ends), np.hstack(strengths), np.hstack(dimmed))


def paint_biases(canvas: Canvas, layout: Layout, diagram: Diagram) -> None:
    for matrix in layout.edges:
        size = 8 + layout.units[matrix + 1][0].width() / 6
        for row, strength in enumerate(shown(diagram, matrix)[2][:, 0].tolist()):
            colour = POSITIVE if strength > 0 else NEGATIVE
            across = size * (0.45 + 0.55 * abs(strength))
            canvas.marker(layout.bias(matrix, row), colour, size=across)


def paint_numbers(canvas: Canvas, layout: Layout, diagram: Diagram, matrix: int | None) -> None:
    """The numbers on the edges into a lone unit. Edges that cross have no room for them."""
    if matrix is None or matrix not in layout.edges or layout.gap < 150:
        return
    numbers, plate = shown(diagram, matrix)[1], canvas.theme.card
    if len(numbers) > 1 or numbers.size - 1 > layout.area.height() / 64:
        return
    for column, value in enumerate(numbers[0, 1:].tolist(), 1):
        at = QLineF(*layout.edges[matrix][0, column - 1]).pointAt(0.66)  # clear of units' values
        canvas.text(at.x(), at.y(), number(value), align="centre", plate=plate)
    box = layout.units[matrix + 1][0]
    canvas.text(box.center().x(), box.top() - 28, f"bias {number(numbers[0, 0])}", align="centre")


def paint_reading(
    canvas: Canvas, area: QRectF, layout: Layout, diagram: Diagram, weight: Weight
) -> None:
    """The weight under the pointer: its value, and the two units that it joins."""
    theme, (matrix, row, column) = canvas.theme, weight
    symbol, numbers, _ = shown(diagram, matrix)
    joined = [layout.units[matrix + 1][row]]
    if column:
        joined.append(layout.units[matrix][column - 1])
    if matrix in layout.tables:
        joined.append(layout.cell(weight))
    elif column:
        canvas.segments(layout.edges[matrix][row, column - 1], theme.ink, 3)
    for box in joined:
        canvas.box(box.adjusted(-2, -2, 2, 2), edge=theme.ink, width=3, radius=4)
    words = f"{name_of(weight, symbol)} = {number(numbers[row, column])}"
    at, half = spot(layout, weight), text_width(words, 22, True) / 2 + 8
    x = min(max(at.x(), area.left() + half), area.right() - half)
    canvas.text(x, at.y() - 30, words, "", 22, "centre", bold=True, plate=theme.highlight)


def name_of(weight: Weight, symbol: str = "Θ") -> str:
    """As on the slides: matrices and rows count from 1, and column 0 is the bias."""
    matrix, row, column = weight
    place = ("," if row >= 9 or column > 9 else "").join(map(lowered, (row + 1, column)))
    return f"{'' if column else 'bias '}{symbol}{place}⁽{raised(matrix + 1)}⁾"


def spot(layout: Layout, weight: Weight) -> QPointF:
    matrix, row, column = weight
    if matrix in layout.tables:
        return layout.cell(weight).center()
    if column == 0:
        return layout.bias(matrix, row)
    return QLineF(*layout.edges[matrix][row, column - 1]).center()


def _paint_edges(canvas: Canvas, ends: Floats, strengths: Floats, dimmed: Bools) -> None:
    """Edges that look alike are drawn in one call, the weakest first."""
    sizes = np.abs(strengths)
    thick = np.argsort(np.argsort(-sizes)) < MOST_THICK
    levels = np.minimum(sizes * LEVELS, LEVELS - 1).astype(int)
    shape = (2, 2, LEVELS, 2)
    looks = np.ravel_multi_index((~dimmed, thick, levels, strengths > 0), shape)
    widest = 8 if len(ends) <= 40 else 4.5
    for look in np.unique(looks):
        bright, is_thick, level, positive = map(int, np.unravel_index(look, shape))
        size = (level + 1) / LEVELS
        width = 1.2 + (widest - 1.2) * size if is_thick else 1
        alpha = 0.3 + 0.7 * size if is_thick else min(0.2 + 1.6 * size, 1)
        alpha *= 1 if bright else 0.3
        canvas.segments(ends[looks == look], POSITIVE if positive else NEGATIVE, width, alpha)

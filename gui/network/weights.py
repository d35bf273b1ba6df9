"""A diagram's weights: edges, or a coloured matrix where edges would be a blur."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from lectern.engine.arrays import Bools, Floats
from lectern.engine.network.drawing.diagram import Diagram
from lectern.engine.network.drawing.focus import Focus
from lectern.engine.network.drawing.shading import NEGATIVE, POSITIVE, signed
from lectern.engine.network.edits import Weight
from lectern.engine.network.notation import Kind, Notation
from lectern.engine.text.formulas import lit, text
from lectern.engine.text.numbers import number
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width
from lectern.gui.drawing.formula import draw_formula
from lectern.gui.network.geometry import Layout

LEVELS = 8
MOST_NUMBERS = 10  # on one matrix's edges
MOST_THICK = 70  # a thick line takes ten times as long to paint as a hairline


def shown(diagram: Diagram, focus: Focus, matrix: int) -> tuple[Kind, Floats, Floats]:
    """What a matrix's edges stand for at this step: their kind, numbers, and strengths in ±1."""
    kind: Kind = "weights"
    numbers = diagram.thetas[matrix]
    if focus.matrix == matrix and focus.numbers is not None:
        kind, numbers = focus.kind, focus.numbers
    scale = 2.5 if kind == "weights" else float(np.abs(numbers).max()) / 1.5 or 1
    return kind, numbers, np.tanh(numbers / scale)


def paint_weights(canvas: Canvas, layout: Layout, diagram: Diagram, focus: Focus) -> None:
    ends, strengths, bright = [], [], []
    for matrix in range(len(diagram.thetas)):
        strength = shown(diagram, focus, matrix)[2]
        if matrix in layout.tables:
            canvas.image(layout.tables[matrix], signed(np.tanh(2.5 * strength)), smooth=False)
            canvas.box(layout.tables[matrix], edge=canvas.theme.rule, width=1)
            continue
        edges, lit = layout.edges[matrix], _lit(focus, matrix, strength.shape)
        if focus.row is not None and lit.any():
            canvas.segments(edges[lit], canvas.theme.highlight, 26)
        ends.append(edges.reshape(-1, 4))
        strengths.append(strength.ravel())
        bright.append(lit.ravel())
    if ends:
        _paint_edges(canvas, np.vstack(ends), np.hstack(strengths), np.hstack(bright))
    canvas.reuse(
        _paint_notation, layout, diagram.symbols, focus.matrix, focus.kind, focus.flow, focus.sizes
    )


def paint_numbers(canvas: Canvas, layout: Layout, diagram: Diagram, focus: Focus) -> None:
    """Write the lit edges' numbers on them, if each can be told from the next."""
    matrix = focus.matrix
    if matrix is None or matrix not in layout.edges or layout.gap < 190:
        return
    kind, numbers, _ = shown(diagram, focus, matrix)
    lit = np.ones(numbers.shape, bool) if focus.row is None else _lit(focus, matrix, numbers.shape)
    lit[:, 0] &= matrix not in focus.carried  # no error goes back to a +1
    if lit.sum() > MOST_NUMBERS:
        return
    size, alone = 20 if focus.row is None else 24, lit.any(axis=1).sum() == 1
    placed: list[tuple[QRectF, str]] = []
    for row, column in np.argwhere(lit).tolist():
        words = number(numbers[row, column], 4 if kind == "gradient" else 3)
        if focus.row is not None:
            name = Weight(matrix, row, column).symbol(diagram.symbols, kind)
            words = f"{name} = {words}"
        width, edge = text_width(words, size, True) + 8, QLineF(*layout.edges[matrix][row, column])
        # Edges cross in the middle, so the numbers stand where they have just left their units.
        shares = (0.45, 0.3) if alone else (0.22, 0.3, 0.38, 0.14, 0.62, 0.7)
        # But where δ flows back, that is where the gates are.
        spots = (edge.pointAt(1 - each if matrix in focus.carried else each) for each in shares)
        boxes = (QRectF(at.x() - width / 2, at.y() - 13, width, 26) for at in spots)
        box = next((b for b in boxes if not any(b.intersects(old) for old, _ in placed)), None)
        if box is None:
            return
        placed.append((box, words))
    for box, words in placed:
        at, bold = box.center(), focus.row is not None
        canvas.text(at.x(), at.y(), words, "", size, "centre", bold=bold, plate=canvas.theme.card)


def paint_reading(
    canvas: Canvas, area: QRectF, layout: Layout, diagram: Diagram, focus: Focus, weight: Weight
) -> None:
    """The weight under the pointer: its value, and the two units that it joins."""
    theme, (matrix, row, column) = canvas.theme, weight
    kind, numbers, _ = shown(diagram, focus, matrix)
    joined = [layout.units[matrix + 1][row]]
    if column:
        joined.append(layout.units[matrix][column - 1])
    if matrix in layout.tables:
        joined.append(layout.cell(weight))
    else:
        canvas.segments(layout.edges[matrix][row, column], theme.ink, 3)
    for box in joined:
        canvas.box(box.adjusted(-2, -2, 2, 2), edge=theme.ink, width=3, radius=4)
    words = f"{weight.name(diagram.symbols, kind)} = {number(numbers[row, column])}"
    at, half = spot(layout, weight), text_width(words, 22, True) / 2 + 8
    x = min(max(at.x(), area.left() + half), area.right() - half)
    canvas.text(x, at.y() - 30, words, "", 22, "centre", bold=True, plate=theme.highlight)


def spot(layout: Layout, weight: Weight) -> QPointF:
    matrix, row, column = weight
    if matrix in layout.tables:
        return layout.cell(weight).center()
    return QLineF(*layout.edges[matrix][row, column]).pointAt(0.8)  # past the crossings


def _lit(focus: Focus, matrix: int, shape: tuple[int, ...]) -> Bools:
    """Edges that carry δ give way to it."""
    lit = np.zeros(shape, bool)
    if matrix not in focus.carried and focus.matrix in (None, matrix):
        rows, columns = (slice(None) if i is None else i for i in (focus.row, focus.column))
        lit[rows, columns] = focus.matrix is not None or not focus.errors
    return lit


def _paint_notation(
    canvas: Canvas,
    layout: Layout,
    write: Notation,
    chosen: int | None,
    kind: Kind,
    flow: int,
    sizes_lit: bool,
) -> None:
    """The bias nodes, and under the diagram as much of the names and sizes as there is room for."""
    theme, sizes = canvas.theme, layout.sizes
    for node in layout.biases.values():
        canvas.box(node, theme.back, theme.muted, radius=node.width() / 2)
        size = max(round(node.width() * 0.44), 18)
        canvas.text(node.center().x(), node.center().y(), write.bias_node, "", size, "centre")

    def label(x: float, width: float, lines: list[str], bright: bool) -> None:
        for index, tex in enumerate(lines):
            room = QRectF(x - width / 2, layout.area.bottom() - 4 + 30 * index, width, 38)
            tex = lit(tex) if bright else rf"\textcolor{{{theme.muted}}}{{{tex}}}"
            draw_formula(canvas, room, tex, "centre", 22 + 2 * layout.lines)

    for matrix, (before, after) in enumerate(pairwise(sizes)):
        name = ", ".join(write.names(matrix + 1, kind if matrix == chosen else "weights"))
        if matrix == chosen:
            name = {1: f"{name} →", 0: name, -1: f"← {name}"}[flow]
        shape = f"{after} × {before}, {after} × 1" if write.apart else f"{after} × {before + 1}"
        lines = [name, shape]
        if layout.lines == 1:
            lines = [rf"{name} \; {shape}" if layout.gap > 170 and not write.apart else name]
        label(layout.between(matrix), max(layout.gap, 60), lines, sizes_lit or matrix == chosen)
    for layer, block in enumerate(layout.blocks if layout.gap > 100 else (), 1):
        last = "L = " if layer == len(sizes) and layout.gap > 130 else ""
        lines = [
            f"{text('layer ')} {last}{write.number(layer)}",
            f"{write.s(layer)} = {sizes[layer - 1]}",
        ]
        label(block.center().x(), 130, lines[-layout.lines :], sizes_lit)


def _paint_edges(canvas: Canvas, ends: Floats, strengths: Floats, lit: Bools) -> None:
    """Edges that look alike are drawn in one call, the weakest first."""
    sizes = np.abs(strengths)
    thick = np.argsort(np.argsort(-sizes)) < MOST_THICK
    levels = np.minimum(sizes * LEVELS, LEVELS - 1).astype(int)
    signs = np.sign(np.nan_to_num(strengths)).astype(int) + 1
    shape = (2, 2, LEVELS, 3)
    looks = np.ravel_multi_index((lit, thick, levels, signs), shape)
    thinnest, widest, faintest = (2.5, 9, 0.5) if len(ends) <= 40 else (1.2, 4.5, 0.3)
    for look in np.unique(looks):
        bright, is_thick, level, sign = map(int, np.unravel_index(look, shape))
        size = (level + 1) / LEVELS
        width = thinnest + (widest - thinnest) * size if is_thick else 1
        alpha = faintest + (1 - faintest) * size if is_thick else min(0.2 + 1.6 * size, 1)
        alpha *= 1 if bright else 0.3
        canvas.segments(
            ends[looks == look], (NEGATIVE, canvas.theme.muted, POSITIVE)[sign], width, alpha
        )

"""A diagram's weights: edges and bias discs, or a coloured matrix where edges would be a blur."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from engine.arrays import Floats
from engine.network.pictures.diagram import Diagram
from engine.network.pictures.shading import NEGATIVE, POSITIVE, signed
from engine.wording import number, raised
from gui.drawing.canvas import Canvas
from gui.network.geometry import Layout, Weight

LEVELS = 8
MOST_THICK = 70  # a thick line takes ten times as long to paint as a hairline
MOST_NUMBERED = 12


def shown(diagram: Diagram, matrix: int) -> tuple[str, Floats, Floats]:
    """What a matrix's edges stand for at this step: its symbol, numbers, and strengths in ±1."""
    focus, symbol, numbers = diagram.focus, "Θ", diagram.thetas[matrix]
    if focus and focus.matrix == matrix and focus.numbers is not None:
        symbol, numbers = focus.symbol, focus.numbers
    scale = 2.5 if symbol == "Θ" else float(np.abs(numbers).max()) / 1.5 or 1
    return f"{symbol}⁽{raised(matrix + 1)}⁾", numbers, np.tanh(numbers / scale)


def paint_weights(canvas: Canvas, layout: Layout, diagram: Diagram) -> None:
    focus, theme = diagram.focus, canvas.theme
    edges = sum(each[..., 0].size for each in layout.edges.values())
    for matrix in range(len(diagram.thetas)):
        name, _, strengths = shown(diagram, matrix)
        lit = focus is not None and focus.matrix == matrix
        if matrix in layout.tables:
            table = layout.tables[matrix]
            canvas.image(table, signed(np.tanh(2.5 * strengths), 1), smooth=False)
            canvas.box(table, edge=theme.ink if lit else theme.rule, width=3 if lit else 1)
        else:
            dimmed = focus is not None and not lit
            _paint_edges(canvas, layout.edges[matrix], strengths[:, 1:], dimmed, edges)
        if focus and lit and focus.flow:
            name = f"{name} →" if focus.flow > 0 else f"← {name}"
        x, y = layout.between(matrix), layout.area.bottom() + 16
        colour, plate = (theme.ink, theme.highlight) if lit else (theme.muted, "")
        canvas.text(x, y, name, colour, 20, "centre", bold=lit, plate=plate)


def paint_biases(canvas: Canvas, layout: Layout, diagram: Diagram) -> None:
    for matrix in layout.edges:
        size = 8 + layout.units[matrix + 1][0].width() / 6
        for row, strength in enumerate(shown(diagram, matrix)[2][:, 0].tolist()):
            colour, across = (
                POSITIVE if strength > 0 else NEGATIVE,
                size * (0.45 + 0.55 * abs(strength)),
            )
            canvas.marker(layout.bias(matrix, row), colour, size=across)


def paint_numbers(canvas: Canvas, layout: Layout, diagram: Diagram, matrix: int) -> None:
    """Each weight on its edge, where there is room."""
    numbers = shown(diagram, matrix)[1]
    roomy = layout.gap > 170 and layout.area.height() > 38 * numbers.size
    if matrix not in layout.edges or numbers.size > MOST_NUMBERED or not roomy:
        return
    for row, column in np.ndindex(numbers.shape):
        at, words = spot(layout, Weight(matrix, row, column)), number(numbers[row, column])
        if column == 0:
            at, words = at + QPointF(-14, -14), f"bias {words}"
        align = "centre" if column else "right"
        canvas.text(at.x(), at.y(), words, "", 19, align, plate=canvas.theme.card)


def spot(layout: Layout, weight: Weight) -> QPointF:
    """Where a weight's number goes: towards the end at which its edges are furthest apart."""
    matrix, row, column = weight
    if matrix in layout.tables:
        return layout.cell(weight).center()
    if column == 0:
        return layout.bias(matrix, row)
    rows, columns, _ = layout.edges[matrix].shape
    return QLineF(*layout.edges[matrix][row, column - 1]).pointAt(
        0.66 if rows >= columns or rows == 1 else 0.34
    )


def _paint_edges(canvas: Canvas, ends: Floats, strengths: Floats, dimmed: bool, of: int) -> None:
    levels = np.minimum(np.abs(strengths) * LEVELS, LEVELS - 1).astype(int)
    widest = 8 if of <= 40 else 4.5
    thick = np.zeros(levels.shape, bool)
    thick.flat[np.argsort(-np.abs(strengths), None)[: MOST_THICK * levels.size // of]] = True
    groups = (2 * levels + thick) * 2 + (strengths > 0)
    for group in np.unique(groups).tolist():
        level = (group // 4 + 1) / LEVELS
        width = 1.2 + (widest - 1.2) * level if group & 2 else 1
        alpha = (0.3 + 0.7 * level if group & 2 else min(0.2 + 1.6 * level, 1)) * (
            0.3 if dimmed else 1
        )
        canvas.segments(ends[groups == group], POSITIVE if group & 1 else NEGATIVE, width, alpha)

"""The weights' part of the cost, and the two parts together."""

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.network.demos.cost import Terms
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE, UNIT_COLOURS
from lectern.engine.text.numbers import number, raised
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import bounds_of
from lectern.gui.network.geometry import Weight

PENALTY = UNIT_COLOURS[1]


def paint_matrices(
    canvas: Canvas, area: QRectF, terms: Terms, squared: bool
) -> dict[Weight, QRectF]:
    """Each Θ with its bias column set apart, and struck out once squared. Gives the cells."""
    theme, thetas, cells = canvas.theme, terms.thetas, {}
    width = min(area.width() / sum(Theta.shape[1] + 0.8 for Theta in thetas), 130)
    height = min((area.height() - 190) / max(map(len, thetas)), 0.85 * width)
    left = area.center().x() - width * (sum(Theta.shape[1] + 0.8 for Theta in thetas) - 0.6) / 2
    most = max(float(abs(Theta[:, 1:]).max()) for Theta in thetas) or 1
    size = round(min(0.3 * width, 0.7 * height, 30))
    for matrix, Theta in enumerate(thetas):
        rows, columns = Theta.shape
        top = area.center().y() - rows * height / 2
        biases = QRectF(left, top, width, rows * height)
        rest = QRectF(left + 1.2 * width, top, (columns - 1) * width, rows * height)
        canvas.box(biases, theme.back, theme.bad, 3, radius=6)
        for row, column in np.ndindex(Theta.shape):
            value = float(Theta[row, column])
            x = rest.left() + (column - 1) * width if column else left
            cells[Weight(matrix, row, column)] = cell = QRectF(x, top + row * height, width, height)
            if column:
                colour = PENALTY if squared else POSITIVE if value > 0 else NEGATIVE
                share = (abs(value) / most) ** (2 if squared else 1)
                canvas.box(cell.adjusted(1, 1, -1, -1), colour, alpha=0.06 + 0.55 * share)
            if size >= 14:
                words = number(round(value**2 if squared and column else value, 2), 2)
                ink, x, y = "" if column else theme.muted, cell.center().x(), cell.center().y()
                if column or not squared:
                    canvas.text(x, y, words, ink, size, "centre", room=width - 4)
        if squared:
            x1, y1, x2, y2 = bounds_of(biases, -4)
            canvas.segments([x1, y1, x2, y2, x2, y1, x1, y2], theme.bad, 3, 0.6)
        canvas.box(rest, edge=theme.ink, width=3)
        x, room = biases.center().x(), 1.9 * width
        canvas.text(x, top - 22, "bias", theme.bad, 26, "centre", bold=True, room=room)
        canvas.text(x, biases.bottom() + 24, "left out", theme.bad, 26, "centre", room=room)
        whole, name = biases.united(rest), f"Θ⁽{raised(matrix + 1)}⁾"
        x, room = whole.center().x(), whole.width() + 0.5 * width
        name += ", squared" if squared and room > 220 else ""
        canvas.text(x, top - 62, name, "", 32, "centre", bold=True)
        if squared:
            words, y = f"sum {number(terms.squares[matrix])}", rest.bottom() + 62
            canvas.text(x, y, words, "", 28, "centre", bold=True, room=room)
        left = rest.right() + 0.6 * width
    return cells


def paint_total(canvas: Canvas, area: QRectF, terms: Terms) -> None:
    """Each part's bar begins where the last one ends."""
    theme, m = canvas.theme, terms.m
    sums = terms.costs.sum(axis=1).tolist()
    parts = [(f"example {i} ÷ m", cost / m, theme.muted) for i, cost in enumerate(sums, 1)]
    if m > len(sums):
        parts.append((f"{m - len(sums):,} more ÷ m", terms.unlisted / m, theme.muted))
    fit = len(parts)
    for layer, penalty in enumerate(terms.penalties, 1):
        parts.append((f"penalty on Θ⁽{raised(layer)}⁾", penalty, PENALTY))
    height = area.height() / (len(parts) + 1.6)
    size, start = round(min(0.6 * height, 28)), area.left() + min(380, 0.55 * area.width())
    left, scale = start, (area.right() - 10 - start) / (terms.J or 1)
    for row, (words, value, colour) in enumerate(parts):
        y = area.top() + (row + 0.5) * height
        canvas.text(area.left() + 10, y, words, colour if row >= fit else "", size, room=240)
        canvas.text(start - 20, y, number(value), "", size, "right", room=110)
        canvas.box(QRectF(left, y - 0.36 * height, value * scale, 0.72 * height), colour)
        left += value * scale
    y = area.bottom() - 1.4 * height
    canvas.segments([area.left(), y, area.right(), y], theme.rule, 2)
    bar = QRectF(start, y + 0.2 * height, terms.J * scale, height)
    canvas.box(bar, PENALTY)
    canvas.box(QRectF(start, bar.top(), terms.mean * scale, height), theme.muted)
    words = f"J = {number(terms.J)}"
    canvas.text(
        start - 20, bar.center().y(), words, "", 36, "right", bold=True, plate=theme.highlight
    )

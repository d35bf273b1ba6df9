"""The examples' part of the cost. An output that should be 1 is orange, and the others blue."""

from PySide6.QtCore import QPointF, QRectF

from lectern.engine.network.pictures.cost import LOGS, CostPicture
from lectern.engine.network.pictures.shading import NEGATIVE, POSITIVE
from lectern.engine.text.numbers import lowered, number, raised
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Align, Canvas

COLOURS = NEGATIVE, POSITIVE


def paint_logs(canvas: Canvas, area: QRectF, picture: CostPicture) -> None:
    terms, place, theme = picture.terms, (picture.example, picture.output), canvas.theme
    y, h, cost = (each[place].item() for each in (terms.y, terms.h, terms.costs))
    axes = Axes(canvas, area, picture.graph, "the output h", "cost", grid=True, plot=LOGS)
    for target, words in ((1, "y = 1:  −log h"), (0, "y = 0:  −log(1 − h)"))[: 2 - int(y)]:
        across, up = picture.logs[target]
        axes.line(across, up, COLOURS[target], 7 if target == y else 3)
        at, shift = (12, (22, 0)) if target else (-13, (-22, 0))
        align: Align = "left" if target else "right"
        axes.label(across[at], up[at], words, COLOURS[target], align, shift=shift, size=30)
    axes.line([h, h, 0], [0, cost, cost], theme.ink, 3, dashed=True)
    axes.marker(h, cost, COLOURS[int(y)], theme.ink, 28, int(y))
    words, shift = f"h = {number(h)} costs {number(cost)}", (20 if y else -4, -40)
    axes.label(h, cost, words, "", "left" if y else "right", shift=shift, size=28)


def paint_vectors(canvas: Canvas, area: QRectF, picture: CostPicture) -> list[QRectF]:
    terms, theme = picture.terms, canvas.theme
    listed, K = terms.y.shape
    width, height = (area.width() - 100) / listed, min((area.height() - 150) / K, 90)
    top, size = area.center().y() + 60 - K * height / 2, round(min(0.62 * height, 44))
    for k in range(K):
        canvas.text(area.left() + 30, top + (k + 0.5) * height, f"y{lowered(k + 1)}", size=26)
    columns = []
    for i, (label, y) in enumerate(zip(terms.labels, terms.y.tolist(), strict=True)):
        columns.append(QRectF(area.left() + 100 + i * width, top - 126, width, K * height + 136))
        x, half = columns[-1].center().x(), min(0.3 * width, 48)
        if i == picture.example:
            canvas.box(columns[-1], theme.highlight, radius=8)
        name = f"y⁽{raised(i + 1)}⁾ = {picture.classes[label]}"
        canvas.text(x, top - 96, name, size=30, align="centre", bold=True, room=width - 8)
        canvas.arrow(QPointF(x, top - 66), QPointF(x, top - 16), theme.muted)
        for side in (-1, 1):
            edge, lip = x + side * half, x + side * (half - 10)
            canvas.line([lip, edge, edge, lip], [top, top, *[top + K * height] * 2], theme.ink, 3)
        for k, target in enumerate(map(int, y)):
            middle = QPointF(x, top + (k + 0.5) * height)
            if target:
                canvas.marker(middle, POSITIVE, size=min(0.8 * height, 1.4 * half), shape=1)
            colour = "#000000" if target else NEGATIVE
            canvas.text(x, middle.y(), str(target), colour, size, "centre", bold=bool(target))
    return columns


def paint_outputs(canvas: Canvas, area: QRectF, picture: CostPicture) -> None:
    """Each term's bar begins where the last one ends, so that they visibly add up."""
    terms, theme = picture.terms, canvas.theme
    ys, hs, costs = (each[picture.example].tolist() for each in (terms.y, terms.h, terms.costs))
    height, width = min(area.height() / (len(ys) + 1), 120), area.width()
    top, size = area.center().y() - (len(ys) + 1) * height / 2, 30 if width > 850 else 22
    start, scale = area.left() + 0.64 * width, 0.34 * width / (sum(costs) or 1)
    left, number_at = start, start - 24
    for k, (y, h, cost) in enumerate(zip(map(int, ys), hs, costs, strict=True)):
        middle, colour = top + (k + 0.5) * height, COLOURS[y]
        term = f"−log {number(h)}" if y else f"−log(1 − {number(h)})"
        canvas.text(area.left() + 10, middle, f"y{lowered(k + 1)} = {y}", colour, size, bold=True)
        canvas.text(area.left() + 0.17 * width, middle, term, size=size, room=0.3 * width)
        canvas.text(number_at, middle, f"= {number(cost)}", "", size, "right", room=0.15 * width)
        canvas.box(QRectF(left, middle - 0.3 * height, cost * scale, 0.6 * height), colour)
        left += cost * scale
    foot = top + len(ys) * height
    canvas.segments([area.left(), foot, area.right(), foot], theme.rule, 2)
    canvas.box(QRectF(start, foot + 0.2 * height, left - start, 0.6 * height), theme.muted)
    words, middle = f"sum = {number(sum(costs))}", foot + height / 2
    canvas.text(number_at, middle, words, "", size + 2, "right", bold=True, plate=theme.highlight)


def paint_table(canvas: Canvas, area: QRectF, picture: CostPicture) -> list[QRectF]:
    terms, theme = picture.terms, canvas.theme
    listed, K = terms.costs.shape
    others = terms.m - listed
    height = min(area.height() / (listed + 2 + bool(others)), 100)
    left, right = area.left() + 150, area.right() - 150
    width, size, most = (right - left) / K, 28 if K < 7 else 21, terms.costs.max() or 1
    head, total_at = area.top() + height / 2, area.right() - 14
    for k in range(K):
        words = f"k = {k + 1}"
        canvas.text(left + (k + 0.5) * width, head, words, theme.muted, size, "centre", room=width)
    canvas.text(total_at, head, "sum", theme.muted, 28, "right")
    rows = []
    for i, (ys, costs) in enumerate(zip(terms.y.tolist(), terms.costs.tolist(), strict=True)):
        rows.append(QRectF(area.left(), area.top() + (i + 1) * height, area.width(), height))
        y = rows[-1].center().y()
        if i == picture.example:
            canvas.box(rows[-1], edge=theme.accent, width=3, radius=8)
        canvas.text(area.left() + 14, y, f"example {i + 1}", size=26)
        for k, (target, cost) in enumerate(zip(ys, costs, strict=True)):
            cell = QRectF(left + k * width, rows[-1].top(), width, height).adjusted(4, 6, -4, -6)
            canvas.box(cell, COLOURS[int(target)], radius=6, alpha=0.1 + 0.5 * cost / most)
            words = number(cost, 3 if K < 7 else 2)
            canvas.text(cell.center().x(), y, words, "", size, "centre", room=cell.width())
        canvas.text(total_at, y, number(sum(costs)), "", 28, "right", bold=True, room=130)
    y = rows[-1].bottom() + height / 2
    if others:
        canvas.text(area.left() + 14, y, f"and {others:,} more", theme.muted, 26)
        canvas.text(total_at, y, number(terms.unlisted), "", 28, "right", bold=True)
        y += height
    words = f"{number(terms.mean * terms.m)} ÷ {terms.m:,} = {number(terms.mean)}"
    canvas.text(total_at, y, words, "", 32, "right", bold=True, plate=theme.highlight)
    return rows

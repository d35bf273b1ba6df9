"""A table of numbered rows, laid out for the room that it has."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.plots.controls import Button, Control
from lectern.engine.plots.extent import Extent
from lectern.engine.plots.shapes import Axis, Chart, Column, Table
from lectern.gui.drawing.axes import Axes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import text_width

LEAST_ROW, MOST_ROW, TEXT_SIZE = 28, 48, 21
NARROW = 520  # as beside two runs, where there is no room for markers
Targets = list[tuple[QRectF, int]]  # where a click chooses which row


def draw_table(canvas: Canvas, area: QRectF, table: Table) -> tuple[Chart, Axes]:
    """Returns a chart in pixels, with a button for each row and for each other page."""
    rows, room = len(table.colours), max(int(area.height() / LEAST_ROW) - 1, 2)
    per_page = max(rows, 1) if rows <= room else room - 1
    pages = [range(first, min(first + per_page, rows)) for first in range(0, rows, per_page)]
    shown = next((page for page in pages if table.chosen in page), range(min(per_page, rows)))
    height = min(area.height() / (min(rows, room) + 1), MOST_ROW)
    targets = _draw_rows(canvas, area, table, shown, height)
    if len(pages) > 1:
        targets += _draw_pages(canvas, area, table, [page for page in pages if page != shown])

    buttons: list[Control] = [
        Button(np.array([[at.left(), at.right()], [at.top(), at.bottom()]]), {table.setting: j + 1})
        for at, j in reversed(targets)
        if table.setting
    ]
    view = Extent(area.left(), area.right(), area.bottom(), area.top())
    whole = (0, 0, 1, 1), (0, 0, 0, 0)
    chart = Chart(view, Axis(), Axis(), "diagram", "free", False, "", *whole, None, [], buttons)
    return chart, Axes(canvas, area, view, bare=True, clips=False)


def _draw_rows(canvas: Canvas, area: QRectF, table: Table, page: range, height: float) -> Targets:
    theme, targets = canvas.theme, []
    columns = [each for each in table.columns if area.width() >= each.needs]
    markers = table.markers if area.width() >= NARROW else ()
    edges = _edges(columns, area.left() + (70 if markers else 52), area.right() - 12)
    for column, (left, right) in zip(columns, pairwise(edges), strict=True):
        y, room = area.top() + height / 2, right - left - 14
        canvas.text(right, y, column.head, theme.muted, TEXT_SIZE, "right", room=room)
    for place, j in enumerate(page, 1):
        row = QRectF(area.left(), area.top() + place * height, area.width(), height)
        y, colour = row.center().y(), theme.colour(table.colours[j])
        targets.append((row, j))
        if j == table.chosen:
            canvas.box(row, theme.back, theme.rule, 1.5, radius=8)
        canvas.badge(QPointF(row.left() + 24, y), str(j + 1), colour, min(height, 30))
        if markers:
            canvas.marker(QPointF(row.left() + 56, y), colour, size=17, shape=markers[j])
        for column, (left, right) in zip(columns, pairwise(edges), strict=True):
            bold, cell = j in column.stressed, (right, y, column.cells[j], "", TEXT_SIZE)
            plate = theme.highlight if bold else ""
            canvas.text(*cell, "right", bold=bold, room=right - left - 14, plate=plate)
    return targets


def _draw_pages(canvas: Canvas, area: QRectF, table: Table, pages: list[range]) -> Targets:
    """The rows on other pages: each one's badge, or if there is no room, each page's range."""
    theme, others, targets = canvas.theme, [j for page in pages for j in page], []
    x, y = area.left() + 22, area.bottom() - LEAST_ROW / 2
    if area.width() >= NARROW or len(others) <= 12:
        words = "Not shown" if canvas.handout else "Click for"
        x = canvas.text(area.left() + 10, y, words, theme.muted, 19).right() + 26
    if x + 36 * len(others) - 18 <= area.right():
        for place, j in enumerate(others):
            canvas.badge(QPointF(x + 36 * place, y), str(j + 1), theme.colour(table.colours[j]))
            targets.append((QRectF(x + 36 * place - 18, y - 16, 36, 32), j))
        return targets
    width = min((area.right() - x + 14) / len(pages), 90)
    for place, page in enumerate(pages):
        button = QRectF(x - 14 + width * place, y - 13, width - 6, 26)
        words = f"{page.start + 1}–{page.stop}" if len(page) > 1 else str(page.stop)
        canvas.box(button, theme.back, theme.rule, 1.5, radius=8)
        canvas.text(button.center().x(), y, words, "", 19, "centre", room=button.width())
        targets.append((button, page.start))
    return targets


def _edges(columns: Sequence[Column], left: float, right: float) -> list[float]:
    """The columns' edges: even, so that they hold still, unless a column needs more room."""
    even = (right - left) / max(len(columns), 1)
    widths = [
        max(even, *(text_width(cell, TEXT_SIZE) + 16 for cell in (each.head, *each.cells)))
        for each in columns
    ]
    scale = (right - left) / (sum(widths) or 1)
    return [left + scale * sum(widths[:index]) for index in range(len(widths) + 1)]

"""The boxes that a formula is built from, laid out at one size of type, `EM`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF

from lectern.gui.drawing import strokes
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.fonts import metrics, text_width
from lectern.gui.drawing.marks import bounds_of

EM = 34
AXIS = 0.26  # the height of a fraction's rule above the baseline, in ems

Draw = Callable[[Canvas, float, float, str], None]  # canvas, left, baseline, colour


@dataclass(frozen=True)
class Box:
    width: float
    above: float = 0
    below: float = 0
    draw: Draw = lambda canvas, x, y, colour: None


@lru_cache(maxsize=2048)
def glyphs(words: str, size: int) -> Box:
    ink = metrics(size, maths=True).tightBoundingRect(words)
    width = text_width(words, size, maths=True)
    left, top, right, bottom = bounds_of(ink, 4)

    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        bounds = x + left, y + top, x + right, y + bottom
        canvas.add(bounds, strokes.text, x, y, words, (size, False, True), colour)

    return Box(max(width, ink.right() - 1), max(-ink.top(), 0), max(ink.bottom(), 0), draw)


def placed(parts: Sequence[tuple[Box, float, float]], width: float) -> Box:
    """Boxes at offsets, rightwards and downwards, from a common origin."""

    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        for box, right, down in parts:
            box.draw(canvas, x + right, y + down, colour)

    above = max((box.above - down for box, _, down in parts), default=0)
    return Box(width, above, max((box.below + down for box, _, down in parts), default=0), draw)


def row(boxes: Sequence[Box]) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((box, x, 0.0))
        x += box.width
    return boxes[0] if len(boxes) == 1 else placed(parts, x)


def scripted(base: Box, upper: Box | None, lower: Box | None, size: int) -> Box:
    parts = [(base, 0.0, 0.0)]
    if upper:
        parts.append((upper, base.width + 1, -max(size * 0.42, base.above - size * 0.36)))
    if lower:
        parts.append((lower, base.width, max(size * (0.3 if upper else 0.2), base.below)))
    return placed(parts, max(x + box.width for box, x, _ in parts) + 1)


def fraction(upper: Box, lower: Box, size: int) -> Box:
    width, axis, gap = max(upper.width, lower.width) + 10, -AXIS * size, size * 0.15
    parts = [
        (upper, (width - upper.width) / 2, axis - gap - max(upper.below, size * 0.1)),
        (lower, (width - lower.width) / 2, axis + gap + max(lower.above, size * 0.66)),
        (_stroke([2, width - 2], [axis, axis], size), 0.0, 0.0),
    ]
    return placed(parts, width)


def root(inner: Box, size: int) -> Box:
    top, bottom, hook = -max(inner.above, size * 0.66) - size * 0.16, inner.below + 2, size * 0.6
    middle = bottom - min((bottom - top) * 0.45, size * 0.55)
    xs = [1, hook * 0.22, hook * 0.52, hook, hook + inner.width + 6]
    sign = _stroke(xs, [middle + 3, middle, bottom, top, top], size)
    return placed([(sign, 0, 0), (inner, hook + 3, 0)], xs[-1] + 2)


def accented(inner: Box, accent: str, size: int) -> Box:
    x, y, half = inner.width / 2 + size * 0.06, -inner.above - size * 0.1, size * 0.15
    across, up = {
        "hat": ((-1, 0, 1), (0, 0.9, 0)),
        "bar": ((-1.2, 1.2), (0.2, 0.2)),
        "tilde": ((-1.2, -0.8, -0.4, 0.4, 0.8, 1.2), (0, 0.5, 0.55, 0.05, 0.1, 0.6)),
    }[accent]
    mark = _stroke([x + half * each for each in across], [y - half * each for each in up], size)
    return placed([(inner, 0, 0), (mark, 0, 0)], inner.width)


def matrix(cells: Sequence[Sequence[Box]], size: int, cell_size: int) -> Box:
    columns = max(map(len, cells))
    widths = [max(line[j].width for line in cells if j < len(line)) for j in range(columns)]
    gap, parts, y = cell_size * 0.7, [], 0.0
    for line in cells:
        y += max(cell_size * 0.84, *(cell.above + 2 for cell in line))
        for j, cell in enumerate(line):
            parts.append((cell, 12 + sum(widths[: j + 1]) + j * gap - cell.width, y))
        y += max(cell_size * 0.2, *(cell.below for cell in line))
    width, top = 24 + sum(widths) + (columns - 1) * gap, -AXIS * size - y / 2
    ys = [-1, -1, y + 1, y + 1]
    for xs in ([10, 3, 3, 10], [width - 10, width - 3, width - 3, width - 10]):
        parts.append((_stroke(xs, ys, size), 0, 0))
    return placed([(box, x + 3, down + top) for box, x, down in parts], width + 6)


def parenthesised(inner: Box, size: int) -> Box:
    reach = max(inner.above - AXIS * size, inner.below + AXIS * size, size * 0.42) + 2
    bulge = size * 0.22 + reach * 0.1

    def bracket(side: int) -> Box:
        def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
            tips, middle = x + (bulge + 4) / 2 - side * bulge / 2, y - AXIS * size
            bounds = x - 2, middle - reach - 2, x + bulge + 6, middle + reach + 2
            bulges = side * 2 * bulge, side * (2 * bulge - size / 6)
            canvas.add(bounds, strokes.crescent, tips, middle, reach, bulges, colour)

        return Box(bulge + 4, reach + AXIS * size, reach - AXIS * size, draw)

    return row([bracket(-1), inner, bracket(1)])


def highlighted(inner: Box, size: int) -> Box:
    above, below = max(inner.above, size * 0.7) + 5, max(inner.below, size * 0.14) + 5

    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        plate = QRectF(x, y - above, inner.width + 20, above + below)
        canvas.box(plate, canvas.theme.highlight, radius=8)
        inner.draw(canvas, x + 10, y, colour)

    return Box(inner.width + 20, above, below, draw)


def struck(inner: Box, size: int) -> Box:
    stroke = _stroke([0, inner.width], [inner.below, -inner.above], size + 16)
    return placed([(inner, 0, 0), (stroke, 0, 0)], inner.width)


def coloured(inner: Box, colour: str) -> Box:
    def draw(canvas: Canvas, x: float, y: float, _: str) -> None:
        inner.draw(canvas, x, y, canvas.theme.legible(colour))

    return Box(inner.width, inner.above, inner.below, draw)


def swatch(colour: str, size: int) -> Box:
    def draw(canvas: Canvas, x: float, y: float, _: str) -> None:
        square = QRectF(x + 4, y - size * 0.76, size, size)
        canvas.box(square, colour, canvas.theme.rule, 1.5, radius=5)

    return Box(size + 8, size * 0.76, size * 0.24, draw)


def _stroke(xs: Sequence[float], ys: Sequence[float], size: int) -> Box:
    def draw(canvas: Canvas, x: float, y: float, colour: str) -> None:
        canvas.line([x + each for each in xs], [y + each for each in ys], colour, size / 20)

    return Box(max(xs), -min(ys), max(ys), draw)

"""One digit on its way: drawn on the pad, unrolled into x, and passed through the network."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lectern.engine.arrays import Bytes, Floats
from lectern.engine.network.data.digits import DIGITS
from lectern.engine.network.pictures.digits import DigitsPicture
from lectern.engine.network.pictures.shading import POSITIVE
from lectern.engine.text.numbers import lowered, number, raised
from lectern.gui.drawing.canvas import Canvas
from lectern.gui.drawing.marks import bounds_of, rect_of
from lectern.gui.drawing.theme import Theme

PAPER, INK = "#000000", "#FFFFFF"  # as in the images, whatever the theme
UNROLLING = "unrolling"  # glides from 0 to 1, as the lines leave the image
MOST_NODES = 25  # of a layer; a larger one shows only some


def verdict_colour(theme: Theme, picture: DigitsPicture) -> str:
    if picture.label is None:
        return theme.accent
    return theme.good if picture.guess == picture.label else theme.bad


def paint_unrolled(
    canvas: Canvas, area: QRectF, picture: DigitsPicture, by_rows: bool, hovered: QPointF | None
) -> None:
    """The image; its lines set apart in a staircase, each at its place in x; and x."""
    theme, side, done = canvas.theme, len(picture.pixels), canvas.glide(UNROLLING, 1)
    lines = picture.pixels if by_rows else picture.pixels.swapaxes(0, 1)
    inner = area.adjusted(6, 40, -6, -8)
    size = min(inner.width() * 0.36, inner.height())
    image = QRectF(inner.left(), inner.center().y() - size / 2, size, size)
    vector = QRectF(inner.right() - 0.3 * inner.width(), inner.top(), 36, inner.height())
    pixel, length = size / side, vector.height() / side
    lit = int(lines.sum(axis=(1, 2)).argmax())
    if hovered is not None and image.contains(hovered):
        offset = hovered - image.topLeft()
        lit = min(int((offset.y() if by_rows else offset.x()) / pixel), side - 1)
    canvas.image(image, picture.pixels, smooth=False)
    left, right = image.right() + 50, vector.left() - 50
    for i, line in enumerate(lines):
        x = left + (right - left) * i / (side - 1)
        strip = QRectF(x - 8, vector.top() + i * length, 16, length)
        canvas.segments([x, strip.center().y(), vector.left(), strip.center().y()], theme.rule, 1)
        source = QRectF(image.left() + i * pixel, image.top(), pixel, size)
        if by_rows:
            source = QRectF(image.left(), image.top() + i * pixel, size, pixel)
        start, end = np.array([bounds_of(source), bounds_of(strip)])
        canvas.image(rect_of(tuple(start + done * (end - start))), line[:, None], smooth=False)
        if i == lit:
            chosen = strip, source, QRectF(vector.left(), strip.top(), vector.width(), length)
    canvas.image(vector, lines.reshape(-1, 1, 3), smooth=False)
    for box in chosen:
        canvas.box(box.adjusted(-2, -2, 2, 2), edge=POSITIVE, width=4)
    middle = QPointF(chosen[0].left() - 8, chosen[0].center().y())
    canvas.arrow(QPointF(chosen[1].right() + 4, middle.y()), middle, POSITIVE)
    canvas.arrow(middle + QPointF(30, 0), QPointF(vector.left() - 6, middle.y()), POSITIVE)
    numbers = QRectF(vector.right() + 44, inner.top(), 0, inner.height())
    _paint_line(canvas, numbers, chosen[2], lines[lit], picture.a[0], lit * side)
    y, name = area.top() + 16, "row" if by_rows else "column"
    canvas.text(image.center().x(), image.top() - 24, f"{side} × {side} pixels", "", 24, "centre")
    canvas.text(
        (left + right) / 2, y, f"{name} by {name}", "", 24, "centre", room=right - left + 60
    )
    canvas.text(vector.center().x(), y, "x", size=26, align="centre", bold=True)
    canvas.text(numbers.left(), y, f"{name} {lit + 1}", POSITIVE, 24, bold=True)


def _paint_line(
    canvas: Canvas, area: QRectF, part: QRectF, line: Bytes, x: Floats, first: int
) -> None:
    """One line of the image, enlarged from its part of x, with its numbers."""
    step = area.height() / len(line)
    across = [part.right(), area.left(), area.left(), part.right()]
    canvas.polygon(across, [part.top(), area.top(), area.bottom(), part.bottom()], POSITIVE, 0.3)
    canvas.image(QRectF(area.left(), area.top(), 30, area.height()), line[:, None], smooth=False)
    for i in range(0, len(line), 1 if step >= 22 else 2):
        words = f"x{lowered(first + i + 1)} = {number(round(x[first + i], 2), 2)}"
        canvas.text(area.left() + 40, area.top() + (i + 0.5) * step, words, size=21)


def paint_network(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> None:
    theme, inner = canvas.theme, area.adjusted(6, 44, -70, -34)
    size = min(inner.width() * 0.22, inner.height())
    image = QRectF(inner.left(), inner.center().y() - size / 2, size, size)
    canvas.image(image, picture.pixels, smooth=False)
    across = np.linspace(image.right() + 90, inner.right() - 10, len(picture.a)).tolist()
    tip = QPointF(across[0] - 26, image.center().y())
    canvas.arrow(QPointF(image.right() + 10, tip.y()), tip, theme.muted)
    shown = [_some(len(a)) for a in picture.a]
    downs = [inner.top() + (np.arange(len(s)) + 0.5) * inner.height() / len(s) for s in shown]
    bias_y = inner.top() - 22
    canvas.group(area, _paint_edges, across, downs, bias_y)
    for layer, (x, down, units, a) in enumerate(zip(across, downs, shown, picture.a, strict=True)):
        last, diameter = a is picture.a[-1], min(inner.height() / len(units) - 2, 44)
        for y, unit in zip(down.tolist(), units, strict=True):
            if unit is None:
                canvas.text(x, y, "⋮", bold=True, align="centre", plate=theme.card)
                continue
            wins = last and unit == picture.guess
            colour = verdict_colour(theme, picture) if wins else theme.ink
            canvas.marker(QPointF(x, y), theme.card, theme.muted, diameter, width=1.5)
            disc = diameter * min(max(float(a[unit]), 0), 1) ** 0.5
            if disc >= 2:
                canvas.marker(QPointF(x, y), colour, size=disc)
            if last:
                plate = theme.highlight if wins else ""
                canvas.text(x + 40, y, DIGITS[unit], colour, 30, bold=wins, plate=plate)
        if not last:
            canvas.marker(QPointF(x, bias_y), theme.card, theme.muted, 36, width=1.5)
            canvas.text(x, bias_y, "+1", theme.muted, 18, "centre")
        name = "h" if last else f"a⁽{raised(layer + 1)}⁾" if layer else "x"
        canvas.text(x, area.bottom() - 14, f"{name}: {len(a)}", "", 24, "centre", bold=True)


def _some(units: int) -> list[int | None]:
    """From the middle of a long layer, since an image's first and last pixels are blank."""
    if units <= MOST_NODES:
        return [*range(units)]
    first = (units - MOST_NODES) // 2 + 1
    return [None, *range(first, first + MOST_NODES - 2), None]


def _paint_edges(canvas: Canvas, across: list[float], downs: list[Floats], bias_y: float) -> None:
    for (left, right), (before, after) in zip(pairwise(across), pairwise(downs), strict=True):
        ends = [(left, y, right, to) for y in (bias_y, *before) for to in after]
        canvas.segments(ends, canvas.theme.rule, 1, 0.45)


def paint_pad(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> QRectF:
    theme, inner = canvas.theme, area.adjusted(6, 4, -6, -6)
    size = min(inner.height(), inner.width() * 0.6)
    pad = QRectF(inner.left(), inner.center().y() - size / 2, size, size)
    canvas.box(pad, PAPER, theme.rule, radius=8)
    with canvas.clipped(pad):
        for stroke in picture.strokes:
            canvas.reuse(_paint_stroke, (stroke * size + (pad.left(), pad.top())).tobytes(), size)
    if not picture.strokes and not canvas.handout:
        canvas.paragraph(pad, "Draw here", "#AEB8C9", 40, "centre")
    rest = inner.adjusted(size + 70, 0, 0, 0)
    side = min(rest.width(), size * 0.45)
    image = QRectF(rest.center().x() - side / 2, pad.top() + 36, side, side)
    x, y = image.center().x(), image.center().y()
    canvas.text(x, image.top() - 20, "scaled and centred", "", 22, "centre", room=rest.width())
    canvas.image(image, picture.pixels, smooth=False)
    canvas.arrow(QPointF(pad.right() + 12, y), QPointF(image.left() - 12, y), theme.muted)
    canvas.arrow(QPointF(x, image.bottom() + 12), QPointF(x, image.bottom() + 64), theme.muted)
    answer = "?" if picture.guess is None else DIGITS[picture.guess]
    y = (image.bottom() + 64 + pad.bottom()) / 2
    canvas.text(x, y, answer, theme.accent, round(size * 0.3), "centre", bold=True)
    return pad


def _paint_stroke(canvas: Canvas, points: bytes, pad: float) -> None:
    """With a disc at every point, for a round pen."""
    xy = np.frombuffer(points).reshape(-1, 2)
    canvas.segments(np.hstack([xy[:-1], xy[1:]]), INK, pad / 18)
    for x, y in xy.tolist():
        canvas.marker(QPointF(x, y), INK, size=pad / 18)

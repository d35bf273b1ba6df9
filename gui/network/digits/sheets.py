"""Sheets of many digits: some of the images, the units, the confusion matrix and the mistakes."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from lectern.engine.network.data.digits import DIGITS
from lectern.engine.network.demos.digits import WORST
from lectern.engine.network.pictures.digits import SAMPLES, DigitsPicture
from lectern.gui.drawing.canvas import Canvas

Targets = list[tuple[QRectF, int]]  # where to click for which image


def paint_samples(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> Targets:
    step = min(area.width() / len(DIGITS), (area.height() - 44) / SAMPLES)
    left, top = area.center().x() - 5 * step, area.center().y() - SAMPLES * step / 2 + 20
    for k in range(len(DIGITS)):
        x, label = left + (k + 0.5) * step, f"y = {k + 1}" if step > 72 else str(k + 1)
        canvas.text(x, top - 20, label, size=22, align="centre", bold=True)
    targets, filled = [], [0] * len(DIGITS)
    for sample in picture.samples:
        box = QRectF(left + sample.label * step, top + filled[sample.label] * step, step, step)
        filled[sample.label] += 1
        targets.append((box.adjusted(3, 3, -3, -3), sample.row))
        canvas.image(targets[-1][0], sample.pixels, smooth=False)
    _ring(canvas, targets, picture.row)
    return targets


def paint_units(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> None:
    """As one image, which paints far faster than one for each."""
    assert picture.units is not None
    units, side = picture.units.shape[:2]
    columns = max(range(1, units + 1), key=lambda n: (_cell(area, units, n), -n))
    rows, pitch = math.ceil(units / columns), side + math.ceil(side / 12)
    tiles = np.zeros((rows * columns, pitch, pitch, 4), np.uint8)
    tiles[:units, :side, :side] = picture.units
    sheet = tiles.reshape(rows, columns, pitch, pitch, 4).swapaxes(1, 2)
    step = _cell(area, units, columns)
    box = QRectF(0, 0, columns * step, rows * step)
    box.moveCenter(area.center())
    canvas.image(box, sheet.reshape(rows * pitch, columns * pitch, 4), smooth=False)
    size = step * side / pitch
    for row, column in (divmod(unit, columns) for unit in range(units)):
        tile = QRectF(box.left() + column * step, box.top() + row * step, size, size)
        canvas.box(tile, edge=canvas.theme.rule, width=1)
        if len(picture.a) == 2:  # with no hidden layer, each is a digit's own
            digit, plate = DIGITS[row * columns + column], canvas.theme.card
            canvas.text(tile.left() + 10, tile.top() + 20, digit, size=26, bold=True, plate=plate)


def paint_confusion(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> Targets:
    assert picture.confusion is not None
    theme, counts = canvas.theme, picture.confusion
    height = (area.height() - 72) / 10
    width = min((area.width() - 120) / 10, 1.5 * height)
    left, top = area.center().x() - 5 * width + 50, area.top() + 68
    canvas.text(left + 5 * width, top - 54, "read as", theme.muted, 22, "centre")
    for words, shift in (("true", -14), ("digit", 14)):
        canvas.text(left - 52, top + 5 * height + shift, words, theme.muted, 22, "right")
    for k, digit in enumerate(DIGITS):
        canvas.text(left + (k + 0.5) * width, top - 20, digit, size=26, align="centre", bold=True)
        canvas.text(left - 22, top + (k + 0.5) * height, digit, size=26, align="centre", bold=True)
    canvas.box(QRectF(left, top, 10 * width, 10 * height), edge=theme.rule, width=1)
    most_wrong, targets = (counts - np.diag(counts.diagonal())).max(), []
    for (true, read), row in sorted(picture.costliest.items()):
        box = QRectF(left + read * width + 2, top + true * height + 2, width - 4, height - 4)
        n, right = int(counts[true, read]), true == read
        strength = n / (counts[true].sum() if right else most_wrong)
        canvas.box(box, theme.good if right else theme.bad, radius=5, alpha=0.06 + 0.4 * strength)
        x, y, bold = box.center().x(), box.center().y(), right or n == most_wrong
        canvas.text(x, y, str(n), size=24, align="centre", bold=bool(bold), room=width - 6)
        targets.append((box, row))
    return targets


def paint_mistakes(canvas: Canvas, area: QRectF, picture: DigitsPicture) -> Targets:
    if not picture.samples:
        canvas.paragraph(area, "Every image is read rightly.", canvas.theme.good, 30, "centre")
    columns = 5
    width, height = area.width() / columns, area.height() / (WORST // columns)
    side, targets = min(width - 16, height - 52), []
    for index, sample in enumerate(picture.samples):
        row, column = divmod(index, columns)
        x = area.left() + (column + 0.5) * width
        box = QRectF(x - side / 2, area.top() + row * height + 6, side, side)
        canvas.image(box, sample.pixels, smooth=False)
        words = f"{DIGITS[sample.label]}, read as {DIGITS[sample.guess]}"
        canvas.text(x, box.bottom() + 21, words, "", 23, "centre", bold=True, room=width - 4)
        targets.append((box, sample.row))
    _ring(canvas, targets, picture.row)
    return targets


def _ring(canvas: Canvas, targets: Targets, chosen: int) -> None:
    for box in (box for box, row in targets if row == chosen):
        canvas.box(box.adjusted(-1, -1, 1, 1), edge=canvas.theme.accent, width=7, radius=3)


def _cell(area: QRectF, cells: int, columns: int) -> float:
    return min(area.width() / columns, area.height() / math.ceil(cells / columns))

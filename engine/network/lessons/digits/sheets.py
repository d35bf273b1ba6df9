"""Sheets of many digits: some of the images, the units, the confusion matrix and the mistakes."""

import math
from collections.abc import Callable

import numpy as np

from ....arrays import Bytes, Floats, Ints
from ....core.slide import Panel
from ....plots.extent import Extent
from ....plots.plot import Plot
from ....plots.shapes import SQUARE, Key
from ...drawing.shading import NEGATIVE, POSITIVE, signed
from ...notation import Notation, plain
from .images import DIGITS
from .reading import WORST, Results

SAMPLES = 7  # of each digit
ImageAt = Callable[[int], Floats]  # of a place among all the images


def grey(image: Floats) -> Bytes:
    """White ink on black, in either theme."""
    return np.repeat((255 * image.clip(0, 1)).astype(np.uint8)[..., None], 3, axis=2)


def draw_samples(panel: Panel, labels: Ints, image_at: ImageAt, chosen: int) -> None:
    """A column for each digit."""
    panel.title = "Some of the images"
    plot = panel.diagram((0, len(DIGITS)), (SAMPLES, 0), aspect="equal", margin=(0, 42, 0, 2))
    for k in range(len(DIGITS)):
        plot.text(k + 0.5, 0, f"y = {k + 1}", "", 22, "centre", bold=True, shift=(0, -20), room=1)
        for y, row in enumerate(np.flatnonzero(labels == k)[:SAMPLES].tolist()):
            box = Extent(k + 0.035, k + 0.965, y + 0.965, y + 0.035)
            _draw_sample(plot, box, image_at(row), row, chosen)


def draw_units(panel: Panel, write: Notation, weights: Floats, are_outputs: bool) -> None:
    """Each unit's weights as a tile, on a scale of its own, as in the course."""
    panel.title = f"Each row of {plain(write.names(1)[0])} as an image"
    panel.note = [Key("ink excites", POSITIVE, SQUARE), Key("ink inhibits", NEGATIVE, SQUARE)]
    units, side = weights.shape[:2]
    wide = 1 if panel.run.name else 1.6  # roughly the panel's shape; two runs share the slide
    columns = min(range(1, units + 1), key=lambda n: max(n / wide, math.ceil(units / n)))
    rows, pitch = math.ceil(units / columns), side + math.ceil(side / 12)
    shares = weights / np.maximum(abs(weights).max(axis=(1, 2), keepdims=True), 1e-300)
    tiles = np.zeros((rows * columns, pitch, pitch))
    tiles[:units, :side, :side] = np.tanh(2 * shares)
    # One image paints far faster than one for each.
    sheet = tiles.reshape(rows, columns, pitch, pitch).swapaxes(1, 2).reshape(rows * pitch, -1)
    plot = panel.diagram((0, columns), (rows, 0), aspect="equal")
    plot.image(signed(sheet), smooth=False)
    for unit in range(units):
        y, x = divmod(unit, columns)
        plot.box((x, x + side / pitch), (y, y + side / pitch), edge="rule", width=1)
        if are_outputs:
            plot.text(x, y, DIGITS[unit], size=26, bold=True, shift=(10, 20), plate="card")


def draw_confusion(panel: Panel, results: Results, kind: str) -> None:
    """A click on a cell chooses its costliest image."""
    panel.title, counts = f"The {kind} images, counted", results.confusion
    plot = panel.diagram((0, 10), (10, 0), area=(0.03, 0, 0.97, 1), margin=(110, 68, 10, 4))
    plot.text(5, 0, "read as", "muted", 22, "centre", shift=(0, -54))
    plot.text(0, 5, "true", "muted", 22, "right", shift=(-52, -14))
    plot.text(0, 5, "digit", "muted", 22, "right", shift=(-52, 14))
    for k, digit in enumerate(DIGITS):
        plot.text(k + 0.5, 0, digit, "", 26, "centre", bold=True, shift=(0, -20))
        plot.text(0, k + 0.5, digit, "", 26, "centre", bold=True, shift=(-22, 0))
    plot.box((0, 10), (0, 10), edge="rule", width=1)
    most_wrong = int((counts - np.diag(counts.diagonal())).max())
    for (true, read), row in sorted(results.costliest.items()):
        cell, n, right = ((read, read + 1), (true, true + 1)), int(counts[true, read]), true == read
        alpha = 0.06 + 0.4 * n / (counts[true].sum() if right else most_wrong)
        plot.box(*cell, "good" if right else "bad", radius=5, alpha=alpha, pad=(-2, -2, -2, -2))
        plot.text(
            read + 0.5, true + 0.5, n, "", 24, "centre", bold=right or n == most_wrong, room=0.9
        )
        plot.button(*cell, {"point": row})


def draw_mistakes(
    panel: Panel, results: Results, kind: str, image_at: ImageAt, chosen: int
) -> None:
    panel.title, panel.note = f"Misread {kind} images", "the costliest first"
    columns = 5
    plot = panel.diagram((0, 1.3 * columns), (1.33 * WORST / columns, -0.04), aspect="equal")
    if not len(results.mistakes):
        view = plot.view
        plot.paragraph(view[:2], view[2:], "Every image is read rightly.", "good", 30, "centre")
    for place, i in enumerate(results.mistakes[:WORST]):
        x, y, row = 1.3 * (place % columns + 0.5), 1.33 * (place // columns), int(results.rows[i])
        _draw_sample(plot, Extent(x - 0.5, x + 0.5, y + 1, y), image_at(row), row, chosen)
        words = f"{DIGITS[results.labels[i]]}, read as {DIGITS[results.guesses[i]]}"
        plot.text(x, y + 1.14, words, "", 23, "centre", bold=True, room=1.28)


def _draw_sample(plot: Plot, box: Extent, image: Floats, row: int, chosen: int) -> None:
    """An image that a click chooses."""
    plot.image(grey(image), box, smooth=False)
    plot.button(box[:2], box[2:], {"point": row})
    if row == chosen:
        plot.box(box[:2], box[2:], edge="accent", width=7, radius=3, pad=(1, 1, 1, 1))

"""One digit on its way: unrolled into x, passed through the network, and read."""

import math

import numpy as np

from ....arrays import Floats
from ....core.slide import Panel, Slide
from ....plots.colours import hex_of
from ....plots.extent import Extent
from ....plots.plot import Plot
from ....text.numbers import lowered, number
from ...drawing.matrices import cells_of, centre_of
from ...drawing.shading import NEGATIVE, POSITIVE
from ...notation import Notation, plain
from .images import DIGITS
from .reading import Reading
from .sheets import grey

WIDTH, HEIGHT = 980, 620  # pixels, in which the large pictures are laid out
MOST_NODES = 25  # of a layer; a larger one shows only some


def sheet_in(panel: Panel) -> Plot:
    """A diagram of WIDTH × HEIGHT, scaled to its panel."""
    return panel.diagram((0, WIDTH), (HEIGHT, 0), aspect="equal", full_size=(WIDTH, 0))


def draw_unrolled(panel: Panel, reading: Reading, by_rows: bool, hovered: int) -> None:
    """The image; its lines set apart in a staircase, each at its place in x; and x."""
    panel.title, plot, pixels = "From image to vector", sheet_in(panel), grey(reading.image)
    side, name = len(pixels), "row" if by_rows else "column"
    image, vector = Extent(6, 354, 500, 152), Extent(684, 720, HEIGHT - 8, 40)
    lines = pixels if by_rows else pixels.swapaxes(0, 1)
    sources = cells_of(image, side, 1) if by_rows else cells_of(image, 1, side)
    parts, across = cells_of(vector, side, 1), np.linspace(404, 634, side).tolist()
    strips = [Extent(x - 8, x + 8, *part[2:]) for x, part in zip(across, parts, strict=True)]
    plot.image(pixels, image, smooth=False)
    for i, (source, strip) in enumerate(zip(sources, strips, strict=True)):
        plot.line([across[i], vector.left], [centre_of(strip)[1]] * 2, "rule", 1)
        plot.image(lines[i][:, None], strip, smooth=False, comes_from=source)
        plot.hover(source[:2], source[2:], {"hovered": i})
    plot.image(lines.reshape(-1, 1, 3), vector, smooth=False)

    # One line is lit, and enlarged with its numbers: the inkiest, or that under the pointer.
    lit = hovered if 0 <= hovered < side else int(lines.sum(axis=(1, 2)).argmax())
    for box in (sources[lit], strips[lit], parts[lit]):
        plot.box(box[:2], box[2:], edge=POSITIVE, width=4, pad=(2, 2, 2, 2))
    y, large = centre_of(parts[lit])[1], vector._replace(left=764, right=794)
    plot.arrow((sources[lit].right + 4, y), (strips[lit].left - 8, y), POSITIVE)
    plot.arrow((strips[lit].right + 6, y), (vector.left - 6, y), POSITIVE)
    down = parts[lit].top, large.top, large.bottom, parts[lit].bottom
    plot.polygon([vector.right, large.left, large.left, vector.right], down, POSITIVE, 0.3)
    plot.image(lines[lit][:, None], large, smooth=False)
    for i, cell in [*enumerate(cells_of(large, side, 1), lit * side)][:: math.ceil(side / 24)]:
        words = f"x{lowered(i + 1)} = {number(round(reading.a[0][i], 2), 2)}"
        plot.text(large.right + 10, centre_of(cell)[1], words, size=21)
    plot.text(180, image.top - 24, f"{side} × {side} pixels", "", 24, "centre")
    plot.text(519, 16, f"{name} by {name}", "", 24, "centre", room=290)
    plot.text(702, 16, "x", "", 26, "centre", bold=True)
    plot.text(large.left, 16, f"{name} {lit + 1}", POSITIVE, 24, bold=True)


def draw_network(panel: Panel, write: Notation, reading: Reading, thetas: list[Floats]) -> None:
    """Each unit is a disc, as bright as a pixel of its value. A matrix is a band, across which run
    only the edges into one unit: the answer, and before it the unit that does most for that."""
    panel.title, panel.note = "From pixels to an answer", "white is 1, black is 0"
    plot, top, height, bias_y = sheet_in(panel), 44, HEIGHT - 78, 22
    plot.image(grey(reading.image), Extent(6, 206, 415, 215), smooth=False)
    plot.arrow((216, 315), (270, 315), "muted")
    across = np.linspace(296, WIDTH - 80, len(reading.a))
    shown = [_units_shown(len(a)) for a in reading.a]
    downs = [top + (np.arange(len(units)) + 0.5) * height / len(units) for units in shown]
    target = reading.guess or 0
    for j, Theta in reversed([*enumerate(thetas)]):
        (left, right), weights = across[j : j + 2], Theta[target, 1:]
        plot.box((left, right), (top, top + height), "back", pad=(-26, 0, -26, 0), radius=8)
        end = right, downs[j + 1][shown[j + 1].index(target)]
        places = {unit: y for unit, y in zip(shown[j], downs[j], strict=True) if unit is not None}
        largest = float(abs(weights[[*places]]).max()) or 1
        for weight, y in zip(weights[[*places]].tolist(), places.values(), strict=True):
            width = 1 + round(5 * abs(weight) / largest)
            plot.lines([np.array([(left, y), end])], POSITIVE if weight > 0 else NEGATIVE, width)
        words = f"{plain(write.names(j + 1)[0])}: one row"
        plot.text((left + right) / 2, bias_y, words, "muted", 22, "centre", room=right - left - 44)
        target = max(places, key=lambda unit: weights[unit] * reading.a[j][unit])
    for layer, (x, down, units, a) in enumerate(zip(across, downs, shown, reading.a, strict=True)):
        last, diameter = a is reading.a[-1], min(height / len(units) - 2, 44)
        for y, unit in zip(down.tolist(), units, strict=True):
            if unit is None:
                plot.text(x, y, "⋮", bold=True, align="centre", plate="card")
                continue
            wins = last and unit == reading.guess
            colour = reading.colour if wins else "ink"
            shade = hex_of(grey(a[None, [unit]]))
            plot.marker(
                x, y, shade, colour if wins else "muted", diameter, width=5 if wins else 1.5
            )
            if last:
                plate = "highlight" if wins else ""
                plot.text(x + 40, y, DIGITS[unit], colour, 30, bold=wins, plate=plate)
        if not (last or write.apart):
            plot.marker(x, bias_y, "#FFFFFF", "muted", 36, width=1.5)
            plot.text(x, bias_y, "+1", "#000000", 18, "centre")
        name = "h" if last else plain(write.a(layer + 1)) if layer else "x"
        plot.text(x, HEIGHT - 14, f"{name}: {len(a)}", "", 24, "centre", bold=True)


def _units_shown(units: int) -> list[int | None]:
    """The units to draw, with None for a gap. A long layer shows its middle, where the ink is."""
    if units <= MOST_NODES:
        return [*range(units)]
    first = (units - MOST_NODES) // 2 + 1
    return [None, *range(first, first + MOST_NODES - 2), None]


def draw_outputs(slide: Slide, reading: Reading) -> None:
    """The image, beside a bar for each output."""
    note = "" if reading.guess is None else f"read as {DIGITS[reading.guess]}"
    card = slide.panel("The ten outputs h", "digit outputs", note=note).diagram()
    image = card.inset(
        style="diagram", aspect="square", area=(0, 0, 0.27, 1), margin=(6, 6, -6, 38)
    )
    image.image(grey(reading.image), smooth=False)
    name = "your drawing" if reading.label is None else f"y = {reading.label + 1}"
    image.text(0.5, 0, name, align="centre", shift=(0, 20), room=1.14)
    bars = card.inset((-0.5, 9.5), style="diagram", area=(0.27, 0, 1, 1), margin=(26, 28, 4, 34))
    for k, (digit, h) in enumerate(zip(DIGITS, reading.a[-1].tolist(), strict=True)):
        wins = k == reading.guess
        colour = reading.colour if wins else "muted"
        bars.box((k - 0.4, k + 0.4), (0, 1), "back")
        bars.text(k, 0, digit, colour, 24, "centre", bold=wins, shift=(0, 19))
        if reading.guess is not None:
            bars.box((k - 0.4, k + 0.4), (0, h), colour)
        if wins:
            bars.text(k, 1, f"{h:.2f}", colour, 21, "centre", bold=True, shift=(0, -15))

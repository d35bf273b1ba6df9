"""The pad on which a digit is drawn, and what the network makes of that."""

from typing import NamedTuple

from ....arrays import Floats
from ....core.slide import Panel
from ....plots.extent import Extent
from ....plots.shapes import Chart
from ...drawing.matrices import centre_of
from .images import DIGITS
from .one_image import sheet_in
from .reading import Reading
from .sheets import grey


class DrawingPad(NamedTuple):
    """A custom picture, since its pen is round and its ink must keep up with the hand."""

    strokes: list[Floats]  # each is points × (across, down), from 0 to 1
    box: Extent  # where it lies in the chart
    chart: Chart


def draw_pad(panel: Panel, strokes: list[Floats], reading: Reading) -> None:
    panel.title, plot = "Draw a digit", sheet_in(panel)
    pad, image = Extent(6, 586, 600, 20), Extent(685, 945, 316, 56)
    x, y = centre_of(image)
    plot.arrow((pad.right + 12, y), (image.left - 12, y), "muted")
    plot.text(x, image.top - 20, "scaled and centred", "", 22, "centre", room=320)
    plot.image(grey(reading.image), image, smooth=False)
    plot.arrow((x, image.bottom + 12), (x, image.bottom + 64), "muted")
    answer = "?" if reading.guess is None else DIGITS[reading.guess]
    plot.text(x, 490, answer, "accent", 174, "centre", bold=True)
    panel.custom(DrawingPad(strokes, pad, plot.chart))

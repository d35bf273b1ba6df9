"""A plane to paint points on."""

from typing import NamedTuple

from ...plots.shapes import Chart, Key


class Painting(NamedTuple):
    """A custom picture, since the tool in hand belongs to the window and not to the run."""

    plane: Chart
    classes: list[Key]

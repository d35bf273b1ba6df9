"""Where the entries of several matrices lie, side by side in a diagram."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...plots.extent import Extent
from ...plots.pen import Span
from ...plots.plot import Plot


def side_by_side(thetas: Sequence[Floats], width: float, cell: Span) -> list[Extent]:
    """Each matrix's box, hanging from y = 0 and centred on x = 0. Its cells are no larger than
    `cell`, and narrower if all would not fit in the width."""
    gap, columns = width / 24, sum(Theta.shape[1] for Theta in thetas)
    across = min((width - gap * len(thetas)) / columns, cell[0])
    left, boxes = -(across * columns + gap * (len(thetas) - 1)) / 2, []
    for Theta in thetas:
        boxes.append(Extent(left, left + across * Theta.shape[1], cell[1] * len(Theta), 0))
        left = boxes[-1].right + gap
    return boxes


def cells_of(box: Extent, rows: int, columns: int) -> list[Extent]:
    """A box's cells, column by column, as a matrix is unrolled."""
    x = np.linspace(box.left, box.right, columns + 1).tolist()
    y = np.linspace(box.top, box.bottom, rows + 1).tolist()
    return [Extent(x[j], x[j + 1], y[i + 1], y[i]) for j, i in np.ndindex(columns, rows)]


def centre_of(box: Extent) -> Span:
    return (box.left + box.right) / 2, (box.bottom + box.top) / 2


def draw_brackets(plot: Plot, box: Extent, serif: float, colour: str, width: float) -> None:
    """Draw a matrix's square brackets round a box."""
    for x, lip in ((box.left, box.left + serif), (box.right, box.right - serif)):
        plot.line([lip, x, x, lip], [box.top, box.top, box.bottom, box.bottom], colour, width)

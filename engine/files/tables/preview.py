"""One choice of a table's columns, ready to be drawn."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...errors import LecternError
from ...plots.colours import CLASS_RGB
from ...plots.extent import Extent
from ...plots.scatter import Dots, Scatter
from .points import guess
from .settings import TableSettings

UNLABELLED_RGB = (150, 158, 172)
_MOST_MARKS = 300


@dataclass(frozen=True, eq=False)
class Preview:
    """What the dialog shows. It has the columns even on an error, so that they can be changed."""

    columns: tuple[str, str, str]
    error: str = ""
    dots: Dots | None = None
    classes: tuple[tuple[str, int], ...] = ()  # each one's name and size
    unlabelled: int = 0
    notices: tuple[str, ...] = ()
    minus_one: str = ""
    left_out: int = 0  # rows, for a wild x or y
    wild_labels: int = 0
    marks: Floats | None = None  # where those left out lie, or the nearest place in view

    @property
    def points(self) -> int:
        return self.unlabelled + sum(size for _, size in self.classes)


def preview(chosen: TableSettings) -> Preview:
    assert chosen.source is not None
    columns = guess(chosen.source, chosen.x, chosen.y, chosen.label)
    try:
        points = chosen.table_points()
    except LecternError as error:
        return Preview(columns, str(error))
    extent = Extent.around(points.xy)
    scatter = Scatter(points.xy, extent)
    labels = points.labels[scatter.shown]
    colours = CLASS_RGB[labels % len(CLASS_RGB)]
    if points.classes:
        colours[labels < 0] = UNLABELLED_RGB
    else:
        colours[:] = CLASS_RGB[0]
    unlabelled, *sizes = np.bincount(points.labels + 1, minlength=len(points.classes) + 1).tolist()
    wild = np.empty((2, 0)) if points.wild is None else points.wild
    corners = [[extent.left], [extent.bottom]], [[extent.right], [extent.top]]
    return Preview(
        columns,
        dots=scatter.coloured(colours, np.maximum(labels, 0)),
        classes=tuple(zip(points.classes, sizes, strict=True)),
        unlabelled=unlabelled,
        notices=points.notices,
        minus_one=points.minus_one,
        left_out=wild.shape[1],
        wild_labels=points.wild_labels,
        marks=wild[:, :: wild.shape[1] // _MOST_MARKS + 1].clip(*corners),
    )

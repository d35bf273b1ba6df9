"""One choice of a table's columns, ready to be drawn."""

from dataclasses import dataclass

import numpy as np

from ...colours import CLASS_RGB
from ...errors import LecternError
from ...extent import Extent
from ...scatter import Dots, Scatter
from .points import guess, select
from .table import Table

UNLABELLED_RGB = (150, 158, 172)


@dataclass(frozen=True, eq=False)
class Preview:
    """The columns are known even when they give no points, so that the user can change them."""

    columns: tuple[str, str, str]
    error: str = ""
    dots: Dots | None = None
    classes: tuple[tuple[str, int], ...] = ()  # each one's name and size
    unlabelled: int = 0
    notices: tuple[str, ...] = ()

    @property
    def points(self) -> int:
        return self.unlabelled + sum(size for _, size in self.classes)


def preview(table: Table, x: str, y: str, label: str) -> Preview:
    columns = guess(table, x, y, label)
    try:
        points = select(table, *columns)
    except LecternError as error:
        return Preview(columns, str(error))
    scatter = Scatter(points.xy, Extent.around(points.xy))
    labels = points.labels[scatter.shown]
    colours = CLASS_RGB[labels % len(CLASS_RGB)]
    if points.classes:
        colours[labels < 0] = UNLABELLED_RGB
    else:
        colours[:] = CLASS_RGB[0]
    unlabelled, *sizes = np.bincount(points.labels + 1).tolist()
    return Preview(
        columns,
        dots=scatter.coloured(colours, np.maximum(labels, 0)),
        classes=tuple(zip(points.classes, sizes, strict=True)),
        unlabelled=unlabelled,
        notices=points.notices,
    )

"""One step of k-means, as it looks in the colour cloud."""

import numpy as np

from ..arrays import Floats, Ints
from ..core.history import History
from ..plots.scatter import Dots
from .cloud import Cloud
from .kmeans import KMeansState
from .pictures import CloudPicture, Probe
from .projection import Projection
from .view import LIT

MOST_TRAIL_LINES = 400


def cloud_picture(
    cloud: Cloud,
    seen: Projection,
    state: KMeansState,
    history: History,
    lit: int,
    probe: Probe | None,
) -> CloudPicture:
    space, colours = cloud.space, seen.colours
    empty = np.zeros(len(state.centres), bool)
    if state.phase != "start":
        # A dot takes its centre's colour when it is assigned, and keeps it through the move.
        clusters = cloud.assign(state.assigned_to)
        labels = clusters.labels[seen.which]
        colours = space.colours(state.assigned_to)[labels]
        colours[labels == lit] = LIT
        empty = clusters.sizes == 0
        empty[list(state.revived)] = False
    # The history has a row for each half-step: the step, J, then every centre.
    stops = history.rows[::2, 2:].reshape(-1, *state.centres.shape)
    extent = seen.extent(stops[0])
    return CloudPicture(
        extent,
        Dots(extent, seen.xy, colours, None, None),
        seen.cube,
        seen.basis,
        space.axes,
        state.centres @ seen.basis,
        _thinned(stops[: state.iteration]) @ seen.basis,
        empty,
        None if probe is None else space.points(probe.colour) @ seen.basis,
    )


def _thinned(stops: Floats) -> Floats:
    """The early stops, between which the centres move most, and the last."""
    most = max(MOST_TRAIL_LINES // stops.shape[1], 1)
    if len(stops) <= most:
        return stops
    kept: Ints = np.unique(np.geomspace(len(stops), 1, most).round().astype(int)) - 1
    return stops[kept]

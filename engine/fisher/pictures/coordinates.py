"""The same four paths, drawn in two sets of coordinates."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..data import extent_of
from ..demos.coordinates import CoordinatesDemo, CoordinatesState
from .landscape import Plane, mapped, plane_in_view


@dataclass(frozen=True, eq=False)
class Map:
    """One set of coordinates, with all four paths drawn in it."""

    plane: Plane
    paths: Floats  # coordinates climbed in × method × parameter × step


@dataclass(frozen=True, eq=False)
class CoordinatesPicture:
    usual: Map
    logged: Map
    apart: Floats  # the iteration, and the KL between each method's two climbers


class CoordinatesPictures(Pictures[CoordinatesDemo, CoordinatesState]):
    def __init__(self, demo: CoordinatesDemo) -> None:
        super().__init__(demo)
        likelihood, logs = demo.data.likelihood, demo.logs
        family, summit = likelihood.family, likelihood.summit
        whole = extent_of(family, demo.data.start, summit)
        low, high = np.reshape(whole, (2, 2)).T
        corners = logs.from_base(np.transpose([np.where(low, low, high / 10), high]))
        plane = plane_in_view(family, whole, demo.settings)
        log_plane = plane_in_view(logs, Extent(*corners.ravel().tolist()), demo.settings, "log map")
        self._usual = mapped(plane, family, likelihood, summit)
        self._logged = mapped(log_plane, logs, likelihood, logs.from_base(summit))

    def picture(self, state: CoordinatesState, history: History) -> CoordinatesPicture:
        paths = history.rows[:, 3:].T.reshape(2, 2, 2, -1)
        log_paths = np.moveaxis(self.demo.logs.from_base(np.moveaxis(paths, 2, 0)), 0, 2)
        usual, logged = Map(self._usual, paths), Map(self._logged, log_paths)
        return CoordinatesPicture(usual, logged, history.rows[:, :3].T)

"""One fit with its means' trails, and the slice through ℓ that shows why it climbs."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...progress import checkpoint
from ..demos.fitting import EMState, Fitter
from ..demos.steps import CURVES, StepsDemo, slid_to
from ..maths.component import Component, Covariance, Mixture
from .mixture import MixturePicture, MixturePictures

SLICE = "slice"


class StepsPictures(MixturePictures[StepsDemo[Any], EMState]):
    def picture(self, state: EMState, history: History) -> MixturePicture:
        trails = self._trails(history) if self.demo.settings.trails else None
        return self.in_full(state, trails)

    def _trails(self, history: History) -> Floats:
        """Since the components were last renumbered, and thinned where they move least."""
        renumbered = np.flatnonzero(np.diff(history["revealed"]) > 0)
        rows = history.rows[renumbered[-1] + 1 if len(renumbered) else 0 :, len(CURVES) :]
        if len(rows) > 60:
            rows = rows[np.unique(np.geomspace(1, len(rows), 60).round().astype(int)) - 1]
        return rows.T.reshape(self.demo.settings.k, 2, -1)


@dataclass(frozen=True, eq=False)
class ClimbPicture(MixturePicture):
    likelihood: Floats  # ℓ along the slice, 2 × n
    bound: Floats | None  # the lower bound there, once an E-step has made one
    bound_here: float | None
    visited: Floats  # where the run has stood, 2 × n


class ClimbPictures(StepsPictures):
    def __init__(self, demo: StepsDemo[Any]) -> None:
        super().__init__(demo)
        data = demo.data
        view = data.extent.zoomed(demo.settings.zoom_of(SLICE))
        self._across = np.linspace(view.left, view.right, 73)
        self._standard = (self._across - data.units.centre[0]) / data.units.spread[0]
        self._slice = lru_cache(2)(partial(_likelihoods, self.fitter, self._standard))

    def picture(self, state: EMState, history: History) -> ClimbPicture:
        first, *rest = state.mixture
        heights = self._slice(first.phi, first.mu[1], first.sigma, tuple(rest))
        units, bound, bound_here = self.fitter.units, None, None
        if state.assigned_by:
            bound_here = self.fitter.bound(state.mixture, state.assigned_by)
            # The bound is a parabola in a mean, so three values give all of it.
            knots = self._standard[[0, len(self._standard) // 2, -1]]
            slid = (slid_to(state.mixture, x) for x in knots)
            values = [self.fitter.bound(each, state.assigned_by) for each in slid]
            parabola = np.polynomial.Polynomial.fit(knots, values, 2)
            x = np.linspace(knots[0], knots[-1], 145)
            bound = np.array([x * units.spread[0] + units.centre[0], parabola(x)])
        visited = np.array([history["mean 1 x"], history["objective"]])[:, ::2][:, -20:]
        return ClimbPicture(
            **vars(super().picture(state, history)),
            likelihood=np.array([self._across, heights]),
            bound=bound,
            bound_here=bound_here,
            visited=visited,
        )


def _likelihoods(
    fitter: Fitter, across: Floats, phi: float, y: float, sigma: Covariance, rest: Mixture
) -> list[float]:
    """Takes all but the sliced parameter, so that a slice that stays still is computed once."""
    heights = []
    for done, x in enumerate(across.tolist()):
        heights.append(fitter.objective((Component(phi, (x, y), sigma), *rest)))
        checkpoint("Slicing ℓ", done / len(across))
    return heights

"""ℓ against the variance of the component that shrinks."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...plots.extent import Extent
from ..demos.fitting import EMState
from ..maths.constraints import eigenvalues
from ..maths.shrinking import while_shrinking
from .mixture import MixturePicture
from .steps import StepsPictures

SPIKE = "spike"
VARIANCES = Extent(1e-16, 1, 0, 1)


@dataclass(frozen=True, eq=False)
class CollapsePicture(MixturePicture):
    shrinking: int  # the component
    variance: float  # its least, as a fraction of the data's squared spread
    spike: Floats  # such variances, and ℓ with each
    per_decade: float | None  # what each tenfold fall adds to ℓ, once it has collapsed


class CollapsePictures(StepsPictures):
    def picture(self, state: EMState, history: History) -> CollapsePicture:
        fitter, settings = self.fitter, self.demo.settings
        j = next(iter(fitter.floored(state.mixture)), settings.focus)
        variance = eigenvalues(state.mixture[j].sigma)[0]
        view = VARIANCES.zoomed(settings.zoom_of(SPIKE), log_x=True)
        across = np.geomspace(view.left, view.right, 161)
        tried = np.append(across, [variance, variance / 10])
        *heights, here, beyond = while_shrinking(
            state.mixture, j, tried, fitter.sample, settings.hard
        )
        return CollapsePicture(
            **vars(super().picture(state, history)),
            shrinking=j,
            variance=variance,
            spike=np.array([across, np.array(heights) - here + state.objective]),
            per_decade=beyond - here if fitter.collapsed(state.mixture) and beyond > here else None,
        )

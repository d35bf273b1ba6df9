"""The cost along the next step: the valley that it walks into, or leaps."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...plots.extent import Extent
from ..demos.pitfalls import HighRateDemo
from ..demos.training import TrainingState
from .sandbox import SandboxPicture, SandboxPictures

VALLEY = "valley"  # the plot's name
LEAST_REACH = 5.0  # so that a short step is seen against the valley ahead of it


@dataclass(frozen=True, eq=False)
class ValleyPicture(SandboxPicture):
    extent: Extent
    curve: Floats  # α, and the J that a step with it would reach
    step: Floats  # the same, of here and of where the step lands
    overshoots: bool
    has_rate: bool  # without one, lengths are shares of the step


class ValleyPictures(SandboxPictures):
    demo: HighRateDemo

    @np.errstate(all="ignore")
    def picture(self, state: TrainingState, history: History) -> ValleyPicture:
        picture, settings = super().picture(state, history), self.demo.settings
        valley, has_rate = self.demo.valley(state), settings.optimiser != "lbfgs"
        rate, ends = settings.rate if has_rate else 1.0, valley.costs[[0, -1]]
        # Room for the hop above the ground, and for the labels below it.
        low, reach = float(valley.costs.min()), max(1.25 * rate, LEAST_REACH)
        depth = max(float(ends.max()) - low, 0.08 * low, 1e-9)
        extent = Extent(-0.2 * reach, reach, max(low - 0.7 * depth, 0), low + 1.7 * depth)
        zoom = settings.zoom_of(VALLEY)
        more = np.linspace(*extent.zoomed(zoom)[:2], 25) / rate
        shares = np.r_[valley.shares, more]
        costs = np.r_[valley.costs, [valley.cost(share) for share in more.tolist()]]
        curve = np.stack([rate * shares, costs])[:, shares.argsort()]
        if state.phase == "question":
            curve = curve[:, curve[0] <= 0]
        step = np.stack([[0, rate], ends])
        extent = extent.zoomed(zoom, [curve])
        shown = extent, curve, step, valley.leaps or valley.rises, has_rate
        return ValleyPicture(picture.plane, picture.diagram, *shown)

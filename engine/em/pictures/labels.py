"""A fit beside the true classes, and the weight that α gives the labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...plots.colours import CLASS_RGB
from ...plots.scatter import Dots
from ..demos.fitting import EMState
from ..maths.matching import agreement
from .mixture import UNASSIGNED, MixturePicture
from .steps import StepsPictures


@dataclass(frozen=True, eq=False)
class LabelsPicture(MixturePicture):
    truth: Dots  # grey where the class is not known
    alpha: float
    unlabelled: Floats  # Σ w of each component
    labelled: Floats  # Σ 1{z̃ = j}


class LabelsPictures(StepsPictures):
    def picture(self, state: EMState, history: History) -> LabelsPicture:
        fitter, k = self.fitter, len(state.mixture)
        sums = fitter.expect(state.assigned_by or state.mixture).unlabelled
        labels = fitter.cloud.labels[fitter.cloud.labelled]
        return LabelsPicture(
            **vars(super().picture(state, history)),
            truth=self._truth,
            alpha=fitter.alpha,
            unlabelled=np.array([each.sum_w for each in sums.shares()]),
            labelled=np.bincount(labels, minlength=k)[:k].astype(float),
        )

    def hues(self, fit: EMState) -> tuple[int, ...]:
        """Without labels, each component takes the colour of the class that it best matches."""
        cloud, own = self.fitter.cloud, super().hues(fit)
        if self.fitter.guided:
            return own
        xy, given = cloud.standard, cloud.labels
        found = self.fitter.agreement(fit) or agreement(fit.mixture, xy, given, given)
        if not found:
            return own
        matched = {j: z % len(CLASS_RGB) for j, z in found.matches}
        spare = (hue for hue in own if hue not in matched.values())
        return tuple(matched[j] if j in matched else next(spare) for j in own)

    @cached_property
    def _truth(self) -> Dots:
        cloud = self.fitter.cloud
        scatter = self.fitter.data.scatter(cloud, self._extent, False)
        truth = cloud.truth[scatter.shown]
        colours = np.where(truth[:, None] < 0, UNASSIGNED, CLASS_RGB[truth % len(CLASS_RGB)])
        return scatter.coloured(colours.astype(np.uint8))

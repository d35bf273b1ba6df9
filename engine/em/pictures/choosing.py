"""The fit for one K, with the scores of every K so far."""

from dataclasses import dataclass

from ...arrays import Floats
from ...core.history import History
from ..demos.choosing import ChoosingDemo
from ..demos.fitting import FitsState
from .mixture import MixturePicture, MixturePictures


@dataclass(frozen=True, eq=False)
class ChoosingPicture(MixturePicture):
    objectives: Floats  # for K = 1, 2, …
    bic: Floats
    aic: Floats
    chosen: tuple[int, int]  # the K that BIC and AIC prefer so far


class ChoosingPictures(MixturePictures[ChoosingDemo, FitsState]):
    def picture(self, state: FitsState, history: History) -> ChoosingPicture:
        objectives, bic, aic = self.demo.scores(state)
        drawn, chosen = vars(self.in_full(state)), self.demo.chosen(state)
        return ChoosingPicture(**drawn, objectives=objectives, bic=bic, aic=aic, chosen=chosen)

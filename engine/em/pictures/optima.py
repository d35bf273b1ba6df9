"""A small picture for each start."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...text.numbers import number, percent
from ..demos.fitting import EMState, FitsState
from ..demos.optima import OptimaDemo
from .mixture import Ground, MixturePictures, roots


@dataclass(frozen=True, eq=False)
class OptimaPicture(Ground):
    means: Floats  # starts × K × 2
    radii: Floats  # starts × K × 2 × 2, as in a MixturePicture
    stopped: tuple[bool, ...]
    best: tuple[bool, ...]  # it is sound, and no sound run stands noticeably higher
    outcomes: tuple[str, ...]


class OptimaPictures(MixturePictures[OptimaDemo, FitsState]):
    def __init__(self, demo: OptimaDemo) -> None:
        super().__init__(demo)
        self._score = lru_cache(demo.settings.restarts)(self._scored)

    def picture(self, state: FitsState, history: History) -> OptimaPicture:
        units, best = self.fitter.units, self.demo.at_best(state)
        highest = self.demo.shown_fit(state)[1].objective
        every, shape = sum((fit.mixture for fit in state.fits), ()), (len(state.fits), -1, 2)
        return OptimaPicture(
            **vars(self.ground()),
            means=units.means(every).reshape(shape),
            radii=np.reshape(units.spread * roots(every), (*shape, 2)),
            stopped=tuple(bool(fit.stop) for fit in state.fits),
            best=best,
            outcomes=tuple(
                self._outcome(fit, top, highest) for fit, top in zip(state.fits, best, strict=True)
            ),
        )

    def _outcome(self, fit: EMState, best: bool, highest: float) -> str:
        """Against the best of its own side, since labels add terms to ℓ."""
        if not fit.stop:
            return "climbing"
        if not self.demo.is_sound(fit):
            return "✗ collapsed"
        words = "✓ best" if best else f"✗ ℓ {number(highest - fit.objective, 1)} lower"
        return words + self._score(fit)

    def _scored(self, fit: EMState) -> str:
        agreement = self.fitter.agreement(fit)
        return f" · {percent(agreement.accuracy)} right" if agreement else ""

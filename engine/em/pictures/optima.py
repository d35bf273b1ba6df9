"""A small picture for each start."""

from dataclasses import dataclass

from ...core.history import History
from ..demos.fitting import FitsState
from ..demos.optima import OptimaDemo
from .mixture import MixturePictures, Sketch


@dataclass(frozen=True, eq=False)
class OptimaPicture:
    sketches: tuple[Sketch, ...]
    stopped: tuple[bool, ...]
    best: tuple[bool, ...]  # no run stands noticeably higher


class OptimaPictures(MixturePictures[OptimaDemo, FitsState]):
    def picture(self, state: FitsState, history: History) -> OptimaPicture:
        sketches = tuple(self.sketch(fit, coloured=False) for fit in state.fits)
        stopped = tuple(bool(fit.stop) for fit in state.fits)
        return OptimaPicture(sketches, stopped, self.demo.at_best(state))

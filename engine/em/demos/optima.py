"""Local optima: several starts on the same data, an iteration at a time."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ..core.demo import Demo, Edit, State
from ..core.history import History
from ..core.setting_types import Integer
from ..core.settings import Changes, setting
from ..core.showing import Caption
from ..text.formulas import lit, text
from ..text.numbers import count, number
from .captions import with_alpha
from .dataset import Dataset, load
from .fitting import EMState, Fitter
from .gestures import changes_for
from .picture import Illustrator, Sketch
from .results import summary
from .settings import EMSettings


@dataclass(frozen=True)
class OptimaSettings(EMSettings):
    restarts: int = setting(9, "Starts", Integer(1, 16), "How many runs stand side by side.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Fits(State):
    fits: tuple[EMState, ...]


@dataclass(frozen=True, eq=False)
class Gallery:
    sketches: tuple[Sketch, ...]
    stopped: tuple[bool, ...]
    best: tuple[bool, ...]  # no run stands noticeably higher


class Optima(Demo[OptimaSettings, Dataset, Fits]):
    settings_type = OptimaSettings

    def __init__(self, settings: OptimaSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self.fitter = Fitter(settings, data)
        self.illustrator = Illustrator(self.fitter, data)

    @classmethod
    def prepare(cls, settings: OptimaSettings) -> Dataset:
        return load(settings)

    def start(self) -> Fits:
        return Fits(fits=tuple(map(self.fitter.start, range(self.settings.restarts))))

    def step(self, state: Fits) -> Fits:
        fits = tuple(fit if fit.stop else self.fitter.maximised(fit) for fit in state.fits)
        state = Fits(iteration=state.iteration + 1, phase="M", fits=fits)
        if all(fit.stop for fit in fits):
            return replace(state, stop=f"Every run has stopped: {self._tally(state)}.")
        return state

    def resume(self, state: Fits) -> Fits:
        fits = tuple(self.fitter.resume(fit, safely=False) for fit in state.fits)
        return replace(state, stop="", fits=fits)

    def edit(self, state: Fits, edit: Edit) -> Changes:
        return changes_for(edit, self.settings, self.fitter.cloud)

    @property
    def pace(self) -> float:
        return self.settings.pace

    @property
    def notices(self) -> tuple[str, ...]:
        return self.data.notices

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def caption(self, state: Fits) -> Caption:
        going = sum(not fit.stop for fit in state.fits)
        title, sentence = "Many starts", "The same points and the same K. Only the start differs."
        if state.iteration:
            title = "E and M"
            sentence = f"Each run climbs the hill that it began on; {going} still climbing."
        place = f"iteration {state.iteration:,}"
        score = self._tally(state) if state.stop else f"{going} still climbing"
        return Caption(
            title, sentence, self._range(state), "iteration", place, with_alpha(score, self.fitter)
        )

    def compare(self, state: Fits, other: Self, other_state: Fits) -> Caption:
        leading = other.caption(other_state) if state.stop else self.caption(state)
        left, right = other._range(other_state), self._range(state)
        formula = rf"{text('left: ')} {left} \quad\quad {text('right: ')} {right}"
        if not (state.stop and other_state.stop):
            sentence = "Each run climbs the hill that it began on, and stops at that hill's top."
            return replace(
                leading, sentence=sentence if state.iteration else leading.sentence, formula=formula
            )
        sentence = f"On the left, {other._tally(other_state)}. On the right, {self._tally(state)}."
        return replace(leading, title="All have stopped", sentence=sentence, formula=formula)

    def picture(self, state: Fits, history: History) -> Gallery:
        sketches = tuple(self.illustrator.sketch(fit, coloured=False) for fit in state.fits)
        return Gallery(sketches, tuple(bool(fit.stop) for fit in state.fits), self._best(state))

    def report(self, state: Fits) -> dict[str, Any]:
        return {
            **summary(self.fitter, self.data, self.shown(state)[1]),
            "iterations": state.iteration,
            "objectives": [fit.objective for fit in state.fits],
            "at_best": sum(self._best(state)),
        }

    def shown(self, state: Fits) -> tuple[Fitter, EMState]:
        return self.fitter, max(state.fits, key=lambda fit: fit.objective)

    def _best(self, state: Fits) -> tuple[bool, ...]:
        """Runs that stop on one hilltop still differ by a few tolerances."""
        level = self.shown(state)[1].objective - max(100 * self.settings.tolerance, 0.1)
        return tuple(fit.objective >= level for fit in state.fits)

    def _tally(self, state: Fits) -> str:
        return f"{sum(self._best(state))} of {count(len(state.fits), 'start')} reached the best ℓ"

    def _range(self, state: Fits) -> str:
        objectives = [fit.objective for fit in state.fits]
        return f"{{{number(min(objectives), 1)}}} ≤ ℓ ≤ {lit(number(max(objectives), 1))}"

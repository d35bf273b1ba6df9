"""How many starts still climb, and how many reach the best ℓ."""

from dataclasses import replace
from typing import Self

from ...core.showing import Caption
from ...text.formulas import lit
from ...text.numbers import count, number
from ..demos.fitting import FitsState
from ..demos.optima import OptimaDemo
from .mixture import MixtureCaptions, side_by_side


class OptimaCaptions(MixtureCaptions[OptimaDemo, FitsState]):
    def caption(self, state: FitsState) -> Caption:
        going = sum(not fit.stop for fit in state.fits)
        title, sentence = "Many starts", "The same points and the same K. Only the start differs."
        if state.iteration:
            title = "E and M"
            sentence = f"Each run climbs the hill that it began on; {going} still climbing."
        place = f"iteration {state.iteration:,}"
        score = self._tally(state) if state.stop else f"{going} still climbing"
        return Caption(
            title, sentence, self._range(state), "iteration", place, self.with_alpha(score)
        )

    def compare(self, state: FitsState, other: Self, other_state: FitsState) -> Caption:
        leading = other.caption(other_state) if state.stop else self.caption(state)
        formula = side_by_side(other._range(other_state), self._range(state))
        if not (state.stop and other_state.stop):
            sentence = "Each run climbs the hill that it began on, and stops at that hill's top."
            return replace(
                leading, sentence=sentence if state.iteration else leading.sentence, formula=formula
            )
        sentence = f"On the left, {other._tally(other_state)}. On the right, {self._tally(state)}."
        return replace(leading, title="All have stopped", sentence=sentence, formula=formula)

    def verdict(self, state: FitsState) -> str:
        return f"Every run has stopped: {self._tally(state)}."

    def _tally(self, state: FitsState) -> str:
        at_best = sum(self.demo.at_best(state))
        return f"{at_best} of {count(len(state.fits), 'start')} reached the best ℓ"

    def _range(self, state: FitsState) -> str:
        objectives = [fit.objective for fit in state.fits]
        return f"{{{number(min(objectives), 1)}}} ≤ ℓ ≤ {lit(number(max(objectives), 1))}"

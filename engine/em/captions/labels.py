"""A run without labels, beside one with a few."""

from dataclasses import replace
from typing import Self

from ...core.showing import Caption
from ...text.numbers import count, percent
from ..demos.fitting import EMState
from .steps import StepsCaptions, standings


class LabelsCaptions(StepsCaptions):
    def score(self, state: EMState) -> str:
        """Never ℓ, to which labels add terms."""
        iterations = count(state.iteration, "iteration")
        agreement = self.demo.fitter.agreement(state)
        return f"{iterations} · {percent(agreement.accuracy)} right" if agreement else iterations

    def compare(self, state: EMState, other: Self, other_state: EMState) -> Caption:
        """The working is that of the run with labels. After it, the runs are scored."""
        usual, fitter = super().compare(state, other, other_state), self.demo.fitter
        if fitter.guided and not state.stop:
            return usual
        return replace(usual, formula=standings((other.demo.fitter, other_state), (fitter, state)))

"""What is said of a hundred starts."""

from dataclasses import replace
from typing import Self

from ...core.showing import Caption, Captions
from ...text.formulas import lit
from ...text.numbers import count
from ..demos.luck import STARTS, LuckDemo, LuckState
from .sandbox import at_limit


class LuckCaptions(Captions[LuckDemo, LuckState]):
    def caption(self, state: LuckState) -> Caption:
        sentence = (
            "The same data and the same training, from 100 random starts. Click one to open it."
        )
        if state.overflowed:
            sentence = (
                f"{state.overflowed} would overflow, and stay at their "
                "last finite weights. Lower the learning rate."
            )
        place, score = f"epoch {state.iteration:,}", f"{state.successes} of {STARTS} reach 100%"
        return Caption("Luck of the start", sentence, self._share(state), "epoch", place, score)

    def compare(self, state: LuckState, other: Self, other_state: LuckState) -> Caption:
        caption = self.caption(state)
        more_units = self.demo.settings.units - other.demo.settings.units
        more_luck = state.successes - other_state.successes
        if more_units * more_luck > 0 and not state.overflowed:
            sentence = (
                "Spare units are spare chances: more starts find "
                "all three edges. Click one to open it."
            )
            caption = replace(caption, sentence=sentence)
        return replace(
            caption, formula=rf"{other._share(other_state)} \quad\quad {caption.formula}"
        )

    def verdict(self, state: LuckState) -> str:
        return at_limit(self.demo.settings.epochs)

    def _share(self, state: LuckState) -> str:
        units = count(self.demo.settings.units, "unit")
        share = rf"\frac{{{state.successes}}}{{{STARTS}}}"
        return rf"P(\text{{all points right}} \, | \, \text{{{units}}}) ≈ {lit(share)}"

"""What is said of a hundred starts."""

from dataclasses import replace
from typing import Self

from ...core.showing import Caption, Captions
from ...text.claims import Claim, say
from ...text.formulas import lit
from ...text.numbers import count
from ..demos.luck import STARTS, LuckDemo, LuckState
from .sandbox import at_limit

EDGES = 3
CLEAR_LEAD = 10  # starts; a smaller one may itself be luck
TRAINING = {"activation", "optimiser", "rate"}
OPEN = "Click one to open it."


class LuckCaptions(Captions[LuckDemo, LuckState]):
    def caption(self, state: LuckState) -> Caption:
        sentence = say(
            Claim(
                state.overflowed,
                f"{state.overflowed} would overflow, and stay at their "
                "last finite weights. Lower the learning rate.",
            ),
            otherwise=f"The same data and the same training, from 100 random starts. {OPEN}",
        )
        place, score = f"epoch {state.iteration:,}", f"{state.successes} of {STARTS} reach 100%"
        return Caption("Luck of the start", sentence, self._share(state), "epoch", place, score)

    def compare(self, state: LuckState, other: Self, other_state: LuckState) -> Caption:
        caption = self.caption(state)
        runs = (other.demo.settings, other_state.successes), (self.demo.settings, state.successes)
        (few, few_won), (many, many_won) = sorted(runs, key=lambda run: run[0].units)
        fair = TRAINING.isdisjoint(few.differences(many)) and not state.overflowed
        clear = fair and many_won >= few_won + CLEAR_LEAD
        sentence = say(
            Claim(
                clear and few.units < EDGES <= many.units and not few_won,
                f"With {count(few.units, 'unit')} for three edges, no start succeeds. "
                f"With {many.units}, {many_won} do. {OPEN}",
            ),
            Claim(
                clear and EDGES <= few.units < many.units,
                f"Spare units are spare chances: more starts get every point right. {OPEN}",
            ),
            otherwise=caption.sentence,
        )
        formula = rf"{other._share(other_state)} \qquad {caption.formula}"
        return replace(caption, sentence=sentence, formula=formula)

    def verdict(self, state: LuckState) -> str:
        return at_limit(self.demo.settings.epochs)

    def _share(self, state: LuckState) -> str:
        units = count(self.demo.settings.units, "unit")
        share = rf"\frac{{{state.successes}}}{{{STARTS}}}"
        return rf"P(\text{{all points right}} \mid \text{{{units}}}) ≈ {lit(share)}"

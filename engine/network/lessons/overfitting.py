"""The same large network on the same noisy points, without a penalty and with one."""

from dataclasses import replace
from typing import Self

import numpy as np

from ...core.caption import Caption
from ...core.lesson import Versus
from ...core.setting_types import Integer, Number
from ...core.slide import Slide
from ...core.worksheet import Topic
from ...text.claims import Claim, say
from ...text.formulas import lit
from ...text.numbers import number, percent
from ..drawing.curves import cost_panel, draw_costs
from ..formulas import clearly_beats, compact, penalty_terms
from ..lesson import TrainingLesson
from ..settings import TEXTBOOK, TRAINABLE
from ..training import TrainingState
from ..worksheets.one_unit import cost

EARLY = 20  # epochs, in which any lead is the luck of the start
CLEAR_GAP = 0.08  # in accuracy; a smaller one may be the luck of the split


class Overfitting(TrainingLesson):
    title = "Overfitting and λ"
    point = "A large network can learn the noise too. λ holds its weights down, perhaps too far."

    preset = (
        TEXTBOOK
        | {"points": 200, "noise": 0.35, "test": 0.6, "goal": 0, "hidden": (16, 16)}
        | {"optimiser": "adam", "rate": 0.02, "l2": 1, "epochs": 500, "tolerance": 0}
    )
    versus = Versus({"l2": 0})
    shown = ("l2", "dataset", "points", "noise", "hidden")
    offers = TRAINABLE | {"test": Number(0.2, 0.8), "points": Integer(40, 2000)}
    worksheet = Topic(cost)

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if state.test_accuracy is None or other_state.test_accuracy is None or state.layer:
            return super().compare(state, other, other_state)
        left, right = other.fault(other_state, self, state), self.fault(state, other, other_state)
        sentence = say(
            Claim(
                left or right,
                f"The left run {other._summary(other_state, left)}. "
                f"The right one {self._summary(state, right)}.",
            ),
            otherwise="Both learn from the filled points only. The hollow ones are the test.",
        )
        faults = dict.fromkeys(f"{each}ting" for each in (left, right) if each)
        title = " and ".join(faults).capitalize() or "Training and test"
        sides = (run._penalty(each) for run, each in ((other, other_state), (self, state)))
        has_l1 = bool(self.settings.l1 or other.settings.l1)
        rule = r"J = \text{cost}" + penalty_terms(self.write, l2=True, l1=has_l1)
        formula = r" \qquad ".join([rule, *sides])
        return replace(self.caption(state), title=title, sentence=sentence, formula=formula)

    def fault(self, state: TrainingState, other: Self, other_state: TrainingState) -> str:
        """Whether it is seen to "overfit" or to "underfit", if either.

        A run overfits if it is clearly worse on new points, both by its count and by its cost. It
        underfits if a larger λ has shrunk its weights, and it trails the other run even on those.
        """
        if state.epoch < EARLY:
            return ""
        tested = len(self.examples.test[1])
        on_test, others = state.test_accuracy or 0, other_state.test_accuracy or 0
        cost = state.cost - self.training.objective.penalty(state.theta)
        worse = clearly_beats(state.accuracy, on_test, tested)
        gap = worse and state.accuracy - on_test >= CLEAR_GAP
        lighter = 2 * self._sum_of_squares(state) < other._sum_of_squares(other_state)
        shrunk = lighter and self.settings.l2 > other.settings.l2
        behind = clearly_beats(other_state.accuracy, state.accuracy, self.training.m)
        return say(
            Claim(shrunk and behind and clearly_beats(others, on_test, tested), "underfit"),
            Claim(gap and (state.test_cost or 0) > 3 * cost, "overfit"),
        )

    def _summary(self, state: TrainingState, fault: str) -> str:
        scores = (
            f"{percent(state.accuracy)} in training and {percent(state.test_accuracy or 0)} in test"
        )
        return {
            "overfit": f"overfits, with {scores}",
            "underfit": f"underfits: λ holds it to {scores}",
        }.get(fault, f"gets {scores}")

    def _sum_of_squares(self, state: TrainingState) -> float:
        return float(np.square(state.theta) @ self.network.regularised)

    def _penalty(self, state: TrainingState) -> str:
        size = lit(number(self._sum_of_squares(state), 1))
        return rf"λ = {compact(self.settings.l2)}: \, \sum {self.write.W}^2 = {size}"

    def draw(self, state: TrainingState, slide: Slide) -> None:
        self.plane(state).draw(slide)
        draw_costs(cost_panel(slide))
        draw_costs(cost_panel(slide, "Cost on the test points", "test cost"), ["test cost"])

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
from ...text.numbers import number
from ..drawing.curves import cost_panel, draw_costs
from ..formulas import leads
from ..lesson import TrainingLesson
from ..settings import TEXTBOOK, TRAINABLE
from ..training import TrainingState
from ..worksheets.one_unit import cost

FEWEST_TESTED = 30  # with fewer, one point can decide the test cost


class Overfitting(TrainingLesson):
    title = "Overfitting and λ"
    point = "A large network learns the noise too, unless λ holds its weights down."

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
        left, right = other_state.test_accuracy, state.test_accuracy
        left_cost, right_cost = other_state.test_cost or 0, state.test_cost or 0
        if left is None or right is None or state.layer:
            return super().compare(state, other, other_state)
        trained, tested = (len(part[1]) for part in (self.examples.training, self.examples.test))
        fits = leads(other_state.accuracy, state.accuracy, trained)
        costs = f"{number(left_cost, 2)} against {number(right_cost, 2)}"
        sentence = say(
            Claim(
                fits and leads(right, left, tested) and left_cost > right_cost,
                "The left run overfits: it does better on its training points, "
                "and worse on the hollow test points.",
            ),
            Claim(
                fits and left_cost > 1.25 * right_cost and tested >= FEWEST_TESTED,
                "The left run fits its training points better, but is too sure of itself: "
                f"its test cost is {costs}.",
            ),
            Claim(
                fits and leads(left, right, tested) and left_cost < right_cost and state.stop,
                "The left run does better on the training points "
                "and on new ones: the right one underfits.",
            ),
            otherwise="Both learn from the filled points only. The hollow ones are the test.",
        )
        sides = (run._penalty(each) for run, each in ((other, other_state), (self, state)))
        formula = r"J = \text{cost} + \frac{λ}{2m} \sum Θ^2 \qquad " + r" \qquad ".join(sides)
        return replace(self.caption(state), title="Overfitting", sentence=sentence, formula=formula)

    def _penalty(self, state: TrainingState) -> str:
        size = float(np.square(state.theta) @ self.network.regularised)
        return rf"λ = {self.settings.l2:g}: \, \sum Θ^2 = {lit(number(size, 1))}"

    def draw(self, state: TrainingState, slide: Slide) -> None:
        self.plane(state).draw(slide)
        draw_costs(cost_panel(slide))
        draw_costs(cost_panel(slide, "Cost on the test points", "test cost"), ["test cost"])

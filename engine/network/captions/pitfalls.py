"""Three ways for training to go wrong, each shown as two runs side by side."""

from dataclasses import replace
from typing import Self

import numpy as np

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number, percent
from ..demos.pitfalls import HighRateDemo, SymmetryDemo
from ..demos.training import RECENT, TrainingState
from ..maths.propagation import Propagations
from ..pictures.diagram import dead_units
from ..settings.sandbox import LARGEST
from .sandbox import RULES, SandboxCaptions

FEWEST_TESTED = 30  # with fewer, one point can decide the test cost


class SymmetryCaptions(SandboxCaptions):
    demo: SymmetryDemo

    def score(self, state: TrainingState) -> str:
        return f"{count(self.demo.distinct(state), 'distinct unit')}, {percent(state.accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if other.demo.distinct(other_state) > 1 or self.demo.distinct(state) == 1 or state.layer:
            return super().compare(state, other, other_state)
        left = other.network.matrices(other_state.theta)[0]
        right = self.network.matrices(state.theta)[0]
        still = not left.any() and other_state.epoch > 0
        zeros = say(
            Claim(still, "From zeros, no gradient has reached the units: they have not moved."),
            otherwise="Equal units get equal gradients, so on the left they act as one.",
        )
        ahead = _leads(state.accuracy, other_state.accuracy, self.training.m)
        random = say(
            Claim(ahead, "On the right they differ, and get more points right."),
            Claim(state.stop, "On the right they differ, but that has not been enough."),
            otherwise="On the right they differ.",
        )
        sentence = say(
            Claim(state.epoch, f"{zeros} {random}"),
            otherwise="On the left the units start alike, and on the right they do not. "
            "What will training make of each?",
        )
        formula = rf"Θ^{{(1)}} = {lit(matrix(left))} \qquad Θ^{{(1)}} = {matrix(right)}"
        return replace(
            self.caption(state), title="Breaking the symmetry", sentence=sentence, formula=formula
        )


class OverfittingCaptions(SandboxCaptions):
    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        left, right = other_state.test_accuracy, state.test_accuracy
        left_cost, right_cost = other_state.test_cost or 0, state.test_cost or 0
        if left is None or right is None or state.layer:
            return super().compare(state, other, other_state)
        trained, tested = (
            len(part[1]) for part in (self.demo.examples.training, self.demo.examples.test)
        )
        fits = _leads(other_state.accuracy, state.accuracy, trained)
        costs = f"{number(left_cost, 2)} against {number(right_cost, 2)}"
        sentence = say(
            Claim(
                fits and _leads(right, left, tested) and left_cost > right_cost,
                "The left run overfits: it does better on its training points, "
                "and worse on the hollow test points.",
            ),
            Claim(
                fits and left_cost > 1.25 * right_cost and tested >= FEWEST_TESTED,
                "The left run fits its training points better, but is too sure of itself: "
                f"its test cost is {costs}.",
            ),
            Claim(
                fits and _leads(left, right, tested) and left_cost < right_cost and state.stop,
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


class HighRateCaptions(SandboxCaptions):
    demo: HighRateDemo
    upcoming = ("where it lands",)

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if state.layer or not self.training.m:
            return self.caption(state)
        runs = (other, other_state), (self, state)
        if any(run.settings.optimiser == "lbfgs" for run, _ in runs):
            return super().compare(state, other, other_state)
        costs = r" \qquad ".join(run._next_cost(each) for run, each in runs)
        formula = rf"{RULES[self.settings.optimiser].format(rate='α')} \qquad {costs}"
        caption = replace(self.caption(state), title="The length of a step", formula=formula)
        if state.phase == "question":
            rates = " and ".join(f"α = {run.settings.rate:g}" for run, _ in runs)
            asked = f"Each run is about to take one step, with {rates}. Where will each land?"
            return replace(caption, sentence=asked)
        sentence = " ".join(
            f"At α = {run.settings.rate:g}, {run._diagnosis(each)}." for run, each in runs
        )
        troubled = any(run._troubled(each) for run, each in runs)
        title = "Too long a step" if troubled else caption.title
        return replace(caption, title=title, sentence=sentence)

    def _diagnosis(self, state: TrainingState) -> str:
        valley, dead = self.demo.valley(state), self._dead(state)
        rises, recent = state.rises.bit_count(), min(state.epoch - state.changed_at, RECENT)
        return say(
            Claim(self._overflows(state), "the next step overflows"),
            Claim(
                dead, f"{dead} of {sum(self.settings.hidden)} units are dead, off at every point"
            ),
            Claim(valley.leaps and valley.rises, "the step leaps the valley, and lands higher up"),
            Claim(
                rises >= max(recent / 5, 2), f"J has risen in {rises} of the last {recent} epochs"
            ),
            Claim(valley.rises, "the step goes uphill"),
            Claim(valley.leaps and valley.falls, "the step crosses the valley, but lands lower"),
            Claim(valley.falls, "the step goes downhill"),
            otherwise="J hardly moves",
        )

    def _troubled(self, state: TrainingState) -> bool:
        valley = self.demo.valley(state)
        overshoots = state.rises or valley.rises or valley.leaps
        return bool(overshoots or self._overflows(state) or self._dead(state))

    def _overflows(self, state: TrainingState) -> bool:
        return state.phase == "overflow" or bool(self.demo.valley(state).costs[-1] == LARGEST)

    @np.errstate(all="ignore")
    def _dead(self, state: TrainingState) -> int:
        """How many units are dead, if that is most of them or a whole layer."""
        layers = dead_units(self.demo.examples, Propagations(self.network, np.float32), state.theta)
        dead = sum(int(each.sum()) for each in layers)
        return dead if 2 * dead > sum(self.settings.hidden) or any(map(all, layers)) else 0

    def _next_cost(self, state: TrainingState) -> str:
        after = self.demo.valley(state).costs[-1]
        result = text("overflow") if self._overflows(state) else number(after)
        result = "?" if state.phase == "question" else result
        return rf"α = {self.settings.rate:g}: \, J = {number(state.cost)} → {lit(result)}"


def _leads(share: float, other: float, points: int) -> bool:
    """By more than a few points, which would show nothing."""
    return round((share - other) * points) >= max(0.03 * points, 4)

"""Three ways for training to go wrong, each shown as two runs side by side."""

from dataclasses import replace
from typing import Self

import numpy as np

from ...core.showing import Caption
from ...errors import LecternError
from ...text.formulas import lit, matrix
from ...text.numbers import count, number, percent
from ..demos.sandbox import Sandbox
from ..demos.training import RECENT, TrainingState
from ..pictures.diagram import dead_units

CLEAR_LEAD = 0.03


class Symmetry(Sandbox):
    """Units that start alike get the same gradient, and so stay alike."""

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("Only hidden units can be alike. Add a hidden layer.")
        return super().start()

    def distinct(self, state: TrainingState) -> int:
        """How many different units the first hidden layer has."""
        first = self.network.matrices(state.theta)[0]
        alike = np.isclose(first[:, None], first[None], rtol=1e-6, atol=1e-9).all(axis=2)
        return len(first) - int(np.tril(alike, -1).any(axis=1).sum())

    def score(self, state: TrainingState) -> str:
        return f"{count(self.distinct(state), 'distinct unit')}, {percent(state.accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if other.distinct(other_state) > 1 or self.distinct(state) == 1 or state.layer:
            return super().compare(state, other, other_state)
        left = other.network.matrices(other_state.theta)[0]
        right = self.network.matrices(state.theta)[0]
        sentence = (
            (
                "On the left every unit gets the same gradient, "
                "so the rows stay equal and the units draw one line between them."
            )
            if left.any() or not other_state.epoch
            else "On the left no gradient has reached the hidden units, so they have not moved."
        )
        formula = rf"Θ^{{(1)}} = {lit(matrix(left))} \quad\quad Θ^{{(1)}} = {matrix(right)}"
        return replace(
            self.caption(state), title="Breaking the symmetry", sentence=sentence, formula=formula
        )


class Overfitting(Sandbox):
    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        left, right = other_state.test_accuracy, state.test_accuracy
        if left is None or right is None or state.layer:
            return super().compare(state, other, other_state)
        # Early in training, a point or two either way shows nothing.
        fits_better = other_state.accuracy > state.accuracy + CLEAR_LEAD
        if fits_better and left < right:
            sentence = (
                "The left run bends round the noise: it does better on its training points, "
                "and worse on the hollow test points."
            )
        elif fits_better and left > right and state.stop:
            sentence = (
                "The left run does better on the training points "
                "and on new ones: the right one underfits."
            )
        else:
            sentence = "Both learn from the filled points only. The hollow ones are the test."
        sides = (demo._penalty(each) for demo, each in ((other, other_state), (self, state)))
        formula = r"J = \text{cost} + \frac{λ}{2m} ∑ Θ^2 \quad\quad " + r" \quad\quad ".join(sides)
        return replace(self.caption(state), title="Overfitting", sentence=sentence, formula=formula)

    def _penalty(self, state: TrainingState) -> str:
        size = float(np.square(state.theta) @ self.network.regularised)
        return rf"λ = {self.settings.l2:g}: \, ∑ Θ^2 = {lit(number(size, 1))}"


class HighRate(Sandbox):
    @property
    def pace(self) -> float:
        return 0.6 if self.route else 15

    def diagnosis(self, state: TrainingState) -> tuple[str, str]:
        """What the run is doing, in a word or two and in a clause."""
        with np.errstate(all="ignore"):
            layers = dead_units(self.examples, self.passes, state.theta)
        dead, units = sum(int(each.sum()) for each in layers), sum(self.settings.hidden)
        rises, recent = state.rises.bit_count(), min(state.epoch - state.changed_at, RECENT)
        if state.phase == "overflow":
            return "overflow", "the weights overflow"
        if 2 * dead > units or any(each.all() for each in layers):
            return "units die", f"{dead} of {units} units are dead, off at every point"
        if rises >= max(recent / 5, 2):
            return "oscillates", f"J oscillates, rising in {rises} of the last {recent} epochs"
        if state.rises & 1:
            return "overshoots", "the step overshot, and J rose"
        return ("descends", "J is falling") if recent else ("ready", "no step has been taken")

    def score(self, state: TrainingState) -> str:
        return f"{self.diagnosis(state)[0]}, {percent(state.accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if state.layer:
            return self.caption(state)
        runs = (other, other_state), (self, state)
        sentence = " ".join(
            f"At α = {demo.settings.rate:g}, {demo.diagnosis(each)[1]}." for demo, each in runs
        )
        if not state.epoch:
            sentence = "Each step is α times the slope. What happens when α is too large?"
        costs = (
            rf"α = {demo.settings.rate:g}: \, J = {lit(number(each.cost))}" for demo, each in runs
        )
        formula = r"Θ ← Θ − α D \quad\quad " + r" \quad\quad ".join(costs)
        return replace(
            self.caption(state), title="Too long a step", sentence=sentence, formula=formula
        )

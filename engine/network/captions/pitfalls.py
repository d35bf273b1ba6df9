"""Three ways for training to go wrong, each shown as two runs side by side."""

from dataclasses import replace
from typing import Self

import numpy as np

from ...core.showing import Caption
from ...text.formulas import lit, matrix
from ...text.numbers import count, number, percent
from ..demos.pitfalls import SymmetryDemo
from ..demos.training import RECENT, TrainingState
from ..maths.propagation import Propagations
from ..pictures.diagram import dead_units
from .sandbox import SandboxCaptions

CLEAR_LEAD = 0.03


class SymmetryCaptions(SandboxCaptions):
    demo: SymmetryDemo

    def score(self, state: TrainingState) -> str:
        return f"{count(self.demo.distinct(state), 'distinct unit')}, {percent(state.accuracy)}"

    def compare(self, state: TrainingState, other: Self, other_state: TrainingState) -> Caption:
        if other.demo.distinct(other_state) > 1 or self.demo.distinct(state) == 1 or state.layer:
            return super().compare(state, other, other_state)
        left = other.network.matrices(other_state.theta)[0]
        right = self.network.matrices(state.theta)[0]
        sentence = "On the left no gradient has reached the hidden units, so they have not moved."
        if left.any() or not other_state.epoch:
            sentence = (
                "On the left every unit gets the same gradient, "
                "so the rows stay equal and the units draw one line between them."
            )
        formula = rf"Θ^{{(1)}} = {lit(matrix(left))} \quad\quad Θ^{{(1)}} = {matrix(right)}"
        return replace(
            self.caption(state), title="Breaking the symmetry", sentence=sentence, formula=formula
        )


class OverfittingCaptions(SandboxCaptions):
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
        sides = (run._penalty(each) for run, each in ((other, other_state), (self, state)))
        formula = r"J = \text{cost} + \frac{λ}{2m} ∑ Θ^2 \quad\quad " + r" \quad\quad ".join(sides)
        return replace(self.caption(state), title="Overfitting", sentence=sentence, formula=formula)

    def _penalty(self, state: TrainingState) -> str:
        size = float(np.square(state.theta) @ self.network.regularised)
        return rf"λ = {self.settings.l2:g}: \, ∑ Θ^2 = {lit(number(size, 1))}"


class HighRateCaptions(SandboxCaptions):
    def diagnosis(self, state: TrainingState) -> tuple[str, str]:
        """What the run is doing, in a word or two and in a clause."""
        with np.errstate(all="ignore"):
            layers = dead_units(
                self.demo.examples, Propagations(self.network, np.float32), state.theta
            )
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
            f"At α = {run.settings.rate:g}, {run.diagnosis(each)[1]}." for run, each in runs
        )
        if not state.epoch:
            sentence = "Each step is α times the slope. What happens when α is too large?"
        costs = (
            rf"α = {run.settings.rate:g}: \, J = {lit(number(each.cost))}" for run, each in runs
        )
        formula = r"Θ ← Θ − α D \quad\quad " + r" \quad\quad ".join(costs)
        return replace(
            self.caption(state), title="Too long a step", sentence=sentence, formula=formula
        )

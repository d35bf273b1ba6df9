"""What is said at each step of the recipe."""

from dataclasses import replace

import numpy as np

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from ..demos.recipe import RecipeDemo
from ..demos.training import TrainingState
from ..maths.check import PASS_MARK
from .check import comparison
from .sandbox import SandboxCaptions


class RecipeCaptions(SandboxCaptions):
    demo: RecipeDemo
    upcoming = (
        "random start", "forward pass", "cost", "backpropagation",
        "gradient check", "check off", "minimise",
    )  # fmt: skip

    def remark(self, state: TrainingState) -> Caption:
        match state.phase:
            case "start":
                return self._architecture()
            case "random":
                return self._random(state)
            case "forward":
                passed = self.demo.walkthrough(state).passed
                return Caption(
                    "2. Propagate forward",
                    "Each example goes through the layers to its h. This is the circled one.",
                    r"a^{(l+1)} = g(Θ^{(l)} a^{(l)}) \qquad "
                    f"h_Θ(x) = {lit(matrix(passed.h.T, columns=6))}",
                )
            case "cost":
                sentence = f"J says how wrong h is, over all {self.training.m:,} examples."
                return Caption("3. Compute the cost", sentence, self._cost(state))
            case "backward":
                D = self.training.objective.evaluate(state.theta)[1]
                return Caption(
                    "4. Backpropagate",
                    f"Every example's δ flows back, and the sums give all {len(D):,} slopes of J.",
                    r"Δ^{(l)} = \sum_i δ^{(l+1)} (a^{(l)})^T \qquad "
                    rf"D = \frac{{∂J}}{{∂θ}} = {lit(matrix(D[None], columns=6))}^T",
                )
            case "check":
                return self._check(state)
            case "check off":
                n = self.network.parameters
                return Caption(
                    "Turn the check off",
                    f"It computes J {2 * n:,} times for one gradient, "
                    "which backpropagation gets from one pass forward and one back.",
                    rf"2 × {n:,} {text(' parameters')} = {lit(f'{2 * n:,}')} {text(' passes')}",
                )
        return replace(super().remark(state), title="6. Minimise J")

    def _architecture(self) -> Caption:
        sizes, classes = self.network.sizes, len(self.demo.examples.points.classes)
        outputs = say(
            Claim(sizes[-1] == 1, "2 classes need one output"),
            otherwise=f"{classes} classes get {classes} outputs",
        )
        layers = r" \quad ".join(f"s_{j} = {size}" for j, size in enumerate(sizes, 1))
        return Caption(
            "Choose an architecture",
            f"{sizes[0]} features make {sizes[0]} inputs, and {outputs}. "
            "One hidden layer is the usual first try.",
            rf"{layers} \qquad {lit(f'{self.network.parameters:,}')} {text(' parameters')}",
        )

    def _random(self, state: TrainingState) -> Caption:
        reaches = (
            f"ε^{{({j})}} = {lit(number(reach))}" for j, reach in enumerate(self.network.reaches, 1)
        )
        drawn = np.array_equal(state.theta, self.network.random_start(self.settings.seed))
        sentence = say(
            Claim(drawn, "Every weight is drawn from [−ε, ε], so that no two units start alike."),
            otherwise="The recipe draws every weight from [−ε, ε]. These weights came another way.",
        )
        rule = r"ε = \frac{\sqrt{6}}{\sqrt{s_l + s_{l+1}}} \qquad "
        return Caption("1. Start at random", sentence, rule + r" \quad ".join(reaches))

    def _check(self, state: TrainingState) -> Caption:
        check = self.demo.check(state)
        kinks = int(check.kinks.sum())
        sentence = say(
            Claim(check.difference >= PASS_MARK, "At ε = 0.0001, the secants and D differ."),
            Claim(
                kinks,
                f"The secants agree with D, but kinks leave {count(kinks, 'slope')} unchecked.",
            ),
            otherwise="The secants agree with D, so backpropagation can be trusted.",
        )
        return Caption("5. Check the gradient", sentence, comparison(check))

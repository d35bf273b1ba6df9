"""One logistic unit, met piece by piece and then trained."""

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import brackets, lit, matrix, text
from ...text.numbers import number, percent
from ..demos.training import TrainingState
from ..demos.unit import UnitDemo
from ..maths.activations import sigmoid
from .sandbox import SandboxCaptions


class UnitCaptions(SandboxCaptions):
    demo: UnitDemo
    upcoming = ("weights θ", "sum z", "g(z)", "its line")

    def remark(self, state: TrainingState) -> Caption:
        if not self.training.m:
            return super().remark(state)
        x, z, h = self.demo.circled(state)
        theta = [number(each) for each in state.theta]
        terms = " + ".join(
            f"({w})({number(each)})" for w, each in zip(theta[1:], x[1:], strict=True)
        )
        units = "standardised coordinates" if self.settings.standardised else "coordinates"
        return {
            "start": Caption(
                "The input x",
                f"The unit sees the circled point's two {units}, "
                "and a 1 for the bias. Click any point.",
                f"x = {brackets([['1'], ['x_1'], ['x_2']])} = {lit(matrix(x))}",
            ),
            "weights": Caption(
                "The weights θ",
                "One weight for each input. They are all that the unit can learn.",
                f"θ = {brackets([['θ_0'], ['θ_1'], ['θ_2']])} = {lit(matrix(state.theta))}",
            ),
            "score": Caption(
                "The weighted sum z",
                "Multiply each input by its weight, and add. The sum can be any number.",
                f"z = θ^T x = {theta[0]} + {terms} = {lit(number(z))}",
            ),
            "squash": Caption(
                "The sigmoid g(z)",
                "The sigmoid squeezes z between 0 and 1: the unit's probability that y = 1.",
                rf"h = g(z) = \frac{{1}}{{1 + e^{{−z}}}} = g({number(z)}) = {lit(number(h))}",
            ),
            "line": Caption(
                "Its line",
                "Do the same for every point of the plane. "
                + say(
                    Claim(state.theta[1:].any(), "h passes ½ where z = 0, on a straight line."),
                    otherwise="With θ₁ = θ₂ = 0, h is the same everywhere.",
                ),
                rf"h = ½ \quad {text('where')} \quad "
                + lit(f"{theta[0]} + ({theta[1]}) x_1 + ({theta[2]}) x_2 = 0"),
            ),
        }.get(state.phase) or Caption(
            "Learning θ",
            self._learning(state),
            rf"h = g(θ^T x) = g\left({theta[0]} + {terms}\right) "
            f"= g({number(z)}) = {lit(number(h))}",
        )

    def _learning(self, state: TrainingState) -> str:
        inputs, labels = self.demo.examples.training
        sure = abs(sigmoid(inputs @ state.theta) - labels) < 0.25
        parted = all(2 * sure[labels == k].sum() > (labels == k).sum() for k in (0, 1))
        right = percent(state.accuracy)
        return say(
            Claim(
                parted and state.accuracy >= 0.85,
                f"The line gets {right} right, "
                "and most of each class lies out at its own end of the sigmoid.",
            ),
            otherwise="Training can turn and slide the line, but never bend it. "
            f"It gets {right} right.",
        )

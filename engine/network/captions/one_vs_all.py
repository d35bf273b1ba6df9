"""What is said of an output layer with one unit for each class."""

from ...core.showing import Caption
from ...plots.colours import CLASS_COLOURS
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import number
from ..demos.training import TrainingState
from .sandbox import SandboxCaptions


class OneVsAllCaptions(SandboxCaptions):
    def remark(self, state: TrainingState) -> Caption:
        points, outputs = self.demo.examples.points, self.network.sizes[-1]
        if outputs == 1 or not self.training.m:
            return super().remark(state)
        walk = self.demo.walkthrough(state)
        h = walk.passed.h[:, 0]
        winner = int(h.argmax())
        asks = "Each output asks “my class, or any other?”, and the largest wins."
        sentence = say(
            Claim(
                self.settings.loss == "softmax",
                "Softmax shares one unit of belief between the classes, "
                "and the largest share wins.",
            ),
            Claim(
                abs(h.sum() - 1) > 0.1, f"{asks} Here they add up to {number(h.sum(), 2)}, not 1."
            ),
            otherwise=f"{asks} Nothing makes them add up to 1: click another point.",
        )
        name = rf"\swatch{{{CLASS_COLOURS[winner]}}} \, {text(f'{points.classes[winner]:.20}')}"
        # With many classes, the line has room only for the outputs.
        target = rf"y = {matrix(walk.y.T, 0, columns=6)}^T \quad " if outputs <= 6 else ""
        formula = (
            rf"{target}h(x) = {matrix(h[None].round(3), columns=outputs)}^T \quad "
            rf"\sum_k h_k = {number(h.sum())} \quad "
            rf"\arg\max_k\, h_k = {lit(name)}"
        )
        return Caption(f"{outputs} classes, {outputs} outputs", sentence, formula)

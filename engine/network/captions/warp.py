"""What is said of the last hidden layer."""

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, matrix, text
from ...text.numbers import percent
from ..demos.training import TrainingState
from ..demos.warp import WarpDemo
from .sandbox import SandboxCaptions

BENT = 0.05


class WarpCaptions(SandboxCaptions):
    demo: WarpDemo

    def remark(self, state: TrainingState) -> Caption:
        last = len(self.network.sizes) - 1
        if not self.training.m:
            return super().remark(state)
        bent = self.demo.settings.warp > 0 and self.demo.bend(state) > BENT
        right = percent(state.accuracy)
        sentence = say(
            Claim(
                self.settings.activation == "linear" and not self.settings.features,
                "Linear units cannot bend the plane: the grid stays straight. "
                f"Cutting straight gets {right} right.",
            ),
            Claim(
                state.epoch == 0 and state.accuracy < 1,
                f"The output can only cut straight. That gets {right} right. "
                "What could the hidden units do to help?",
            ),
            Claim(
                bent and state.accuracy == 1 and self.network.sizes[-1] == 1,
                "The hidden units have bent the plane so that one "
                "straight cut gets every training point right.",
            ),
            Claim(
                bent,
                "The hidden units bend the plane, and the output can only cut it straight. "
                f"That gets {right} right.",
            ),
            otherwise=f"The output can only cut straight. That gets {right} right.",
        )
        formula = (
            rf"z^{{({last + 1})}} = Θ^{{({last})}} a^{{({last})}} = "
            rf"{matrix(self.network.matrices(state.theta)[-1], 2)} \, a^{{({last})}} \qquad "
            rf"\text{{accuracy}} = {lit(text(percent(state.accuracy)))}"
        )
        return Caption("What the hidden layer sees", sentence, formula)

"""What is said of the last hidden layer."""

from ...core.showing import Caption
from ...text.formulas import lit, matrix
from ...text.numbers import percent
from ..demos.training import TrainingState
from .sandbox import SandboxCaptions


class WarpCaptions(SandboxCaptions):
    def remark(self, state: TrainingState) -> Caption:
        last = len(self.network.sizes) - 1
        if state.accuracy == 1 and self.network.sizes[-1] == 1:
            sentence = (
                "The hidden layers have bent the plane so that one "
                "straight cut gets every training point right."
            )
        else:
            sentence = (
                "The output can only cut straight, so the hidden layers "
                "must bend the plane until that is enough."
            )
        formula = (
            rf"z^{{({last + 1})}} = Θ^{{({last})}} a^{{({last})}} = "
            rf"{matrix(self.network.matrices(state.theta)[-1], 2)} \, a^{{({last})}} \quad\quad "
            rf"\text{{accuracy}} = {lit(percent(state.accuracy))}"
        )
        return Caption("What the hidden layer sees", sentence, formula)

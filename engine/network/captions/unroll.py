"""What is said as the matrices unroll, and as they come back."""

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, raised
from ..demos.unroll import MATRICES, UnrollDemo


class UnrollCaptions(ScriptedCaptions[UnrollDemo, State]):
    names = (
        "the matrices",
        "first column",
        *(f"{verb} Θ⁽{raised(j + 1)}⁾" for verb in ("unroll", "reshape") for j in range(MATRICES)),
    )
    fixed_verdict = "Every weight is back in its place. D is unrolled in the same order."

    def remark(self, state: State) -> Caption:
        demo, j, moving = self.demo, self.demo.matrix(state) + 1, self.demo.moving(state)
        thetas, total = demo.network.matrices(demo.theta), demo.network.parameters
        first, last, name = moving.start + 1, moving.stop, f"Θ⁽{raised(j)}⁾"
        (rows, columns), places = thetas[j - 1].shape, text(f"{first}:{last}")
        if state.phase == "matrices":
            sizes = " + ".join("{} × {}".format(*theta.shape) for theta in thetas)
            return Caption(
                "Matrices and a vector",
                f"The network wants three matrices, and an optimiser one vector of {total}.",
                f"{sizes} = {lit(str(total))}",
            )
        if state.phase == "column":
            return Caption(
                "Column by column",
                "The first column of Θ⁽¹⁾, its biases, goes first, from top to bottom.",
                f"θ({places}) = {lit(matrix(demo.theta[None, :last], 2, columns=10))}^T",
            )
        if state.phase == "unroll":
            parts = "; ".join(f"Θ^{{({each + 1})}}(:)" for each in range(MATRICES))
            return Caption(
                f"Unroll {name}",
                f"The {rows} × {columns} entries of {name} take places {first} to {last}.",
                rf"θ = [{parts}] \qquad Θ^{{({j})}}(:) = θ({lit(places)})",
            )
        return Caption(
            f"Reshape {name}",
            f"Places {first} to {last} fill {count(rows, 'row')} and {columns} columns again, "
            "column by column.",
            f"Θ^{{({j})}} = {text('reshape')}(θ({lit(places)}), {rows}, {columns}) = "
            + matrix(thetas[j - 1], 2),
        )

    def score(self, state: State) -> str:
        return f"{self.demo.network.parameters} parameters"

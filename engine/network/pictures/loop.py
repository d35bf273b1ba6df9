"""The loop's pictures: its lines, the example in the network, and the sums as a ledger."""

from dataclasses import dataclass, replace

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from ..demos.loop import TURNS, LoopDemo, Turn, X, Y
from .focus import Focus, backwards, forwards


@dataclass(frozen=True, eq=False)
class LoopPicture:
    turn: Turn
    thetas: list[Floats]
    focus: Focus
    examples: list[list[float]]  # x₁, x₂ and y
    terms: list[list[Floats]]  # δaᵀ for each matrix, of the examples added so far
    sums: list[Floats]
    gradient: list[Floats]  # nothing until the loop has ended


class LoopPictures(Pictures[LoopDemo, State]):
    def picture(self, state: State, history: History) -> LoopPicture:
        demo, turn = self.demo, TURNS[state.iteration]
        passed, y = demo.passes[turn.example], Y[None, [turn.example]].astype(float)
        D = demo.network.matrices(demo.D)
        focuses = {
            "forward": replace(forwards(passed, 2), layer=2),
            "output error": replace(backwards(passed, y, 2), layer=2),
            "hidden error": replace(backwards(passed, y, 1), layer=1),
            "gradient": Focus(matrix=0, numbers=D[0], symbol="D"),
        }
        focuses["pass"] = focuses["add"] = focuses["hidden error"]
        return LoopPicture(
            turn,
            demo.network.matrices(demo.theta),
            focuses.get(turn.phase, Focus()),
            [[*x[1:], label] for x, label in zip(X.tolist(), Y.tolist(), strict=True)],
            [each.Delta[1:] for each in demo.passes[: turn.added]],
            demo.Delta(turn.added),
            D if turn.phase == "gradient" else [],
        )

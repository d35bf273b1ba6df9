"""Two joint tables, the pair of distributions that a step compares, and the totals."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from .. import colours
from ..demos.chain import SHAPE, ChainDemo
from ..maths import information as info
from .totals import Part, Totals, ceiling


@dataclass(frozen=True, eq=False)
class Pair:
    """Two distributions that a step compares."""

    heading: str
    outcomes: tuple[str, ...]
    p: Floats
    q: Floats


@dataclass(frozen=True, eq=False)
class ChainPicture:
    joints: Floats  # P and Q × rows × columns
    marginals: Floats
    lit_rows: tuple[int, ...]
    lit_marginals: bool
    pair: Pair
    totals: Totals


class ChainPictures(Pictures[ChainDemo, State]):
    def picture(self, state: State, history: History) -> ChainPicture:
        amounts, unit, reached = self.demo.amounts, self.demo.settings.unit, self.demo.reached
        first = Part("KL of X", colours.MARGINAL, amounts["marginal"], reached(state, "marginal"))
        averaged = reached(state, "average")
        second = Part("KL of Y given X", colours.CONDITIONAL, amounts["conditional"], averaged)
        rows = (Part("KL of X and Y", colours.KL, amounts["joint"]),), (first, second)
        longest = ceiling(amounts["joint"], amounts["marginal"], least=0.6 / self.demo.nats)
        lit_rows = {"row 0": (0,), "row 1": (1,), "average": (0, 1)}.get(state.phase, ())
        return ChainPicture(
            self.demo.joints,
            self.demo.joints.sum(axis=2),
            lit_rows,
            state.phase == "marginal",
            pair_of(self.demo.joints, state.phase),
            Totals(rows, longest, unit),
        )


def pair_of(joints: Floats, phase: str) -> Pair:
    p, q = joints
    if phase == "marginal":
        return Pair("P(X) and Q(X)", ("X = 0", "X = 1"), p.sum(axis=1), q.sum(axis=1))
    if phase.startswith("row"):
        x = int(phase[-1])
        heading = f"P(Y | X = {x}) and Q(Y | X = {x})"
        outcomes = tuple(f"Y = {y}" for y in range(SHAPE[1]))
        return Pair(heading, outcomes, info.conditionals(p)[x], info.conditionals(q)[x])
    cells = tuple(f"{x}, {y}" for x, y in np.ndindex(SHAPE))
    return Pair("P(X, Y) and Q(X, Y)", cells, p.ravel(), q.ravel())

"""What the lessons that derive a result have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, S, State
from ...core.derivation import Sides, reported
from ...core.scripted import ScriptedDemo
from ...core.settings import Changes
from ...errors import LecternError
from ..data import named, vector
from ..maths.families import Family
from .tables import B, TablesDemo, edited


@dataclass(frozen=True, kw_only=True, eq=False)
class ProofState(State):
    by_hand: float | None = None  # in place of what this step would move by itself


class ProofDemo(ScriptedDemo[S, None, ProofState]):
    state_type = ProofState

    @classmethod
    def prepare(cls, settings: S) -> None:
        return None

    def arrived(self, state: ProofState) -> ProofState:
        return replace(state, by_hand=None)

    @abstractmethod
    def sides(self, state: ProofState) -> dict[str, Sides]:
        """Every line, in order, by the phase that adds it."""

    @abstractmethod
    def numbers(self, state: ProofState) -> dict[str, Any]:
        """What the lines are computed from."""

    def derived(self, state: ProofState) -> dict[str, Sides]:
        return {name: each for name, each in self.sides(state).items() if self.reached(state, name)}

    def so_far(self, state: ProofState) -> tuple[str, ...]:
        return self.phases[: state.iteration + 1]

    def report(self, state: ProofState) -> dict[str, Any]:
        return {**self.numbers(state), **reported(self.derived(state))}


class TablesProof(TablesDemo[B, ProofState], ProofDemo[B]):
    """On two tables of probabilities, which some steps pull elsewhere until one is dragged."""

    pulls: ClassVar[Mapping[str, float]] = {}  # how far, at which phases

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        return p, q

    def pull(self, state: ProofState) -> float:
        return self.pulls.get(state.phase, 0.0) if state.by_hand is None else state.by_hand

    def tables(self, state: ProofState) -> tuple[Floats, Floats]:
        return self.pulled(*self.given, self.pull(state))

    def edit(self, state: ProofState, edit: Edit) -> Changes | tuple[ProofState, Changes]:
        p, q = tables = self.tables(state)
        changes = {"p": p.tolist(), "q": q.tolist(), **edited(tables, edit)}
        return (replace(state, by_hand=0.0), changes) if self.pull(state) else changes


def limits(family: Family) -> Floats:
    """Each parameter's least and greatest value: its usual view, clear of the range's edges."""
    views = np.array([each.view for each in family.parameters], float)
    edges = np.array([(each.low, each.high) for each in family.parameters])
    return np.where(views == edges, views + np.array([0.05, -0.05]), views)


def within_limits(family: Family, values: tuple[float, ...]) -> Floats:
    theta, (low, high) = vector(family, "theta", values), limits(family).T
    if (theta < low).any() or (theta > high).any():
        raise LecternError(
            f"In this lesson, theta must lie between {named(family, low)} and "
            f"{named(family, high)}."
        )
    return theta


def slid(family: Family, theta: Floats, index: int, value: float) -> Changes:
    """One parameter set, rounded for a hand calculation."""
    moved = np.where(np.arange(len(theta)) == index, round(value, 2), theta)
    return {"theta": np.clip(moved, *limits(family).T).tolist()}

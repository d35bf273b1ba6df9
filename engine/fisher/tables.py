"""The bases of the lessons on two tables of probabilities, P and Q."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, TypeVar

from ..arrays import Floats
from ..core.derivation import written
from ..core.schema import state
from ..core.scripted import ScriptedLesson
from ..core.settings import Changes
from ..core.state import State
from ..core.working import Working
from ..plots.controls import Edit
from .maths import information as info
from .proof import Proof, ProofState

T = TypeVar("T", bound=State)
KL_RULE = "Σ P log(P / Q)"


class TablesLesson(ScriptedLesson[T]):
    """A subclass declares the settings `p` and `q`, and perhaps `unit`."""

    p: tuple[float, ...]
    q: tuple[float, ...]
    unit = "bits"
    more: ClassVar[tuple[str, ...]] = ()
    schema = state(State)

    @cached_property
    def given(self) -> tuple[Floats, Floats]:
        """P and Q as they are set, each scaled to add up to 1."""
        length = max(len(self.p), len(self.q))
        return info.distribution("p", self.p, length), info.distribution("q", self.q, length)

    def tables(self, state: T) -> tuple[Floats, Floats]:
        """P and Q as this step shows them."""
        return self.given

    @property
    def nats(self) -> float:
        """The nats in one of the chosen unit."""
        return info.NATS_IN[self.unit]

    def edit(self, state: T, edit: Edit) -> Changes | tuple[T, Changes]:
        return edited(self.given, edit)

    def score(self, state: T) -> str:
        return f"KL {written(info.kl(*self.tables(state)) / self.nats)} {self.unit}"

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(
            f"{name} added up to {sum(values):g}, so it was scaled to add up to 1."
            for name, values in (("P", self.p), ("Q", self.q))
            if abs(sum(values) - 1) > 1e-9
        )

    def tables_working(self, p: Floats, q: Floats) -> Working:
        """The start of any step's homework: the two tables, and the base of the logarithms."""
        note = f"Logarithms are to base {'2' if self.unit == 'bits' else 'e'}, and 0 log 0 = 0."
        return Working().reads(note, P=p, Q=q).shows(unit=self.unit)


class TablesProof(Proof, TablesLesson[ProofState]):
    """Some of its steps pull the tables elsewhere, until one is dragged."""

    pulls: ClassVar[Mapping[str, float]] = {}  # how far, at which phases

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        """The tables, moved this share of the way to where the lesson pulls them."""
        return p, q

    def pull(self, state: ProofState) -> float:
        """How far this step pulls the tables: 0 once one has been dragged."""
        return self.pulls.get(state.phase, 0.0) if state.by_hand is None else state.by_hand

    def tables(self, state: ProofState) -> tuple[Floats, Floats]:
        return self.pulled(*self.given, self.pull(state))

    def edit(self, state: ProofState, edit: Edit) -> Changes | tuple[ProofState, Changes]:
        p, q = tables = self.tables(state)
        changes = {"p": p.tolist(), "q": q.tolist(), **edited(tables, edit)}
        return (replace(state, by_hand=0.0), changes) if self.pull(state) else changes

    def score(self, state: ProofState) -> str:
        return TablesLesson.score(self, state)


def edited(tables: tuple[Floats, Floats], edit: Edit) -> Changes:
    """The tables that a gesture or a button changes."""
    p, q = tables
    match edit.name, edit.values:
        case "match", _:
            return {"q": p.tolist()}
        case "swap", _:
            return {"p": q.tolist(), "q": p.tolist()}
        case "ratio", (outcome, ratio, *_):
            index = min(int(outcome), len(p) - 1)
            return {"q": info.with_bar(q, index, ratio * p[index])}
    which, index = map(int, edit.values[:2])
    if edit.name == "divide":
        moved = info.with_divider(tables[which], min(index, len(p) - 2), edit.values[2])
    else:
        moved = info.with_bar(tables[which], min(index, len(p) - 1), edit.values[-1])
    return {"pq"[which]: moved}

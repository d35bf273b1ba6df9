"""The base of the lessons that derive a result, a line at each press."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from ..core.caption import Caption
from ..core.derivation import Sides, reported, written
from ..core.schema import NUMBER, Maybe, state
from ..core.scripted import ScriptedLesson
from ..core.state import State
from ..core.working import Working
from ..text.formulas import lit


@dataclass(frozen=True, kw_only=True, eq=False)
class ProofState(State):
    by_hand: float | None = None  # a dragged value, in place of what this step would set itself


class Wording(NamedTuple):
    """A line of a derivation, without its numbers."""

    rule: str
    left: str  # empty where it goes on from the line before
    right: str
    lights: str  # the part of the picture that it is about


class Proof(ScriptedLesson[ProofState]):
    state_type = ProofState
    schema = state(ProofState, by_hand=Maybe(NUMBER))
    aim: ClassVar[str] = ""
    decimals: ClassVar[int] = 3

    @property
    @abstractmethod
    def wordings(self) -> Mapping[str, Wording]:
        """The words and formulas of each line, by the phase that adds it."""

    @abstractmethod
    def sides(self, state: ProofState) -> dict[str, Sides]:
        """Every line in numbers, in order, by the phase that adds it."""

    @abstractmethod
    def numbers(self, state: ProofState) -> dict[str, Any]:
        """What the lines are computed from."""

    @abstractmethod
    def remark(self, state: ProofState) -> Caption:
        """The step's title, sentence and formula."""

    def arrived(self, state: ProofState) -> ProofState:
        return replace(state, by_hand=None)

    def derived(self, state: ProofState) -> dict[str, Sides]:
        """The lines so far."""
        return {name: each for name, each in self.sides(state).items() if self.reached(state, name)}

    def caption(self, state: ProofState) -> Caption:
        lines, last, wordings = [], "", self.wordings
        for name, sides in self.derived(state).items():
            rule, left, right, lights = wordings[name]
            lines.append(sides.line(rule, left or last, right, lights, self.decimals))
            last = right
        return replace(self.remark(state), lines=tuple(lines), aim=self.aim)

    def result(self, state: ProofState) -> str:
        """The right side of this step's line, highlighted."""
        sides = self.sides(state).get(state.phase)
        return lit(written(sides.right, self.decimals)) if sides else ""

    def score(self, state: ProofState) -> str:
        return f"KL {written(self.numbers(state)['kl'], self.decimals)} nats"

    def report(self, state: ProofState) -> dict[str, Any]:
        return {**self.numbers(state), **reported(self.derived(state))}

    def with_line(self, work: Working, state: ProofState) -> Working:
        """With both sides of the line that this step adds, if it adds one."""
        sides = self.sides(state).get(state.phase)
        return work.shows(**sides._asdict()) if sides else work

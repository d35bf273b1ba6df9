"""What is said in every race between the natural gradient and the plain one."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from ...core.demo import T
from ...core.showing import Caption, Captions
from ...text.numbers import count
from ..demos.ascent import AscentDemo

M = TypeVar("M", bound=AscentDemo[Any, Any, Any])


class AscentCaptions(Captions[M, T]):
    names: ClassVar[tuple[str, ...]]  # what the Next button calls each phase, and then the move

    @abstractmethod
    def remark(self, state: T) -> Caption:
        """The step's title, sentence and formula."""

    @abstractmethod
    def score(self, state: T) -> str: ...

    def caption(self, state: T) -> Caption:
        plan, phases = self.demo.plan, self.demo.phases
        following = self.names[(*plan, "move").index(self.demo.following(state))]
        place = f"move {state.iteration + (state.phase in plan)}"
        planned = state.phase in plan or self.demo.following(state) in plan
        if planned and state.phase in phases:
            place += f" · part {phases.index(state.phase) + 1} of {len(phases)}"
        return replace(self.remark(state), next=following, place=place, score=self.score(state))

    def verdict(self, state: T) -> str:
        return f"Still moving after {count(state.iteration, 'move')}, the most allowed."

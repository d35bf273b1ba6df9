"""A demo that is a fixed sequence of steps. Each counts as an iteration."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from ..errors import LecternError
from .demo import D, Demo, S, State, Stop, T
from .showing import Caption, Captions


class ScriptedDemo(Demo[S, D, T]):
    phases: ClassVar[tuple[str, ...]]
    state_type: ClassVar[Any] = State
    lookahead = 8

    def arrived(self, state: T) -> T:
        """With whatever this step adds to the last one's state."""
        return state

    def start(self) -> T:
        return self.arrived(self.state_type(phase=self.phases[0]))

    def step(self, state: T) -> T:
        index, last = state.iteration + 1, self.horizon
        if index > last:
            raise LecternError(f"This lesson ends at iteration {last}. Ask for no more than that.")
        stop = Stop.ENDED if index == last else None
        return self.arrived(replace(state, iteration=index, phase=self.phases[index], stop=stop))

    def reached(self, state: T, phase: str) -> bool:
        return state.iteration >= self.phases.index(phase)

    @property
    def pace(self) -> float:
        return 0.5

    @property
    def horizon(self) -> int:
        return len(self.phases) - 1


M = TypeVar("M", bound=ScriptedDemo[Any, Any, Any])


class ScriptedCaptions(Captions[M, T]):
    names: ClassVar[tuple[str, ...]]  # what the Next button calls each phase

    @abstractmethod
    def remark(self, state: T) -> Caption:
        """The step's title, sentence and formula."""

    @abstractmethod
    def score(self, state: T) -> str: ...

    def caption(self, state: T) -> Caption:
        number = state.iteration + 1
        return replace(
            self.remark(state),
            next=(*self.names, "")[number],
            place=f"step {number} of {len(self.names)}",
            score=self.score(state),
        )

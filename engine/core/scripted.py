"""A lesson that is a fixed sequence of steps. Each counts as an iteration."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from ..errors import LecternError
from .demo import D, Demo, S, State, Stop, T
from .lesson import Lesson
from .showing import Caption, Captions


class ScriptedLesson(Lesson[T]):
    """It needs no `start` or `step`: its state is its phase, and whatever `arrived` adds."""

    phases: ClassVar[Mapping[str, str]]  # in order, each with what the Next button calls it
    state_type: ClassVar[Any] = State
    lookahead = 8

    def arrived(self, state: T) -> T:
        """With whatever this step adds to the last one's state."""
        return state

    def start(self) -> T:
        return self.arrived(self.state_type(phase=next(iter(self.phases))))

    def step(self, state: T) -> T:
        index, last = state.iteration + 1, self.steps
        if index > last:
            raise LecternError(f"This lesson ends at iteration {last}. Ask for no more than that.")
        phase, stop = [*self.phases][index], Stop.ENDED if index == last else None
        return self.arrived(replace(state, iteration=index, phase=phase, stop=stop))

    def reached(self, state: T, phase: str) -> bool:
        """Whether the state is at this phase or past it."""
        return state.iteration >= [*self.phases].index(phase)

    def score(self, state: T) -> str:
        """The run in a few words, for a caption that gives none."""
        return ""

    @property
    def steps(self) -> int:
        return len(self.phases) - 1

    @property
    def pace(self) -> float:
        return 0.5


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
            place=f"step {number - 1} of {len(self.names) - 1}",
            score=self.score(state),
        )

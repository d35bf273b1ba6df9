"""A lesson that is a fixed sequence of steps. Each counts as an iteration."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from ..errors import LecternError
from .lesson import Lesson
from .state import State, Stop

T = TypeVar("T", bound=State)


class ScriptedLesson(Lesson[T]):
    """A lesson with no `start` or `step`: its state is its phase, and what `arrived` adds."""

    phases: ClassVar[Mapping[str, str]]  # in order, each with what the Next button calls it
    state_type: ClassVar[Any] = State
    lookahead = 8

    def arrived(self, state: T) -> T:
        """The state, with whatever this step adds to the last one's."""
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

"""A demo that is a fixed sequence of remarks on a picture which the lecturer can drag."""

from abc import abstractmethod
from typing import ClassVar, TypeVar

from ..core.demo import Demo, State
from ..core.settings import Settings
from ..core.showing import Caption
from ..errors import LecternError

S = TypeVar("S", bound=Settings)
D = TypeVar("D")


class Script(Demo[S, D, State]):
    phases: ClassVar[dict[str, str]]  # in order, each with what the Next button calls it
    moral: ClassVar[str]

    def start(self) -> State:
        return State(phase=next(iter(self.phases)))

    def step(self, state: State) -> State:
        index, last = state.iteration + 1, len(self.phases) - 1
        if index > last:
            raise LecternError(f"This lesson ends at iteration {last}. Ask for no more than that.")
        phase = list(self.phases)[index]
        return State(iteration=index, phase=phase, stop=self.moral if index == last else "")

    def reached(self, state: State, phase: str) -> bool:
        return state.iteration >= list(self.phases).index(phase)

    @property
    def pace(self) -> float:
        return 0.5

    @property
    def horizon(self) -> int:
        return len(self.phases) - 1

    def caption(self, state: State) -> Caption:
        names = [*self.phases.values(), ""]
        place = f"step {state.iteration + 1} of {len(self.phases)}"
        return Caption(*self.remark(state), names[state.iteration + 1], place, self.score(state))

    @abstractmethod
    def remark(self, state: State) -> tuple[str, str, str]:
        """The step's title, sentence and formula."""

    @abstractmethod
    def score(self, state: State) -> str: ...

"""What is said and shown of a state. A demo knows neither: it only steps."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from .demo import AnyDemo, State
from .derivation import Line
from .history import History

M = TypeVar("M", bound=AnyDemo)
T = TypeVar("T", bound=State)


@dataclass(frozen=True)
class Caption:
    title: str  # the step's name
    sentence: str  # plain text
    formula: str  # the TeX subset in docs/formulas.md, with this step's numbers
    next: str = ""  # what the next step is called, for the button
    place: str = ""  # where the run stands, as "epoch 900 · step 4 of 6"
    score: str = ""  # the run in a few words, shown above it when two are compared
    lines: tuple[Line, ...] = ()  # of a derivation, so far
    aim: str = ""  # a formula: what they are to show or find

    @property
    def lit(self) -> str:
        """The part of the picture that the newest answered line is about."""
        return next((line.lights for line in reversed(self.lines) if not line.veiled), "")


class OfDemo(ABC, Generic[M, T]):
    """Made once for each demo, so it may keep what it computes."""

    def __init__(self, demo: M) -> None:
        self.demo = demo


class Captions(OfDemo[M, T]):
    fixed_verdict = ""

    @abstractmethod
    def caption(self, state: T) -> Caption: ...

    def verdict(self, state: T) -> str:
        """Why a state that has stopped did so, or what the lesson concludes there."""
        return self.fixed_verdict

    def compare(self, state: T, other: Self, other_state: T) -> Caption:
        """The caption when another run stands beside this one."""
        return self.caption(state)

    @property
    def notices(self) -> tuple[str, ...]:
        """What the class should know about this run. They are shown on the slide."""
        return ()


class Pictures(OfDemo[M, T]):
    @abstractmethod
    def picture(self, state: T, history: History) -> Any:
        """Everything that the panels draw, computed here so that they need no mathematics."""

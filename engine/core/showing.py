"""What is said and shown of a state. A demo knows neither: it only steps."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

from .caption import Caption
from .demo import AnyDemo, State
from .history import History

__all__ = ["Caption", "Captions", "OfDemo", "Pictures"]

M = TypeVar("M", bound=AnyDemo)
T = TypeVar("T", bound=State)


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

"""What a lab provides: a pure step function over small states."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Generic, TypeVar

from ..errors import LecternError
from .settings import Changes, Settings


class Stop(Enum):
    """Why a run has stopped. Lectures store the values."""

    ENDED = "ended"  # the lesson has no more steps
    CONVERGED = "converged"  # within the tolerance
    FIXED_POINT = "fixed point"  # another step would change nothing
    GOAL = "goal"
    STALLED = "stalled"  # it no longer improves, but has not settled
    LIMIT = "limit"
    OVERFLOW = "overflow"
    NO_POINTS = "no points"
    NO_SLOPE = "no slope"
    COLLAPSED = "collapsed"
    SINGULAR = "singular"
    SEPARATED = "separated"


@dataclass(frozen=True, kw_only=True, eq=False)
class State:
    """One moment of a run. Never mutated, and small: what grows with the data is recomputed.

    Lectures store states, so each field has its key in the lab's schema.
    """

    iteration: int = 0  # whole iterations or epochs completed
    phase: str = "start"
    stop: Stop | None = None


@dataclass(frozen=True)
class Edit:
    """A gesture or a button, in the data's coordinates. The demo decides what it means."""

    name: str
    values: tuple[float, ...] = ()
    adds: bool = False  # every one counts, as in painting; otherwise only the newest of a drag


S = TypeVar("S", bound=Settings)
D = TypeVar("D")
T = TypeVar("T", bound=State)


class Demo(ABC, Generic[S, D, T]):
    """Settings and their prepared data, with the functions that move a state.

    A demo is rebuilt whenever a live or view setting changes, so building one must be cheap.
    `start`, `step`, `resume` and `measure` must not read view settings. Any method may raise
    LecternError: the message is shown, and the last good state stays.
    """

    settings_type: ClassVar[type[Settings]]
    lookahead: ClassVar[int] = 1  # how many steps are computed before they are asked for

    def __init__(self, settings: S, data: D) -> None:
        self.settings = settings
        self.data = data

    @classmethod
    @abstractmethod
    def prepare(cls, settings: S) -> D:
        """The heavy part, done once for each restart. Reads no live or view setting."""

    @abstractmethod
    def start(self) -> T: ...

    @abstractmethod
    def step(self, state: T) -> T:
        """One move. `--iterations` steps on past a stop; raise where that is impossible."""

    def resume(self, state: T) -> T:
        """Bring a state up to date after a live setting has changed."""
        return state

    def edit(self, state: T, edit: Edit) -> T | Changes | tuple[T, Changes]:
        """The edited state, or the settings that the gesture changes, or both."""
        raise LecternError(f"This lesson has nothing to {edit.name}.")

    @property
    def curves(self) -> tuple[str, ...]:
        """Names for what `measure` returns, x-axis first. No live setting may change them."""
        return ("iteration",)

    def measure(self, state: T) -> Sequence[float]:
        """The numbers kept for every step. NaN marks one that this step does not have."""
        return (state.iteration,)

    @property
    def pace(self) -> float:
        """Steps a second when playing at 1×."""
        return 1.5

    def pace_at(self, state: T) -> float:
        """Slower, where a brisk run has steps that need time to be read."""
        return self.pace

    @property
    def horizon(self) -> int:
        """How many steps the scrubber offers before the run's end is known."""
        return 60

    def is_blank(self, state: T) -> bool:
        """It shows nothing until someone draws, so a picture of the run takes the step before."""
        return False

    @property
    def least(self) -> Mapping[str, int]:
        """Where a setting's slider must begin, because the present data would refuse less."""
        return {}

    @property
    def file_notices(self) -> tuple[str, ...]:
        """How the user's file was read. They may quote it, so only the lecturer sees them."""
        return ()

    @abstractmethod
    def report(self, state: T) -> dict[str, Any]:
        """What `lectern run` prints. Arrays are welcome."""


AnyDemo = Demo[Any, Any, Any]

"""Where a run stands. A lesson's state extends `State` to have phases, or to stop by itself."""

from dataclasses import dataclass
from enum import Enum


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

    Lectures store states, so each field has its key in the lesson's `schema`.
    """

    iteration: int = 0  # whole iterations or epochs completed
    phase: str = "start"
    stop: Stop | None = None

"""Natural against plain gradient: gradient, ellipse, the best point on it, and the move."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import State, Stop
from ..maths.ascent import Move, Slope, is_singular
from ..settings import NaturalSettings
from .ascent import ClimbDemo


@dataclass(frozen=True, kw_only=True, eq=False)
class NaturalState(State):
    natural: Floats
    plain: Floats
    moves: tuple[Move, ...] = ()  # the natural and the plain one, when they have just been made


class NaturalDemo(ClimbDemo[NaturalSettings, NaturalState]):
    settings_type = NaturalSettings
    plan = ("gradient", "ellipse", "best")

    def natural_rate(self, slope: Slope) -> float:
        if self.settings.rule == "rate":
            return self.settings.rate
        rate = slope.rate_for(self.settings.c)
        return min(rate, 1.0) if self.settings.shrink else rate

    def start(self) -> NaturalState:
        return NaturalState(natural=self.data.start, plain=self.data.start)

    def planned(self, state: NaturalState) -> NaturalState:
        return replace(state, moves=())

    def moved(self, state: NaturalState) -> NaturalState:
        here, there = self.slope(state.natural), self.slope(state.plain)
        natural = here.move(self.natural_rate(here) * here.natural)
        plain = there.move(self.settings.rate * there.gradient)
        return NaturalState(
            natural=state.natural + natural.d, plain=state.plain + plain.d, moves=(natural, plain)
        )

    def arrival(self, state: NaturalState) -> Stop | None:
        slope = self.slope(state.natural)
        if slope.promise < self.settings.tolerance:
            return Stop.SINGULAR if is_singular(slope.fisher) else Stop.CONVERGED
        return None

    @property
    def curves(self) -> tuple[str, ...]:
        return "iteration", "natural spent", "plain spent", "n₁", "n₂", "p₁", "p₂"

    def measure(self, state: NaturalState) -> list[float]:
        spent = [move.spent for move in state.moves] or [np.nan, np.nan]
        return [state.iteration, *spent, *state.natural, *state.plain]

    @property
    def pace(self) -> float:
        return 2 if self.settings.stride == "phase" else 4

    @property
    def horizon(self) -> int:
        return 32

    def report(self, state: NaturalState) -> dict[str, Any]:
        likelihood = self.data.likelihood
        return {
            "natural": state.natural,
            "plain": state.plain,
            "optimum": likelihood.summit,
            "natural_likelihood": likelihood.at(state.natural),
            "plain_likelihood": likelihood.at(state.plain),
            "kl_spent": [move.spent for move in state.moves],
            "iterations": state.iteration,
        }

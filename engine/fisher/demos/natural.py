"""Natural against plain gradient: gradient, ellipse, the best point on it, and the move."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import State, Stop
from ..maths.ascent import Move, Slope, is_singular
from ..settings import NaturalSettings
from .ascent import ClimbDemo

PLACES = "n₁", "n₂", "p₁", "p₂"


@dataclass(frozen=True, kw_only=True, eq=False)
class NaturalState(State):
    natural: Floats
    plain: Floats
    moves: tuple[Move, ...] = ()  # the natural and the plain one, when they have just been made
    made: tuple[int, ...] = (0, 0)  # how many each has needed, under one budget


class NaturalDemo(ClimbDemo[NaturalSettings, NaturalState]):
    settings_type = NaturalSettings
    plan = ("gradient", "ellipse", "best")
    curves = "iteration", "natural spent", "plain spent", *PLACES, "natural short", "plain short"

    def natural_rate(self, slope: Slope) -> float:
        if self.settings.rule == "rate":
            return self.settings.rate
        rate = slope.rate_for(self.settings.c)
        return min(rate, 1.0) if self.settings.shrink else rate

    def plain_step(self, slope: Slope) -> Floats:
        if self.fair:
            return slope.along(slope.gradient, self.settings.c, not self.settings.shrink)
        return self.settings.rate * slope.gradient

    @property
    def fair(self) -> bool:
        """Both have one budget, and the race goes on until both have arrived."""
        return self.settings.rule == "shared"

    def arrived(self, theta: Floats) -> bool:
        return self.slope(theta).promise < self.settings.tolerance

    def following(self, state: NaturalState) -> str:
        return "move" if self.fair and self.arrived(state.natural) else super().following(state)

    def start(self) -> NaturalState:
        return NaturalState(natural=self.data.start, plain=self.data.start)

    def planned(self, state: NaturalState) -> NaturalState:
        return replace(state, moves=())

    def moved(self, state: NaturalState) -> NaturalState:
        here, there = self.slope(state.natural), self.slope(state.plain)
        going = [not self.fair or each.promise >= self.settings.tolerance for each in (here, there)]
        natural = here.move(going[0] * self.natural_rate(here) * here.natural)
        plain = there.move(going[1] * self.plain_step(there))
        return NaturalState(
            natural=state.natural + natural.d,
            plain=state.plain + plain.d,
            moves=(natural, plain),
            made=tuple(made + goes for made, goes in zip(state.made, going, strict=True)),
        )

    def arrival(self, state: NaturalState) -> Stop | None:
        climbers = (state.natural, state.plain) if self.fair else (state.natural,)
        if not all(map(self.arrived, climbers)):
            return None
        return Stop.SINGULAR if is_singular(self.slope(state.natural).fisher) else Stop.CONVERGED

    def measure(self, state: NaturalState) -> list[float]:
        spent = [move.spent for move in state.moves] or [np.nan, np.nan]
        short = map(self.data.likelihood.shortfall, (state.natural, state.plain))
        return [state.iteration, *spent, *state.natural, *state.plain, *short]

    @property
    def pace(self) -> float:
        return 2 if self.settings.stride == "phase" else 4

    @property
    def horizon(self) -> int:
        return 64 if self.fair else 32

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

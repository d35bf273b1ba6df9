"""Logistic regression: I(θ) is minus the Hessian, so the natural gradient is Newton's method."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State, Stop
from ...core.settings import Changes
from ..data import TwoClasses, generated
from ..settings import LogisticSettings
from .ascent import AscentDemo


@dataclass(frozen=True, eq=False)
class Standing:
    """One method's weights on the standardised features, and how well they do."""

    weights: Floats
    cost: float
    accuracy: float


@dataclass(frozen=True, kw_only=True, eq=False)
class LogisticState(State):
    natural: Standing
    plain: Standing
    gradient: Floats  # these two at the natural weights
    fisher: Floats
    hessian: Floats | None = None  # measured only in the step that shows it
    last_step: Floats | None = None
    halvings: int = 0


class LogisticDemo(AscentDemo[LogisticSettings, TwoClasses, LogisticState]):
    settings_type = LogisticSettings
    plan = ("gradient", "fisher", "hessian")
    curves = "iteration", "natural", "plain"
    horizon = 28

    @classmethod
    def prepare(cls, settings: LogisticSettings) -> TwoClasses:
        if settings.source is None:
            points = generated(settings.points, settings.separation, settings.seed)
        else:
            points = settings.table_points()
        return TwoClasses(points, settings.positive)

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def start(self) -> LogisticState:
        return self._at(np.zeros(3), np.zeros(3))

    def _at(
        self, natural: Floats, plain: Floats, d: Floats | None = None, halvings: int = 0
    ) -> LogisticState:
        here, there = self.data.model.at(natural), self.data.model.at(plain)
        return LogisticState(
            natural=Standing(natural, here.cost, here.accuracy),
            plain=Standing(plain, there.cost, there.accuracy),
            gradient=here.gradient,
            fisher=here.fisher,
            last_step=d,
            halvings=halvings,
        )

    def planned(self, state: LogisticState) -> LogisticState:
        model, weights = self.data.model, state.natural.weights
        return replace(state, hessian=model.hessian(weights) if state.phase == "hessian" else None)

    def moved(self, state: LogisticState) -> LogisticState:
        model, natural, plain = self.data.model, state.natural.weights, state.plain.weights
        d, halvings = model.natural_step(natural)
        return self._at(natural + d, plain + model.plain_step(plain, self.plain_rate), d, halvings)

    def arrival(self, state: LogisticState) -> Stop | None:
        if state.natural.accuracy == 1 and state.natural.cost < 1e-3:
            return Stop.SEPARATED
        promise = state.gradient @ self.data.model.at(state.natural.weights).natural / 2
        return Stop.CONVERGED if promise < self.settings.tolerance else None

    def edit(self, state: LogisticState, edit: Edit) -> Changes:
        return {"positive": (self.settings.positive + 1) % self.data.class_count}

    @property
    def plain_rate(self) -> float:
        return self.settings.plain_rate * self.data.model.safe_rate

    def measure(self, state: LogisticState) -> list[float]:
        arrived = state.phase in ("start", "move")
        costs = [state.natural.cost, state.plain.cost] if arrived else [np.nan, np.nan]
        return [state.iteration, *costs]

    def report(self, state: LogisticState) -> dict[str, Any]:
        model, weights = self.data.model, state.natural.weights
        return {
            "theta": model.theta(weights),
            "cost": state.natural.cost,
            "accuracy": state.natural.accuracy,
            "gradient": model.raw(state.gradient),
            "fisher": model.raw(state.fisher),
            "hessian": model.raw(model.hessian(weights)),
            "plain_theta": model.theta(state.plain.weights),
            "plain_cost": state.plain.cost,
            "plain_rate": self.plain_rate,
            "points": len(model.y),
            "iterations": state.iteration,
        }

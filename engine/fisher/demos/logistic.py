"""Logistic regression: I(θ) is minus the Hessian, so the natural gradient is Newton's method."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State
from ...core.history import History
from ...core.setting_types import Integer, Number
from ...core.settings import Changes, Effect, setting
from ...core.showing import Caption
from ...files.tables.settings import TableSettings
from ...text.formulas import lit, matrix
from ...text.numbers import count, number, percent
from .. import choices, colours
from ..ascent import is_singular, natural_gradient
from ..colours import tint
from ..cycle import Cycle
from .newton_data import Problem, generated
from .newton_picture import NewtonPicture, picture_of

CYCLE = Cycle(
    {"gradient": "the gradient", "fisher": "I(θ)", "hessian": "the Hessian", "move": "move"}
)


@dataclass(frozen=True)
class NewtonSettings(TableSettings):
    points: int = setting(
        200,
        "Points",
        Integer(4, 100_000),
        "How many are generated.",
        when=lambda settings: settings.source is None,
    )
    separation: float = setting(
        2.6,
        "Separation",
        Number(0, 12, soft=(0, 8)),
        "The distance between the generated classes, in standard deviations.",
        when=lambda settings: settings.source is None,
    )
    positive: int = setting(
        1,
        "Class with y = 1",
        Integer(0, 99),
        "Its number from 0, in sorted order. All the other classes have y = 0.",
        tied_to_data=True,
    )
    plain_rate: float = setting(
        1.0,
        "Plain rate × safe rate",
        Number(0.01, 100, log=True),
        "The safe rate is 1 over the greatest curvature, and never raises the cost.",
        Effect.LIVE,
    )
    stride: str = choices.stride_setting()
    tolerance: float = choices.tolerance_setting(1e-10)
    max_iterations: int = choices.cap_setting(50, 200)


@dataclass(frozen=True, eq=False)
class Standing:
    """One method's weights on the standardised features, and how well they do."""

    weights: Floats
    cost: float
    accuracy: float


@dataclass(frozen=True, kw_only=True, eq=False)
class NewtonState(State):
    natural: Standing
    plain: Standing
    gradient: Floats  # these two at the natural weights
    fisher: Floats
    hessian: Floats | None = None  # measured only in the step that shows it
    last_step: Floats | None = None
    halvings: int = 0


class NewtonDemo(Demo[NewtonSettings, Problem, NewtonState]):
    settings_type = NewtonSettings

    @classmethod
    def prepare(cls, settings: NewtonSettings) -> Problem:
        if settings.source is None:
            points = generated(settings.points, settings.separation, settings.seed)
        else:
            points = settings.table_points()
        return Problem(points, settings.positive)

    @property
    def notices(self) -> tuple[str, ...]:
        classes, positive = self.data.class_count, self.data.points.classes[1]
        return (
            (f"Of {classes} classes, {positive} is fitted against the rest.",)
            if classes > 2
            else ()
        )

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def start(self) -> NewtonState:
        return self._at(np.zeros(3), np.zeros(3))

    def _at(self, natural: Floats, plain: Floats) -> NewtonState:
        here, there = self.data.model.at(natural), self.data.model.at(plain)
        return NewtonState(
            natural=Standing(natural, here.cost, here.accuracy),
            plain=Standing(plain, there.cost, there.accuracy),
            gradient=here.gradient,
            fisher=here.fisher,
        )

    def step(self, state: NewtonState) -> NewtonState:
        model, phase = self.data.model, CYCLE.after(state, self.settings.stride)
        natural, plain = state.natural.weights, state.plain.weights
        if phase != "move":
            hessian = model.hessian(natural) if phase == "hessian" else None
            return replace(state, phase=phase, hessian=hessian, stop="")
        d, halvings = model.natural_step(natural)
        moved = self._at(natural + d, plain + model.plain_step(plain, self._plain_rate))
        iteration = state.iteration + 1
        return self.resume(
            replace(moved, iteration=iteration, phase=phase, last_step=d, halvings=halvings)
        )

    def resume(self, state: NewtonState) -> NewtonState:
        if state.phase != "move":
            return state
        stop, moves = "", count(state.iteration, "move")
        promise = state.gradient @ natural_gradient(state.fisher, state.gradient) / 2
        if state.natural.accuracy == 1 and state.natural.cost < 1e-3:
            stop = "A line separates the classes, so θ would grow for ever. There is no best fit."
        elif promise < self.settings.tolerance:
            stop = f"Converged in {moves}."
        elif state.iteration >= self.settings.max_iterations:
            stop = f"Still moving after {moves}, the most allowed."
        return replace(state, stop=stop)

    def edit(self, state: NewtonState, edit: Edit) -> Changes:
        return {"positive": (self.settings.positive + 1) % self.data.class_count}

    @property
    def _plain_rate(self) -> float:
        return self.settings.plain_rate * self.data.model.safe_rate

    @property
    def curves(self) -> tuple[str, ...]:
        return "iteration", "natural", "plain"

    def measure(self, state: NewtonState) -> list[float]:
        arrived = state.phase in ("start", "move")
        costs = [state.natural.cost, state.plain.cost] if arrived else [np.nan, np.nan]
        return [state.iteration, *costs]

    @property
    def horizon(self) -> int:
        return 28

    def caption(self, state: NewtonState) -> Caption:
        following = CYCLE.names[CYCLE.after(state, self.settings.stride)]
        place = CYCLE.place(state, self.settings.stride)
        score = f"cost {number(state.natural.cost)}, {percent(state.natural.accuracy)} right"
        return Caption(*self._words(state), following, place, score)

    def _words(self, state: NewtonState) -> tuple[str, str, str]:
        model = self.data.model
        mean, theta = rf"\frac{{1}}{{{len(model.y)}}} ∑", model.theta(state.natural.weights)
        fisher = tint(colours.FISHER, "I(θ)")
        if state.phase == "start":
            return (
                "Start at θ = 0",
                "The model says 50% everywhere. Two methods will set out from here.",
                rf"h = \frac{{1}}{{1 + e^{{−θ^T x}}}} \quad J = −ℓ = −{mean} "
                rf"[y \, ln h + (1 − y) \, ln(1 − h)] = {lit(number(state.natural.cost))}",
            )
        if state.phase == "gradient":
            return (
                "The gradient",
                "Each point pulls on θ as hard as the model is wrong about it.",
                rf"g = ∇ℓ = {mean} (y − h) \, x = {lit(matrix(model.raw(state.gradient)))}",
            )
        if state.phase == "fisher":
            sentence = "The score's covariance under the model. Points near the boundary tell most."
            if not state.iteration:
                sentence = "The score's covariance under the model. At θ = 0, h(1 − h) = ¼ for all."
            if is_singular(state.fisher):
                sentence = (
                    "I(θ) is singular, so the data cannot fix all of θ. Its pseudo-inverse is used."
                )
            formula = (
                rf"{fisher} = {mean} h(1 − h) \, x x^T = {lit(matrix(model.raw(state.fisher)))}"
            )
            return "Fisher information", sentence, formula
        if state.hessian is not None:
            return (
                "The Hessian",
                "Now measure the curvature of ℓ by nudging θ. The very same matrix appears.",
                rf"−H = −∇^2 ℓ = {lit(matrix(-model.raw(state.hessian)))} \quad "
                f"{fisher} = {matrix(model.raw(state.fisher))}",
            )
        assert state.last_step is not None
        sentence = "I(θ) is −H, so the natural step with η = 1 is exactly Newton's step."
        if state.halvings:
            sentence = f"The full step overshot, so it was halved {count(state.halvings, 'time')}."
        d = model.theta(state.last_step)
        share = rf"\frac{{1}}{{{2**state.halvings}}}" if state.halvings else ""
        return (
            "Natural step = Newton's step",
            sentence,
            f"θ ← θ + {share} I^{{−1}} g = θ − {share} H^{{−1}} g = "
            f"{matrix(model.theta(state.natural.weights - state.last_step))} + {matrix(d)} = "
            f"{lit(matrix(theta))}",
        )

    def picture(self, state: NewtonState, history: History) -> NewtonPicture:
        weights = state.natural.weights, state.plain.weights
        return picture_of(self.data, weights, state.phase, state.natural.accuracy, history)

    def report(self, state: NewtonState) -> dict[str, Any]:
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
            "plain_rate": self._plain_rate,
            "points": len(model.y),
            "iterations": state.iteration,
        }

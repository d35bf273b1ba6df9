"""Natural against plain gradient: gradient, ellipse, the best point on it, and the move."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...demo import Caption, Demo, Edit, State
from ...history import History
from ...settings import Changes
from ...wording import count, lit, matrix, number, text
from .. import choices, colours, geometry
from ..ascent import Move, Slope, is_singular
from ..colours import tint
from ..densities import Densities, Frame
from ..families import FAMILIES
from ..geometry import Plane
from ..landscape import Fit, Landscape, fit_of, landscape_of
from .climb_settings import NaturalSettings

PHASES = {
    "gradient": "the gradient",
    "ellipse": "the ellipse",
    "best": "the best point on it",
    "move": "move",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class NaturalState(State):
    natural: Floats
    plain: Floats
    moves: tuple[Move, ...] = ()  # the natural and the plain one, when they have just been made


@dataclass(frozen=True, eq=False)
class Course:
    fit: Fit
    start: Floats
    plane: Plane
    landscape: Landscape
    frame: Frame


@dataclass(frozen=True, eq=False)
class NaturalPicture:
    plane: Plane
    landscape: Landscape
    natural: Floats  # the paths so far
    plain: Floats
    gradient: Floats | None  # its direction, at a length that suits the plane
    ellipse: Floats | None
    best: Floats | None
    level: Floats | None  # the line of equal gain that touches the ellipse at the best point
    densities: Densities
    spent: Floats  # the iteration, and the KL that each method spent in it
    budget: float | None


class NaturalDemo(Demo[NaturalSettings, Course, NaturalState]):
    settings_type = NaturalSettings

    @classmethod
    def prepare(cls, settings: NaturalSettings) -> Course:
        family = FAMILIES[settings.family]
        fit = fit_of(family, settings.theta or family.example, settings.samples, settings.seed)
        start = choices.point(family, "start", settings.start or family.example_start)
        plane = geometry.plane_of(family, start, fit.summit)
        landscape = landscape_of(family, fit, plane.extent, tuple(fit.summit))
        return Course(fit, start, plane, landscape, Frame(family, [fit.summit, start], fit.x))

    def slope(self, theta: Floats) -> Slope:
        return Slope(self.data.fit.family, theta, self.data.fit.x)

    def natural_rate(self, slope: Slope) -> float:
        if self.settings.rule == "rate":
            return self.settings.rate
        rate = slope.rate_for(self.settings.c)
        return min(rate, 1.0) if self.settings.shrink else rate

    def start(self) -> NaturalState:
        return NaturalState(natural=self.data.start, plain=self.data.start)

    def _next_phase(self, state: NaturalState) -> str:
        following = {"gradient": "ellipse", "ellipse": "best", "best": "move"}
        return following.get(state.phase, "gradient") if self.settings.stride == "phase" else "move"

    def step(self, state: NaturalState) -> NaturalState:
        if (phase := self._next_phase(state)) != "move":
            return replace(state, phase=phase, moves=(), stop="")
        here, there = self.slope(state.natural), self.slope(state.plain)
        natural = here.move(self.natural_rate(here) * here.natural)
        plain = there.move(self.settings.rate * there.gradient)
        return self.resume(
            NaturalState(
                iteration=state.iteration + 1,
                phase="move",
                natural=state.natural + natural.d,
                plain=state.plain + plain.d,
                moves=(natural, plain),
            )
        )

    def resume(self, state: NaturalState) -> NaturalState:
        if state.phase != "move":
            return state
        stop, slope = "", self.slope(state.natural)
        if slope.promise < self.settings.tolerance:
            behind = number(self.data.fit.shortfall(state.plain))
            stop = f"Converged in {count(state.iteration, 'move')}; plain is {behind} nats short."
            if is_singular(slope.fisher):
                stop = "Stopped where I(θ) is singular: no step can tell the parameters apart."
        elif state.iteration >= self.settings.max_iterations:
            stop = f"Still moving after {count(state.iteration, 'move')}, the most allowed."
        return replace(state, stop=stop)

    def edit(self, state: NaturalState, edit: Edit) -> Changes:
        fit = self.data.fit
        start = geometry.grabbed(fit.family, np.array(edit.values), self.data.start, fit.summit)
        return {"start": start} if start else {}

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

    def caption(self, state: NaturalState) -> Caption:
        words = _moved(state) if state.phase == "move" else self._planned(state)
        place = f"move {state.iteration + (state.phase in PHASES and state.phase != 'move')}"
        if state.phase in PHASES and self.settings.stride == "phase":
            place += f" · step {list(PHASES).index(state.phase) + 1} of 4"
        score = f"ℓ = {number(self.data.fit.likelihood(state.natural))}"
        return Caption(*words, PHASES[self._next_phase(state)], place, score)

    def _planned(self, state: NaturalState) -> tuple[str, str, str]:
        fit, slope = self.data.fit, self.slope(state.natural)
        rate, nats = self.natural_rate(slope), rf"\, {text('nats')}"
        singular, g = is_singular(slope.fisher), matrix(slope.gradient)
        budgeted = self.settings.rule == "budget"
        shrunk = budgeted and rate < slope.rate_for(self.settings.c)
        if state.phase == "start":
            height = lit(number(fit.likelihood(state.natural)))
            return (
                "Two climbers, one start",
                "Both will climb the same likelihood. Click anywhere to start them there instead.",
                rf"θ = {matrix(state.natural)} \quad ℓ(θ) = \frac{{1}}{{{len(fit.x)}}} "
                f"∑ ln p_θ(x) = {height} {nats}",
            )
        if state.phase == "gradient":
            return (
                "The gradient",
                "This way is steepest if a step's size is its length on these axes. Why should it be?",
                rf"g = ∇ℓ = \frac{{1}}{{{len(fit.x)}}} ∑ ∇ ln p_θ(x) = {lit(g)}",
            )
        if state.phase == "ellipse":
            sentence = "Measure a step by KL instead. Every step to this ellipse costs the same."
            if singular:
                sentence = (
                    "I(θ) is singular: one direction costs nothing, so the ellipse is two lines."
                )
            elif shrunk:
                sentence = (
                    "The top is nearer than the budget would reach, so the ellipse shrinks to fit."
                )
            half = tint(colours.FISHER, r"\frac{1}{2} d^T I(θ) d")
            level = lit(number(rate**2 * slope.promise, 4))
            formula = rf"{half} = \frac{{1}}{{2}} d^T {matrix(slope.fisher)} d = {level} {nats}"
            return "The ellipse", sentence, formula
        sentence = (
            "Slide a line square to the gradient uphill. Its last touch on the ellipse gains most."
        )
        if singular:
            sentence = "I(θ) has no inverse, so its pseudo-inverse is used, and the free direction is left alone."
        factor = r"\sqrt{\frac{2c}{g^T I^{−1} g}}" if budgeted and not shrunk else "η"
        return (
            "The best point on it",
            sentence,
            rf"{tint(colours.FISHER, 'd^*')} = {factor} \, I^{{−1}} g = {number(rate)} × "
            f"{matrix(slope.natural)} = {lit(matrix(rate * slope.natural))}",
        )

    def picture(self, state: NaturalState, history: History) -> NaturalPicture:
        course, theta = self.data, state.natural
        size = min(course.plane.extent.width, course.plane.extent.height)
        moved = history.rows[np.isfinite(history["natural spent"])]
        paths = np.vstack([np.tile(course.start, 2), moved[:, 3:]]).T
        gradient = ellipse = best = level = None
        if state.phase in ("gradient", "ellipse", "best"):
            slope = self.slope(theta)
            rate = self.natural_rate(slope)
            uphill = slope.gradient / max(np.hypot(*slope.gradient), 1e-300)
            gradient = theta + 0.24 * size * uphill
            if state.phase != "gradient":
                c = rate**2 * slope.promise
                ellipse = theta[:, None] + geometry.ellipse(slope.fisher, c, 8 * size)
            if state.phase == "best":
                best = theta + rate * slope.natural
                level = best[:, None] + np.outer(uphill[::-1] * (1, -1), [-1, 1]) * 0.2 * size
        members = ("plain", colours.PLAIN, state.plain), ("natural", colours.FISHER, theta)
        return NaturalPicture(
            course.plane,
            course.landscape,
            paths[:2],
            paths[2:],
            gradient,
            ellipse,
            best,
            level,
            course.frame.showing(*members),
            moved[:, :3].T,
            self.settings.c if self.settings.rule == "budget" else None,
        )

    def report(self, state: NaturalState) -> dict[str, Any]:
        fit = self.data.fit
        return {
            "natural": state.natural,
            "plain": state.plain,
            "optimum": fit.summit,
            "natural_likelihood": fit.likelihood(state.natural),
            "plain_likelihood": fit.likelihood(state.plain),
            "kl_spent": [move.spent for move in state.moves],
            "iterations": state.iteration,
        }


def _moved(state: NaturalState) -> tuple[str, str, str]:
    natural, plain = state.moves
    sentence = (
        "The natural step is sized in KL. The plain step is not, and spends what it happens to."
    )
    for name, move in (("plain", plain), ("natural", natural)):
        if move.halvings:
            halved = count(move.halvings, "time")
            sentence = f"The {name} step would have left θ's range, so it was halved {halved}."

    def spending(colour: str, name: str, move: Move) -> str:
        spent = lit(number(move.spent, 4))
        return rf"{tint(colour, text(name))} \, d = {matrix(move.d)}, \, KL = {spent}"

    first, second = (
        spending(colours.FISHER, "natural:", natural),
        spending(colours.PLAIN, "plain:", plain),
    )
    return "Move", sentence, rf"θ ← θ + d \quad {first} \quad {second} \, {text('nats')}"

"""Natural against plain gradient: gradient, ellipse, the best point on it, and the move."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State
from ...core.history import History
from ...core.settings import Changes
from ...core.showing import Caption
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import choices, colours, geometry
from ..ascent import Move, Slope, is_singular
from ..colours import tint
from ..cycle import Cycle
from ..densities import Frame
from ..families import FAMILIES
from ..geometry import Plane
from ..landscape import Fit, Landscape, fit_of, landscape_of
from .climb_settings import NaturalSettings
from .natural_picture import NaturalPicture, plan_of

CYCLE = Cycle(
    {
        "gradient": "the gradient",
        "ellipse": "the ellipse",
        "best": "the best point on it",
        "move": "move",
    }
)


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

    def step(self, state: NaturalState) -> NaturalState:
        if (phase := CYCLE.after(state, self.settings.stride)) != "move":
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
        following = CYCLE.names[CYCLE.after(state, self.settings.stride)]
        place = CYCLE.place(state, self.settings.stride)
        score = f"ℓ = {number(self.data.fit.likelihood(state.natural))}"
        return Caption(*words, following, place, score)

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
                "This way is steepest, if a step's size is its length on these axes. But is it?",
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
            "Push a line of equal gain uphill. Where it last touches the ellipse is the best step."
        )
        if singular:
            sentence = "I(θ) has no inverse. Its pseudo-inverse leaves the free direction alone."
        factor = r"\sqrt{\frac{2c}{g^T I^{−1} g}}" if budgeted and not shrunk else "η"
        return (
            "The best point on it",
            sentence,
            rf"{tint(colours.FISHER, 'd^*')} = {factor} \, I^{{−1}} g = {number(rate)} × "
            f"{matrix(slope.natural)} = {lit(matrix(rate * slope.natural))}",
        )

    def picture(self, state: NaturalState, history: History) -> NaturalPicture:
        course, plan = self.data, None
        if state.phase in ("gradient", "ellipse", "best"):
            slope = self.slope(state.natural)
            plan = plan_of(slope, self.natural_rate(slope), state.phase, course.plane.extent)
        moved = history.rows[np.isfinite(history["natural spent"])]
        paths = np.vstack([np.tile(course.start, 2), moved[:, 3:]]).T
        members = ("plain", colours.PLAIN, state.plain), ("natural", colours.FISHER, state.natural)
        return NaturalPicture(
            course.plane,
            course.landscape,
            paths[:2],
            paths[2:],
            plan,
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

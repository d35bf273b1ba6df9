"""The most gain in ℓ at KL = c: found by walking round the ellipse, then by Lagrange's method."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit
from ...core.derivation import Sides
from ...core.settings import Changes
from ...errors import LecternError
from ..data import likelihood_of, named, point
from ..maths.budget import Budget
from ..maths.families import FAMILIES
from ..maths.geometry import quadratic
from ..settings import BUDGETS, DirectionSettings
from .proof import ProofDemo, ProofState

SAMPLES = 60
STARTS = {"gamma": (1.5, 0.8), "gaussian": (-1.5, 1.0), "beta": (1.0, 1.3)}
WALK = {"third": 120.0, "two thirds": 240.0, "round": 360.0}


class Problem(NamedTuple):
    budget: Budget
    circle: Floats
    circle_kl: Floats
    gains: Floats  # round the ellipse
    best: float  # the angle of the most gain


class DirectionDemo(ProofDemo[DirectionSettings]):
    settings_type = DirectionSettings
    phases = (
        *("problem", "ruler", "ellipse", *WALK, "touch"),
        *("linear", "lagrange", "solve", "constraint", "multiplier", "result"),
    )

    @cached_property
    def problem(self) -> Problem:
        settings = self.settings
        theta = settings.theta or STARTS[settings.family]
        return _problem(settings.family, theta, settings.c, settings.seed)

    def angle(self, state: ProofState) -> float:
        """Where d is."""
        if state.by_hand is not None:
            return state.by_hand
        if self.reached(state, "lagrange"):
            return self.problem.budget.steepest_angle()
        return self.problem.best if self.reached(state, "touch") else WALK.get(state.phase, 0.0)

    def sides(self, state: ProofState) -> dict[str, Sides]:
        budget, c, known = self.problem.budget, self.settings.c, self.numbers(state)
        g, fisher, natural = budget.gradient, budget.fisher, budget.natural
        d, star, multiplier = known["d"], known["d_star"], known["multiplier"]
        return {
            "ruler": Sides(self.problem.circle_kl.min(), "≤", self.problem.circle_kl.max()),
            "ellipse": Sides(known["kl"], "≈", float(quadratic(fisher, d))),
            "linear": Sides(known["gain"], "≈", g @ d),
            "lagrange": Sides(g, "=", multiplier * fisher @ star),
            "solve": Sides(star, "=", natural / multiplier),
            "constraint": Sides(c, "=", g @ natural / (2 * multiplier**2)),
            "multiplier": Sides(multiplier, "=", np.sqrt(g @ natural / (2 * c))),
            "result": Sides(star, "=", np.sqrt(2 * c / (g @ natural)) * natural),
        }

    def numbers(self, state: ProofState) -> dict[str, Any]:
        """d* and λ come from the ellipse's geometry, so that the lines' agreement is a result."""
        budget = self.problem.budget
        d, star = budget.step(self.angle(state)), budget.step(budget.steepest_angle())
        return {
            "theta": budget.theta,
            "gradient": budget.gradient,
            "fisher": budget.fisher,
            "d": d,
            "kl": float(budget.family.kl(budget.theta, d)),
            "gain": float(budget.gain(d)),
            "best_gain": float(budget.gain(budget.step(self.problem.best))),
            "d_star": star,
            "multiplier": float(np.hypot(*budget.gradient) / np.hypot(*budget.fisher @ star)),
        }

    def edit(self, state: ProofState, edit: Edit) -> ProofState | Changes:
        budget = self.problem.budget
        if edit.name == "turn":
            return replace(state, by_hand=edit.values[0])
        d = np.array(edit.values) - budget.theta
        if edit.name == "point":
            return replace(state, by_hand=budget.angle_towards(d))
        room = budget.family.room(budget.theta, budget.ellipse).min()
        widest = self.settings.c * (0.9 * room) ** 2
        c = min(float(quadratic(budget.fisher, d)), widest, BUDGETS.high)
        return {"c": max(round(c, 4), BUDGETS.low)}


# Dragging d rebuilds nothing of this.
@lru_cache(maxsize=4)
def _problem(name: str, start: tuple[float, ...], c: float, seed: int) -> Problem:
    family = FAMILIES[name]
    theta = point(family, "theta", start)
    budget = Budget(likelihood_of(family, family.example, SAMPLES, seed), theta, c)
    if family.room(theta, budget.ellipse).min() < 1.02:
        raise LecternError(
            f"At {named(family, theta)}, the ellipse of c = {c:g} leaves θ's range. "
            "Use a smaller c."
        )
    if not budget.gradient.any():
        raise LecternError("θ is at the top of ℓ, where no direction gains. Start elsewhere.")
    circle, gains = budget.circle(), budget.gain(budget.ellipse)
    return Problem(budget, circle, family.kl(theta, circle), gains, budget.best_angle())

"""Expand log p_θ+d in d and average: the constant cancels, the linear term is 0, ½ dᵀId is left."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit
from ...core.derivation import Sides
from ...core.settings import Changes
from ..maths.geometry import quadratic
from ..settings import TaylorSettings
from .proof import ProofState
from .score_proof import AveragingProof


class TaylorDemo(AveragingProof[TaylorSettings]):
    settings_type = TaylorSettings
    phases = ("surprise", "kl", "expand", "constant", "linear", "fisher", "result")

    @cached_property
    def reach(self) -> float:
        """The greatest size of d: a round number, well inside θ's range."""
        family, theta = self.under.family, self.under.theta
        room = family.room(theta, np.outer(self.axis, [1, -1])).min()
        reach = min(0.6 * room, (2 * quadratic(family.fisher(theta), self.axis)) ** -0.5)
        return round(float(reach), 1 - math.floor(math.log10(reach)))

    @property
    def axis(self) -> Floats:
        return np.asarray(np.eye(len(self.under.theta))[self.along])

    @property
    def d(self) -> Floats:
        return self.axis * self.settings.size * self.reach

    @cached_property
    def terms(self) -> Floats:
        """Of log p_θ+d, at each x: the constant, the linear and the quadratic."""
        under, d = self.under, self.d
        return np.array([under.log_p, d @ under.score, d @ (d @ under.hessian) / 2])

    def sides(self, state: ProofState) -> dict[str, Sides]:
        under, d, known = self.under, self.d, self.numbers(state)
        before = under.mean(under.log_p)
        exact = before - under.mean(under.family.log_density(under.theta + d, under.x))
        expanded = before - under.mean(self.terms.sum(axis=0))
        linear, bend = -d @ under.mean(under.score), -d @ under.mean(under.hessian) @ d / 2
        return {
            "kl": Sides(known["kl"], "=", exact),
            "expand": Sides(exact, "≈", expanded),
            "constant": Sides(expanded, "=", linear + bend),
            "linear": Sides(linear + bend, "=", bend),
            "fisher": Sides(bend, "=", known["quadratic"]),
            "result": Sides(known["kl"], "≈", known["quadratic"]),
        }

    def numbers(self, state: ProofState) -> dict[str, Any]:
        known, kl = super().numbers(state), self.under.family.kl(self.under.theta, self.d)
        half = quadratic(known["fisher"], self.d)
        return {**known, "d": self.d, "kl": float(kl), "quadratic": float(half)}

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        if edit.name == "size":
            return {"size": round(min(max(edit.values[0] / self.reach, -1), 1), 2)}
        return super().edit(state, edit)

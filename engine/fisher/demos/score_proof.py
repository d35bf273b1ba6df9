"""Differentiate ∫ p dx = 1 once, and the score has mean 0. Twice, and Cov[score] = −E[∇² log p]."""

from functools import cached_property
from typing import Any, TypeVar

from ...core.demo import Edit
from ...core.derivation import Sides
from ...core.settings import Changes
from ..maths.expectation import Expectation
from ..maths.families import FAMILIES
from ..settings import ScoreProofSettings
from .proof import ProofDemo, ProofState, slid, within_limits

S = TypeVar("S", bound=ScoreProofSettings)


class AveragingProof(ProofDemo[S]):
    """Its lines are averages under p_θ, and θ slides."""

    @cached_property
    def under(self) -> Expectation:
        family = FAMILIES[self.settings.family]
        theta = within_limits(family, self.settings.theta or family.example)
        return Expectation(self.settings.family, theta)

    @property
    def along(self) -> int:
        return 0 if self.settings.along == "first" else len(self.under.theta) - 1

    def numbers(self, state: ProofState) -> dict[str, Any]:
        return {"theta": self.under.theta, "fisher": self.under.family.fisher(self.under.theta)}

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        return slid(self.under.family, self.under.theta, int(edit.values[0]), edit.values[1])


class ScoreProofDemo(AveragingProof[ScoreProofSettings]):
    settings_type = ScoreProofSettings
    phases = ("score", "slope", "swap", "zero", "spread", "quotient", "again", "result")

    def sides(self, state: ProofState) -> dict[str, Sides]:
        under = self.under
        p, s, mean = under.p, under.score, under.mean(under.score)
        slope, curvature = p * s, p * (under.hessian + s[:, None] * s)  # ∇p and ∇²p
        centred = s - mean[:, None]
        covariance, square = under.mean(centred[:, None] * centred), under.mean(s[:, None] * s)
        total_slope, hessian = under.total_slope(), under.mean(under.hessian)
        quotient = under.integral(curvature) - square
        return {
            "slope": Sides(mean, "=", under.integral(slope)),
            "swap": Sides(under.integral(slope), "=", total_slope),
            "zero": Sides(total_slope, "=", 0 * mean),
            "spread": Sides(covariance, "=", square),
            "quotient": Sides(hessian, "=", quotient),
            "again": Sides(quotient, "=", under.total_curvature() - covariance),
            "result": Sides(covariance, "=", -hessian),
        }

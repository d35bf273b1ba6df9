"""KL(P̂ ‖ P_θ) is the mean of −log P_θ less a constant, so the least KL is the most likelihood."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit
from ...core.derivation import Sides
from ...core.settings import Changes
from ...errors import LecternError
from ..maths.empirical import Sample
from ..maths.families import FAMILIES, Family
from ..settings import LossSettings
from .proof import ProofDemo, ProofState, slid, within_limits

EXAMPLES = {"poisson": ((1, 4, 7, 3, 4, 0, 1, 0), 6.0), "bernoulli": ((13, 7), 0.8)}  # counts, θ


class LossDemo(ProofDemo[LossSettings]):
    settings_type = LossSettings
    phases = ("data", "kl", "split", "samples", "optimum", "floor")

    @property
    def family(self) -> Family:
        return FAMILIES[self.settings.family]

    @cached_property
    def theta(self) -> Floats:
        return within_limits(self.family, self.settings.theta or EXAMPLES[self.settings.family][1:])

    @cached_property
    def counts(self) -> tuple[int, ...]:
        example = EXAMPLES[self.settings.family][0]
        counts = tuple(map(int, self.settings.counts or example))
        if len(counts) > len(example) or not any(counts):
            raise LecternError(f"counts must hold at most {len(example)} numbers, not all 0.")
        return counts + (0,) * (len(example) - len(counts))

    @property
    def sample(self) -> Sample:
        return _sample(self.family, self.counts)

    def sides(self, state: ProofState) -> dict[str, Sides]:
        sample, kl = self.sample, self.numbers(state)["kl"]
        seen, log_model = sample.empirical, self.family.log_density(self.theta, sample.values)
        terms = float(seen @ np.log(seen / np.exp(log_model)))
        split = -sample.entropy - float(seen @ log_model)
        loss = -float(self.family.log_density(self.theta, sample.x).mean())
        return {
            "kl": Sides(kl, "=", terms),
            "split": Sides(terms, "=", split),
            "samples": Sides(split, "=", loss - sample.entropy),
            # The two searches are good to six places.
            "optimum": Sides(round(sample.least_kl, 5), "=", round(sample.most_likely, 5)),
            "floor": Sides(loss, "≥", sample.entropy),
        }

    def numbers(self, state: ProofState) -> dict[str, Any]:
        kl, log_likelihood = self.sample.judged(float(self.theta[0]))
        return {
            "counts": self.counts,
            "theta": self.theta,
            "kl": kl,
            "log_likelihood": log_likelihood,
            "entropy": self.sample.entropy,
        }

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        if edit.name == "slide":
            return slid(self.family, self.theta, 0, edit.values[1])
        counts = list(self.counts)
        counts[min(int(edit.values[0]), len(counts) - 1)] = min(round(edit.values[1]), 99)
        return {"counts": counts} if any(counts) else {}


# Dragging θ rebuilds the demo at every frame, while the searches for the optimum stay the same.
@lru_cache(maxsize=4)
def _sample(family: Family, counts: tuple[int, ...]) -> Sample:
    x = np.repeat(np.arange(len(counts), dtype=float), counts)
    return Sample(family, np.array(family.example), x)

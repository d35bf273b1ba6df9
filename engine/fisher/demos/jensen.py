"""KL ≥ 0: −KL = E[log Q/P] ≤ log E[Q/P] = log Σ Q ≤ 0, the sums over P's support."""

from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.derivation import Sides
from ..maths import information as info
from ..settings import EntropySettings
from .proof import ProofState, TablesProof


class JensenDemo(TablesProof[EntropySettings]):
    settings_type = EntropySettings
    phases = ("points", "mean", "jensen", "cancel", "total", "closer", "merge", "result")
    pulls: ClassVar = {"closer": 0.5, "merge": 1.0}

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        return p, (1 - pull) * q + pull * p

    def ratios(self, state: ProofState) -> Floats:
        """Q/P, and 1 where P is 0."""
        with np.errstate(over="ignore"):
            return np.exp(-info.log_ratios(*self.tables(state)))

    def sides(self, state: ProofState) -> dict[str, Sides]:
        p, q = self.tables(state)
        kl, logs = info.kl(p, q) / self.nats, -info.log_ratios(p, q)
        mean_of_log = float(p @ logs) / self.nats
        mean = np.exp(logs - info.information(p)).sum()  # Σ P × Q/P, where Q/P might overflow
        log_of_mean, log_of_total = -info.information(np.array([mean, q[p > 0].sum()])) / self.nats
        return {
            "mean": Sides(-kl, "=", mean_of_log),
            "jensen": Sides(mean_of_log, "≤", log_of_mean),
            "cancel": Sides(log_of_mean, "=", log_of_total),
            "total": Sides(log_of_total, "≤", 0.0),
            "result": Sides(kl, "≥", 0.0),
        }

    def numbers(self, state: ProofState) -> dict[str, Any]:
        p, q = self.tables(state)
        return {"p": p, "q": q, "unit": self.settings.unit, "kl": info.kl(p, q) / self.nats}

"""Information, entropy and cross-entropy: H(P) + KL = H(P, Q), one term at a time."""

from functools import cached_property
from typing import Any

from ...core.demo import Edit, State
from ...core.settings import Changes
from ..maths import information as info
from ..settings import EntropySettings
from .tables import TablesDemo, edited


class EntropyDemo(TablesDemo[EntropySettings, State]):
    settings_type = EntropySettings
    phases = ("information", "entropy", "cross", "largest", "smallest", "kl", "sum", "reverse")

    @cached_property
    def amounts(self) -> dict[str, float]:
        p, q = self.given
        nats = {
            "entropy": info.entropy_terms(p).sum(),
            "cross_entropy": info.cross_entropy_terms(p, q).sum(),
            "kl": info.kl(p, q),
            "reverse_kl": info.kl(q, p),
        }
        return {name: float(amount) / self.nats for name, amount in nats.items()}

    def edit(self, state: State, edit: Edit) -> Changes:
        return edited(self.given, edit)

    def focus(self, phase: str) -> int | None:
        terms = info.kl_terms(*self.given)
        focus = {
            "information": self.given[0].argmin(),
            "largest": terms.argmax(),
            "smallest": terms.argmin(),
        }
        return int(focus[phase]) if phase in focus else None

    def report(self, state: State) -> dict[str, Any]:
        p, q = self.given
        terms = info.kl_terms(p, q) / self.nats
        return {"p": p, "q": q, "unit": self.settings.unit, **self.amounts, "kl_terms": terms}

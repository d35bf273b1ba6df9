"""What is said in the lessons on two tables of probabilities."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...core.demo import State
from ...core.scripted import ScriptedCaptions
from ...text.numbers import number
from ..demos.tables import TablesDemo
from ..maths import information as info

M = TypeVar("M", bound=TablesDemo[Any, Any])


class TablesCaptions(ScriptedCaptions[M, State]):
    def score(self, state: State) -> str:
        return f"KL {number(info.kl(*self.demo.given) / self.demo.nats)} {self.demo.settings.unit}"

    @property
    def notices(self) -> tuple[str, ...]:
        return rescalings(self.demo.settings.p, self.demo.settings.q)


def rescalings(p: Sequence[float], q: Sequence[float]) -> tuple[str, ...]:
    return tuple(
        f"{name} added up to {sum(values):g}, so it was scaled to add up to 1."
        for name, values in (("P", p), ("Q", q))
        if abs(sum(values) - 1) > 1e-9
    )

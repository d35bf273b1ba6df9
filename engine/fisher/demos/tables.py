"""What the lessons on two tables of probabilities, P and Q, have in common."""

from functools import cached_property
from typing import TypeVar

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.scripted import ScriptedDemo
from ...core.settings import Changes
from ..maths import information as info
from ..maths.information import NATS_IN
from ..settings import ChainSettings, EntropySettings

S = TypeVar("S", bound=EntropySettings | ChainSettings)


class TablesDemo(ScriptedDemo[S, None, State]):
    @classmethod
    def prepare(cls, settings: S) -> None:
        return None

    @cached_property
    def tables(self) -> tuple[Floats, Floats]:
        p, q = self.settings.p, self.settings.q
        length = max(len(p), len(q))
        return info.distribution("p", p, length), info.distribution("q", q, length)

    @property
    def nats(self) -> float:
        return NATS_IN[self.settings.unit]

    def edit(self, state: State, edit: Edit) -> Changes:
        which, outcome, height = edit.values
        table = self.tables[int(which)]
        return {"pq"[int(which)]: info.with_bar(table, min(int(outcome), len(table) - 1), height)}

"""What the lessons on two tables of probabilities, P and Q, have in common."""

from functools import cached_property
from typing import TypeVar

from ...arrays import Floats
from ...core.demo import Edit, T
from ...core.scripted import ScriptedDemo
from ...core.settings import Changes
from ..maths import information as info
from ..settings import TablesSettings

B = TypeVar("B", bound=TablesSettings)


class TablesDemo(ScriptedDemo[B, None, T]):
    @classmethod
    def prepare(cls, settings: B) -> None:
        return None

    @cached_property
    def given(self) -> tuple[Floats, Floats]:
        """P and Q, each adding up to 1."""
        p, q = self.settings.p, self.settings.q
        length = max(len(p), len(q))
        return info.distribution("p", p, length), info.distribution("q", q, length)

    @property
    def nats(self) -> float:
        return info.NATS_IN[self.settings.unit]


def edited(tables: tuple[Floats, Floats], edit: Edit) -> Changes:
    """The tables that a gesture or a button changes."""
    p, q = tables
    match edit.name, edit.values:
        case "match", _:
            return {"q": p.tolist()}
        case "swap", _:
            return {"p": q.tolist(), "q": p.tolist()}
        case "ratio", (outcome, ratio, *_):
            index = min(int(outcome), len(p) - 1)
            return {"q": info.with_bar(q, index, ratio * p[index])}
    which, index = map(int, edit.values[:2])
    if edit.name == "divide":
        moved = info.with_divider(tables[which], min(index, len(p) - 2), edit.values[2])
    else:
        moved = info.with_bar(tables[which], min(index, len(p) - 1), edit.values[2])
    return {"pq"[which]: moved}

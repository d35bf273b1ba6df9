"""The chain rule: KL between joint tables is KL of the marginals plus that of the conditionals."""

from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.settings import Changes
from ..maths import information as info
from ..settings import ChainSettings
from .tables import TablesDemo, edited

SHAPE = (2, 3)


def chain_numbers(joints: Floats, unit: str) -> dict[str, Any]:
    """The tables, their KL and its parts."""
    p, q = joints
    rows = np.array(list(map(info.kl, info.conditionals(p), info.conditionals(q))))
    amounts = {
        "joint": info.kl(p, q),
        "marginal": info.kl(p.sum(axis=1), q.sum(axis=1)),
        "rows": rows,
        "conditional": info.weighted(p.sum(axis=1), rows).sum(),
    }
    scaled = {name: each / info.NATS_IN[unit] for name, each in amounts.items()}
    return {"p": p, "q": q, "unit": unit, **scaled}


class ChainDemo(TablesDemo[ChainSettings, State]):
    settings_type = ChainSettings
    phases = ("joint", "marginal", "row 0", "row 1", "average", "sum")

    @property
    def joints(self) -> Floats:
        return np.reshape(self.given, (2, *SHAPE))

    @cached_property
    def amounts(self) -> dict[str, Any]:
        return chain_numbers(self.joints, self.settings.unit)

    def edit(self, state: State, edit: Edit) -> Changes:
        p, q = self.joints
        if edit.name == "match marginals":
            rows = np.where(q.any(axis=1, keepdims=True), info.conditionals(q), 1 / SHAPE[1])
            return {"q": (rows * p.sum(axis=1, keepdims=True)).ravel().tolist()}
        return edited(self.given, edit)

    def report(self, state: State) -> dict[str, Any]:
        return dict(self.amounts)

"""The base of the two lessons on the chain rule, whose tables are joint ones of X and Y."""

from typing import Any

import numpy as np

from ..arrays import Floats
from ..core.setting_types import Numbers
from ..core.settings import Effect, setting
from ..core.working import Working
from ..core.worksheet import Topic
from .caching import once_per_state
from .maths import information as info
from .settings import unit_setting
from .tables import KL_RULE, T, TablesLesson
from .worksheets.tables import chain_rule

ROWS, COLUMNS = 2, 3  # the values of X, and of Y


def _joint_setting(label: str, *default: float) -> tuple[float, ...]:
    help = "Six probabilities: the row X = 0, then the row X = 1."
    return setting(default, label, Numbers(0, 1e6, shortest=6, longest=6), help, Effect.SUBJECT)


class JointsLesson(TablesLesson[T]):
    p = _joint_setting("P(X, Y)", 0.4, 0.2, 0.1, 0.05, 0.1, 0.15)
    q = _joint_setting("Q(X, Y)", 0.08, 0.12, 0.2, 0.3, 0.2, 0.1)
    unit = unit_setting("bits")
    worksheet = Topic(chain_rule)

    @property
    def joints(self) -> Floats:
        """P and Q in one array, of 2 × rows × columns."""
        return np.reshape(self.given, (2, ROWS, COLUMNS))

    @once_per_state
    def numbers(self, state: T) -> dict[str, Any]:
        """The tables, their KL and its parts. A row that never happens has no KL."""
        p, q = self.joints
        rows = np.array(list(map(info.kl, info.conditionals(p), info.conditionals(q))))
        return {
            "p": p,
            "q": q,
            "unit": self.unit,
            "joint": info.kl(p, q) / self.nats,
            "marginal": info.kl(p.sum(axis=1), q.sum(axis=1)) / self.nats,
            "rows": np.where(p.any(axis=1), rows / self.nats, np.nan),
            "conditional": info.weighted(p.sum(axis=1), rows).sum() / self.nats,
        }

    @property
    def notices(self) -> tuple[str, ...]:
        p, q = self.joints.sum(axis=2) > 0
        undefined = tuple(
            f"Q(X = {x}) is 0, so Q(Y | X = {x}) is undefined. Its KL is counted as ∞."
            if p[x]
            else f"P(X = {x}) is 0, so P(Y | X = {x}) is undefined. That row has no weight."
            for x in np.flatnonzero(~(p & q))
        )
        return undefined + super().notices

    def working(self, before: T | None, state: T) -> Working:
        known, work = self.numbers(state), self.tables_working(*self.joints)
        work.reads("Each has a row for each x, and a column for each y.")
        work.finds("KL_joint", known["joint"], KL_RULE)
        work.finds("KL_marginal", known["marginal"], "Σ P(x) log(P(x) / Q(x))")
        rule = "for each x, Σ P(y | x) log(P(y | x) / Q(y | x)), taken as 0 where P(x) is"
        work.finds("KL_rows", np.where(np.isnan(known["rows"]), 0.0, known["rows"]), rule)
        return work.finds("KL_conditional", known["conditional"], "Σ P(x) KL_rows")

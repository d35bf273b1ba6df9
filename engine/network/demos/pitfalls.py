"""Two ways for training to go wrong, each shown as two runs side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...errors import LecternError
from ..settings.lessons import HighRateSettings
from ..settings.sandbox import LARGEST
from .sandbox import SandboxDemo
from .training import TrainingState

NOTICEABLE = 1e-5  # a change in J, as a share of it
SHARES = np.linspace(0, 1, 11) ** 2  # closest near the start, where a long step's valley lies


class SymmetryDemo(SandboxDemo):
    """Units that start alike get the same gradient, and so stay alike."""

    def start(self) -> TrainingState:
        if not self.settings.hidden:
            raise LecternError("Only hidden units can be alike. Add a hidden layer.")
        return super().start()

    def distinct(self, state: TrainingState) -> int:
        """How many different units the first hidden layer has."""
        first = self.network.matrices(state.theta)[0]
        return self.examples.keep("distinct", state, lambda: _distinct(first))


def _distinct(units: Floats) -> int:
    alike = np.isclose(units[:, None], units[None], rtol=1e-6, atol=1e-9).all(axis=2)
    return len(units) - int(np.tril(alike, -1).any(axis=1).sum())


@dataclass(frozen=True, eq=False)
class Valley:
    """J on the straight line from θ through the next epoch's θ."""

    cost: Callable[[float], float]  # at so many times the step
    shares: Floats  # from 0, here, to 1, where the step lands
    costs: Floats

    @property
    def rises(self) -> bool:
        return bool(self.costs[-1] > self.costs[0] * (1 + NOTICEABLE))

    @property
    def falls(self) -> bool:
        return bool(self.costs[-1] < self.costs[0] * (1 - NOTICEABLE))

    @property
    def leaps(self) -> bool:
        """Over lower ground, and up the other side."""
        return bool(self.costs.min() < self.costs[[0, -1]].min() * (1 - NOTICEABLE))


class HighRateDemo(SandboxDemo):
    settings_type = HighRateSettings
    settings: HighRateSettings
    prelude = ("question", "start")

    def start(self) -> TrainingState:
        return replace(super().start(), phase="question" if self.settings.ask else "start")

    @property
    def horizon(self) -> int:
        return super().horizon + self.settings.ask

    @property
    def pace(self) -> float:
        return 0.6 if self.route else 4

    def valley(self, state: TrainingState) -> Valley:
        settings = self.settings
        rule = settings.rate, settings.batch, settings.l2, settings.l1
        return self.examples.keep("valley", (state, rule), lambda: self._valley(state))

    @np.errstate(all="ignore")
    def _valley(self, state: TrainingState) -> Valley:
        theta, objective = state.theta, self.training.objective
        moves = self.training.m and state.phase != "overflow"
        step = self.training.updated(state)[0] - theta if moves else 0 * theta

        def cost(share: float) -> float:
            found = objective.score(theta + share * step if share else theta).cost
            return found if found < LARGEST else LARGEST

        return Valley(cost, SHARES, np.array([cost(share) for share in SHARES.tolist()]))

"""Change the parametrisation: four climbers, two methods, two sets of coordinates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import State, Stop
from ..data import Climb, point
from ..maths.ascent import Slope
from ..maths.families import FAMILIES, Unconstrained
from ..settings import STARTS, CoordinatesSettings
from .ascent import ClimbDemo

IN_LOGS = {name: Unconstrained(FAMILIES[name]) for name in STARTS}
PLACES = tuple(f"climber {i} parameter {j}" for i in range(4) for j in range(2))


@dataclass(frozen=True, kw_only=True, eq=False)
class CoordinatesState(State):
    """Each array has a column for the natural climber and one for the plain."""

    usual: Floats  # in θ
    logged: Floats  # in the other coordinates
    halved: bool = False


class CoordinatesDemo(ClimbDemo[CoordinatesSettings, CoordinatesState]):
    settings_type = CoordinatesSettings
    starts = STARTS
    curves = "iteration", "natural apart", "plain apart", *PLACES
    pace = 10

    @classmethod
    def prepare(cls, settings: CoordinatesSettings) -> Climb:
        climb, logs = super().prepare(settings), IN_LOGS[settings.family]
        point(logs, "start", tuple(logs.from_base(climb.start)))
        return climb

    @property
    def logs(self) -> Unconstrained:
        return IN_LOGS[self.settings.family]

    def start(self) -> CoordinatesState:
        both = np.transpose([self.data.start] * 2)
        return CoordinatesState(usual=both, logged=self.logs.from_base(both))

    def moved(self, state: CoordinatesState) -> CoordinatesState:
        likelihood, rate = self.data.likelihood, self.settings.rate
        after, halved = [], False
        for family, thetas in ((likelihood.family, state.usual), (self.logs, state.logged)):
            natural, plain = (Slope(family, theta, likelihood.x) for theta in thetas.T)
            moves = natural.move(rate * natural.natural), plain.move(rate * plain.gradient)
            after.append(thetas + np.transpose([move.d for move in moves]))
            halved |= any(move.halvings for move in moves)
        usual, logged = after
        return CoordinatesState(usual=usual, logged=logged, halved=halved)

    def arrival(self, state: CoordinatesState) -> Stop | None:
        promises = (self.slope(theta).promise for theta in self.climbers(state).T[::-1])
        return Stop.CONVERGED if all(each < self.settings.tolerance for each in promises) else None

    def climbers(self, state: CoordinatesState) -> Floats:
        """All four, in θ."""
        return np.hstack([state.usual, self.logs.to_base(state.logged)])

    def apart(self, state: CoordinatesState) -> list[float]:
        usual, logged = np.split(self.climbers(state).T, 2)
        pairs = zip(usual, logged, strict=True)
        kls = [float(self.data.likelihood.family.kl(one, other - one)) for one, other in pairs]
        return [kl if kl > 1e-20 else 0.0 for kl in kls]

    def measure(self, state: CoordinatesState) -> list[float]:
        return [state.iteration, *self.apart(state), *self.climbers(state).T.ravel()]

    @property
    def horizon(self) -> int:
        return min(120, self.settings.max_iterations)

    def report(self, state: CoordinatesState) -> dict[str, Any]:
        names = "natural", "plain", "natural_in_logs", "plain_in_logs"
        natural, plain = self.apart(state)
        return {
            **dict(zip(names, self.climbers(state).T, strict=True)),
            "natural_kl_apart": natural,
            "plain_kl_apart": plain,
            "iterations": state.iteration,
        }

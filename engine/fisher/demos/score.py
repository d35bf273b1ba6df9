"""What Fisher information is: the spread of the scores, and the mean curvature."""

from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.scripted import ScriptedDemo
from ..data import draw, point
from ..maths.families import FAMILIES, Family
from ..settings import ScoreSettings

SIZES = {
    "one": 1,
    "two": 2,
    "three": 3,
    "ten": 10,
    "thirty": 30,
    "spread": 30,
    "curvature": 30,
    **{str(n): n for n in (100, 300, 1000, 3000, 10_000, 30_000, 100_000)},
}


class Draws:
    """One long sample, of which each step uses the first n."""

    def __init__(self, family: Family, theta: Floats, x: Floats) -> None:
        self.family, self.theta, self.x = family, theta, x
        self.fisher = family.fisher(theta)
        self.scores = family.score(theta, x)
        self.sizes = np.union1d(np.geomspace(1, len(x), 120).round(), [*SIZES.values()]).astype(int)
        self.means = self._running(self.scores)
        # The mean is known to be 0, so the covariance is taken about 0.
        self.covariances = self._running(self.scores[:, None] * self.scores)
        self.curvatures = -self._running(family.hessian(theta, x))

    def at(self, n: int) -> tuple[Floats, Floats, Floats]:
        """The mean score, the scores' covariance, and the negative mean Hessian."""
        i = np.searchsorted(self.sizes, n)
        return self.means[..., i], self.covariances[..., i], self.curvatures[..., i]

    def _running(self, values: Floats) -> Floats:
        blocks = np.add.reduceat(values, np.append(0, self.sizes[:-1]), axis=-1)
        means = blocks.cumsum(axis=-1) / self.sizes
        rounding = 1e-13 * abs(values[..., :1])  # what terms that cancel leave behind
        return np.where(abs(means) < rounding, 0.0, means)


class ScoreDemo(ScriptedDemo[ScoreSettings, Draws, State]):
    settings_type = ScoreSettings
    phases = tuple(SIZES)
    pace = 1

    @classmethod
    def prepare(cls, settings: ScoreSettings) -> Draws:
        family = FAMILIES[settings.family]
        theta = point(family, "theta", settings.theta or family.example)
        return Draws(family, theta, draw(family, theta, max(SIZES.values()), settings.seed))

    def report(self, state: State) -> dict[str, Any]:
        n = SIZES[state.phase]
        names = "mean_score", "score_covariance", "negative_mean_hessian"
        estimates = dict(zip(names, self.data.at(n), strict=True))
        return {"theta": self.data.theta, "samples": n, **estimates, "fisher": self.data.fisher}

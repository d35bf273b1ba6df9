"""Each sample's log-likelihood, the scores, and two estimates of I(θ)."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ...text.numbers import number
from ..demos.score import SIZES, ScoreDemo
from ..maths.families import Family

MOST_CURVES = 30


@dataclass(frozen=True, eq=False)
class ScorePicture:
    symbol: str
    theta: float
    n: int
    extent: Extent
    fan: tuple[Floats, ...]  # each sample's log-likelihood against the parameter, 0 at θ
    tangent: Floats | None  # to the newest curve
    names: tuple[str, ...]  # of the curves, while they are few
    newest: float  # its score
    parabola: Floats | None  # with the sample's mean slope and mean curvature
    limit: Floats | None  # −½ I d²
    histogram: Floats  # of the scores: centres and shares
    mean: float
    spread: float | None
    reach: float  # the histogram's axis runs this far each way
    fisher: float
    covariance: Floats | None  # against n
    curvature: Floats | None


class ScorePictures(Pictures[ScoreDemo, State]):
    def picture(self, state: State, history: History) -> ScorePicture:
        draws, n = self.demo.data, SIZES[state.phase]
        family, theta = draws.family, draws.theta
        i = 0 if self.demo.settings.along == "first" else len(theta) - 1
        axis, fisher = np.eye(len(theta))[i], float(draws.fisher[i, i])
        back, forth = family.room(theta, np.outer(axis, [-1, 1]))
        scale = max(fisher, 1e-12) ** -0.5
        ends = theta[i] - min(0.8 * scale, 0.9 * back), theta[i] + min(0.8 * scale, 0.9 * forth)
        extent = Extent(*ends, -1.0, 0.8).zoomed(self.demo.settings.zoom)
        d = np.linspace(extent.left, extent.right, 25) - theta[i]
        x, across = draws.x[: min(n, MOST_CURVES)], theta[i] + d
        moved = (theta[:, None] + np.outer(axis, d))[..., None]
        fan = family.log_density(moved, x) - family.log_density(theta, x)
        mean, covariance, curvature = draws.at(n)
        scores, reach = draws.scores[i, :n], 4 / scale
        counts, edges = np.histogram(scores, 41, (-reach, reach))
        spread, bent = self.demo.reached(state, "spread"), self.demo.reached(state, "curvature")
        known = draws.sizes <= n

        def curve(heights: Floats, shown: bool) -> Floats | None:
            return np.stack([across, np.clip(heights, -9, 9)]) if shown else None

        def trail(running: Floats, shown: bool) -> Floats | None:
            return np.stack([draws.sizes, running[i, i]])[:, known] if shown else None

        return ScorePicture(
            symbol=family.symbols[i],
            theta=float(theta[i]),
            n=n,
            extent=extent,
            fan=tuple(np.column_stack([across, each]) for each in fan.T),
            tangent=curve(scores[-1] * d, n <= 3),
            names=tuple(f"x = {written(family, each)}" for each in x[:3]),
            newest=float(scores[-1]),
            parabola=curve(mean[i] * d - curvature[i, i] * d**2 / 2, bent),
            limit=curve(-fisher * d**2 / 2, bent),
            histogram=np.stack([(edges[1:] + edges[:-1]) / 2, counts / max(counts.max(), 3)]),
            mean=float(mean[i]),
            spread=float(covariance[i, i] ** 0.5) if spread else None,
            reach=reach,
            fisher=fisher,
            covariance=trail(draws.covariances, spread),
            curvature=trail(draws.curvatures, bent),
        )


def written(family: Family, x: float) -> str:
    return number(x, 0 if family.discrete else 3)

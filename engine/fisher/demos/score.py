"""What Fisher information is: the spread of the scores, and the mean curvature."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.history import History
from ...core.setting_types import Choice
from ...core.settings import Effect, Settings, setting
from ...plots.extent import Extent
from ...text.formulas import lit, matrix, text
from ...text.numbers import count, number
from .. import choices, colours
from ..colours import tint
from ..families import FAMILIES, Family
from ..script import Script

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
MOST_CURVES = 30
CURVATURE = colours.VERMILION


@dataclass(frozen=True)
class ScoreSettings(Settings):
    family: str = choices.family_setting()
    theta: tuple[float, ...] = choices.point_setting(
        "θ", "What the samples are drawn from.", Effect.RESTART
    )
    along: str = setting(
        "last",
        "Parameter drawn",
        Choice({"first": "The first", "last": "The last"}),
        "The pictures vary this one. The formulas show them all.",
        Effect.VIEW,
        when=lambda settings: settings.family in choices.PLANAR,
    )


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


class ScoreDemo(Script[ScoreSettings, Draws]):
    settings_type = ScoreSettings
    phases: ClassVar = {
        phase: {"spread": "their spread", "curvature": "the curvature"}.get(
            phase, count(n, "sample")
        )
        for phase, n in SIZES.items()
    }
    moral = "The scores' covariance and the mean curvature both tend to I(θ)."

    @classmethod
    def prepare(cls, settings: ScoreSettings) -> Draws:
        family = FAMILIES[settings.family]
        theta = choices.point(family, "theta", settings.theta or family.example)
        return Draws(family, theta, choices.draw(family, theta, max(SIZES.values()), settings.seed))

    @property
    def pace(self) -> float:
        return 1

    def remark(self, state: State) -> tuple[str, str, str]:
        draws, n = self.data, SIZES[state.phase]
        mean, covariance, curvature = map(_entries, draws.at(n))
        fisher = f"{tint(colours.FISHER, 'I(θ)')} = {_entries(draws.fisher)}"
        spread, bend = tint(colours.P, "Cov[s]"), tint(CURVATURE, rf"−{text('mean')} \, ∇^2 ln p")
        average = rf"\frac{{1}}{{{n}}} ∑"
        if n <= 3:
            x = self._written(draws.x[n - 1])
            symbols = ", ".join(text(symbol) for symbol in draws.family.symbols)
            return (
                "The score",
                f"Draw x = {x}. Its score is the slope of its log-likelihood: its pull on θ.",
                rf"s = ∇_{{{symbols}}} \, ln p_θ({x}) = {lit(_entries(draws.scores[:, n - 1]))}",
            )
        if state.phase == "spread":
            return (
                "Their spread",
                "Steep slopes mean that a sample says much about θ. That is Fisher information.",
                rf"{spread} = {average} s s^T = {lit(covariance)} \quad {fisher}",
            )
        if state.phase == "curvature":
            return (
                "The curvature",
                "Now ignore the slopes, and ask how sharply the curves bend on average.",
                rf"{bend} = −{average} ∇^2 ln p_θ(x) = {lit(curvature)} \quad {fisher}",
            )
        if not self.reached(state, "spread"):
            return (
                "Scores average to 0",
                "Samples pull θ both ways. At the true θ the pulls cancel, more so as n grows.",
                rf"\bar{{s}} = {average} ∇ ln p_θ(x) = {lit(mean)} \quad E[s] = 0",
            )
        return (
            count(n, "sample"),
            "The mean score tends to 0, while spread and curvature close in on the same I(θ).",
            rf"\bar{{s}} = {mean} \quad {spread} = {lit(covariance)} \quad "
            rf"{bend} = {lit(curvature)} \quad {fisher}",
        )

    def _written(self, x: float) -> str:
        return number(x, 0 if self.data.family.discrete else 3)

    def score(self, state: State) -> str:
        return count(SIZES[state.phase], "sample")

    def picture(self, state: State, history: History) -> ScorePicture:
        draws, n = self.data, SIZES[state.phase]
        family, theta = draws.family, draws.theta
        i = 0 if self.settings.along == "first" else len(theta) - 1
        axis, fisher = np.eye(len(theta))[i], float(draws.fisher[i, i])
        back, forth = family.room(theta, np.outer(axis, [-1, 1]))
        scale = max(fisher, 1e-12) ** -0.5
        d = np.linspace(-min(0.8 * scale, 0.9 * back), min(0.8 * scale, 0.9 * forth), 25)
        x, across = draws.x[: min(n, MOST_CURVES)], theta[i] + d
        moved = (theta[:, None] + np.outer(axis, d))[..., None]
        fan = family.log_density(moved, x) - family.log_density(theta, x)
        mean, covariance, curvature = draws.at(n)
        scores, reach = draws.scores[i, :n], 4 / scale
        counts, edges = np.histogram(scores, 41, (-reach, reach))
        spread, bent = self.reached(state, "spread"), self.reached(state, "curvature")
        known = draws.sizes <= n

        def curve(heights: Floats, shown: bool) -> Floats | None:
            return np.stack([across, np.clip(heights, -9, 9)]) if shown else None

        def trail(running: Floats, shown: bool) -> Floats | None:
            return np.stack([draws.sizes, running[i, i]])[:, known] if shown else None

        return ScorePicture(
            symbol=family.symbols[i],
            theta=float(theta[i]),
            n=n,
            extent=Extent(across[0], across[-1], -1.0, 0.8),
            fan=tuple(np.column_stack([across, each]) for each in fan.T),
            tangent=curve(scores[-1] * d, n <= 3),
            names=tuple(f"x = {self._written(each)}" for each in x[:3]),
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

    def report(self, state: State) -> dict[str, Any]:
        n = SIZES[state.phase]
        names = "mean_score", "score_covariance", "negative_mean_hessian"
        estimates = dict(zip(names, self.data.at(n), strict=True))
        return {"theta": self.data.theta, "samples": n, **estimates, "fisher": self.data.fisher}


def _entries(values: Floats) -> str:
    return number(values.item()) if values.size == 1 else matrix(values)

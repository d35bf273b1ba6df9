"""KL and the log-likelihood over the same θ, with the sample and the model."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from .. import colours
from ..demos.likelihood import LikelihoodDemo, LikelihoodState
from .densities import Densities, DensityAxes
from .totals import Part, Totals, ceiling


@dataclass(frozen=True, eq=False)
class Profile:
    extent: Extent
    curve: Floats
    here: float
    best: tuple[float, float]


@dataclass(frozen=True, eq=False)
class LikelihoodPicture:
    drawn: Floats  # the sample, in order
    symbols: tuple[str, ...]  # the curves run along the first
    theta: float
    kl: Profile
    likelihood: Profile
    shown: int  # how many of the two profiles have been introduced
    arrived: bool
    densities: Densities
    totals: Totals


class LikelihoodPictures(Pictures[LikelihoodDemo, LikelihoodState]):
    @cached_property
    def _profiles(self) -> tuple[Profile, Profile]:
        sample, m = self.demo.data, len(self.demo.data.x)
        low, high = sample.view
        grid = np.linspace(low, high, 203)[1:-1]
        grid = grid[sample.axis.contains(grid[None])]
        least, most = sample.judged(sample.least_kl)[0], sample.judged(sample.most_likely)[1]
        depth = max(1.35 * (sample.judged(sample.first_guess)[0] - least), 1.0)
        # Both axes span the same amount of information, so that one curve mirrors the other.
        below, above = least + 0.12 * depth, depth
        return (
            Profile(
                Extent(low, high, least - below, least + above),
                np.stack([grid, sample.kl(grid)]),
                least,
                (sample.least_kl, least),
            ),
            Profile(
                Extent(low, high, most - m * above, most + m * below),
                np.stack([grid, sample.log_likelihood(grid)]),
                most,
                (sample.most_likely, most),
            ),
        )

    def picture(self, state: LikelihoodState, history: History) -> LikelihoodPicture:
        sample = self.demo.data
        kl, likelihood = sample.judged(state.theta)
        shown = {"sample": 0, "kl": 1}.get(state.phase, 2)
        model = [("model", colours.Q, sample.member(state.theta))] if shown else []
        cost = -likelihood / len(sample.x)
        rows = (
            (Part("H(data)", colours.P, sample.entropy), Part("KL", colours.KL, kl, shown > 0)),
            (Part("−ℓ / m", colours.Q, cost, shown > 1),),
        )
        least = 1.05 * (sample.entropy + max(sample.judged(sample.first_guess)[0], 0.5))
        axes = DensityAxes(
            sample.family, [sample.truth, sample.member(sample.first_guess)], sample.x
        )
        return LikelihoodPicture(
            sample.x,
            sample.family.symbols,
            state.theta,
            replace(self._profiles[0], here=kl),
            replace(self._profiles[1], here=likelihood),
            shown,
            state.phase == "best",
            axes.showing(*model),
            Totals(rows, ceiling(cost, least=least), "nats"),
        )

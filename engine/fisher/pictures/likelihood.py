"""KL and the log-likelihood over the same θ, with the sample and the model."""

from dataclasses import dataclass, replace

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
    def __init__(self, demo: LikelihoodDemo) -> None:
        super().__init__(demo)
        sample, m = demo.data, len(demo.data.x)
        first = sample.member(sample.first_guess)
        self._axes = DensityAxes(sample.family, [sample.truth, first], sample.x)
        zoom = demo.settings.zoom
        grid = np.linspace(*Extent(*sample.view, 0, 1).zoomed(zoom)[:2], 203)
        grid = grid[sample.axis.contains(grid[None])]
        least, most = sample.judged(sample.least_kl)[0], sample.judged(sample.most_likely)[1]
        # Both axes span the same amount of information, so that one curve mirrors the other.
        above = max(1.35 * (sample.judged(sample.first_guess)[0] - least), 1.0)
        below = least + 0.12 * above
        kl, likelihood = (np.stack([grid, f(grid)]) for f in (sample.kl, sample.log_likelihood))
        if zoom[2] > 1:  # The curve may lie wholly above the usual axis.
            above += kl[1].min() - least
        extent = Extent(*sample.view, least - below, least + above)
        self._kl = Profile(extent.zoomed(zoom, [kl]), kl, least)
        extent = Extent(*sample.view, most - m * above, most + m * below)
        self._likelihood = Profile(extent.zoomed(zoom, [likelihood]), likelihood, most)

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
        return LikelihoodPicture(
            sample.x,
            sample.family.symbols,
            state.theta,
            replace(self._kl, here=kl),
            replace(self._likelihood, here=likelihood),
            shown,
            state.phase == "best",
            self._axes.showing(model, self.demo.settings),
            Totals(rows, ceiling(cost, least=least), "nats"),
        )

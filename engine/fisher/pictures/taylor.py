"""Each outcome's surprise against d, which loses a term at a time, and their mean."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.proof import ProofState
from ..demos.taylor import TaylorDemo
from .handles import Slider, sliders_of

PLOT = "terms"
QUANTILES = 0.045, 0.3, 0.55, 0.8, 0.96  # of the outcomes drawn; uneven, so that no two coincide
POINTS = 61


@dataclass(frozen=True, eq=False)
class TaylorPicture:
    so_far: tuple[str, ...]
    extent: Extent
    symbol: str
    sizes: Floats
    outcomes: Floats
    weights: Floats  # their probabilities, over the greatest
    fan: Floats  # outcomes × sizes
    mean: Floats  # over every x, drawn or not
    exact: Floats  # the mean, with nothing left out
    level: float  # of both, at d = 0
    here: tuple[float, float, float]  # the size of d, and the mean and the exact mean there
    sliders: tuple[Slider, ...]


class TaylorPictures(Pictures[TaylorDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> TaylorPicture:
        demo, under = self.demo, self.demo.under
        family, theta, known = under.family, under.theta, demo.numbers(state)
        x = np.unique(under.x[np.searchsorted(np.cumsum(under.p * under.dx), QUANTILES)].round(2))
        level = 0.0 if demo.reached(state, "constant") else -float(under.mean(under.log_p))
        bend = known["fisher"][demo.along, demo.along] / 2

        reach = demo.reach
        if demo.reached(state, "fisher"):
            whole = Extent(-reach, reach, -0.1 * bend * reach**2, 1.5 * bend * reach**2)
        else:  # one view for two steps or three, so that the mean is seen to stay
            terms = self._terms(x, np.array([-reach, 0, reach]))
            kept = terms[int(demo.reached(state, "constant")) :].sum(axis=0)
            bottom, top = min(kept.min(), level - 0.5), max(kept[:, 1:].max(), level + 0.7)
            whole = Extent(-reach, reach, max(bottom, -0.7 * top), top)
        extent = whole.zoomed(demo.settings.zoom_of(PLOT))
        sizes = np.linspace(extent.left, extent.right, POINTS)

        d = np.outer(demo.axis, sizes)
        exact, size = level + family.kl(theta, d), float(demo.d[demo.along])
        if demo.reached(state, "expand"):
            gone = demo.reached(state, "constant") + demo.reached(state, "linear")
            fan, mean = self._terms(x, sizes)[gone:].sum(axis=0), level + bend * sizes**2
            rise = known["quadratic"]
        else:
            fan = -family.log_density((theta[:, None] + d)[:, None], x[:, None])
            mean, rise = exact, known["kl"]
        weights = np.exp(family.log_density(theta, x))
        return TaylorPicture(
            demo.so_far(state),
            extent,
            family.symbols[demo.along],
            sizes,
            x,
            weights / weights.max(),
            fan,
            mean,
            exact,
            level,
            (size, level + rise, level + known["kl"]),
            sliders_of(family, theta),
        )

    def _terms(self, x: Floats, sizes: Floats) -> Floats:
        """Of −log p_θ+d: the constant, linear and quadratic terms × outcomes × sizes."""
        family, theta, i = self.demo.under.family, self.demo.under.theta, self.demo.along
        bend = family.hessian(theta, x)[i, i] / 2
        factors = family.log_density(theta, x), family.score(theta, x)[i], bend
        return -np.array([np.outer(each, sizes**power) for power, each in enumerate(factors)])

"""KL and the mean loss over θ, a constant apart, and the counts that the model is to match."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.loss import LossDemo
from ..demos.proof import ProofState
from .totals import ceiling

PLOT = "loss"


@dataclass(frozen=True, eq=False)
class LossPicture:
    so_far: tuple[str, ...]
    extent: Extent
    symbol: str
    curves: Floats  # rows of θ, KL and the mean loss
    here: Floats  # the same three, at the model's θ
    best: Floats  # and at the optimum
    entropy: float
    counts: Floats  # rows of those seen and those that the model expects
    most: float


class LossPictures(Pictures[LossDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> LossPicture:
        demo = self.demo
        sample, (parameter,) = demo.sample, demo.family.parameters

        def judged(theta: Floats) -> Floats:
            theta = theta.clip(1e-9, parameter.high - 1e-9)
            loss = -sample.log_likelihood(theta) / len(sample.x)
            return np.array([theta, sample.kl(theta), loss])

        here, best = judged(np.array([demo.theta[0], sample.least_kl])).T
        top = ceiling(1.05 * here[2], least=2 * np.ceil(best[2] + 0.1))
        whole = Extent(*parameter.view, 0, top)
        zoom = demo.settings.zoom_of(PLOT)
        curves = judged(np.linspace(*whole.zoomed(zoom)[:2], 200))
        outcomes = np.arange(len(demo.counts), dtype=float)
        expected = len(sample.x) * np.exp(demo.family.log_density(demo.theta, outcomes))
        counts = np.array([demo.counts, expected])
        return LossPicture(
            demo.so_far(state),
            whole.zoomed(zoom),
            parameter.symbol,
            curves,
            here,
            best,
            sample.entropy,
            counts,
            ceiling(counts.max(), least=10),
        )

"""Each outcome as a point on the logarithm, and their centre of mass on the chord."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.jensen import JensenDemo
from ..demos.proof import ProofState
from ..settings import OUTCOMES
from .handles import Strips
from .totals import ceiling

PLOT = "chord"
FAR = 1e3  # for what is infinitely far down, or too far right to draw


@dataclass(frozen=True, eq=False)
class JensenPicture:
    so_far: tuple[str, ...]
    extent: Extent
    unit: str
    log: Floats
    outcomes: tuple[int, ...]  # those that happen, from left to right
    points: Floats  # theirs, 2 × n
    means: Floats  # E[Q/P], E[log Q/P] and log E[Q/P]
    kl: float
    strips: Strips


class JensenPictures(Pictures[JensenDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> JensenPicture:
        demo = self.demo
        (p, q), sides = demo.tables(state), demo.sides(state)
        outcomes = np.flatnonzero(p > 0)
        ratios = demo.ratios(state)[outcomes].clip(max=FAR)
        with np.errstate(divide="ignore"):
            points = np.array([ratios, np.log(ratios) / demo.nats]).clip(min=-FAR)
        # By the tables as they are set, so that the axes hold still while the points merge
        spread = demo.ratios(ProofState()).clip(1e-3, 40)
        right = ceiling(1.05 * spread.max(), least=3)
        depth = ceiling(*-1.1 * np.log(spread[spread > 1e-3]), least=2)
        whole = Extent(0, right, -depth / demo.nats, (np.log(right) + 0.25) / demo.nats)
        extent = whole.zoomed(demo.settings.zoom_of(PLOT))
        x = np.geomspace(max(extent.left, np.exp(-depth)), max(extent.right, np.exp(-depth)), 120)
        means = np.array([q[p > 0].sum(), sides["jensen"].left, sides["jensen"].right])
        order = ratios.argsort(kind="stable")
        return JensenPicture(
            demo.so_far(state),
            extent,
            demo.settings.unit,
            np.array([x, np.log(x) / demo.nats]),
            tuple(outcomes[order].tolist()),
            points[:, order],
            means.clip(min=-FAR),
            float(sides["result"].left),
            Strips(tuple(OUTCOMES[: len(p)]), (p, q)),
        )

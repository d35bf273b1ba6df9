"""Each average as a signed area under p(x) times what is averaged."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ...plots.extent import Extent
from ..demos.proof import ProofState
from ..demos.score_proof import ScoreProofDemo
from .handles import Slider, sliders_of
from .totals import ceiling


class Integrands(NamedTuple):
    """At each x, along one parameter."""

    p: Floats
    nudged: Floats  # p, after a small step in θ
    score: Floats
    slope: Floats  # ∇p = p s
    square: Floats  # p s²
    curvature: Floats  # −p ∇² log p


@dataclass(frozen=True, eq=False)
class ScoreProofPicture:
    so_far: tuple[str, ...]
    symbol: str
    nudge: float
    discrete: bool
    x: Floats
    integrands: Integrands
    extents: tuple[Extent, ...]  # for p, the score, the slope, and the square with the curvature
    slope_areas: tuple[float, float]  # above 0, and below
    bend_areas: tuple[float, float]  # likewise of ∇²p, the square less the curvature
    fisher: float
    sliders: tuple[Slider, ...]


class ScoreProofPictures(Pictures[ScoreProofDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> ScoreProofPicture:
        demo = self.demo
        family, theta, i = demo.under.family, demo.under.theta, demo.along
        fisher, axis = float(family.fisher(theta)[i, i]), np.eye(len(theta))[i]
        nudge = float(f"{min(0.3 / fisher**0.5, family.room(theta, axis[:, None])[0] / 2):.1g}")

        def at(x: Floats) -> Integrands:
            p = np.exp(family.log_density(theta, x))
            nudged = np.exp(family.log_density(theta + nudge * axis, x))
            s = family.score(theta, x)[i]
            return Integrands(p, nudged, s, p * s, p * s**2, -p * family.hessian(theta, x)[i, i])

        low, high = family.bulk(theta)
        left = -ceiling(-1.2 * low, least=4) if low < 0 or len(theta) > 1 else 0.0
        right = ceiling(1.2 * high, least=6 if family.discrete else 4)
        right = 1.0 if len(demo.under.x) == 2 else right
        if family.discrete:  # as steps, so that each outcome's area is its value
            outcomes = np.arange(right + 1)
            x, drawn = (outcomes[:, None] + [-0.5, 0.5]).ravel(), at(outcomes.repeat(2))
            fine, dx = at(demo.under.x), 1.0
        else:
            x = np.union1d(np.linspace(left, right, 120), np.linspace(low, high, 200))
            edges = np.linspace(demo.under.x[0], demo.under.x[-1], 4001)
            drawn, fine, dx = at(x), at((edges[1:] + edges[:-1]) / 2), edges[1] - edges[0]

        def around(*curves: Floats) -> Extent:
            lowest, highest = float(np.min(curves)), float(np.max(curves))
            return Extent(x[0], x[-1], 1.5 * min(lowest, 0), 1.45 * highest)

        def areas(values: Floats, at_nodes: Floats) -> tuple[float, float]:
            """A part has corners, so it needs the fine grid. The whole is smooth."""
            below = float(values.clip(max=0).sum() * dx)
            return float(demo.under.integral(at_nodes)) - below, below

        nodes = at(demo.under.x)
        return ScoreProofPicture(
            demo.so_far(state),
            family.symbols[i],
            nudge,
            family.discrete,
            x,
            drawn,
            (around(*drawn[:2]), around(drawn.score), around(drawn.slope), around(*drawn[4:])),
            areas(fine.slope, nodes.slope),
            areas(fine.square - fine.curvature, nodes.square - nodes.curvature),
            fisher,
            sliders_of(family, theta),
        )

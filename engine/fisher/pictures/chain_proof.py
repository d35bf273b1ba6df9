"""KL as an area: a column for each cell, as wide as P and as high as log P/Q."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...core.history import History
from ...core.showing import Pictures
from ..demos.chain import SHAPE
from ..demos.chain_proof import ChainProofDemo
from ..demos.proof import ProofState
from .handles import Strips

NAMES = tuple(f"({x},{y})" for x, y in np.ndindex(SHAPE))


@dataclass(frozen=True, eq=False)
class AreasPicture:
    so_far: tuple[str, ...]
    unit: str
    borders: Floats  # of the six columns
    heights: Floats  # 3 × 6: of the whole, the marginal part and the conditional part
    spans: Floats  # 3 × 2: the bottom and the top of each one's axis
    marginals: Floats  # P(X) and Q(X)
    areas: tuple[float, float, float]
    rows: Floats  # each x's conditional KL
    strips: Strips


class ChainProofPictures(Pictures[ChainProofDemo, ProofState]):
    def picture(self, state: ProofState, history: History) -> AreasPicture:
        demo = self.demo
        (p, q), known = demo.joints(state), demo.numbers(state)
        heights = demo.log_ratios(state).reshape(3, -1)
        finite = np.where(np.isfinite(heights), heights, 0.0)
        spans = np.ceil(2 * np.array([-finite, finite]).max(axis=2).clip(min=0.5)).T * [-0.5, 0.5]
        return AreasPicture(
            demo.so_far(state),
            demo.settings.unit,
            np.r_[0, np.cumsum(p)],
            heights,
            spans,
            np.array([p.sum(axis=1), q.sum(axis=1)]),
            (known["joint"], known["marginal"], known["conditional"]),
            known["rows"],
            Strips(NAMES, demo.tables(state)),
        )

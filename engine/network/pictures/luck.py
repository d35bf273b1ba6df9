"""A hundred networks' decisions, as one mosaic."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Bytes, Floats
from ...core.history import History
from ...core.settings import Changes
from ...core.showing import Pictures
from ..demos.luck import STARTS, LuckDemo, LuckState
from ..maths.propagation import Propagation
from .shading import signed
from .view import View

ACROSS, SIDE = math.isqrt(STARTS), 32  # tiles in a row, and pixels in a tile's side


@dataclass(frozen=True, eq=False)
class LuckPicture:
    maps: Bytes  # one image of ten rows of ten, faint where a start has not succeeded
    accuracies: Floats
    seeds: list[int]
    alone: Changes


class LuckPictures(Pictures[LuckDemo, LuckState]):
    def __init__(self, demo: LuckDemo) -> None:
        super().__init__(demo)
        self._passed = Propagation(demo.network, SIDE * SIDE, np.float32, (STARTS,))

    @np.errstate(all="ignore")
    def picture(self, state: LuckState, history: History) -> LuckPicture:
        demo = self.demo
        x = View.of(demo.data, demo.settings.zoom).grid(SIDE, np.float32)
        z = self._passed.forward(state.thetas, x).z[3].reshape(STARTS, SIDE, SIDE)
        # A tile is too small for shades of h: it shows the decision, with a soft edge.
        sides = np.tanh(12 * z / (np.abs(z).mean(axis=(1, 2), keepdims=True).clip(max=3) + 1e-9))
        maps = sides * np.where(state.accuracies == 1, 1, 0.4).astype(z.dtype)[:, None, None]
        tiled = maps.reshape(ACROSS, ACROSS, SIDE, SIDE).swapaxes(1, 2).reshape(ACROSS * SIDE, -1)
        return LuckPicture(signed(tiled, 0.95), state.accuracies, demo.seeds, demo.settings.alone())

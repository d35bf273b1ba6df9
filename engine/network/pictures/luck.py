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

ACROSS, SIDE = math.isqrt(STARTS), 28  # tiles in a row, and pixels in a tile's side


@dataclass(frozen=True, eq=False)
class LuckPicture:
    maps: Bytes  # one image of ten rows of ten, faint where a start has not succeeded
    accuracies: Floats
    seeds: list[int]
    alone: Changes


class LuckPictures(Pictures[LuckDemo, LuckState]):
    def __init__(self, demo: LuckDemo) -> None:
        super().__init__(demo)
        self._passed = Propagation(demo.network, SIDE * SIDE, np.float32, (ACROSS,))

    @np.errstate(all="ignore")
    def picture(self, state: LuckState, history: History) -> LuckPicture:
        demo = self.demo
        x = View.of(demo.data, demo.settings.zoom).grid(SIDE, np.float32)
        z = np.empty((ACROSS, ACROSS, SIDE * SIDE), np.float32)
        for row, thetas in enumerate(state.thetas.reshape(ACROSS, ACROSS, -1)):
            z[row] = self._passed.forward(thetas, x).z[3][:, 0]  # a row's pass stays in the cache
        # A tile is too small for shades of h: it shows the decision, with a soft edge.
        z *= 12 / (np.abs(z).mean(axis=2, keepdims=True).clip(max=3) + 1e-9)
        maps = np.tanh(z, out=z)
        maps[state.accuracies.reshape(ACROSS, ACROSS) < 1] *= 0.4
        tiled = maps.reshape(ACROSS, ACROSS, SIDE, SIDE).swapaxes(1, 2).reshape(ACROSS * SIDE, -1)
        return LuckPicture(signed(tiled, 0.95), state.accuracies, demo.seeds, demo.settings.alone())

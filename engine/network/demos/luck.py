"""A hundred starts, trained at once as one stack of networks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, State, Stop
from ..data.examples import Examples
from ..maths.network import Network
from ..maths.objective import predictions
from ..maths.optimisers import UPDATES, Memory
from ..maths.propagation import Propagation
from ..settings.lessons import LUCK_POINTS, LuckSettings
from ..settings.sandbox import LARGEST, NetworkSettings

STARTS = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class LuckState(State):
    thetas: Floats  # starts × parameters
    accuracies: Floats
    memory: Memory = ()
    overflowed: int = 0

    @property
    def successes(self) -> int:
        return int((self.accuracies == 1).sum())


class LuckDemo(Demo[LuckSettings, Examples, LuckState]):
    settings_type = LuckSettings
    curves = ("epoch", "successes")
    pace = 50
    _last: Floats | None = None  # the weights of the last forward pass

    def __init__(self, settings: LuckSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.network = Network.of((2, settings.units, 1), settings.activation)
        self.seeds = [(settings.seed + start) % 1_000_000 for start in range(STARTS)]

    @classmethod
    def prepare(cls, settings: LuckSettings) -> Examples:
        return Examples.load(NetworkSettings().changed(settings.alone()))

    def start(self) -> LuckState:
        thetas = np.array([self.network.random_start(seed) for seed in self.seeds])
        return LuckState(thetas=thetas, accuracies=self._accuracies(thetas))

    @np.errstate(all="ignore")
    def step(self, state: LuckState) -> LuckState:
        epoch, update = state.iteration + 1, UPDATES[self.settings.optimiser]
        y = self.data.training[1][None].astype(float)
        D = self._forward(state.thetas).backward(y) / LUCK_POINTS
        thetas, memory = update(state.thetas, D, state.memory, self.settings.rate, epoch)
        # A network that would overflow stays where it is, and the others go on.
        finite = abs(thetas).max(axis=1, keepdims=True) < math.sqrt(LARGEST)
        thetas = np.where(finite, thetas, state.thetas)
        accuracies = self._accuracies(thetas)
        state = replace(state, iteration=epoch, phase="epoch", overflowed=int((~finite).sum()))
        return self.resume(replace(state, thetas=thetas, accuracies=accuracies, memory=memory))

    def resume(self, state: LuckState) -> LuckState:
        return replace(state, stop=Stop.LIMIT if state.iteration >= self.settings.epochs else None)

    def measure(self, state: LuckState) -> Sequence[float]:
        return state.iteration, state.successes

    @property
    def horizon(self) -> int:
        return self.settings.epochs

    def report(self, state: LuckState) -> dict[str, Any]:
        return {
            "successes": state.successes,
            "seeds": self.seeds,
            "accuracies": state.accuracies,
            "points": LUCK_POINTS,
            "iterations": state.iteration,
        }

    def _accuracies(self, thetas: Floats) -> Floats:
        right = predictions(self._forward(thetas).z[3]) == self.data.training[1]
        accuracies: Floats = right.sum(axis=1) / LUCK_POINTS
        return accuracies

    def _forward(self, thetas: Floats) -> Propagation:
        """The last pass is kept: an epoch ends where the next begins."""
        if thetas is not self._last:
            self._propagation.forward(thetas, self.data.training[0].T)
            self._last = thetas
        return self._propagation

    @cached_property
    def _propagation(self) -> Propagation:
        return Propagation(self.network, LUCK_POINTS, stack=(STARTS,))

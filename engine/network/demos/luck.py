"""A hundred starts, trained at once as one stack of networks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...arrays import Bytes, Floats
from ...core.demo import Demo, State
from ...core.history import History
from ...core.setting_types import Choice, Integer, Number
from ...core.settings import Changes, Effect, Settings, setting
from ...core.showing import Caption
from ...text.formulas import lit
from ...text.numbers import count
from ..data.examples import Examples
from ..maths.network import Network
from ..maths.objective import Objective
from ..maths.optimisers import UPDATES, Memory
from ..maths.propagation import Propagations
from ..pictures.shading import signed
from ..pictures.view import View
from ..settings.sandbox import ACTIVATION, LARGEST, OPTIMISERS, NetworkSettings

STARTS, POINTS, SIDE = 100, 200, 32


@dataclass(frozen=True)
class LuckSettings(Settings):
    units: int = setting(6, "Hidden units", Integer(1, 8), "The units in the one hidden layer.")
    activation: str = setting("relu", "Activation", ACTIVATION, "The hidden units' function g.")
    optimiser: str = setting(
        "momentum",
        "Optimiser",
        Choice({name: OPTIMISERS[name] for name in UPDATES}),
        "The update rule.",
    )
    rate: float = setting(
        0.3, "Learning rate α", Number(1e-4, 3, log=True), "The size of an update."
    )
    epochs: int = setting(400, "Epoch limit", Integer(1, 5000), "How long they train.", Effect.LIVE)

    def alone(self) -> Changes:
        """The settings with which the sandbox trains one of these networks, but for its seed."""
        shared = {key: getattr(self, key) for key in ("activation", "optimiser", "rate", "epochs")}
        fixed = {
            "dataset": "triangle",
            "points": POINTS,
            "test": 0,
            "batch": 0,
            "standardize": True,
        }
        return (
            shared | fixed | {"tolerance": 0, "goal": 0, "hidden": (self.units,), "lines": "switch"}
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Starts(State):
    thetas: Floats  # starts × parameters
    accuracies: Floats
    memory: Memory = ()
    overflowed: int = 0

    @property
    def successes(self) -> int:
        return int((self.accuracies == 1).sum())


@dataclass(frozen=True, eq=False)
class Mosaic:
    maps: Bytes  # one image of ten rows of ten, faint where a start has not succeeded
    accuracies: Floats
    seeds: list[int]
    alone: Changes


class Luck(Demo[LuckSettings, Examples, Starts]):
    settings_type = LuckSettings

    def __init__(self, settings: LuckSettings, data: Examples) -> None:
        super().__init__(settings, data)
        self.network = Network.of((2, settings.units, 1), settings.activation)
        self.seeds = [(settings.seed + start) % 1_000_000 for start in range(STARTS)]

    @classmethod
    def prepare(cls, settings: LuckSettings) -> Examples:
        return Examples.load(NetworkSettings().changed(settings.alone()))

    def start(self) -> Starts:
        thetas = np.array([self.network.random_start(seed) for seed in self.seeds])
        return Starts(thetas=thetas, accuracies=self._objective.evaluate(thetas)[0].accuracy)

    @np.errstate(all="ignore")
    def step(self, state: Starts) -> Starts:
        epoch, update = state.iteration + 1, UPDATES[self.settings.optimiser]
        gradients = self._objective.evaluate(state.thetas)[1]
        thetas, memory = update(state.thetas, gradients, state.memory, self.settings.rate, epoch)
        # A network that would overflow stays where it is, and the others go on.
        finite = abs(thetas).max(axis=1, keepdims=True) < math.sqrt(LARGEST)
        thetas = np.where(finite, thetas, state.thetas)
        accuracies = self._objective.evaluate(thetas)[0].accuracy
        return self.resume(
            Starts(
                iteration=epoch,
                phase="epoch",
                thetas=thetas,
                accuracies=accuracies,
                memory=memory,
                overflowed=int((~finite).sum()),
            )
        )

    def resume(self, state: Starts) -> Starts:
        ended = state.iteration >= self.settings.epochs
        limit = f"Stopped at the limit of {count(self.settings.epochs, 'epoch')}."
        return replace(state, stop=limit if ended else "")

    @property
    def curves(self) -> tuple[str, ...]:
        return ("epoch", "successes")

    def measure(self, state: Starts) -> Sequence[float]:
        return state.iteration, state.successes

    @property
    def pace(self) -> float:
        return 50

    @property
    def horizon(self) -> int:
        return self.settings.epochs

    def caption(self, state: Starts) -> Caption:
        sentence = (
            "The same data and the same training, from 100 random starts. Click one to open it."
        )
        if state.overflowed:
            sentence = (
                f"{state.overflowed} would overflow, and stay at their "
                "last finite weights. Lower the learning rate."
            )
        return Caption(
            "Luck of the start",
            sentence,
            self._share(state),
            "epoch",
            f"epoch {state.iteration:,}",
            f"{state.successes} of {STARTS} reach 100%",
        )

    def compare(self, state: Starts, other: Self, other_state: Starts) -> Caption:
        caption = self.caption(state)
        more_units = self.settings.units - other.settings.units
        more_luck = state.successes - other_state.successes
        if more_units * more_luck > 0 and not state.overflowed:
            sentence = (
                "Spare units are spare chances: more starts find "
                "all three edges. Click one to open it."
            )
            caption = replace(caption, sentence=sentence)
        return replace(
            caption, formula=rf"{other._share(other_state)} \quad\quad {caption.formula}"
        )

    @np.errstate(all="ignore")
    def picture(self, state: Starts, history: History) -> Mosaic:
        x = View.of(self.data, self.settings.zoom).grid(SIDE, np.float32)
        z = self._passes[SIDE * SIDE].forward(state.thetas, x).output.z.reshape(STARTS, SIDE, SIDE)
        succeeded, across = state.accuracies == 1, math.isqrt(STARTS)
        # A tile is too small for shades of h: it shows the decision, with a soft edge.
        sides = np.tanh(12 * z / (np.abs(z).mean(axis=(1, 2), keepdims=True).clip(max=3) + 1e-9))
        maps = sides * np.where(succeeded, 1, 0.4).astype(z.dtype)[:, None, None]
        tiled = maps.reshape(across, across, SIDE, SIDE).swapaxes(1, 2).reshape(across * SIDE, -1)
        return Mosaic(signed(tiled, 0.95), state.accuracies, self.seeds, self.settings.alone())

    def report(self, state: Starts) -> dict[str, Any]:
        return {
            "successes": state.successes,
            "seeds": self.seeds,
            "accuracies": state.accuracies,
            "points": POINTS,
            "iterations": state.iteration,
        }

    @cached_property
    def _objective(self) -> Objective:
        return Objective(self.network, *self.data.training, stack=(STARTS,))

    @cached_property
    def _passes(self) -> Propagations:
        return Propagations(self.network, np.float32, (STARTS,))

    def _share(self, state: Starts) -> str:
        units = count(self.settings.units, "unit")
        share = rf"\frac{{{state.successes}}}{{{STARTS}}}"
        return rf"P(\text{{all points right}} \, | \, \text{{{units}}}) ≈ {lit(share)}"

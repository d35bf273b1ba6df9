"""Any network on any data. The lessons add to this."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

import numpy as np

from ...core.demo import Demo, Edit, Stop, T
from ...core.settings import Changes
from ..data.examples import Examples
from ..settings.sandbox import NetworkSettings
from . import gestures
from .training import CURVES, Training, TrainingState
from .walkthrough import Walkthrough, route

S = TypeVar("S", bound=NetworkSettings)
Edited = TrainingState | Changes | tuple[TrainingState, Changes]


class NetworkDemo(Demo[S, Examples, T]):
    """One network and its points."""

    def __init__(self, settings: S, data: Examples) -> None:
        super().__init__(settings, data)
        self.examples = data.painted(settings.painted, settings.erased)
        self.training = Training(settings, self.examples)
        self.network = self.training.network

    @classmethod
    def prepare(cls, settings: S) -> Examples:
        return Examples.load(settings)

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices


class SandboxDemo(NetworkDemo[NetworkSettings, TrainingState]):
    settings_type = NetworkSettings
    curves = CURVES
    prelude: ClassVar[tuple[str, ...]] = ()  # a lesson's phases before training, a step each

    def __init__(self, settings: NetworkSettings, data: Examples) -> None:
        super().__init__(settings, data)
        stride = settings.stride if self.training.m else "epoch"
        self.route = route(len(self.network.sizes), stride, settings.working)

    def start(self) -> TrainingState:
        return self.training.start()

    def step(self, state: TrainingState) -> TrainingState:
        if state.phase in self.prelude[:-1]:
            return replace(state, phase=self.prelude[self.prelude.index(state.phase) + 1])
        done = self.progress(state)
        if done == len(self.route) or state.phase == "overflow":
            return self.training.epoch(state)
        phase, layer = self.route[done]
        ends = self.settings.stride == "forward" and done + 1 == len(self.route)
        return replace(state, phase=phase, layer=layer, stop=Stop.ENDED if ends else None)

    def resume(self, state: TrainingState) -> TrainingState:
        state = self.training.moved(state)
        stranded = state.layer and not self.progress(state)
        return replace(state, phase="epoch", layer=0) if stranded else state

    def edit(self, state: TrainingState, edit: Edit) -> Edited:
        settings, values = self.settings, edit.values
        match edit.name:
            case "pick":
                return {"point": gestures.nearest(self.examples, *values)}
            case "paint":
                return gestures.paint(settings, *values)
            case "erase":
                return gestures.erase(settings, self.data, *values)
            case "reseed":
                return {"seed": settings.next_seed, "weights": ()}
            case "weight":
                theta = gestures.with_weight(self.network, state.theta, *values)
            case "line":
                theta = gestures.with_line(self.training, state.theta, *values)
            case _:
                return super().edit(state, edit)
        return self.training.moved(replace(state, theta=theta))

    def measure(self, state: TrainingState) -> Sequence[float]:
        return state.measures

    @property
    def pace(self) -> float:
        if self.route:
            return 0.6
        gradual = self.training.batch == self.training.m and self.settings.optimiser != "lbfgs"
        return 120 if gradual else 30

    @property
    def horizon(self) -> int:
        return 2 * (len(self.route) + 1) if self.route else min(self.settings.epochs, 1000)

    @np.errstate(all="ignore")
    def report(self, state: TrainingState) -> dict[str, Any]:
        settings, inputs = self.settings, self.examples.inputs
        return self.training.report(
            state,
            activation=settings.activation,
            loss=settings.loss,
            optimiser=settings.optimiser,
            l2=settings.l2,
            batch=self.training.batch,
            mean=inputs.mean[:, 0],
            deviation=inputs.spread[:, 0],
            gradient_check=self.training.check(state.theta).difference,
        )

    def walkthrough(self, state: TrainingState) -> Walkthrough:
        """The circled point on its way through the network."""
        point = self.settings.point % len(self.examples.points.labels)
        return self.examples.keep(
            "walkthrough", (state, point), lambda: Walkthrough(self.training, state, point)
        )

    def progress(self, state: TrainingState) -> int:
        """How many steps of the route are done."""
        here = state.phase, state.layer
        return self.route.index(here) + 1 if here in self.route else 0

"""A race between the natural gradient and the plain one, a move at a time."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import ClassVar, TypeVar

import numpy as np

from ...arrays import Floats
from ...core.demo import D, Demo, Edit, Stop, T
from ...core.settings import Changes
from ..data import Climb, likelihood_of, point
from ..maths.ascent import Slope
from ..maths.families import FAMILIES
from ..maths.geometry import grabbed
from ..settings import ClimbSettings, LogisticSettings

S = TypeVar("S", bound=ClimbSettings | LogisticSettings)
C = TypeVar("C", bound=ClimbSettings)


class AscentDemo(Demo[S, D, T]):
    plan: ClassVar[tuple[str, ...]] = ()  # the phases that explain a move before it is made

    @abstractmethod
    def moved(self, state: T) -> T: ...

    @abstractmethod
    def arrival(self, state: T) -> Stop | None:
        """Why there is no need to climb any further, if there is none."""

    def planned(self, state: T) -> T:
        """With whatever this phase of the plan changes."""
        return state

    @property
    def phases(self) -> tuple[str, ...]:
        return (*self.plan, "move") if vars(self.settings).get("stride") == "phase" else ("move",)

    def following(self, state: T) -> str:
        return dict(pairwise(self.phases)).get(state.phase, self.phases[0])

    def step(self, state: T) -> T:
        if (phase := self.following(state)) != "move":
            return self.planned(replace(state, phase=phase, stop=None))
        return self.resume(replace(self.moved(state), iteration=state.iteration + 1, phase=phase))

    def resume(self, state: T) -> T:
        if state.phase != "move":
            return state
        limit = Stop.LIMIT if state.iteration >= self.settings.max_iterations else None
        stop = self.arrival(state) or limit
        return state if stop is state.stop else replace(state, stop=stop)


class ClimbDemo(AscentDemo[C, Climb, T]):
    """On the likelihood of a sample from a family, from a start that can be dragged."""

    starts: ClassVar[Mapping[str, tuple[float, ...]]] = {}  # in place of the families' examples

    @classmethod
    def prepare(cls, settings: C) -> Climb:
        family = FAMILIES[settings.family]
        truth = settings.theta or family.example
        likelihood = likelihood_of(family, truth, settings.samples, settings.seed)
        start = settings.start or cls.starts.get(settings.family, family.example_start)
        return Climb(likelihood, point(family, "start", start))

    def slope(self, theta: Floats) -> Slope:
        return Slope(self.data.likelihood.family, theta, self.data.likelihood.x)

    def edit(self, state: T, edit: Edit) -> Changes:
        family, summit = self.data.likelihood.family, self.data.likelihood.summit
        pointer, times = np.array(edit.values), self.settings.zoom[2]
        start = grabbed(family, pointer, self.data.start, summit, times=times)
        return {"start": start} if start else {}

"""A tiny lab whose every state can be worked out by hand: a point that walks at some rate."""

from dataclasses import dataclass, replace

import numpy as np

from lectern.engine.core.caption import Caption
from lectern.engine.core.lab import Lab
from lectern.engine.core.lesson import Lesson, Versus
from lectern.engine.core.schema import ARRAY, NUMBER, state
from lectern.engine.core.setting_types import Flag, Integer, Number, Numbers
from lectern.engine.core.settings import Effect, Settings, setting
from lectern.engine.core.stage import Stage
from lectern.engine.core.state import State, Stop
from lectern.engine.errors import LecternError


@dataclass(frozen=True)
class WalkSettings(Settings):
    rate: float = setting(1.0, "Rate", Number(0, 100), "", Effect.LIVE)
    goal: float = setting(1e9, "Goal", Number(0, 1e9), "", Effect.LIVE)
    origin: float = setting(0.0, "Origin", Number(-100, 100), "", Effect.DATA)
    cliff: float = setting(1e9, "Cliff", Number(0, 1e9), "")
    ballast: int = setting(0, "Ballast", Integer(0, 10**7), "")
    flags: tuple = setting((), "Flags", Numbers(), "", Effect.LIVE, tied_to_data=True)
    offset: float = setting(0.0, "Offset", Number(0, 9), "", Effect.SUBJECT)
    doubled: bool = setting(False, "Doubled", Flag(), "", Effect.VIEW)


@dataclass(frozen=True, kw_only=True, eq=False)
class Place(State):
    x: float
    ballast: np.ndarray


class Walk(Lesson):
    name, title = "alone", "Alone"
    settings: WalkSettings
    shown = ("rate",)
    schema = state(Place, x=NUMBER, ballast=ARRAY)
    curves_along = "step"
    conclusion = "Arrived."
    steps_taken = 0

    def start(self):
        return Place(x=self.settings.origin, ballast=np.zeros(self.settings.ballast, np.uint8))

    def step(self, state):
        Walk.steps_taken += 1
        x = state.x + self.settings.rate
        if x > self.settings.cliff:
            raise LecternError("It fell off.")
        ballast = state.ballast.copy()
        return self.resume(replace(state, x=x, iteration=state.iteration + 1, ballast=ballast))

    def resume(self, state):
        return replace(state, stop=Stop.GOAL if state.x >= self.settings.goal else None)

    def edit(self, state, edit):
        if edit.name == "flag":
            return {"flags": self.settings.flags + edit.values}
        return replace(state, x=edit.values[0])

    def measure(self, state):
        return {"x": state.x}

    def report(self, state):
        return {"x": state.x}

    def caption(self, state):
        return Caption("Walk", "", rf"x = \lit{{{state.x}}}", "walk", f"step {state.iteration}")

    def draw(self, state, slide):
        if state.x < -50:
            raise LecternError("It is out of sight.")
        seen = state.x * (2 if self.settings.doubled else 1) + self.settings.offset
        slide.panel("Walk").custom(seen)


class Pair(Walk):
    name = "pair"
    versus = Versus({"rate": 10})


ALONE, PAIR = Walk, Pair
LAB = Lab("walk", (ALONE, PAIR), "alone")


def stage(lesson=ALONE, **changes):
    return Stage.open(LAB, lesson, changes)

"""KL against the shift: d grows a notch at a time, and the quadratic falls away from KL."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State, Stop
from ...core.settings import Changes
from ...errors import LecternError
from ..data import named, point, vector
from ..maths.approximation import Line
from ..maths.families import FAMILIES, Family
from ..maths.geometry import grabbed, quadratic
from ..settings import ShiftSettings

NOTCHES = 20
SNAP = math.sin(math.radians(4))  # a dragged d this near an axis or a diagonal lands on it


@dataclass(frozen=True, kw_only=True, eq=False)
class ShiftState(State):
    notch: float = 0.0  # d is notch / NOTCHES of the full shift


class ShiftDemo(Demo[ShiftSettings, Family, ShiftState]):
    settings_type = ShiftSettings

    @classmethod
    def prepare(cls, settings: ShiftSettings) -> Family:
        return FAMILIES[settings.family]

    @cached_property
    def theta(self) -> Floats:
        return point(self.data, "theta", self.settings.theta or self.data.example)

    @cached_property
    def shift(self) -> Floats:
        return vector(self.data, "shift", self.settings.shift or self.data.example_shift)

    @cached_property
    def line(self) -> Line:
        # No shift at all has no direction, so the axes borrow the example's.
        along = self.shift if math.hypot(*self.shift) > 1e-12 else np.array(self.data.example_shift)
        span = math.hypot(*along)
        return Line(self.data, self.theta, along / span, span)

    def d(self, state: ShiftState) -> Floats:
        return self.shift * (state.notch / NOTCHES)

    def start(self) -> ShiftState:
        return ShiftState()

    def step(self, state: ShiftState) -> ShiftState:
        return _at(replace(state, iteration=state.iteration + 1), math.floor(state.notch) + 1)

    def edit(
        self, state: ShiftState, edit: Edit
    ) -> ShiftState | Changes | tuple[ShiftState, Changes]:
        pointer = np.array(edit.values[: len(self.theta)])
        if edit.name == "move θ":
            theta = grabbed(self.data, pointer, self.theta)
            return {"theta": theta} if theta else {}
        if edit.name == "aim d" and len(pointer) == 2:
            return self._aimed(state, pointer - self.theta)
        if edit.name == "aim d":
            return self._sized(state, float((pointer - self.theta) @ self.line.direction))
        return self._sized(state, edit.values[0])

    def _sized(self, state: ShiftState, size: float) -> ShiftState:
        return _at(state, min(max(round(NOTCHES * size / self.line.span, 1), -NOTCHES), NOTCHES))

    def _aimed(self, state: ShiftState, d: Floats) -> ShiftState | tuple[ShiftState, Changes]:
        size = math.hypot(*d)
        if size < self.line.span / 100:
            return _at(state, 0)
        angle = math.atan2(d[1], d[0])
        nearest = round(angle / (math.pi / 4)) * math.pi / 4
        angle = nearest if abs(angle - nearest) < SNAP else angle
        span = max(size, math.hypot(*self.data.example_shift))
        shift = np.round([span * math.cos(angle), span * math.sin(angle)], 3) + 0.0
        return _at(state, round(NOTCHES * size / span, 1)), {"shift": shift.tolist()}

    @property
    def pace(self) -> float:
        return 4

    @property
    def horizon(self) -> int:
        return NOTCHES

    def report(self, state: ShiftState) -> dict[str, Any]:
        d = self.shift if self.settings.shift else self.d(state)
        # The example's shift was not chosen for this θ, so it gives way.
        while not (self.settings.shift or self.data.contains(self.theta + d)):
            d = d / 2
        kl = float(self.data.kl(self.theta, d))
        if math.isnan(kl):
            raise LecternError(
                f"θ + d is out of range: {named(self.data, self.theta + d)}. "
                f"Use a smaller shift, to keep {self.data.rule}."
            )
        approximate = float(quadratic(self.line.fisher, d))
        return {
            "family": self.settings.family,
            "theta": self.theta,
            "shift": d,
            "kl": kl,
            "quadratic": approximate,
            "gap": kl - approximate,
            "reverse_kl": float(self.data.reverse_kl(self.theta, d)),
            "fisher": self.line.fisher,
            "exact": self.line.exact,
            "error_slope": self.line.slope,
            "within_10_percent": self.line.trusted,
            "iterations": state.iteration,
        }


def _at(state: ShiftState, notch: float) -> ShiftState:
    stop = Stop.ENDED if notch >= NOTCHES else None
    return replace(state, phase="shift", notch=float(notch) + 0.0, stop=stop)

"""KL against the shift: d is halved until KL and its quadratic merge, or grows until they part."""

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
from ..maths.geometry import extra_digits, grabbed, quadratic
from ..settings import ShiftSettings

NOTCHES = 20
HALVINGS, MOST_HALVINGS = 7, 20  # where the lesson ends, and where rounding would take over
PLOT = "shift"
SNAP = math.sin(math.radians(4))  # a dragged d this near an axis or a diagonal lands on it


@dataclass(frozen=True, kw_only=True, eq=False)
class ShiftState(State):
    notch: float = 0.0  # d is notch / NOTCHES of the full shift
    halvings: int = 0  # of the stretch of d on show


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

    @property
    def shrinks(self) -> bool:
        return self.settings.walk == "shrink"

    def d(self, state: ShiftState) -> Floats:
        return self.shift * (state.notch / NOTCHES)

    def start(self) -> ShiftState:
        return ShiftState(notch=float(NOTCHES) if self.shrinks else 0.0)

    def step(self, state: ShiftState) -> ShiftState:
        state = replace(state, iteration=state.iteration + 1)
        if not self.shrinks:
            return self._at(state, math.floor(state.notch) + 1)
        if state.halvings >= MOST_HALVINGS:
            raise LecternError(f"d can be halved {MOST_HALVINGS} times. Ask for no more than that.")
        return self._at(replace(state, halvings=state.halvings + 1), state.notch / 2)

    def edit(
        self, state: ShiftState, edit: Edit
    ) -> ShiftState | Changes | tuple[ShiftState, Changes]:
        pointer, times = np.array(edit.values[: len(self.theta)]), self.settings.zoom[2]
        if edit.name == "move θ":
            theta = grabbed(self.data, pointer, self.theta, times=times)
            return {"theta": theta} if theta else {}
        if edit.name == "aim d" and len(pointer) == 2:
            return self._aimed(state, pointer - self.theta)
        if edit.name == "aim d":
            notch = self._notch(float((pointer - self.theta) @ self.line.direction), times)
            return self._framed(state, notch)
        times = 2**state.halvings * self.settings.zoom_of(PLOT)[2]
        return self._at(state, self._notch(edit.values[0], times))

    def _notch(self, size: float, times: float) -> float:
        notch = round(NOTCHES * size / self.line.span, 1 + extra_digits(times))
        return min(max(notch, -NOTCHES), NOTCHES)

    def _at(self, state: ShiftState, notch: float) -> ShiftState:
        ended = state.halvings >= HALVINGS if self.shrinks else notch >= NOTCHES
        stop = Stop.ENDED if ended else None
        return replace(state, phase="shift", notch=float(notch) + 0.0, stop=stop)

    def _framed(self, state: ShiftState, notch: float) -> ShiftState:
        """With the stretch on show made to suit this d."""
        if self.shrinks and notch:
            state = replace(state, halvings=min(int(math.log2(NOTCHES / abs(notch))), HALVINGS))
        return self._at(state, notch)

    def _aimed(self, state: ShiftState, d: Floats) -> ShiftState | tuple[ShiftState, Changes]:
        size, times = math.hypot(*d), self.settings.zoom[2]
        if size < self.line.span / 100 / times:
            return self._at(state, 0)
        angle = math.atan2(d[1], d[0])
        nearest = round(angle / (math.pi / 4)) * math.pi / 4
        angle = nearest if abs(angle - nearest) < SNAP else angle
        span = max(size, math.hypot(*self.data.example_shift))
        shift = np.round([span * math.cos(angle), span * math.sin(angle)], 3) + 0.0
        notch = round(NOTCHES * size / span, 1 + extra_digits(times))
        return self._framed(state, notch), {"shift": shift.tolist()}

    @property
    def pace(self) -> float:
        return 1 if self.shrinks else 4

    @property
    def horizon(self) -> int:
        return HALVINGS if self.shrinks else NOTCHES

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

"""KL against the shift: d grows a notch at a time, and the quadratic falls away from KL."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State
from ...core.history import History
from ...core.setting_types import Flag
from ...core.settings import Changes, Effect, Settings, setting
from ...core.showing import Caption
from ...errors import LecternError
from ...text.formulas import lit, matrix, text
from ...text.numbers import number, percent
from .. import choices, colours
from ..approximation import TOLERANCE, Line
from ..colours import tint
from ..families import FAMILIES, Family
from ..geometry import grabbed, quadratic
from .shift_picture import Scene, ShiftPicture

NOTCHES = 20
SNAP = math.sin(math.radians(4))  # a dragged d this near an axis or a diagonal lands on it


@dataclass(frozen=True)
class ShiftSettings(Settings):
    family: str = choices.family_setting()
    theta: tuple[float, ...] = choices.point_setting("θ", "Where d starts.", Effect.SUBJECT)
    shift: tuple[float, ...] = choices.point_setting(
        "Full shift", "The d that the last step reaches.", Effect.SUBJECT
    )
    reverse: bool = setting(False, "Reverse KL", Flag(), "Also draw KL(p_θ+d ‖ p_θ).", Effect.VIEW)
    log_axes: bool = setting(
        False, "Log–log axes", Flag(), "Show the error's order as a slope.", Effect.VIEW
    )
    unit: str = choices.unit_setting("nats")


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
        return choices.point(self.data, "theta", self.settings.theta or self.data.example)

    @cached_property
    def shift(self) -> Floats:
        return choices.vector(self.data, "shift", self.settings.shift or self.data.example_shift)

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

    def caption(self, state: ShiftState) -> Caption:
        d, unit = self.d(state), self.settings.unit
        kl = float(self.data.kl(self.theta, d))
        approximate = float(quadratic(self.line.fisher, d))
        nats = choices.NATS_IN[unit]
        half = r"\frac{1}{2}" if unit == "nats" else r"\frac{1}{2 \, ln 2}"
        result = text("undefined") if math.isnan(kl) else number(kl / nats, 6)
        if len(d) == 1:
            worked = rf"× {number(self.line.fisher[0, 0])} × \paren{{{number(d[0])}}}^2"
        else:
            worked = f"{matrix(d)}^T {matrix(self.line.fisher)} {matrix(d)}"
        gap = 0.0 if self.line.exact else abs(kl - approximate) / nats
        formula = (
            rf"{tint(colours.KL, 'KL(p_θ ‖ p_{θ+d})')} = {lit(result)} \quad "
            rf"{tint(colours.FISHER, half + ' d^T I(θ) d')} = {half} {worked} = "
            f"{lit(number(approximate / nats, 6))}"
        )
        if not math.isnan(gap):
            formula += rf"\quad {tint(colours.PLAIN, text('gap'))} = {number(gap, 4)}"
        formula += rf"\, {text(unit)}"
        title, sentence = self._words(d, kl, approximate)
        place = f"notch {state.notch:g} of {NOTCHES}".replace("-", "−")
        score = "out of range" if math.isnan(kl) else f"KL {number(kl / nats, 4)} {unit}"
        return Caption(title, sentence, formula, "shift further", place, score)

    def _words(self, d: Floats, kl: float, approximate: float) -> tuple[str, str]:
        line = self.line
        if not d.any():
            return "No shift", "KL is 0 and so is its slope, so the first term that counts is d²."
        if math.isnan(kl):
            return "Out of range", f"θ + d is no distribution: this family needs {self.data.rule}."
        if math.isinf(kl):
            return "KL is infinite", "θ + d rules out an outcome that can happen under θ."
        if line.flat:
            return (
                "Singular I(θ)",
                "Fisher sees no change this way. KL does grow, but only like d⁴.",
            )
        if line.exact:
            return "Exact", "In this direction KL is the quadratic itself, however far d goes."
        error = abs(approximate - kl) / kl if kl else 0.0
        side = "high" if approximate > kl else "low"
        verdict = f"The quadratic is {percent(error)} too {side}"
        title = "Within 10%" if error <= TOLERANCE else "Beyond 10%"
        if self.settings.log_axes and line.slope is not None:
            order = f"Halve a small d, and the gap is {2**line.slope:.0f} times smaller."
            return title, f"{verdict}. {order}"
        if error <= TOLERANCE:
            return title, f"{verdict}: this close to θ, I(θ) is all you need to know KL."
        return title, f"{verdict}: it knows only the curvature at θ, which changes along d."

    @cached_property
    def _scene(self) -> Scene:
        settings = self.settings
        return Scene(self.line, settings.unit, settings.reverse, settings.log_axes)

    def picture(self, state: ShiftState, history: History) -> ShiftPicture:
        return self._scene.at(self.d(state))

    def report(self, state: ShiftState) -> dict[str, Any]:
        d = self.shift if self.settings.shift else self.d(state)
        # The example's shift was not chosen for this θ, so it gives way.
        while not (self.settings.shift or self.data.contains(self.theta + d)):
            d = d / 2
        kl = float(self.data.kl(self.theta, d))
        if math.isnan(kl):
            raise LecternError(
                f"θ + d is out of range: {choices.named(self.data, self.theta + d)}. "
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
    stop = "d has reached the full shift." if notch >= NOTCHES else ""
    return replace(state, phase="shift", notch=float(notch) + 0.0, stop=stop)

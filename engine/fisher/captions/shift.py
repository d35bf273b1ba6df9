"""The words for KL against the shift."""

import math

from ...arrays import Floats
from ...core.showing import Caption, Captions
from ...text.formulas import lit, matrix, text
from ...text.numbers import number, percent
from .. import colours
from ..demos.shift import NOTCHES, ShiftDemo, ShiftState
from ..maths.approximation import TOLERANCE
from ..maths.geometry import quadratic
from ..maths.information import NATS_IN
from .formulas import KL_OF_SHIFT, tint


class ShiftCaptions(Captions[ShiftDemo, ShiftState]):
    def caption(self, state: ShiftState) -> Caption:
        d, unit = self.demo.d(state), self.demo.settings.unit
        kl = float(self.demo.data.kl(self.demo.theta, d))
        approximate = float(quadratic(self.demo.line.fisher, d))
        nats = NATS_IN[unit]
        half = r"\frac{1}{2}" if unit == "nats" else r"\frac{1}{2 \, ln 2}"
        result = text("undefined") if math.isnan(kl) else number(kl / nats, 6)
        if len(d) == 1:
            worked = rf"× {number(self.demo.line.fisher[0, 0])} × \paren{{{number(d[0])}}}^2"
        else:
            worked = f"{matrix(d)}^T {matrix(self.demo.line.fisher)} {matrix(d)}"
        gap = 0.0 if self.demo.line.exact else abs(kl - approximate) / nats
        formula = (
            rf"{KL_OF_SHIFT} = {lit(result)} \quad "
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
        line = self.demo.line
        if not d.any():
            return "No shift", "KL is 0 and so is its slope, so the first term that counts is d²."
        if math.isnan(kl):
            rule = line.family.rule
            return "Out of range", f"θ + d is no distribution: this family needs {rule}."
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
        if self.demo.settings.log_axes and line.slope is not None:
            order = f"Halve a small d, and the gap is {2**line.slope:.0f} times smaller."
            return title, f"{verdict}. {order}"
        if error <= TOLERANCE:
            return title, f"{verdict}: this close to θ, I(θ) is all you need to know KL."
        return title, f"{verdict}: it knows only the curvature at θ, which changes along d."

    def verdict(self, state: ShiftState) -> str:
        return "d has reached the full shift."

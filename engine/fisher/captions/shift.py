"""The words for KL against the shift."""

import math

from ...arrays import Floats
from ...core.showing import Caption, Captions
from ...text.claims import Claim, say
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
        half = r"\frac{1}{2}" if unit == "nats" else r"\frac{1}{2 \ln 2}"
        more = state.halvings // 2  # decimals, as the numbers shrink
        result = text("undefined") if math.isnan(kl) else number(kl / nats, 6 + more)
        column = matrix(d, 3 + more // 2)
        fisher = self.demo.line.fisher
        if len(d) == 1:
            worked = rf"× {number(fisher[0, 0])} × \left({number(d[0], 3 + more)}\right)^2"
        else:
            worked = f"{column}^T {matrix(fisher)} {column}"
        gap = 0.0 if self.demo.line.exact else abs(kl - approximate) / nats
        formula = (
            rf"{KL_OF_SHIFT} = {lit(result)} \quad "
            rf"{tint(colours.FISHER, half + ' d^T I(θ) d')} = {half} {worked} = "
            f"{lit(number(approximate / nats, 6 + more))}"
        )
        if not math.isnan(gap):
            size = number(gap, 4 if gap > 1e-3 else 2)
            formula += rf"\quad {tint(colours.PLAIN, text('gap'))} = {size}"
        formula += rf"\, {text(unit)}"
        title, sentence = self._words(d, kl, approximate)
        place, following = f"notch {state.notch:g} of {NOTCHES}".replace("-", "−"), "shift further"
        if self.demo.shrinks:
            place, following = f"magnified {2**state.halvings:,}×", "halve d"
        score = "out of range" if math.isnan(kl) else f"KL {number(kl / nats, 4)} {unit}"
        return Caption(title, sentence, formula, following, place, score)

    def _words(self, d: Floats, kl: float, approximate: float) -> tuple[str, str]:
        line = self.demo.line
        if not d.any():
            return "No shift", "KL is 0 and so is its slope, so no term before d² counts."
        if math.isnan(kl):
            rule = line.family.rule
            return "Out of range", f"θ + d is no distribution: this family needs {rule}."
        if math.isinf(kl):
            return "KL is infinite", "θ + d rules out an outcome that can happen under θ."
        if line.flat:
            return "Singular I(θ)", "Fisher sees no change this way. KL starts only like d⁴."
        if line.exact:
            return "Exact", "In this direction KL is the quadratic itself, however far d goes."
        error = abs(approximate - kl) / kl if kl else 0.0
        side = "high" if approximate > kl else "low"
        off, close = f"The quadratic is {percent(error)} too {side}", error <= TOLERANCE
        order = 2 ** (line.slope or 0)
        return "Within 10%" if close else "Beyond 10%", say(
            Claim(
                self.demo.settings.log_axes and line.slope is not None,
                f"{off}. Halve a small d, and the gap is {order:.0f} times smaller.",
            ),
            Claim(
                close and line.holds_up_to(float(d @ line.direction)),
                f"{off}: this close to θ, I(θ) is all you need to know KL.",
            ),
            Claim(close, f"{off}, but only by luck: nearer to θ it is more than 10% out."),
            otherwise=f"{off}: it knows only the curvature at θ, which changes along d.",
        )

    def verdict(self, state: ShiftState) -> str:
        return say(
            Claim(not self.demo.shrinks, "d has reached the full shift."),
            Claim(self.demo.line.flat, "However small d is, the quadratic misses all of KL."),
            otherwise="As d shrinks to 0, KL and ½ dᵀI(θ)d become one curve.",
        )

"""The words for information, entropy, cross-entropy and KL."""

import math

from ...arrays import Floats
from ...core.demo import State
from ...core.showing import Caption
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..demos.entropy import EntropyDemo
from ..maths import information as info
from ..settings import OUTCOMES
from .formulas import sum_of, tint
from .tables import TablesCaptions


class EntropyCaptions(TablesCaptions[EntropyDemo]):
    names = (
        "information",
        "entropy",
        "cross-entropy",
        "the largest term",
        "the smallest term",
        "KL",
        "add up",
        "swap P and Q",
    )
    fixed_verdict = "KL is the price of using Q when the truth is P."

    def remark(self, state: State) -> Caption:
        p, q = self.demo.given
        log, unit = (
            r"\log_2" if self.demo.settings.unit == "bits" else r"\ln",
            self.demo.settings.unit,
        )
        entropy, cross, kl, reverse = map(number, self.demo.amounts.values())
        h_p, h_pq = tint(colours.P, "H(P)"), tint(colours.CROSS, "H(P, Q)")
        kl_qp = tint(colours.REVERSE, r"\mathrm{KL}(Q \parallel P)")
        kl_pq = tint(colours.KL, r"\mathrm{KL}(P \parallel Q)")
        i = self.demo.focus(state.phase) or 0
        x, terms = OUTCOMES[i], info.kl_terms(p, q) / self.demo.nats

        def total(nats: Floats, result: str) -> str:
            return rf"{sum_of(nats / self.demo.nats)} = {lit(result)} \, {text(unit)}"

        match state.phase:
            case "information":
                surprise = lit(number(info.information(p)[i] / self.demo.nats))
                return Caption(
                    "Information",
                    f"The rarer an outcome, the more it tells you. None is rarer than {x}.",
                    rf"−{log} P({text(x)}) = −{log} {number(p[i])} = {surprise} \, {text(unit)}",
                )
            case "entropy":
                return Caption(
                    "Entropy",
                    "The average surprise: each outcome's information, times how often it happens.",
                    rf"{h_p} = −\sum P {log} P = {total(info.entropy_terms(p), entropy)}",
                )
            case "cross":
                return Caption(
                    "Cross-entropy",
                    "Outcomes still come from P, but now your surprise is measured by Q.",
                    rf"{h_pq} = −\sum P {log} Q = {total(info.cross_entropy_terms(p, q), cross)}",
                )
            case "largest" | "smallest":
                ratio = rf"\frac{{{number(p[i])}}}{{{number(q[i])}}}"
                return Caption(
                    f"The term for {x}",
                    _term_in_words(x, p[i], q[i]),
                    rf"P({text(x)}) {log} \frac{{P({text(x)})}}{{Q({text(x)})}} = {number(p[i])}"
                    rf"\, {log} {ratio} = {lit(number(terms[i]))} \, {text(unit)}",
                )
            case "kl":
                return Caption(
                    "KL divergence",
                    "Q equals P, so every term is 0. Nothing else makes KL 0."
                    if self.demo.amounts["kl"] == 0
                    else "A term can be negative, but the sum never is. Drag Q and try.",
                    rf"{kl_pq} = \sum P {log} \frac{{P}}{{Q}} = {total(info.kl_terms(p, q), kl)}",
                )
            case "sum":
                return Caption(
                    "They add up",
                    "Cross-entropy is the surprise that nobody can avoid, plus the price of Q.",
                    rf"{h_p} + {kl_pq} = {entropy} + {kl} = {lit(cross)} \, {text(unit)} = {h_pq}",
                )
        same = math.isclose(self.demo.amounts["kl"], self.demo.amounts["reverse_kl"], abs_tol=1e-12)
        return Caption(
            "Not symmetric",
            "For this P and Q the two directions happen to agree. For most, they do not."
            if same
            else "Swap the roles and the answer changes, so KL is not a distance.",
            rf"{kl_qp} = \sum Q {log} \frac{{Q}}{{P}} = {lit(reverse)}"
            rf"\, {text(unit)} \quad {'=' if same else '≠'} \quad {kl_pq} = {kl} \, {text(unit)}",
        )


def _term_in_words(x: str, p: float, q: float) -> str:
    if p == 0:
        return f"{x} never happens, so it costs nothing whatever Q says: 0 log 0 is 0."
    if q == 0:
        return f"Q calls {x} impossible, yet it happens. That surprise is infinite."
    if math.isclose(p, q):
        return f"Q has {x} exactly right, so it costs nothing."
    if p > q:
        return f"Q expects {x} too seldom, so each {x} surprises you more than it should."
    return f"Q expects {x} too often, so here you gain. But that probability came from elsewhere."

"""Information, entropy and cross-entropy: H(P) + KL = H(P, Q), one term at a time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...arrays import Floats
from ...core.demo import Edit, State
from ...core.history import History
from ...core.setting_types import Numbers
from ...core.settings import Changes, Effect, Settings, setting
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import choices, colours
from .. import information as info
from ..colours import tint
from ..script import Script
from ..totals import Part, Totals, ceiling

OUTCOMES = "ABCDEF"
_TABLE = Numbers(0, 1e6, shortest=2, longest=len(OUTCOMES))


@dataclass(frozen=True)
class EntropySettings(Settings):
    p: tuple[float, ...] = setting(
        (0.5, 0.25, 0.125, 0.125), "P", _TABLE, "The truth: 2 to 6 probabilities.", Effect.SUBJECT
    )
    q: tuple[float, ...] = setting(
        (0.05, 0.35, 0.35, 0.25), "Q", _TABLE, "The model: 2 to 6 probabilities.", Effect.SUBJECT
    )
    unit: str = choices.unit_setting("bits")


@dataclass(frozen=True, eq=False)
class EntropyPicture:
    outcomes: str
    p: Floats
    q: Floats
    focus: int | None  # the outcome that this step is about
    heading: str
    terms: tuple[tuple[str, Floats], ...]  # a colour, and an amount for each outcome
    terms_range: tuple[float, float]
    totals: Totals


class EntropyDemo(Script[EntropySettings, None]):
    settings_type = EntropySettings
    phases: ClassVar = {
        "information": "information",
        "entropy": "entropy",
        "cross": "cross-entropy",
        "largest": "the largest term",
        "smallest": "the smallest term",
        "kl": "KL",
        "sum": "add up",
        "reverse": "swap P and Q",
    }
    moral = "KL is the price of using Q when the truth is P."

    @classmethod
    def prepare(cls, settings: EntropySettings) -> None:
        return None

    @cached_property
    def tables(self) -> tuple[Floats, Floats]:
        p, q = self.settings.p, self.settings.q
        length = max(len(p), len(q))
        return info.distribution("p", p, length), info.distribution("q", q, length)

    @cached_property
    def amounts(self) -> dict[str, float]:
        p, q = self.tables
        nats = {
            "entropy": info.entropy_terms(p).sum(),
            "cross_entropy": info.cross_entropy_terms(p, q).sum(),
            "kl": info.kl(p, q),
            "reverse_kl": info.kl(q, p),
        }
        return {name: float(amount) / self._nats for name, amount in nats.items()}

    @property
    def _nats(self) -> float:
        return choices.NATS_IN[self.settings.unit]

    @property
    def notices(self) -> tuple[str, ...]:
        return info.rescaled(P=self.settings.p, Q=self.settings.q)

    def edit(self, state: State, edit: Edit) -> Changes:
        p, q = self.tables
        if edit.name == "match":
            return {"q": p.tolist()}
        if edit.name == "swap":
            return {"p": q.tolist(), "q": p.tolist()}
        which, outcome, height = edit.values
        table = self.tables[int(which)]
        return {"pq"[int(which)]: info.with_bar(table, min(int(outcome), len(p) - 1), height)}

    def _focus(self, phase: str) -> int | None:
        terms = info.kl_terms(*self.tables)
        focus = {
            "information": self.tables[0].argmin(),
            "largest": terms.argmax(),
            "smallest": terms.argmin(),
        }
        return int(focus[phase]) if phase in focus else None

    def remark(self, state: State) -> tuple[str, str, str]:
        p, q = self.tables
        log, unit = "log_2" if self.settings.unit == "bits" else "ln", self.settings.unit
        entropy, cross, kl, reverse = map(number, self.amounts.values())
        h_p, h_pq = tint(colours.P, "H(P)"), tint(colours.CROSS, "H(P, Q)")
        kl_pq = tint(colours.KL, "KL(P ‖ Q)")
        i = self._focus(state.phase) or 0
        x, terms = OUTCOMES[i], info.kl_terms(p, q) / self._nats

        def total(nats: Floats, result: str) -> str:
            added = " + ".join(number(each / self._nats) for each in nats).replace("+ −", "− ")
            return rf"{added} = {lit(result)} \, {text(unit)}"

        match state.phase:
            case "information":
                surprise = lit(number(info.information(p)[i] / self._nats))
                return (
                    "Information",
                    f"The rarer an outcome, the more it tells you. None is rarer than {x}.",
                    rf"−{log} P({text(x)}) = −{log} {number(p[i])} = {surprise} \, {text(unit)}",
                )
            case "entropy":
                return (
                    "Entropy",
                    "The average surprise: each outcome's information, times how often it happens.",
                    f"{h_p} = −∑ P {log} P = {total(info.entropy_terms(p), entropy)}",
                )
            case "cross":
                return (
                    "Cross-entropy",
                    "Outcomes still come from P, but now your surprise is measured by Q.",
                    f"{h_pq} = −∑ P {log} Q = {total(info.cross_entropy_terms(p, q), cross)}",
                )
            case "largest" | "smallest":
                ratio = rf"\frac{{{number(p[i])}}}{{{number(q[i])}}}"
                return (
                    f"The term for {x}",
                    _term_in_words(x, p[i], q[i]),
                    rf"P({text(x)}) {log} \frac{{P({text(x)})}}{{Q({text(x)})}} = {number(p[i])}"
                    rf"\, {log} {ratio} = {lit(number(terms[i]))} \, {text(unit)}",
                )
            case "kl":
                return (
                    "KL divergence",
                    "Q equals P, so every term is 0. Nothing else makes KL 0."
                    if self.amounts["kl"] == 0
                    else "A term can be negative, but the sum never is. Drag Q and try.",
                    rf"{kl_pq} = ∑ P {log} \frac{{P}}{{Q}} = {total(info.kl_terms(p, q), kl)}",
                )
            case "sum":
                return (
                    "They add up",
                    "Cross-entropy is the surprise that nobody can avoid, plus the price of Q.",
                    rf"{h_p} + {kl_pq} = {entropy} + {kl} = {lit(cross)} \, {text(unit)} = {h_pq}",
                )
        same = math.isclose(self.amounts["kl"], self.amounts["reverse_kl"], abs_tol=1e-12)
        return (
            "Not symmetric",
            "For this P and Q the two directions happen to agree. Drag a bar and they part."
            if same
            else "Swap the roles and the answer changes, so KL is not a distance.",
            rf"{tint(colours.REVERSE, 'KL(Q ‖ P)')} = ∑ Q {log} \frac{{Q}}{{P}} = {lit(reverse)}"
            rf"\, {text(unit)} \quad {'=' if same else '≠'} \quad {kl_pq} = {kl} \, {text(unit)}",
        )

    def score(self, state: State) -> str:
        return f"KL {number(self.amounts['kl'])} {self.settings.unit}"

    def picture(self, state: State, history: History) -> EntropyPicture:
        p, q = self.tables
        own = colours.P, info.entropy_terms(p)
        heading, terms = {
            "information": ("Information, −log P", [(colours.P, info.information(p))]),
            "entropy": ("Terms of H(P)", [own]),
            "cross": (
                "Terms of H(P) and H(P, Q)",
                [own, (colours.CROSS, info.cross_entropy_terms(p, q))],
            ),
            "reverse": (
                "Terms of KL(P‖Q) and KL(Q‖P)",
                [(colours.KL, info.kl_terms(p, q)), (colours.REVERSE, info.kl_terms(q, p))],
            ),
        }.get(state.phase, ("Terms of KL(P‖Q)", [(colours.KL, info.kl_terms(p, q))]))
        scaled = tuple((colour, nats / self._nats) for colour, nats in terms)
        amounts = np.concatenate([each for _, each in scaled])
        top = ceiling(*1.2 * amounts, least=1.45 / self._nats)
        bottom = -0.4 / self._nats if self.reached(state, "largest") else 0.0
        focus, outcomes = self._focus(state.phase), OUTCOMES[: len(p)]
        return EntropyPicture(
            outcomes, p, q, focus, heading, scaled, (bottom, top), self._totals(state)
        )

    def _totals(self, state: State) -> Totals:
        entropy, cross, kl, reverse = self.amounts.values()

        def part(phase: str, label: str, colour: str, amount: float) -> Part:
            return Part(label, colour, amount, self.reached(state, phase))

        rows = (
            (part("entropy", "H(P)", colours.P, entropy), part("kl", "KL(P‖Q)", colours.KL, kl)),
            (part("cross", "H(P, Q)", colours.CROSS, cross),),
            (part("reverse", "KL(Q‖P)", colours.REVERSE, reverse),),
        )
        return Totals(rows, ceiling(cross, reverse, least=2.4 / self._nats), self.settings.unit)

    def report(self, state: State) -> dict[str, Any]:
        p, q = self.tables
        terms = info.kl_terms(p, q) / self._nats
        return {"p": p, "q": q, "unit": self.settings.unit, **self.amounts, "kl_terms": terms}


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

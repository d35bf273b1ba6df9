"""Information, entropy and cross-entropy: H(P) + KL = H(P, Q), one term at a time."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.slide import Panel, Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.pen import Span
from ...plots.plot import Plot
from ...plots.shapes import SQUARE, Key
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..drawing.axes import axis_end, by_outcome
from ..drawing.bars import Amount, bar_plot, draw_totals, grouped_bars, is_narrow
from ..formulas import KL_OF_TABLES, sum_of, tint
from ..maths import information as info
from ..settings import OUTCOMES, table_setting, unit_setting
from ..tables import KL_RULE, TablesLesson
from ..worksheets import tables as questions


class Entropy(TablesLesson[State]):
    title = "Entropy and cross-entropy"
    point = "Cross-entropy is entropy plus KL, which is never negative and not symmetric."
    conclusion = "KL is the price of using Q when the truth is P."

    p = table_setting("P", "truth", 0.5, 0.25, 0.125, 0.125)
    q = table_setting("Q", "model", 0.05, 0.35, 0.35, 0.25)
    unit = unit_setting("bits")
    buttons = {"Make Q equal P": Edit("match"), "Swap P and Q": Edit("swap")}
    worksheet = Topic(questions.entropy)

    phases = {
        "information": "information",
        "entropy": "entropy",
        "cross": "cross-entropy",
        "largest": "the largest term",
        "smallest": "the smallest term",
        "kl": "KL",
        "sum": "add up",
        "reverse": "swap P and Q",
    }

    @cached_property
    def amounts(self) -> dict[str, float]:
        p, q = self.given
        nats = {
            "entropy": info.entropy_terms(p).sum(),
            "cross_entropy": info.cross_entropy_terms(p, q).sum(),
            "kl": info.kl(p, q),
            "reverse_kl": info.kl(q, p),
        }
        return {name: float(amount) / self.nats for name, amount in nats.items()}

    def focus(self, state: State) -> int | None:
        """The outcome that this step is about, if there is one."""
        p, terms = self.given[0], info.kl_terms(*self.given)
        focus = {"information": p.argmin(), "largest": terms.argmax(), "smallest": terms.argmin()}
        return int(focus[state.phase]) if state.phase in focus else None

    def report(self, state: State) -> dict[str, Any]:
        p, q = self.given
        terms = info.kl_terms(p, q) / self.nats
        return {"p": p, "q": q, "unit": self.unit, **self.amounts, "kl_terms": terms}

    def caption(self, state: State) -> Caption:
        (p, q), unit = self.given, self.unit
        log = r"\log_2" if unit == "bits" else r"\ln"
        entropy, cross, kl, reverse = map(number, self.amounts.values())
        h_p, h_pq = tint(colours.P, "H(P)"), tint(colours.CROSS, "H(P, Q)")
        kl_qp = tint(colours.REVERSE, r"\mathrm{KL}(Q \parallel P)")
        kl_pq = KL_OF_TABLES
        i = self.focus(state) or 0
        x, terms = OUTCOMES[i], info.kl_terms(p, q) / self.nats

        def total(nats: Floats, result: str) -> str:
            return rf"{sum_of(nats / self.nats)} = {lit(result)} \, {text(unit)}"

        match state.phase:
            case "information":
                surprise = lit(number(info.information(p)[i] / self.nats))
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
                    if self.amounts["kl"] == 0
                    else "A term can be negative, but the sum never is. Drag Q and try.",
                    rf"{kl_pq} = \sum P {log} \frac{{P}}{{Q}} = {total(info.kl_terms(p, q), kl)}",
                )
            case "sum":
                return Caption(
                    "They add up",
                    "Cross-entropy is the surprise that nobody can avoid, plus the price of Q.",
                    rf"{h_p} + {kl_pq} = {entropy} + {kl} = {lit(cross)} \, {text(unit)} = {h_pq}",
                )
        both = self.amounts["kl"], self.amounts["reverse_kl"]
        same = math.isclose(*both, rel_tol=1e-9, abs_tol=1e-12)
        for decimals in range(4, 14):
            if kl == reverse and not same:  # they differ beyond the digits so far
                kl, reverse = (f"{each:.{decimals}f}" for each in both)
        return Caption(
            "The other way round" if same else "Not symmetric",
            "For this P and Q the two directions happen to agree. For most, they do not."
            if same
            else "Swap the roles and the answer changes, so KL is not a distance.",
            rf"{kl_qp} = \sum Q {log} \frac{{Q}}{{P}} = {lit(reverse)}"
            rf"\, {text(unit)} \quad {'=' if same else '≠'} \quad {kl_pq} = {kl} \, {text(unit)}",
        )

    def draw(self, state: State, slide: Slide) -> None:
        self._draw_tables(state, slide)
        self._draw_terms(state, slide)
        entropy, cross, kl, reverse = self.amounts.values()
        rows = (
            [
                Amount("entropy H(P)", colours.P, entropy, self.reached(state, "entropy")),
                Amount("KL(P‖Q)", colours.KL, kl, self.reached(state, "kl")),
            ],
            [Amount("cross-entropy H(P, Q)", colours.CROSS, cross, self.reached(state, "cross"))],
            [Amount("KL(Q‖P)", colours.REVERSE, reverse, self.reached(state, "reverse"))],
        )
        draw_totals(slide, rows, axis_end(cross, reverse, least=2.4 / self.nats), self.unit)

    def _draw_tables(self, state: State, slide: Slide) -> None:
        p, q = self.given
        panel = slide.panel(
            "Drag the bars",
            "bars",
            note=[Key("P, the truth", colours.P, SQUARE), Key("Q, the model", colours.Q, SQUARE)],
            hint="Drag any bar, right down to 0 if you like. The others make up the difference.",
        )
        panel.numbers = lambda: by_outcome({"P": p, "Q": q})
        plot = self._bar_plot(state, panel, (0, 1.08))
        grouped_bars(plot, [(colours.P, p), (colours.Q, q)], is_narrow(panel), size=22, decimals=3)
        for which, outcome in np.ndindex(2, len(p)):
            edit, left = Edit("set", (which, outcome)), outcome + (which - 1) / 2
            plot.pad(edit, x=(left, left + 0.5))
            if plot.zoomed:  # a drag elsewhere then pans
                plot.grip(left + 0.25, self.given[which].item(outcome), edit, reach=60)

    def _draw_terms(self, state: State, slide: Slide) -> None:
        p, q = self.given
        entropy, kl = (colours.P, info.entropy_terms(p)), (colours.KL, info.kl_terms(p, q))
        cross = colours.CROSS, info.cross_entropy_terms(p, q)
        reverse = colours.REVERSE, info.kl_terms(q, p)
        title, in_nats = {
            "information": ("Information, −log P", [(colours.P, info.information(p))]),
            "entropy": ("Terms of H(P)", [entropy]),
            "cross": ("Terms of H(P) and H(P, Q)", [entropy, cross]),
            "reverse": ("Terms of KL(P‖Q) and KL(Q‖P)", [kl, reverse]),
        }.get(state.phase, ("Terms of KL(P‖Q)", [kl]))
        series = [(colour, terms / self.nats) for colour, terms in in_nats]
        columns = {f"term {place}": terms for place, (_, terms) in enumerate(series, 1)}
        top = axis_end(*1.2 * np.ravel([*columns.values()]), least=1.45 / self.nats)
        bottom = -0.4 / self.nats if self.reached(state, "largest") else 0.0
        panel = slide.panel(title, "terms", note=f"in {self.unit}")
        panel.numbers = lambda: by_outcome(columns)
        plot = self._bar_plot(state, panel, (bottom, top))
        grouped_bars(plot, series, is_narrow(panel), size=20, decimals=3)

    def _bar_plot(self, state: State, panel: Panel, y: Span) -> Plot:
        """With a spotlight on the outcome that this step is about."""
        plot = bar_plot(panel, OUTCOMES[: len(self.given[0])], y)
        if (x := self.focus(state)) is not None:
            plot.box((x - 0.48, x + 0.48), y, "highlight", alpha=0.7, key=None)
        return plot

    def working(self, before: State | None, state: State) -> Working:
        (p, q), amounts = self.given, self.amounts
        work = self.tables_working(p, q)
        work.finds("information", info.information(p) / self.nats, "−log P")
        work.finds("H_P", amounts["entropy"], "−Σ P log P")
        work.finds("H_PQ", amounts["cross_entropy"], "−Σ P log Q")
        work.finds("KL_terms", info.kl_terms(p, q) / self.nats, "P log(P / Q)")
        work.finds("KL", amounts["kl"], KL_RULE)
        return work.finds("KL_reverse", amounts["reverse_kl"], "Σ Q log(Q / P)")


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

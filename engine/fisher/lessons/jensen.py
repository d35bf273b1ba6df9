"""Why KL ≥ 0: −KL = E[log Q/P] ≤ log E[Q/P] = log Σ Q ≤ 0, the sums over P's support."""

from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.plot import Plot
from ...plots.shapes import SQUARE
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..caching import once_per_state
from ..drawing.axes import axis_end
from ..drawing.bars import draw_strips
from ..drawing.light import light_line, light_point
from ..formulas import KL_OF_TABLES as KL
from ..maths import information as info
from ..proof import ProofState, Wording
from ..settings import OUTCOMES, table_setting, unit_setting
from ..tables import TablesProof
from ..worksheets.tables import entropy

RATIO = r"\frac{Q(x)}{P(x)}"
MEAN_OF_LOG, LOG_OF_MEAN = rf"E_P \left(\log {RATIO}\right)", rf"\log E_P \left({RATIO}\right)"
TOTAL = r"\sum_{P(x) > 0} Q(x)"
FAR = 1e3  # for what is infinitely far down, or too far right to draw


class Jensen(TablesProof):
    title = "Why KL ≥ 0"
    point = "A chord lies under the logarithm, so KL is never negative."
    conclusion = "KL is never negative, and it is 0 only where Q equals P."

    p = table_setting("P", "truth", 0.6, 0.4)
    q = table_setting("Q", "model", 0.12, 0.88)
    unit = unit_setting("bits")
    buttons = {"Make Q equal P": Edit("match")}
    worksheet = Topic(entropy)

    phases = {
        "points": "the points",
        "mean": "their mean",
        "jensen": "Jensen's inequality",
        "cancel": "cancel P",
        "total": "add up Q",
        "closer": "move Q towards P",
        "merge": "make Q equal P",
        "result": "the result",
    }
    pulls = {"closer": 0.5, "merge": 1.0}
    aim = f"{KL} ≥ 0"
    wordings = {
        "mean": Wording(
            "The definition, with the ratio turned over", f"−{KL}", MEAN_OF_LOG, "centre"
        ),
        "jensen": Wording("Jensen's inequality: log is concave", "", LOG_OF_MEAN, "gap"),
        "cancel": Wording("P cancels in the mean", "", rf"\log {TOTAL}", "mean ratio"),
        "total": Wording("Q adds up to 1", "", r"\log 1 = 0", "one"),
        "result": Wording("Lines 1 to 4, times −1", KL, "0", "kl"),
    }

    def pulled(self, p: Floats, q: Floats, pull: float) -> tuple[Floats, Floats]:
        return p, (1 - pull) * q + pull * p

    def ratios(self, state: ProofState) -> Floats:
        """Q/P, and 1 where P is 0."""
        with np.errstate(over="ignore"):
            return np.exp(-info.log_ratios(*self.tables(state)))

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        p, q = self.tables(state)
        kl, logs = info.kl(p, q) / self.nats, -info.log_ratios(p, q)
        mean_of_log = float(p @ logs) / self.nats
        mean = np.exp(logs - info.information(p)).sum()  # Σ P × Q/P, where Q/P might overflow
        log_of_mean, log_of_total = -info.information(np.array([mean, q[p > 0].sum()])) / self.nats
        return {
            "mean": Sides(-kl, "=", mean_of_log),
            "jensen": Sides(mean_of_log, "≤", log_of_mean),
            "cancel": Sides(log_of_mean, "=", log_of_total),
            "total": Sides(log_of_total, "≤", 0.0),
            "result": Sides(kl, "≥", 0.0),
        }

    @once_per_state
    def numbers(self, state: ProofState) -> dict[str, Any]:
        p, q = self.tables(state)
        return {"p": p, "q": q, "unit": self.unit, "kl": info.kl(p, q) / self.nats}

    def remark(self, state: ProofState) -> Caption:
        (p, q), sides = self.tables(state), self.sides(state)
        happen, ratios = np.flatnonzero(p > 0), self.ratios(state)
        unit, result = rf"\, {text(self.unit)}", self.result(state)
        merged = np.allclose(ratios[happen], ratios[happen[0]], rtol=1e-12, atol=0)
        kl, unused = sides["result"].left, q[p == 0].sum() > 0
        logs, products = (
            " + ".join(f"{written(p[i])} {sign} {written(ratios[i])}" for i in happen)
            for sign in (r"\log", "×")
        )
        match state.phase:
            case "points":
                each = (
                    rf"{text(OUTCOMES[i])}: \frac{{{written(q[i])}}}{{{written(p[i])}}} "
                    f"= {written(ratios[i])}"
                    for i in happen
                )
                return Caption(
                    "Can KL be negative?",
                    "Put each outcome that can happen on the logarithm, at Q/P, "
                    "with a weight of P.",
                    r"\qquad ".join(each),
                )
            case "mean":
                return Caption(
                    "The mean of the logs",
                    say(
                        Claim(
                            kl == np.inf,
                            "Q calls an outcome impossible that happens, "
                            "so its point is infinitely far down.",
                        ),
                        otherwise="The points' centre of mass is at a height of −KL.",
                    ),
                    f"−{KL} = {logs} = {result}{unit}",
                )
            case "jensen":
                return Caption(
                    "Jensen's inequality",
                    "No chord rises above the logarithm, so neither does the centre of mass.",
                    rf"{written(sides['jensen'].left)} ≤ \log({products}) = {result}{unit}",
                )
            case "cancel":
                total = " + ".join(written(q[i]) for i in happen)
                return Caption(
                    "The mean of the ratios",
                    "Each weight P cancels the P beneath its ratio, and leaves Q.",
                    rf"\log \sum P(x) {RATIO} = \log({total}) = {result}{unit}",
                )
            case "total":
                return Caption(
                    "At most 1",
                    say(
                        Claim(
                            unused,
                            "Q spends some probability on what never happens, "
                            "so this sum is below 1.",
                        ),
                        otherwise="All of Q lies on outcomes that happen, "
                        "so this sum is exactly 1.",
                    ),
                    rf"\log {written(q[happen].sum())} ≤ \log 1 = {lit('0')}",
                )
        title = {"closer": "Bring Q towards P", "merge": "When is it 0?"}.get(state.phase, "KL ≥ 0")
        sentence = say(
            Claim(
                merged and not unused,
                "Q equals P: the points have merged at 1, no chord is left, and each ≤ is =.",
            ),
            Claim(
                merged,
                "The points have merged, but Q spends probability elsewhere, so KL is above 0.",
            ),
            otherwise="While the points are apart, their centre of mass is below the curve, "
            "and KL is above 0.",
        )
        return Caption(title, sentence, f"{KL} = {lit(written(kl))}{unit}")

    def draw(self, state: ProofState, slide: Slide) -> None:
        slide.derivation()
        plot = self._draw_logarithm(slide)
        self._draw_chord(state, plot, slide.caption.lit)
        draw_strips(slide, *self.tables(state))

    def _draw_logarithm(self, slide: Slide) -> Plot:
        # By the tables as they are set, so that the axes hold still while the points merge
        spread = self.ratios(ProofState()).clip(1e-3, 40)
        right = axis_end(1.05 * spread.max(), least=3)
        depth = axis_end(*-1.1 * np.log(spread[spread > 1e-3]), least=2)
        plot = slide.panel(
            "A chord under the logarithm",
            "chord",
            note="a larger point has more of P",
            hint="Drag a point along the curve. Bring the points together, and KL goes.",
        ).plot(
            x=(0, right),
            y=(-depth / self.nats, (np.log(right) + 0.25) / self.nats),
            xlabel="Q/P",
            ylabel=f"log Q/P, in {self.unit}",
        )
        first, last = np.maximum(plot.view[:2], np.exp(-depth))
        x = np.geomspace(first, last, 120)
        plot.horizontal(0, "rule", dashed=False)
        plot.line(x, np.log(x) / self.nats, "ink", 4)
        return plot

    def _draw_chord(self, state: ProofState, plot: Plot, lit: str) -> None:
        """Each outcome as a point on the logarithm, and their centre of mass under it."""
        (p, q), sides, view = self.tables(state), self.sides(state), plot.view
        x = self.ratios(state).clip(max=FAR)
        with np.errstate(divide="ignore"):
            y = (np.log(x) / self.nats).clip(min=-FAR)
        happen = sorted(np.flatnonzero(p > 0).tolist(), key=lambda outcome: x[outcome])
        mean = q[happen].sum()
        low, high = np.clip([sides["jensen"].left, sides["jensen"].right], -FAR, None)

        match lit:
            case "centre":
                light_point(plot, mean, low)
            case "gap" | "kl":
                light_line(plot, [mean, mean], [low, high if lit == "gap" else 0])
            case "mean ratio":
                light_line(plot, [mean, mean], [view.bottom, high])
            case "one":
                light_line(plot, [0, 1], [0, 0])
                light_point(plot, 1, 0)

        if self.reached(state, "mean"):
            plot.polygon(x[happen], y[happen], colours.KL, 0.12)
            plot.line(x[[*happen, happen[0]]], y[[*happen, happen[0]]], colours.KL, 4)
            plot.line([0, mean], [low, low], colours.KL, 2, dashed=True)
            words = f"mean of the logs: −KL = {number(-float(sides['result'].left))}"
            plot.label(mean, low, words, colours.KL, shift=(26, 34), size=24)
        if self.reached(state, "jensen"):
            top = 0 if state.phase == "result" else high
            plot.line([mean, mean], [low, top], colours.KL, 8)
            plot.label(mean, high, "log of the mean", "ink", "right", shift=(-20, -34), size=24)
        if self.reached(state, "cancel"):
            plot.line([mean, mean], [view.bottom, low], "muted", 2, dashed=True)
            words = f"mean of Q/P = {number(mean)}"
            plot.label(mean, view.bottom, words, shift=(20, -24), size=24)

        if not plot.zoomed:  # a point that is off the plot waits at its edge
            x, y = x.clip(view.left, view.right), y.clip(view.bottom, view.top)
        for i in happen:
            name = OUTCOMES[i]  # as a key too, since the points change places along the curve
            plot.marker(x[i], y[i], colours.P, "card", 14 + 36 * p[i] ** 0.5, key=name)
            plot.label(x[i], y[i], name, colours.P, "centre", shift=(-8, -44), size=24, key=name)
            plot.grip(x[i], y[i], Edit("ratio", (i,)), reach=34)
        if self.reached(state, "jensen"):
            plot.marker(mean, high, "ink", "card", 20, SQUARE)
        if self.reached(state, "mean"):
            plot.marker(mean, low, colours.KL, "card", 24, SQUARE)

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        work, sides = self.tables_working(*self.tables(state)), self.sides(state)["jensen"]
        work.finds("mean_of_log", sides.left, "Σ P log(Q / P)")
        work.finds("log_of_mean", sides.right, "log Σ P (Q / P), over the outcomes with P > 0")
        work.finds("KL", self.numbers(state)["kl"], "Σ P log(P / Q)")
        return self.with_line(work, state)

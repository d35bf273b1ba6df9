"""The chain rule: KL between joint tables is KL of the marginals plus that of the conditionals."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.settings import Changes
from ...core.slide import Slide
from ...core.state import State
from ...plots.controls import Edit
from ...plots.plot import Plot
from ...plots.shapes import SQUARE, Key
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..drawing.axes import axis_end, by_outcome
from ..drawing.bars import Amount, bar_plot, draw_totals, grouped_bars, is_narrow
from ..formulas import sum_of, tint
from ..joints import COLUMNS, ROWS, JointsLesson
from ..maths import information as info
from ..tables import edited

DRAG_FOR_ONE = 400  # pixels of dragging that add a probability of 1
GAP, APART = 8, 20  # pixels after each cell, and further ones before a row's sum


class Pair(NamedTuple):
    """The two distributions that a step compares. One that is undefined is all NaN."""

    title: str
    outcomes: Sequence[str]
    p: Floats
    q: Floats


class Chain(JointsLesson[State]):
    title = "The chain rule"
    point = "KL between joint tables is KL of the marginals plus KL of the conditionals."
    conclusion = "The two parts add up to the whole."

    buttons = {"Give Q the marginal of P": Edit("match marginals")}

    phases = {
        "joint": "the whole",
        "marginal": "X alone",
        "row 0": "Y given X = 0",
        "row 1": "Y given X = 1",
        "average": "average the rows",
        "sum": "add up",
    }

    def pair(self, state: State) -> Pair:
        p, q = self.joints
        if state.phase == "marginal":
            return Pair("P(X) and Q(X)", ("X = 0", "X = 1"), p.sum(axis=1), q.sum(axis=1))
        if state.phase.startswith("row"):
            x = int(state.phase[-1])
            title = f"P(Y | X = {x}) and Q(Y | X = {x})"
            outcomes = [f"Y = {y}" for y in range(COLUMNS)]
            rows = (each[x] / (each[x].sum() or np.nan) for each in (p, q))
            return Pair(title, outcomes, *rows)
        cells = [f"{x}, {y}" for x, y in np.ndindex(ROWS, COLUMNS)]
        return Pair("P(X, Y) and Q(X, Y)", cells, p.ravel(), q.ravel())

    def edit(self, state: State, edit: Edit) -> Changes:
        p, q = self.joints
        if edit.name == "match marginals":
            rows = np.where(q.any(axis=1, keepdims=True), info.conditionals(q), 1 / COLUMNS)
            return {"q": (rows * p.sum(axis=1, keepdims=True)).ravel().tolist()}
        return edited(self.given, edit)

    def report(self, state: State) -> dict[str, Any]:
        return self.numbers(state)

    def caption(self, state: State) -> Caption:
        amounts, pair = self.numbers(state), self.pair(state)
        weights, q_weights = self.joints.sum(axis=2)
        whole = tint(colours.KL, r"\mathrm{KL}(P(X, Y) \parallel Q(X, Y))")
        first = tint(colours.MARGINAL, r"\mathrm{KL}(P(X) \parallel Q(X))")
        second = tint(colours.CONDITIONAL, r"\mathrm{KL}(P(Y \mid X) \parallel Q(Y \mid X))")
        added = sum_of(info.kl_terms(pair.p, pair.q) / self.nats)

        def equals(amount: float) -> str:
            return rf"= {lit(number(amount))} \, {text(self.unit)}"

        match state.phase:
            case "joint":
                return Caption(
                    "The whole",
                    "Treat the six cells as six outcomes, and add up P log (P / Q) over them.",
                    f"{whole} = {added} {equals(amounts['joint'])}",
                )
            case "marginal":
                sentence = "Add up each row, forgetting Y. How wrong is Q about X alone?"
                formula = f"{first} = {added} {equals(amounts['marginal'])}"
                return Caption("First part", sentence, formula)
            case "average":
                pairs = zip(weights, amounts["rows"], strict=True)
                average = " + ".join(f"{number(w, 2)} × {number(kl)}" for w, kl in pairs if w)
                sentence = "Average the rows' divergences, each as often as P visits that row."
                formula = f"{second} = {average} {equals(amounts['conditional'])}"
                return Caption("Second part", sentence, formula)
            case "sum":
                parts = f"{number(amounts['marginal'])} + {number(amounts['conditional'])}"
                total = amounts["marginal"] + amounts["conditional"]
                return Caption(
                    "The chain rule",
                    "The error about X, plus the error about Y once X is known, is the whole.",
                    f"{first} + {second} = {parts} {equals(total)}",
                )
        x = int(state.phase[-1])
        row = rf"\mathrm{{KL}}(P(Y \mid X = {x}) \parallel Q(Y \mid X = {x}))"
        if weights[x] == 0:
            sentence = f"P never visits the row X = {x}, so it counts for nothing."
            formula = f"P(X = {x}) = {lit('0')}"
        elif q_weights[x] == 0:
            sentence = f"Q rules out the whole row X = {x}, so whatever Y turns up costs ∞."
            formula = rf"Q(X = {x}) = 0 \quad {row} {equals(np.inf)}"
        else:
            sentence = f"Scale the row X = {x} to add up to 1. How wrong is Q about Y there?"
            formula = f"{row} = {added} {equals(amounts['rows'][x])}"
        return Caption(f"Given X = {x}", sentence, formula)

    def draw(self, state: State, slide: Slide) -> None:
        page = slide.panel(
            "Joint tables",
            "tables",
            note="drag a cell up or down",
            hint="Drag a cell up or down, or click it to type. The others make up the difference.",
        ).diagram()
        for which in range(2):
            area, margin = (0, which / 2, 1, (which + 1) / 2), (84, 38, 10 + APART, 10)
            table = page.inset(
                (0, COLUMNS + 1), (ROWS, 0), style="diagram", area=area, margin=margin
            )
            self._draw_table(state, table, which)

        title, outcomes, p, q = self.pair(state)
        keys = [Key(name, colour, SQUARE) for name, colour in colours.TABLES]
        panel = slide.panel(title, "pair", note=keys)
        panel.numbers = lambda: by_outcome({"P": p, "Q": q})
        plot = bar_plot(panel, outcomes, (0, 1.2 if (np.r_[p, q] > 0.5).any() else 0.6))
        grouped_bars(plot, [(colours.P, p), (colours.Q, q)], is_narrow(panel), size=19, decimals=2)

        known = self.numbers(state)
        whole, first, second = known["joint"], known["marginal"], known["conditional"]
        parts = [
            Amount("KL of X", colours.MARGINAL, first, self.reached(state, "marginal")),
            Amount("KL of Y given X", colours.CONDITIONAL, second, self.reached(state, "average")),
        ]
        rows = [Amount("KL of X and Y", colours.KL, whole)], parts
        draw_totals(slide, rows, axis_end(whole, first, least=0.6 / self.nats), self.unit)

    def _draw_table(self, state: State, plot: Plot, which: int) -> None:
        """Cells that fill like glasses, with each row's sum at its end."""
        (name, colour), joint = colours.TABLES[which], self.joints[which]
        plot.text(0, 0, name, colour, 32, bold=True, shift=(-76, -20))
        headings = *(f"Y = {y}" for y in range(COLUMNS)), f"{name}(X)"
        asides = [0] * COLUMNS + [APART]
        for y, (heading, aside) in enumerate(zip(headings, asides, strict=True)):
            plot.text(y + 0.5, 0, heading, "muted", 21, "centre", shift=(aside - GAP / 2, -20))
        for x in range(ROWS):
            area = 0, x / ROWS, 1, (x + 1) / ROWS
            row = plot.inset(plot.view[:2], style="diagram", area=area, margin=(0, 0, 0, GAP))
            row.text(0, 0.5, f"X = {x}", "muted", 21, shift=(-76, 0))
            for y, value in enumerate([*joint[x].tolist(), joint[x].sum()]):
                cell, pad = (y, y + 1), (-asides[y], 0, asides[y] - GAP, 0)
                row.box(cell, (0, 1), "back", radius=4, pad=pad)
                row.box(cell, (0, value), colour, alpha=0.5, pad=pad)
                words = number(value, 2 if abs(value - round(value, 2)) < 1e-9 else 3)
                shift = asides[y] - GAP / 2, 0
                row.text(y + 0.5, 0.5, words, "", 28, "centre", shift=shift, room=1, pad=GAP)
                if y < COLUMNS:
                    edit = Edit("set", (which, x * COLUMNS + y))
                    row.dial(cell, (0, 1), edit, "Probability", value, 1 / DRAG_FOR_ONE)
            if state.phase in (f"row {x}", "average"):
                pad = 0, 0, -GAP, 0
                row.box((0, COLUMNS), (0, 1), edge=colours.CONDITIONAL, width=5, radius=6, pad=pad)
        if state.phase == "marginal":
            sums, pad = (COLUMNS, COLUMNS + 1), (-APART, 0, APART - GAP, -GAP)
            plot.box(sums, (0, ROWS), edge=colours.MARGINAL, width=5, radius=6, pad=pad)

"""The chain rule for KL: the log of a product is a sum, and each part is a KL."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.slide import Slide
from ...core.working import Working
from ...plots.controls import Edit
from ...plots.plot import Plot
from ...text.formulas import lit, matrix, text
from ...text.numbers import number
from .. import colours
from ..caching import once_per_state
from ..drawing.bars import draw_strips
from ..drawing.light import light_plot
from ..formulas import sum_of, tint
from ..joints import COLUMNS, ROWS, JointsLesson
from ..maths import information as info
from ..proof import ProofState, Wording
from ..tables import TablesProof

JOINT = tint(colours.KL, r"\mathrm{KL}(P(X,Y) \parallel Q(X,Y))")
CELLS = r"\sum_{x,y} P(x,y)"
OF_X, OF_Y = r"\log \frac{P(x)}{Q(x)}", r"\log \frac{P(y|x)}{Q(y|x)}"
FIRST = tint(colours.MARGINAL, f"{CELLS} {OF_X}")
SECOND = tint(colours.CONDITIONAL, f"{CELLS} {OF_Y}")
MARGINAL = tint(colours.MARGINAL, rf"\sum_x P(x) {OF_X}")
CONDITIONAL = tint(colours.CONDITIONAL, rf"\sum_x P(x) \sum_y P(y|x) {OF_Y}")
KL_OF_X = tint(colours.MARGINAL, r"\mathrm{KL}(P(X) \parallel Q(X))")
KL_OF_Y = tint(colours.CONDITIONAL, r"\mathrm{KL}(P(Y|X) \parallel Q(Y|X))")
OF_CELL, FACTORS = r"\frac{P(x,y)}{Q(x,y)}", r"\frac{P(x) P(y|x)}{Q(x) Q(y|x)}"
CELL_NAMES = tuple(f"({x},{y})" for x, y in np.ndindex(ROWS, COLUMNS))
# The three areas: a name, a key of `numbers`, a colour, and the lights that fall on it
AREAS = (
    ("x and y", "joint", colours.KL, ("whole", "areas")),
    ("= x alone", "marginal", colours.MARGINAL, ("parts", "marginal", "areas")),
    ("+ y given x", "conditional", colours.CONDITIONAL, ("parts", "conditional", "areas")),
)
LABELS, HEAD, GAP = 178, 56, 22  # pixels left of the areas, above them, and between them


class ChainProof(JointsLesson[ProofState], TablesProof):
    title = "Why the chain rule"
    point = "The log of a product is a sum, so the joint KL splits in two."
    conclusion = "Neither part is negative, so the joint KL is at least the marginal KL."

    buttons = {"Make Q equal P": Edit("match")}

    phases = {
        "tables": "the tables",
        "joint": "the joint KL",
        "product": "the product rule",
        "split": "split the log",
        "marginal": "the first sum",
        "conditional": "the second sum",
        "result": "the result",
    }
    aim = f"{JOINT} = {KL_OF_X} + {KL_OF_Y}"
    wordings = {
        "joint": Wording("The definition", JOINT, rf"{CELLS} \log {OF_CELL}", "whole"),
        "product": Wording("The product rule", "", rf"{CELLS} \log {FACTORS}", "groups"),
        "split": Wording("The log of a product is a sum", "", f"{FIRST} + {SECOND}", "parts"),
        "marginal": Wording("Sum over y", "", f"{MARGINAL} + {SECOND}", "marginal"),
        "conditional": Wording(
            "The product rule again", "", f"{MARGINAL} + {CONDITIONAL}", "conditional"
        ),
        "result": Wording("The definition, twice", "", f"{KL_OF_X} + {KL_OF_Y}", "areas"),
    }

    @cached_property
    def log_ratios(self) -> Floats:
        """For each cell, log P/Q: of the joint, of its x, and of its y given x."""
        p, q = self.joints
        of_x = info.log_ratios(p.sum(axis=1), q.sum(axis=1))[:, None]
        of_y = info.log_ratios(info.conditionals(p), info.conditionals(q))
        logs = np.array([info.log_ratios(p, q), np.where(p > 0, of_x, 0.0), of_y])
        return np.asarray(logs / self.nats)

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        (p, q), logs = self.joints, self.log_ratios
        p_x, q_x, kl = p.sum(axis=1), q.sum(axis=1), self.numbers(state)
        p_y, q_y = info.conditionals(p), info.conditionals(q)
        whole, first, second = (p * logs).sum(axis=(1, 2))
        products = (p * info.log_ratios(p_x[:, None] * p_y, q_x[:, None] * q_y)).sum() / self.nats
        marginal = p_x @ info.log_ratios(p_x, q_x) / self.nats
        conditional = p_x @ (p_y * logs[2]).sum(axis=1)
        chain = [kl["joint"], whole, products, first + second, marginal + second]
        chain += [marginal + conditional, kl["marginal"] + kl["conditional"]]
        pairs = zip([*self.phases][1:], pairwise(chain), strict=True)
        return {name: Sides(left, "=", right) for name, (left, right) in pairs}

    def remark(self, state: ProofState) -> Caption:
        known, logs = self.numbers(state), self.log_ratios
        p, q, unit = known["p"], known["q"], rf"\, {text(self.unit)}"
        marginal, conditional = written(known["marginal"]), written(known["conditional"])
        p_x, result = p.sum(axis=1), self.result(state) + unit
        match state.phase:
            case "tables":
                return Caption(
                    "Two joint tables",
                    "Each pair (x, y) gets a column as wide as P(x, y), "
                    "and as high as the log of P over Q.",
                    rf"{tint(colours.P, 'P')} = {matrix(p)} \qquad {tint(colours.Q, 'Q')} "
                    f"= {matrix(q)}",
                )
            case "joint":
                return Caption(
                    "KL is an area",
                    "Add up width times height. What lies below the line counts against.",
                    f"{JOINT} = {sum_of((p * logs[0]).ravel())} = {result}",
                )
            case "product":
                x, y = np.argwhere(p)[0]  # a cell that happens, so that its row has shares
                factors = f"{written(p_x[x])} × {written(p[x, y] / p_x[x])}"
                return Caption(
                    "First x, then y",
                    "Each cell is the probability of its x, times its own share of that.",
                    rf"P({x},{y}) = P(X = {x}) P(Y = {y} \mid X = {x}) = {factors} "
                    f"= {lit(written(p[x, y]))}",
                )
            case "split":
                return Caption(
                    "Each column splits",
                    "Its height is a part for x plus a part for y given x. Its width stays.",
                    f"{FIRST} + {SECOND} = {lit(f'{marginal} + {conditional}')}{unit}",
                )
            case "marginal":
                terms = sum_of((p * logs[1]).sum(axis=1))
                return Caption(
                    "The first parts join",
                    "Columns with the same x are equally high, "
                    "so they join into one of width P(x).",
                    f"{MARGINAL} = {terms} = {lit(marginal)}{unit}",
                )
            case "conditional":
                pairs = zip(p_x, known["rows"], strict=True)
                terms = " + ".join(f"{written(w)} × {written(kl)}" for w, kl in pairs if w)
                return Caption(
                    "The second parts group",
                    "Within each x, the mean height is a KL between conditionals, "
                    "and the width is P(x).",
                    f"{CONDITIONAL} = {terms} = {lit(conditional)}{unit}",
                )
        return Caption(
            "The chain rule",
            "The whole area is the sum of the two below it, and each of those is a KL.",
            f"{JOINT} = {tint(colours.MARGINAL, marginal)} + "
            f"{tint(colours.CONDITIONAL, conditional)} = {result}",
        )

    def draw(self, state: ProofState, slide: Slide) -> None:
        slide.derivation()
        note = f"width P, height log P/Q in {self.unit}"
        heights = self.log_ratios.reshape(3, -1)[: 3 if self.reached(state, "split") else 1]
        # The rows share the height that the gaps leave, and each then moves down past its own.
        panel = slide.panel("KL as an area", "areas", note=note)
        page = panel.diagram(margin=(0, HEAD, 0, GAP * len(heights)))
        # ∞ is an arrow, half as high again as the highest column of any row.
        highest = heights.max(initial=1, where=np.isfinite(heights))
        finite = np.minimum(heights, 1.5 * highest)
        spans = np.ceil(2 * np.array([-finite, finite]).max(axis=2).clip(min=0.5)).T * [-0.5, 0.5]
        # One scale for all the rows, which zoom only across, so that their heights add up
        ends = (np.r_[0, np.cumsum(np.diff(spans))] / np.diff(spans).sum()).tolist()
        for row, span in enumerate(spans.tolist()):
            area, margin = (0, ends[row], 1, ends[row + 1]), (0, GAP * row + 4, 0, -GAP * (row + 1))
            band = page.inset(style="diagram", area=area, margin=margin)
            name, key, colour, lights = AREAS[row]
            if slide.caption.lit in lights:
                light_plot(band)
            band.text(0, 0.5, name, colour, 24, bold=True, shift=(10, -18))
            if self.reached(state, "joint"):
                amount = number(self.numbers(state)[key])
                band.text(0, 0.5, amount, colour, 30, bold=True, shift=(10, 18))
            edges = [np.array([(0, 1), (end, end)]) for end in span]
            plot = band.inset(
                (0, 1), span, style="bare", zoom="areas", fit=edges, margin=(LABELS, 9, 16, 9)
            )
            self._draw_columns(state, plot, row, heights[row].tolist())
        if self.reached(state, "product"):
            margin = LABELS, -HEAD, 16, 0
            head = page.inset(
                plot.view[:2], (HEAD, 0), style="diagram", area=(0, 0, 1, 0), margin=margin
            )
            self._draw_groups(head, slide.caption.lit == "groups")
        draw_strips(slide, *self.given, CELL_NAMES)

    def _borders(self, plot: Plot) -> list[float]:
        """The borders of the six columns, as far as they are in view."""
        return list(np.r_[0, np.cumsum(self.given[0])].clip(*plot.view[:2]))

    def _draw_columns(self, state: ProofState, plot: Plot, row: int, heights: list[float]) -> None:
        """One area: a column for each cell, or for each x once they have joined."""
        colour, top, borders = AREAS[row][2], plot.view.top, self._borders(plot)
        if row == 1 and self.reached(state, "marginal"):
            borders = borders[::COLUMNS]
            heights = [max(each, key=abs) for each in np.reshape(heights, (ROWS, COLUMNS))]
        grouped = row == 2 and self.reached(state, "conditional")

        def column(left: float, right: float, height: float, alpha: float, words: str) -> None:
            if left == right:
                return
            if height == np.inf:
                alpha = 0.2
                plot.arrow(((left + right) / 2, 0), ((left + right) / 2, top), colour, 7)
            plot.box((left, right), (0, min(height, top)), colour, alpha=alpha, pad=(-2, 0, -2, 0))
            clear = 0, (17 if grouped else 16) if height >= 0 else -16
            x, room = (left + right) / 2, right - left
            plot.text(x, 0, words, "", 21, "centre", shift=clear, room=room, pad=18, optional=True)

        for (left, right), height in zip(pairwise(borders), heights, strict=True):
            words = "" if grouped else number(round(height, 2), 2)
            column(left, right, height, 0.3 if grouped else 0.75, words)
        plot.horizontal(0, "ink", dashed=False)
        if self.reached(state, "product"):
            plot.vertical(self.joints[0, 0].sum())
        if grouped:
            groups = zip(pairwise(borders[::COLUMNS]), self.numbers(state)["rows"], strict=True)
            for (left, right), kl in groups:
                column(left, right, kl, 1, f"mean {number(kl)}")

    def _draw_groups(self, plot: Plot, lit: bool) -> None:
        """Over the columns that share an x, its probability under P and Q. y is in pixels."""
        if lit:
            light_plot(plot, pad=(8, 0, 8, 0))
        inset = plot.view.width / 200
        for x, (left, right) in enumerate(pairwise(self._borders(plot)[::COLUMNS])):
            if (room := right - left) > 3 * inset:
                ends = np.repeat([left + inset, right - inset], 2)
                plot.line(ends, [54, 47, 47, 54], colours.MARGINAL)
            p, q = self.joints[:, x].sum(axis=1)
            for words, y in ((f"x = {x}", 10), (f"P {number(p, 2)}, Q {number(q, 2)}", 33)):
                plot.text(left + room / 2, y, words, align="centre", room=room, optional=True)

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        return self.with_line(super().working(before, state), state)

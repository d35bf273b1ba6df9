"""Differentiate ∫ p dx = 1 once, and the score has mean 0. Twice, and Cov[score] = −E[∇² log p]."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.plot import Plot
from ...text.formulas import lit
from ...text.numbers import number
from .. import colours
from ..averaging import AveragingProof
from ..caching import once_per_state
from ..drawing.axes import axis_end
from ..drawing.light import light_line, light_plot
from ..formulas import tint
from ..homework import FISHER_RULE, family_working
from ..proof import ProofState, Wording
from ..worksheets import gaussian as questions

COVARIANCE, SQUARE = tint(colours.FISHER, r"\mathrm{Cov}[s]"), tint(colours.FISHER, "E[s s^T]")
HESSIAN = tint(colours.CURVATURE, r"E[∇^2 \log p]")
GAINED, LOST = colours.Q, colours.P


class Integrands(NamedTuple):
    """What is integrated: a value at each x, with derivatives along one parameter."""

    p: Floats
    nudged: Floats  # p, after a small step in θ
    score: Floats
    slope: Floats  # ∇p = p s
    square: Floats  # p s²
    curvature: Floats  # −p ∇² log p


class ScoreProof(AveragingProof):
    title = "Why I(θ) is a curvature"
    point = (
        "Probabilities add up to 1, so the score has mean 0 and its covariance is the curvature."
    )
    conclusion = "Both results come from one fact: probabilities add up to 1 at every θ."

    preset = {"family": "gaussian"}
    worksheet = Topic(questions.scores)

    phases = {
        "score": "the score",
        "slope": "its mean",
        "swap": "swap the order",
        "zero": "the total",
        "spread": "its covariance",
        "quotient": "differentiate again",
        "again": "swap again",
        "result": "the result",
    }
    aim = rf"E[s] = 0, \quad {COVARIANCE} = −{HESSIAN}"

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        under = self.under
        p, s, mean = under.p, under.score, under.mean(under.score)
        slope, curvature = p * s, p * (under.hessian + s[:, None] * s)  # ∇p and ∇²p
        centred = s - mean[:, None]
        covariance, square = under.mean(centred[:, None] * centred), under.mean(s[:, None] * s)
        total_slope, hessian = under.total_slope(), under.mean(under.hessian)
        quotient = under.integral(curvature) - square
        return {
            "slope": Sides(mean, "=", under.integral(slope)),
            "swap": Sides(under.integral(slope), "=", total_slope),
            "zero": Sides(total_slope, "=", 0 * mean),
            "spread": Sides(covariance, "=", square),
            "quotient": Sides(hessian, "=", quotient),
            "again": Sides(quotient, "=", under.total_curvature() - covariance),
            "result": Sides(covariance, "=", -hessian),
        }

    def total(self, of: str) -> str:
        """TeX for its sum or its integral over x."""
        return rf"\sum_x {of}" if self.under.family.discrete else rf"\int {of} \, dx"

    @property
    def wordings(self) -> dict[str, Wording]:
        total = self.total
        slope = total(r"p \frac{∇p}{p}") + " = " + total("∇p")
        swap = "Swap ∇ and " + ("∑" if self.under.family.discrete else "∫")
        return {
            "slope": Wording("The chain rule: ∇ log p = ∇p / p", "E[s]", slope, "slope"),
            "swap": Wording(f"{swap}: θ does not move the support", "", f"∇ {total('p')}", "moved"),
            "zero": Wording("Probabilities add up to 1", "", "∇1 = 0", "balance"),
            "spread": Wording("The mean is 0", COVARIANCE, SQUARE, "square"),
            "quotient": Wording(
                "The quotient rule", HESSIAN, f"{total('∇^2 p')} − {SQUARE}", "curvature"
            ),
            "again": Wording(
                f"{swap}; line 4", "", f"∇^2 {total('p')} − {COVARIANCE}", "difference"
            ),
            "result": Wording("∇²1 = 0", COVARIANCE, f"−{HESSIAN}", "both"),
        }

    def remark(self, state: ProofState) -> Caption:
        total, result = self.total, self.result(state)
        fisher = written(self.fisher)
        return {
            "score": Caption(
                "The score",
                "The score says how fast the log of each outcome's probability grows with θ.",
                rf"s = ∇_θ \log p_θ(x) \qquad θ = {written(self.under.theta, 2)}",
            ),
            "slope": Caption(
                "The mean score",
                "Weighted by p, the score is the slope of p itself. Its mean is this signed area.",
                f"E[s] = {total('∇p')} = {result}",
            ),
            "swap": Caption(
                "The change in the total",
                "Nudge θ. The sum of all the changes in p is the change in the sum.",
                f"{total('∇p')} = ∇ {total('p')} = {result}",
            ),
            "zero": Caption(
                "The mean is 0",
                "The total is 1 at every θ, so what some outcomes gain, the others lose.",
                f"E[s] = ∇1 = {result}",
            ),
            "spread": Caption(
                "The covariance",
                "With a mean of 0, the covariance is the mean square, in which nothing cancels.",
                rf"{COVARIANCE} = {SQUARE} − \cancel{{E[s] E[s]^T}} = {result}",
            ),
            "quotient": Caption(
                "The mean curvature",
                "Differentiate the score once more, and average. The same square appears.",
                f"{HESSIAN} = E "
                rf"\left(\frac{{∇^2 p}}{{p}} − \frac{{∇p ∇p^T}}{{p^2}}\right) = {result}",
            ),
            "again": Caption(
                "The difference cancels",
                "The two shapes differ by ∇²p. Its gains and losses cancel too, "
                "since the total stays 1.",
                rf"{HESSIAN} = \cancel{{∇^2 1}} − {COVARIANCE} = {result}",
            ),
            "result": Caption(
                "Fisher information",
                "Two shapes have one area: the score's covariance is the mean curvature of −log p.",
                f"I(θ) = {COVARIANCE} = −{HESSIAN} = {lit(fisher)}",
            ),
        }[state.phase]

    def score(self, state: ProofState) -> str:
        return f"I {written(self.fisher[self.varied, self.varied])}"

    @cached_property
    def _nudge(self) -> float:
        """A round step in the varied parameter, large enough to see."""
        room = self.under.family.room(self.under.theta, self.axis[:, None])[0]
        return float(f"{min(0.3 / self.fisher[self.varied, self.varied] ** 0.5, room / 2):.1g}")

    def integrands(self, x: Floats) -> Integrands:
        family, theta, i = self.under.family, self.under.theta, self.varied
        p, s = np.exp(family.log_density(theta, x)), family.score(theta, x)[i]
        nudged = np.exp(family.log_density(theta + self._nudge * self.axis, x))
        return Integrands(p, nudged, s, p * s, p * s**2, -p * family.hessian(theta, x)[i, i])

    def gained_and_lost(self, integrand: Callable[[Integrands], Floats]) -> tuple[float, float]:
        """Its areas above 0 and below. Having corners, they need a finer grid than their sum."""
        x, dx = self.under.x, 1.0
        if not self.under.family.discrete:
            edges = np.linspace(x[0], x[-1], 4001)
            x, dx = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
        lost = float(-integrand(self.integrands(x)).clip(max=0).sum() * dx)
        return float(self.under.integral(integrand(self.integrands(self.under.x)))) + lost, lost

    @cached_property
    def _curves(self) -> tuple[Floats, Integrands]:
        """The x that is drawn, and the integrands there."""
        family, theta = self.under.family, self.under.theta
        low, high = family.bulk(theta)
        left = -axis_end(-1.2 * low, least=4) if low < 0 or len(theta) > 1 else 0.0
        right = axis_end(1.2 * high, least=6 if family.discrete else 4)
        if family.discrete:  # as steps, so that each outcome's area is its value
            outcomes = np.arange(2.0 if len(self.under.x) == 2 else right + 1)
            return (outcomes[:, None] + [-0.5, 0.5]).ravel(), self.integrands(outcomes.repeat(2))
        x = np.union1d(np.linspace(left, right, 120), np.linspace(low, high, 200))
        return x, self.integrands(x)

    def draw(self, state: ProofState, slide: Slide) -> None:
        slide.derivation()
        (x, at), lit = self._curves, slide.caption.lit
        note = f"derivatives along {self.under.family.symbols[self.varied]}"
        panel = slide.panel("Averages as areas", "integrands", note=note)
        panel.numbers = lambda: {"x": x, **at._asdict()}
        page = panel.diagram()

        def plot(top: float, bottom: float, label: str, *curves: Floats) -> Plot:
            return page.inset(
                (x[0], x[-1]),
                (1.5 * np.array(curves).min(initial=0), 1.45 * np.array(curves).max()),
                xlabel="x" if bottom == 1 else "",
                ylabel=label,
                xwhole=self.under.family.discrete,
                fit=[(x, each) for each in (*curves, 0 * x)],
                area=(0, top, 1, bottom),
            )

        if self.reached(state, "spread"):
            self._draw_squares(state, plot(0, 1, "", at.square, at.curvature), lit)
        else:
            self._draw_nudge(state, plot(0, 0.5, "p", at.p, at.nudged), lit)
            if self.reached(state, "slope"):
                self._draw_slope(plot(0.5, 1, "p s", at.slope), lit)
            else:
                scores = plot(0.5, 1, "s", at.score)
                scores.horizontal(0, dashed=False)
                scores.line(x, at.score, "ink", 4)
        self.draw_sliders(slide)

    def _draw_nudge(self, state: ProofState, plot: Plot, lit: str) -> None:
        """p before and after a small step in θ."""
        (x, at), symbol = self._curves, self.under.family.symbols[self.varied]
        if lit == "moved":
            light_plot(plot)
        _shade_change(plot, x, at.p, at.nudged)
        plot.line(x, at.p, colours.P, 4)
        plot.line(x, at.nudged, colours.Q, 4)
        total = ": total 1" if self.reached(state, "swap") else ""
        _note(plot, f"at {symbol}{total}", colours.P)
        _note(plot, f"at {symbol} + {self._nudge:g}{total}", colours.Q)

    def _draw_slope(self, plot: Plot, lit: str) -> None:
        """∇p, whose two areas cancel."""
        x, slope = self._curves[0], self._curves[1].slope
        if lit == "slope":
            light_line(plot, x, slope)
        elif lit == "balance":
            light_plot(plot)
        _shade_change(plot, x, 0 * x, slope)
        plot.horizontal(0, dashed=False)
        plot.line(x, slope, "ink", 3)
        gained, lost = self.gained_and_lost(lambda at: at.slope)
        peak, trough = slope.argmax(), slope.argmin()
        words = f"gained {number(gained)}"
        plot.label(x[peak], slope[peak], words, GAINED, shift=(0, -20), size=24)
        plot.label(x[trough], slope[trough], f"lost {number(lost)}", LOST, shift=(0, 20), size=24)

    def _draw_squares(self, state: ProofState, plot: Plot, lit: str) -> None:
        """The score's square and the curvature: two shapes with one area."""
        (x, at), area = self._curves, number(self.fisher[self.varied, self.varied])
        shapes = [("square", at.square, colours.FISHER, "p s²")]
        if self.reached(state, "quotient"):
            shapes.append(("curvature", at.curvature, colours.CURVATURE, "−p ∇² log p"))
        for part, curve, colour, name in shapes:
            if lit in (part, "both"):
                light_line(plot, x, curve)
            if lit != "difference":
                plot.band(x, 0, curve, colour, 0.22)
                _note(plot, f"{name}: area {area}", colour)
        plot.horizontal(0, dashed=False)
        if lit == "difference":
            _shade_change(plot, x, at.curvature, at.square)
            gained, lost = self.gained_and_lost(lambda at: at.square - at.curvature)
            _note(plot, f"∇²p above 0: {number(gained)}", GAINED)
            _note(plot, f"∇²p below 0: {number(lost)}", LOST)
        for _, curve, colour, _ in shapes:
            plot.line(x, curve, colour, 4.5)

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        under = self.under
        work = family_working(self.family, theta=under.theta).finds("I", self.fisher, FISHER_RULE)
        work.finds("mean_score", under.mean(under.score), "E[s]")
        work.finds("mean_hessian", under.mean(under.hessian), "E[∇² ln p(x; theta)]")
        return self.with_line(work, state)


def _shade_change(plot: Plot, x: Floats, before: Floats, after: Floats) -> None:
    plot.band(x, before, np.maximum(before, after), GAINED, 0.5)
    plot.band(x, before, np.minimum(before, after), LOST, 0.5)


def _note(plot: Plot, words: str, colour: str) -> None:
    plot.label(plot.view.right, plot.view.top, words, colour, size=24)

"""Expand log p_θ+d in d and average: the constant cancels, the linear term is 0, ½ dᵀId is left."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, written
from ...core.setting_types import Number
from ...core.settings import Changes, Effect, setting
from ...core.slide import Slide
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.pen import Span
from ...plots.plot import Plot
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import colours
from ..averaging import AveragingProof
from ..caching import once_per_state
from ..drawing.light import light_line, light_point
from ..formulas import KL_OF_SHIFT as KL
from ..formulas import NATS, tint
from ..homework import shift_working
from ..maths.geometry import quadratic
from ..proof import ProofState, Wording
from ..worksheets import gaussian as questions

HALF = r"\frac{1}{2}"
CONSTANT = r"E[\log p_θ]"
LINEAR = tint(colours.PLAIN, r"d^T E[∇ \log p_θ]")
BEND = tint(colours.FISHER, rf"{HALF} d^T E[∇^2 \log p_θ] d")
QUADRATIC = tint(colours.FISHER, f"{HALF} d^T I(θ) d")
LINEAR_AT_X = tint(colours.PLAIN, r"d^T ∇ \log p_θ")
BEND_AT_X = tint(colours.FISHER, rf"{HALF} d^T ∇^2 \log p_θ d")
EXPANDED = rf"{CONSTANT} − E[\log p_θ + {LINEAR_AT_X} + {BEND_AT_X}]"
QUANTILES = 0.045, 0.3, 0.55, 0.8, 0.96  # of the outcomes drawn; uneven, so that no two coincide
TITLES = {  # of the plot, from each of these phases on
    "surprise": "Surprise, −log p at θ + d",
    "expand": "Constant + linear + quadratic",
    "constant": "Linear + quadratic",
    "linear": "Quadratic",
}


class Taylor(AveragingProof):
    title = "Why the quadratic"
    point = "Expand KL in d: the constant and linear terms vanish, and ½ dᵀI(θ)d comes first."
    conclusion = "KL has no constant term and no linear term, so near θ it is nearly ½ dᵀI(θ)d."

    size = setting(
        0.25,
        "Size of d",
        Number(-1, 1),
        "As a share of the way to the plot's edge.",
        Effect.SUBJECT,
    )
    worksheet = Topic(questions.shift)

    phases = {
        "surprise": "the surprise",
        "kl": "KL",
        "expand": "expand in d",
        "constant": "the constant term",
        "linear": "the linear term",
        "fisher": "the quadratic term",
        "result": "the result",
    }
    decimals = 4
    aim = f"{KL} = {QUADRATIC} + O(‖d‖^3)"
    wordings = {
        "kl": Wording("The definition", KL, rf"{CONSTANT} − E[\log p_{{θ+d}}]", "rise"),
        "expand": Wording("Taylor's expansion, to second order", "", EXPANDED, "mean"),
        "constant": Wording("The constant cancels", "", f"−{LINEAR} − {BEND}", "origin"),
        "linear": Wording("The score ∇ log p has mean 0", "", f"−{BEND}", "flat"),
        "fisher": Wording("The Fisher information I(θ) is −E[∇² log p]", "", QUADRATIC, "mean"),
        "result": Wording("Lines 1 to 5", KL, QUADRATIC, "gap"),
    }

    @cached_property
    def reach(self) -> float:
        """The greatest size of d: a round number, well inside θ's range."""
        family, theta = self.under.family, self.under.theta
        room = family.room(theta, np.outer(self.axis, [1, -1])).min()
        reach = min(0.6 * room, (2 * quadratic(self.fisher, self.axis)) ** -0.5)
        return round(float(reach), 1 - math.floor(math.log10(reach)))

    @property
    def d(self) -> Floats:
        return self.axis * self.size * self.reach

    @cached_property
    def terms(self) -> Floats:
        """The constant, the linear and the quadratic term of log p_θ+d, at each x."""
        under, d = self.under, self.d
        return np.array([under.log_p, d @ under.score, d @ (d @ under.hessian) / 2])

    @once_per_state
    def sides(self, state: ProofState) -> dict[str, Sides]:
        under, d, known = self.under, self.d, self.numbers(state)
        before = under.mean(under.log_p)
        exact = before - under.mean(under.family.log_density(under.theta + d, under.x))
        expanded = before - under.mean(self.terms.sum(axis=0))
        linear, bend = -d @ under.mean(under.score), -d @ under.mean(under.hessian) @ d / 2
        return {
            "kl": Sides(known["kl"], "=", exact),
            "expand": Sides(exact, "≈", expanded),
            "constant": Sides(expanded, "=", linear + bend),
            "linear": Sides(linear + bend, "=", bend),
            "fisher": Sides(bend, "=", known["quadratic"]),
            "result": Sides(known["kl"], "≈", known["quadratic"]),
        }

    @once_per_state
    def numbers(self, state: ProofState) -> dict[str, Any]:
        known, kl = super().numbers(state), self.under.family.kl(self.under.theta, self.d)
        half = quadratic(known["fisher"], self.d)
        return {**known, "d": self.d, "kl": float(kl), "quadratic": float(half)}

    def edit(self, state: ProofState, edit: Edit) -> Changes:
        if edit.name == "size":
            return {"size": round(min(max(edit.values[0] / self.reach, -1), 1), 2)}
        return super().edit(state, edit)

    def remark(self, state: ProofState) -> Caption:
        known, result = self.numbers(state), self.result(state) + NATS
        under, kl, half = self.under, known["kl"], known["quadratic"]
        entropy, size = -float(under.mean(under.log_p)), written(self.d[self.varied], 3)
        level, bend = written(entropy, 4), tint(colours.FISHER, written(half, 4))
        # What the outcomes that slope upwards add to the mean, and what the others take
        up, down = (written(under.mean((sign * self.terms[1]).clip(min=0)), 4) for sign in (-1, 1))
        constants = f"{level} − {level}".replace("− −", "+ ")
        tilts = tint(colours.PLAIN, f"{up} − {down}")
        far = self.sides(state)["result"].far
        expansion = f"{text('expansion')} =" if far else f"{KL} ≈"
        match state.phase:
            case "surprise":
                return Caption(
                    "Surprise against d",
                    "A thin curve is one outcome's surprise under the shifted model. "
                    "The thick one is the mean, E, with the outcomes drawn at θ.",
                    rf"d = {size}: \quad −E[\log p_{{θ+d}}] = "
                    f"{lit(written(entropy + kl, 4))}{NATS}",
                )
            case "kl":
                rise = f"{written(entropy + kl, 4)} − {level}".replace("− −", "+ ")
                return Caption(
                    "KL is the rise",
                    "KL is how far the mean surprise has risen since d = 0.",
                    f"{KL} = {rise} = {result}",
                )
            case "expand":
                return Caption(
                    "Three terms",
                    "Keep each curve's height, slope and curvature at d = 0, and drop the rest.",
                    f"{expansion} ({constants}) + ({tilts}) + {bend} = {result}",
                )
            case "constant":
                return Caption(
                    "The constant goes",
                    "KL subtracts the height at d = 0, so every curve moves to pass through 0.",
                    rf"{expansion} \cancel{{({constants})}} + ({tilts}) + {bend} = {result}",
                )
            case "linear":
                return Caption(
                    "The linear term goes",
                    "Take away every curve's slope, and the mean does not move: "
                    "the slopes averaged to 0.",
                    rf"{expansion} \cancel{{({constants})}} + \cancel{{({tilts})}} + {bend} "
                    f"= {result}",
                )
            case "fisher":
                fisher = written(known["fisher"][self.varied, self.varied], 4)
                return Caption(
                    "The curvature is left",
                    "A closer look. What is left is a parabola, "
                    "and its curvature is the Fisher information.",
                    f"{QUADRATIC} = {HALF} × {fisher} × ({size})^2 = {result}",
                )
        sentence = say(
            Claim(
                abs(half - kl) <= 1e-9 * kl or kl < 1e-20,
                "At this d the terms that were dropped come to nothing.",
            ),
            otherwise=f"At this d the quadratic is off by {abs(half - kl) / (kl or 1):.1%} of KL. "
            "Drag d towards 0.",
        )
        title = "A quadratic only near θ" if far else "KL is nearly a quadratic"
        between = r"\quad" if far else "≈"
        return Caption(title, sentence, f"{KL} = {written(kl, 4)} {between} {QUADRATIC} = {result}")

    def draw(self, state: ProofState, slide: Slide) -> None:
        slide.derivation()
        self._draw_surprises(state, slide)
        self.draw_sliders(slide)

    @cached_property
    def _outcomes(self) -> Floats:
        """The few x whose curves are drawn."""
        cumulative = np.cumsum(self.under.p * self.under.dx)
        return np.unique(self.under.x[np.searchsorted(cumulative, QUANTILES)].round(2))

    def _expansions(self, sizes: Floats, first: int) -> Floats:
        """−log p_θ+d to second order, from this power of d on: outcomes × sizes."""
        family, theta, x, i = self.under.family, self.under.theta, self._outcomes, self.varied
        bend = family.hessian(theta, x)[i, i] / 2
        factors = family.log_density(theta, x), family.score(theta, x)[i], bend
        powers = sizes ** np.arange(first, 3)[:, None]
        return np.asarray(-np.transpose(factors[first:]) @ powers)

    def _heights(self, state: ProofState, level: float) -> Span:
        """The y-axis. It holds for two steps or three, so that the mean is seen to stay."""
        if self.reached(state, "fisher"):
            edge = self.fisher[self.varied, self.varied] * self.reach**2 / 2
            return -0.1 * edge, 1.5 * edge
        kept = self._expansions(self.reach * np.array([-1, 0, 1]), self.reached(state, "constant"))
        top = max(kept[:, 1:].max(), level + 0.7)
        return max(min(kept.min(), level - 0.5), -0.7 * top), top

    def _draw_surprises(self, state: ProofState, slide: Slide) -> None:
        """Each outcome's surprise against d, which loses a term at a time, and their mean."""
        family, theta, known = self.under.family, self.under.theta, self.numbers(state)
        expanded, finished = self.reached(state, "expand"), state.phase == "result"
        entropy = -float(self.under.mean(self.under.log_p))
        level = 0.0 if self.reached(state, "constant") else entropy
        panel = slide.panel(
            [title for phase, title in TITLES.items() if self.reached(state, phase)][-1],
            "expansion",
            note="in nats; a likelier x is bolder",
            hint="Drag d along the mean.",
        )
        plot = panel.plot(
            (-self.reach, self.reach),
            self._heights(state, level),
            xlabel=f"d, along {family.symbols[self.varied]}",
            zoom="terms",
            view_glides=True,
        )
        sizes = np.linspace(*plot.view[:2], 61)
        d = np.outer(self.axis, sizes)
        exact = level + family.kl(theta, d)
        if expanded:
            dropped = self.reached(state, "constant") + self.reached(state, "linear")
            fan, mean = self._expansions(sizes, dropped), level + quadratic(self.fisher, d)
            rise, colour = known["quadratic"], colours.FISHER
        else:
            fan = -family.log_density((theta[:, None] + d)[:, None], self._outcomes[:, None])
            mean, rise, colour = exact, known["kl"], colours.KL
        size, height, kl = self.d[self.varied], level + rise, known["kl"]
        panel.numbers = lambda: {"d": sizes, "mean": mean, "exact": exact}

        match slide.caption.lit:
            case "rise":
                light_line(plot, [size, size], [level, height])
                light_point(plot, size, height)
            case "mean":
                light_line(plot, sizes, mean)
            case "origin":
                light_point(plot, 0, 0)
            case "flat":
                light_line(plot, sizes[[20, -21]], [0, 0])
            case "gap":
                light_point(plot, size, (height + kl) / 2)

        plot.vertical(0, "rule", dashed=False)
        plot.horizontal(level)
        if not finished:
            chances = np.exp(family.log_density(theta, self._outcomes))
            for curve, bold in zip(fan, chances / chances.max(), strict=True):
                plot.line(sizes, curve, colours.P, 2 + 2 * bold, alpha=0.3 + 0.4 * bold, key="fan")
        if expanded:
            plot.line(sizes, exact, colours.KL, 4, dashed=not finished, key="exact")
        plot.line(sizes, mean, colour, 7, key="mean")
        if self.reached(state, "kl"):
            plot.line([size, size], [level, height], colour, 5, key="rise")
        plot.handle((size, height), colour, edit=Edit("size"))

        if finished:
            plot.marker(size, kl, colours.KL, "card", 18)
            plot.label(size, kl, f"KL {number(kl, 4)}", colours.KL, shift=(24, 24), size=24)
        name = "quadratic" if self.reached(state, "fisher") else "rise" if level else "mean"
        words = f"{name} {number(rise, 4)}" if self.reached(state, "kl") else "mean"
        plot.label(size, height, words, colour, "centre", shift=(0, -40), size=24, key="mean")
        if expanded and not finished:
            plot.label(sizes[4], exact[4], "exact", colours.KL, size=22)
        if not self.reached(state, "linear"):
            self._name_outcomes(plot, sizes, np.vstack([fan, mean, exact]))

    def _name_outcomes(self, plot: Plot, sizes: Floats, curves: Floats) -> None:
        """Labels each where it is farthest from the other curves and from the plot's edges."""
        bottom, top = plot.view[2:]
        for index, (x, curve) in enumerate(zip(self._outcomes, curves, strict=False)):
            others = abs(np.delete(curves, index, axis=0) - curve)
            clear = np.min([*others, curve - bottom, top - curve], axis=0)
            at = 3 + int(clear[3:-3].argmax())
            if clear[at] > (top - bottom) / 25:
                words = f"x = {round(x, 2):g}".replace("-", "−")
                plot.label(
                    sizes[at], curve[at], words, colours.P, "centre", shift=(0, 0), key=words
                )

    def working(self, before: ProofState | None, state: ProofState) -> Working:
        return self.with_line(shift_working(self.family, self.under.theta, self.d), state)

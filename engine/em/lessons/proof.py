"""Why semi-supervised EM never lowers ℓ:  ℓ(new) ≥ B(new) ≥ B(old) = ℓ(old).

θ is one coordinate of one mean, so that ℓ and its bound B are curves.
"""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, reported
from ...core.setting_types import Number
from ...core.settings import Changes, Effect, Settings, setting
from ...core.slide import Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.colours import CLASS_RGB, class_colour
from ...plots.controls import Edit
from ...plots.extent import DATA
from ...plots.pen import Span
from ...plots.plot import Plot
from ...plots.scatter import Scatter
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from ..data.cloud import Cloud
from ..data.dataset import Dataset
from ..derivation import DerivationLesson, Wording
from ..drawing import BOUND_COLOUR, GLOW, UNASSIGNED, draw_labelled, pie_colours, sideways_grip
from ..maths.bound import SIGMA, Problem
from ..settings import EMSettings
from ..worksheets import expectation, maximisation

REACH = -2.5, 4.0  # of a mean


class Place(NamedTuple):
    """A θ, with ℓ and B there."""

    theta: float
    objective: float
    bound: float


OLD, NEW = f"θ_{text('old')}", f"θ_{text('new')}"
SUP, OWN = f"ℓ_{text('sup')}", r"1[\tilde{z} = 1]"
SUMMED = rf"\sum_i \log \sum_j p(x, j; θ) + α {SUP}(θ)"
WEIGHTED = rf"\sum_i \log \sum_j w_j \frac{{p(x, j; θ)}}{{w_j}} + α {SUP}(θ)"
CANCELLED = rf"\sum_i \sum_j w_j \log p(x; {OLD}) + α {SUP}({OLD})"

WORDINGS = {
    "objective": Wording(
        "The objective",
        "Sum over the hidden label j",
        "ℓ(θ)",
        SUMMED,
        "objective",
        "θ is the first mean. The log of a sum has no easy top, so EM climbs a bound instead.",
    ),
    "weighted": Wording(
        "Bring in w",
        "Multiply and divide by w",
        SUMMED,
        WEIGHTED,
        "weights",
        "Any positive w that sum to 1 for each point will do. The inner sum is now a mean.",
    ),
    "jensen": Wording(
        "The bound",
        "Jensen's inequality: log is concave",
        WEIGHTED,
        rf"\sum_i \sum_j w_j \log \frac{{p(x, j; θ)}}{{w_j}} + α {SUP}(θ) = B(θ)",
        "bound",
        "The log of a mean is at least the mean of the logs, so B is nowhere above ℓ.",
    ),
    "gap": Wording(
        "The gap",
        "Subtract: the labels' term cancels",
        "ℓ(θ) − B(θ)",
        r"\sum_i \mathrm{KL}(w \parallel p(z \mid x; θ))",
        "gap",
        "The gap closes only where w is the posterior. Drag θ to find that place.",
    ),
    "bayes": Wording(
        "The E-step",
        "E-step: p(x, j) / w = p(x)",
        f"B({OLD})",
        CANCELLED,
        "posterior",
        "With w from Bayes' rule at the old θ, the ratio inside the log is the same for every j.",
    ),
    "touch": Wording(
        "It touches",
        "Each point's w sum to 1",
        CANCELLED,
        f"ℓ({OLD})",
        "touch",
        "So the E-step's bound touches ℓ at the old θ, wherever that is.",
    ),
    "top": Wording(
        "The M-step",
        "M-step: set B's slope to 0",
        rf"{NEW} = \arg\max B",
        rf"\frac{{\sum w_1 x + α \sum {OWN} \tilde{{x}}}}{{\sum w_1 + α \sum {OWN}}}",
        "top",
        "B is a parabola in θ. Its top is a weighted mean, in which each label counts α times.",
    ),
    "above": Wording(
        "ℓ is above B",
        "Line 3 holds for every θ",
        f"ℓ({NEW})",
        f"B({NEW})",
        "above",
        "Now follow the chain down from the new θ. There, ℓ is at least its bound.",
    ),
    "higher": Wording(
        "B is at its top",
        "Line 7: the M-step maximises B",
        f"B({NEW})",
        f"B({OLD})",
        "higher",
        "The bound's top is at least as high as the bound was at the old θ.",
    ),
    "level": Wording(
        "B touched ℓ",
        "Line 6: the E-step made B touch",
        f"B({OLD})",
        f"ℓ({OLD})",
        "touch",
        "And at the old θ, the bound was ℓ itself.",
    ),
    "climbs": Wording(
        "ℓ never falls",
        "Lines 8 to 10 together",
        f"ℓ({NEW})",
        f"ℓ({OLD})",
        "rise",
        "Drag the old θ anywhere, or change α: ℓ cannot fall.",
    ),
}


def _place(default: float, label: str, help: str) -> float:
    return setting(default, label, Number(*REACH), help, Effect.LIVE)


class Proof(DerivationLesson):
    title = "Why it climbs, derived"
    point = "The E-step makes Jensen's bound touch ℓ, and the M-step raises it. So ℓ never falls."

    theta = _place(2.6, "Any θ", "Where ℓ and its bound are compared.")
    old = _place(-1.6, "The old θ", "Where the E-step finds the responsibilities.")
    other = _place(-1.0, "The second mean", "It stays here while the first one moves.")
    shown = "theta", "old", "other", "alpha", "reveal"
    buttons = {"Take the step": Edit("iterate")}
    worksheet = Topic(expectation, dict.fromkeys(("top", "above", "higher"), maximisation))
    phases = {phase: wording.title for phase, wording in WORDINGS.items()}

    def __init__(self, settings: Settings, data: Dataset) -> None:
        super().__init__(settings, data)
        self.cloud = data.cloud(EMSettings(reveal=self.reveal, seed=settings.seed))
        self.problem = _problem(self.cloud, self.alpha, self.other)
        self.log_w = self.problem.log_posterior(self.old)  # the E-step
        self.new = self.problem.m_step(self.log_w)
        x, y = self.problem.x
        self.example = int(np.hypot(x + 0.5, y - 1).argmin())  # a point to work out

    def edit(self, state: State, edit: Edit) -> State | Changes | tuple[State, Changes]:
        if edit.name == "iterate":
            return {"old": float(np.clip(self.new, *REACH))}
        if edit.name in ("theta", "old", "other"):
            return {edit.name: float(np.clip(edit.values[0], *REACH))}
        return super().edit(state, edit)

    @cached_property
    def places(self) -> dict[str, Place]:
        thetas = {"theta": self.theta, "old": self.old, "new": self.new}
        at = [*thetas.values()]
        ell, bound = (
            self.problem.objective(at).tolist(),
            self.problem.bound(at, self.log_w).tolist(),
        )
        return dict(zip(thetas, map(Place, at, ell, bound), strict=True))

    @cached_property
    def lines(self) -> dict[str, Sides]:
        """Each side is worked out as it is written, so that their agreeing shows something."""
        problem, log_w, w = self.problem, self.log_w, np.exp(self.log_w)
        theta, ell, bound = self.places["theta"]
        old, ell_old, bound_old = self.places["old"]
        new, ell_new, bound_new = self.places["new"]
        labels, labels_old = problem.labelled_term([theta, old]).tolist()
        p = np.exp(problem.log_joint(problem.x, theta))
        summed = np.log(p.sum(axis=0)).sum() + labels
        weighted = np.log((w * (p / w)).sum(axis=0)).sum() + labels
        kl = (w * (log_w - problem.log_posterior(theta))).sum()
        cancelled = (w * problem.log_evidence(old)).sum() + labels_old
        return {
            "objective": Sides(ell, "=", summed),
            "weighted": Sides(summed, "=", weighted),
            "jensen": Sides(weighted, "≥", bound),
            "gap": Sides(ell - bound, "=", kl),
            "bayes": Sides(bound_old, "=", cancelled),
            "touch": Sides(cancelled, "=", ell_old),
            "top": Sides(problem.top(log_w), "=", new),
            "above": Sides(ell_new, "≥", bound_new),
            "higher": Sides(bound_new, "≥", bound_old),
            "level": Sides(bound_old, "=", ell_old),
            "climbs": Sides(ell_new, "≥", ell_old),
        }

    def report(self, state: State) -> dict[str, Any]:
        return {"old": self.old, "new": self.new, **reported(self.derived(state))}

    def caption(self, state: State) -> Caption:
        step, derived = WORDINGS[state.phase], self.derived(state).items()
        lines = tuple(sides.line(*WORDINGS[phase][1:5], 2) for phase, sides in derived)
        score = f"ℓ = {number(self.places['old'].objective, 2)}"
        formula = self._numbers_behind(state.phase)
        return Caption(step.title, step.sentence, formula, score=score, lines=lines)

    def verdict(self, state: State) -> str:
        gain = self._rise("climbs")
        return say(
            Claim(gain >= 0.01, f"This iteration raises ℓ by {number(gain, 2)}."),
            otherwise="This iteration moves ℓ by less than 0.01.",
        )

    def _rise(self, name: str) -> float:
        """How far a line's left side is above its right. Rounding error counts as none."""
        return round(float(self.lines[name].left - self.lines[name].right), 9)

    def _numbers_behind(self, phase: str) -> str:
        problem, theta = self.problem, self.theta
        w, own, alpha = np.exp(self.log_w), problem.z_tilde == 0, f"{problem.alpha:g}"
        ell, bound = (number(float(self.lines[name].right), 2) for name in ("objective", "jensen"))
        gap, gain = (number(self._rise(name), 2) for name in ("above", "higher"))
        i = self.example
        w1, w2 = (number(each) for each in w[:, i])
        joint = np.exp(problem.log_joint(problem.x, self.old))
        p1, p2 = (number(each, 5) for each in joint[:, i])
        old = number(float(self.lines["touch"].right), 2)
        sums = number(w[0] @ problem.x[0], 2), number(problem.x_tilde[0, own].sum(), 2)
        labelled = float(replace(problem, alpha=1).labelled_term(theta))
        touching = f"B({OLD}) = ℓ({OLD}) = {lit(old)}"
        return {
            "objective": rf"{SUP} = \sum \log p(\tilde{{x}}, \tilde{{z}}; θ) \qquad ℓ = "
            f"{number(float(problem.log_evidence(theta).sum()), 2)}"
            f" + {alpha} ({number(labelled, 2)}) = {lit(ell)}",
            "weighted": f"{text('for the circled point, ')} w_1 + w_2 = {w1} + {w2} = {lit('1')}",
            "jensen": rf"\log E_w[r] ≥ E_w[\log r], {text(' with ')} r = \frac{{p(x, j; θ)}}{{w_j}}"
            rf" \qquad B({number(theta, 2)}) = {lit(bound)}",
            "gap": f"ℓ − B = {ell} − ({bound}) = {lit(number(self._rise('jensen'), 2))}",
            "bayes": text("for the circled point, ")
            + rf"\frac{{p(x, 1)}}{{w_1}} = \frac{{{p1}}}{{{w1}}}"
            rf" = \frac{{p(x, 2)}}{{w_2}} = \frac{{{p2}}}{{{w2}}} = p(x) = "
            + lit(number(float(np.exp(problem.log_evidence(self.old)[i])), 5)),
            "touch": touching,
            "top": rf"{NEW} = \frac{{{sums[0]} + {alpha} ({sums[1]})}}"
            f"{{{number(w[0].sum(), 2)} + {alpha} · {own.sum()}}} = {lit(number(self.new, 2))}",
            "above": f"ℓ({NEW}) − B({NEW}) = {lit(gap)}",
            "higher": f"B({NEW}) − B({OLD}) = {lit(gain)}",
            "level": touching,
            "climbs": f"ℓ({NEW}) − ℓ({OLD}) = {text('the gap')} + {text('the gain in B')}"
            f" = {gap} + {gain} = {lit(number(self._rise('climbs'), 2))}",
        }[phase]

    def draw(self, state: State, slide: Slide) -> None:
        slide.derivation()
        shown = {
            "theta": not self.reached(state, "bayes"),
            "old": self.reached(state, "weighted"),
            "new": self.reached(state, "top"),
        }
        places = {name: place for name, place in self.places.items() if shown[name]}
        self._draw_bound(state, slide, places)
        self._draw_points(slide, places)

    def _draw_bound(self, state: State, slide: Slide, places: dict[str, Place]) -> None:
        hint, span = "Drag θ or the old θ sideways.", (REACH[0] - 0.2, REACH[1] + 0.2)
        panel = slide.panel("ℓ and its bound, along θ", "bound", hint=hint, share=1.7)
        # The axes hold still while either θ is dragged, and leave room for the bound under ℓ.
        _, ell = _objective_along(self.problem, span, 25)
        heights = ell.min() - 0.45 * np.ptp(ell), ell.max() + 0.14 * np.ptp(ell)
        plot = panel.plot(span, heights, xlabel="θ", grid=True, glides=False)
        view, bounded = plot.view, self.reached(state, "jensen")
        x, ell = _objective_along(self.problem, view[:2], 97)
        bound = self.problem.bound(x, self.log_w)
        panel.numbers = lambda: (
            {"theta": x, "objective": ell} | ({"bound": bound} if bounded else {})
        )

        _light(plot, slide.caption.lit, x, ell, bound, places)
        if bounded:
            plot.line(x, bound, BOUND_COLOUR, 4.5)
        plot.line(x, ell, "accent", 5)
        for name, (theta, level, lower) in places.items():
            above_name = view.bottom + 0.11 * view.height
            plot.line([theta, theta], [above_name, max(level, above_name)], "muted", 2, dashed=True)
            words = "θ" if name == "theta" else f"{name} θ"
            plot.label(theta, view.bottom, words, "ink", "centre", shift=(0, -18), size=22)
            if bounded:
                plot.marker(theta, lower, BOUND_COLOUR, "card", 22)
            plot.marker(theta, level, "accent", "card", 22)
            if name != "new":
                sideways_grip(plot, theta, Edit(name))
        plot.label(x[-4], ell[-4], "ℓ", "accent", shift=(0, -34), size=28)
        if bounded:
            end = max(np.flatnonzero(bound > view.bottom + 0.2 * view.height), default=0)
            plot.label(x[end], bound[end], "B", BOUND_COLOUR, shift=(20, -14), size=28)

    def _draw_points(self, slide: Slide, places: dict[str, Place]) -> None:
        problem, coloured = self.problem, "old" in places
        note = "large ones are labelled" if self.reveal else ""
        note = "coloured by w, from the old θ" if coloured else note
        plot = slide.panel("The points", "summed", note=note, hint="Drag a mean sideways.").plot(
            (REACH[0] - 2, REACH[1] + 2),
            (-2.3, 2.3),
            style="bare",
            aspect="equal",
            zoom=DATA,
            glides=False,
        )
        scatter, w = Scatter(problem.x, plot.view), np.exp(self.log_w)
        if coloured:
            plot.cloud(scatter.coloured(pie_colours(w[:, scatter.shown], CLASS_RGB[:2])), 13)
        else:
            grey = np.full((len(scatter.shown), 3), UNASSIGNED, np.uint8)
            plot.cloud(scatter.coloured(grey), 13, look="hollow")
        first = next(name for name in ("theta", "new", "old") if name in places)
        means = {first: places[first].theta, "other": self.other}
        for j, mean in enumerate(means.values()):
            plot.ellipse((mean, 0), SIGMA**2 * np.eye(2), class_colour(j), 2, 3.5)
        draw_labelled(plot, problem.x_tilde, problem.z_tilde, 18)
        for j, (name, mean) in enumerate(means.items()):
            plot.badge(mean, 0, j + 1, class_colour(j))
            if name != "new":
                sideways_grip(plot, mean, Edit(name))
        if slide.caption.lit in ("weights", "posterior"):
            x, y = problem.x[:, self.example]
            plot.marker(x, y, GLOW, size=62)
            plot.pie(x, y, w[:, self.example], [class_colour(0), class_colour(1)], 38)

    def working(self, before: State | None, state: State) -> Working:
        problem, log_w = self.problem, self.log_w
        work = Working().reads(
            "p(x, j; θ) = ½ N(x; μⱼ, sigma² I), with μ₁ = (θ, 0) and μ₂ = (other, 0). "
            "X has the unlabelled points, and X_tilde those with the labels z_tilde.",
            X=problem.x.T,
            X_tilde=problem.x_tilde.T,
            z_tilde=problem.z_tilde + 1,
            alpha=problem.alpha,
            sigma=SIGMA,
            other=problem.other,
            theta=self.theta,
            theta_old=self.old,
        )
        work.finds(
            "w", np.exp(log_w).T, "p(x, j; theta_old) / Σⱼ p(x, j; theta_old), a row a point"
        )
        rule = "the mean first coordinate, with the weights w[:, 1], and alpha where z_tilde = 1"
        work.finds("theta_new", self.new, rule)
        labels = "alpha Σ ln p(x̃, z̃; {0})"
        for at, place in zip(("", "_old", "_new"), self.places.values(), strict=True):
            rule = f"Σᵢ ln Σⱼ p(x, j; {{0}}) + {labels}"
            work.finds(f"ell{at}", place.objective, rule.format(f"theta{at}"))
            rule = f"Σᵢ Σⱼ w ln(p(x, j; {{0}}) / w) + {labels}"
            work.finds(f"bound{at}", place.bound, rule.format(f"theta{at}"))
        return work.shows(**self.lines[state.phase]._asdict())


@lru_cache(2)  # this and the next outlast the lesson, which every drag makes anew
def _problem(cloud: Cloud, alpha: float, other: float) -> Problem:
    free = cloud.labels < 0
    return Problem(cloud.xy[:, free], cloud.xy[:, ~free], cloud.labels[~free], alpha, other)


@lru_cache(4)
def _objective_along(problem: Problem, span: Span, places: int) -> tuple[Floats, Floats]:
    thetas = np.linspace(*span, places)
    return thetas, problem.objective(thetas)


def _light(
    plot: Plot, lit: str, x: Floats, ell: Floats, bound: Floats, places: dict[str, Place]
) -> None:
    """Makes what the newest line is about glow."""

    def measure(theta: float, low: float, high: float) -> None:
        plot.line([theta, theta], [low, high], GLOW, 14)
        middle = (max(low, plot.view.bottom) + high) / 2
        plot.label(theta, middle, number(round(high - low, 9), 2), shift=(22, 0), size=24)

    match lit, places:
        case "objective" | "bound", _:
            plot.line(x, ell if lit == "objective" else bound, GLOW, 16)
        case "gap", {"theta": here}:
            plot.band(x, bound, ell, GLOW, 0.15)
            measure(here.theta, here.bound, here.objective)
        case "posterior" | "touch", {"old": old}:
            plot.marker(old.theta, old.objective, GLOW, size=48)
        case "top", {"new": new}:
            plot.line([new.theta - 0.8, new.theta + 0.8], [new.bound, new.bound], GLOW, 12)
        case "above", {"new": new}:
            measure(new.theta, new.bound, new.objective)
        case "higher" | "rise", {"old": old, "new": new}:
            plot.line([old.theta, new.theta], [old.bound, old.bound], "ink", 2, dashed=True)
            measure(new.theta, old.bound, new.bound if lit == "higher" else new.objective)

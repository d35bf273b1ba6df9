"""The M-step, derived: with w held, set the bound's slope in each parameter to 0.

    ∇ in μ      Σ⁻¹ ∑ w (x − μ) = 0         so  μ = ∑ w x / N,   with N = ∑ w
    ∇ in Σ⁻¹    ½ (N Σ − S) = 0             so  Σ = S / N,       with S = ∑ w (x − μ)(x − μ)ᵀ
    in φ        N / φ = λ, as ∑ φ = 1       so  φ = N / (m + α m̃)

Each sum has a second part, over the points that are labelled as this component's, α times each.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from ...arrays import Floats
from ...core.caption import Caption
from ...core.derivation import Sides, reported, written
from ...core.setting_types import Integer, Numbers
from ...core.settings import Changes, Effect, Settings, setting
from ...core.slide import Slide
from ...core.state import State
from ...core.working import Working
from ...core.worksheet import Part, Question, Topic, answer, apart, given, tenths
from ...plots.colours import class_colour
from ...plots.controls import Edit
from ...plots.extent import round_span
from ...plots.figure import Figure
from ...plots.shapes import DIAMOND
from ...text import arithmetic
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from .. import homework
from ..data.dataset import Dataset
from ..derivation import DerivationLesson, Wording
from ..drawing import BOUND_COLOUR, MixturePlot
from ..fitting import Fitter
from ..maths.component import Component
from ..maths.em import one_hot, responsibilities
from ..maths.slopes import Bound, Parameters, log_joint, measured_slope
from ..settings import EMSettings
from ..worksheets import PLANE, draw_points, labelled_maximisation, points_given

REACH = np.array([2.5, 1.5])  # of an old mean, across and up
OLD_WEIGHTS, OLD_COVARIANCES = (0.25, 0.75), (0.9, 0.6, 0.6, 0.7, 1.5, -0.7, -0.7, 0.8)
FITTED_AT = {"mu": "mean", "sigma": "covariance", "phi": "weight"}  # in order, with their phases
_two = partial(written, decimals=2)


SUM, OWN = r"\sum\nolimits", r"1[\tilde{z} = #]"
WORDINGS = {  # in these formulas, # stands for the component's number
    "bound": Wording(
        "The bound",
        "The E-step has fixed every w",
        "B",
        rf"{SUM}_{{i,j}} w_j \log \frac{{φ_j N(x; μ_j, Σ_j)}}{{w_j}}"
        rf" + α {SUM}_i \log p(\tilde{{x}}, \tilde{{z}})",
        "mu",
        "With w held, each log is of one Gaussian, and not of a sum. So B's top has a formula.",
    ),
    "size": Wording(
        "The component's size",
        "A name for the sum of its weights",
        "N_#",
        rf"{SUM} w_# + α {SUM} {OWN}",
        "mu",
        "An unlabelled point counts as its share w, and a point with this label counts α times.",
    ),
    "mean slope": Wording(
        "The slope in μ",
        "μ is only in −½ (x − μ)ᵀΣ⁻¹(x − μ)",
        r"∇_{μ_#} B",
        rf"Σ_#^{{-1}} \left({SUM} w_# (x − μ_#) + α {SUM} {OWN} (\tilde{{x}} − μ_#)\right)",
        "mu",
        "Each point pulls the mean towards itself, in proportion to its weight.",
    ),
    "mean": Wording(
        "The new μ",
        "Set the slope to 0, and Σ⁻¹ cancels",
        "μ_#",
        rf"\left({SUM} w_# x + α {SUM} {OWN} \tilde{{x}}\right) / N_#",
        "mu",
        "The pulls balance at the weighted mean, whatever Σ is.",
    ),
    "scatter": Wording(
        "The scatter",
        "With d for x − μ, at the new μ",
        "S_#",
        rf"{SUM} w_# \, d d^T + α {SUM} {OWN} \, \tilde{{d}} \tilde{{d}}^T",
        "sigma",
        "The same weights give the points' scatter about the new mean.",
    ),
    "covariance slope": Wording(
        "The slope in Σ⁻¹",
        "The slope of log |Σ⁻¹| is Σ",
        r"∇_{Σ_#^{-1}} B",
        r"½ (N_# Σ_# − S_#)",
        "sigma",
        "A narrow Gaussian gains by its height, and loses by its distance from the points.",
    ),
    "covariance": Wording(
        "The new Σ",
        "Set the slope to 0",
        "Σ_#",
        "S_# / N_#",
        "sigma",
        "The two balance at the weighted covariance.",
    ),
    "weight slope": Wording(
        "The slope in φ",
        "φ is only in N log φ",
        r"∂B / ∂φ_#",
        "N_# / φ_#",
        "phi",
        "This slope is never 0. Every φ would grow, but they must add up to 1.",
    ),
    "multiplier": Wording(
        "One slope for all",
        "Lagrange: every N / φ is one λ",
        "λ",
        r"m + α \tilde{m}",
        "phi",
        "At the top, no trade between the φ gains. So N is λφ for each, and they add up to λ.",
    ),
    "weight": Wording(
        "The new φ",
        "Lines 8 and 9",
        "φ_#",
        r"N_# / (m + α \tilde{m})",
        "phi",
        "Each component's φ is its share of all the weight.",
    ),
    "result": Wording(
        "The M-step",
        "Each parameter is at its top",
        f"B_{text('new')}",
        f"B_{text('old')}",
        "",
        "Drag an old mean, or change α: the three formulas never lower B.",
    ),
}


def slope_question(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    """The bound's slope in a mean, the mean at which it is 0, and the weight."""
    x, w, mu = tenths(rng, 0.8, 5.2, 4, 2), tenths(rng, 0.1, 0.9, 3), tenths(rng, 1.5, 4.5, 2)
    alpha, variance = int(rng.integers(2, 5)), float(rng.choice([0.5, 2]))
    if not apart(np.vstack([x, mu]), 1):
        return None
    bound, term = Bound(x[:3], w[None], x[3:], np.ones((1, 1)), alpha), arithmetic.written
    pull, size = bound.added(bound.offsets(0, mu)), bound.added(bound.sizes(0))
    weights, offsets = arithmetic.terms([*w, alpha]), arithmetic.terms(x - mu)
    slopes = [
        answer(f"g_{k + 1}", pull[k] / variance, weights @ offsets[:, k] / term(variance), 2)
        for k in (0, 1)
    ]
    n = answer("N", size, arithmetic.total(weights), 1)
    top = [
        answer(
            f"μ_{k + 1}", mu[k] + pull[k] / size, term(mu[k]) + term(variance) * slopes[k] / n, 2
        )
        for k in (0, 1)
    ]
    phi = answer("φ", size / (3 + alpha), n / (term(3) + term(alpha)))
    parts = [
        Part(
            "Find the bound's slope in each coordinate of μ.",
            r"g_k = \sum w (x_k − μ_k) / σ^2",
            slopes,
        ),
        Part(
            "Find the μ at which that slope is 0.",
            r"N = \sum w, \quad μ_k ← μ_k + σ^2 g_k / N",
            [n, *top],
        ),
        Part("Find the φ at which N/φ equals λ = m + αm̃.", "φ = N/(3 + α)", [phi]),
    ]
    story = (
        "A round component, with Σ = σ²I, has a share w of three points. "
        "The fourth is labelled as its own, and so has w = α."
    )
    figure = Figure(*PLANE, "The square is labelled, and the diamond is μ.", square=True)
    draw_points(figure, x, squared=4)
    figure.dot(mu[0], mu[1], "μ", DIAMOND, filled=False)
    with figure.solution("The filled diamond is the new μ."):
        figure.dot(top[0].value, top[1].value, "", DIAMOND)
    inputs = [*points_given(x), given("w", w), given("α", alpha)]
    inputs += given("μ", mu), given("σ^2", variance)
    return Question("The top of the bound", story, figure, inputs, parts)


class MStep(DerivationLesson):
    title = "The M-step, derived"
    point = "The bound's top is at weighted averages, in which each label counts α times."

    component = setting(1, "Component", Integer(1, 2), "The one that is worked out.", Effect.VIEW)
    means = setting(
        (0.6, 1.2, -2.0, -0.7),
        "The old means",
        Numbers(-REACH[0], REACH[0], shortest=4, longest=4),
        "x and y of each, at the E-step. They can be dragged.",
        Effect.LIVE,
    )
    shown, more = ("component", "alpha", "reveal"), ("means", "points", "seed")
    worksheet = Topic(
        slope_question,
        dict.fromkeys(("scatter", "covariance slope", "covariance"), labelled_maximisation),
    )
    phases = {phase: wording.title for phase, wording in WORDINGS.items()}

    def __init__(self, settings: Settings, data: Dataset) -> None:
        super().__init__(settings, data)
        start = EMSettings(
            k=2, start="drag", means=self.means, weights=OLD_WEIGHTS, covariances=OLD_COVARIANCES
        )
        shared = {key: getattr(settings, key) for key in (*self.shown, "seed", "zoom")}
        self.fitter = fitter = Fitter(replace(start, **shared), data)
        self.before = fitter.start()
        self.after = fitter.iterated(self.before)
        self.old, self.new = (
            Parameters(*homework.parameters(fitter, fit.mixture).values())
            for fit in (self.before, self.after)
        )
        cloud, free = fitter.cloud, fitter.cloud.labels < 0
        w = responsibilities(self.before.mixture, cloud.standard[:, free])
        own = one_hot(cloud.labels[~free], 2)
        self.bound = Bound(cloud.xy.T[free], w, cloud.xy.T[~free], own, self.alpha)
        self.j = self.component - 1

    def edit(self, state: State, edit: Edit) -> State | Changes | tuple[State, Changes]:
        if edit.name != "move":
            return super().edit(state, edit)
        (j, *place), means = edit.values, np.reshape(self.means, (2, 2))
        means[int(j)] = np.clip(place, -REACH, REACH)
        return {"means": means.ravel().tolist()}

    @cached_property
    def stages(self) -> list[Parameters]:
        """The old parameters, and then with each of `FITTED_AT` in turn as the M-step leaves it."""
        stages = [self.old]
        for name in FITTED_AT:
            stages.append(stages[-1]._replace(**{name: getattr(self.new, name)}))
        return stages

    @cached_property
    def heights(self) -> list[float]:
        """B at each of the `stages`."""
        return list(self.bound(Parameters(*map(np.array, zip(*self.stages, strict=True)))).tolist())

    def stage(self, state: State) -> int:
        """How many parameters have their new values by now."""
        return sum(self.reached(state, phase) for phase in FITTED_AT.values())

    @cached_property
    def lines(self) -> dict[str, Sides]:
        """On the left are measured slopes, and the tops that EM finds. On the right is algebra."""
        bound, j, inv = self.bound, self.j, np.linalg.inv
        old, moved, shaped, new = self.stages
        n, total = float(bound.added(bound.sizes(j))), self.fitter.sample.total
        pull = bound.added(bound.offsets(j, old.mu[j]))
        scatter = bound.added(bound.scatters(j, new.mu[j]))
        size = float(self.fitter.sizes(self.before.mixture)[j])
        inverse = inv(old.sigma[j])
        in_mu = measured_slope(lambda mu: bound(old.with_each("mu", j, mu)), old.mu[j])
        in_inverse = measured_slope(lambda p: bound(moved.with_each("sigma", j, inv(p))), inverse)
        in_phi = measured_slope(lambda phi: bound(shaped._replace(phi=phi)), old.phi)
        in_log = measured_slope(lambda log: bound(new._replace(phi=np.exp(log))), np.log(new.phi))
        return {
            "bound": Sides(self.before.objective, "=", self.heights[0]),
            "size": Sides(size, "=", n),
            "mean slope": Sides(in_mu, "=", inverse @ pull),
            "mean": Sides(new.mu[j], "=", bound.added(bound.offsets(j, np.zeros(2))) / n),
            "scatter": Sides(size * new.sigma[j], "=", scatter),
            "covariance slope": Sides(in_inverse, "=", (n * old.sigma[j] - scatter) / 2),
            "covariance": Sides(new.sigma[j], "=", scatter / n),
            "weight slope": Sides(in_phi[j], "=", n / old.phi[j]),
            "multiplier": Sides(round(in_log[j] / new.phi[j], 4), "=", total),
            "weight": Sides(new.phi[j], "=", n / total),
            "result": Sides(self.heights[-1], "≥", self.heights[0]),
        }

    def report(self, state: State) -> dict[str, Any]:
        (phi, mu, sigma), bound = self.stages[self.stage(state)], self.heights[self.stage(state)]
        numbers = {"weights": phi, "means": mu, "covariances": sigma, "bound": bound}
        return numbers | reported(self.derived(state))

    def caption(self, state: State) -> Caption:
        lines, step = [], WORDINGS[state.phase]
        for phase, sides in self.derived(state).items():
            _, rule, *formulas, lights, _ = WORDINGS[phase]
            left, right = (each.replace("#", str(self.component)) for each in formulas)
            lines.append(sides.line(rule, left, right, lights, 3 if phase == "weight" else 2))
        score = f"B = {number(self.heights[self.stage(state)], 2)}"
        formula = self._numbers_behind(state.phase)
        return Caption(step.title, step.sentence, formula, score=score, lines=tuple(lines))

    def _numbers_behind(self, phase: str) -> str:
        """The newest line's formula, in numbers."""
        if phase == "result":
            gains = np.diff(self.heights)
            parts = " + ".join(map(_two, gains))
            return f"B_{text('new')} − B_{text('old')} = {parts} = {lit(_two(gains.sum()))}"
        left = WORDINGS[phase].left.replace("#", str(self.component))
        result = written(self.lines[phase].right, 3 if phase == "weight" else 2)
        return f"{left} = {self._substituted(phase)} = {lit(result)}"

    def _substituted(self, phase: str) -> str:
        """A line's right side, with its unlabelled and its labelled sum apart."""
        bound, j, old, alpha = self.bound, self.j, self.old, f"{self.alpha:g}"
        (free, own), sample = bound.sizes(j), self.fitter.sample
        n, scatter = _two(self.lines["size"].right), self.lines["scatter"].right
        size, total = (
            f"{_two(free)} + {alpha} · {own:.0f}",
            f"{sample.m} + {alpha} · {sample.m_tilde}",
        )

        def added(sums: tuple[Floats, Floats]) -> str:
            return rf"{_two(sums[0])} + {alpha}\,{_two(sums[1])}"

        match phase:
            case "bound":
                labelled = float((bound.own * log_joint(bound.x_tilde, old)).sum())
                unlabelled = self.heights[0] - self.alpha * labelled
                return f"{_two(unlabelled)} + {alpha} ({_two(labelled)})"
            case "size":
                return size
            case "mean slope":
                pull = added(bound.offsets(j, old.mu[j]))
                return rf"{_two(old.sigma[j])}^{{-1}} \left({pull}\right)"
            case "mean":
                return rf"\frac{{1}}{{{n}}} \left({added(bound.offsets(j, np.zeros(2)))}\right)"
            case "scatter":
                return added(bound.scatters(j, self.new.mu[j]))
            case "covariance slope":
                return rf"½ \left({n}\,{_two(old.sigma[j])} − {_two(scatter)}\right)"
            case "covariance":
                return rf"\frac{{1}}{{{n}}} {_two(scatter)}"
            case "weight slope":
                return rf"\frac{{{n}}}{{{_two(old.phi[j])}}}"
            case "multiplier":
                return f"N_1 + N_2 = {total}"
        return rf"\frac{{{size}}}{{{total}}}"

    def verdict(self, state: State) -> str:
        gain = self.heights[-1] - self.heights[0]
        return say(
            Claim(gain >= 0.01, f"This M-step raises B by {number(gain, 2)}."),
            otherwise="This M-step moves B by less than 0.01.",
        )

    def draw(self, state: State, slide: Slide) -> None:
        slide.derivation()
        slide.panels[0].share = 1.45
        self._draw_points(state, slide)
        self._draw_hill(state, slide, slide.caption.lit)

    def _draw_points(self, state: State, slide: Slide) -> None:
        phi, mu, _ = self.stages[self.stage(state)]
        note = "φ = " + ", ".join(map(number, phi))
        panel = slide.panel("The points", "mixture", note=note, hint="Drag an old mean.", share=1.3)
        mixture = MixturePlot(panel, self.fitter, bare=True, gestures=False)
        mixture.points(self.before.mixture)
        placed = (self.after if self.reached(state, "mean") else self.before).mixture
        shaped = (self.after if self.reached(state, "covariance") else self.before).mixture
        for j, (x, y) in enumerate(self.old.mu):
            mixture.plot.line([x, mu[j, 0]], [y, mu[j, 1]], "ink", 3)
            mixture.plot.handle((x, y), class_colour(j), edit=Edit("move", (j,)))
        now = tuple(Component(0.5, a.mu, b.sigma) for a, b in zip(placed, shaped, strict=True))
        mixture.components(now, sigmas=(2,), movable=False)

    def _draw_hill(self, state: State, slide: Slide, name: str) -> None:
        """B on the straight way from a parameter's old value to its new one, or all three's."""
        start = [*FITTED_AT].index(name) if name else 0
        end = start + 1 if name else -1
        way = np.linspace(-0.25, 1.75, 41)
        heights = self.bound.along(self.stages[start], self.stages[end], way)
        low, top = self.heights[start], self.heights[end]
        symbol = {"mu": "μ", "sigma": "Σ", "phi": "φ"}.get(name, "all three")
        panel = slide.panel(f"The bound B, along {symbol}", "hill")
        panel.numbers = lambda: {"from old to new": way, "bound": heights}
        room = max(top - low, 1e-3)
        span = round_span(low - 0.3 * room, top + 0.2 * room)
        plot = panel.plot(
            (way[0], way[-1]), span, xticks=((0, "old"), (1, "new")), grid=True, glides=False
        )
        plot.line(way, heights.clip(min=span[0] - 9 * room), BOUND_COLOUR, 4.5)
        arrived = not name or self.reached(state, FITTED_AT[name])
        if arrived:
            plot.line([0.7, 1.3], [top, top], "ink", 3)
        plot.marker(arrived, top if arrived else low, BOUND_COLOUR, "card", 22, key=symbol)

    def working(self, before: State | None, state: State) -> Working:
        work, components = homework.half_step(self.fitter, self.after), range(2)
        work.reads(phi_old=self.old.phi, mu_old=self.old.mu, Sigma_old=self.old.sigma)
        bound, (phi, mu, sigma) = self.bound, self.old
        pulls = [
            np.linalg.solve(sigma[j], bound.added(bound.offsets(j, mu[j]))) for j in components
        ]
        offsets = homework.summed("(X[i] − mu_old[j])", self.fitter)
        n = work.numbers["N"]
        work.finds("slope_mu", pulls, f"Sigma_old[j]⁻¹ {offsets}, the bound's slope in mu[j]")
        work.finds(
            "slope_inverse",
            n[:, None, None] * (sigma - self.new.sigma) / 2,
            "N[j] (Sigma_old[j] − Sigma[j]) / 2, its slope in Sigma[j]⁻¹, at the new mu",
        )
        work.finds("slope_phi", n / phi, "N[j] / phi_old[j], its slope in phi[j]")
        return work.shows(component=self.component, **self.lines[state.phase]._asdict())

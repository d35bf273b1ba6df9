"""Minimum KL is maximum likelihood: two curves over θ, one the other upside down."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.caption import Caption
from ...core.lesson import Lesson
from ...core.schema import NUMBER, state
from ...core.setting_types import Integer
from ...core.settings import setting
from ...core.slide import Panel, Slide
from ...core.state import State, Stop
from ...core.working import Working
from ...core.worksheet import Topic
from ...plots.controls import Edit
from ...plots.extent import DATA, Extent, round_step
from ...plots.shapes import Key
from ...text.formulas import lit
from ...text.numbers import count, number, to_resolution
from .. import colours
from ..drawing.axes import axis_end, side_by_side
from ..drawing.bars import Amount, draw_totals, is_narrow
from ..drawing.densities import Densities
from ..formulas import KL_OF_DATA as KL
from ..formulas import NATS, tint
from ..homework import fit_working
from ..maths.empirical import Sample
from ..maths.families import FAMILIES
from ..maths.geometry import theta_at_pointer
from ..parameters import checked_point, named, sample_from
from ..settings import family_setting, point_setting
from ..worksheets import tables as questions

STRIDES = 10  # steps from the first guess to the optimum
MOST_TILES = 120
ELL = tint(colours.Q, "ℓ(θ)")


@dataclass(frozen=True, kw_only=True, eq=False)
class LikelihoodState(State):
    theta: float


class MaximumLikelihood(Lesson[LikelihoodState]):
    title = "KL and likelihood"
    point = "The model nearest to the data in KL is the maximum-likelihood model."
    conclusion = "The θ with the least KL is the θ with the greatest likelihood."

    family = family_setting(("poisson", "bernoulli", "bernoulli-logit", "categorical"))
    theta = point_setting("True θ", "What the sample is drawn from.")
    samples = setting(40, "Sample size m", Integer(1, 2000), "How many outcomes are drawn.")
    shown = ("family", "samples", "seed")
    worksheet = Topic(questions.likelihood)

    data: Sample
    schema = state(LikelihoodState, theta=NUMBER)
    steps = 2 + STRIDES

    @classmethod
    def prepare(cls, settings: Any) -> Sample:
        family = FAMILIES[settings.family]
        truth = checked_point(family, "theta", settings.theta or family.example)
        return Sample(family, truth, sample_from(family, truth, settings.samples, settings.seed))

    def start(self) -> LikelihoodState:
        return LikelihoodState(phase="sample", theta=self.data.first_guess)

    def step(self, state: LikelihoodState) -> LikelihoodState:
        state = replace(state, iteration=state.iteration + 1)
        if following := {"sample": "kl", "kl": "likelihood"}.get(state.phase):
            return replace(state, phase=following)
        best = self.data.least_kl
        stride = max(abs(best - self.data.first_guess), np.ptp(self.data.view) / 4) / STRIDES
        if abs(best - state.theta) > stride * 1.001:
            theta = state.theta + float(np.copysign(stride, best - state.theta))
            return replace(state, phase="slide", theta=theta)
        return replace(state, phase="best", theta=best, stop=Stop.ENDED)

    def edit(self, state: LikelihoodState, edit: Edit) -> LikelihoodState:
        pointer, end = np.array(edit.values), np.array([self.data.view[1]])
        theta = theta_at_pointer(self.data.axis, pointer, end, times=self.settings.zoom[2])
        phase = "slide" if state.phase == "best" else state.phase
        return replace(state, phase=phase, theta=theta[0], stop=None) if theta else state

    def report(self, state: LikelihoodState) -> dict[str, Any]:
        sample = self.data
        kl, likelihood = sample.kl_and_likelihood(state.theta)
        return {
            "theta": sample.member(state.theta),
            "kl": kl,
            "log_likelihood": likelihood,
            "entropy": sample.entropy,
            "least_kl_at": sample.least_kl,
            "most_likely_at": sample.most_likely,
            "outcomes": sample.values,
            "counts": sample.counts,
        }

    def caption(self, state: LikelihoodState) -> Caption:
        sample, m = self.data, len(self.data.x)
        kl, likelihood = sample.kl_and_likelihood(state.theta)
        at = named(sample.family, sample.member(state.theta))
        match state.phase:
            case "sample":
                top = int(sample.counts.argmax())
                drawn = ", ".join(f"{x:.0f}" for x in sample.x[:10]) + (", …" if m > 10 else "")
                title, following = "The empirical distribution", "KL to the model"
                sentence = f"Draw m = {count(m, 'outcome')}, and give each value its share of them."
                share = rf"\frac{{{sample.counts[top]}}}{{{m}}}"
                share += f" = {lit(number(sample.empirical[top]))}"
                formula = rf"x = {drawn} \quad \hat{{P}}({sample.values[top]:.0f}) = {share}"
            case "kl":
                title, following = "How far is the model?", "the likelihood"
                sentence = f"Guess {at}, and measure KL from the data's bars to the model's."
                terms = r"\sum \hat{P}(x) \ln \frac{\hat{P}(x)}{P_θ(x)}"
                formula = f"{KL} = {terms} = {lit(number(kl))} {NATS}"
            case "likelihood":
                title, following = "How likely is the data?", "move θ"
                sentence = (
                    "A different question, it seems. Yet its curve is the first one upside down."
                )
                terms = r"\sum_i \ln P_θ(x^{(i)}) = m \sum \hat{P}(x) \ln P_θ(x)"
                formula = f"{ELL} = {terms} = {lit(number(likelihood, 2))} {NATS}"
            case "slide":
                title, following = "One falls as the other rises", "move θ"
                sentence = f"Now {at}. They differ only by a fixed factor and the data's entropy H."
                formula = (
                    rf"{KL} = −\frac{{{ELL}}}{{m}} − H(\hat{{P}}) = "
                    rf"\frac{{{number(-likelihood, 2)}}}{{{m}}} − {number(sample.entropy)} = "
                    f"{lit(number(kl))} {NATS}"
                )
            case _:
                title, following = "The same optimum", ""
                sentence = (
                    "Fitting by maximum likelihood is finding the model nearest to the data in KL."
                )
                if sample.on_edge:
                    sentence = (
                        "Some outcome never came up, so both optima lie at the edge of θ's range."
                    )
                least, most = (
                    ", \\,".join(map(number, sample.member(best).round(6)))
                    for best in (sample.least_kl, sample.most_likely)
                )
                formula = (
                    rf"\arg\min \, {KL} = {lit(least)} \quad "
                    rf"\arg\max \, {ELL} = {lit(most)}"
                )
        place, score = f"step {state.iteration}", f"KL {number(kl)} nats"
        return Caption(title, sentence, formula, following, place, score)

    def draw(self, state: LikelihoodState, slide: Slide) -> None:
        sample, guessed = self.data, state.phase != "sample"
        if guessed:
            title = "Two ways to judge θ"
            note = f"{sample.family.symbols[0]} = {number(state.theta)}"
        else:
            title, m = "The sample", self.samples
            note = count(m, "outcome") if m <= MOST_TILES else f"the first {MOST_TILES} of {m:,}"
        panel = slide.panel(title, "profiles", note=note, hint="Drag to try another θ.")
        curves = dict(zip(("KL", "log-likelihood"), (xy for xy, _ in self._profiles), strict=True))
        panel.numbers = lambda: side_by_side(sample.family.symbols[0], curves)
        if guessed:
            self._draw_profiles(state, panel)
        else:
            _draw_tiles(panel, sample.x[:MOST_TILES])

        model = Key("model", colours.Q), sample.member(state.theta)
        self._densities.draw(slide, [model] if guessed else [])

        kl, likelihood = sample.kl_and_likelihood(state.theta)
        cost = -likelihood / self.samples
        rows = (
            [
                Amount("data's entropy", colours.P, sample.entropy),
                Amount("KL", colours.KL, kl, guessed),
            ],
            [Amount("−log-likelihood / m", colours.Q, cost, state.phase not in ("sample", "kl"))],
        )
        least = 1.05 * (sample.entropy + max(sample.kl_and_likelihood(sample.first_guess)[0], 0.5))
        draw_totals(slide, rows, axis_end(cost, least=least), "nats")

    @cached_property
    def _densities(self) -> Densities:
        sample = self.data
        return Densities(sample.family, [sample.truth, sample.member(sample.first_guess)], sample.x)

    @cached_property
    def _profiles(self) -> list[tuple[Floats, Extent]]:
        """KL and then ℓ: each one's curve over the θ in view, and its axes before any zoom."""
        sample, m, zoom = self.data, self.samples, self.settings.zoom
        grid = np.linspace(*Extent(*sample.view, 0, 1).zoomed(zoom)[:2], 203)
        grid = grid[sample.axis.contains(grid[None])]
        kl, likelihood = (np.stack([grid, f(grid)]) for f in (sample.kl, sample.log_likelihood))
        least, _ = sample.kl_and_likelihood(sample.least_kl)
        _, most = sample.kl_and_likelihood(sample.most_likely)
        # Both axes span the same amount of information, so that one curve mirrors the other.
        above = max(1.35 * (sample.kl_and_likelihood(sample.first_guess)[0] - least), 1.0)
        below = least + 0.12 * above
        if zoom[2] > 1:  # The curve may lie wholly above the usual axis.
            above += kl[1].min() - least
        return [
            (kl, Extent(*sample.view, least - below, least + above)),
            (likelihood, Extent(*sample.view, most - m * above, most + m * below)),
        ]

    def _draw_profiles(self, state: LikelihoodState, panel: Panel) -> None:
        """KL over ℓ, in two plots that zoom together."""
        page, (first, *others) = panel.diagram(glides=True), self.data.family.symbols
        along = f"{first}, with {others[0]} at its best" if others else first
        ell = "ℓ" if is_narrow(panel) else "log-likelihood ℓ"
        styles = ("KL", colours.KL, 3), (ell, colours.Q, 2)
        for lower, height in enumerate(self.data.kl_and_likelihood(state.theta)):
            (xy, whole), (name, colour, decimals) = self._profiles[lower], styles[lower]
            plot = page.inset(
                whole[:2],
                whole[2:],
                xlabel=along if lower else "",
                yticks=_ticks(whole.zoomed(self.settings.zoom, [xy])),
                zoom=DATA,
                fit=[xy],
                area=(0, lower / 2, 1, (lower + 1) / 2),
                margin=(0, -24 * lower, 0, 0),
                lines_up=True,
            )
            plot.chart.x = plot.chart.x._replace(ticks=None if lower else ())
            if lower and state.phase == "kl":
                words, colour = f"{name} = ?", "muted"
            else:
                words = f"{name} = {number(height, decimals)}"
                plot.line(xy[0], xy[1], colour, 5)
                clear_of_label = (0, 0, 0, 44) if lower else (0, 44, 0, 0)
                guide = plot.inset(plot.view[:2], style="bare", margin=clear_of_label)
                ink = "ink" if state.phase == "best" else "muted"
                guide.line([state.theta] * 2, [lower, 1 - lower], ink, 2.5, dashed=True, key="θ")
                plot.handle((state.theta, height), colour)
            left, right, bottom, top = plot.view
            y, down = (bottom, -24) if lower else (top, 24)
            plot.label((left + right) / 2, y, words, colour, "centre", shift=(0, down), size=24)
            plot.pad(Edit("move θ"))
            if plot.zoomed:  # a drag elsewhere then pans
                plot.grip(state.theta, np.nan, Edit("move θ"), reach=22)

    def working(self, before: LikelihoodState | None, state: LikelihoodState) -> Working:
        return fit_working(self.family, self.data, state.theta)


def _ticks(view: Extent) -> tuple[tuple[float, str], ...]:
    step = round_step(view.height, 4)
    places = step * np.arange(math.ceil(view.bottom / step), view.top / step)
    return tuple((at, to_resolution(at, step)) for at in places.tolist())


def _draw_tiles(panel: Panel, outcomes: Floats) -> None:
    columns = max(math.ceil((1.3 * len(outcomes)) ** 0.5), 4)
    rows = math.ceil(len(outcomes) / columns)
    tiles = panel.diagram((0, columns), (rows, 0), aspect="equal", margin=(16, 10, 16, 16))
    for index in range(len(outcomes)):
        y, x = divmod(index, columns)
        tiles.box((x, x + 1), (y, y + 1), colours.P, alpha=0.16, pad=(0, 0, -6, -6))
    # The numbers are sized for tiles of 400 pixels, and shrink to suit the real ones.
    full_size, margin = (400 * columns, 400 * rows), (-3, -3, 3, 3)
    plot = tiles.inset((0, columns), (rows, 0), style="diagram", margin=margin, full_size=full_size)
    for index, outcome in enumerate(outcomes.tolist()):
        y, x = divmod(index, columns)
        plot.text(x + 0.5, y + 0.5, f"{outcome:.0f}", "", 168, "centre", room=1, pad=6)

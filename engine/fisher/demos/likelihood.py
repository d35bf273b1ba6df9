"""Minimum KL is maximum likelihood: two curves over θ, one the other upside down."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Demo, Edit, State
from ...core.history import History
from ...core.setting_types import Integer
from ...core.settings import Effect, Settings, setting
from ...core.showing import Caption
from ...plots.extent import Extent
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import choices, colours
from ..colours import tint
from ..densities import Densities
from ..empirical import Sample
from ..families import FAMILIES
from ..geometry import grabbed
from ..totals import Part, Totals, ceiling

STRIDES = 10  # steps from the first guess to the optimum


@dataclass(frozen=True)
class LikelihoodSettings(Settings):
    family: str = choices.family_setting(("poisson", "bernoulli", "bernoulli-logit", "categorical"))
    theta: tuple[float, ...] = choices.point_setting(
        "True θ", "What the sample is drawn from.", Effect.RESTART
    )
    samples: int = setting(40, "Sample size m", Integer(1, 2000), "How many outcomes are drawn.")


@dataclass(frozen=True, kw_only=True, eq=False)
class LikelihoodState(State):
    theta: float


@dataclass(frozen=True, eq=False)
class Profile:
    extent: Extent
    curve: Floats
    here: float
    best: tuple[float, float]


@dataclass(frozen=True, eq=False)
class LikelihoodPicture:
    drawn: Floats  # the sample, in order
    symbols: tuple[str, ...]  # the curves run along the first
    theta: float
    kl: Profile
    likelihood: Profile
    shown: int  # how many of the two profiles have been introduced
    arrived: bool
    densities: Densities
    totals: Totals


class LikelihoodDemo(Demo[LikelihoodSettings, Sample, LikelihoodState]):
    settings_type = LikelihoodSettings

    @classmethod
    def prepare(cls, settings: LikelihoodSettings) -> Sample:
        family = FAMILIES[settings.family]
        truth = choices.point(family, "theta", settings.theta or family.example)
        return Sample(family, truth, choices.draw(family, truth, settings.samples, settings.seed))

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
        stop = "The θ with the least KL is the θ with the greatest likelihood."
        return replace(state, phase="best", theta=best, stop=stop)

    def edit(self, state: LikelihoodState, edit: Edit) -> LikelihoodState:
        theta = grabbed(self.data.axis, np.array(edit.values), np.array([self.data.view[1]]))
        phase = "slide" if state.phase == "best" else state.phase
        return replace(state, phase=phase, theta=theta[0], stop="") if theta else state

    @property
    def horizon(self) -> int:
        return 2 + STRIDES

    def _judged(self, theta: float) -> tuple[float, float]:
        at = np.array(theta)
        return float(self.data.kl(at)), float(self.data.log_likelihood(at))

    def caption(self, state: LikelihoodState) -> Caption:
        sample, m = self.data, len(self.data.x)
        kl, likelihood = self._judged(state.theta)
        at = choices.named(sample.family, sample.member(state.theta))
        divergence, ell = tint(colours.KL, r"KL(\hat{P} ‖ P_θ)"), tint(colours.Q, "ℓ(θ)")
        nats = rf"\, {text('nats')}"
        match state.phase:
            case "sample":
                top = int(sample.counts.argmax())
                drawn = ", ".join(f"{x:.0f}" for x in sample.x[:10]) + ", …" * (m > 10)
                title, following = "The empirical distribution", "KL to the model"
                sentence = f"Draw {count(m, 'outcome')}, and give each value its share of them."
                share = (
                    rf"\frac{{{sample.counts[top]}}}{{{m}}} = {lit(number(sample.empirical[top]))}"
                )
                formula = rf"x = {drawn} \quad \hat{{P}}({sample.values[top]:.0f}) = {share}"
            case "kl":
                title, following = "How far is the model?", "the likelihood"
                sentence = f"Guess {at}, and measure KL from the data's bars to the model's."
                terms = r"∑ \hat{P}(x) \, ln \frac{\hat{P}(x)}{P_θ(x)}"
                formula = f"{divergence} = {terms} = {lit(number(kl))} {nats}"
            case "likelihood":
                title, following = "How likely is the data?", "move θ"
                sentence = (
                    "A different question, it seems. Yet its curve is the first one upside down."
                )
                terms = r"∑_i ln P_θ(x^{(i)}) = m ∑ \hat{P}(x) \, ln P_θ(x)"
                formula = f"{ell} = {terms} = {lit(number(likelihood, 2))} {nats}"
            case "slide":
                title, following = "One falls as the other rises", "move θ"
                sentence = f"Now {at}. They differ only by a fixed factor and the data's entropy."
                formula = (
                    rf"{divergence} = −\frac{{{ell}}}{{m}} − H(\hat{{P}}) = "
                    rf"\frac{{{number(-likelihood, 2)}}}{{{m}}} − {number(sample.entropy)} = "
                    f"{lit(number(kl))} {nats}"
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
                    rf"arg \, min \, {divergence} = {lit(least)} \quad "
                    rf"arg \, max \, {ell} = {lit(most)}"
                )
        place, score = f"step {state.iteration + 1}", f"KL {number(kl)} nats"
        return Caption(title, sentence, formula, following, place, score)

    @cached_property
    def _profiles(self) -> tuple[Profile, Profile]:
        sample, m = self.data, len(self.data.x)
        low, high = sample.view
        grid = np.linspace(low, high, 203)[1:-1]
        grid = grid[sample.axis.contains(grid[None])]
        least, most = self._judged(sample.least_kl)[0], self._judged(sample.most_likely)[1]
        depth = max(1.35 * (self._judged(self.data.first_guess)[0] - least), 1.0)
        # Both axes span the same amount of information, so that one curve mirrors the other.
        below, above = least + 0.12 * depth, depth
        return (
            Profile(
                Extent(low, high, least - below, least + above),
                np.stack([grid, sample.kl(grid)]),
                least,
                (sample.least_kl, least),
            ),
            Profile(
                Extent(low, high, most - m * above, most + m * below),
                np.stack([grid, sample.log_likelihood(grid)]),
                most,
                (sample.most_likely, most),
            ),
        )

    def picture(self, state: LikelihoodState, history: History) -> LikelihoodPicture:
        sample = self.data
        kl, likelihood = self._judged(state.theta)
        shown = {"sample": 0, "kl": 1}.get(state.phase, 2)
        model = [("model", colours.Q, sample.member(state.theta))] if shown else []
        cost = -likelihood / len(sample.x)
        rows = (
            (Part("H(data)", colours.P, sample.entropy), Part("KL", colours.KL, kl, shown > 0)),
            (Part("−ℓ / m", colours.Q, cost, shown > 1),),
        )
        least = 1.05 * (sample.entropy + max(self._judged(self.data.first_guess)[0], 0.5))
        return LikelihoodPicture(
            sample.x,
            sample.family.symbols,
            state.theta,
            replace(self._profiles[0], here=kl),
            replace(self._profiles[1], here=likelihood),
            shown,
            state.phase == "best",
            sample.frame.showing(*model),
            Totals(rows, ceiling(cost, least=least), "nats"),
        )

    def report(self, state: LikelihoodState) -> dict[str, Any]:
        sample = self.data
        kl, likelihood = self._judged(state.theta)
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

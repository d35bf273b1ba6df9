"""Minimum KL is maximum likelihood: two curves over θ, one the other upside down."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...core.demo import Demo, Edit, State, Stop
from ..data import draw, point
from ..maths.empirical import Sample
from ..maths.families import FAMILIES
from ..maths.geometry import grabbed
from ..settings import LikelihoodSettings

STRIDES = 10  # steps from the first guess to the optimum


@dataclass(frozen=True, kw_only=True, eq=False)
class LikelihoodState(State):
    theta: float


class LikelihoodDemo(Demo[LikelihoodSettings, Sample, LikelihoodState]):
    settings_type = LikelihoodSettings
    horizon = 2 + STRIDES

    @classmethod
    def prepare(cls, settings: LikelihoodSettings) -> Sample:
        family = FAMILIES[settings.family]
        truth = point(family, "theta", settings.theta or family.example)
        return Sample(family, truth, draw(family, truth, settings.samples, settings.seed))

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
        theta = grabbed(self.data.axis, pointer, end, times=self.settings.zoom[2])
        phase = "slide" if state.phase == "best" else state.phase
        return replace(state, phase=phase, theta=theta[0], stop=None) if theta else state

    def report(self, state: LikelihoodState) -> dict[str, Any]:
        sample = self.data
        kl, likelihood = sample.judged(state.theta)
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

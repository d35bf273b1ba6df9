"""The working of the lessons on one θ of a family. All is in nats."""

import math

import numpy as np

from ...arrays import Floats
from ...core.demo import State
from ...core.working import Working
from ..demos.likelihood import LikelihoodDemo, LikelihoodState
from ..demos.loss import LossDemo
from ..demos.proof import ProofState
from ..demos.score import SIZES, ScoreDemo
from ..demos.score_proof import ScoreProofDemo
from ..demos.shape import ShapeDemo
from ..demos.shift import ShiftDemo, ShiftState
from ..demos.taylor import TaylorDemo
from ..maths.empirical import Sample
from ..maths.families import FAMILIES
from ..maths.geometry import quadratic
from .tables import with_line

DENSITIES = {
    "gaussian": "θ = (μ, σ), and p(x; θ) = N(x; μ, σ²).",
    "gaussian-log": "θ = (μ, ln σ), and p(x; θ) = N(x; μ, σ²).",
    "bernoulli": "x is 1 with probability θ, and otherwise 0.",
    "bernoulli-logit": "x is 1 with probability 1 / (1 + exp(−θ)), and otherwise 0.",
    "poisson": "p(x; θ) = θˣ exp(−θ) / x!, for x = 0, 1, 2, …",
    "exponential": "p(x; θ) = θ exp(−θx), for x > 0.",
    "beta": "θ = (a, b), and p(x; θ) = xᵃ⁻¹ (1 − x)ᵇ⁻¹ / B(a, b), for 0 < x < 1.",
    "gamma": "θ = (a, b), and p(x; θ) = bᵃ xᵃ⁻¹ exp(−bx) / Γ(a), for x > 0.",
    "categorical": "x is 1 with probability θ₁, 2 with probability θ₂, and otherwise 0.",
    "mixture": "p(x; θ) = ½ N(x; θ₁, 1) + ½ N(x; θ₂, 1).",
}
FISHER = "E[s sᵀ] under p(x; theta), where the score s is ∇ ln p(x; theta)"
KL = "E[ln p(x; theta) − ln p(x; theta + d)] under p(x; theta)"


def of_family(name: str, **inputs: Floats | float) -> Working:
    return Working().reads(DENSITIES[name], **inputs).shows(family=name)


def shift(demo: ShiftDemo, before: State | None, state: ShiftState) -> Working:
    return _shifted(demo.settings.family, demo.theta, demo.d(state))


def taylor(demo: TaylorDemo, before: State | None, state: ProofState) -> Working:
    return with_line(_shifted(demo.settings.family, demo.under.theta, demo.d), demo, state)


def shape(demo: ShapeDemo, before: State | None, state: State) -> Working:
    d, kl = demo.ring(state)
    inside = ~np.isnan(kl)
    work = of_family(demo.settings.family, theta=demo.theta).shows(c=demo.level(state))
    work.reads("d has a row for each shift on the ring that stays in range.", d=d.T[inside])
    work.finds("I", demo.fisher, FISHER).finds("KL", kl[inside], f"for each shift, {KL}")
    return work.finds("quadratic", quadratic(demo.fisher, d)[inside], "for each shift, ½ dᵀ I d")


def score(demo: ScoreDemo, before: State | None, state: State) -> Working:
    draws, n = demo.data, SIZES[state.phase]
    mean, covariance, curvature = draws.at(n)
    work = of_family(demo.settings.family, theta=draws.theta, x=draws.x[:n])
    work.finds("scores", draws.scores[:, :n].T, "a row s = ∇ ln p(x; theta) for each x")
    work.finds("mean_score", mean, "the mean of s")
    work.finds("covariance", covariance, "the mean of s sᵀ")
    work.finds("curvature", curvature, "the mean of −∇² ln p(x; theta)")
    return work.finds("I", draws.fisher, FISHER)


def score_proof(demo: ScoreProofDemo, before: State | None, state: ProofState) -> Working:
    under = demo.under
    work = of_family(demo.settings.family, theta=under.theta)
    work.finds("I", demo.numbers(state)["fisher"], FISHER)
    work.finds("mean_score", under.mean(under.score), "E[s]")
    work.finds("mean_hessian", under.mean(under.hessian), "E[∇² ln p(x; theta)]")
    return with_line(work, demo, state)


def likelihood(demo: LikelihoodDemo, before: State | None, state: LikelihoodState) -> Working:
    return _judged(demo.settings.family, demo.data, state.theta)


def loss(demo: LossDemo, before: State | None, state: ProofState) -> Working:
    return with_line(_judged(demo.settings.family, demo.sample, float(demo.theta[0])), demo, state)


def _shifted(name: str, theta: Floats, d: Floats) -> Working:
    family = FAMILIES[name]
    fisher, kl = family.fisher(theta), float(family.kl(theta, d))
    work = of_family(name, theta=theta, d=d).finds("I", fisher, FISHER)
    work.finds("quadratic", quadratic(fisher, d), "½ dᵀ I d")
    if math.isnan(kl):  # θ + d is no distribution
        return work.shows(KL=kl)
    return work.finds("KL", kl, KL).shows(KL_reverse=family.reverse_kl(theta, d))


def _judged(name: str, sample: Sample, theta: float) -> Working:
    kl, ell = sample.judged(theta)
    work = of_family(name, theta=sample.member(theta))
    work.reads("The sample holds each x so many times.", x=sample.values, counts=sample.counts)
    work.finds("P_hat", sample.empirical, "counts / Σ counts")
    work.finds("H", sample.entropy, "−Σ P_hat ln P_hat")
    work.finds("KL", kl, "Σ P_hat ln(P_hat / p(x; theta))")
    work.finds("ell", ell, "Σ counts ln p(x; theta)")
    return work.shows(least_KL_at=sample.least_kl, most_likely_at=sample.most_likely)

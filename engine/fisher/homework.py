"""The pieces of homework that the lessons on a family of distributions share. All is in nats."""

import math

from ..arrays import Floats
from ..core.working import Working
from .maths.empirical import Sample
from .maths.families import FAMILIES
from .maths.geometry import quadratic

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
FISHER_RULE = "E[s sᵀ] under p(x; theta), where the score s is ∇ ln p(x; theta)"
KL_RULE = "E[ln p(x; theta) − ln p(x; theta + d)] under p(x; theta)"
NATURAL_RULE = "I⁻¹ g, by the pseudo-inverse if I is singular"


def gradient_rule(theta: str) -> str:
    return f"the mean of ∇ ln p(x; {theta}) over the sample x"


def family_working(name: str, **inputs: Floats | float) -> Working:
    """The start of any step's homework: the family's density, and these inputs."""
    return Working().reads(DENSITIES[name], **inputs).shows(family=name)


def shift_working(name: str, theta: Floats, d: Floats) -> Working:
    """KL and its quadratic, for one shift."""
    family = FAMILIES[name]
    fisher, kl = family.fisher(theta), float(family.kl(theta, d))
    work = family_working(name, theta=theta, d=d).finds("I", fisher, FISHER_RULE)
    work.finds("quadratic", quadratic(fisher, d), "½ dᵀ I d")
    if math.isnan(kl):  # θ + d is no distribution
        return work.shows(KL=kl)
    return work.finds("KL", kl, KL_RULE).shows(KL_reverse=family.reverse_kl(theta, d))


def fit_working(name: str, sample: Sample, theta: float) -> Working:
    """KL from a sample to one model, and that model's likelihood."""
    kl, ell = sample.kl_and_likelihood(theta)
    work = family_working(name, theta=sample.member(theta))
    work.reads("The sample holds each x so many times.", x=sample.values, counts=sample.counts)
    work.finds("P_hat", sample.empirical, "counts / Σ counts")
    work.finds("H", sample.entropy, "−Σ P_hat ln P_hat")
    work.finds("KL", kl, "Σ P_hat ln(P_hat / p(x; theta))")
    work.finds("ell", ell, "Σ counts ln p(x; theta)")
    return work.shows(least_KL_at=sample.least_kl, most_likely_at=sample.most_likely)

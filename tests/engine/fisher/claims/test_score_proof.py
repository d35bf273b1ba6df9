import numpy as np

from tests.engine.claims import value_of
from tests.engine.fisher.claims.averages import (
    FAMILIES,
    about_averages,
    averages,
    fisher,
    theta_of,
    varied,
)
from tests.engine.fisher.claims.facts import NUMBER, Facts

facts = Facts("score-proof")
about_averages(facts)
facts.always(
    *("The score", "The mean score", "The covariance", "The mean curvature", "Fisher information"),
    *("Averages as areas", "The chain rule: ∇ log p = ∇p / p", "The quotient rule", "∇²1 = 0"),
    *(
        f"Swap ∇ and {sign}{why}"
        for sign in "∑∫"
        for why in (": θ does not move the support", "; line 4")
    ),
    "The score says how fast the log of each outcome's probability grows with θ.",
)
facts.rules("s", r"∇_θ\log p_θ(x)")
ZEROS = ["E[s]", "∇1", r"\int∇pdx", r"\int p\frac{∇p}{p}dx", r"∇\int pdx"]
ZEROS += [r"\sum_x∇p", r"\sum_xp\frac{∇p}{p}", r"∇\sum_xp"]
HESSIANS = [r"E[∇^2\log p]", r"E(\frac{∇^2p}{p}−\frac{∇p∇p^T}{p^2})", r"∇^2 1−\mathrm{Cov}[s]"]
HESSIANS += [r"\int∇^2pdx−E[ss^T]", r"∇^2\int pdx−\mathrm{Cov}[s]"]
HESSIANS += [r"\sum_x∇^2p−E[ss^T]", r"∇^2\sum_xp−\mathrm{Cov}[s]"]
# test_derivations.py works each of these out from its own formula.
facts.terms(
    {
        "θ": theta_of,
        tuple(ZEROS): lambda seen: 0,
        tuple(HESSIANS): lambda seen: -fisher(seen),
        ("I(θ)", r"\mathrm{Cov}[s]", "E[ss^T]", "E[ss^T]−E[s]E[s]^T", r"−E[∇^2\log p]"): fisher,
    }
)
facts.readings(
    {
        f"{name}: area #": lambda seen: fisher(seen).diagonal()[varied(seen)]
        for name in ("p s²", "−p ∇² log p")
    }
)


def changes(seen):
    """∇p dx and ∇²p dx at each x, along the varied parameter."""
    at, i = averages(seen), varied(seen)
    slope, bend = at.derivatives(lambda theta: np.exp(at.log_p(theta)))
    return slope[i] * at.dx, bend[i, i] * at.dx


@facts.oracle(f"(gained|lost|∇²p above 0:|∇²p below 0:) {NUMBER}")
def _(seen, name, area):
    values = changes(seen)[name.startswith("∇")] * (
        1 if "gained" in name or "above" in name else -1
    )
    return np.isclose(value_of(area), values.clip(min=0).sum(), rtol=0.02, atol=6e-4)


@facts.true_when("at @: total 1", "Probabilities add up to 1")
def _(seen, *_):
    return np.isclose(averages(seen).weights.sum(), 1)


@facts.true_when(
    "Probabilities add up to 1, so the score has mean 0 and its covariance is the curvature.",
    "Weighted by p, the score is the slope of p itself. Its mean is this signed area.",
    "The change in the total",
    "Nudge θ. The sum of all the changes in p is the change in the sum.",
    "The mean is 0",
    "The total is 1 at every θ, so what some outcomes gain, the others lose.",
    "With a mean of 0, the covariance is the mean square, in which nothing cancels.",
    "Differentiate the score once more, and average. The same square appears.",
    "The difference cancels",
    "The two shapes differ by ∇²p. Its gains and losses cancel too, since the total stays 1.",
    "Two shapes have one area: the score's covariance is the mean curvature of −log p.",
    "Both results come from one fact: probabilities add up to 1 at every θ.",
)
def _(seen):
    at, i = averages(seen), varied(seen)
    score, hessian = at.derivatives(at.log_p)
    areas = score[i] ** 2 @ at.weights, -hessian[i, i] @ at.weights
    cancel = abs(np.sum(changes(seen), axis=1)).max() < 1e-5 * max(*areas, 1)
    return cancel and np.allclose(areas, fisher(seen)[i, i], 1e-4)


def test_every_word_is_true():
    assert facts.false(range(8), FAMILIES) == []

import numpy as np
from scipy import special, stats

from tests.engine.claims import value_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims import textbook
from tests.engine.fisher.claims.facts import Facts, reads_theta

facts = Facts("likelihood")
facts.names_family(": probabilities")
facts.always(
    *("The empirical distribution", "The sample", "data", "model", "Two ways to judge θ"),
    *("How far is the model?", "How likely is the data?", "p₁, with p₂ at its best"),
    *("λ", "p", "logit p"),
)
facts.rules("x", "…")


def sample(seen):
    return seen.demo.data.x


def theta(seen):
    """For the categorical, with the p₂ that is best for this p₁."""
    first, x = seen.run.state.theta, sample(seen)
    if seen.run.settings.family != "categorical":
        return np.array([first])
    return np.array([first, (1 - first) * ((x[x != 1] == 2).mean() if (x != 1).any() else 0.5)])


def ell(seen):
    with np.errstate(divide="ignore"):
        return textbook.log_density(seen.run.settings.family, theta(seen), sample(seen)).sum()


def entropy(seen):
    return stats.entropy(np.unique(sample(seen), return_counts=True)[1])


def kl(seen):
    return -ell(seen) / len(sample(seen)) - entropy(seen)


def fitted(seen):
    """The textbook's estimate, within θ's range."""
    family, x = seen.run.settings.family, sample(seen)
    mean = (x if family == "poisson" else x == 1).mean()
    return np.clip(special.logit(mean), -16, 16) if family == "bernoulli-logit" else mean


KL = r"\mathrm{KL}(\hat{P}\parallel P_θ)"
facts.readings(
    {
        "data's entropy = #": entropy,
        "KL = #": kl,
        "log-likelihood ℓ = #": ell,
        "ℓ = #": ell,
        "−log-likelihood / m = #": lambda seen: -ell(seen) / len(sample(seen)),
        **{f"{symbol} = #": lambda seen: theta(seen)[0] for symbol in ("λ", "p", "logit p", "p₁")},
        **dict.fromkeys(
            ["# outcome", "# outcomes", "the first 120 of #"], lambda seen: len(sample(seen))
        ),
    }
)
facts.terms(
    {
        r"\hat{P}(#)": lambda seen, x: (sample(seen) == value_of(x)).mean(),
        (KL, r"\sum\hat{P}(x)\ln\frac{\hat{P}(x)}{P_θ(x)}", r"−\frac{ℓ(θ)}{m}−H(\hat{P})"): kl,
        ("ℓ(θ)", r"\sum_i\ln P_θ(x^{(i)})", r"m\sum\hat{P}(x)\ln P_θ(x)"): ell,
        (rf"\arg\min{KL}", r"\arg\max ℓ(θ)"): fitted,
    }
)


@facts.true_when("Draw m = # outcome@, and give each value its share of them.")
def _(seen, m, _):
    return value_of(m) == len(sample(seen))


@facts.true_when("Guess @, and measure KL from the data's bars to the model's.")
def _(seen, words):
    return reads_theta(words, theta(seen))


@facts.true_when(
    "The model nearest to the data in KL is the maximum-likelihood model.",
    "A different question, it seems. Yet its curve is the first one upside down.",
    "One falls as the other rises",
    "Now @. They differ only by a fixed factor and the data's entropy H.",
)
def _(seen, *at):
    curves = reading.numbers(seen.run, "profiles")
    mirrored = -curves["log-likelihood"] / len(sample(seen)) - entropy(seen)
    return np.allclose(curves["KL"], mirrored) and all(
        reads_theta(each, theta(seen)) for each in at
    )


@facts.true_when(
    "The same optimum",
    "Fitting by maximum likelihood is finding the model nearest to the data in KL.",
    "The θ with the least KL is the θ with the greatest likelihood.",
)
def _(seen):
    return np.isclose(seen.run.state.theta, fitted(seen), atol=1e-5)


@facts.oracle(r"Some outcome never came up, so both optima lie at the edge of θ's range\.")
def _(seen):
    family, drawn = seen.run.settings.family, set(seen.demo.data.x)
    return drawn == {0} if family == "poisson" else len(drawn) < 2 + (family == "categorical")


facts.readings({"KL # nats": kl})


def test_every_word_is_true():
    cases = [{"family": family, "samples": 1} for family in ("bernoulli-logit", "categorical")]
    assert facts.false([0, 1, 2, 3, 30], cases) == []

"""Questions on small tables of probabilities: entropy, KL, the chain rule and likelihood."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ...arrays import Floats
from ...core.worksheet import Answer, Part, Question, answer, given, tenths
from ...plots.figure import LETTERING, Figure, Scale
from ...text.arithmetic import Term, exp, ln, log2, terms, total
from ..maths.families import FAMILIES
from ..maths.information import NATS_IN, conditionals, cross_entropy_terms, entropy_terms, kl

BOTH = "Shaded bars are P, and white ones Q."


class _Unit:
    """Writes workings and answers in bits or in nats."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.tex, self.log = (r"\log_2", log2) if name == "bits" else (r"\ln", ln)

    def answer(self, name: str, nats: Any, working: Term) -> Answer:
        return answer(name, nats / NATS_IN[self.name], working)

    def surprise(self, p: Any, q: Any) -> Term:
        return -total(a * self.log(b) for a, b in zip(p, q, strict=True))

    def kl(self, p: Any, q: Any) -> Term:
        return total(a * self.log(a / b) for a, b in zip(p, q, strict=True))


def entropy(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    unit, p, q = _Unit(settings.get("unit", "bits")), _table(rng, 3), _table(rng, 3)
    if (p == q).any() or abs(kl(p, q) - kl(q, p)) < 0.01:
        return None
    P, Q, log = terms(p), terms(q), unit.tex
    own = unit.answer("H(P)", entropy_terms(p).sum(), unit.surprise(P, P))
    cross = unit.answer("H(P, Q)", cross_entropy_terms(p, q).sum(), unit.surprise(P, Q))
    there = unit.answer(r"\mathrm{KL}(P \parallel Q)", kl(p, q), cross - own)
    back = unit.answer(r"\mathrm{KL}(Q \parallel P)", kl(q, p), unit.kl(Q, P))
    parts = [
        Part("Find the entropy.", rf"H(P) = −\sum P {log} P", [own]),
        Part("Find the cross-entropy.", rf"H(P, Q) = −\sum P {log} Q", [cross]),
        Part("Find the divergence.", r"\mathrm{KL}(P \parallel Q) = H(P, Q) − H(P)", [there]),
        Part(
            "Find it the other way round.",
            rf"\mathrm{{KL}}(Q \parallel P) = \sum Q {log} \frac{{Q}}{{P}}",
            [back],
        ),
    ]
    story = f"Three outcomes have probabilities P, and a model gives them Q. Answer in {unit.name}."
    figure = _bars("ABC", p, q, BOTH)
    return Question("Entropy and KL", story, figure, [given("P", p), given("Q", q)], parts)


def chain_rule(rng: Generator, settings: Mapping[str, Any]) -> Question | None:
    unit = _Unit(settings.get("unit", "bits"))
    p, q = (_table(rng, 4).reshape(2, 2) for _ in "PQ")
    px, qx, rows = p.sum(axis=1), q.sum(axis=1), (conditionals(p), conditionals(q))
    if abs(px - qx).min() < 0.01 or abs(rows[0] - rows[1]).min() < 0.05:
        return None
    marginal = unit.answer("M", kl(px, qx), unit.kl(terms(px), terms(qx)))
    P, Q = _over_row_sums(p), _over_row_sums(q)
    inner = [unit.answer(f"C_{x}", kl(rows[0][x], rows[1][x]), unit.kl(P[x], Q[x])) for x in (0, 1)]
    joint = unit.answer(r"\mathrm{KL}(P \parallel Q)", kl(p, q), marginal + terms(px) @ inner)
    first = rf"M = \sum_x P(x) {unit.tex} \frac{{P(x)}}{{Q(x)}}"
    second = rf"C_x = \sum_y P(y \mid x) {unit.tex} \frac{{P(y \mid x)}}{{Q(y \mid x)}}"
    parts = [
        Part("Add up each row, and find KL between the marginals.", first, [marginal]),
        Part("Divide each row by its sum, and find KL between the conditionals.", second, inner),
        Part(
            "Find KL between the joint tables.",
            r"\mathrm{KL}(P \parallel Q) = M + \sum_x P(x) C_x",
            [joint],
        ),
    ]
    story = f"Two joint tables have rows x = 0, 1 and columns y = 0, 1. Answer in {unit.name}."
    figure = _bars([f"({x}, {y})" for x in "01" for y in "01"], p.ravel(), q.ravel(), BOTH)
    return Question("The chain rule", story, figure, [given("P", p), given("Q", q)], parts)


def likelihood(rng: Generator, _: Mapping[str, Any]) -> Question | None:
    unit, p, rate = _Unit("nats"), _table(rng, 3), tenths(rng, 0.5, 2, 1)
    if rate[0] == 1:  # which would hide a slip in its powers
        return None
    q = np.exp(FAMILIES["poisson"].log_density(rate, np.arange(3.0)))
    P, L = terms(p), terms(rate)[0]
    workings = [L**x * exp(-L) / Term(f"{x}!", math.factorial(x)) for x in range(3)]
    Q = [answer(f"P_λ({x})", q[x], workings[x], 4) for x in range(3)]
    loss = answer("L", cross_entropy_terms(p, q).sum(), unit.surprise(P, Q))
    floor = answer("H", entropy_terms(p).sum(), unit.surprise(P, P))
    sums = r"L = −\sum \hat{P} \ln P_λ, \quad H = −\sum \hat{P} \ln \hat{P}"
    gap = answer(r"\mathrm{KL}", kl(p, q), loss - floor)
    parts = [
        Part("Find the model's probabilities.", r"P_λ(x) = \frac{λ^x e^{−λ}}{x!}", Q),
        Part("Find the mean negative log-likelihood, and the data's entropy.", sums, [loss, floor]),
        Part(
            "How far is the model from the data?",
            r"\mathrm{KL}(\hat{P} \parallel P_λ) = L − H",
            [gap],
        ),
    ]
    story = "A sample holds 0, 1 and 2 in the shares given. The model is Poisson. Answer in nats."
    figure = _bars("012", p, None, "Each value's share of the sample.")
    inputs = [given(r"\hat{P}", p), given("λ", rate[0])]
    return Question("KL and likelihood", story, figure, inputs, parts)


def _table(rng: Generator, outcomes: int) -> Floats:
    """Random probabilities in twentieths, none of them 0."""
    cuts = np.sort(rng.choice(np.arange(1, 20), outcomes - 1, replace=False))
    return np.diff(cuts, prepend=0, append=20) / 20


def _over_row_sums(joint: Floats) -> list[list[Term]]:
    return [
        [Term(f"{each.tex}/{whole.tex}", each.value / whole.value) for each in row]
        for row, whole in zip(terms(joint), terms(joint.sum(axis=1)), strict=True)
    ]


def _bars(names: Sequence[str], p: Floats, q: Floats | None, legend: str) -> Figure:
    up = Scale(0, 1, "probability", [i / 5 for i in range(6)])
    figure = Figure(Scale(-0.6, len(names) - 0.4), up, legend)
    for i, name in enumerate(names):
        left = i - (0.175 if q is None else 0.35)
        figure.block((left, left + 0.35), (0, p[i]), shaded=True)
        figure.formula(i, 0, name, LETTERING, shift=(0, 20))
        if q is not None:
            figure.block((i, i + 0.35), (0, q[i]))
    return figure

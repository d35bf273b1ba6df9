import re

import numpy as np
from scipy import special

from lectern.engine.core.frame import frame_of
from tests.engine.fisher import reading
from tests.engine.fisher.claims.facts import Facts, nats_in
from tests.engine.fisher.claims.tables import about_tables, entropy, kl, tables
from tests.engine.shapes import panel_named

facts = Facts("entropy")
about_tables(facts)
facts.always(
    *("Information", "Entropy", "Cross-entropy", "KL divergence", "The other way round"),
    *("Drag the bars", "P, the truth", "Q, the model"),
    "The average surprise: each outcome's information, times how often it happens.",
    "Outcomes still come from P, but now your surprise is measured by Q.",
    "KL is the price of using Q when the truth is P.",
)
facts.rules("≠")


def cross(seen):
    return -special.xlogy(*tables(seen)).sum() / nats_in(seen)


def of(seen, x):
    return (each["ABCDEF".index(x)] for each in tables(seen))


def reverse(seen):
    return kl(seen, reverse=True)


facts.readings({"cross-entropy H(P, Q) = #": cross, "KL(P‖Q) = #": kl, "KL(Q‖P) = #": reverse})
for log in (r"\log_2", r"\ln "):
    bare = log.strip()
    facts.terms(
        {
            ("H(P,Q)", rf"−\sum P{log}Q", r"H(P)+\mathrm{KL}(P\parallel Q)"): cross,
            rf"\sum P{bare}\frac{{P}}{{Q}}": kl,
            (rf"\sum Q{bare}\frac{{Q}}{{P}}", r"\mathrm{KL}(Q\parallel P)"): reverse,
            rf"−{log}P(\text{{@}})": lambda seen, x: (
                -special.xlogy(1, next(of(seen, x))) / nats_in(seen)
            ),
            rf"P(\text{{@}}){bare}\frac{{@": lambda seen, x, _: (
                special.rel_entr(*of(seen, x)) / nats_in(seen)
            ),
        }
    )


@facts.true_when("Information, −log P", "Terms of @")
def _(seen, *_):
    p, q = tables(seen)
    terms = {
        "H(P)": special.entr(p),
        "H(P, Q)": -special.xlogy(p, q),
        "KL(P‖Q)": special.rel_entr(p, q),
        "KL(Q‖P)": special.rel_entr(q, p),
    }
    names = panel_named(seen.run, "terms").title.removeprefix("Terms of ").split(" and ")
    expected = [terms.get(name, -special.xlogy(1, p)) / nats_in(seen) for name in names]
    return np.allclose([*reading.numbers(seen.run, "terms").values()][1:], expected)


@facts.true_when("The term for @")
def _(seen, x):
    terms = special.rel_entr(*tables(seen))
    return np.isclose(special.rel_entr(*of(seen, x)), [terms.min(), terms.max()]).any()


@facts.true_when(
    "Cross-entropy is entropy plus KL, which is never negative and not symmetric.",
    "Cross-entropy is the surprise that nobody can avoid, plus the price of Q.",
    "They add up",
    "A term can be negative, but the sum never is. Drag Q and try.",
)
def _(seen):
    return np.isclose(cross(seen), entropy(seen) + kl(seen)) and kl(seen) > -1e-15


@facts.true_when("Not symmetric", "Swap the roles and the answer changes, so KL is not a distance.")
def _(seen):
    return not np.isclose(kl(seen), reverse(seen), 1e-10, 1e-13)


@facts.true_when("For this P and Q the two directions happen to agree. For most, they do not.")
def _(seen):
    return np.isclose(kl(seen), reverse(seen))


def outcome(pattern, holds):
    facts.oracle(pattern)(lambda seen, x: holds(*of(seen, x)))


outcome(r"(\w) never happens, so it costs nothing whatever Q says: .*", lambda p, q: p == 0)
outcome(r"Q calls (\w) impossible, yet it happens\. .*", lambda p, q: q == 0 < p)
outcome(r"Q has (\w) exactly right, so it costs nothing\.", np.isclose)
outcome(r"Q expects (\w) too seldom, so each .*", lambda p, q: 0 < q < p)
outcome(r"Q expects (\w) too often, so here you gain\. .*", lambda p, q: 0 < p < q)


@facts.oracle(r"The rarer an outcome, the more it tells you\. None is rarer than (\w)\.")
def _(seen, x):
    p = tables(seen)[0]
    return p["ABCDEF".index(x)] == p.min()


@facts.oracle(r"Q equals P, so every term is 0\. Nothing else makes KL 0\.")
def _(seen):
    return np.allclose(*tables(seen))


def test_every_word_is_true():
    some = [[1, 1], [0.9, 0.1], [0.1, 0.9], [1, 0, 0], [0, 2, 3, 0, 1, 1], [0.3, 0.3, 0.4]]
    cases = [{"p": p, "q": q} for p in some for q in some]
    assert facts.false(range(8), cases, p=some, q=some) == []


def test_two_directions_that_differ_are_not_printed_alike(lesson):
    formula = frame_of(lesson("entropy", p=[0.5, 0.5], q=[0.53, 0.47])).caption.formula
    assert len({*re.findall(r"0\.\d+", formula)}) == 2

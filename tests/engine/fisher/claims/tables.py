"""What the sweeps of the lessons on two tables share."""

import numpy as np
from scipy import special, stats

from tests.engine.fisher import reading
from tests.engine.fisher.claims import blackboard as board
from tests.engine.fisher.claims.facts import nats_in

TABLES = [
    [0.5, 0.5],
    [1, 0],
    [0, 1, 0],
    [0.2, 0, 0.8],
    [0.5, 0.25, 0.25],
    [3, 1, 4, 1, 5],
    [0.9, 0.1],
]
JOINTS = [[1, 1, 1, 1, 1, 1], [1, 0, 2, 0, 0, 0], [0, 0, 0, 1, 2, 3], [0.1, 0, 0.3, 0.2, 0.4, 0]]
EDGES = [
    {"p": [1, 0], "q": [0, 1]},
    {"p": [0.5, 0.5, 0], "q": [0.25, 0.25, 0.5]},
    {"p": [0.7, 0.2, 0.1], "q": [0.7, 0.2, 0.1]},
]


def given(seen):
    return board.tables(seen.run.settings.p, seen.run.settings.q)


def tables(seen):
    """As the strips show them, since some steps move them."""
    if any(panel.name == "strips" for panel in seen.run.panels):
        return [*reading.numbers(seen.run, "strips").values()][1:]
    return given(seen)


def entropy(seen):
    return stats.entropy(tables(seen)[0]) / nats_in(seen)


def kl(seen, reverse=False):
    return special.rel_entr(*tables(seen)[:: -1 if reverse else 1]).sum() / nats_in(seen)


def rows(seen):
    return [each.reshape(2, 3) for each in tables(seen)]


def parts(seen):
    """KL of the marginals, the mean KL of the conditionals, and each row's."""
    p, q = rows(seen)
    each = [
        stats.entropy(a, b) if a.any() and b.any() else np.inf for a, b in zip(p, q, strict=True)
    ]
    mean = sum(a.sum() * row for a, row in zip(p, each, strict=True) if a.any())
    return np.array([stats.entropy(p.sum(axis=1), q.sum(axis=1)), mean, *each]) / nats_in(seen)


def about_tables(facts):
    facts.always("Probabilities", "drag a border")
    facts.terms(
        {r"\mathrm{KL}(P\parallel Q)": kl, ("H(P)", r"−\sum P\log_2P", r"−\sum P\ln P"): entropy}
    )
    facts.readings({"entropy H(P) = #": entropy, "KL # bits": kl, "KL # nats": kl})

    @facts.true_when("@ added up to @, so it was scaled to add up to 1.")
    def _(seen, name, total):
        return np.isclose(float(total), sum(getattr(seen.run.settings, name.lower())), 1e-5)


def about_joints(facts):
    about_tables(facts)
    facts.terms({r"\mathrm{KL}(P(X,Y)\parallel Q(X,Y))": kl})

    @facts.true_when(
        "P(X = #) is 0, so P(Y | X = #) is undefined. That row has no weight.",
        "P never visits the row X = #, so it counts for nothing.",
    )
    def _(seen, x, *_):
        return not rows(seen)[0][int(x)].any()

    @facts.true_when(
        "Q(X = #) is 0, so Q(Y | X = #) is undefined. Its KL is counted as ∞.",
        "Q rules out the whole row X = #, so whatever Y turns up costs ∞.",
    )
    def _(seen, x, *_):
        p, q = rows(seen)
        return p[int(x)].any() and not q[int(x)].any()

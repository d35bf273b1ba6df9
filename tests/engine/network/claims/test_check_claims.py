"""What is said of the gradient check."""

import numpy as np

from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import NUMBER, VALUES, Textbook, claims
from tests.engine.network.claims.secants import Secants

claims.always(
    "Backpropagation gives a slope for every entry of these matrices. A bug would too.",
    "Move one parameter by ±ε, and join the two costs. "
    "This secant's slope owes nothing to backpropagation.",
)
OPENING = 1, 0.5, 0.1, 0.01


def checked(seen):
    """With the gradient on trial, which may have a planted bug; and the parameter on show."""
    on_trial = seen.demo.check(seen.run.state).gradient
    return Secants(seen, seen.run.settings.epsilon, on_trial), seen.demo.probe(seen.run.state)[0]


def by_matrix(seen, flags):
    return Textbook(seen, flags).matrices


@claims.oracle(rf"Column by column, the matrices become one vector of {NUMBER} parameters\.")
def _(seen, n):
    columns = np.concatenate([column for theta in Textbook(seen).matrices for column in theta.T])
    return value_of(n) == len(columns) and np.array_equal(columns, seen.run.state.theta)


@claims.oracle(r"(?:As ε shrinks, the secant (closes) on|This smaller ε brings the secant no) .*")
def _(seen, closes):
    (secants, i), step = checked(seen), seen.run.state.layer
    now, before = (secants.gap(i, epsilon) for epsilon in OPENING[step - 1 : step + 1][::-1])
    return now < before + 1e-12 if closes else now > before - 1e-12


@claims.oracle(
    r"No ε brings the secant onto this tangent: its slope is wrong\.|"
    r"The secant and the tangent disagree: backpropagation has this slope wrong\.|"
    r"A bug's error stays however small ε gets, which tells it from truncation\."
)
def _(seen):
    secants, i = checked(seen)
    return secants.wrong[i]


@claims.oracle(r"±ε crosses a kink, where J has no one slope, so this is unchecked\.")
def _(seen):
    secants, i = checked(seen)
    return secants.kinks[i]


@claims.oracle(r"The slopes differ, but only by what this ε costs in truncation or rounding\.")
def _(seen):
    secants, i = checked(seen)
    return not secants.plainly_wrong[i] and not secants.kinks[i]


@claims.oracle(r"Move this parameter alone by ±ε\. The secant has the same slope as .*")
def _(seen):
    secants, i = checked(seen)
    return secants.gaps[i] < 2e-5 + 1e-14 / seen.run.settings.epsilon


@claims.oracle(rf"Kinks leave {NUMBER} (?:of the {NUMBER} )?slopes? unchecked.*")
def _(seen, kinks, total):
    found = checked(seen)[0].kinks
    return value_of(kinks) == found.sum() and (not total or value_of(total) == len(found))


@claims.oracle(r"Every parameter has been checked\.")
def _(seen):
    return not checked(seen)[0].kinks.any()


@claims.oracle(r"The slopes differ only by what this ε costs in truncation or rounding\.")
def _(seen):
    return not checked(seen)[0].plainly_wrong.any()


@claims.oracle(r"Backpropagation and the secants agree\.( The planted bug changes nothing .*)?")
def _(seen, planted):
    (secants, _), settings = checked(seen), seen.run.settings
    if planted and "λ = 0" in planted and (settings.l2 or secants.wrong.any()):
        return False
    sound = not secants.plainly_wrong.any() and not secants.kinks.any()
    return sound and bool(planted) == (settings.bug != "none")


@claims.oracle(r"Some slopes of Θ⁽(.)⁾ are wrong\. Kinks hide others, so .*")
def _(seen, layer):
    secants, _ = checked(seen)
    return by_matrix(seen, secants.wrong)[int(value_of(layer)) - 1].any() and secants.kinks.any()


@claims.oracle(r"Errors flow backwards, and the first wrong slopes are in Θ⁽(.)⁾: look at δ⁽(.)⁾\.")
def _(seen, layer, delta):
    settings, layer = seen.run.settings, value_of(layer)
    planted = min(settings.bug_layer, len(settings.hidden))
    return settings.bug == "slope" and layer == planted == value_of(delta) - 1


@claims.oracle(r"Only the bias column of Θ⁽(.)⁾ is wrong: look at how it is regularised\.")
def _(seen, layer):
    wrong = checked(seen)[0].wrong
    column = by_matrix(seen, wrong)[int(value_of(layer)) - 1][:, 0]
    return seen.run.settings.bug == "bias" and 0 < column.sum() == wrong.sum()


@claims.oracle(r"(A large ε feels the curve's bend|Truncation grows with ε), and .*")
def _(seen, opening):
    """At the tiny end, rounding differs from one calculation to another."""
    secants, i = checked(seen)
    usual = secants.gap(i, 1e-4)
    if "bend" in opening:
        return usual < secants.gap(i, 1) + 1e-11
    return usual > min(secants.gap(i, 1), 1e-7) - 1e-11 or secants.gap(i, 1e-13) < 1e-2


@claims.oracle(rf"The check uses {NUMBER} of the training points\.")
def _(seen, used):
    return value_of(used) == seen.demo.objective.x.shape[1] < Textbook(seen).m


def test_every_sentence_is_true():
    cases = [
        {"activation": "relu", "bug": "slope", "epsilon": 0.03},
        {"activation": "relu", "bug": "slope", "bug_layer": 2, "epsilon": 0.3},
        {"activation": "relu", "init": "zeros"},
        {"bug": "bias", "epsilon": 1e-13},
        {"bug": "bias", "epsilon": 1, "l2": 0.01},
        {"bug": "bias", "l2": 0},
        {"bug": "slope", "activation": "linear"},
        {"bug": "slope", "shrink": False},
        {"l1": 1, "epsilon": 0.1},
    ]
    positions = [0, 1, 3, 4, 5, 9, 20, 24, 25, 26, 99]
    assert claims.sweep("gradient-check", positions, cases, **VALUES) == []

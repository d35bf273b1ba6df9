"""What is said of the gradient check."""

import re
from dataclasses import replace
from unicodedata import digit

import numpy as np

from tests.engine.claims import value_of
from tests.engine.network.claims.oracles import NUMBER, VALUES, Textbook, with_training_oracles
from tests.engine.network.claims.secants import SECANTS, Secants, difference
from tests.engine.network.claims.sweep import Net

claims = with_training_oracles()
claims.always(
    "Backpropagation gives a slope for every entry of these matrices. A bug would too.",
    "Move one parameter by ±ε, and join the two costs. "
    "This secant's slope owes nothing to backpropagation.",
)
OPENING = 1, 0.5, 0.1, 0.01
DONE = {}  # the secants of each case, which take long


def checked(seen):
    """With the gradient on trial, which may have a planted bug; and the parameter on show."""
    check = seen.demo.check(seen.run.state)
    key = check.theta.tobytes(), replace(seen.run.settings, notation="theta")
    if key not in DONE:
        DONE[key] = Secants(seen, seen.run.settings.epsilon, check.gradient)
    return DONE[key], seen.demo.probe(seen.run.state)[0]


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


@claims.oracle(r"Some slopes of \D+[⁽\[](.)[⁾\]].* are wrong\. Kinks hide others, so .*")
def _(seen, layer):
    secants, _ = checked(seen)
    return by_matrix(seen, secants.wrong)[int(value_of(layer)) - 1].any() and secants.kinks.any()


@claims.oracle(
    r"Errors flow backwards, and the first wrong slopes are in \D+[⁽\[](.)[⁾\]].*: "
    r"look at δ[⁽\[](.)[⁾\]]\."
)
def _(seen, layer, delta):
    settings, layer = seen.run.settings, value_of(layer)
    planted = min(settings.bug_layer, len(settings.hidden))
    return settings.bug == "slope" and layer == planted == value_of(delta) - (
        settings.notation == "theta"
    )


@claims.oracle(
    r"Only (?:the bias column of Θ|b)[⁽\[](.)[⁾\]] is wrong: look at how it is regularised\."
)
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


claims.names(
    "Gradient check", "Secants check backpropagation, and can find the layer that has a bug.",
    "Can we trust the gradient?", "Unroll the matrices", "The choice of ε", "secant", "tangent",
    "The matrices, unrolled", r"\|secant − tangent\| against ε", "rounding", "truncation",
    "✓ agrees   × wrong   ~ kink, unchecked",
)  # fmt: skip


def moved_by(seen):
    """The ε of the secant on show."""
    state = seen.run.state
    return OPENING[state.layer] if state.phase == "secant" else seen.run.settings.epsilon


def slopes(seen):
    """The secant on show and its tangent, and how far rounding can move the first."""
    (secants, i), epsilon = checked(seen), moved_by(seen)
    return (
        secants.slope(i, epsilon),
        secants.gradient[i],
        3e-15 * max(secants.book.cost, 1) / epsilon,
    )


@claims.oracle(r"Parameter (\d+)|J along θ(\S+) alone")
def _(seen, *numbers):
    return checked(seen)[1] + 1 in {int("".join(map(str, map(digit, n)))) for n in numbers if n}


@claims.said("(A secant at ε|2ε) = #")
def _(seen, what, value):
    return np.isclose(value_of(value), moved_by(seen) * (2 if what == "2ε" else 1), 1e-5, 0)


@claims.said("(secant|tangent): slope #")
def _(seen, line, value):
    *both, noise = slopes(seen)
    return np.isclose(value_of(value), both[line == "tangent"], 1e-3, 6e-7 + noise)


@claims.said("The gradient is right", "No bug, but a poor ε")
def _(seen):
    secants, _ = checked(seen)
    return not secants.plainly_wrong.any() and not secants.kinks.any()


@claims.said("Not all checked")
def _(seen):
    return checked(seen)[0].kinks.any()


@claims.oracle(r"A bug at \D+[⁽\[](.)[⁾\]].*")
def _(seen, layer):
    return by_matrix(seen, checked(seen)[0].wrong)[int(value_of(layer)) - 1].any()


@claims.said("the bug: no ε helps")
def _(seen):
    secants, i = checked(seen)
    return secants.wrong[i]


@claims.said("Why ε = 0.0001")
def _(seen):
    secants, i = checked(seen)
    return secants.gap(i, 1e-4) < secants.gap(i, 1) + 1e-11


def as_printed(seen, value, noise):
    """Rounding differs from one calculation to another, so within it the slide's number stands."""
    printed = value_of(re.search(r"\\lit\{(.*?)\}", seen.frame.caption.formula)[1])
    return printed if abs(printed - value) < noise else value


@claims.term(r"\\frac\{J\(θ_\{(\d+)\}\+ε\)−J\(θ_\{\1\}−ε\)\}\{2ε\}")
def _(seen, i):
    secant, _, noise = slopes(seen)
    return as_printed(seen, secant, noise) if int(i) == checked(seen)[1] + 1 else np.inf


@claims.term(r"(D|dW|db)_\{([\d,]+)\}\^\{([(\[])(\d).\}")
def _(seen, *symbol):
    return Net([], slopes=lambda: by_matrix(seen, checked(seen)[0].gradient)).value(*symbol)


@claims.term(r"\|\\text\{secant\}−(?:D|dθ)_\{\d+\}\|")
def _(seen):
    secant, tangent, noise = slopes(seen)
    return as_printed(seen, abs(secant - tangent), noise)


@claims.term(r"\[(.*\(:\))\]")
def _(seen, parts):
    net, symbols = Net(Textbook(seen).matrices), re.findall(r"(.)\^\{(.)(\d).\}", parts)
    return np.concatenate([net.value(letter, "", *rest).ravel("F") for letter, *rest in symbols])


claims.term("ε")(moved_by)
claims.term(SECANTS)(lambda seen, floored: difference(seen, checked(seen)[0], floored))
claims.symbols(r"\\frac\{ε\^2\}\{6\}.*", r"\\text\{over the other .*\}")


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

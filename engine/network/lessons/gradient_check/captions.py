"""What is said at each step of the gradient check."""

from ....core.caption import Caption
from ....text.claims import Claim, say
from ....text.formulas import lit, matrix
from ....text.numbers import number
from ...formulas import all_weights, check_formula, compact
from ...maths.check import EPSILON, PASS_MARK, Check
from ...notation import Notation, plain

SHRINKING = (1, 0.5, 0.1, 0.01)  # the ε of each opening secant, which a state counts in `layer`


def matrices(write: Notation, check: Check) -> Caption:
    return Caption(
        "Can we trust the gradient?",
        "Backpropagation gives a slope for every entry of these matrices. A bug would too.",
        all_weights(write, check.network.matrices(check.theta)[:3]),
    )


def unrolled(write: Notation, check: Check) -> Caption:
    names = "; ".join(map(write.unrolled, range(1, len(check.network.sizes))))
    return Caption(
        "Unroll the matrices",
        "Column by column, the matrices become one vector "
        f"of {check.network.parameters:,} parameters.",
        f"θ = [{names}] = {lit(matrix(check.theta[None], 2, columns=6))}^T",
    )


def secant(write: Notation, check: Check, i: int, step: int) -> Caption:
    epsilon = SHRINKING[step]
    gap, before = (
        abs(check.secant(i, each) - check.gradient[i]) for each in (epsilon, SHRINKING[step - 1])
    )
    sentence = say(
        Claim(
            step == 0,
            "Move one parameter by ±ε, and join the two costs. "
            "This secant's slope owes nothing to backpropagation.",
        ),
        Claim(check.is_wrong(i), "No ε brings the secant onto this tangent: its slope is wrong."),
        Claim(gap < before, "As ε shrinks, the secant closes on backpropagation's tangent."),
        otherwise="This smaller ε brings the secant no closer to the tangent.",
    )
    return Caption(f"A secant at ε = {epsilon:g}", sentence, _slopes(write, check, i, epsilon))


def parameter(write: Notation, check: Check, i: int) -> Caption:
    sentence = say(
        Claim(check.kinks[i], "±ε crosses a kink, where J has no one slope, so this is unchecked."),
        Claim(
            check.wrong[i],
            "The secant and the tangent disagree: backpropagation has this slope wrong.",
        ),
        Claim(
            abs(check.numerical[i] - check.gradient[i]) > PASS_MARK,
            "The slopes differ, but only by what this ε costs in truncation or rounding.",
        ),
        otherwise="Move this parameter alone by ±ε. "
        "The secant has the same slope as the tangent that backpropagation gives.",
    )
    return Caption(f"Parameter {i + 1}", sentence, _slopes(write, check, i, check.epsilon))


def verdict(write: Notation, check: Check, planted: str) -> Caption:
    if check.faulty_matrices:
        return _bug(write, check, check.faulty_matrices[-1])
    kinks, total = int(check.kinks.sum()), len(check.kinks)
    unchecked = (
        f"Kinks leave {kinks:,} of the {total:,} slopes unchecked, and a bug could hide there."
    )
    poor = check.difference >= PASS_MARK
    title = say(
        Claim(kinks, "Not all checked"),
        Claim(poor, "No bug, but a poor ε"),
        otherwise="The gradient is right",
    )
    agree = "Backpropagation and the secants agree."
    sentence = say(
        Claim(kinks and check.epsilon > EPSILON, f"{unchecked} Try a smaller ε."),
        Claim(kinks, unchecked),
        Claim(poor, "The slopes differ only by what this ε costs in truncation or rounding."),
        Claim(
            planted == "bias" and not check.objective.l2,
            f"{agree} The planted bug changes nothing here, since λ = 0.",
        ),
        Claim(planted != "none", f"{agree} The planted bug changes nothing measurable here."),
        otherwise=agree,
    )
    return Caption(title, sentence, check_formula(write, check))


def choice_of_epsilon(write: Notation, check: Check) -> Caption:
    i = check.worst
    error = abs(check.numerical[i] - check.gradient[i])
    tiny, usual, large = (
        abs(check.secant(i, each) - check.gradient[i]) for each in (1e-13, EPSILON, 1)
    )
    sentence = say(
        Claim(
            check.wrong[i],
            "A bug's error stays however small ε gets, which tells it from truncation.",
        ),
        Claim(
            usual < min(tiny, large),
            "A large ε feels the curve's bend, and a tiny one subtracts "
            "two nearly equal numbers. Between them is best.",
        ),
        otherwise="Truncation grows with ε, and rounding as ε shrinks, "
        "but along this parameter ε = 0.0001 does not beat both ends.",
    )
    gap = rf"|\text{{secant}} − {write.slopes}_{{{i + 1}}}|"
    title = say(Claim(usual < min(tiny, large), "Why ε = 0.0001"), otherwise="The choice of ε")
    formula = (
        rf"{gap} ≈ \frac{{ε^2}}{{6}} |J'''| "
        rf"+ \frac{{10^{{−16}} J}}{{ε}} \qquad "
        rf"ε = {compact(check.epsilon)}: \quad {gap} = {lit(number(error))}"
    )
    return Caption(title, sentence, formula)


def _slopes(write: Notation, check: Check, i: int, epsilon: float) -> str:
    which, row, column = check.network.locate(i)
    digits = 6 if epsilon >= 0.1 else 9
    above, below = (number(check.cost(i, shift), digits) for shift in (epsilon, -epsilon))
    return (
        rf"\frac{{J(θ_{{{i + 1}}} + ε) − J(θ_{{{i + 1}}} − ε)}}{{2ε}} = "
        rf"\frac{{{above} − {below}}}{{2 × {compact(epsilon)}}} "
        rf"= {lit(number(check.secant(i, epsilon), 6))} \quad "
        rf"{write.entry(which + 1, row + 1, column, 'gradient')} = "
        f"{lit(number(check.gradient[i], 6))}"
    )


def _bug(write: Notation, check: Check, layer: int) -> Caption:
    """Where the bug lies. `layer` numbers the last matrix that has a wrong slope."""
    name, start = write.name(layer), check.network.offsets[layer - 1]
    biases = plain(write.names(layer)[1]) if write.apart else f"the bias column of {name}"
    sentence = say(
        Claim(
            check.kinks[start:].any(),
            f"Some slopes of {name} are wrong. Kinks hide others, so the bug is not pinned down.",
        ),
        Claim(
            check.network.regularised[check.wrong].any(),
            f"Errors flow backwards, and the first wrong slopes are in {name}: "
            f"look at {plain(write.delta(layer + 1))}.",
        ),
        otherwise=f"Only {biases} is wrong: look at how it is regularised.",
    )
    return Caption(f"A bug at {name}", sentence, check_formula(write, check))

"""Formulas and captions that several lessons have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..arrays import Floats
from ..core.caption import Caption
from ..text.claims import Claim, say
from ..text.formulas import lit, matrix, text
from ..text.numbers import count, number, raised
from .maths.check import FLOOR, PASS_MARK, Check
from .notation import Notation
from .settings import ACTIVATION
from .training import TrainingState

# For one example and one output
LOSS_FORMULAS = {
    "logistic": r"−y \log h − (1 − y) \log(1 − h)",
    "softmax": r"−y \log h",
    "squared": "(h − y)^2",
}
LOSS_OF_OUTPUT_K = r"\left(−y_k \log h_k − (1 − y_k) \log(1 − h_k)\right)"
_UPDATE_RULES = {
    "descent": "{W} ← {W} − {rate} {D}",
    "momentum": r"v ← 0.9 v + {D}, \quad {W} ← {W} − {rate} v",
    "adam": r"{W} ← {W} − {rate} \frac{{\hat{{m}}}}{{\sqrt{{\hat{{v}}}}}}",
    "lbfgs": "θ ← θ − t H^{{−1}} {slopes}",
}


def update_rule(write: Notation, optimiser: str, rate: str) -> str:
    rule = _UPDATE_RULES[optimiser].format(
        W=write.W, D=write.gradient[0], slopes=write.slopes, rate=rate
    )
    return rule + say(Claim(write.apart and optimiser != "lbfgs", r", \text{ and so for } b"))


def penalty_terms(write: Notation, l2: bool, l1: bool) -> str:
    """What J adds for each penalty that it has."""
    squares = rf" + \frac{{λ}}{{2m}} \sum {write.W}^2" if l2 else ""
    return squares + (rf" + \frac{{λ_1}}{{m}} \sum |{write.W}|" if l1 else "")


def whole_cost(write: Notation, mean: float, penalty: float, J: float) -> str:
    return (
        rf"{write.J} = \frac{{1}}{{m}} \sum_i \sum_k {LOSS_OF_OUTPUT_K}"
        f"{penalty_terms(write, l2=True, l1=False)}"
        f" = {number(mean)} + {number(penalty)} = {lit(number(J))}"
    )


def assigned(parts: Mapping[str, Floats], decimals: int = 3, columns: int = 5) -> str:
    """Each named matrix with its numbers."""
    return r" \quad ".join(
        f"{name} = {matrix(values, decimals, columns=columns)}" for name, values in parts.items()
    )


def all_weights(write: Notation, thetas: Sequence[Floats], decimals: int = 2) -> str:
    return r" \quad ".join(
        assigned(write.parts(j, Theta), decimals) for j, Theta in enumerate(thetas, 1)
    )


def activation_name(activation: str) -> str:
    """The activation's name, as it is written inside a sentence."""
    name = ACTIVATION.describe(activation)
    return name if name == "ReLU" else name[0].lower() + name[1:]


def layers_named(sizes: Sequence[int], activation: str, loss: str = "logistic") -> str:
    """Such as "ReLU, then sigmoid"."""
    last = "softmax" if loss == "softmax" else "sigmoid"
    return (
        f"{activation_name(activation)}, then {last}" if sizes[2:] and activation != last else last
    )


def units_named(sizes: Sequence[int], activation: str, loss: str = "logistic") -> str:
    """Such as "ReLU hidden units and a sigmoid output"."""
    last = "softmax" if loss == "softmax" else "sigmoid"
    outputs = f"a {last} output" if sizes[-1] == 1 else f"{last} outputs"
    hidden, name = sum(sizes[1:-1]), activation_name(activation)
    return say(
        Claim(hidden == 1, f"a {name} hidden unit and {outputs}"),
        Claim(hidden, f"{name} hidden units and {outputs}"),
        otherwise=outputs,
    )


def one_output(classes: Sequence[str]) -> str:
    """A sentence that says what the one output of two classes means."""
    meaning = f"h is the probability of class {classes[1]:.20}.{class_coding(classes)}"
    return f"Two classes need just one output: {meaning}"


def class_coding(classes: Sequence[str]) -> str:
    """Which of two classes y stands for, unless their own names are 0 and 1."""
    if tuple(classes) == ("0", "1"):
        return ""
    return f" y = 1 stands for class {classes[1]:.20}, and y = 0 for class {classes[0]:.20}."


def check_formula(write: Notation, check: Check) -> str:
    """How far the secants are from the gradient, against the pass mark."""
    size = rf"‖\text{{secants}} + {write.slopes}‖"
    if check.size < FLOOR:
        size = rf"\max({size}, {FLOOR})"
    formula = (
        rf"\frac{{‖\text{{secants}} − {write.slopes}‖}}{{{size}}} = "
        f"{lit(number(check.difference))} "
        f"{'<' if check.difference < PASS_MARK else '>'} 10^{{−5}}"
    )
    kept = int((~check.kinks).sum())
    return formula + say(Claim(check.kinks.any(), rf" \quad {text(f'over the other {kept:,}')}"))


def two_runs(
    caption: Caption, scores: tuple[str, str], left: TrainingState, right: TrainingState
) -> Caption:
    """The caption, made to compare two runs' scores and costs."""
    formula = (
        rf"J_{{\text{{left}}}} = {number(left.cost)} \qquad "
        rf"J_{{\text{{right}}}} = {number(right.cost)}"
    )
    sentence = f"Left: {scores[0]}. Right: {scores[1]}."
    return replace(caption, title="Two runs", sentence=sentence, formula=formula)


def compact(value: float) -> str:
    """A number with no needless zeros, and no "e" that could be read as the constant."""
    digits, _, power = f"{value:g}".partition("e")
    return f"{digits}×10{raised(int(power))}" if power else digits


def factor(value: float) -> str:
    """A number, in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def at_limit(epochs: int) -> str:
    return f"Stopped at the limit of {count(epochs, 'epoch')}."


def clearly_beats(share: float, other: float, points: int) -> bool:
    """Whether one accuracy beats another by more than a few points, which would show nothing."""
    return round((share - other) * points) >= max(0.03 * points, 4)

"""Formulas and captions that several lessons have."""

from dataclasses import replace

from ..core.caption import Caption
from ..text.claims import Claim, say
from ..text.formulas import lit, text
from ..text.numbers import count, number
from .maths.check import PASS_MARK, Check
from .training import TrainingState

# For one example and one output
LOSS_FORMULAS = {
    "logistic": r"−y \log h − (1 − y) \log(1 − h)",
    "softmax": r"−y \log h",
    "squared": "(h − y)^2",
}
LOSS_OF_OUTPUT_K = r"\left(−y_k \log h_k − (1 − y_k) \log(1 − h_k)\right)"
UPDATE_RULES = {
    "descent": "Θ ← Θ − {rate} D",
    "momentum": r"v ← 0.9 v + D, \quad Θ ← Θ − {rate} v",
    "adam": r"Θ ← Θ − {rate} \frac{{\hat{{m}}}}{{\sqrt{{\hat{{v}}}}}}",
    "lbfgs": "Θ ← Θ − t H^{{−1}} D",
}


def whole_cost(mean: float, penalty: float, J: float) -> str:
    return (
        rf"J(Θ) = \frac{{1}}{{m}} \sum_i \sum_k {LOSS_OF_OUTPUT_K} + \frac{{λ}}{{2m}} \sum Θ^2"
        f" = {number(mean)} + {number(penalty)} = {lit(number(J))}"
    )


def check_formula(check: Check) -> str:
    """How far the secants are from the gradient, against the pass mark."""
    formula = (
        r"\frac{‖\text{secants} − D‖}{‖\text{secants} + D‖} = "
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


def factor(value: float) -> str:
    """A number, in brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def at_limit(epochs: int) -> str:
    return f"Stopped at the limit of {count(epochs, 'epoch')}."


def leads(share: float, other: float, points: int) -> bool:
    """Whether one accuracy beats another by more than a few points, which would show nothing."""
    return round((share - other) * points) >= max(0.03 * points, 4)

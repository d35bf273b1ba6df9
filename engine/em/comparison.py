"""What the caption says of two fits that stand side by side."""

from dataclasses import replace

from ..core.caption import Caption
from ..text.claims import Claim, say
from ..text.formulas import lit, text
from ..text.numbers import count, number, percent
from .fitting import EMState, Fitter
from .formulas import column_of, likeliest
from .worked import worked_point

Run = tuple[Fitter, EMState]

_REFITTED = {
    "full": "each component's weight, size and shape",
    "diagonal": "each component's weight, width and height",
    "spherical": "each circle's weight and radius",
    "shared": "the weights, and the one ellipse that all share",
}


def compared(usual: Caption, left: Run, right: Run) -> Caption:
    """`usual` is the caption of a run that still goes on, or else the right one's."""
    if not (left[1].stop or right[1].stop):
        return _hard_beside_soft(usual, (left, right))
    if not (left[1].stop and right[1].stop):
        stopped, side, other = (left, "left", "right") if left[1].stop else (right, "right", "left")
        sentence = f"The {side} has stopped: {_outcome(*stopped)}. The {other} goes on."
        return replace(usual, sentence=sentence)
    sentence = f"On the left, {_outcome(*left)}. On the right, {_outcome(*right)}."
    return replace(
        usual, title="Both have stopped", sentence=sentence, formula=standings(left, right)
    )


def standings(left: Run, right: Run) -> str:
    """Two values of ℓ are set side by side only if they are values of the same function."""
    alike = left[0].has_objective_of(right[0])
    return side_by_side(_standing(*left, alike), _standing(*right, alike))


def side_by_side(left: str, right: str) -> str:
    return rf"{text('left: ')} {left} \qquad {text('right: ')} {right}"


def _hard_beside_soft(usual: Caption, runs: tuple[Run, Run]) -> Caption:
    """Where k-means stands beside EM, the caption is about how they differ."""
    soft = [fitter for fitter, _ in runs if not fitter.settings.hard]
    if len(soft) != 1:
        return usual
    if all(fit.phase == "M" for _, fit in runs):
        refitted = _REFITTED[soft[0].settings.covariance]
        return replace(usual, sentence=f"k-means moves only the means. EM also refits {refitted}.")
    workings = {fitter.settings.hard: worked_point(fitter, fit.mixture) for fitter, fit in runs}
    if any(fit.phase != "E" for _, fit in runs) or any(w.label >= 0 for w in workings.values()):
        return usual
    halves = []
    for hard, working in workings.items():
        rule = r"\text{k-means: } w_j = 1[j = \arg\min_l ‖x − μ_l‖^2]"
        rule = rule if hard else r"\text{EM: } w_j = p(z = j \mid x)"
        shares = column_of(likeliest(working.w), [f"{each:.3f}" for each in working.w])
        halves.append(f"{rule} = {lit(shares)}")
    sentence = "k-means gives the circled point wholly to its nearest mean. " + say(
        Claim(workings[False].w.max() < 0.99, "EM shares it out."),
        otherwise="Here EM is all but sure of it too.",
    )
    return replace(usual, sentence=sentence, formula=r"\qquad ".join(halves))


def _outcome(fitter: Fitter, fit: EMState) -> str:
    """How a run ended, as half a sentence."""
    if floored := fitter.floored(fit.mixture):
        name = f"component {floored[0] + 1}"
        return f"{name} collapses" if fitter.settings.floorless else f"the floor holds {name} open"
    iterations, agreement = count(fit.iteration, "iteration"), fitter.agreement(fit)
    return f"{percent(agreement.accuracy)} right after {iterations}" if agreement else iterations


def _standing(fitter: Fitter, fit: EMState, with_objective: bool) -> str:
    floored, agreement = fitter.floored(fit.mixture), fitter.agreement(fit)
    if fitter.collapsed(fit.mixture):
        return f"|Σ_{{{floored[0] + 1}}}| → 0,\\,ℓ → {lit('∞')}"
    if with_objective and (floored or not agreement):
        return f"ℓ = {lit(number(fit.objective, 2))}"
    if not agreement:
        return f"{text('iterations')} = {lit(str(fit.iteration))}"
    share = rf"\frac{{{agreement.right}}}{{{agreement.counts.sum()}}}"
    return f"{text('accuracy')} = {share} = {lit(text(percent(agreement.accuracy)))}"

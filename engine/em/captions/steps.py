"""What the caption says of a fit."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from ...core.demo import Stop
from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number, percent
from ..demos.fitting import EMState, Fitter
from ..demos.steps import StepsDemo
from ..pictures.working import work_out
from .e_step import column_of, e_step, likeliest
from .m_step import m_step
from .mixture import MixtureCaptions, side_by_side

Run = tuple[Fitter, EMState]

_REFITTED = {
    "full": "each component's weight, size and shape",
    "diagonal": "each component's weight, width and height",
    "spherical": "each circle's weight and radius",
    "shared": "the weights, and the one ellipse that all share",
}


class StepsCaptions(MixtureCaptions[StepsDemo[Any], EMState]):
    def caption(self, state: EMState) -> Caption:
        fitter = self.demo.fitter
        e_name, m_name = ("Assign", "Move") if fitter.settings.hard else ("E-step", "M-step")
        place, formula = f"iteration {state.iteration:,}", _objective(fitter, state)
        if state.phase == "E":
            title, place = e_name, f"iteration {state.iteration + 1:,} · step 1 of 2"
            sentence, formula = e_step(fitter, state)
        elif state.phase == "M":
            title, place = m_name, f"{place} · step 2 of 2"
            sentence, formula = m_step(fitter, state)
        elif state.phase == "start":
            title, sentence = "Start", _start(fitter, state)
        elif state.phase == "rescue":
            title = "A safer start"
            sentence = (
                "A component would have shrunk onto its few labels, "
                "so EM starts from a fit made without them."
            )
        else:
            title = "Changed by hand"
            sentence = "The run goes on from here, and ℓ never falls below its new value."
        upcoming = m_name if state.phase == "E" else e_name
        score = self.with_alpha(self.score(state))
        return Caption(title, sentence, formula, upcoming, place, score)

    def score(self, state: EMState) -> str:
        fitter = self.demo.fitter
        iterations, agreement = count(state.iteration, "iteration"), fitter.agreement(state)
        if fitter.collapsed(state.mixture):
            return f"{iterations} · collapsed, ℓ → ∞"
        if agreement is None or fitter.floored(state.mixture):
            return f"{iterations} · ℓ = {number(state.objective, 2)}"
        return f"{iterations} · {percent(agreement.accuracy)} right"

    def verdict(self, state: EMState) -> str:
        iterations = count(state.iteration, "iteration")
        if state.stop is Stop.COLLAPSED:
            j = self.demo.fitter.floored(state.mixture)[0]
            return f"Component {j + 1} has collapsed: |Σ| → 0, so ℓ → ∞. Set a floor."
        if state.stop is Stop.CONVERGED:
            tolerance = number(self.demo.settings.tolerance)
            return f"Converged after {iterations}: ℓ rose by less than {tolerance}."
        return f"Stopped at the limit of {iterations}."

    def compare(self, state: EMState, other: Self, other_state: EMState) -> Caption:
        runs = (other.demo.fitter, other_state), (self.demo.fitter, state)
        if not (state.stop or other_state.stop):
            return _beside(self.caption(state), runs)
        left, right = (_outcome(*run) for run in runs)
        if not state.stop:
            sentence = f"The left has stopped: {left}. The right goes on."
            return replace(self.caption(state), sentence=sentence)
        if not other_state.stop:
            sentence = f"The right has stopped: {right}. The left goes on."
            return replace(other.caption(other_state), sentence=sentence)
        return replace(
            self.caption(state),
            title="Both have stopped",
            sentence=f"On the left, {left}. On the right, {right}.",
            formula=standings(*runs),
        )


def standings(left: Run, right: Run) -> str:
    """Two values of ℓ are set side by side only if they are values of the same function."""
    alike = left[0].has_objective_of(right[0])
    return side_by_side(_standing(*left, alike), _standing(*right, alike))


def _start(fitter: Fitter, fit: EMState) -> str:
    start, means = fitter.settings.start, np.array([each.mu for each in fit.mixture])
    x, y = fitter.cloud.standard
    return say(
        Claim(start == "drag", "Drag each mean to where you think that a cluster is, then step."),
        Claim(
            start == "kmeans++" and not fitter.guided,
            "k-means++ spreads the first means over the data. No point has a colour yet.",
        ),
        Claim(
            start == "split" and np.ptp(means, axis=0).max() < 0.5,
            "The points are dealt into K random groups, so the means begin close together.",
        ),
        Claim(
            start == "points" and all(((x == a) & (y == b)).any() for a, b in means),
            "Each mean begins on a random point, and all share one φ and one Σ.",
        ),
        otherwise="The run begins with these components. Drag a mean to begin elsewhere.",
    )


def _beside(usual: Caption, runs: tuple[Run, Run]) -> Caption:
    """Where k-means stands beside EM, the caption is about how they differ."""
    soft = [fitter for fitter, _ in runs if not fitter.settings.hard]
    if len(soft) != 1:
        return usual
    if all(fit.phase == "M" for _, fit in runs):
        refitted = _REFITTED[soft[0].settings.covariance]
        return replace(usual, sentence=f"k-means moves only the means. EM also refits {refitted}.")
    workings = {fitter.settings.hard: work_out(fitter, fit.mixture) for fitter, fit in runs}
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


def _objective(fitter: Fitter, fit: EMState) -> str:
    inner = r"\max_j" if fitter.settings.hard else r"\sum_j"
    formula = rf"ℓ = \sum_i \log {inner} φ_j\,N(x^{{(i)}}; μ_j, Σ_j)"
    if fitter.sample.m_tilde:
        formula += rf" + {fitter.alpha:g} \sum_i \log p(\tilde{{x}}^{{(i)}}, \tilde{{z}}^{{(i)}})"
    return f"{formula} = {lit(number(fit.objective, 2))}"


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

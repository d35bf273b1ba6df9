"""What the caption says of a fit."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from ...arrays import Floats
from ...core.demo import Stop
from ...core.showing import Caption
from ...plots.colours import CLASS_COLOURS
from ...text.formulas import brackets, lit, matrix, text
from ...text.numbers import count, number, percent
from ..demos.fitting import EMState, Fitter
from ..demos.steps import StepsDemo
from ..maths.em import EMPTY
from ..pictures.working import work_out
from ..settings import MANY
from .mixture import MixtureCaptions, side_by_side

_STARTS = {
    "kmeans++": "k-means++ spreads the first means over the data. No point has a colour yet.",
    "split": "The points are dealt into K random groups, so the components begin almost alike.",
    "points": "Each mean begins on a random point, and all share one φ and one Σ.",
    "drag": "Drag each mean to where you think that a cluster is, then step.",
}


class StepsCaptions(MixtureCaptions[StepsDemo[Any], EMState]):
    def caption(self, state: EMState) -> Caption:
        fitter = self.demo.fitter
        e_name, m_name = ("Assign", "Move") if fitter.settings.hard else ("E-step", "M-step")
        place = f"iteration {state.iteration:,}"
        if state.phase == "E":
            title, place = e_name, f"iteration {state.iteration + 1:,} · step 1 of 2"
            sentence, formula = _e_step(fitter, state)
        elif state.phase == "M":
            title, place = m_name, f"{place} · step 2 of 2"
            sentence, formula = _m_step(fitter, state)
        elif state.phase == "start":
            title, sentence, formula = (
                "Start",
                _STARTS[fitter.settings.start],
                _objective(fitter, state),
            )
        elif state.phase == "rescue":
            title, formula = "A safer start", _objective(fitter, state)
            sentence = (
                "A component would have shrunk onto its few labels, "
                "so EM starts from a fit made without them."
            )
        else:
            title, formula = "Changed by hand", _objective(fitter, state)
            sentence = "The run goes on from here, and ℓ climbs from its new value."
        upcoming = m_name if state.phase == "E" else e_name
        score = self.with_alpha(_score(fitter, state))
        return Caption(title, sentence, formula, upcoming, place, score)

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
        (left, left_sum), (right, right_sum) = (_outcome(*run) for run in runs)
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
            formula=side_by_side(left_sum, right_sum),
        )

    @property
    def notices(self) -> tuple[str, ...]:
        if self.demo.settings.reveal and not self.demo.data.classes_hidden:
            return *super().notices, "No labels are hidden, so there are none to reveal."
        return super().notices


def _beside(usual: Caption, runs: tuple[tuple[Fitter, EMState], ...]) -> Caption:
    """Where k-means stands beside EM, the caption is about how they differ."""
    if len({fitter.settings.hard for fitter, _ in runs}) == 1:
        return usual
    if all(fit.phase == "M" for _, fit in runs):
        sentence = "k-means moves only the means. EM also refits each component's size and shape."
        return replace(usual, sentence=sentence)
    if any(fit.phase != "E" for _, fit in runs):
        return usual
    halves = []
    for fitter, fit in runs:
        w = work_out(fitter, fit.mixture).w
        rule = r"\text{k-means: } w_j = 1[j = arg\,min_l ‖x − μ_l‖^2]"
        rule = rule if fitter.settings.hard else r"\text{EM: } w_j = p(z = j\,|\,x)"
        halves.append(f"{rule} = {lit(_column(_likeliest(w), [f'{each:.3f}' for each in w]))}")
    sentence = "k-means gives the circled point wholly to its nearest mean. EM shares it out."
    return replace(usual, sentence=sentence, formula=r"\quad\quad ".join(halves))


def _objective(fitter: Fitter, fit: EMState) -> str:
    inner = "max_j" if fitter.settings.hard else "∑_j"
    formula = rf"ℓ = ∑_i log {inner} φ_j\,N(x^{{(i)}}; μ_j, Σ_j)"
    if fitter.sample.m_tilde:
        formula += rf" + {fitter.alpha:g} ∑_i log p(\tilde{{x}}^{{(i)}}, \tilde{{z}}^{{(i)}})"
    return f"{formula} = {lit(number(fit.objective, 2))}"


def _coloured(j: int, formula: str) -> str:
    return rf"\colour{{{CLASS_COLOURS[j]}}}{{{formula}}}"


def _outcome(fitter: Fitter, fit: EMState) -> tuple[str, str]:
    """How a run ended, as half a sentence and a formula, to set beside another run's."""
    if floored := fitter.floored(fit.mixture):
        j = floored[0]
        if not fitter.settings.floor:
            return f"component {j + 1} collapses", f"|Σ_{{{j + 1}}}| → 0,\\,ℓ → {lit('∞')}"
        value = lit(number(fit.objective, 2))
        return f"the floor holds component {j + 1} open", f"ℓ = {value}"
    iterations, agreement = count(fit.iteration, "iteration"), fitter.agreement(fit.mixture)
    if agreement is None:
        return iterations, f"ℓ = {lit(number(fit.objective, 2))}"
    share = rf"\frac{{{agreement.right}}}{{{agreement.counts.sum()}}}"
    formula = f"{text('accuracy')} = {share} = {lit(text(percent(agreement.accuracy)))}"
    return f"{percent(agreement.accuracy)} right after {iterations}", formula


def _score(fitter: Fitter, fit: EMState) -> str:
    iterations, agreement = count(fit.iteration, "iteration"), fitter.agreement(fit.mixture)
    floored = fitter.floored(fit.mixture)
    if floored and not fitter.settings.floor:
        return f"{iterations} · collapsed, ℓ → ∞"
    if agreement is None or floored:
        return f"{iterations} · ℓ = {number(fit.objective, 2)}"
    return f"{iterations} · {percent(agreement.accuracy)} right"


def _e_step(fitter: Fitter, fit: EMState) -> tuple[str, str]:
    working = work_out(fitter, fit.mixture)
    if working.label >= 0:
        sentence = "The circled point is labelled: it has weight α on its label, whatever the fit."
        weight = lit(f"{fitter.alpha:g}")
        return (
            sentence,
            rf"w_{{{working.label + 1}}} = α · 1[\tilde{{z}} = {working.label + 1}] = {weight}",
        )
    if fitter.settings.hard:
        distances = np.square(fitter.units.means(fit.mixture) - working.xy).sum(axis=1)
        shown = _likeliest(-distances)
        column = _column(shown, [number(each) for each in distances])
        nearest = lit(str(working.w.argmax() + 1))
        sentence = (
            "Each point goes wholly to its nearest mean. The numbers are for the circled one."
        )
        return sentence, f"z = arg\\,min_j ‖x − μ_j‖^2 = arg\\,min {column} = {nearest}"
    shown = _likeliest(working.w)
    sentence = "Each point is shared among the components by Bayes' rule, and takes their colours."
    if len(shown) < len(working.w):
        sentence += " The four largest shares are shown."
    return sentence, (
        r"w_j = p(z = j\,|\,x) = \frac{φ_j\,N(x; μ_j, Σ_j)}{∑_l φ_l\,N(x; μ_l, Σ_l)}"
        rf" = \frac{{1}}{{{working.evidence}}} {_column(shown, list(working.joints))}"
        f" = {lit(_column(shown, [f'{each:.3f}' for each in working.w]))}"
    )


def _m_step(fitter: Fitter, fit: EMState) -> tuple[str, str]:
    assert fit.assigned_by
    settings, units, sample = fitter.settings, fitter.units, fitter.sample
    j = settings.focus
    shares = np.array([each.sum_w for each in fitter.expect(fit.assigned_by).sums.shares()])
    phi, mu, sigma, n, w = (_coloured(j, f"{name}_{{{j + 1}}}") for name in "φμΣNw")
    share = number(shares[j] if shares[j] >= EMPTY else 0, 1)
    mean = lit(brackets([units.written(each)] for each in units.means(fit.mixture)[j]))
    moved = rf"{mu} = \frac{{∑ {w} x}}{{{n}}} = {mean}"
    if settings.hard:
        sentence = "Each mean moves to the centre of its own points. Size and shape play no part."
        return sentence, rf"{n} = ∑ {w} = {share} \quad\quad {moved}"
    total = r"m + α\tilde{m}" if sample.m_tilde else "m"
    weight = lit(number(fit.mixture[j].phi))
    scatter = rf"\frac{{∑ {w} (x − {mu})(x − {mu})^T}}{{{n}}}"
    rule = {
        "full": scatter,
        "diagonal": f"{text('diag')} {scatter}",
        "spherical": rf"\frac{{∑ {w} ‖x − {mu}‖^2}}{{2{n}}} I",
        "shared": rf"\frac{{∑_j ∑ w_j (x − μ_j)(x − μ_j)^T}}{{{total}}}",
    }[settings.covariance]
    floored = fitter.floored(fit.mixture)
    rule = rf"{text('clamp')}\paren{{{rule}}}" if j in floored else rule
    gain = fit.objective - fitter.objective(fit.assigned_by)
    change = f"rises by {number(gain)}" if gain > 0 else "has no higher to go"
    sentence = f"Each component is refitted to its share of the points, and ℓ {change}."
    if shares.min() < EMPTY:
        sentence = f"Component {shares.argmin() + 1} has no points left, so it stays where it is."
    elif floored:
        sentence = (
            f"Component {floored[0] + 1} would shrink further, but the variance floor holds it."
        )
    covariance = lit(matrix(units.covariances(fit.mixture)[j], units.decimals))
    weighed = (
        rf"{phi} = \frac{{{n}}}{{{total}}} = \frac{{{share}}}{{{sample.total:.10g}}} = {weight}"
    )
    if shares[j] < EMPTY:
        return sentence, weighed
    return sentence, rf"{weighed} \quad {moved} \quad {sigma} = {rule} = {covariance}"


def _likeliest(scores: Floats) -> list[int]:
    """As many components as the caption has room for."""
    return sorted(np.argsort(-scores, kind="stable")[:4].tolist())


def _column(shown: list[int], cells: list[str]) -> str:
    return brackets([_key(j, numbered=len(cells) > MANY), cells[j]] for j in shown)


def _key(j: int, numbered: bool) -> str:
    swatch = rf"\swatch{{{CLASS_COLOURS[j]}}}"
    return rf"{_coloured(j, text(f'{j + 1}:'))}\,{swatch}" if numbered else swatch

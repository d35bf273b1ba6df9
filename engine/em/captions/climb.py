"""The lower bound's part in each half-step."""

from dataclasses import replace

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import number
from ..demos.fitting import EMState
from .steps import StepsCaptions

_GAP = r"\text{gap} = \sum_i \mathrm{KL}(w^{(i)} \parallel p(z|x^{(i)}))"
_LABELLED = r" + α \sum \log p(\tilde{x}, \tilde{z})"
_BOUND = r"B = \sum_i \sum_j w_j^{(i)} \log \frac{p(x^{(i)}, j)}{w_j^{(i)}}"


class ClimbCaptions(StepsCaptions):
    def caption(self, state: EMState) -> Caption:
        usual, fitter = super().caption(state), self.demo.fitter
        if state.phase not in ("E", "M") or not state.assigned_by or fitter.settings.hard:
            return usual
        ell = number(state.objective, 2)
        formula = _BOUND + _LABELLED if fitter.sample.m_tilde else _BOUND
        if state.phase == "E":
            sentence = (
                "The new w lift the bound B until it touches ℓ. Nowhere does it rise above ℓ."
            )
            formula += rf" = {lit(ell)} = ℓ \qquad {_GAP} = 0"
        else:
            bound = fitter.bound(state.mixture, state.assigned_by)
            before = number(fitter.objective(state.assigned_by), 2)
            sentence = "The M-step takes the top of the bound. " + say(
                Claim(number(bound, 2) != before, "ℓ lies above the bound, so it rises too."),
                otherwise="That is all but where it stood: the bound has little left to give.",
            )
            formula = (
                rf"ℓ_{text('old')} = {before} ≤ \max B = {lit(number(bound, 2))} ≤ "
                rf"ℓ_{text('new')} = {ell} \qquad {_GAP}"
                f" = {number(max(state.objective - bound, 0), 2)}"
            )
        return replace(usual, sentence=sentence, formula=formula)

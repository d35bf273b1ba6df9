"""Why EM climbs, seen on a slice through one parameter: the x of the first mean."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from ..arrays import Floats
from ..core.history import History
from ..core.setting_types import Choice
from ..core.settings import Effect, setting
from ..core.showing import Caption
from ..progress import checkpoint
from ..text.formulas import lit, text
from ..text.numbers import number
from .component import Component, Covariance, Mixture
from .dataset import Dataset
from .fitting import EMState, Fitter
from .mathematics import m_step
from .picture import MixturePicture
from .settings import EMSettings
from .steps import Steps

_GAP = r"\text{gap} = ∑_i KL(w^{(i)} ‖ p(z|x^{(i)}))"
_BOUND = r"B = ∑_i ∑_j w_j^{(i)} log \frac{p(x^{(i)}, j)}{w_j^{(i)}}"


@dataclass(frozen=True)
class ClimbSettings(EMSettings):
    others: str = setting(
        "held",
        "Other parameters",
        Choice({"held": "Held fixed", "learnt": "Learnt too"}),
        "Held, the slice stays still. Learnt, each M-step moves to a higher slice.",
        Effect.LIVE,
    )


@dataclass(frozen=True, eq=False)
class ClimbPicture(MixturePicture):
    likelihood: Floats  # ℓ along the slice, 2 × n
    bound: Floats | None  # the lower bound there, once an E-step has made one
    bound_here: float | None
    visited: Floats  # where the run has stood, 2 × n


class Climb(Steps[ClimbSettings]):
    settings_type = ClimbSettings

    def __init__(self, settings: ClimbSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self._across = np.linspace(data.extent.left, data.extent.right, 73)
        self._standard = (self._across - data.units.centre[0]) / data.units.spread[0]
        self._slice = lru_cache(2)(partial(_likelihoods, self.fitter, self._standard))

    def step(self, state: EMState) -> EMState:
        if state.phase != "E" or self.settings.others == "learnt":
            return super().step(state)
        first, fitter = state.mixture[0], self.fitter
        x, y = m_step(state.mixture, fitter.expect(state.mixture), fitter.sample)[0].mean
        _, xy, yy = first.covariance
        # With μ₁'s y held, the bound's top lies on the regression line through the weighted mean.
        return fitter.maximised(state, _at(state.mixture, x + xy / yy * (first.mean[1] - y)))

    def caption(self, state: EMState) -> Caption:
        usual = super().caption(state)
        if state.phase not in ("E", "M") or not state.assigned_by:
            return usual
        ell = number(state.objective, 2)
        formula = _BOUND + (
            r" + α ∑ log p(\tilde{x}, \tilde{z})" * bool(self.fitter.sample.m_tilde)
        )
        if state.phase == "E":
            sentence = (
                "The new w lift the bound B until it touches ℓ. Nowhere does it rise above ℓ."
            )
            formula += rf" = {lit(ell)} = ℓ \quad\quad {_GAP} = 0"
        else:
            bound = self.fitter.bound(state.mixture, state.assigned_by)
            before = number(self.fitter.objective(state.assigned_by), 2)
            sentence = (
                "The M-step takes the top of the bound. ℓ lies above the bound, so it rises too."
            )
            formula = (
                rf"ℓ_{text('old')} = {before} \,≤\, max B = {lit(number(bound, 2))} \,≤\, "
                rf"ℓ_{text('new')} = {ell} \quad\quad {_GAP}"
                f" = {number(max(state.objective - bound, 0), 2)}"
            )
        return replace(usual, sentence=sentence, formula=formula)

    def picture(self, state: EMState, history: History) -> ClimbPicture:
        first, *rest = state.mixture
        heights = self._slice(first.weight, first.mean[1], first.covariance, tuple(rest))
        units, bound, bound_here = self.data.units, None, None
        if state.assigned_by:
            bound_here = self.fitter.bound(state.mixture, state.assigned_by)
            # The bound is a parabola in a mean, so three values give all of it.
            knots = self._standard[[0, len(self._standard) // 2, -1]]
            values = [self.fitter.bound(_at(state.mixture, x), state.assigned_by) for x in knots]
            parabola = np.polynomial.Polynomial.fit(knots, values, 2)
            x = np.linspace(knots[0], knots[-1], 145)
            bound = np.array([x * units.spread[0] + units.centre[0], parabola(x)])
        visited = np.array([history["mean 1 x"], history["objective"]])[:, ::2][:, -20:]
        return ClimbPicture(
            **vars(super().picture(state, history)),
            likelihood=np.array([self._across, heights]),
            bound=bound,
            bound_here=bound_here,
            visited=visited,
        )


def _at(mixture: Mixture, x: float) -> Mixture:
    return replace(mixture[0], mean=(float(x), mixture[0].mean[1])), *mixture[1:]


def _likelihoods(
    fitter: Fitter, across: Floats, weight: float, y: float, covariance: Covariance, rest: Mixture
) -> list[float]:
    """Takes all but the sliced parameter, so that a slice that stays still is computed once."""
    heights = []
    for done, x in enumerate(across.tolist()):
        heights.append(fitter.objective((Component(weight, (x, y), covariance), *rest)))
        checkpoint("Slicing ℓ", done / len(across))
    return heights

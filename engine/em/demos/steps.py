"""One mixture, fitted a half-step at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from ...core.demo import Edit
from ...core.settings import Changes, Settings
from ..data.units import FURTHEST
from ..maths.component import Mixture
from ..maths.constraints import eigenvalues
from ..maths.em import m_step
from ..settings import ClimbSettings, EMSettings
from .fitting import EMState, Fitter
from .mixture import MixtureDemo, S

CURVES = ("iteration", "objective", "bound", "narrowest", "revealed")  # then each mean's x and y


class StepsDemo(MixtureDemo[S, EMState]):
    settings_type: ClassVar[type[Settings]] = EMSettings

    def start(self) -> EMState:
        return self.fitter.start()

    def step(self, state: EMState) -> EMState:
        if state.phase == "E":
            return self.fitter.maximised(state)
        # The E-step's sums were already taken when ℓ was measured.
        return replace(state, phase="E", stop=None, assigned_by=state.mixture)

    def resume(self, state: EMState) -> EMState:
        return self.fitter.resume(state)

    def edit(self, state: EMState, edit: Edit) -> EMState | Changes:
        if edit.name != "move":
            return super().edit(state, edit)
        j, *to = edit.values
        x, y = self.data.units.standard(np.array(to)[:, None]).clip(-FURTHEST, FURTHEST).ravel()
        mixture = list(state.mixture)
        if j < len(mixture):  # the run beside this one may have more components
            # An emptied component would never win a point, wherever it was put.
            phi = max(mixture[int(j)].phi, 0.01)
            mixture[int(j)] = replace(mixture[int(j)], phi=phi, mu=(float(x), float(y)))
        total = sum(each.phi for each in mixture)
        scaled = tuple(replace(each, phi=each.phi / total) for each in mixture)
        return self.fitter.edited(state, scaled)

    @property
    def curves(self) -> tuple[str, ...]:
        return *CURVES, *(f"mean {j + 1} {axis}" for j in range(self.settings.k) for axis in "xy")

    def measure(self, state: EMState) -> Sequence[float]:
        bound = state.objective if state.phase == "E" else np.nan
        if state.phase == "M" and state.assigned_by:
            bound = self.fitter.bound(state.mixture, state.assigned_by)
        narrowest = min(eigenvalues(each.sigma)[0] for each in state.mixture)
        half_steps = state.iteration + 0.5 * (state.phase == "E")
        means = self.data.units.means(state.mixture).ravel()
        renumbered = state.revealed + 2 * (state.phase == "rescue")  # trails begin where it rises
        return half_steps, state.objective, bound, narrowest, renumbered, *means

    def shown_fit(self, state: EMState) -> tuple[Fitter, EMState]:
        return self.fitter, state


class ClimbDemo(StepsDemo[ClimbSettings]):
    """Why EM climbs, seen on a slice through one parameter: the x of the first mean."""

    settings_type = ClimbSettings

    def step(self, state: EMState) -> EMState:
        if state.phase != "E" or self.settings.others == "learnt":
            return super().step(state)
        first, fitter = state.mixture[0], self.fitter
        x, y = m_step(state.mixture, fitter.expect(state.mixture), fitter.sample)[0].mu
        _, xy, yy = first.sigma
        # With μ₁'s y held, the bound's top lies on the regression line through the weighted mean.
        return fitter.maximised(state, slid_to(state.mixture, x + xy / yy * (first.mu[1] - y)))


def slid_to(mixture: Mixture, x: float) -> Mixture:
    return replace(mixture[0], mu=(float(x), mixture[0].mu[1])), *mixture[1:]

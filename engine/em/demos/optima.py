"""Local optima: several starts on the same data, an iteration at a time."""

from dataclasses import replace
from itertools import count, zip_longest
from typing import Any

from ...core.demo import Stop
from ..settings import OptimaSettings
from .fitting import EMState, FitsState, Fitter
from .mixture import MixtureDemo


class OptimaDemo(MixtureDemo[OptimaSettings, FitsState]):
    settings_type = OptimaSettings

    def start(self) -> FitsState:
        matched = self.fitter.guided and self.settings.start == "kmeans++"
        attempts = map(self.fitter.attempt, range(self.settings.restarts))
        return self._clear(FitsState(fits=tuple(attempts), matched=matched))

    def step(self, state: FitsState) -> FitsState:
        fits = tuple(fit if fit.stop else self.fitter.maximised(fit) for fit in state.fits)
        stop = Stop.ENDED if all(fit.stop for fit in fits) else None
        return replace(state, iteration=state.iteration + 1, phase="M", stop=stop, fits=fits)

    def resume(self, state: FitsState) -> FitsState:
        fits = tuple(self.fitter.resume(fit, safely=False) for fit in state.fits)
        matched = state.matched or (fits[0].revealed and not state.fits[0].revealed)
        return self._clear(replace(state, stop=None, fits=fits, matched=matched))

    def report(self, state: FitsState) -> dict[str, Any]:
        objectives, at_best = [fit.objective for fit in state.fits], sum(self.at_best(state))
        return {**super().report(state), "objectives": objectives, "at_best": at_best}

    def shown_fit(self, state: FitsState) -> tuple[Fitter, EMState]:
        """A collapsed fit owes its ℓ to the floor, so it comes after every sound one."""
        return self.fitter, max(state.fits, key=lambda fit: (self.is_sound(fit), fit.objective))

    def is_sound(self, fit: EMState) -> bool:
        return not self.fitter.floored(fit.mixture)

    def at_best(self, state: FitsState) -> tuple[bool, ...]:
        """Runs that stop on one hilltop still differ by a few tolerances."""
        slack = min(max(100 * self.settings.tolerance, 0.1), 1)
        level = self.shown_fit(state)[1].objective - slack
        return tuple(self.is_sound(fit) and fit.objective >= level for fit in state.fits)

    def _clear(self, state: FitsState) -> FitsState:
        fits = tuple(map(self.fitter.clear_of_labels, state.fits, count()))
        starts = zip_longest(fits, state.redrawn)
        redrawn = tuple(before or fit.phase == "rescue" for fit, before in starts)
        return replace(state, fits=fits, redrawn=redrawn)

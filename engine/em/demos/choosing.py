"""Choosing K: fit one more component at each step, and charge for the parameters."""

import math
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ...arrays import Floats
from ...core.demo import Stop
from ...errors import LecternError
from ..data.dataset import Dataset
from ..maths.constraints import parameter_count
from ..maths.starts import one_split
from ..settings import ChoosingSettings
from .fitting import EMState, FitsState, Fitter
from .mixture import MixtureDemo


class ChoosingDemo(MixtureDemo[ChoosingSettings, FitsState]):
    settings_type = ChoosingSettings
    pace = 1.0

    def __init__(self, settings: ChoosingSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self._fitter_for = cache(lambda k: Fitter(replace(settings, k=k), data))

    @classmethod
    def prepare(cls, settings: ChoosingSettings) -> Dataset:
        if settings.hard:
            raise LecternError("BIC and AIC need a likelihood, and k-means has none. Use EM.")
        return super().prepare(settings)

    def start(self) -> FitsState:
        return FitsState(phase="fit", fits=self._one_more(()))

    def step(self, state: FitsState) -> FitsState:
        if len(state.fits) < self.settings.k:
            fits = self._one_more(state.fits)
            return FitsState(iteration=state.iteration + 1, phase="fit", fits=fits)
        return replace(state, iteration=state.iteration + 1, phase="verdict", stop=Stop.ENDED)

    def resume(self, state: FitsState) -> FitsState:
        fits: tuple[EMState, ...] = ()
        for _ in state.fits:
            fits = self._one_more(fits)
        return FitsState(iteration=len(fits) - 1, phase="fit", fits=fits)

    @property
    def horizon(self) -> int:
        return self.settings.k

    def report(self, state: FitsState) -> dict[str, Any]:
        _, fit = self.shown_fit(state)
        objectives, bic, aic = self.scores(state)
        scores = {"k": len(fit.mixture), "objectives": objectives, "bic": bic, "aic": aic}
        return {**super().report(state), **scores}

    def shown_fit(self, state: FitsState) -> tuple[Fitter, EMState]:
        k = self.chosen(state)[0] if state.stop else len(state.fits)
        return self._fitter_for(k), state.fits[k - 1]

    def _one_more(self, fits: tuple[EMState, ...]) -> tuple[EMState, ...]:
        fitter = self._fitter_for(len(fits) + 1)
        fit = fitter.finished(fitter.start())
        if fits and fit.objective < fits[-1].objective:  # a local optimum, not the price of K
            mixture = one_split(fits[-1].mixture)
            fit = fitter.finished(EMState(mixture=mixture, objective=fitter.objective(mixture)))
        return *fits, fit

    def scores(self, state: FitsState) -> tuple[Floats, Floats, Floats]:
        ell = np.array([fit.objective for fit in state.fits])
        p = np.array([parameter_count(k + 1, self.settings.covariance) for k in range(len(ell))])
        return ell, p * math.log(self.fitter.sample.m) - 2 * ell, 2 * p - 2 * ell

    def chosen(self, state: FitsState) -> tuple[int, int]:
        """A collapsed fit owes its ℓ to the floor, so it comes after every sound one."""
        collapsed = np.array([len(self.fitter.floored(fit.mixture)) for fit in state.fits])
        by_bic, by_aic = (np.lexsort((each, collapsed))[0] for each in self.scores(state)[1:])
        return int(by_bic) + 1, int(by_aic) + 1

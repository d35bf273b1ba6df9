"""Choosing K: fit one more component at each step, and charge for the parameters."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats
from ..core.demo import Demo, Edit, State
from ..core.history import History
from ..core.setting_types import Integer
from ..core.settings import Changes, setting
from ..core.showing import Caption
from ..errors import LecternError
from ..text.formulas import lit, text
from ..text.numbers import count, number
from .constraints import parameter_count
from .dataset import Dataset, load
from .fitting import EMState, Fitter
from .gestures import changes_for
from .picture import Illustrator, MixturePicture
from .results import summary
from .settings import MOST_COMPONENTS, EMSettings
from .starts import one_split


@dataclass(frozen=True)
class ChoosingSettings(EMSettings):
    k: int = setting(8, "Largest K", Integer(1, MOST_COMPONENTS), "Every K up to this is fitted.")

    uses_labels: ClassVar[bool] = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Candidates(State):
    """Its phase is fit, or at last verdict."""

    fits: tuple[EMState, ...]  # for K = 1, 2, …


@dataclass(frozen=True, eq=False)
class ChoosingPicture(MixturePicture):
    objectives: Floats  # for K = 1, 2, …
    bic: Floats
    aic: Floats
    chosen: tuple[int, int]  # the K that BIC and AIC prefer so far


class Choosing(Demo[ChoosingSettings, Dataset, Candidates]):
    settings_type = ChoosingSettings

    def __init__(self, settings: ChoosingSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        self._tools = lru_cache(None)(partial(_tools, settings, data))

    @classmethod
    def prepare(cls, settings: ChoosingSettings) -> Dataset:
        if settings.hard:
            raise LecternError("BIC and AIC need a likelihood, and k-means has none. Use EM.")
        return load(settings)

    def start(self) -> Candidates:
        return Candidates(phase="fit", fits=self._one_more(()))

    def step(self, state: Candidates) -> Candidates:
        if len(state.fits) < self.settings.k:
            fits = self._one_more(state.fits)
            return Candidates(iteration=state.iteration + 1, phase="fit", fits=fits)
        by_bic, by_aic = self._chosen(state)
        stop = f"BIC chooses K = {by_bic}, and AIC K = {by_aic}."
        return replace(state, iteration=state.iteration + 1, phase="verdict", stop=stop)

    def resume(self, state: Candidates) -> Candidates:
        fits: tuple[EMState, ...] = ()
        for _ in state.fits:
            fits = self._one_more(fits)
        return Candidates(iteration=len(fits) - 1, phase="fit", fits=fits)

    def edit(self, state: Candidates, edit: Edit) -> Changes:
        return changes_for(edit, self.settings, self._tools(1)[0].cloud)

    @property
    def horizon(self) -> int:
        return self.settings.k

    @property
    def pace(self) -> float:
        return 1.0

    @property
    def notices(self) -> tuple[str, ...]:
        return self.data.notices

    @property
    def file_notices(self) -> tuple[str, ...]:
        return self.data.points.notices

    def caption(self, state: Candidates) -> Caption:
        fitter, fit = self.shown(state)
        k, (_, bic, aic) = len(fit.mixture), self._scores(state)
        p, m = parameter_count(k, self.settings.covariance), fitter.sample.m
        formula = (
            f"{text('BIC')} = p ln m − 2ℓ = {p} ln {m} − 2({number(fit.objective, 1)})"
            rf" = {lit(number(bic[k - 1], 1))} \quad\quad"
            f"{text('AIC')} = 2p − 2ℓ = {lit(number(aic[k - 1], 1))}"
        )
        sentence = f"One Gaussian has {count(p, 'parameter')}. Lower BIC and AIC are better."
        if state.stop:
            sentence = (
                "ℓ alone would always ask for one more. Past the lowest BIC, none pays its way."
            )
        elif fitter.floored(fit.mixture):
            sentence = "A component has collapsed onto the floor, so this K's ℓ means little."
        elif k > 1:
            gain = number(fit.objective - state.fits[k - 2].objective, 1)
            extra = p - parameter_count(k - 1, self.settings.covariance)
            price = number(extra * math.log(m) / 2, 1)
            sentence = (
                f"ℓ gains {gain}. To pay for {extra} more parameters, "
                f"it must gain {price} under BIC and {extra} under AIC."
            )
        upcoming = f"K = {k + 1}" if len(state.fits) < self.settings.k else "choose"
        title = f"The choice: K = {k}" if state.stop else f"K = {k}"
        place, score = f"K = {k} of {self.settings.k}", f"BIC = {number(bic[k - 1], 1)}"
        return Caption(title, sentence, formula, upcoming, place, score)

    def picture(self, state: Candidates, history: History) -> ChoosingPicture:
        _, fit = self.shown(state)
        objectives, bic, aic = self._scores(state)
        drawn = self._tools(len(fit.mixture))[1].picture(fit)
        return ChoosingPicture(
            **vars(drawn), objectives=objectives, bic=bic, aic=aic, chosen=self._chosen(state)
        )

    def report(self, state: Candidates) -> dict[str, Any]:
        fitter, fit = self.shown(state)
        objectives, bic, aic = self._scores(state)
        scores = {"k": len(fit.mixture), "objectives": objectives, "bic": bic, "aic": aic}
        return {**summary(fitter, self.data, fit), "iterations": state.iteration, **scores}

    def shown(self, state: Candidates) -> tuple[Fitter, EMState]:
        k = self._chosen(state)[0] if state.stop else len(state.fits)
        return self._tools(k)[0], state.fits[k - 1]

    def _one_more(self, fits: tuple[EMState, ...]) -> tuple[EMState, ...]:
        fitter, _ = self._tools(len(fits) + 1)
        fit = fitter.finished(fitter.start())
        if fits and fit.objective < fits[-1].objective:  # a local optimum, not the price of K
            mixture = one_split(fits[-1].mixture)
            fit = fitter.finished(EMState(mixture=mixture, objective=fitter.objective(mixture)))
        return *fits, fit

    def _scores(self, state: Candidates) -> tuple[Floats, Floats, Floats]:
        ell = np.array([fit.objective for fit in state.fits])
        p = np.array([parameter_count(k + 1, self.settings.covariance) for k in range(len(ell))])
        return ell, p * math.log(self._tools(1)[0].sample.m) - 2 * ell, 2 * p - 2 * ell

    def _chosen(self, state: Candidates) -> tuple[int, int]:
        """A collapsed fit owes its ℓ to the floor, so it comes after every sound one."""
        collapsed = np.array([len(self._tools(1)[0].floored(fit.mixture)) for fit in state.fits])
        by_bic, by_aic = (np.lexsort((each, collapsed))[0] for each in self._scores(state)[1:])
        return int(by_bic) + 1, int(by_aic) + 1


def _tools(settings: ChoosingSettings, data: Dataset, k: int) -> tuple[Fitter, Illustrator]:
    fitter = Fitter(replace(settings, k=k), data, labels=False)
    return fitter, Illustrator(fitter, data)

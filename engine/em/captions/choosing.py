"""What each K gains, and what it must pay."""

import math

from ...core.showing import Caption
from ...text.formulas import lit, text
from ...text.numbers import count, number
from ..demos.choosing import ChoosingDemo
from ..demos.fitting import FitsState
from ..maths.constraints import parameter_count
from .mixture import MixtureCaptions


class ChoosingCaptions(MixtureCaptions[ChoosingDemo, FitsState]):
    def caption(self, state: FitsState) -> Caption:
        fitter, fit = self.demo.shown(state)
        k, (_, bic, aic) = len(fit.mixture), self.demo.scores(state)
        p, m = parameter_count(k, self.demo.settings.covariance), fitter.sample.m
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
            extra = p - parameter_count(k - 1, self.demo.settings.covariance)
            price = number(extra * math.log(m) / 2, 1)
            sentence = (
                f"ℓ gains {gain}. To pay for {extra} more parameters, "
                f"it must gain {price} under BIC and {extra} under AIC."
            )
        upcoming = f"K = {k + 1}" if len(state.fits) < self.demo.settings.k else "choose"
        title = f"The choice: K = {k}" if state.stop else f"K = {k}"
        place, score = f"K = {k} of {self.demo.settings.k}", f"BIC = {number(bic[k - 1], 1)}"
        return Caption(title, sentence, formula, upcoming, place, score)

    def verdict(self, state: FitsState) -> str:
        by_bic, by_aic = self.demo.chosen(state)
        return f"BIC chooses K = {by_bic}, and AIC K = {by_aic}."

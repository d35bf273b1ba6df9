"""What each K gains, and what it must pay."""

import math

from ...core.showing import Caption
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from ..demos.choosing import ChoosingDemo
from ..demos.fitting import FitsState
from ..maths.constraints import parameter_count
from .mixture import MixtureCaptions


class ChoosingCaptions(MixtureCaptions[ChoosingDemo, FitsState]):
    def caption(self, state: FitsState) -> Caption:
        fitter, fit = self.demo.shown_fit(state)
        k, (_, bic, aic) = len(fit.mixture), self.demo.scores(state)
        p, m = parameter_count(k, self.demo.settings.covariance), fitter.sample.m
        formula = (
            rf"{text('BIC')} = p \ln m − 2ℓ = {p} \ln {m} − 2({number(fit.objective, 1)})"
            rf" = {lit(number(bic[k - 1], 1))} \qquad"
            f"{text('AIC')} = 2p − 2ℓ = {lit(number(aic[k - 1], 1))}"
        )
        sentence = f"One Gaussian has {count(p, 'parameter')}. Lower BIC and AIC are better."
        if state.stop:
            sentence = self._conclusion(state)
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
        title = f"K = {k}"
        if state.stop:
            title = f"The choice: {title}" if k < len(state.fits) else f"Best so far: {title}"
        place, score = f"K = {k} of {self.demo.settings.k}", f"BIC = {number(bic[k - 1], 1)}"
        return Caption(title, sentence, formula, upcoming, place, score)

    def verdict(self, state: FitsState) -> str:
        """A lowest score at the last K tried is no choice: the next might be lower still."""
        (by_bic, by_aic), last = self.demo.chosen(state), len(state.fits)
        edge = f"lowest at K = {last}, the last tried"
        return say(
            Claim(by_bic == by_aic == last, f"BIC and AIC are both {edge}. Try a larger K."),
            Claim(by_aic == last, f"BIC chooses K = {by_bic}. AIC may yet fall: it is {edge}."),
            Claim(by_bic == last, f"AIC chooses K = {by_aic}. BIC may yet fall: it is {edge}."),
            otherwise=f"BIC chooses K = {by_bic}, and AIC K = {by_aic}.",
        )

    def _conclusion(self, state: FitsState) -> str:
        k, (ell, bic, _) = self.demo.chosen(state)[0], self.demo.scores(state)
        last = len(state.fits)
        unpaid = f"under BIC no K from {k + 1} to {last} pays its way"
        unpaid = unpaid if k + 1 < last else f"under BIC, K = {last} does not pay its way"
        return say(
            Claim(k == last, "BIC is lowest at the last K, so more components may still pay."),
            Claim(bic.min() < bic[k - 1], "A lower BIC was passed over: that fit had collapsed."),
            Claim((ell[1:] > ell[:-1]).all(), f"ℓ rose with every component, but {unpaid}."),
            otherwise=f"Of those tried, {unpaid}.",
        )

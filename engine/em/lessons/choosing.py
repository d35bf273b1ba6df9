"""Choosing K: fit one more component at each step, and charge for its parameters.

BIC = p ln m − 2ℓ        AIC = 2p − 2ℓ        for p parameters and m points; lower is better
"""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...core.caption import Caption
from ...core.setting_types import Integer
from ...core.settings import setting
from ...core.slide import Panel, Slide
from ...core.state import Stop
from ...core.working import Working
from ...errors import LecternError
from ...plots.colours import RED
from ...plots.extent import round_step
from ...plots.plot import Plot
from ...plots.shapes import CIRCLE, CROSS, SQUARE, Key
from ...text.claims import Claim, say
from ...text.formulas import lit, text
from ...text.numbers import count, number
from .. import homework
from ..data.dataset import Dataset
from ..drawing import MixturePlot, lines_drawn
from ..fitting import FITS_SCHEMA, EMState, FitsState, Fitter
from ..maths.constraints import parameter_count
from ..maths.starts import one_split
from ..mixture import MixtureLesson
from ..settings import GENERATED, MOST_COMPONENTS, SEARCH, EMSettings
from ..trials import TRIAL_POINTS


@dataclass(frozen=True)
class ChoosingSettings(EMSettings):
    k: int = setting(8, "Largest K", Integer(1, MOST_COMPONENTS), "Every K up to this is fitted.")

    uses_labels: ClassVar[bool] = False


class Scores(NamedTuple):
    """The number of parameters, ℓ, BIC and AIC, each for K = 1, 2, …"""

    p: Floats
    ell: Floats
    bic: Floats
    aic: Floats


class Choosing(MixtureLesson[FitsState]):
    title = "Choosing K"
    point = "More components can fit better. BIC and AIC make each one pay its way."

    settings: ChoosingSettings
    preset = {"dataset": "islands", "points": 150, "k": 9, "start": SEARCH, "restarts": 4}
    shown = "dataset", "k", "covariance"
    more = *GENERATED, "restarts", "floor", "tolerance", "limit", "contours"
    takes_file = True
    schema = FITS_SCHEMA
    pace = 1.0

    def __init__(self, settings: ChoosingSettings, data: Dataset) -> None:
        super().__init__(settings, data)
        if settings.start == SEARCH and (m := self.fitter.sample.m) > TRIAL_POINTS:
            # A spare component creeps for a thousand iterations, and gains far less than its price.
            settings = replace(settings, tolerance=max(settings.tolerance, 1e-6 * m))
        self._fitter_for = cache(lambda k: Fitter(replace(settings, k=k), data))

    @classmethod
    def prepare(cls, settings: EMSettings) -> Dataset:
        if settings.hard:
            raise LecternError("BIC and AIC need a likelihood, and k-means has none. Use EM.")
        return super().prepare(settings)

    @property
    def steps(self) -> int:
        return self.settings.k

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

    def _one_more(self, fits: tuple[EMState, ...]) -> tuple[EMState, ...]:
        fitter = self._fitter_for(len(fits) + 1)
        searches, smaller = self.settings.start == SEARCH, fits[-1].mixture if fits else None
        fit = fitter.best_found(smaller) if searches else fitter.finished(fitter.start())
        # A fall in ℓ is a local optimum, and not the price of K, unless the last fit had collapsed.
        spurious = searches and smaller and fitter.floored(smaller)
        if fits and fit.objective < fits[-1].objective and not spurious:
            mixture = one_split(fits[-1].mixture)
            fit = fitter.finished(EMState(mixture=mixture, objective=fitter.objective(mixture)))
        return *fits, fit

    def scores(self, state: FitsState) -> Scores:
        ell = np.array([fit.objective for fit in state.fits])
        p = np.array([parameter_count(k + 1, self.settings.covariance) for k in range(len(ell))])
        return Scores(p, ell, p * math.log(self.fitter.sample.m) - 2 * ell, 2 * p - 2 * ell)

    def collapsed(self, state: FitsState) -> Ints:
        """For each K, how many components are on the floor, to which the fit then owes its ℓ."""
        return np.array([len(self.fitter.floored(fit.mixture)) for fit in state.fits])

    def chosen(self, state: FitsState) -> tuple[int, int]:
        """The K of BIC and of AIC, among the fits that have collapsed least."""
        (*_, bic, aic), collapsed = self.scores(state), self.collapsed(state)
        return int(np.lexsort((bic, collapsed))[0]) + 1, int(np.lexsort((aic, collapsed))[0]) + 1

    def shown_fit(self, state: FitsState) -> tuple[Fitter, EMState]:
        k = self.chosen(state)[0] if state.stop else len(state.fits)
        return self._fitter_for(k), state.fits[k - 1]

    def report(self, state: FitsState) -> dict[str, Any]:
        (_, ell, bic, aic), k = self.scores(state), len(self.shown_fit(state)[1].mixture)
        return {**super().report(state), "k": k, "objectives": ell, "bic": bic, "aic": aic}

    def caption(self, state: FitsState) -> Caption:
        k, last = len(self.shown_fit(state)[1].mixture), len(state.fits)
        p, ell, bic, aic = (each[k - 1] for each in self.scores(state))
        formula = (
            rf"{text('BIC')} = p \ln m − 2ℓ = {p} \ln {self.fitter.sample.m} − 2({number(ell, 1)})"
            rf" = {lit(number(bic, 1))} \qquad{text('AIC')} = 2p − 2ℓ = {lit(number(aic, 1))}"
        )
        title, sentence = f"K = {k}", self._price(state)
        if state.stop:
            title = f"The choice: {title}" if k < last else f"Best so far: {title}"
            sentence = self._conclusion(state)
        upcoming = f"K = {k + 1}" if last < self.settings.k else "choose"
        place = f"K = {k} of {self.settings.k}"
        return Caption(title, sentence, formula, upcoming, place, f"BIC = {number(bic, 1)}")

    def _price(self, state: FitsState) -> str:
        """What the newest component gains, and what it must pay."""
        (p, ell, *_), collapsed = self.scores(state), self.collapsed(state)
        if collapsed[-1]:
            return "A component has collapsed onto the floor, so this K's ℓ means little."
        if len(p) == 1:
            return f"One Gaussian has {count(p[0], 'parameter')}. Lower BIC and AIC are better."
        if collapsed[-2]:
            return "The fit before had collapsed, so only the sound ones compare with this."
        extra = p[-1] - p[-2]
        price = number(extra * math.log(self.fitter.sample.m) / 2, 1)
        return (
            f"ℓ gains {number(ell[-1] - ell[-2], 1)}. To pay for {extra} more parameters, "
            f"it must gain {price} under BIC and {extra} under AIC."
        )

    def _conclusion(self, state: FitsState) -> str:
        k, last, (_, ell, bic, _) = self.chosen(state)[0], len(state.fits), self.scores(state)
        unpaid = f"under BIC no K from {k + 1} to {last} pays its way"
        unpaid = unpaid if k + 1 < last else f"under BIC, K = {last} does not pay its way"
        return say(
            Claim(self.collapsed(state).all(), "Every fit has collapsed, so no score means much."),
            Claim(bic.min() < bic[k - 1], "A lower BIC was passed over: that fit had collapsed."),
            Claim(k == last, "BIC is lowest at the last K, so more components may still pay."),
            Claim((ell[1:] > ell[:-1]).all(), f"ℓ rose with every component, but {unpaid}."),
            otherwise=f"Of those tried, {unpaid}.",
        )

    def verdict(self, state: FitsState) -> str:
        """A lowest score at the last K tried is no choice: the next might be lower still."""
        (by_bic, by_aic), last = self.chosen(state), len(state.fits)
        edge = f"lowest at K = {last}, the last tried"
        verdict = say(
            Claim(by_bic == by_aic == last, f"BIC and AIC are both {edge}. Try a larger K."),
            Claim(by_aic == last, f"BIC chooses K = {by_bic}. AIC may yet fall: it is {edge}."),
            Claim(by_bic == last, f"AIC chooses K = {by_aic}. BIC may yet fall: it is {edge}."),
            otherwise=f"BIC chooses K = {by_bic}, and AIC K = {by_aic}.",
        )
        return f"Collapsed fits apart, {verdict}" if np.ptp(self.collapsed(state)) else verdict

    def draw(self, state: FitsState, slide: Slide) -> None:
        (fitter, fit), scores = self.shown_fit(state), self.scores(state)
        panel = slide.panel(
            f"The best fit found with K = {len(fit.mixture)}",
            "candidate",
            note=lines_drawn(self.settings),
            hint="Click a point to see its responsibilities.",
            share=0.8,
        )
        mixture = MixturePlot(panel, fitter)
        mixture.points(fit.assigned_by)
        mixture.components(fit.mixture, movable=False)
        mixture.worked_point(fit.mixture)

        collapsed, note = self.collapsed(state), f"ℓ = {number(fit.objective, 1)}"
        panel = slide.panel("Log-likelihood ℓ", "likelihoods", note=note, share=0.8)
        plot = self._plot_by_k(panel, scores, scores.ell)
        _draw_scores(plot, scores.ell, collapsed, "accent", CIRCLE)

        crosses = [Key("collapsed, so not a fair score", "muted", CROSS)]
        legend = crosses if collapsed.any() else "lower is better"
        panel = slide.panel("BIC and AIC", "criteria", note=legend, share=1.6)
        plot = self._plot_by_k(panel, scores, scores.bic, scores.aic)
        _draw_scores(plot, scores.bic, collapsed, RED, CIRCLE)
        _draw_scores(plot, scores.aic, collapsed, "muted", SQUARE)
        by_bic, by_aic = self.chosen(state)
        _draw_choice(plot, "BIC", scores.bic, by_bic, RED, shift=-40)
        _draw_choice(plot, "AIC", scores.aic, by_aic, "muted", shift=32)

    def _plot_by_k(self, panel: Panel, scores: Scores, *curves: Floats) -> Plot:
        largest, tried = self.settings.k, np.arange(len(scores.p)) + 1.0
        columns = {"K": tried, "objective": scores.ell, "BIC": scores.bic, "AIC": scores.aic}
        panel.numbers = lambda: columns
        low, high = float(np.min(curves)), float(np.max(curves))
        step = round_step(max(high - low, abs(high) / 50, 1), 10)
        every = 1 if largest <= 16 else 5
        return panel.plot(
            (0.6, largest + 0.4),
            (np.floor(low / step - 1.6) * step, np.ceil(high / step + 0.3) * step),
            xlabel="K",
            xticks=tuple((k, str(k)) for k in range(every, largest + 1, every)),
            grid=True,
            fit=[(tried, each) for each in curves],
            glides=False,
        )

    def working(self, before: FitsState | None, state: FitsState) -> Working:
        work, (p, ell, bic, aic) = homework.e_step(*self.shown_fit(state)), self.scores(state)
        work.reads("ell_all and the numbers of parameters p are for K = 1, 2, …", ell_all=ell, p=p)
        work.reads(m=self.fitter.sample.m).finds("BIC", bic, "p ln m − 2 ell_all")
        return work.finds("AIC", aic, "2 p − 2 ell_all")


def _draw_scores(plot: Plot, scores: Floats, collapsed: Ints, colour: str, shape: int) -> None:
    """A line through the sound fits, and a cross for each of the others."""
    tried, sound = np.arange(len(scores)) + 1, collapsed == 0
    plot.line(tried[sound], scores[sound], colour)
    plot.marker(tried[sound], scores[sound], colour, size=13, shape=shape)
    plot.marker(tried[~sound], scores[~sound], colour, size=20, shape=CROSS)


def _draw_choice(plot: Plot, name: str, scores: Floats, k: int, colour: str, shift: float) -> None:
    plot.marker(k, scores[k - 1], "", colour, 28)
    words = f"{name}: K = {k}" if k < len(scores) else f"{name}: best so far"
    plot.label(k, scores[k - 1], words, colour, "centre", shift=(0, shift), size=22)

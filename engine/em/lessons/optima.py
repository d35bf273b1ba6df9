"""Local optima: several starts on the same points, measured against a wide search."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count as numbered
from itertools import zip_longest
from typing import Any, NamedTuple, Self

import numpy as np

from ...core.caption import Caption
from ...core.setting_types import Choice, Integer
from ...core.settings import Effect, setting
from ...core.slide import Run, Slide
from ...core.state import Stop
from ...core.working import Working
from ...plots.controls import Edit
from ...plots.extent import round_step
from ...plots.plot import Plot
from ...plots.shapes import CIRCLE, CROSS, SQUARE, TRIANGLE
from ...text.claims import Claim, say, say_all
from ...text.formulas import lit, text
from ...text.numbers import count, number, percent
from .. import homework
from ..comparison import side_by_side
from ..drawing import MixturePlot
from ..fitting import FITS_SCHEMA, EMState, FitsState, Fitter
from ..mixture import AS_IN_THE_COURSE, WITHOUT_LABELS, MixtureLesson
from ..settings import GENERATED, MOST_COMPONENTS, SEARCH, STARTS
from ..worksheets import E_AND_M

FIT_HEIGHT = 0.7  # of a card, above the dots


class Standing(NamedTuple):
    """How one start has fared, as it is shown."""

    colour: str
    marker: int
    words: str


class Optima(MixtureLesson[FitsState]):
    title = "Local optima"
    point = "Where EM ends can depend on where it starts. Labels can show the way."

    k = setting(5, "Components K", Integer(1, MOST_COMPONENTS), "How many Gaussians to fit.")
    restarts = setting(9, "Starts", Integer(1, 16), "How many runs stand side by side.")
    watched = setting(1, "Start shown", Integer(1, 16), "The one whose fit is drawn.", Effect.VIEW)
    preset = {"dataset": "islands", "points": 150, "restarts": 9, "reveal": 2, "alpha": 20}
    preset |= {**AS_IN_THE_COURSE, "pace": 10}
    versus = WITHOUT_LABELS
    shown = "restarts", "reveal", "alpha", "start", "watched"
    more = "dataset", *GENERATED, "k", "covariance", "floor", "tolerance", "limit"
    offers = {"start": Choice({key: STARTS[key] for key in STARTS if key not in ("drag", SEARCH)})}
    buttons = {"Other starts": Edit("restart")}
    takes_file = True
    schema = FITS_SCHEMA
    worksheet = E_AND_M

    def start(self) -> FitsState:
        matched = self.fitter.guided and self.settings.start in ("kmeans++", SEARCH)
        attempts = map(self.fitter.attempt, range(self.restarts))
        state = FitsState(fits=tuple(attempts), matched=matched, searched=self.fitter.best_found())
        return self._redraw_collapsing(state)

    def step(self, state: FitsState) -> FitsState:
        fits = tuple(fit if fit.stop else self.fitter.iterated(fit) for fit in state.fits)
        stop = Stop.ENDED if all(fit.stop for fit in fits) else None
        return replace(state, iteration=state.iteration + 1, phase="M", stop=stop, fits=fits)

    def resume(self, state: FitsState) -> FitsState:
        fits = tuple(self.fitter.resume(fit, safely=False) for fit in state.fits)
        matched = state.matched or (fits[0].revealed and not state.fits[0].revealed)
        state = replace(state, stop=None, fits=fits, searched=self.fitter.best_found())
        return self._redraw_collapsing(replace(state, matched=matched))

    def _redraw_collapsing(self, state: FitsState) -> FitsState:
        """With another start in place of any that would collapse onto its few labels."""
        fits = tuple(map(self.fitter.redrawn_if_collapsing, state.fits, numbered()))
        starts = zip_longest(fits, state.redrawn)
        redrawn = tuple(before or fit.phase == "rescue" for fit, before in starts)
        return replace(state, fits=fits, redrawn=redrawn)

    def is_sound(self, fit: EMState) -> bool:
        return not self.fitter.floored(fit.mixture)

    def highest(self, fits: Iterable[EMState]) -> EMState:
        """The first of the highest, rounding aside. A collapsed fit's ℓ does not count."""
        return max(fits, key=lambda fit: (self.is_sound(fit), round(fit.objective, 6)))

    def shown_fit(self, state: FitsState) -> tuple[Fitter, EMState]:
        return self.fitter, self.highest(state.fits)

    def best(self, state: FitsState) -> EMState:
        """The search's fit, unless a run has ended higher. Early lectures hold no search."""
        if not state.searched:
            return self.highest(state.fits)
        return self.highest([state.searched, *(fit for fit in state.fits if fit.stop)])

    def at_best(self, state: FitsState) -> tuple[bool, ...]:
        """Whether each start has reached the best ℓ, to within a few tolerances."""
        slack = min(max(100 * self.settings.tolerance, 0.1), 1)
        level = self.best(state).objective - slack
        return tuple(self.is_sound(fit) and fit.objective >= level for fit in state.fits)

    def report(self, state: FitsState) -> dict[str, Any]:
        objectives, best = [fit.objective for fit in state.fits], self.best(state).objective
        own = {"objectives": objectives, "best": best, "at_best": sum(self.at_best(state))}
        return super().report(state) | own

    def caption(self, state: FitsState) -> Caption:
        going = sum(not fit.stop for fit in state.fits)
        title, sentence = "E and M", f"Each run climbs from its own start; {going} still climbing."
        if not state.iteration:
            title, sentence = "Many starts", self._opening(state)
        place = f"iteration {state.iteration:,}"
        score = self.with_alpha(self._tally(state) if state.stop else f"{going} still climbing")
        return Caption(title, sentence, self._share(state), "iteration", place, score)

    def compare(self, state: FitsState, other: Self, other_state: FitsState) -> Caption:
        leading = other.caption(other_state) if state.stop else self.caption(state)
        # Labels add terms to ℓ, so each side is measured against its own best.
        formula = side_by_side(other._share(other_state), self._share(state))
        if not (state.stop and other_state.stop):
            sentence = "Each run climbs from its own start, and stops when ℓ stops rising."
            sentence = sentence if state.iteration else leading.sentence
            return replace(leading, sentence=sentence, formula=formula)
        helps = _help("left", other_state), _help("right", state)
        contrast = _contrast(other.at_best(other_state), self.at_best(state))
        sentence = " ".join(filter(None, (contrast, *helps)))
        return replace(leading, title="All have stopped", sentence=sentence, formula=formula)

    def verdict(self, state: FitsState) -> str:
        return f"Every run has stopped: {self._tally(state)}."

    def _opening(self, state: FitsState) -> str:
        redrawn = sum(fit.phase == "rescue" for fit in state.fits)
        starts = {tuple(each.mu for each in fit.mixture) for fit in state.fits}
        return say(
            Claim(
                redrawn,
                "Only the start differs. Drawn again, lest a component collapse onto its labels: "
                f"{count(redrawn, 'start')}.",
            ),
            Claim(len(starts) > 1, "The same points and the same K. Only the start differs."),
            otherwise="There is only one start here, so there can be only one ending.",
        )

    def _tally(self, state: FitsState) -> str:
        at_best, starts = sum(self.at_best(state)), count(len(state.fits), "start")
        collapsed = sum(not self.is_sound(fit) for fit in state.fits)
        tally = f"{at_best} of {starts} reached the best ℓ found"
        return say(
            Claim(collapsed == len(state.fits), "every start collapsed"),
            Claim(collapsed, f"{tally}, and {collapsed} collapsed"),
            otherwise=tally,
        )

    def _share(self, state: FitsState) -> str:
        name, some = "still climbing", sum(not fit.stop for fit in state.fits)
        if state.stop:
            name, some = "at the best ℓ", sum(self.at_best(state))
        return f"{text(name)} = {lit(text(f'{some} of {len(state.fits)}'))}"

    def draw(self, state: FitsState, slide: Slide) -> None:
        hint = "Click a start's dot to see its fit."
        panel = slide.panel("One start, and ℓ of each", "gallery", hint=hint)
        objectives = np.array([fit.objective for fit in state.fits])
        panel.numbers = lambda: {"start": np.arange(len(objectives)) + 1.0, "objective": objectives}
        card, i = panel.diagram(), min(self.watched, len(state.fits)) - 1
        standings = self._standings(state)
        colour, _, outcome = standings[i]
        self._draw_fit(card, state.fits[i], f"Start {i + 1}: {outcome}", colour, FIT_HEIGHT)
        self._draw_dots(card, state, standings, i)
        self._draw_best(slide, slide.other or panel.run)

    def _draw_best(self, slide: Slide, run: Run) -> None:
        """The best fit of the left run, which has no labels to show it the way."""
        best = run.lesson.best(run.state)
        sound = run.lesson.is_sound(best)
        panel = slide.panel("The best fit found", "best", note="for the left" if run.name else "")
        words = f"ℓ = {number(best.objective, 1)}" if sound else "collapsed"
        run.lesson._draw_fit(panel.diagram(), best, words, "good" if sound else "bad")

    def _draw_fit(
        self, card: Plot, fit: EMState, words: str, colour: str, height: float = 1
    ) -> None:
        """A fit in this share of a card's height, with the words and its accuracy under it."""
        area, margin = (0, 0, 1, height), (0, 0, 0, 36)
        plot = MixturePlot(card, self.fitter, bare=True, gestures=False, area=area, margin=margin)
        plot.points(fit.assigned_by, fades=False)
        plot.outlines(fit.mixture, sigmas=(2,))
        plot.labelled_points()
        if score := fit.stop and self.fitter.agreement(fit):
            words += f" · {percent(score.accuracy)} right"
        card.text(0.5, height, words, colour, 22, "centre", bold=True, shift=(0, -18), room=1)

    def _draw_dots(
        self, card: Plot, state: FitsState, standings: list[Standing], watched: int
    ) -> None:
        """Each start's ℓ, under a line at the best. A collapsed fit's may be off the top."""
        best, starts = self.best(state).objective, len(state.fits)
        step = round_step(max(best - min(fit.objective for fit in state.fits), 4), 2)
        lowest = min(best - step, *(fit.objective for fit in state.fits))
        bottom = best + step * (np.floor((lowest - best) / step) - 0.3)
        top = best + 0.4 * (best - bottom)
        ticks = tuple((i, str(i)) for i in range(1, starts + 1))
        plot = card.inset(
            (0.4, starts + 0.6),
            (bottom, top),
            ylabel="ℓ",
            xticks=ticks,
            area=(0, FIT_HEIGHT, 1, 1),
            zoom="dots",
        )
        plot.box((watched + 0.55, watched + 1.45), plot.view[2:], "highlight")
        plot.horizontal(best, "good", 3)
        plot.label(0.4, best, "best found", "good", shift=(0, -26))
        for i, (fit, (colour, shape, _)) in enumerate(zip(state.fits, standings, strict=True)):
            plot.marker(i + 1, min(fit.objective, top), colour, "card", 22, shape, width=2)
            plot.button((i + 0.5, i + 1.5), plot.view[2:], {"watched": i + 1})

    def _standings(self, state: FitsState) -> list[Standing]:
        best = self.best(state).objective

        def standing(fit: EMState, at_best: bool) -> Standing:
            if not fit.stop:
                return Standing("muted", TRIANGLE, "climbing")
            if at_best:
                return Standing("good", CIRCLE, "✓ best")
            if not self.is_sound(fit):
                return Standing("bad", CROSS, "✗ collapsed")
            return Standing("bad", SQUARE, f"✗ ℓ {number(best - fit.objective, 1)} lower")

        return list(map(standing, state.fits, self.at_best(state)))

    def working(self, before: FitsState | None, state: FitsState) -> Working:
        """The best start's step, and where every start stands."""
        work = homework.half_step(*self.shown_fit(state))
        every = [homework.parameters(self.fitter, fit.mixture) for fit in state.fits]
        work.shows(**{f"{name}_all": [each[name] for each in every] for name in every[0]})
        return work.shows(ell_all=[fit.objective for fit in state.fits])


def _contrast(left: tuple[bool, ...], right: tuple[bool, ...]) -> str:
    lead = sum(right) * len(left) - sum(left) * len(right)
    side = "right" if lead > 0 else "left"
    return say(
        Claim(all(left + right), "No contrast here: on each side, every start reaches the best ℓ."),
        Claim(not any(left + right), "On neither side does any start reach the best ℓ."),
        Claim(lead, f"A start reaches its own side's best ℓ more often on the {side}."),
        otherwise="No contrast here: a start reaches its own side's best ℓ as often on each side.",
    )


def _help(side: str, state: FitsState) -> str:
    redrawn = sum(state.redrawn)
    helps = say_all(
        Claim(redrawn, f"{count(redrawn, 'start')} drawn again"),
        Claim(state.matched, "components matched to the labels"),
    )
    return say(Claim(helps, f"The {side} had help besides EM: {', and '.join(helps)}."))

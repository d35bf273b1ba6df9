"""Local optima: several starts on the same points, an iteration at a time."""

import math
from dataclasses import replace
from itertools import count as numbered
from itertools import zip_longest
from typing import Any, Self

from ...core.caption import Caption
from ...core.setting_types import Choice, Integer
from ...core.settings import setting
from ...core.slide import Slide
from ...core.state import Stop
from ...core.working import Working
from ...plots.controls import Edit
from ...text.claims import Claim, say, say_all
from ...text.formulas import lit, text
from ...text.numbers import count, number, percent
from .. import homework
from ..comparison import side_by_side
from ..drawing import MixturePlot
from ..fitting import FITS_SCHEMA, EMState, FitsState, Fitter
from ..mixture import AS_IN_THE_COURSE, WITHOUT_LABELS, MixtureLesson
from ..settings import GENERATED, MOST_COMPONENTS, STARTS
from ..worksheets import E_AND_M


class Optima(MixtureLesson[FitsState]):
    title = "Local optima"
    point = "Where EM ends can depend on where it starts. Labels can show the way."

    k = setting(5, "Components K", Integer(1, MOST_COMPONENTS), "How many Gaussians to fit.")
    restarts = setting(9, "Starts", Integer(1, 16), "How many runs stand side by side.")
    preset = {
        **AS_IN_THE_COURSE,
        **{
            "dataset": "islands",
            "points": 150,
            "restarts": 9,
            "reveal": 2,
            "alpha": 20,
            "pace": 10,
        },
    }
    versus = WITHOUT_LABELS
    shown = "restarts", "reveal", "alpha", "start"
    more = "dataset", *GENERATED, "k", "covariance", "floor", "tolerance", "limit"
    offers = {"start": Choice({key: STARTS[key] for key in STARTS if key != "drag"})}
    buttons = {"Other starts": Edit("restart")}
    takes_file = True
    schema = FITS_SCHEMA
    worksheet = E_AND_M

    def start(self) -> FitsState:
        matched = self.fitter.guided and self.settings.start == "kmeans++"
        attempts = map(self.fitter.attempt, range(self.restarts))
        return self._clear_of_labels(FitsState(fits=tuple(attempts), matched=matched))

    def step(self, state: FitsState) -> FitsState:
        fits = tuple(fit if fit.stop else self.fitter.iterated(fit) for fit in state.fits)
        stop = Stop.ENDED if all(fit.stop for fit in fits) else None
        return replace(state, iteration=state.iteration + 1, phase="M", stop=stop, fits=fits)

    def resume(self, state: FitsState) -> FitsState:
        fits = tuple(self.fitter.resume(fit, safely=False) for fit in state.fits)
        matched = state.matched or (fits[0].revealed and not state.fits[0].revealed)
        return self._clear_of_labels(replace(state, stop=None, fits=fits, matched=matched))

    def _clear_of_labels(self, state: FitsState) -> FitsState:
        """With another start in place of any that would collapse onto its few labels."""
        fits = tuple(map(self.fitter.clear_of_labels, state.fits, numbered()))
        starts = zip_longest(fits, state.redrawn)
        redrawn = tuple(before or fit.phase == "rescue" for fit, before in starts)
        return replace(state, fits=fits, redrawn=redrawn)

    def is_sound(self, fit: EMState) -> bool:
        return not self.fitter.floored(fit.mixture)

    def shown_fit(self, state: FitsState) -> tuple[Fitter, EMState]:
        """The highest. A collapsed fit owes its ℓ to the floor, so it comes last."""
        return self.fitter, max(state.fits, key=lambda fit: (self.is_sound(fit), fit.objective))

    def at_best(self, state: FitsState) -> tuple[bool, ...]:
        """Of each start. Runs that stop on one hilltop still differ by a few tolerances."""
        slack = min(max(100 * self.settings.tolerance, 0.1), 1)
        level = self.shown_fit(state)[1].objective - slack
        return tuple(self.is_sound(fit) and fit.objective >= level for fit in state.fits)

    def report(self, state: FitsState) -> dict[str, Any]:
        objectives, at_best = [fit.objective for fit in state.fits], sum(self.at_best(state))
        return {**super().report(state), "objectives": objectives, "at_best": at_best}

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
            Claim(not at_best, "every start collapsed"),
            Claim(collapsed, f"{tally}, and {collapsed} collapsed"),
            otherwise=tally,
        )

    def _share(self, state: FitsState) -> str:
        name, some = "still climbing", sum(not fit.stop for fit in state.fits)
        if state.stop:
            name, some = "at the best ℓ", sum(self.at_best(state))
        return f"{text(name)} = {lit(text(f'{some} of {len(state.fits)}'))}"

    def draw(self, state: FitsState, slide: Slide) -> None:
        card = slide.panel("One picture for each start", "gallery", note="ellipses at 2σ").diagram()
        across = math.ceil(math.sqrt(len(state.fits)))
        down, highest = math.ceil(len(state.fits) / across), self.shown_fit(state)[1].objective
        for i, (fit, best) in enumerate(zip(state.fits, self.at_best(state), strict=True)):
            row, column = divmod(i, across)
            area = column / across, row / down, (column + 1) / across, (row + 1) / down
            tile = card.inset(style="diagram", area=area, margin=(4, 4, 4, 4))
            plot = MixturePlot(
                tile, self.fitter, bare=True, small=True, gestures=False, margin=(5, 5, 5, 29)
            )
            plot.points(None, fades=False)
            plot.labelled_points()
            plot.ellipses(fit.mixture, sigmas=(2,))
            colour = "muted" if not fit.stop else "good" if best else "bad"
            tile.box((0, 1), (0, 1), "", colour if fit.stop else "faint", width=3, radius=8)
            words = self._outcome(fit, best, highest)
            tile.text(0.5, 0, words, colour, 19, "centre", bold=True, shift=(0, -17), room=0.96)

    def _outcome(self, fit: EMState, best: bool, highest: float) -> str:
        if not fit.stop:
            return "climbing"
        if not self.is_sound(fit):
            return "✗ collapsed"
        words = "✓ best" if best else f"✗ ℓ {number(highest - fit.objective, 1)} lower"
        score = self.fitter.agreement(fit)
        return f"{words} · {percent(score.accuracy)} right" if score else words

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
        Claim(all(left + right), "No contrast here: on each side, every start ends at one ℓ."),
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
